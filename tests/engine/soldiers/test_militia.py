"""The three doctrines, militia that sally, and who dies when a city is stormed."""

import pytest

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.armies import March
from hegemon_engine.model.battle import CityCaptured
from hegemon_engine.model.nations import SetPolicy
from tests.support.peace import CALM, CALM_REALMS, by_hand, outlook, town

DOCTRINES = CALM.militia.doctrines
WAR = {"at_war": ("red", "blue"), "turn": 10}


def assault(attackers, city="", *, blue=(), people=8000, **options):
    """Red marches on blue's city. Gives the game, the turn and the defenders' part in the battle, if there is one."""
    game = by_hand(
        "1 A B . . . C", A=f"red: {attackers}", B=f"blue: city {people} {city}", C="blue: city 1000", **WAR | options
    )
    turn = game.play(red=[March(1, game.at("B1"))], blue=list(blue))
    return game, turn, next((side for each in turn.battles for side in each.sides if side.nation == 2), None)


@pytest.mark.parametrize(
    ("rules", "troops"), [(CALM, "100 legion"), (CALM_REALMS, "100 levy")], ids=["epochs", "realms"]
)
def test_the_doctrines_trade_number_for_skill(rules, troops):
    sides = [assault(troops, doctrine=key, ruleset=rules)[2] for key in ("everyone", "chosen", "specialists")]
    assert [side.militia for side in sides] == [80 * each.trained for each in rules.militia.doctrines.values()]
    many, some, few = (side.rating / side.militia for side in sides)
    assert sides[0].militia > sides[1].militia > sides[2].militia
    assert many < some < few


def test_training_everyone_costs_work_and_specialists_cost_gold_and_a_chosen_group_nothing():
    def net(doctrine):
        tallies = outlook(town("5000", "h", jobs={"workers": 5000}, doctrine=doctrine)).output.net
        return tallies["production"].total, tallies["gold"].total

    (work, gold), paid = net(""), DOCTRINES["specialists"]
    assert net("chosen") == (work, gold)
    assert net("everyone")[0] == work * (100 - DOCTRINES["everyone"].drill) // 100
    assert net("specialists") == (work, gold - 50 * paid.trained * milli(paid.wage) // UNIT)


def test_a_new_doctrine_fights_only_from_the_turn_after_it_is_ordered():
    game, _, side = assault("40 warrior", doctrine="chosen", blue=[SetPolicy("doctrine", "everyone")])
    assert side.militia == 80 * DOCTRINES["chosen"].trained
    game.city("B1").people, game.city("B1").fallen = 8000, 0
    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles
    assert battle.sides[-1].militia == 80 * DOCTRINES["everyone"].trained


def test_those_who_held_the_militias_job_last_turn_turn_out_too():
    game = town(jobs={"militia": 500}, doctrine="chosen")
    game.play()
    assert game.city("C3").militia == 500
    plain, manned = (assault("100 legion", has, doctrine="chosen")[2] for has in ("", "militia=500"))
    assert (manned.militia - plain.militia, manned.rating > plain.rating) == (500, True)


def test_militia_alone_turn_back_a_small_band_and_not_an_army():
    assert not assault("30 warrior", doctrine="everyone")[1].of(CityCaptured)
    assert assault("600 legion", doctrine="everyone")[1].of(CityCaptured)


@pytest.mark.parametrize("doctrine", DOCTRINES)
def test_only_the_trained_are_killed_when_a_city_is_stormed(doctrine):
    game, turn, side = assault("5000 legion", doctrine=doctrine)
    assert turn.of(CityCaptured)
    assert 8000 - game.city("B1").people == side.militia_killed == 80 * DOCTRINES[doctrine].trained


def test_fallen_militia_are_replaced_only_by_degrees():
    game, _, side = assault("100 warrior", doctrine="everyone")
    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles
    unreplaced = side.militia_killed * (100 - CALM.militia.replaced) // 100
    due = (8000 - side.militia_killed + unreplaced) * DOCTRINES["everyone"].trained // 100
    assert battle.sides[-1].militia == due - unreplaced < due


def test_nobody_is_killed_where_nobody_is_trained():
    game, turn, side = assault("5000 legion")
    assert (len(turn.of(CityCaptured)), side, game.city("B1").people) == (1, None, 8000)


def test_nobody_turns_out_in_a_revolt():
    game = by_hand("1 A B", A="red: 30 warrior", B="blue: city 8000", doctrine="everyone", victory="destruction", **WAR)
    game.city("B1").revolt = 1
    turn = game.play(red=[March(1, game.at("B1"))])
    assert (turn.battles, len(turn.of(CityCaptured))) == ([], 1)


@pytest.mark.parametrize(("drawing", "sallies"), [("1 A G B . .", True), ("1 A G . B .", False)])
def test_militia_sally_to_a_battle_beside_their_city_and_their_dead_are_its_people(drawing, sallies):
    game = by_hand(drawing, A="red: 200 legion", G="blue: 200 phalanx", B="blue: city 8000", doctrine="everyone", **WAR)
    city = game.world.cities[game.nation("blue").capital]
    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles
    side = battle.sides[-1]
    assert (side.militia, side.militia_killed > 0) == (2000 * sallies, sallies)
    assert game.world.cities[city.tile].people == 8000 - side.militia_killed
