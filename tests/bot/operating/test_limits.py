import pytest

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.limits import LimitError, Limits, Pace
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.settings import Ceilings, SettingsError, load_settings
from tests.support.council import orders_of, seat
from tests.support.foreign import neighbours, sit_down
from tests.support.table import Upload


def limit(host, **ceilings):
    host.campaigns.ledger.limits.ceilings = Ceilings(**{f"limit_{name}": most for name, most in ceilings.items()})


def test_a_refusal_names_a_wait_that_is_enough_and_costs_nothing():
    now = 0.0
    limits = Limits(Ceilings(limit_user_letters=7), lambda: now)
    for _ in range(7):
        limits.spend(Pace.LETTERS, 1, 9)
    for _ in range(3):
        with pytest.raises(LimitError, match=r"You have sent .* in 9 minutes\.$"):
            limits.spend(Pace.LETTERS, 1, 9)
    limits.spend(Pace.LETTERS, 2, 9)
    limits.spend(Pace.UPLOADS, 1, 9)
    now = 9 * 60
    limits.spend(Pace.LETTERS, 1, 9)
    with pytest.raises(LimitError):
        limits.spend(Pace.LETTERS, 1, 9)


def test_a_server_is_limited_as_a_whole_and_one_persons_refusals_do_not_use_it_up():
    limits = Limits(Ceilings(limit_user_pictures=1, limit_server_pictures=2), lambda: 0)
    limits.spend(Pace.PICTURES, 1, 9)
    with pytest.raises(LimitError, match="You have"):
        limits.spend(Pace.PICTURES, 1, 9)
    limits.spend(Pace.PICTURES, 2, 9)
    with pytest.raises(LimitError, match="This server has"):
        limits.spend(Pace.PICTURES, 3, 9)
    limits.spend(Pace.PICTURES, 3, None)


def test_the_operator_sets_a_limit_or_lifts_it(tmp_path):
    (env := tmp_path / ".env").write_text("LIMIT_USER_UPLOADS=0\nLIMIT_SERVER_UPLOADS=100\n")
    limits = Limits(load_settings(env), lambda: 0)
    for _ in range(100):
        limits.spend(Pace.UPLOADS, 1, 9)
    with pytest.raises(LimitError, match="This server"):
        limits.spend(Pace.UPLOADS, 1, 9)
    env.write_text("LIMIT_USER_UPLOADS=lots\n")
    with pytest.raises(SettingsError, match="like LIMIT_USER_UPLOADS=60"):
        load_settings(env)


async def test_past_the_limit_on_pictures_pages_come_as_text_and_orders_and_ready_work(host, table):
    ana = table.user("Ana")
    game = await seat(host, neighbours(), ana)
    limit(host, user_pictures=1)
    host.campaigns.ledger.limits.spend(Pace.PICTURES, ana.id, None)
    home = await ana.command("play")
    assert home.text.count("can draw again in 5 minutes") == 1
    assert "```" in home.text
    await ana.command("research goal", technology="Writing")
    assert await orders_of(host, ana)
    council = await ana.press(await ana.command("play"), "End turn")
    assert (await host.campaigns.ledger.get(game.id)).turn == game.turn + 1, council


async def test_letters_and_files_are_refused_with_the_wait(host):
    ana, _ = await sit_down(host, neighbours(), "Ana", "Ben")
    limit(host, user_letters=1, server_uploads=1)
    assert "letter is sent" in (await ana.command("diplomacy letter", nation="Blues", text="One")).text
    assert "carry another in 60 minutes" in (await ana.command("diplomacy letter", nation="Blues", text="Two")).text
    host.campaigns.ledger.limits.spend(Pace.UPLOADS, 0, ana.channel.guild.id)
    for command, name in (("import", "a.hegemon"), ("mods", "a.wasm")):
        assert "This server has attached" in (await ana.command(command, file=Upload(name, b"?"))).text


async def test_exports_are_refused_with_the_wait(host, table):
    game = await seat(host, neighbours(), ana := table.user("Ana"))
    limit(host, user_exports=1)
    assert (await host.campaigns.exports.export(game.id, Person(ana.id, "Ana"), 2**20)).data
    with pytest.raises(LimitError, match=r"exported a great many games .* in 60 minutes"):
        await host.campaigns.exports.export(game.id, Person(ana.id, "Ana"), 2**20)


async def test_unfinished_games_are_limited_and_ending_one_makes_room(host, table):
    lobby, guild, ana, ben = host.campaigns.lobby, table.general.guild.id, table.user("Ana"), Person(2, "Ben")
    limit(host, user_campaigns=1, server_campaigns=2, user_solo_games=1)

    def create(person, channel):
        return lobby.create(person, guild, table.channel(channel).id, Options(schedule="every 1h"))

    first = await create(ben, "a")
    with pytest.raises(LimitError, match=r"You host 1 unfinished campaign,.*/host end"):
        await create(ben, "b")
    await create(Person(ana.id, "Ana"), "c")
    with pytest.raises(LimitError, match="This server has 2"):
        await create(Person(3, "Cy"), "d")
    await lobby.end(first.id, ben, first.revision)
    await create(ben, "e")

    solo = await seat(host, neighbours(), ana)
    assert "1 unfinished solo game" in (await ana.command("solo", nations=2)).text
    await lobby.give_up(solo.id, Person(ana.id, "Ana"))
    await seat(host, neighbours(), ana)
