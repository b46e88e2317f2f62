"""A busy turn stays short enough for a phone, and one Accept all sees to all of it."""

from hegemon_bot.chat.council.proposals import abridged, is_cut_short, proposals, told
from hegemon_engine.ai.advice import Advice
from hegemon_engine.ai.planner import advise
from hegemon_engine.model.armies import March
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.production import Build
from hegemon_engine.model.research import Research
from tests.support.council import open_council, orders_of
from tests.support.scenario import scenario

REASON = "A reason that is long enough to take two lines on a phone."


def border():
    pieces = {"R": "red: city 3000", "A": "red: 100 warrior", "B": "blue: 100 warrior", "C": "blue: city 3000"}
    return scenario("1  R . A B . C", at_war=("red", "blue"), **pieces)


def test_the_least_urgent_matters_are_abridged_first_and_the_first_never():
    view, advice = border().view("red"), [Advice("No goal", REASON, (Research("pottery"),), 50)] * 5
    assert [abridged(view, advice, room) for room in (20, 16, 0)] == [0, 2, 4]


def test_details_are_offered_only_if_something_was_left_out():
    view, bare = border().view("red"), Advice("Look to it", REASON, (), 50)
    assert not is_cut_short(view, [bare] * 5, 0)
    assert is_cut_short(view, [bare, Advice("No goal", REASON, (Research("pottery"),), 50)], 0)


def test_a_proposal_does_not_repeat_its_title():
    game = border()
    view, city = game.view("red"), game.city("A1")
    settler = Advice(f"{city.name} could build a Settler", REASON, (Build(city.tile, ("settler",)),), 50)
    assert told(view, settler) == f"**{settler.title}**\n-# {REASON}"
    assert told(view, settler, briefly=True) == f"**{settler.title}**"
    assert proposals(view, Advice("Then: Army 1 has no orders", "", (March(1, game.at("B1")),), 50)) == ["March to B1"]


def test_an_abridged_matter_still_names_its_attack():
    game = border()
    advice = Advice("War", REASON, (Build(game.at("A1"), ("warrior",)), March(1, game.at("D1"))), 50)
    assert told(game.view("red"), advice, briefly=True) == "**War**\n-# → Army 1: attack D1, and 1 more"


def test_a_run_of_one_troop_is_counted():
    game = border()
    advice = Advice("Troops", REASON, (Build(game.at("A1"), ("warrior", "warrior", "settler")),), 50)
    assert "build Warrior ×2, then Settler" in told(game.view("red"), advice)


def test_like_orders_are_told_as_one():
    game = scenario(
        "1  R A A A B C",
        R="red: city 3000",
        A="red: 100 warrior",
        B="blue: 100 warrior",
        C="blue: city 3000",
        at_war=("red", "blue"),
    )
    armies = list(game.view("red").armies)
    advice = Advice("War", REASON, tuple(March(each, game.at("E1")) for each in armies), 50)
    assert proposals(game.view("red"), advice) == [f"Army {armies[0]} and 2 others: attack E1"]


def advise_instead(host, monkeypatch, advice):
    study = host.campaigns.desk.study

    async def replaced(sitting, job, *arguments):
        if job is advise:
            return advice
        found = await study(sitting, job, *arguments)
        return found._replace(advice=advice) if hasattr(found, "advice") and not sitting.draft.orders else found

    monkeypatch.setattr(host.campaigns.desk, "study", replaced)


async def test_accept_all_takes_what_had_no_room_names_its_attacks_and_one_undo_takes_all_back(
    host, table, monkeypatch
):
    ana, game = table.user("Ana"), border()
    full = [Advice("Troops", REASON, (Build(game.at("A1"), ("warrior",) * count),), 60) for count in range(1, 6)]
    goal = Advice("No goal", REASON, (Research("pottery"),), 50)
    sequel = Advice("Then: Army 1 is needed", REASON, (March(1, game.at("D1")),), 0, follows=True)
    advise_instead(host, monkeypatch, [*full, goal, sequel])
    council = await open_council(host, game, ana)
    assert "Also: No goal · Army 1 is needed (**1 attack**)" in council.text
    rest = await ana.press(await ana.press(council, "See all 7"), "⏩")
    assert (rest.buttons.count("Accept"), rest.buttons.count("Open")) == (1, 1)
    council = await ana.press(rest, "Accept all")
    assert "with 1 attack" in council.text
    assert {Research, March} <= set(map(type, await orders_of(host, ana)))
    await ana.press(council, "Undo")
    assert not await orders_of(host, ana)


async def test_an_advised_deal_opens_ready_to_send(host, table, monkeypatch):
    ana, order = table.user("Ana"), Propose(2, Deal(Stance.PEACE))
    advise_instead(host, monkeypatch, [Advice("Offer peace", REASON, (order,), 60)])
    deal = await ana.press(await open_council(host, border(), ana, table.user("Ben")), "Open")
    assert not await orders_of(host, ana)
    await ana.press(deal, "Send offer")
    assert await orders_of(host, ana) == (order,)


async def test_the_menu_of_a_game_without_research_still_names_diplomacy(host, table):
    game = scenario("1  R . . . B", R="red: city 3000", B="blue: city 3000", ruleset="realms")
    assert list((await open_council(host, game, table.user("Ana"))).menus) == ["Diplomacy, orders, rules and more…"]
