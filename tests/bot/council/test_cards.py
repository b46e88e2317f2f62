from hegemon_bot.campaigns.records import census_jobs
from hegemon_bot.campaigns.records.censuses import MOST_COUNTED, sampled
from hegemon_engine.saves.encoding import pack
from hegemon_renderer.scene.cards.trends import Trend
from tests.support.council import open_council
from tests.support.domestic import two_cities
from tests.support.pupil import without_pictures
from tests.support.scenario import scenario


def strangers():
    cities = {"R": "red: city 3000", "B": "blue: city 8765 + 432 warrior"}
    return scenario("1  R . . . . . . . . . . B", fog="rumour", **cities)


def shown(reply):
    return [file.filename for file in reply.files]


async def test_what_a_card_replaces_is_still_told_to_a_player_without_pictures(host, table):
    ana = table.user("Ana")
    await open_council(host, two_cities(), ana)
    pages = (
        ("city show", {"city": "Rome"}, "city.jpg", "Food **"),
        ("research show", {}, "research.jpg", "**Pottery** · Opens"),
        ("diplomacy show", {}, "relations.jpg", "(rival) · at peace"),
    )
    for command, options, card, words in pages:
        page = await ana.command(command, **options)
        assert shown(page) == [card]
        assert words not in page.text
    await without_pictures(host, ana)
    for command, options, _, words in pages:
        page = await ana.command(command, **options)
        assert not page.files
        assert words in page.text


async def test_a_battle_has_a_card_and_a_full_account(host, table):
    ana = table.user("Ana")
    game = scenario("1 R B", R="red: 300 legion", B="free: city 2000 + 100 phalanx")
    council = await open_council(host, game, ana)
    await ana.command("army march", army="1", to="B1")
    await ana.press(council, "End turn")
    battle = await ana.choose(await ana.command("report"), " at ", menu="Read a battle")
    assert "attacking: 300 Legion" in battle.alt
    account = await ana.press(battle, "Full account")
    assert "**You, attacking**" in account.text
    assert shown(await ana.press(account, "Back")) == ["battle.jpg"]


async def test_charts_keep_a_strangers_secrets_and_count_each_turn_once(host, table, monkeypatch):
    ana, game, counted, run = table.user("Ana"), strangers(), [], host.workers.run

    def watching(job, *arguments, **options):
        counted.extend(arguments[1] if job is census_jobs.count else ())
        return run(job, *arguments, **options)

    monkeypatch.setattr(host.workers, "run", watching)
    council, theirs = await open_council(host, game, ana), game.world.standings[2].name
    assert not (await ana.command("scores")).files
    await ana.press(council, "End turn")
    assert f"{theirs}** (rival)" in (await ana.command("scores")).text
    monkeypatch.setattr("hegemon_bot.chat.council.scores.FEW", 1)
    scores = await ana.command("scores")
    assert theirs in scores.alt
    assert theirs not in scores.text.split("Your")[0]
    assert len(counted) == 2
    assert f"{theirs}** (rival)" in (await ana.press(scores, "Standings")).text
    scores = await ana.press(scores, "Back")
    people = await ana.press(scores, "People")
    power = await ana.press(people, "Power")
    assert (shown(people), shown(power), len(counted)) == (["people.jpg"], ["power.jpg"], 4)
    assert "from 3,000 to" in people.alt
    assert theirs not in people.alt + power.alt
    await without_pictures(host, ana)
    listed = (await ana.press(power, "People")).text
    assert "3,000 in turn 1" in listed
    assert theirs not in listed


def test_the_end_counts_everybody_exactly():
    game = strangers()
    [census] = census_jobs.count(pack(game.rules), [pack(game.world)], 0, True)
    assert census.counts[Trend.PEOPLE] == {1: 3000, 2: 8765}
    assert census.counts[Trend.POWER] == {1: 0, 2: 432}


def test_however_long_the_campaign_a_new_turn_adds_one_world_to_count():
    for turns in range(2, 652):
        before, now = sampled(range(1, turns)), sampled(range(1, turns + 1))
        assert set(now) - set(before) == {turns}
        assert now[0] == 1
        assert min(turns, MOST_COUNTED / 2) <= len(now) <= MOST_COUNTED + 1
