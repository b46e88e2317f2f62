"""Players who stay away, and come back, through the real bot."""

from msgspec.structs import replace

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_engine.model.armies import Fortify
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.incidents import Dilemma
from tests.support.council import seat, sitting_of
from tests.support.domestic import empire
from tests.support.foreign import neighbours, offer_gold, see_turn


async def begin(host, game=None):
    """Ana's guard has no orders, and nobody has opened their council."""
    players = host.table.user("Ana"), host.table.user("Ben")
    await seat(host, game or neighbours(red="city 3000 + 100 warrior"), *players)
    return players


async def pass_turns(host, count, *present):
    for _ in range(count):
        await see_turn(host, *present)
        await host.pass_deadline()


async def card(host):
    await host.all_posted()
    number = (await host.campaign()).card_id
    return next(message for message in host.table.messages() if message.id == number).text


async def misses(host):
    return [each.missed for each in (await host.campaign()).seats]


async def test_the_caretaker_acts_from_the_first_miss_and_tells_the_player_who_returns(host):
    ana, ben = await begin(host)
    await pass_turns(host, 1, ben)
    assert Fortify(1) in await host.campaigns.archive.orders(await host.campaign(), 1)
    assert "(Ana) · caretaker" in await card(host)
    await host.restart()
    council = await ana.command("play")
    assert "You missed 1 turn," in council.text
    assert "In turn 10 the caretaker gave" in council.text
    assert "caretaker" not in await card(host)
    assert "Welcome back" not in (await ben.command("play")).text
    await host.pass_deadline()
    assert await misses(host) == [0, 0]
    assert "Welcome back" not in (await ana.command("play")).text


async def test_whoever_looks_or_gives_an_order_misses_nothing_and_gets_no_help(host):
    ana, ben = await begin(host)
    await ana.command("play")
    await host.campaigns.desk.give(await sitting_of(host, ben), [Propose(1, Deal(Stance.ALLIANCE))])
    await host.pass_deadline()
    assert await misses(host) == [0, 0]
    assert await host.campaigns.archive.orders(await host.campaign(), 1) == ()


async def test_a_turn_called_early_is_not_missed_and_does_not_end_an_absence(host):
    _, ben = await begin(host)
    await pass_turns(host, 1, ben)
    before, admin = await host.campaign(), Person(99, "Admin", True)
    await host.campaigns.turns.resolve_now(before.id, admin, before.revision)
    await host.resolved(before)
    assert await misses(host) == [1, 0]


async def test_the_fallen_miss_nothing(host):
    game = neighbours()
    game.play()
    del game.world.cities[game.at("I1")]
    game.play()
    ana, _ = await begin(host, game)
    await pass_turns(host, 1, ana)
    assert [(each.fallen, each.missed) for each in (await host.campaign()).seats] == [(False, 0), (True, 0)]


async def test_the_fallen_are_gone_after_three_turns_unseen_whatever_numbers_a_restore_skipped(host):
    game = neighbours()
    game.play()
    del game.world.cities[game.at("I1")]
    game.play()
    _, ben = await begin(host, game)
    await pass_turns(host, 1)
    async with host.campaigns.ledger.changing((await host.campaign()).id) as change:
        await change.update(leap=10_000)
    await pass_turns(host, 1, ben)
    await pass_turns(host, 2)
    assert (await host.campaign()).phase is Phase.RUNNING
    await pass_turns(host, 1)
    assert (await host.campaign()).pause is Pause.ABANDONED


async def test_after_three_misses_a_rival_answers_offers_and_is_not_waited_for(host):
    ana, ben = await begin(host)
    await pass_turns(host, 3, ben)
    assert "(Ana) · a rival plays" in await card(host)
    assert "0 of 1 ready" in await card(host)
    await see_turn(host, ben)
    assert "We thank you for the gift" in (await offer_gold(ben, "Reds", 20)).text
    before = await host.campaign()
    async with host.campaigns.ledger.changing(before.id) as change:
        await change.update(early=True)
    await ben.press(await ben.command("play"), "Ready")
    await host.resolved(before)
    assert Propose in map(type, await host.campaigns.archive.orders(await host.campaign(), 1))
    council = await ana.command("play")
    assert "You missed 3 turns" in council.text
    assert "In turn 13 a rival gave" in council.text
    assert "While you were away" in (await ana.press(council, "Catch up")).text
    assert "0 of 2 ready" in await card(host)


async def test_a_deal_that_the_rival_accepted_binds_the_player_who_returns(host):
    ana, ben = await begin(host)
    await pass_turns(host, 3, ben)
    await see_turn(host, ben)
    await offer_gold(ben, "Reds", 20)
    assert "is agreed" in (await ana.command("play")).text


async def test_with_everybody_gone_the_campaign_pauses_until_one_returns(host, table):
    ana, _ = await begin(host)
    await pass_turns(host, 2)
    assert (await host.campaign()).phase is Phase.RUNNING
    await pass_turns(host, 1)
    paused = await host.campaign()
    assert (paused.pause, paused.deadline, paused.all_ready) == (Pause.ABANDONED, None, False)
    host.clock.advance(days=30)
    await host.restart()
    told = [each for each in table.messages() if "Paused" in each.text and each.id != paused.card_id]
    assert [each.id for each in told] == [host.gazettes()[-1].id]
    assert "**Deadline**" in (await ana.press(told[0], "Council")).text
    await table.wait_for_message(containing="Ana is back")
    assert (await host.campaign()).revision == paused.revision
    await host.pass_deadline()
    assert ((await host.campaign()).phase, await misses(host)) == (Phase.RUNNING, [0, 4])


async def test_the_busiest_home_has_room_for_the_welcome(host):
    game = empire("epochs")
    for city in list(game.world.cities.values())[1:5]:
        city.queue = ()
    game.nation("red").policies = replace(game.nation("red").policies, building="off")
    ana, ben = await begin(host, game)
    widest = max(game.rules.incidents, key=lambda key: len(game.rules.incidents[key].options))
    await pass_turns(host, 1, ben)
    view = await host.campaigns.archive.view(await host.campaign(), 1)
    view.nation.dilemma = Dilemma(widest, view.nation.capital, 3)
    await host.campaigns.desk.give(await sitting_of(host, ben), [Propose(1, Deal(Stance.ALLIANCE))])
    council = await ana.command("play")
    assert {"Catch up", "Counter"} <= set(council.buttons)
    assert "default" in council.text
