"""Growth, the size limit, infrastructure, mood and disorder."""

import pytest

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.armies import Disband, March
from hegemon_engine.model.cities import CityGrew, Disorder
from hegemon_engine.model.production import Build, Built
from hegemon_engine.model.settlers import PeopleSettled
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.warnings import Trouble, alerts
from tests.support.peace import (
    ALL_LUXURY,
    ALL_TAX,
    EPOCHS,
    accounts,
    amount_of,
    outlook,
    teach,
    told,
    town,
    troubles,
    without,
)

MOODY = without(EPOCHS, "health", "pollution")
CONTENT = amount_of(EPOCHS, "content")
DESPOTISM = EPOCHS.governments["despotism"]


def farm_town(people, buildings="", **options):
    """Everybody farms grassland and feeds himself, so the centre's 2 food is the surplus."""
    return town(f"{people} {buildings}", jobs={"peasants": people}, **options)


@pytest.mark.parametrize(("size", "box"), [(1, 20), (4, 50), (9, 100)])
def test_most_of_a_surplus_becomes_people_at_the_food_box_rate_and_the_rest_is_stored(size, box):
    books = accounts(farm_town(size * UNIT).play())
    kept = 2 * UNIT * EPOCHS.growth.kept // 100
    assert (books.born, books.stocks["food"]) == (kept // box, 2 * UNIT - kept)


def test_a_granary_halves_the_food_that_growth_takes():
    kept = 2 * UNIT * EPOCHS.growth.kept // 100
    assert accounts(farm_town(4000, "granary").play()).born == kept // 25


def test_a_city_reports_each_new_size():
    assert [grew.size for grew in told(farm_town(3990).play(), CityGrew)] == [4]
    assert not told(farm_town(3000).play(), CityGrew)


def test_only_an_aqueduct_lets_a_city_grow_beyond_size_ten():
    plain, watered = farm_town(9990, pace=10), farm_town(9990, "aqueduct", pace=10)
    plain.play()
    watered.play()
    assert plain.city("C3").people == 10_000 < watered.city("C3").people


@pytest.mark.parametrize("people", [10_000, 12_000])
def test_a_city_at_or_over_its_limit_keeps_its_people_and_stores_its_whole_surplus(people):
    game = farm_town(people)
    assert accounts(game.play()).stocks["food"] == 2 * UNIT
    assert game.city("C3").people == people


def test_disbanded_soldiers_fill_a_city_only_to_its_limit_and_the_player_is_warned():
    game = town("9940 + 100 warrior")
    preview, _ = check(draft_of(game.view("red")), Disband(1))
    assert "room for 60" in preview.warning
    assert [settled.people for settled in game.play(red=[Disband(1)]).of(PeopleSettled)] == [60]
    assert game.city("C3").people == 10_000


def test_work_raises_infrastructure_and_infrastructure_helps_growth():
    rules = without(EPOCHS, "mood", "health")
    bare, housed = farm_town(1000, ruleset=rules, pace=10), farm_town(1000, ruleset=rules, pace=10)
    housed.city("C3").housed = 1000
    born = accounts(bare.play()).born
    assert accounts(housed.play()).born == born * (100 + rules.infrastructure.growth) // 100
    assert bare.city("C3").housed == 10 * milli(rules.infrastructure.housed_per_work) // UNIT


def mood_town(people, rest="", **options):
    game = town(f"{people} {rest}", ruleset=MOODY, **options)
    game.nation("red").rates = ALL_TAX
    return game


def test_the_first_four_thousand_are_content_and_the_rest_unhappy():
    assert outlook(mood_town(4600)).output.mood.crowd == (0, 4000, 600)


@pytest.mark.parametrize(("unhappy", "riots"), [(999, False), (1000, True)])
def test_disorder_comes_when_the_unhappy_lead_by_a_thousand_and_is_warned_of(unhappy, riots):
    game = mood_town(CONTENT + unhappy)
    assert (Trouble.DISORDER in troubles(game)) is riots
    assert bool(told(game.play(), Disorder)) is riots


def test_a_riot_that_growth_will_bring_is_warned_of_a_turn_early():
    game, seen = mood_town(CONTENT + 500, jobs={"peasants": 4500}), []
    while not seen or not seen[-1][1]:
        seen.append((Trouble.DISORDER in troubles(game), bool(told(game.play(), Disorder))))
        assert len(seen) < 30
    assert seen[-3:] == [(False, False), (True, False), (True, True)]


def test_a_riot_that_a_march_abroad_will_bring_is_warned_of_when_the_march_is_ordered():
    game = mood_town(CONTENT, "+ 200 warrior home=C3", ground=",", jobs={"workers": 4000})
    game.nation("red").government, order = "democracy", March(1, game.at("A1"))
    view = draft_of(game.view("red"), [order]).view
    assert Trouble.DISORDER not in troubles(game)
    assert [each.early for each in alerts(view, forecast(view)) if each.trouble is Trouble.DISORDER] == [True]
    assert [bool(told(game.play(red=orders), Disorder)) for orders in ([order], [])] == [False, True]


def test_a_riot_that_a_finished_temple_will_avert_is_not_warned_of():
    game = mood_town(CONTENT + 999, jobs={"peasants": 4999})
    assert Trouble.DISORDER in troubles(game)
    teach(game, "red", EPOCHS.buildings["temple"].tech)
    game.city("C3").queue, game.city("C3").progress = ("temple",), 1000 * UNIT
    assert Trouble.DISORDER not in troubles(game)


def test_a_city_in_disorder_produces_nothing_and_still_pays_its_bills():
    game = mood_town(9000, "barracks", jobs={"peasants": 9000})
    game.city("C3").progress = 50 * UNIT
    turn = game.play(red=[Build(game.at("C3"), ("warrior",))])
    books, upkeep = accounts(turn), EPOCHS.buildings["barracks"].upkeep * UNIT
    assert (books.stocks, books.science, books.born) == ({"gold": -upkeep, "food": 0, "wood": 0}, 0, 0)
    assert not told(turn, Built)
    assert game.city("C3").progress == 50 * UNIT


@pytest.mark.parametrize(
    ("buildings", "calmed"),
    [("temple", 1), ("colosseum", 3), ("temple cathedral", 4), ("oracle", 1), ("oracle temple", 1)],
)
def test_buildings_make_the_unhappy_content(buildings, calmed):
    assert outlook(mood_town(CONTENT + 5000, buildings)).output.mood.crowd[2] == (5 - calmed) * UNIT


def test_the_hanging_gardens_make_a_thousand_happy():
    assert outlook(mood_town(3000, "hanging_gardens")).output.mood.crowd == (1000, 2000, 0)


def test_luxury_makes_people_happy_and_ends_disorder():
    game = mood_town(CONTENT + 1200)
    assert told(game.play(), Disorder)
    game.nation("red").rates = ALL_LUXURY
    output = outlook(game).output
    assert output.mood.cheer.total == output.gross["luxury"] // EPOCHS.mood.luxury
    assert not told(game.play(), Disorder)


@pytest.mark.parametrize("units", [1, 2, 20])
def test_martial_law_calms_people_for_each_unit_up_to_the_governments_limit(units):
    game = mood_town(CONTENT + 30_000, f"+ {units * 100} warrior")
    enforcers = min(units, amount_of(DESPOTISM, "martial_limit") // UNIT)
    assert outlook(game).output.mood.crowd[2] == 30_000 - enforcers * amount_of(DESPOTISM, "martial_law")


def test_settlers_and_departing_soldiers_keep_no_order():
    assert told(mood_town(CONTENT + 1000, "+ 1000 settler").play(), Disorder)
    game = mood_town(CONTENT + 1000, "+ 100 warrior")
    assert not told(game.play(), Disorder)
    assert told(game.play(red=[March(1, game.at("D3"))]), Disorder)


def test_militia_keep_order():
    assert not told(mood_town(CONTENT + 1000, jobs={"militia": 500}).play(), Disorder)


def test_a_governor_never_grows_a_city_into_disorder():
    game = mood_town(3000, pace=10, works={"irrigation": "B3 D3 B2 C2 B4 C4"})
    game.city("C3").posts = ()
    assert not [riot for _ in range(12) for riot in told(game.play(), Disorder)]
    assert game.city("C3").people >= CONTENT
