"""The database of each released format opens whole, and plays on. Later releases must pass these tests unchanged.

They look for what people wrote and chose, and at exported games: never for the bot's own words.
"""

from hegemon_engine import verify
from tests.formats.reading import assert_whole


async def test_a_campaign_keeps_its_letters_deals_vote_buttons_and_orders(bot, expected):
    held, ana, ben = expected["database"]["epochs"], bot.person("Ana"), bot.person("Ben")
    status = (await ana.command("campaign status")).text
    assert all(words in status for words in (held["name"], held["retitled"]))
    assert held["retitled"] in (await ana.command("scores")).text
    assert held["name"] in (await bot.press_old(ana, held["council"])).text
    assert held["letter"]["text"] in (await bot.letters(ben, held["letter"]["from"])).text
    assert held["sketch"]["amount"] in (await ana.command("diplomacy deal", nation=held["sketch"]["nation"])).text
    assert held["renamed"] in (await ana.command("orders list")).text

    await bot.press_old(ben, held["yes"])
    game = await bot.export(ana)
    assert_whole(game.world, held["world"])
    assert (game.rules.name, game.rules.mods[0].title) == (expected["ruleset"]["name"], expected["mod"])

    await bot.pass_deadline(ana)
    await ana.command("play")
    assert held["renamed"] not in (await ana.command("orders list")).text
    assert held["renamed"] in (await ana.command("city list")).text


async def test_a_campaign_sends_the_post_that_waited_and_resolves_the_orders_that_waited(bot, expected):
    held, dev = expected["database"]["realms"], bot.person("Dev", "war-room")
    await bot.table.wait_for_message(dev.channel, containing=expected["database"]["queued"])
    assert_whole((await bot.export(dev)).world, held["world"])

    await bot.pass_deadline(dev)
    game = await bot.export(dev)
    assert game.world.turn == held["world"]["turn"] + 1
    assert [order.name for order in game.turns[-1].orders[1] if order.kind == "rename"] == [held["renamed"]]
    assert {each.outcome for each in verify(game)} <= {"replayed", "other rules"}


async def test_a_solo_game_goes_on_from_the_middle_of_its_battle_and_back_to_its_save(bot, expected):
    held, gus = expected["database"]["solo"], bot.person("Gus", None)
    await bot.finish_battles(gus)
    record = (await bot.export_solo(gus)).turns[-1]
    assert record.turn == held["turn"]
    assert_whole(record.choices[: len(held["strikes"])], held["strikes"])

    assert held["save"]["name"] in (await bot.load_only_save(gus)).text
    assert_whole((await bot.export_solo(gus)).orders, held["save"]["orders"])


async def test_a_finished_game_keeps_its_chronicle_and_ratings_and_a_person_their_own_things(bot, expected):
    held, ana, ben = expected["database"]["finished"], bot.person("Ana", "tavern"), bot.person("Ben", "tavern")
    chronicle = (await bot.press_old(ana, held["chronicle"])).text
    assert all(words in chronicle for words in (held["name"], *held["winners"]))
    assert_whole((await bot.export(ben)).world, held["world"])
    leaders = (await ana.command("leaderboard")).text.replace(",", "")
    assert (
        [name for name, points in held["ratings"].items() if name in leaders and str(points) in leaders]
        == list(held["ratings"])
        != []
    )

    assert expected["database"]["own"]["zone"] in (await ben.command("settings")).text
    assert expected["mod"] in (await ben.command("mods")).text


def test_the_database_is_restored_as_a_backup_and_backed_up_again(database, hegemon, tmp_path):
    hegemon("restore", database)
    hegemon("backup again.db")
    assert (tmp_path / "again.db").stat().st_size >= database.stat().st_size
