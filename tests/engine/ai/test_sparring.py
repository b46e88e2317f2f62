import pytest

from hegemon_engine.ai.sparring import Partner, spar
from hegemon_engine.model.armies import March
from hegemon_engine.model.deals import Deal, Decline, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.game import Entrant, Setup, Skill
from hegemon_engine.model.production import Build
from hegemon_engine.model.research import Research
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.saves.encoding import pack, unpack
from hegemon_engine.saves.games import SavedGame, seeded_game, verify
from hegemon_engine.turn import refused_orders
from tests.support.planning import planned
from tests.support.scenario import scenario

NEIGHBOURS = """
       a b c d e f g h
    1  . . . . . . . .
    2   S . . R . . . B
    3  . . . . . . . .
"""


def neighbours(army="600 legion", second="100 phalanx", **more):
    guarded = "city 6000 + 100 phalanx fortified"
    markers = {"S": f"red: city 6000 + {second}", "R": f"red: {guarded} + {army}", "B": f"blue: {guarded}"}
    return scenario(NEIGHBOURS, **markers, **more)


def sparred(game, partner, kind):
    return [order for order in spar(game.view("red"), partner) if isinstance(order, kind)]


def test_a_rush_attacks_before_any_rival_would():
    game = neighbours(turn=6)
    assert sparred(game, Partner.RUSH, DeclareWar) == [DeclareWar(game.id("blue"))]
    assert not planned(game, DeclareWar, Skill.HARD)


def test_a_horde_waits_for_the_middle_of_the_game():
    assert not sparred(neighbours("3000 legion", turn=20), Partner.HORDE, DeclareWar)
    assert sparred(neighbours("3000 legion", turn=30), Partner.HORDE, DeclareWar)


def test_in_war_a_hordes_other_troops_make_for_its_largest_army():
    game = neighbours("200 legion", "200 phalanx fortified + 3000 legion", turn=30, at_war=("red", "blue"))
    assert game.at("A2") in {order.tile for order in sparred(game, Partner.HORDE, March)}


@pytest.mark.parametrize("partner", [Partner.SETTLERS, Partner.TURTLE])
def test_the_peaceful_start_no_war(partner):
    assert not sparred(neighbours("3000 legion", turn=30), partner, DeclareWar)


def test_a_turtle_builds_walls_and_stays_behind_them():
    game = neighbours("3000 legion", turn=30, at_war=("red", "blue"))
    game.nation("red").technologies += ("masonry",)
    assert not sparred(game, Partner.TURTLE, March | Besiege)
    assert planned(game, March | Besiege, Skill.HARD)
    assert any("city_walls" in order.items for order in sparred(game, Partner.TURTLE, Build))


def test_settlers_are_raised_past_the_cities_that_a_rival_wants():
    rows = [f"{row} " + " ".join("C" if (row, at % 4) == (2, 1) else "." for at in range(56)) for row in range(1, 9)]
    game = scenario("\n".join(rows), C="red: city 6000 + 100 phalanx fortified", turn=9)
    assert not [order for order in planned(game, Build, Skill.HARD) if "settler" in order.items]
    assert [order for order in sparred(game, Partner.SETTLERS, Build) if "settler" in order.items]


def test_the_advised_take_every_item_and_so_answer_offers():
    game = neighbours(turn=10)
    game.play(blue=[Propose(game.id("red"), Deal(Stance.ALLIANCE))])
    assert sparred(game, Partner.ADVISED, Propose | Decline)
    assert sparred(game, Partner.ADVISED, Research)


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_a_game_of_partners_is_saved_and_verifies(ruleset):
    game = seeded_game(load_ruleset(ruleset), Setup((Entrant(),) * 6, 4), 1, [*Partner, Skill.EASY])
    while not game.world.victory:
        game.play()
        game = unpack(pack(game), SavedGame)
    assert {nation for record in game.turns for nation in record.orders} >= set(game.partners) == {1, 2, 3, 4, 5}
    assert [verdict.outcome for verdict in verify(game)] == ["replayed"] * 4


def test_a_sheet_takes_a_nation_from_its_partner():
    game = seeded_game(load_ruleset("epochs"), Setup((Entrant(),) * 2, 4), 1, [Partner.RUSH])
    game.give(1, [])
    assert list(game.play().orders) == [2]


def test_only_orders_that_are_turned_away_count_as_refused():
    game = neighbours(turn=6)
    good, bad = [Research("pottery"), DeclareWar(game.id("blue"))], [March(99, 0), DeclareWar(game.id("red"))]
    assert [refused_orders(game.world, {1: sheet}, game.rules) for sheet in (good, good + bad)] == [0, 2]
