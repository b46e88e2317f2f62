"""Bribes, propaganda and noble families."""

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import March
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.cities import Family
from hegemon_engine.model.commanders import Appoint
from hegemon_engine.model.loyalty import Aid, Bribe, Court, FamilyTurned, Propaganda, Suitor
from hegemon_engine.rules.draft import check, draft_of, refusal_of
from hegemon_engine.rules.loyalty import coming_change, level_of
from hegemon_engine.rules.nobles import swayed
from hegemon_engine.rules.production import price
from tests.support.allegiance import EPOCHS, LAW, drawn

NOBLES, CITY = EPOCHS.nobles, 5


def court(city="free: city 3000 house=Thorn/peace house=Vale/glory", **options):
    """A city at F1, between two capitals."""
    return drawn("1 R . . . . C . . . . B", R="red: city 3000", C=city, B="blue: city 3000", **options)


def test_a_bribe_is_priced_by_size_and_acts_at_once():
    game = court()
    preview, _ = check(draft_of(game.view("red")), Bribe(CITY))
    game.play(red=[Bribe(CITY)])
    assert (preview.cost, game.loyalty("red", "F1")) == ({"gold": 3 * LAW.price * UNIT}, LAW.bribe - LAW.resistance)


def test_propaganda_runs_for_its_turns_and_then_the_city_forgets():
    game = court()
    game.play(red=[Propaganda(CITY)])
    for _ in range(LAW.propaganda_turns - 1):
        assert "already runs" in refusal_of(game.view("red"), Propaganda(CITY)).reason
        assert ("Propaganda", LAW.propaganda) in coming_change(game.view("red"), game.city("F1")).lines
        game.play()
    assert game.loyalty("red", "F1") > LAW.bribe - LAW.resistance
    for _ in range(25):
        game.play()
    assert CITY not in game.nation("red").loyalty


@pytest.mark.parametrize(("ruleset", "gold"), [("epochs", 120), ("realms", 60)])
def test_three_bribes_and_propaganda_win_a_free_city_in_four_turns(ruleset, gold):
    game, spent = court(ruleset=ruleset), 0
    for orders in ([Bribe(CITY), Propaganda(CITY)], [Bribe(CITY)], [Bribe(CITY)], []):
        assert game.owner("F1") == "free"
        spent += 1000 * UNIT - draft_of(game.view("red"), orders).view.nation.stocks["gold"]
        assert not game.play(red=orders).battles
        game.nation("red").stocks["gold"] = 1000 * UNIT
    assert (game.owner("F1"), spent) == ("red", gold * UNIT)


def test_winning_a_middling_city_costs_less_than_buying_a_settler():
    view = court().view("red")
    assert 4 * 3 * LAW.price * UNIT < price(view, view.cities[0], "settler") == 160 * UNIT


def test_rivals_who_bid_alike_leave_a_city_free_and_each_sees_a_hint_of_the_other():
    game = court()
    for _ in range(7):
        game.play(red=[Bribe(CITY)], blue=[Bribe(CITY)])
    assert (game.owner("F1"), game.view("red").suitors) == ("free", {CITY: (Suitor(game.id("blue"), "close"),)})


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ([Bribe(1)], "no foreign city at B1"),
        ([Bribe(999)], "map"),
        ([Bribe(CITY)] * 2, "one bribe a turn"),
        ([Court(CITY, "Nobody")], "Choose Thorn or Vale"),
        ([Court(CITY, "Thorn"), Court(CITY, "Vale")], "one family a turn"),
        ([Court(0, "Thorn")], "no noble families"),
        ([Aid(CITY)], "asked you for goods"),
    ],
)
def test_an_impossible_courtship_is_refused_with_its_reason(orders, reason):
    (failure,) = court().play(red=orders).failures
    assert reason in failure


def test_a_city_must_be_found_near_not_an_allys_and_affordable():
    far = "1 R " + ". " * LAW.reach + "C"
    for fog, reason in (("open", "too far"), ("rumour", "only by rumour"), ("dark", "no foreign city")):
        view = drawn(far, R="red: city 3000", C="free: city 2000", fog=fog).view("red")
        assert reason in refusal_of(view, Bribe(LAW.reach + 1)).reason
    assert "your allies" in refusal_of(court(allied=("red", "blue")).view("red"), Bribe(10)).reason
    (game := court()).nation("red").stocks["gold"] = 0
    assert "costs 30 gold" in refusal_of(game.view("red"), Bribe(CITY)).reason


def test_a_gift_wins_a_family_which_then_speaks_for_its_patron():
    game = court()
    (turned,) = game.play(red=[Court(CITY, "Vale")]).of(FamilyTurned)
    assert (turned.to, game.city("F1").families[1]) == ((1,), Family("Vale", "glory", 1, NOBLES.gift))
    assert ("House Vale", NOBLES.gift * NOBLES.loyalty // 100) in level_of(game.view("red"), game.city("F1")).lines


def test_a_family_won_by_a_rival_intrigues_against_the_owner():
    game = court("red: city 3000 house=Thorn/peace/blue/100")
    assert ("House Thorn", -NOBLES.intrigue) in level_of(game.view("red"), game.city("F1")).lines


@pytest.mark.parametrize(
    ("patron", "favour", "points", "after"),
    [
        (NOBODY, 0, {1: 40, 2: 40}, (NOBODY, 0)),
        (1, 50, {2: 40}, (1, 10)),
        (1, 30, {2: 40}, (2, 10)),
        (1, 30, {1: 40, 2: 40}, (1, 30)),
        (1, 30, {2: 40, 3: 40}, (NOBODY, 0)),
        (1, 90, {1: 40}, (1, 100)),
        (1, 1, {1: -2}, (NOBODY, 0)),
    ],
)
def test_favour_is_a_tug_of_war(patron, favour, points, after):
    assert swayed(Family("Thorn", "peace", patron, favour), points) == Family("Thorn", "peace", *after)


@pytest.mark.parametrize(
    ("wish", "met", "unmet"),
    [
        ("guarded", "+ 100 warrior", ""),
        ("command", "+ 100 warrior tactics=1", "+ 100 warrior"),
        ("streets", "housed=3000", "housed=1000"),
        ("health", "health=100", "health=70"),
        ("walls", "city_walls", ""),
    ],
)
def test_a_family_warms_when_its_wish_is_met_and_cools_when_it_is_not(wish, met, unmet):
    for city, change in ((met, NOBLES.pleased), (unmet, -NOBLES.slighted)):
        (game := court(f"red: city 3000 house=Thornwick/{wish}/red/50 {city}")).play()
        assert game.city("F1").families[0].favour == 50 + change


@pytest.mark.parametrize(("at_war", "warmer"), [((), "Dove"), (("red", "blue"), "Hawk")])
def test_war_pleases_one_family_and_peace_another(at_war, warmer):
    (game := court("red: city 3000 house=Dove/peace/red/50 house=Hawk/glory/red/50", at_war=at_war)).play()
    assert [family.name for family in game.city("F1").families if family.favour > 50] == [warmer]


def test_a_commander_comes_from_the_family_that_waits_for_one_and_then_from_the_friendliest():
    game = court("red: city 3000 house=Thorn/peace/red/90 house=Vale/command/red/10 + 100 warrior + 100 warrior")
    game.play(red=[Appoint(1), Appoint(2)])
    assert [army.commander.family for army in game.nation("red").armies.values()] == ["Vale", "Thorn"]


def test_conquest_brings_new_families_and_a_peaceful_change_keeps_the_old():
    old = "house=Thorn/peace/blue/9 house=Vale/glory"
    won = court(f"free: city 3000 red=90 {old}")
    taken = drawn("1 A C", A="red: 500 legion", C=f"free: city 3000 {old}")
    taken.play(red=[March(1, 1)])
    won.play()
    won.play()
    assert (won.owner("F1"), [family.name for family in won.city("F1").families]) == ("red", ["Thorn", "Vale"])
    city = taken.city("B1")
    assert [(each.name in EPOCHS.cultures[city.culture].families, each.patron) for each in city.families] == [
        (True, NOBODY)
    ] * NOBLES.families
