"""Ferries, warships, aircraft and missiles."""

from msgspec.structs import replace

from hegemon_engine.model.armies import March, Pursue, Strike
from hegemon_engine.model.production import Build
from hegemon_engine.model.transport import Board, Sortie
from tests.support.planning import advised, planned, play
from tests.support.scenario import scenario

STRAIT = """
       a b c d e f g h i
    1  f f ~ ~ ~ ~ . . .
    2   f R ~ ~ ~ ~ . B .
    3  f f ~ ~ ~ ~ . . .
    """
GULF = """
       a b c d e f g
    1  f R ~ ~ ~ B .
    2   f f ~ ~ ~ . .
    3  f f ~ ~ ~ . .
    4   . . ~ ~ ~ . .
    5  . . ~ ~ ~ . .
    6   . . ~ ~ ~ . .
    7  . . . . . . .
    """
HOME = "red: city 6000 + 200 phalanx fortified"
WEAK = "blue: city 2000 + 100 warrior fortified"


def at_war(drawing, home, *known, **markers):
    game = scenario(drawing, R=home, **{"B": WEAK} | markers, at_war=("red", "blue"), turn=46)
    game.world.relations = tuple(replace(each, since=46) for each in game.world.relations)
    game.nation("red").technologies = known
    return game


def queued(game):
    return [key for order in planned(game, Build) for key in order.items]


def test_ferries_are_built_and_an_army_crosses_and_takes_an_island_city():
    game = at_war(STRAIT, f"{HOME}, 400 legion", "navigation")
    assert set(queued(game)) == {"sail"}
    assert "Boarded" in play(game, 7)
    assert game.view("red").standings[game.id("blue")].serves(game.id("red"))


def test_an_army_sails_when_the_way_by_land_is_far_longer():
    home = f"{HOME}, 300 legion + 100 sail"
    assert planned(at_war(GULF, home, "navigation"), Board)
    assert not planned(at_war(GULF.replace("f f ~ ~ ~ . .", "f f . . . . ."), home, "navigation"), Board)


def test_ships_that_may_sink_are_not_sent_on_a_voyage_longer_than_a_turn():
    wide = "\n1 f R" + " ~" * 10 + " B\n2 f f" + " ~" * 10 + " ."
    assert planned(at_war(wide, f"{HOME}, 300 legion + 100 sail", "navigation"), Board)
    assert not planned(at_war(wide, f"{HOME}, 200 legion + 100 trireme", "map_making"), Board)


def test_warships_are_built_when_the_enemys_are_seen():
    assert "ironclad" not in queued(at_war(STRAIT, HOME, "steam_engine"))
    raided = STRAIT.replace("R ~ ~", "R ~ E")
    assert "ironclad" in queued(at_war(raided, HOME, "steam_engine", E="blue: 100 frigate"))


def test_a_fleet_attacks_ships_that_it_can_beat_and_otherwise_puts_in():
    drawing = STRAIT.replace("R ~ ~ ~ ~", "R A ~ E ~")
    game = at_war(drawing, HOME, A="red: 100 ironclad", E="blue: 100 sail")
    assert planned(game, Pursue) == [Pursue(2, game.at("E2"))]
    game = at_war(drawing, HOME, A="red: 100 sail", E="blue: 100 ironclad")
    assert planned(game, Pursue | March) == [March(2, game.at("B2"))]


def test_aircraft_are_built_for_a_war_and_fly_where_they_outweigh_the_flak():
    assert "bomber" in queued(at_war(STRAIT, HOME, "advanced_flight"))
    game = at_war(STRAIT, f"{HOME} + 100 fighter")
    assert planned(game, Sortie) == advised(game, Sortie) == [Sortie(2, game.at("H2"))]
    assert planned(at_war(STRAIT, f"{HOME} + 100 fighter", B="blue: city 2000 + 900 riflemen"), Sortie) == []


def test_only_a_fierce_leader_fires_a_nuclear_weapon():
    for leader, strikes in (("aztecs", 1), ("babylonians", 0)):
        game = at_war(STRAIT, f"{HOME} + 100 nuclear")
        game.nation("red").civilization = leader
        assert planned(game, Strike) == [Strike(2, game.at("H2"))] * strikes
        assert advised(game, Strike) == []
