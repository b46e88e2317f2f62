"""War, alliances, subjects and spies."""

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.deals import Paid
from hegemon_engine.model.diplomacy import DeclareWar, Renounce
from hegemon_engine.model.subjects import Liberate
from tests.support.council import orders_of, sitting_of
from tests.support.foreign import neighbours, next_turn, sit_down


async def test_war_is_declared_only_after_its_cost_is_shown_and_can_be_taken_back(host):
    (ana,) = await sit_down(host, neighbours(), "Ana")
    page = await ana.press(await ana.command("diplomacy show", nation="Blues"), "Declare war")
    assert "costs you 5 reputation" in page.text
    assert await orders_of(host, ana) == ()
    await ana.press(page, "Declare war")
    assert await orders_of(host, ana) == (DeclareWar(2),)
    await ana.press(page, "Take it back")
    assert await orders_of(host, ana) == ()


async def test_what_cannot_be_done_says_why_and_is_not_suggested(host):
    (ana,) = await sit_down(host, neighbours(turn=1, allied=("red", "green")), "Ana")
    page = await ana.command("diplomacy show", nation="Blues")
    assert page.disabled_buttons == ["Declare war"]
    assert "Declare from turn 6" in page.text
    assert "Declare from turn 6" in (await ana.command("diplomacy war", nation="Blues")).text
    assert "your own nation" in (await ana.command("diplomacy deal", nation="Reds")).text
    assert "serves nobody" in (await ana.command("diplomacy rebel")).text
    assert "needs its enemy" in (await ana.command("diplomacy decree", vassal="Blues", duty="war")).text
    assert "Writing" in (await ana.command("diplomacy spy")).text
    assert await ana.autocomplete("diplomacy war", nation="") == {}
    assert await ana.autocomplete("diplomacy leave", nation="") == {"Greens · allied": "Greens"}
    await ana.press(await ana.command("diplomacy leave", nation="Greens"), "Leave the alliance")
    assert await orders_of(host, ana) == (Renounce(3),)


async def test_an_ally_is_called_and_answers(host):
    ana, ben = await sit_down(host, neighbours(allied=("red", "blue"), at_war=("red", "green")), "Ana", "Ben")
    await ana.choose(await ana.command("diplomacy show", nation="Blues"), "The Blues against the Greens")
    await next_turn(host)
    page = await ben.press(await ben.command("play"), "Hear the call")
    await ben.press(await ben.press(page, "Answer"), "Declare war")
    assert await orders_of(host, ben) == (DeclareWar(3),)
    assert "call you" not in (await ben.command("diplomacy show")).text


async def test_a_vassal_is_made_obeys_a_decree_rebels_and_goes_free(host):
    ana, ben, _ = players = await sit_down(
        host, neighbours(red="city 30000", at_war=("red", "blue")), "Ana", "Ben", "Cy"
    )
    await ana.choose(await ana.press(await ana.command("diplomacy show"), "Subjects"), "Vassalage")
    await next_turn(host, *players)
    terms = await ben.press(await ben.command("diplomacy show", nation="Reds"), "Sue for terms")
    assert "you obey their decrees" in terms.text
    await ben.press(terms, "Accept their terms")
    await next_turn(host, *players)

    vassal = await ana.press(await ana.command("diplomacy show", nation="Blues"), "Rule them")
    assert "your vassals" in vassal.text
    await ana.submit(await ana.choose(vassal, "Send gold"), amount="20")
    await next_turn(host, *players)
    owed = await ben.press(await ben.command("play"), "See the decree")
    assert ("you send 20 gold" in owed.text, owed.disabled_buttons) == (True, ["Rebel"])
    await next_turn(host, *players)
    events = await host.campaigns.desk.events(await sitting_of(host, ana))
    assert [(each.payer, each.goods) for each in events if isinstance(each, Paid)] == [(2, (("gold", 20 * UNIT),))]
    assert "obeyed your decree" in (await ana.command("report")).text

    await next_turn(host, *players)
    owed = await ben.press(await ben.command("diplomacy show", nation="Reds"), "What you owe")
    assert "through turn 20" in (await ben.press(owed, "Rebel")).text
    await ben.press(owed, "Rebel")
    for _ in range(5):
        await next_turn(host, *players)
    assert "in rebellion against you" in (await ana.command("diplomacy subjects")).text
    await next_turn(host)
    assert "won your freedom" in (await ben.command("report")).text
    assert "You have none" in (await ana.command("diplomacy subjects")).text


async def test_a_tributary_sees_what_it_owes_and_can_be_set_free(host):
    ana, ben = await sit_down(host, neighbours(subjects={"blue": ("red", "tribute")}), "Ana", "Ben")
    owed = await ben.press(await ben.command("diplomacy show", nation="Reds"), "What you owe")
    assert "This turn that is **20 gold, 4 food and 2 wood**" in owed.text
    page = await ana.choose(await ana.command("diplomacy subjects"), "Blues")
    assert ("now 20 gold" in page.text, page.menus) == (True, [])
    await ana.press(await ana.press(page, "Set them free"), "Set them free")
    assert await orders_of(host, ana) == (Liberate(2),)


async def test_a_spy_is_sent_at_a_known_cost_and_chance_and_the_investigation_is_read(host):
    game = neighbours()
    game.nation("red").technologies = ("alphabet", "writing")
    ana, ben = await sit_down(host, game, "Ana", "Ben")
    missions = await ana.autocomplete("diplomacy spy", city="Tyre", mission="inv")
    assert missions == {"Investigate the city · 20 gold · 70%": "investigate"}
    page = await ana.choose(await ana.command("diplomacy spy"), "Tyre")
    assert "**Investigate the city**\n20 gold · 70% chance" in page.text
    assert page.disabled_buttons == ["Send"]
    assert "Take it back" in (await ana.press(page, "Send", nth=1)).buttons
    await ana.command("diplomacy spy", city="Susa", mission="embassy")
    await next_turn(host, ana, ben)
    found = await ana.choose(await ana.command("diplomacy spy"), "Tyre", menu="Read an investigation")
    assert "As found in turn 10\n**People**: 3," in found.text
    assert "**Stores**" in (await ana.press(await ana.command("diplomacy show", nation="Greens"), "Embassy")).text
