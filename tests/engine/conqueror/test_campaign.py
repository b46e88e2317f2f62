import pytest

from hegemon_engine.model.armies import Disband, Halt, March, Plan, SetPlan, Split
from hegemon_engine.model.game import Victory
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.rules.warnings import battle_alerts
from tests.support.one_player import RULES, alone, refusal, sizes, stock

HOST = ", ".join(["70 archer_3"] * 8)


def field(army=HOST, garrison="60 archer_1", home="", **more):
    return alone(
        "1  R . . . . . . . . A F . . G",
        R=f"red: city 6000 {home}",
        A=f"red: {army}",
        F=f"free: city 6000 + {garrison}",
        G="free: city 6000 + 50 infantry_1",
        **more,
    )


@pytest.mark.parametrize(
    ("troops", "rations"),
    [
        (["archer_1", "archer_2"], [0.4, 0.5, 0.6]),
        (["archer_3", "infantry_1", "infantry_2"], [0.5, 0.6, 0.7]),
        (["infantry_3"], [0.6, 0.7, 0.8]),
        (["cavalry_1", "cavalry_2"], [0.6, 0.7, 0.75]),
        (["cavalry_3"], [0.7, 0.8, 0.9]),
    ],
)
def test_each_living_soldier_takes_one_gold_and_eats_by_what_he_does(troops, rations):
    for troop in troops:
        for ration, orders in zip(rations, ([], [March(1, 0)], [Besiege(1, 10)]), strict=True):
            game = field(f"37 {troop}", gold=100, food=100)
            game.play(red=orders)
            assert (stock(game, "gold"), stock(game, "food")) == (63, pytest.approx(100 - 37 * ration))


@pytest.mark.parametrize(
    ("gold", "food", "left"), [(1000, 0, 54), (1000, 12, 57), (0, 1000, 54), (30, 1000, 57), (60, 24, 60)]
)
def test_a_tenth_starve_or_desert_with_nothing_and_fewer_with_something(gold, food, left):
    game = field("60 archer_1", gold=gold, food=food)
    game.play()
    assert sizes(game, "red") == [left]


def test_desertion_stops_once_there_is_gold_again():
    game = field("60 archer_1", gold=0)
    game.play()
    game.city("A1").buildings = ("market_1",)
    game.play()
    assert sizes(game, "red") == [54]


def test_free_garrisons_neither_move_nor_starve_nor_sally():
    game = field("1 archer_1")
    before = game.world.copy().nations[game.id("free")].armies.values()
    for _ in range(3):
        assert not game.play().battles
    after = game.nation("free").armies.values()
    assert [(army.tile, army.regiments) for army in after] == [(army.tile, army.regiments) for army in before]


def test_a_siege_takes_a_tenth_of_each_regiment_for_three_turns_and_ends_in_an_assault():
    game = field(garrison="60 archer_1, 9 infantry_1")
    left = []
    for orders in ([Besiege(1, 10)], [], []):
        assert not game.play(red=orders).battles
        left.append(sizes(game, "free")[:2])
    assert left == [[54, 9], [49, 9], [45, 9]]
    assert "has run its 3 turns" in refusal(game, Besiege(1, 10))
    assert len(game.play().battles) == 1
    assert game.city("K1").owner == game.id("red")


def test_besiegers_may_assault_early_and_all_of_them_fight_as_one():
    game = field(f"{HOST} + {HOST}")
    game.play(red=[Besiege(1, 10), Besiege(2, 10)])
    (battle,) = game.play(red=[March(1, 10), March(2, 10)]).battles
    assert [len(side.troops) for side in battle.sides] == [16, 1]


def test_besiegers_may_leave_in_the_third_turn_and_the_dead_stay_dead():
    game = field()
    for orders in ([Besiege(1, 10)], [], [March(1, 0)]):
        assert not game.play(red=orders).battles
    assert (game.city("K1").siege, sizes(game, "free")[0]) == (0, 49)


def test_after_three_turns_no_order_takes_a_soldier_out_of_the_assault():
    game = field()
    for orders in ([Besiege(1, 10)], [], []):
        game.play(red=orders)
    for order in (March(1, 0), Halt(1), Disband(1), Besiege(1, 10), Split(1, 2, (("archer_3", 70),))):
        assert "too late to leave" in refusal(game, order)
    turn = game.play(red=[SetPlan(1, Plan(by_hand=True)), March(1, 10)])
    assert (turn.failures, game.owner("K1")) == ([], "red")


def test_a_siege_at_poor_odds_is_warned_of_while_there_is_still_time_to_leave():
    game, warned = field(army="70 archer_3", garrison=", ".join(["60 cavalry_3"] * 3)), []
    for orders in ([Besiege(1, 10)], [], []):
        game.play(red=orders)
        warned.append([alert.partition("Freehold ")[2] for alert in battle_alerts(game.view("red"))])
    assert warned == [
        [],
        ["next turn, at 0% to win. Lift the siege now, or send help."],
        ["this turn, at 0% to win. It is too late to leave."],
    ]


def test_a_city_that_is_taken_builds_from_the_next_turn():
    game = field()
    assert "no city" in refusal(game, March(1, 10), Commission(10, "market_1"))
    game.play(red=[March(1, 10)])
    game.play(red=[Commission(10, "market_1")])
    assert (game.where("red"), game.city("K1").buildings) == ("K1", ("market_1",))


@pytest.mark.parametrize("last_turn", [2, 30])
def test_the_last_city_wins_even_on_the_last_turn(last_turn):
    game = field(last_turn=last_turn)
    game.play(red=[March(1, 10)])
    assert game.world.victory is None
    game.play(red=[March(1, 13)])
    assert game.world.victory == Victory("conquest", (1,), ((1,),))


def test_one_city_left_after_the_last_turn_is_a_defeat():
    game = field(turn=29)
    game.play(red=[March(1, 10)])
    assert game.world.victory is None
    game.play()
    assert game.world.victory == Victory("defeat", (), ((1,),))


def test_the_figures_are_the_same_at_any_length():
    game = field(home="market_1", gold=0, last_turn=120)
    game.play()
    assert (RULES.maps["three_cities"].turns, stock(game, "gold")) == (30, 1000 - 560)
