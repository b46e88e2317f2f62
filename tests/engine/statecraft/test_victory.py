"""Subjects and teams in the three victories, placings, and the ambitions of each age."""

import pytest
from msgspec.structs import replace

from hegemon_engine.model.ambitions import AmbitionsSet, Honoured
from hegemon_engine.model.armies import March
from hegemon_engine.model.deals import (
    Deal,
    Propose,
)
from hegemon_engine.model.diplomacy import (
    DeclareWar,
    Stance,
)
from hegemon_engine.model.game import GameEnded, Victory
from hegemon_engine.model.nations import ShipLost
from hegemon_engine.model.subjects import Rebel, Sue
from tests.support.peace import CALM_REALMS, teach
from tests.support.statecraft import (
    BLUE,
    BOTH,
    GREEN,
    RED,
    YELLOW,
    powers,
    still,
    tower,
    with_ages,
)


def test_conquest_is_won_when_all_others_are_subjects_or_their_subjects():
    yokes = {"blue": ("red", "tribute"), "green": ("blue", "vassalage")}
    game = tower(powers(subjects=yokes, at_war=("red", "yellow")), "red")
    assert not game.play().of(GameEnded)

    game.play(yellow=[Sue(RED)])

    assert (game.world.victory.kind, game.world.victory.winners) == ("conquest", (RED,))


def test_a_rebel_holds_up_a_conquest():
    yokes = dict.fromkeys(("blue", "green"), ("red", "tribute"))
    game = tower(powers(subjects=yokes, at_war=("red", "yellow")), "red")

    assert not game.play(yellow=[Sue(RED)], blue=[Rebel(RED)]).of(GameEnded)


def test_a_team_conquers_together():
    game = powers(teams=BOTH, subjects={"green": ("red", "tribute"), "yellow": ("blue", "tribute")})

    game.play()

    assert (game.world.victory.kind, game.world.victory.winners) == ("conquest", (RED, BLUE))


def test_a_ship_wins_for_its_team():
    game = powers(teams=("blue", "green"))
    game.nation("green").launched = 5

    game.play()

    assert (game.world.victory.kind, game.world.victory.winners) == ("space", (BLUE, GREEN))


@pytest.mark.parametrize(("honours", "winners"), [(400, (BLUE, GREEN)), (600, (RED,))])
def test_a_team_is_scored_by_its_mean(honours, winners):
    game = powers(teams=("blue", "green"), turn=60)
    game.nation("blue").honours, game.nation("red").honours = 1000, honours

    game.play()

    assert game.world.victory.winners == winners


def duel(**options):
    """Red's army can storm blue's only city."""
    markers = {"R": "red: city 3000", "A": "red: 300 legion", "B": "blue: city 3000", "victory": "destruction"}
    return still("1 R . . A B . . . . G . . . . Y", at_war=BOTH, **markers | options)


def test_the_living_are_placed_by_score_before_the_fallen():
    game = duel(G="green: city 1000", Y="yellow: city 1000", turn=60)
    game.nation("blue").honours, game.nation("yellow").honours, game.nation("green").honours = 900, 500, 300

    game.play(red=[March(1, game.at("E1"))])

    assert game.world.victory == Victory("score", (YELLOW,), ((YELLOW,), (GREEN,), (RED,), (BLUE,)))


def test_a_nation_that_started_over_can_still_conquer():
    game = duel(G="red: city 1000", Y="red: city 1000")
    game.nation("red").fell = 3

    game.play(red=[March(1, game.at("E1"))])

    assert game.world.victory == Victory("conquest", (RED,), ((RED,), (BLUE,)))


def test_ruling_31_if_nobody_survives_it_is_a_draw():
    game = still("1 R . . . . B", R="red: city 3000 revolt=3", B="blue: city 3000 revolt=3")
    for nation in game.world.players():
        nation.policies = replace(nation.policies, revolts="nothing")

    game.play()

    assert game.world.victory == Victory("draw", (), ((RED, BLUE),))


def test_ruling_31_a_ship_is_lost_with_a_capital_even_if_that_is_handed_back():
    game = duel(G="green: city 1000", Y="yellow: city 1000", victory="tribute")
    game.nation("blue").launched = 5

    turn = game.play(red=[March(1, game.at("E1"))])

    assert (game.owner("E1"), turn.of(ShipLost), game.world.victory) == ("blue", [ShipLost(BLUE, public=True)], None)


def test_ruling_32_the_last_order_saved_counts_and_a_march_goes_on_without_any():
    game = still("1 R . . . . . . .", R="red: 100 legion")

    game.play(red=[DeclareWar(BLUE), Propose(BLUE, Deal(Stance.ALLIANCE)), March(1, game.at("G1"))])
    game.play()

    assert (game.stance(*BOTH), len(game.world.proposals), game.where("red")) == (Stance.PEACE, 1, "G1")


def test_a_new_era_honours_the_leaders_and_sets_three_ambitions_the_last_for_the_trailing_half():
    game = tower(powers(ruleset=with_ages("learning", "founders", "glory")), "green")
    game.world.turn += 3
    teach(game, "red", "currency")
    teach(game, "blue", "pottery")

    turn = game.play()

    assert [(each.nations, each.ambition) for each in turn.of(Honoured) if each.nations] == [((RED,), "learning")]
    assert game.world.standings[RED].honours == 12
    (fresh,) = turn.of(AmbitionsSet)
    assert [each.entrants for each in fresh.challenges] == [(1, 2, 3, 4), (1, 2, 3, 4), (BLUE, YELLOW)]


def test_without_eras_each_sixth_of_the_game_is_an_age():
    game = powers(ruleset=replace(CALM_REALMS, chance=None, quests=None), turn=1, last_turn=30)

    ends = [number for number in range(1, 31) if game.play().of(Honoured)]

    assert ends == [5, 10, 15, 20, 25, 30]


def test_the_last_ages_honours_count_in_the_final_score():
    game = powers(ruleset=with_ages("learning"), turn=60)
    game.world.challenges = (replace(game.world.challenges[0], entrants=(BLUE, GREEN)),)
    for colour in ("blue", "green", "yellow"):
        teach(game, colour, "pottery")

    game.play()

    assert [each.honours for each in game.world.standings.values()] == [0, 12, 12, 0]


def test_those_slain_where_nobody_defends_count_toward_glory():
    game = still("1 R . B", R="red: 300 legion", B="blue: 200 legion", at_war=BOTH, ruleset=with_ages("glory"))

    (battle,) = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("B1"))]).battles

    dead = {side.nation: side.killed for side in battle.sides}
    assert all(side.attacking for side in battle.sides)
    assert (game.nation("red").deeds["slain"], game.nation("blue").deeds["slain"]) == (dead[BLUE], dead[RED])


def test_of_the_fallen_the_last_to_fall_is_placed_first():
    game = duel(G="green: city 1000", Y="yellow: city 1000 revolt=3", turn=59)
    game.nation("yellow").policies = replace(game.nation("yellow").policies, revolts="nothing")
    game.play()

    game.play(red=[March(1, game.at("E1"))])

    assert game.world.victory.placings[-2:] == ((BLUE,), (YELLOW,))
