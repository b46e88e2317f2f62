"""Hunger, cold and bad water; revolts, falling and starting over; and the warnings that come first."""

import pytest
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.armies import Fortify, March
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.battle import CityCaptured
from hegemon_engine.model.cities import Suffered
from hegemon_engine.model.nations import SetPolicy, ShipLost
from hegemon_engine.model.production import Buy
from hegemon_engine.model.revolts import (
    BrokeAway,
    NationFell,
    Quell,
    Remedy,
    Revolted,
    RevoltEnded,
    StartedOver,
    StartOver,
)
from hegemon_engine.model.settlers import Gather
from hegemon_engine.rules.pace import is_winter
from hegemon_engine.rules.warnings import Trouble
from hegemon_engine.ruleset.land import Climate
from tests.support.peace import EPOCHS, REALMS, accounts, by_hand, employ, stock, teach, told, town, troubles, without

RULES = without(EPOCHS, "mood", "pollution")
HEALTH, LAW = RULES.health, RULES.revolt
WINTER = HEALTH.year - HEALTH.winter + 1


def deaths(turn):
    return {each.cause: each.deaths for each in told(turn, Suffered)}


def test_the_store_feeds_a_hungry_city():
    game = town(ruleset=RULES)
    assert not deaths(game.play())
    assert game.city("C3").health == 100


@pytest.mark.parametrize("rules", [RULES, without(REALMS)], ids=["epochs", "realms"])
def test_people_starve_in_proportion_to_the_food_they_lack(rules):
    game = town(ruleset=rules, jobs={"peasants": 1000 if rules is RULES else 200})
    stock(game, food=0)
    assert Trouble.FAMINE in troubles(game)
    dead = 4000 * rules.health.hunger.deaths // 100 // 2
    assert deaths(game.play()) == {"hunger": dead}
    assert (game.city("C3").people, game.nation("red").stocks["food"]) == (4000 - dead, 0)
    assert game.city("C3").health < 100


def test_a_famine_falls_only_on_the_cities_that_cannot_feed_themselves():
    game = by_hand("1 R . . . . S . .", R="red: city 2000", S="red: city 9000", ruleset=RULES)
    employ(game, game.city("A1"), peasants=2000)
    stock(game, food=0)
    assert {each.city for each in told(game.play(), Suffered)} == {game.at("F1")}


def test_famine_is_warned_of_a_turn_before_anybody_dies():
    game = town(ruleset=RULES)
    stock(game, food=13)
    seen = [(Trouble.FAMINE in troubles(game), "hunger" in deaths(game.play())) for _ in range(3)]
    assert seen == [(False, False), (True, False), (True, True)]


def test_winter_is_the_last_turns_of_each_year():
    winters = [turn for turn in range(1, HEALTH.year + 2) if is_winter(RULES, turn)]
    assert winters == list(range(WINTER, HEALTH.year + 1))


def wintry(climate, turn=WINTER):
    game = town(ruleset=RULES, turn=turn)
    game.world.land.climate[game.at("C3")] = climate
    return game


@pytest.mark.parametrize("climate", Climate)
def test_winter_burns_wood_by_the_climate(climate):
    summer, winter = (accounts(wintry(climate, turn).play()).stocks["wood"] for turn in (1, WINTER))
    assert summer - winter == 4 * milli(HEALTH.firewood[climate])


def test_people_freeze_in_a_winter_without_wood_after_a_turns_warning():
    game = wintry(Climate.COLD, WINTER - 1)
    stock(game, wood=0)
    assert Trouble.COLD in troubles(game)
    assert not deaths(game.play())
    assert Trouble.COLD in troubles(game)
    assert set(deaths(game.play())) == {"cold"}
    assert game.nation("red").stocks["wood"] == 0


@pytest.mark.parametrize("water", ["none", "river", "oasis", "aqueduct"])
def test_a_city_that_outgrows_its_wells_sickens_without_a_river_an_oasis_or_an_aqueduct(water):
    people = 2 * HEALTH.wells * UNIT
    game = town(f"{people} {'aqueduct' * (water == 'aqueduct')}", ruleset=RULES, rivers=["B3 A3"] * (water == "river"))
    game.world.land.special[game.at("D3")] = (water == "oasis") * (list(RULES.specials).index("oasis") + 1)
    assert (Trouble.BAD_WATER in troubles(game)) is (water == "none")
    assert deaths(game.play()) == ({"bad_water": people * HEALTH.bad_water.deaths // 200} if water == "none" else {})


def test_health_returns_a_step_a_turn():
    game = town(ruleset=RULES)
    game.city("C3").health = 30
    game.play()
    assert game.city("C3").health == min(100, 30 + HEALTH.step)


def realm(province="", **options):
    """Red's capital at A1 and a province at F1, with land to start over on and two rivals to keep the game going."""
    return by_hand(
        """
           a b c d e f g h i j k l m n o p q r s
        1  R . . . . S . . . . . . . . . . . . G
        2   . . . . . . . . . . . . . f h . . . .
        """,
        R="red: city 4000 palace + 100 warrior",
        S=f"red: city 4000 {province}",
        G="green: city 1000",
        ruleset=RULES,
        **options,
    )


def test_starving_people_revolt_and_every_step_to_breaking_away_is_warned_of():
    game = realm()
    employ(game, game.city("A1"), peasants=4000)
    stock(game, food=0)
    while Trouble.RISING not in troubles(game):
        assert not game.play().of(Revolted)
    assert not game.play().of(Revolted), "the first warning comes a turn early"
    assert Trouble.RISING in troubles(game)
    countdown = [each.turns_left for each in game.play().of(Revolted)]
    while game.city("F1").owner != FREE:
        assert Trouble.REVOLT in troubles(game)
        turn = game.play()
        countdown += [each.turns_left for each in turn.of(Revolted)]
    assert countdown == [3, 2, 1]
    assert [each.city for each in turn.of(BrokeAway)] == [game.at("F1")]
    assert {game.world.land.owner[tile] for tile in game.city("F1").land} == {FREE}
    assert not turn.of(NationFell)


def test_a_city_in_revolt_gives_nothing_and_obeys_no_purchase_or_levy():
    game = town("4000 + 1000 settler", jobs={"peasants": 4000}, ruleset=RULES)
    game.city("C3").revolt = 1
    turn = game.play(red=[Buy(game.at("C3"), "warrior"), Gather(1, 100)])
    assert ["in revolt" in reason for reason in turn.failures] == [True, True]
    assert (accounts(turn).stocks["gold"], accounts(turn).science, accounts(turn).born) == (0, 0, 0)


@pytest.mark.parametrize("short", [0, 1])
def test_force_takes_enough_soldiers_and_kills(short):
    game = realm(f"+ {4 * LAW.soldiers - short} warrior")
    game.city("F1").revolt = 1
    turn = game.play(red=[Quell(game.at("F1"), Remedy.FORCE)])
    assert [f"Force takes {4 * LAW.soldiers}" in reason for reason in turn.failures] == [True] * short
    assert [each.deaths for each in turn.of(RevoltEnded)] == ([] if short else [40 * LAW.deaths])
    assert (game.city("F1").revolt, game.city("F1").people) == ((2, 4000) if short else (0, 4000 - 40 * LAW.deaths))


def conceded_turns(game):
    """For how many of the coming turns the city at C3 gives the share of its science that an agreement leaves."""
    whole = accounts(town(ruleset=RULES).play()).science
    sciences = [accounts(game.play()).science for _ in range(LAW.concessions + 2)]
    assert sciences[-1] == whole
    return sciences.count(whole * (100 - LAW.conceded) // 100)


def test_an_agreement_kills_nobody_and_costs_concessions_for_some_turns():
    game = town(ruleset=RULES)
    game.city("C3").revolt = 2
    (ended,) = game.play(red=[Quell(game.at("C3"), Remedy.AGREEMENT)]).of(RevoltEnded)
    assert (ended.deaths, game.city("C3").revolt) == (0, 0)
    assert 1 + conceded_turns(game) == LAW.concessions


def test_an_agreement_made_by_policy_costs_as_much_as_one_made_by_order():
    game = town(ruleset=RULES)
    game.city("C3").revolt = LAW.turns
    assert game.play(red=[SetPolicy("revolts", "agreement")]).of(RevoltEnded)
    assert conceded_turns(game) == LAW.concessions


def test_a_city_trusts_no_second_agreement_soon_after_the_first():
    game = town(ruleset=RULES, turn=20)
    game.city("C3").revolt, game.city("C3").agreed = 1, 21 - LAW.trust
    order = Quell(game.at("C3"), Remedy.AGREEMENT)
    assert "until turn 21" in game.play(red=[order]).failures[0]
    assert game.play(red=[order]).of(RevoltEnded)


@pytest.mark.parametrize(("remedy", "calm"), [(Remedy.FORCE, LAW.cowed), (Remedy.AGREEMENT, LAW.concessions)])
def test_a_quelled_city_that_still_starves_rises_again_only_when_its_calm_is_over(remedy, calm):
    game = town("4000 + 1000 warrior", ruleset=RULES)
    game.city("C3").revolt = 1
    stock(game, food=0)
    turns = [game.play(red=[Quell(game.at("C3"), remedy)]), *(game.play() for _ in range(calm))]
    assert [bool(turn.of(Revolted)) for turn in turns] == [False] * calm + [True]


def test_only_a_revolt_can_be_quelled():
    game = town(ruleset=RULES)
    assert "not in revolt" in game.play(red=[Quell(game.at("C3"), Remedy.FORCE)]).failures[0]


@pytest.mark.parametrize(
    ("policy", "soldiers", "remedy"),
    [("force", 1000, "force"), ("force", 1, "agreement"), ("agreement", 1000, "agreement")],
)
def test_on_a_revolts_last_turn_the_policy_tries_its_remedy_and_then_the_other(policy, soldiers, remedy):
    game = realm(f"+ {soldiers} warrior")
    game.city("F1").revolt = LAW.turns - 1
    assert not game.play(red=[SetPolicy("revolts", policy)]).of(RevoltEnded)
    assert [each.remedy for each in game.play().of(RevoltEnded)] == [remedy]
    assert (game.city("F1").owner, game.city("F1").revolt) == (game.id("red"), 0)


def test_a_breakaway_turns_out_its_garrison_whom_the_nearest_city_then_supports():
    game = by_hand(
        """
           a b c d e f g h i j
        1  R . . . . S . . T .
        """,
        R="red: city 4000",
        S="red: city 4000",
        T="red: city 4000 + 10 warrior home=I1, 10 warrior home=F1",
        ruleset=RULES,
    )
    game.city("I1").revolt = LAW.turns
    game.play()
    assert game.where("red") not in ("I1", None)
    assert [(each.soldiers, each.home) for each in game.army("red").regiments] == [(20, game.at("F1"))]


def test_a_conqueror_is_not_bound_by_the_old_owners_concessions():
    game = by_hand("1 R B", R="red: 100 warrior", B="blue: city 4000", ruleset=RULES, at_war=("red", "blue"), turn=10)
    game.city("B1").agreed, game.city("B1").calm_until = 9, 13
    assert game.play(red=[March(1, game.at("B1"))]).of(CityCaptured)
    assert (game.city("B1").agreed, game.city("B1").calm_until) == (0, 0)


def fallen(**options):
    game = realm(**options)
    teach(game, "red", "writing")
    game.city("A1").revolt = LAW.turns
    return game, game.play()


def test_when_the_capital_breaks_away_the_nation_falls():
    game, turn = fallen(allied=("red", "green"))
    assert [(each.nation, each.cause) for each in turn.of(NationFell)] == [(game.id("red"), "revolt")]
    assert (game.city("A1").owner, game.city("F1").owner, game.city("A1").buildings) == (FREE, FREE, ())
    assert (game.nation("red").armies, game.world.relations, game.world.victory) == ({}, (), None)
    assert game.world.standings[game.id("red")].fallen
    assert "All it can do is start over" in game.play(red=[Fortify(1)]).failures[0]


def test_a_fall_by_revolt_loses_the_spaceship_and_everybody_hears():
    game = realm(turn=10)
    game.nation("red").launched, game.city("A1").revolt = 9, LAW.turns
    assert [each.public for each in game.play().of(ShipLost)] == [True]
    assert game.world.standings[game.id("red")].ship_arrives == 0


def test_a_fallen_nation_starts_over_on_free_land_keeping_what_it_knows():
    game, _ = fallen()
    owners = bytes(game.world.land.owner)
    assert game.play(red=[StartOver()]).of(StartedOver)
    nation = game.nation("red")
    capital = game.world.cities[nation.capital]
    assert {owners[tile] for tile in capital.land} == {NOBODY}
    assert (capital.people, nation.stocks["gold"]) == (RULES.start.people, RULES.start.stocks["gold"] * UNIT)
    assert sum(army.soldiers for army in nation.armies.values()) == sum(RULES.start.troops.values())
    assert "writing" in nation.technologies
    assert not game.world.standings[nation.id].fallen
    assert accounts(game.play()).science > 0


def test_starting_over_needs_a_fall_and_free_land():
    assert "Only a nation that has fallen" in realm().play(red=[StartOver()]).failures[0]
    game = by_hand("1 R . . G", R="red: city 4000", G="green: city 1000", ruleset=RULES)
    game.city("A1").revolt = LAW.turns
    game.play()
    assert "no free land" in game.play(red=[StartOver()]).failures[0]


def test_without_a_revolt_section_nobody_revolts():
    game = town(ruleset=replace(RULES, revolt=None))
    stock(game, food=0)
    assert not [each for _ in range(5) for each in game.play().of(Revolted)]
    assert game.city("C3").health == 0
