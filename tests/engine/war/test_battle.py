"""Ratings, rounds, losses and what a battle leaves behind."""

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Healed, March, Regiment
from hegemon_engine.rules.battle import WHOLE, Side, attack_rating, defence_rating, fight
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.scenario import scenario

WAR = ("red", "blue")
EPOCHS, REALMS = load_ruleset("epochs"), load_ruleset("realms")
LUCKS = range(-EPOCHS.battle.luck, EPOCHS.battle.luck + 1, 3)


def assault(red, blue, **terms):
    """Every red army attacks the blue tile, from which there is a way back."""
    game = scenario("1 R B . . . . C", R=f"red: {red}", B=f"blue: {blue}", C="blue: city 1000", at_war=WAR, **terms)
    (battle,) = game.play(red=[March(number, game.at("B1")) for number in game.nation("red").armies]).battles
    return game, *battle.sides


def wins(first, second):
    """The share of all strokes of luck in which each side wins."""
    results = [fight(EPOCHS.battle, (first, second), ((1,), (0,)), (a, b)).holding for a in LUCKS for b in LUCKS]
    return results.count({0}) / len(results), results.count({1}) / len(results)


@pytest.mark.parametrize(
    ("defender", "rating"),
    [
        ("100 phalanx", 200),
        ("100 phalanx on forest", 300),
        ("100 phalanx on hills", 400),
        ("100 phalanx on mountains", 600),
        ("100 phalanx fortified", 300),
        ("100 phalanx veteran", 300),
        ("city 1000 city_walls + 100 phalanx", 600),
        ("city 1000 city_walls + 100 phalanx veteran fortified on hills", 2700),
        ("1000 settler", 100),
        ("100 warrior + 100 nuclear", 100),
    ],
)
def test_a_defenders_rating_multiplies_every_advantage(defender, rating):
    assert assault("100 legion", defender)[2].rating == rating


def test_in_realms_defence_adds_to_attack():
    _, attacker, defender = assault("100 pikemen", "100 pikemen", ruleset="realms")

    assert (attacker.rating, defender.rating) == (500, 1500)


def test_plain_ratings_count_experience_and_units():
    regiments = [Regiment("legion", 100, veteran=True), Regiment("settler", 1000), Regiment("nuclear", 100)]

    assert (attack_rating(EPOCHS, regiments), defence_rating(EPOCHS, regiments)) == (600, 400)
    assert defence_rating(REALMS, [Regiment("archer", 100)]) == 500


@pytest.mark.parametrize("work", ["city_walls", "moat", "city_towers", "castle"])
def test_each_of_realms_city_works_adds_five_and_turns_an_assault(work):
    _, _, bare = assault("60 swordsmen", "city 1000 + 100 levy", ruleset="realms")
    _, _, sheltered = assault("60 swordsmen", f"city 1000 {work} + 100 levy", ruleset="realms")

    assert (bare.rating, bare.fate) == (400, "retreated")
    assert (sheltered.rating, sheltered.fate) == (900, "won")


def test_a_fortress_doubles_the_defence_and_turns_an_attack():
    _, _, bare = assault("75 legion", "100 phalanx")
    _, _, sheltered = assault("75 legion", "100 phalanx", works={"fortress": "B1"})

    assert (bare.fate, sheltered.rating, sheltered.fate) == ("retreated", 400, "won")


@pytest.mark.parametrize(("attackers", "rating"), [("100 artillery", 200), ("50 artillery, 150 legion", 400)])
def test_artillery_breaches_walls_by_its_share_of_the_attack(attackers, rating):
    assert assault(attackers, "city 1000 city_walls + 100 phalanx")[2].rating == rating


def test_a_nations_attack_bonus_raises_its_rating():
    game = scenario("1 R B", R="red: 100 swordsmen", B="blue: 100 levy", at_war=WAR, ruleset="realms")
    game.nation("red").breakthroughs = ("runed_steel",)

    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles

    assert battle.sides[0].rating == 1100


def test_equal_ratings_are_an_even_fight():
    first, second = wins(Side(400 * UNIT), Side(400 * UNIT))

    assert first == second > 0.35


def test_two_to_one_wins_nineteen_times_in_twenty():
    assert wins(Side(800 * UNIT), Side(400 * UNIT))[0] >= 0.95


def test_a_volley_tips_an_even_fight():
    assert wins(Side(400 * UNIT, volley=60 * UNIT), Side(400 * UNIT))[0] > 0.7


def test_archers_volley_with_their_attack_value_when_they_defend():
    _, against_archers, archers = assault("100 swordsmen", "200 archer", ruleset="realms")
    _, against_swords, swords = assault("100 swordsmen", "100 swordsmen", ruleset="realms")

    assert archers.rating == swords.rating
    assert archers.killed / 200 < swords.killed / 100
    assert against_archers.killed > against_swords.killed


def test_when_both_sides_break_the_worse_hit_retreats():
    outcome = fight(EPOCHS.battle, [Side(400 * UNIT)] * 2, ((1,), (0,)), (1, 0))

    assert min(outcome.lost) > WHOLE * EPOCHS.battle.morale // 100
    assert outcome.holding == {0}


def test_when_neither_side_breaks_the_battle_ends_at_the_round_limit():
    outcome = fight(EPOCHS.battle, [Side(400 * UNIT)] * 2, ((1,), (0,)), (-40, -45))

    assert (outcome.holding, outcome.rounds) == ({0, 1}, EPOCHS.battle.rounds)


def test_both_sides_can_be_wiped_out():
    outcome = fight(EPOCHS.battle, [Side(400 * UNIT, volley=400 * UNIT)] * 2, ((1,), (0,)), (0, 0))

    assert (outcome.holding, outcome.lost) == (set(), [WHOLE, WHOLE])


def test_blows_are_shared_among_enemies_by_their_size():
    outcome = fight(EPOCHS.battle, [Side(n * UNIT) for n in (400, 100, 300)], ((1, 2), (0,), (0,)), (0, 0, 0))

    assert abs(outcome.lost[1] - outcome.lost[2]) <= 5


@pytest.mark.parametrize("seed", range(5))
def test_dividing_regiments_differently_changes_nothing(seed):
    whole = assault("100 legion", "170 phalanx", secret=bytes([seed]))
    divided = assault(
        "1 legion + 33 legion + 66 legion", "1 phalanx home=G1, 2 phalanx + 167 phalanx", secret=bytes([seed])
    )

    assert whole[1:] == divided[1:]


def test_winners_become_veterans_and_losers_do_not():
    game, *_ = assault("100 legion", "100 warrior")

    assert game.army("red").regiments[0].veteran
    assert not game.army("blue").regiments[0].veteran


def test_missiles_alone_are_overrun_without_a_blow():
    _, attacker, defender = assault("1 warrior", "100 nuclear")

    assert (attacker.killed, defender.fate, defender.killed) == (0, "destroyed", 100)


def test_some_of_the_fallen_are_only_wounded():
    game, _, defender = assault("1000 legion", "1000 phalanx")

    (regiment,) = game.army("blue").regiments
    assert regiment.wounded == defender.wounded == (1000 - regiment.soldiers) // 5
    assert regiment.soldiers + defender.wounded + defender.killed == 1000


def test_a_hospital_saves_more_of_its_defenders():
    _, _, bare = assault("300 swordsmen", "city 1000 + 300 pikemen", ruleset="realms")
    _, _, nursed = assault("300 swordsmen", "city 1000 hospital + 300 pikemen", ruleset="realms")

    assert nursed.killed < bare.killed
    assert nursed.killed + nursed.wounded == bare.killed + bare.wounded


@pytest.mark.parametrize(
    ("marker", "works", "healed"),
    [("city 1000 + ", {}, True), ("", {"fortress": "A1"}, True), ("", {}, False)],
)
def test_the_wounded_heal_in_a_city_or_a_fortress(marker, works, healed):
    game = scenario("1 R .", R=f"red: {marker}80 warrior wounded=20", works=works)

    turn = game.play()

    assert [event.soldiers for event in turn.of(Healed)] == [20] * healed
    assert game.army("red").soldiers == 80 + 20 * healed


def test_healing_takes_a_whole_turn_in_the_city():
    game = scenario("1 R C", R="red: 80 warrior wounded=20", C="red: city 1000")

    assert not game.play(red=[March(1, game.at("B1"))]).of(Healed)
    assert game.play().of(Healed)


def test_nobody_heals_in_the_turn_of_a_battle():
    game, _, defender = assault("100 legion", "city 1000 + 400 phalanx")

    assert game.army("blue").regiments[0].wounded == defender.wounded > 0


def test_the_wounded_of_a_regiment_that_is_wiped_out_are_counted_once():
    game, _, defender = assault("200 legion", "199 phalanx, 1 phalanx wounded=50")

    (regiment,) = game.army("blue").regiments
    assert regiment.wounded == defender.wounded + 50
