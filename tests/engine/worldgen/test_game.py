"""Setting a game up, and refusing one that cannot be made."""

from itertools import combinations
from statistics import mean

import pytest
from msgspec.structs import replace

from hegemon_engine.model.base import FREE
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import Entrant, Setup, SetupError
from hegemon_engine.rules.diplomacy import people_of, stance
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.systems.fog import view_for
from hegemon_engine.worldgen.game import check_setup, new_game

RULES = load_ruleset("epochs")
FIRST = next(iter(RULES.civilizations))
PAIR = (Entrant(), Entrant())


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_every_nation_begins_with_a_capital_armies_and_a_memory(ruleset):
    world = new_game(load_ruleset(ruleset), Setup((Entrant(),) * 3), b"secret")
    assert list(world.nations) == [1, 2, 3, FREE]
    for nation in world.players():
        assert list(world.cities_of(nation.id)) == [nation.capital]
        assert nation.armies
        assert nation.id in world.memories
        assert nation.id in world.standings


def test_the_secret_alone_decides_the_world():
    world = new_game(RULES, Setup(PAIR), b"one")
    assert new_game(RULES, Setup(PAIR), b"one") == world
    assert new_game(RULES, Setup(PAIR), b"two").land != world.land


def test_choices_are_kept_and_the_rest_drawn_without_repeats():
    entrants = (*[Entrant()] * 5, Entrant(FIRST, "desert"))
    nations = new_game(RULES, Setup(entrants), b"secret").players()
    assert (nations[-1].civilization, nations[-1].biome) == (FIRST, "desert")
    assert len({nation.civilization for nation in nations}) == len({nation.biome for nation in nations}) == 6


def test_no_seat_always_gets_the_same_side_of_the_map():
    setup = Setup((Entrant(biome="plains"),) * 2)
    games = (new_game(RULES, setup, bytes([seed])) for seed in range(8))
    assert {world.nations[1].capital < world.nations[2].capital for world in games} == {True, False}


def test_a_map_has_the_size_asked_for():
    land = new_game(RULES, Setup(PAIR, size=(40, 25)), b"secret").land
    assert (land.width, land.height) == (40, 25)


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup(()), "Choose 2 to 64 nations"),
        (Setup((Entrant(),)), "Choose 2 to 64 nations"),
        (Setup((Entrant(),) * 65), "Choose 2 to 64 nations"),
        (Setup(PAIR, last_turn=1), "from 2 to 650"),
        (Setup(PAIR, last_turn=651), "from 2 to 650"),
        (Setup((Entrant("atlantis"), Entrant())), f"no civilization called 'atlantis'. Choose {FIRST}"),
        (Setup((Entrant(FIRST),) * 2), "Only one nation can play"),
        (Setup((Entrant(biome="moon"), Entrant())), "no biome called 'moon'. Choose forest"),
        (Setup(PAIR, size=(216, 50)), "too large. Choose sides of at most 215"),
        (Setup(PAIR, size=(200, 10)), "too narrow. Choose sides of at least 24"),
        (Setup(PAIR, size=(-50, -50)), "too narrow"),
        (Setup((Entrant(),) * 14, size=(40, 40)), "too small for 14 nations .* at most 5 nations, or at least 62 × 62"),
        (Setup((Entrant(),) * 64, size=(100, 100)), "too small for 64 nations .* at most 38 nations"),
        (Setup((Entrant(),) * 14, size=(62, 62), land="islands"), "too small for 14 nations on this land"),
        (Setup(PAIR, land="moon"), "no land called 'moon'. Choose mainland, continents, islands, sickle"),
        (Setup((Entrant(team=2),) * 3), "Every nation is on one team"),
        (Setup((Entrant(team=-1), Entrant())), "no team -1. Choose a number from 1 to 32"),
        (Setup((Entrant(name="Sea Kings"), Entrant(name="sea-kings"))), "Another nation is already called sea-kings"),
    ],
)
def test_an_impossible_set_up_is_refused_with_the_way_out(setup, reason):
    with pytest.raises(SetupError, match=reason):
        check_setup(RULES, setup)
    with pytest.raises(SetupError, match=reason):
        new_game(RULES, setup, b"secret")


@pytest.mark.parametrize("terrain", RULES.terrains)
def test_a_ruleset_that_lacks_a_landscape_is_refused_before_any_map_is_drawn(terrain):
    rules = replace(RULES, terrains={key: each for key, each in RULES.terrains.items() if key != terrain})
    (landscape,) = RULES.terrains[terrain].landscapes
    with pytest.raises(SetupError, match=f"Epochs has no terrain for {landscape}. Add it to the landscapes of"):
        check_setup(rules, Setup(PAIR))


def test_the_size_that_a_refusal_suggests_can_be_played():
    assert len(new_game(RULES, Setup((Entrant(),) * 14, size=(62, 62)), b"secret").players()) == 14


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x" * 99, "that one has 99"),
        ("123", "needs a letter"),
        ("Sea\u200bKings", "no hidden characters"),
        ("Sea\nKings", "no hidden characters"),
        (" Kings", "stray spaces"),
        ("`Kings`", "backticks"),
        ("K12", "coordinates"),
        ("The Kings", "Leave it out"),
        ("ROMAN", "already stands for a people"),
        ("Skarlings", "already stands for a people"),
        ("Barbarians", "already stands for a people"),
    ],
)
def test_a_name_that_would_mislead_is_refused(name, reason):
    with pytest.raises(SetupError, match=reason):
        check_setup(RULES, Setup((Entrant(name=name), Entrant())))


@pytest.mark.parametrize("ruleset", ["realms", "conqueror"])
def test_a_nation_goes_by_the_name_that_its_player_gave_it(ruleset):
    rules = load_ruleset(ruleset)
    entrants = (Entrant(name="Sea Kings"), Entrant())[: rules.nation_counts.start]
    standing = new_game(rules, Setup(entrants), b"secret").standings[1]
    assert standing.name == people_of(rules, standing) == "Sea Kings"


def test_team_mates_are_allied_and_start_nearer_each_other_than_the_rest():
    world = new_game(RULES, Setup(tuple(Entrant(team=1 + at % 4) for at in range(8))), b"secret")
    apart = {True: [], False: []}
    for one, other in combinations(world.players(), 2):
        apart[one.team == other.team].append(world.grid.distance(one.capital, other.capital))
    assert max(apart[True]) < mean(apart[False])
    view = view_for(world, 1, RULES)
    assert [other for other in range(2, 9) if stance(view, other) is Stance.ALLIANCE] == [5]


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_no_two_of_the_64_peoples_share_a_name_a_leader_a_colour_or_a_capital(ruleset):
    peoples = load_ruleset(ruleset).civilizations.values()
    for field in ("name", "adjective", "leader", "colour"):
        assert len({getattr(each, field) for each in peoples}) == 64
    assert len({each.cities[0] for each in peoples}) == 64


def test_beyond_its_own_civilizations_a_game_takes_peoples_of_the_quarter_where_they_start():
    world = new_game(RULES, Setup((Entrant(),) * 20), b"secret")
    added = [nation for nation in world.players() if nation.civilization not in RULES.playable]
    assert len({nation.civilization for nation in added}) == 6
    assert all(RULES.civilizations[each.civilization].culture == world.cities[each.capital].culture for each in added)
