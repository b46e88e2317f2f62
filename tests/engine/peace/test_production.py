"""Queues, buying, wonder races, upkeep, unit support and pollution."""

import pytest
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.armies import March
from hegemon_engine.model.cities import BuildingSold, Polluted, TroopsUnsupported
from hegemon_engine.model.land import POLLUTED
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.production import Build, Built, Buy, WonderBuilt, WonderLost
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.rules.growth import pollution_of
from hegemon_engine.rules.warnings import Trouble
from hegemon_engine.ruleset.effects import Effect, Stat
from tests.support.peace import (
    CALM,
    EPOCHS,
    PLENTY,
    accounts,
    by_hand,
    employ,
    outlook,
    stock,
    teach,
    told,
    town,
    troubles,
    without,
)


def workshop(rest="", **options):
    """A city that makes 7 production a turn."""
    return town(f"6000 {rest}", "h", jobs={"workers": 3000}, **options)


def built(turn):
    return [each.item for each in told(turn, Built)]


def test_work_gathers_until_it_meets_the_cost_on_the_turn_promised_and_the_excess_carries_over():
    game = workshop()
    order = Build(game.at("C3"), ("warrior", "barracks"))
    assert check(draft_of(game.view("red")), order)[0].done == 8
    turns = [built(game.play(red=[order])), *(built(game.play()) for _ in range(7))]
    assert turns == [[], ["warrior"], [], [], [], [], [], ["barracks"]]
    assert (game.city("C3").progress, game.city("C3").buildings) == ((56 - 50) * UNIT, ("barracks",))


def test_a_city_may_finish_several_things_in_a_turn_and_barracks_make_the_later_troops_veterans():
    game = workshop(pace=10)
    turn = game.play(red=[Build(game.at("C3"), ("warrior", "barracks", "warrior", "settler"))])
    assert built(turn) == ["warrior", "barracks", "warrior"]
    assert (game.city("C3").queue, game.city("C3").progress) == (("settler",), 10 * UNIT)
    assert [(each.soldiers, each.veteran) for each in game.army("red").regiments] == [(100, False), (100, True)]
    assert game.city("C3").people == 6000 - 200


def test_changing_the_queue_keeps_the_work():
    game = workshop()
    game.play(red=[Build(game.at("C3"), ("barracks",))])
    assert built(game.play(red=[Build(game.at("C3"), ("warrior",))])) == ["warrior"]


def test_work_with_nothing_to_build_is_sold():
    idle, busy = workshop(), workshop()
    busy.city("C3").queue = ("barracks",)
    gain = accounts(idle.play()).stocks["gold"] - accounts(busy.play()).stocks["gold"]
    assert (gain, idle.city("C3").progress) == (7 * milli(EPOCHS.cities.idle_gold), 0)


def test_a_settler_waits_until_the_city_can_spare_its_people():
    game = town(str(999 + CALM.cities.smallest))
    game.city("C3").progress = 40 * UNIT
    assert not built(game.play(red=[Build(game.at("C3"), ("settler",))]))
    game.city("C3").people += 1
    assert built(game.play()) == ["settler"]
    assert (game.city("C3").people, game.army("red").soldiers) == (CALM.cities.smallest, 1000)


def test_a_governor_fills_an_empty_queue_only_while_the_policy_is_on():
    game = workshop(pace=5)
    assert not built(game.play())
    assert built(game.play(red=[SetPolicy("building", "on")]))


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        (("factory",), "needs Industrialization"),
        (("bank",), "needs Marketplace"),
        (("barracks", "barracks"), "already has Barracks"),
        (("granary",), "already has Granary"),
        (("pyramids",), "only one Pyramids"),
        (("trireme",), "needs a coast"),
        (("warrior",) * 11, "A queue holds 10"),
        (("zeppelin",), "no troop, building or wonder called"),
    ],
)
def test_what_cannot_be_built_is_refused(items, reason):
    game = workshop("pyramids")
    teach(game, "red", "banking", "pottery", "masonry", "map_making")
    assert reason in game.play(red=[Build(game.at("C3"), items)]).failures[0]
    assert game.city("C3").queue == ()


def test_a_building_may_be_queued_behind_the_one_it_needs():
    game = workshop(pace=30)
    teach(game, "red", "banking")
    assert built(game.play(red=[Build(game.at("C3"), ("marketplace", "bank"))])) == ["marketplace", "bank"]


def test_only_one_plant_counts():
    game = workshop("factory power_plant")
    teach(game, "red", "nuclear_power")
    assert "only one plant" in game.play(red=[Build(game.at("C3"), ("nuclear_plant",))]).failures[0]
    assert outlook(workshop("factory power_plant hoover_dam")).output.gross["production"] == 14 * UNIT


def test_a_queued_troop_that_becomes_outdated_is_built_in_its_modern_form():
    game = workshop(pace=5)
    game.city("C3").queue = ("warrior",)
    teach(game, "red", "gunpowder")
    assert built(game.play()) == ["musketeer"]


def test_a_new_palace_moves_the_capital():
    game = by_hand("1 R . . S", R="red: city 1000 palace", S="red: city 1000")
    teach(game, "red", "masonry")
    game.play(red=[Buy(game.at("D1"), "palace")])
    assert (game.nation("red").capital, game.city("A1").buildings) == (game.at("D1"), ())


@pytest.mark.parametrize(("item", "gold"), [("barracks", 2 * 30), ("pyramids", 4 * 190), ("settler", 2 * 30 + 45)])
def test_buying_pays_for_the_missing_work_at_the_price_previewed(item, gold):
    game = workshop()
    teach(game, "red", "masonry")
    game.city("C3").queue, game.city("C3").progress = (item,), 10 * UNIT
    order = Buy(game.at("C3"), item)
    assert check(draft_of(game.view("red")), order)[0].cost == {"gold": gold * UNIT}
    turn = game.play(red=[order])
    assert built(turn) == [item]
    assert game.nation("red").stocks["gold"] == (PLENTY - gold) * UNIT + accounts(turn).stocks["gold"]


def test_purchases_are_paid_in_the_order_listed_each_in_full_and_never_from_this_turns_income():
    game = by_hand("1 R . . S . . T", R="red: city 9000", S="red: city 9000", T="red: city 9000", pace=10)
    stock(game, gold=159)
    turn = game.play(
        red=[Buy(game.at("G1"), "barracks"), Buy(game.at("A1"), "barracks"), Buy(game.at("D1"), "warrior")]
    )
    assert [(each.city, each.item) for each in turn.of(Built)] == [
        (game.at("G1"), "barracks"),
        (game.at("D1"), "warrior"),
    ]
    assert "costs 80 gold" in turn.failures[0]


def test_a_city_buys_one_thing_a_turn():
    game = workshop()
    turn = game.play(red=[Buy(game.at("C3"), "warrior"), Buy(game.at("C3"), "barracks")])
    assert "only one thing a turn" in turn.failures[0]


def race(red, blue, **options):
    """Each has so much work and has been at the Pyramids since such a turn. Each adds 1 a turn."""
    game = by_hand("1 R . . . B", R="red: city 1000", B="blue: city 1000", turn=10, **options)
    for colour, label, (progress, started) in (("red", "A1", red), ("blue", "E1", blue)):
        teach(game, colour, "masonry")
        city = game.city(label)
        city.queue, city.progress, city.started = ("pyramids",), progress * UNIT, started
    return game


def winner(game, **sheets):
    (wonder,) = game.play(**sheets).of(WonderBuilt)
    return game.colour(wonder.nation)


def test_a_race_goes_to_the_larger_surplus_and_then_the_longer_effort():
    assert winner(race((200, 1), (201, 9))) == "blue"
    assert {winner(race((200, 1), (200, 9), secret=bytes([seed]))) for seed in range(6)} == {"red"}


def test_buying_the_end_of_a_wonder_keeps_the_turns_spent_on_it():
    game = race((150, 1), (200, 9))
    assert winner(game, red=[Buy(game.at("A1"), "pyramids")]) == "red"


def test_a_tied_race_goes_by_lot_and_never_by_seat():
    winners = [
        [winner(race((200, 1), (200, 1), secret=bytes([seed]), order=order)) for seed in range(6)]
        for order in (("red", "blue"), ("blue", "red"))
    ]
    assert winners[0] == winners[1]
    assert set(winners[0]) == {"red", "blue"}


@pytest.mark.parametrize("progress", [50, 199])
def test_the_loser_of_a_race_is_told_and_keeps_every_shield(progress):
    game = race((progress, 1), (250, 1))
    assert [each.winner for each in told(game.play(), WonderLost)] == [game.id("blue")]
    game.play()
    city = game.city("A1")
    assert (city.queue, city.buildings, city.progress) == ((), (), (progress + 1) * UNIT)


def test_a_nation_builds_a_wonder_in_one_city_at_a_time():
    game = by_hand("1 R . . S", R="red: city 1000", S="red: city 1000")
    teach(game, "red", "masonry")
    turn = game.play(red=[Build(game.at(label), ("pyramids",)) for label in ("A1", "D1")])
    assert "is already building Pyramids" in turn.failures[0]


def test_a_wonder_acts_from_the_turn_after_it_is_finished():
    game, plain = workshop(), workshop()
    teach(game, "red", "bronze_working")
    assert accounts(game.play(red=[Buy(game.at("C3"), "colossus")])).science == accounts(plain.play()).science
    assert accounts(game.play()).science > accounts(plain.play()).science


def test_an_empty_treasury_sells_the_dearest_building_after_a_warning():
    game = town("1000 temple colosseum pyramids")
    stock(game, gold=0)
    assert Trouble.BANKRUPTCY in troubles(game)
    assert [(each.building, each.gold) for each in game.play().of(BuildingSold)] == [("colosseum", 100 * UNIT)]
    assert game.city("C3").buildings == ("temple", "pyramids")


STINGY = replace(
    CALM, governments={"despotism": replace(CALM.governments["despotism"], effects=(Effect(Stat.SUPPORT, amount=1),))}
)
"""Every unit costs 1 production."""


def test_despotism_supports_as_many_units_free_as_the_city_is_large():
    def work(units):
        return outlook(workshop(f"+ {units * 100} warrior home=C3")).output.net["production"].total

    assert work(1) == work(6) == 7 * UNIT > work(7)


def supported(near, middle, far, **options):
    """A city that makes 1 production, with soldiers at three distances."""
    armies = {marker: f"red: {count} warrior home=A1" for marker, count in zip("NMF", (near, middle, far), strict=True)}
    return by_hand("1 R N . M . F . B", R="red: city 4000", B="blue: 900 legion", ruleset=STINGY, **armies, **options)


def soldiers(game):
    return {game.world.grid.label(army.tile): army.soldiers for army in game.nation("red").armies.values()}


def test_unsupported_units_are_lost_farthest_first_after_a_warning():
    game = supported(100, 100, 100)
    assert Trouble.UNSUPPORTED in troubles(game)
    assert [each.tile for each in game.play().of(TroopsUnsupported)] == [game.at("F1"), game.at("D1")]
    assert soldiers(game) == {"B1": 100}
    assert not game.play().of(TroopsUnsupported)


def test_a_remnant_does_not_pass_for_a_whole_unit_when_units_are_lost():
    game = supported(100, 90, 10)
    game.play()
    assert soldiers(game) == {"B1": 100}


def test_units_that_fell_in_battle_need_no_support():
    game = supported(50, 50, 100, at_war=("red", "blue"), turn=10)
    turn = game.play(blue=[March(1, game.at("F1"))])
    assert turn.battles
    assert not turn.of(TroopsUnsupported)
    assert soldiers(game) == {"B1": 50, "D1": 50}


def smoky(buildings="", **options):
    """18,000 miners, who make 55 production before any factory."""
    game = town(f"18000 {buildings}", "h", ruleset=without(EPOCHS, "mood", "health"), **options)
    for tile in game.city("C3").land:
        game.world.land.works[tile] |= game.rules.improvement_bits["mine"] * (tile != game.at("C3"))
    employ(game, game.city("C3"), workers=18_000)
    return game


def chance(game):
    city = outlook(game)
    return pollution_of(city.facts, city.output).total


def test_the_chance_of_pollution_is_industry_and_people_less_the_lands_tolerance():
    game, tolerance = smoky(), EPOCHS.pollution.tolerance * UNIT
    assert chance(game) == 55 * UNIT - tolerance
    teach(game, "red", "industrialization", "automobile", "mass_production", "plastics")
    assert chance(game) == (55 + 18) * UNIT - tolerance
    game.city("C3").buildings = ("mass_transit", "hydro_plant")
    assert chance(game) == 55 * UNIT // 2 - tolerance
    assert chance(workshop(ruleset=game.rules)) == 0


@pytest.mark.parametrize("plant", ["", "hydro_plant", "nuclear_plant", "hoover_dam"])
def test_a_recycling_center_leaves_a_third_of_industrys_pollution_with_a_clean_plant_or_without(plant):
    city = outlook(smoky(f"recycling_center {plant}"))
    industry = dict(pollution_of(city.facts, city.output).lines)["Industry"]
    assert industry == pytest.approx(city.output.gross["production"] / 3, rel=0.002)


def test_industry_fouls_one_tile_of_its_own_land_a_turn():
    game = smoky("factory power_plant manufacturing_plant")
    (fouled,) = game.play().of(Polluted)
    assert [tile for tile, works in enumerate(game.world.land.works) if works & POLLUTED] == [fouled.tile]
    assert fouled.tile in game.city("C3").land


def test_a_polluted_tile_yields_half_rounded_up():
    game = town(ground="h", works={"mine": "B3", "polluted": "B3"})
    (plot,) = [plot for plot in outlook(game).facts.fields.plots if plot.tile == game.at("B3")]
    assert (plot.yields["food"], plot.yields["production"]) == (UNIT, 2 * UNIT)
