"""A new game: its nations, their map and their capitals."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.systems.ambitions import set_ambitions
from hegemon_engine.systems.treaties import relate
from hegemon_engine.core.dice import Dice
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import FREE
from hegemon_engine.model.game import Entrant, Setup, SetupError
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.pace import terms_for
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.ending import publish_standings
from hegemon_engine.systems.fog import remember
from hegemon_engine.systems.founding import establish
from hegemon_engine.world import World
from hegemon_engine.worldgen.maps import make_map
from hegemon_engine.worldgen.sizes import check_size, default_size
from hegemon_engine.worldgen.terrains import terrain_for

_FEWEST_NATIONS = 2
SHORTEST_GAME, LONGEST_GAME = 2, 650


def new_game(rules: Ruleset, setup: Setup, secret: bytes) -> World:
    """The world before its first turn. The same arguments always give the same world.

    Raises `SetupError` as `check_setup` does.
    """
    check_setup(rules, setup)
    dice = Dice(secret, turn=0)
    nations = _enrol(rules, setup.nations, dice)
    size = setup.size or default_size(rules.map, len(nations))
    land, capitals = make_map(rules, size, [nation.biome for nation in nations], dice)
    world = World(
        secret=secret,
        terms=terms_for(rules, setup),
        land=land,
        nations={nation.id: nation for nation in (*nations, Nation(id=FREE))},
    )
    for nation, capital in zip(nations, capitals, strict=True):
        establish(world, rules, nation, capital)
    for one, other in combinations(world.players(), 2):
        if one.team and one.team == other.team:
            relate(world, (one.id, other.id), Stance.ALLIANCE, world.turn)
    publish_standings(world, rules)
    set_ambitions(world, rules, dice, world.turn)
    remember(world, rules)
    return world


def check_setup(rules: Ruleset, setup: Setup) -> None:
    """Raise `SetupError` if the game cannot be made, without the cost of making it."""
    count, most = len(setup.nations), len(rules.civilizations)
    if not _FEWEST_NATIONS <= count <= most:
        fault = "many" if count > most else "few"
        raise SetupError(f"{count:,} is too {fault} for {rules.name}. Choose {_FEWEST_NATIONS} to {most} nations.")
    if not SHORTEST_GAME <= setup.last_turn <= LONGEST_GAME:
        raise SetupError(
            f"A game cannot end on turn {setup.last_turn:,}. Choose a last turn from {SHORTEST_GAME} to {LONGEST_GAME}."
        )
    for landscape in Landscape:
        terrain_for(rules, landscape)
    _check_choices(rules, setup.nations)
    if setup.size:
        check_size(rules.map, setup.size, count)


def _check_choices(rules: Ruleset, entrants: Sequence[Entrant]) -> None:
    chosen = [entrant.civilization for entrant in entrants]
    for entrant in entrants:
        _check_known("civilization", entrant.civilization, rules.civilizations)
        _check_known("biome", entrant.biome, rules.biomes)
        if entrant.civilization and chosen.count(entrant.civilization) > 1:
            free = listing((key for key in rules.civilizations if key not in chosen), "or")
            name = rules.civilizations[entrant.civilization].name
            raise SetupError(f"Only one nation can play {name}. Let the other choose {free}.")


def _check_known(kind: str, choice: str, keys: Iterable[str]) -> None:
    if choice and choice not in keys:
        raise SetupError(f"There is no {kind} called {choice!r}. Choose {listing(keys, 'or')}.")


def _enrol(rules: Ruleset, entrants: Sequence[Entrant], dice: Dice) -> list[Nation]:
    """Fill what was left open by lot. A biome is drawn from those that the fewest nations have so far."""
    chosen = {entrant.civilization for entrant in entrants}
    spare = sorted(rules.civilizations.keys() - chosen, key=lambda key: dice.lot("civilization", key))
    taken = [entrant.biome for entrant in entrants]
    nations = []
    for number, entrant in enumerate(entrants, start=1):
        civilization, biome = entrant.civilization or spare.pop(), entrant.biome
        if not biome:
            *_, biome = min((taken.count(key), dice.lot("biome", civilization, key), key) for key in rules.biomes)
            taken.append(biome)
        nations.append(Nation(id=number, civilization=civilization, biome=biome, team=entrant.team))
    return nations
