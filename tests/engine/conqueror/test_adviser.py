import pytest

from hegemon_engine import Skill, advise, draft_of, plan
from hegemon_engine.model.armies import AT_REST, Halt, March
from hegemon_engine.model.game import Victory
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.rules.draft import replay
from tests.support.one_player import STARTS, alone, begin, play_out

WON, LOST = Victory("conquest", (1,), ((1,),)), Victory("defeat", (), ((1,),))
HOST = ", ".join(["70 archer_3"] * 4)


def titles(game, *orders):
    return [advice.title for advice in advise(draft_of(game.view("red"), orders))]


@pytest.mark.parametrize(("drawn", "city"), STARTS)
def test_every_start_can_be_won(drawn, city):
    assert play_out(begin(drawn, city), lambda view: plan(view, Skill.NORMAL))[0] == WON


@pytest.mark.parametrize("city", ["cairo", "rome", "sparta"])
def test_taking_all_the_advice_wins_and_any_piece_can_be_taken_alone(city):
    def player(view):
        given = advise(draft_of(view))
        assert all(each.reason.endswith(".") and (each.follows or not replay(view, each.orders)[1]) for each in given)
        return [order for each in given for order in each.orders]

    assert play_out(begin(city=city), player)[0] == WON


def onward(view):
    """Every resting army marches on the nearest enemy."""
    resting = [army for army in view.armies.values() if army.task in AT_REST]
    return [
        March(army.id, min(view.foreign_cities, key=lambda t: view.grid.distance(t, army.tile))) for army in resting
    ]


def spendthrift(view):
    """All the gold goes on troops, which march when it is spent."""
    items = ["archery_range_1", *["archer_1"] * 3]
    return [Commission(view.nation.capital, item) for item in items] + onward(view) * (view.turn > 4)


def rusher(view):
    """A sound economy, but each turn's recruits attack at once."""
    items = ["market_1", "archery_range_1", "farm_1", "market_2", "market_3", *["archer_1"] * 3]
    return [Commission(view.nation.capital, item) for item in items] + onward(view)


@pytest.mark.parametrize(("drawn", "city"), [*STARTS[:3], ("mediterranean", "byzantium")])
@pytest.mark.parametrize("player", [lambda view: [], spendthrift, rusher], ids=["idle", "spendthrift", "rusher"])
def test_careless_play_loses(player, drawn, city):
    victory, events = play_out(begin(drawn, city), player)
    assert victory == LOST
    assert any(event.kind == "battle" for event in events) is (player in (spendthrift, rusher))


def test_the_first_advice_is_a_market_with_its_price_and_what_it_brings():
    first = advise(draft_of(begin().view("red")))[0]
    assert (first.title, first.reason) == (
        "Build Market Level 1 in Cairo",
        "For 1,500 gold it brings 1,000 more gold a turn, and nothing else earns any.",
    )


def test_advice_that_has_been_taken_is_not_given_again():
    game = begin()
    assert titles(game, *(order for each in advise(draft_of(game.view("red"))) for order in each.orders)) == []


def before_the_walls(garrison, **more):
    return alone(
        "1  R . . . . A F", R="red: city 6000", A=f"red: {HOST}", F=f"free: city 6000 + {garrison}", gold=0, **more
    )


@pytest.mark.parametrize(
    ("units", "title"), [(1, "Attack Freehold"), (4, "Besiege Freehold"), (9, "Send troops to Cairo")]
)
def test_an_army_attacks_besieges_or_falls_back_by_the_garrison(units, title):
    assert titles(before_the_walls(", ".join(["70 archer_3"] * units))) == [title]


def test_an_order_that_the_player_gave_stands():
    assert titles(before_the_walls("60 archer_1"), Halt(1)) == []


def test_a_hopeless_siege_is_given_up_before_its_assault():
    game = before_the_walls(", ".join(["60 cavalry_3"] * 9))
    for orders in ([Besiege(1, 6)], []):
        game.play(red=orders)
    assert titles(game) == ["Withdraw from Freehold"]


def test_a_siege_is_stormed_on_the_last_turn_whatever_the_odds():
    game = before_the_walls(", ".join(["60 cavalry_3"] * 9), turn=29)
    game.play(red=[Besiege(1, 6)])
    assert titles(game) == ["Storm Freehold"]


def test_hungry_troops_get_a_farm():
    game = alone("1  R . . F", R=f"red: city 6000 market_3 + {HOST}", F="free: city 6000 + 9 archer_1", food=0)
    assert "Build Farm Level 1 in Cairo" in titles(game)


def test_idle_troops_join_a_siege_only_if_they_are_in_time_for_its_assault():
    def advised(turns_of_siege):
        game = alone(
            "1  R . . . . . . . . . A F",
            R="red: city 6000 + 70 archer_3",
            A=f"red: {HOST}",
            F=f"free: city 6000 + {HOST}",
            gold=1000,
        )
        for turn in range(turns_of_siege):
            game.play(red=[Besiege(2, 11)] * (turn == 0))
        return titles(game)

    assert (advised(1), advised(2)) == (["Join the siege of Freehold"], ["Storm Freehold"])
