"""Commanders: how they are raised, what they learn, what it does, and what they build."""

from itertools import pairwise

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Disband, March, Merge
from hegemon_engine.model.commanders import Appoint, CommanderAppointed, CommanderFell, CommanderPromoted, Entrench
from hegemon_engine.model.production import Built
from hegemon_engine.rules.commanders import rank_of, title_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.revolts import soldiers_needed
from tests.support.peace import CALM, CALM_REALMS, by_hand, outlook, stock, town

LAW = CALM.commanders
LED = "100 warrior tactics=0"


def realm(capital="+ 100 warrior", beside="100 warrior", **options):
    """The army at B1 is in the capital's land, and the last one in nobody's."""
    pieces = {"R": f"red: city 4000 {capital}", "A": f"red: {beside}", "S": "red: city 4000", "F": "red: 100 warrior"}
    return by_hand("1 R A . . . S . . . . F", **pieces, turn=10, **options)


def test_a_commander_costs_gold_and_bears_the_name_of_his_citys_family():
    game = realm("house=Thorn/peace + 100 warrior + 100 warrior")
    first, second = (each.commander for each in game.play(red=[Appoint(1), Appoint(2)]).of(CommanderAppointed))
    assert (game.army("red", 1).commander.name, game.army("red", 2).commander.name) == (first.name, second.name)
    assert (first.family, first.name != second.name) == ("Thorn", True)
    assert second.family == "Thorn"
    assert title_of(game.rules, first) == f"Captain {first.name} {first.family}"
    stock(game := realm(), gold=LAW.cost - 1)
    assert f"costs {LAW.cost} gold" in game.play(red=[Appoint(1)]).failures[0]


@pytest.mark.parametrize(
    ("capital", "state", "armies", "reason"),
    [
        ("+ 100 warrior", {}, [2], "in a city"),
        ("+ 1000 settler", {}, [1], "Only soldiers"),
        ("+ 100 warrior", {}, [1, 1], "already leads"),
        ("+ 100 warrior" * 3, {}, [1, 2, 3], "one commander for each of its cities"),
        ("+ 100 warrior", {"revolt": 1}, [1], "in revolt"),
        ("+ 100 warrior", {"siege": 1}, [1], "besieged"),
        (f"red={CALM.loyalty.commanders - 1} + 100 warrior", {}, [1], "at a loyalty of"),
    ],
)
def test_an_impossible_appointment_is_refused_with_its_reason(capital, state, armies, reason):
    game = realm(capital)
    for field, value in state.items():
        setattr(game.city("A1"), field, value)
    assert [reason in each for each in game.play(red=[*map(Appoint, armies)]).failures] == [True]


def test_the_junior_of_two_merged_goes_to_the_reserve_and_returns_for_nothing():
    game = realm("+ 100 warrior reputation=5 + 100 warrior reputation=20 + 100 warrior")
    turn = game.play(red=[Merge(2, 1)])
    assert (game.army("red").commander.reputation, turn.of(CommanderFell)) == (20, [])
    stock(game, gold=1)
    assert not game.play(red=[Appoint(3)]).failures
    assert (game.army("red", 3).commander.reputation, game.nation("red").reserve) == (5, ())


def test_the_best_of_the_reserve_is_called_first_and_none_gets_into_a_besieged_city():
    game = realm("+ 100 warrior + 100 warrior reputation=5", "100 warrior reputation=20")
    assert not game.play(red=[Disband(2), Disband(3)]).of(CommanderFell)
    game.city("A1").siege = 1
    assert "besieged" in game.play(red=[Appoint(1)]).failures[0]
    game.play(red=[Appoint(1)])
    assert game.army("red").commander.reputation == 20


def fight(ours, theirs):
    """Red attacks. Gives the game, the turn and the two sides."""
    game = by_hand("1 . A B .", A=f"red: {ours}", B=f"blue: {theirs}", at_war=("red", "blue"), turn=10)
    turn = game.play(red=[March(1, game.at("C1"))])
    return game, turn, turn.battles[0].sides


def test_every_battle_teaches_tactics_and_a_victory_adds_reputation_that_a_defeat_halves():
    game, *_ = fight("900 warrior tactics=2 reputation=4", "300 warrior tactics=2 reputation=9")
    winner, loser = game.army("red").commander, game.army("blue").commander
    assert (winner.tactics, winner.reputation, loser.tactics, loser.reputation) == (3, 4 + LAW.fame, 3, 4)


def test_tactics_stop_at_their_limit_and_an_overrun_teaches_nothing():
    assert (
        fight(f"900 warrior tactics={LAW.most_tactics}", "300 warrior")[0].army("red").commander.tactics
        == LAW.most_tactics
    )
    commander = fight("900 legion tactics=1", "10 warrior")[0].army("red").commander
    assert (commander.tactics, commander.reputation) == (1, 0)


@pytest.mark.parametrize(("training", "heed"), [("professional", 100), ("elite", CALM.tiers[-1].tactics)])
def test_tactics_raise_attack_and_defence_and_elites_gain_more(training, heed):
    plain, led = (fight(*[f"1000 warrior {training} {skill}"] * 2)[2] for skill in ("", "tactics=10"))
    for before, after in zip(plain, led, strict=True):
        assert after.rating == before.rating * (100 + 10 * LAW.tactics * heed // 100) // 100


@pytest.mark.parametrize(("reputation", "awe"), [(LAW.awe - 1, 0), (3 * LAW.awe, 3), (1000, LAW.most_awe)])
def test_reputation_steadies_his_own_side_and_shakes_the_enemy(reputation, awe):
    plain, awed = (fight(f"500 warrior {skill}", "500 warrior")[2] for skill in ("", f"reputation={reputation}"))
    assert [after.morale - before.morale for before, after in zip(plain, awed, strict=True)] == [awe, -awe]


def test_rank_follows_reputation_and_a_promotion_is_reported():
    assert rank_of(LAW, None) == LAW.ranks[0]
    promoted, passed = (fight(f"900 warrior reputation={each}", "300 warrior")[1] for each in (20, 10))
    assert [rank_of(LAW, each.commander).name for each in promoted.of(CommanderPromoted)] == ["General"]
    assert not passed.of(CommanderPromoted)


def test_a_commander_falls_with_his_army_by_the_sword_or_by_hunger():
    game, turn, _ = fight("900 legion", "10 warrior tactics=3")
    assert [(each.tile, each.to) for each in turn.of(CommanderFell)] == [(game.at("C1"), (2,))]
    stock(game := realm(beside="1 warrior tactics=3"), food=0)
    assert [each.army for each in game.play().of(CommanderFell)] == [2]
    assert not game.nation("red").reserve


def test_administration_grows_with_each_whole_turn_in_a_city_up_to_its_limit():
    game = realm(f"+ 100 warrior administration={LAW.most_administration - 1}", LED)
    learnt = []
    for orders in ([], [March(2, game.at("A1"))], []):
        game.play(red=orders)
        learnt.append([game.army("red", number).commander.administration for number in (1, 2)])
    assert learnt == [[LAW.most_administration, skill] for skill in (0, 0, 1)]


def test_the_best_administrator_in_a_city_raises_its_work():
    def work(garrison):
        return outlook(town(f"4000 {garrison}", "h", jobs={"workers": 4000})).output.net["production"].total

    both = "+ 1 warrior administration=10 + 1 warrior administration=4 reputation=50"
    assert work(both) == work("") * (100 + 10 * LAW.administration) // 100


@pytest.mark.parametrize(("rules", "troop"), [(CALM, "warrior"), (CALM_REALMS, "levy")], ids=["epochs", "realms"])
def test_a_commander_raises_four_tiers_one_a_turn_and_each_saves_more_of_the_keep(rules, troop):
    game = by_hand("1 R A . .", R="red: city 4000", A=f"red: 1000 {troop} tactics=0", ruleset=rules)
    keeps = []
    for key in ("camp", "field_barracks", "fort", "citadel"):
        keeps.append(((upkeep := forecast(game.view("red")).upkeep).food.total, upkeep.gold.total))
        turn = game.play(red=[Entrench(1), Entrench(1)])
        assert ([each.item for each in turn.of(Built)], len(turn.failures)) == ([key], 1)
        assert game.city("A1").buildings == (key,)
    assert all(food < before[0] and gold < before[1] for before, (food, gold) in pairwise(keeps))
    assert "as fortified as" in game.play(red=[Entrench(1)]).failures[0]


def test_fortifications_save_nothing_outside_their_citys_land():
    game = by_hand("1 R . . . A", R="red: city 4000 citadel", A="red: 1000 warrior")
    assert forecast(game.view("red")).upkeep.food.total == CALM.supply.rations[0] * UNIT


def test_an_impossible_fortification_is_refused_with_its_reason():
    game = realm(beside=LED)
    game.army("red", 3).commander = game.army("red", 2).commander
    stock(game, gold=1)
    reasons = game.play(red=[Entrench(1), Entrench(2), Entrench(3)]).failures
    game.city("A1").siege = 1
    reasons += game.play(red=[Entrench(2)]).failures
    causes = ("no commander", "Camp costs", "land of one of your cities", "besieged")
    assert all(cause in reason for cause, reason in zip(causes, reasons, strict=True)), reasons


@pytest.mark.parametrize("rules", [CALM, CALM_REALMS], ids=["epochs", "realms"])
def test_a_commander_ends_a_revolt_with_fewer_soldiers_and_fewer_still_from_a_fortress(rules):
    def needed(works, leader):
        guard = next(iter(rules.start.troops))
        game = by_hand("1 R", R=f"red: city 4000 {works} + 100 {guard} {leader}", ruleset=rules)
        return soldiers_needed(game.view("red"), rules.revolt, game.city("A1"))

    assert [needed("citadel", ""), needed("", "tactics=0"), needed("citadel", "tactics=0")] == [100, 88, 50]
