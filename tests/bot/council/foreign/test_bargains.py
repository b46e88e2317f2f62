import asyncio

import pytest

from hegemon_bot.campaigns.guards import Person
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.deals import Deal, DealMade, Grant, Pledge, Proposal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.deals import acceptance
from tests.support.council import orders_of, sitting_of
from tests.support.foreign import add_goods, neighbours, next_turn, offer_gold, sit_down
from tests.support.scenario import scenario

GIFT = Deal(give=Pledge((("gold", 30 * UNIT),)))


async def deals_made(host, player):
    events = await host.campaigns.desk.events(await sitting_of(host, player))
    return [event.deal for event in events if isinstance(event, DealMade)]


async def test_a_deal_is_built_by_menus_countered_locked_and_carried_out(host):
    game = neighbours()
    game.nation("blue").technologies = ("pottery",)
    ana, ben = await sit_down(host, game, "Ana", "Ben")
    page = await ana.press(await ana.choose(await ana.command("diplomacy show"), "Blues"), "Make a deal")
    await ana.choose(page, "An alliance")
    await add_goods(ana, page, "You give", 30)
    await host.restart()
    await ana.choose(page, "Antium", menu="You give")
    await ana.choose(page, "Pottery", menu="You get")
    assert "offer" not in (await ben.command("diplomacy show")).text
    assert "Your offer" in (await ana.press(page, "Send offer")).text

    council = await ben.command("play")
    assert "you give Pottery; you get the city of **Antium** and 30 gold" in council.text
    assert {"Accept", "Counter", "Decline", "Block"} <= set(council.buttons)
    await ben.choose(await ben.press(council, "Counter"), "Maps", menu="You get")
    await ben.press(council, "Send offer")
    assert "locked" in (await ana.press(await ana.command("diplomacy answer", nation="Blues"), "Accept")).text

    await ana.press(await ana.command("orders cancel", order="all"), "Cancel all")
    refusals = [
        await ben.command("orders cancel", order="alliance"),
        await ben.command("diplomacy war", nation="Reds"),
        await ana.command("diplomacy offer", nation="Blues", treaty="alliance"),
        await ana.command("diplomacy decline", nation="Blues"),
        await ana.submit(await ana.command("orders write"), sheet="declare war on Blues"),
    ]
    assert ["It is locked until the deadline" in each.text for each in refusals] == [True] * 5
    assert "Correct" in refusals[-1].buttons

    await next_turn(host, ana, ben)
    ours = Pledge((("gold", 30 * UNIT),), cities=(game.at("E1"),), grants=(Grant.MAPS,))
    assert await deals_made(host, ana) == [Deal(Stance.ALLIANCE, ours, Pledge(technologies=("pottery",)))]
    assert "pottery" in (await sitting_of(host, ana)).view.nation.technologies
    assert game.at("E1") in (await sitting_of(host, ben)).view.cities


@pytest.mark.parametrize("first", ["cancel", "accept"])
async def test_of_an_acceptance_and_a_cancellation_that_cross_only_the_first_holds(host, first):
    ana, ben = await sit_down(host, neighbours(), "Ana", "Ben")
    desk, offer = host.campaigns.desk, Propose(2, GIFT)
    await desk.give(await sitting_of(host, ana), [offer])
    hers, his = await sitting_of(host, ana), await sitting_of(host, ben)

    def accept(view):
        if not view.proposals:
            raise RefusedError("gone")
        return acceptance(view.proposals[0])

    acts = {"cancel": lambda: desk.cancel(hers, [offer]), "accept": lambda: desk.give(his, accept)}
    await acts.pop(first)()
    with pytest.raises(RefusedError, match="gone" if first == "cancel" else "locked"):
        await acts.popitem()[1]()
    assert [len(await orders_of(host, each)) for each in (ana, ben)] == [first == "accept"] * 2


async def test_terms_that_changed_since_they_were_read_are_not_accepted(host):
    ana, ben = await sit_down(host, neighbours(), "Ana", "Ben")
    await offer_gold(ana, "Blues", 30)
    page = await ben.command("diplomacy show", nation="Reds")
    await ana.command("diplomacy demand", nation="Blues", good="gold", amount=90)
    assert "have changed their offer" in (await ben.press(page, "Accept")).text
    await ana.press(await ana.command("diplomacy show", nation="Blues"), "Withdraw")
    assert "No offer of the Reds stands" in (await ben.press(page, "Accept")).text
    assert await orders_of(host, ben) == ()


async def test_an_offer_of_an_earlier_turn_binds_its_sender_once_accepted_and_is_gone_with_a_sealed_war(host):
    game = neighbours()
    game.world.proposals = (Proposal(1, 2, GIFT, 12),)
    ana, ben = await sit_down(host, game, "Ana", "Ben")
    page = await ana.press(await ana.command("diplomacy war", nation="Blues"), "Declare war")
    unaware = await ben.command("diplomacy show", nation="Reds")
    assert ("Accept" in unaware.buttons, "war" in unaware.text) == (False, False)
    await ana.press(page, "Take it back")
    await ana.press(page, "Declare war")
    await ben.press(await ben.command("diplomacy show", nation="Reds"), "Accept")
    assert "locked" in (await ana.press(page, "Declare war")).text
    assert await orders_of(host, ana) == ()


async def test_what_one_deal_promises_cannot_be_promised_again(host):
    ana, *_ = await sit_down(host, neighbours(), "Ana", "Ben", "Cy")
    await offer_gold(ana, "Blues", 70)
    assert "would promise 140 gold, of 100" in (await offer_gold(ana, "Greens", 70)).text
    desk, cession = host.campaigns.desk, Deal(give=Pledge(cities=(4,)))
    answers, _ = await desk.give(await sitting_of(host, ana), [Propose(2, cession), Propose(3, cession)])
    assert "promise Antium to more than one nation" in answers[1].outcome.reason


async def test_a_rival_answers_at_once_and_the_deadline_agrees(host):
    ana, _ = await sit_down(host, neighbours(), "Ana", "Ben")
    refusal = await ana.command("diplomacy demand", nation="Greens", good="gold", amount=95)
    assert "The **Greens** decline: “" in refusal.text
    page = await offer_gold(ana, "Greens", 30)
    assert "Agreed\n💬 “" in page.text
    assert "locked" in (await ana.command("orders cancel", order="Greens")).text
    await next_turn(host)
    assert await deals_made(host, ana) == [GIFT]


async def test_a_rival_keeps_both_answers_when_two_players_ask_at_once(host):
    game = neighbours()
    ana, ben = await sit_down(host, game, "Ana", "Ben")
    sittings = [await sitting_of(host, each) for each in (ana, ben)]
    await asyncio.gather(*(host.campaigns.desk.give(each, [Propose(3, GIFT)]) for each in sittings))
    assert [(await sitting_of(host, each)).mail.agreed for each in (ana, ben)] == [{3: GIFT}] * 2


async def test_a_deal_holds_though_one_of_its_players_leaves(host):
    ana, ben, _ = await sit_down(host, neighbours(), "Ana", "Ben", "Cy")
    await offer_gold(ana, "Blues", 30)
    await ben.press(await ben.command("diplomacy show", nation="Reds"), "Accept")
    await host.campaigns.seating.leave((await host.campaign()).id, Person(ana.id, ana.name))
    await next_turn(host)
    assert await deals_made(host, ben) == [GIFT.mirrored()]


async def test_the_menus_offer_only_what_is_possible(host):
    game = neighbours(at_war=("red", "blue"))
    game.nation("red").technologies = ("pottery",)
    (ana,) = await sit_down(host, game, "Ana")
    page = await ana.command("diplomacy deal", nation="Blues")
    assert "**Treaty:** Peace" in page.text
    assert page.options("Treaty") == ["A cease-fire of 4 turns"]
    give, get = set(page.options("You give")), set(page.options("You get"))
    assert {"Pottery", "Antium", "Gold…", "Gold each turn…", "Passage"} <= give
    assert not {"Rome", "Alphabet", "Submission as a vassal"} & give
    assert "Alphabet" in get
    assert not {"Pottery", "Writing", "Tyre"} & get
    assert "you have 100" in (await add_goods(ana, page, "You give", 101)).text
    assert "not an amount" in (await add_goods(ana, page, "You give", "-5")).text
    await add_goods(ana, page, "You give", "12.5")
    assert "**You give:** Nothing" in (await ana.choose(page, "12.5 gold", menu="Take something out")).text


async def test_accepting_says_that_it_cancels_a_declaration_of_war(host):
    ana, ben = await sit_down(host, neighbours(), "Ana", "Ben")
    await ben.press(await ben.command("diplomacy war", nation="Reds"), "Declare war")
    await offer_gold(ana, "Blues", 30)
    page = await ben.press(await ben.command("diplomacy show", nation="Reds"), "Accept")
    assert "Cancelled. Declare war on the **Reds**" in page.text


async def test_the_largest_offers_both_ways_fit_their_pages(host):
    drawing = "\n".join(f"{row} " + " . . ".join(mark * 11) for row, mark in enumerate("R..B", start=1))
    game = scenario(drawing, R="red: city 3000", B="blue: city 3000", turn=10)
    for number, city in enumerate(game.world.cities.values()):
        city.name = str(number).ljust(LONGEST_NAME, "*")
    red, blue = (
        Pledge((("gold", UNIT),), UNIT, (), tuple(game.world.cities_of(nation))[1:], tuple(Grant)) for nation in (1, 2)
    )
    game.world.proposals = (
        Proposal(1, 2, Deal(None, red, blue), 12),
        Proposal(2, 1, Deal(Stance.ALLIANCE, blue, red), 12),
    )
    ana, _ = await sit_down(host, game, "Ana", "Ben")
    assert "Read the offer" in (await ana.command("play")).buttons
    page = await ana.command("diplomacy show", nation=game.world.standings[2].name)
    assert page.text.lower().count("the city of") == 20
    assert len((await ana.press(page, "Counter")).options("Take something out")) == 24
    assert "Agreed" in (await ana.press(await ana.press(page, "Back"), "Accept")).text
