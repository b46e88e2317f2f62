"""A game as it stood at some of its turns."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.game import Standing
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.view import View
from hegemon_renderer.scene.map_pieces import powers_of
from hegemon_renderer.scene.model import Scene, Town


class Still(Struct, frozen=True):
    """The world as a turn opened."""

    turn: int
    owner: bytes
    cities: dict[Tile, NationId]
    capitals: tuple[Tile, ...]
    standings: dict[NationId, Standing]


def latest_era(view: View, standings: dict[NationId, Standing]) -> str:
    """The name of the latest that any nation has reached; empty if the ruleset has no eras."""
    reached = {standing.era for standing in standings.values()}
    return next((name for era, name in reversed(view.rules.eras.items()) if era in reached), "")


def restaged(scene: Scene, view: View, still: Still) -> Scene:
    """The last scene with an earlier turn's realms on it. Nations keep the names that they ended with."""
    standings = {nation: replace(each, name=view.standings[nation].name) for nation, each in still.standings.items()}
    towns = (
        Town(tile, "", owner, 0, tile in still.capitals and owner != FREE, False, False)
        for tile, owner in still.cities.items()
    )
    powers = powers_of(replace(view, standings=standings), scene.look.colours)
    ground = replace(scene.ground, owner=still.owner)
    return replace(scene, turn=still.turn, ground=ground, powers=powers, towns=tuple(towns))


class Change(NamedTuple):
    taken: list[Tile]
    """The cities that changed hands."""
    caption: str
    """The greatest thing that came to pass, in few enough words to read at a glance."""
    momentous: bool = False


def change_between(view: View, earlier: Still, later: Still) -> Change:
    def name(nation: NationId) -> str:
        return nation_name(view, nation)

    taken = [tile for tile, owner in later.cities.items() if earlier.cities.get(tile, owner) != owner]
    both = [
        (nation, earlier.standings[nation], now)
        for nation, now in later.standings.items()
        if nation in earlier.standings
    ]
    great = [f"The {name(nation)} fall" for nation, was, now in both if now.fallen and not was.fallen]
    great += [
        f"The {name(nation)} bow to the {name(now.subjection.overlord)}"
        for nation, was, now in both
        if now.subjection and now.serves(now.subjection.overlord) and not was.serves(now.subjection.overlord)
    ]
    great += [
        f"The {name(earlier.cities[tile])} lose their capital to the {name(later.cities[tile])}"
        for tile in taken
        if tile in earlier.capitals and earlier.cities[tile] != FREE
    ]
    if great:
        return Change(taken, great[0], momentous=True)
    if gains := Counter(later.cities[tile] for tile in taken if later.cities[tile] != FREE):
        [(taker, count)] = gains.most_common(1)
        return Change(taken, f"The {name(taker)} take " + (f"{count} cities" if count > 1 else "a city"))
    if founded := len(later.cities.keys() - earlier.cities.keys()):
        return Change(taken, f"{founded} cities are founded" if founded > 1 else "A city is founded")
    held = Counter(later.owner)
    del held[NOBODY], held[FREE]
    return Change(taken, f"The {name(held.most_common(1)[0][0])} hold the most land" if held else "")
