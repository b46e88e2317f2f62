"""Who plays: checks on what each entrant chose, and lots for what was left open."""

import re
from collections.abc import Collection, Sequence

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.core.numbers import listing
from hegemon_engine.core.player_text import name_fault
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.game import Entrant, SetupError
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.changes import bare
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.founding import culture_at

MOST_TEAMS = 32

_COORDINATES = re.compile(r"[a-z]{1,2}[0-9]{1,3}")


def check_entrants(rules: Ruleset, entrants: Sequence[Entrant]) -> None:
    _check_count(rules, len(entrants))
    chosen = [entrant.civilization for entrant in entrants]
    for at, entrant in enumerate(entrants):
        if entrant.civilization not in rules.civilizations:
            check_known("civilization", entrant.civilization, rules.playable)
        check_known("biome", entrant.biome, rules.biomes)
        if entrant.civilization and chosen.count(entrant.civilization) > 1:
            free = listing((key for key in rules.playable if key not in chosen), "or") or "to have one drawn by lot"
            name = rules.civilizations[entrant.civilization].name
            raise SetupError(f"Only one nation can play {name}. Let the other choose {free}.")
        if entrant.name:
            check_nation_name(rules, entrant.name, [other.name for other in entrants[:at]])
    check_teams([entrant.team for entrant in entrants])


def check_known(kind: str, choice: str, keys: Collection[str]) -> None:
    if choice and choice not in keys:
        way_out = f"Choose {listing(keys, 'or')}." if keys else "This ruleset has none, so leave it out."
        raise SetupError(f"There is no {kind} called {choice!r}. {way_out}")


def check_nation_name(rules: Ruleset, name: str, taken: Collection[str] = ()) -> None:
    """A name must be visible, fit a legend, and pick out one nation in an order sheet. Raises `SetupError`."""
    if fault := name_fault(name, LONGEST_NAME):
        raise SetupError(f"A nation's name {fault}.")
    if _COORDINATES.fullmatch(name.lower()):
        raise SetupError(f"{name} would be mistaken for coordinates. Choose another name.")
    if name.lower().startswith("the "):
        raise SetupError('Reports put "the" before a nation\'s name. Leave it out, as in Sea Kings.')
    known = (
        word for each in rules.civilizations.values() for word in (each.name, each.people, each.adjective, each.leader)
    )
    if bare(name) in map(bare, (*known, rules.contest.free_peoples)):
        raise SetupError(f"{name} already stands for a people of {rules.name}. Choose another name.")
    if bare(name) in map(bare, taken):
        raise SetupError(f"Another nation is already called {name}. Choose another name.")


def check_teams(teams: Sequence[int]) -> None:
    """`teams` has the number of every nation in the game. Raises `SetupError`."""
    if odd := [team for team in teams if not 0 <= team <= MOST_TEAMS]:
        raise SetupError(f"There is no team {odd[0]:,}. Choose a number from 1 to {MOST_TEAMS}, or 0 for none.")
    if len(teams) > 1 and teams[0] and len(set(teams)) == 1:
        raise SetupError("Every nation is on one team, so there is nobody to play against. Move one, or add a nation.")


def _check_count(rules: Ruleset, count: int) -> None:
    if count in (counts := rules.nation_counts):
        return
    if counts == range(1, 2):
        raise SetupError(f"{rules.name} is played alone. Choose 1 nation, not {count:,}.")
    fault = "few" if count < counts.start else "many"
    raise SetupError(f"{count:,} is too {fault} for {rules.name}. Choose {counts.start} to {counts.stop - 1} nations.")


def enrol(rules: Ruleset, entrants: Sequence[Entrant], dice: Dice) -> list[Nation]:
    """Fill what was left open by lot. A biome is drawn from those that the fewest nations have so far.

    The peoples of the cultures are drawn only once the ruleset's own civilizations have run out.
    """
    chosen = {entrant.civilization for entrant in entrants}
    spare = sorted(
        rules.civilizations.keys() - chosen, key=lambda key: (key in rules.playable, dice.lot("civilization", key))
    )
    taken = [entrant.biome for entrant in entrants]
    nations = []
    for number, entrant in enumerate(entrants, start=1):
        civilization, biome = entrant.civilization or spare.pop(), entrant.biome
        if not biome and rules.biomes:
            *_, biome = min((taken.count(key), dice.lot("biome", civilization, key), key) for key in rules.biomes)
            taken.append(biome)
        nations.append(Nation(id=number, civilization=civilization, biome=biome, team=entrant.team, name=entrant.name))
        nations[-1].caprice = dice.roll(2**32, "caprice", civilization)
    return nations


def match_cultures(
    rules: Ruleset,
    grid: Grid,
    entrants: Sequence[Entrant],
    nations: Sequence[Nation],
    capitals: Sequence[Tile],
    dice: Dice,
) -> None:
    """A nation that drew a people of the cultures becomes one of the quarter where it starts, while those last."""
    drawn = {
        capital: nation
        for entrant, nation, capital in zip(entrants, nations, capitals, strict=True)
        if not entrant.civilization and nation.civilization not in rules.playable
    }
    peoples = rules.civilizations.keys() - rules.playable.keys() - {entrant.civilization for entrant in entrants}
    spare = sorted(peoples, key=lambda key: dice.lot("civilization", key))
    for at_home in (True, False):
        for capital in sorted(drawn):
            culture = culture_at(rules, grid, capital)
            if key := next((key for key in spare if not at_home or rules.civilizations[key].culture == culture), ""):
                spare.remove(key)
                drawn.pop(capital).civilization = key
