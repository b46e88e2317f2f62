"""A game as it stood at some of its turns."""

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.game import Standing
from hegemon_engine.view import View
from hegemon_renderer.scene.model import Scene, Town
from hegemon_renderer.scene.pieces import powers_of


class Still(Struct, frozen=True):
    """The world as a turn opened."""

    turn: int
    owner: bytes
    cities: dict[Tile, NationId]
    capitals: tuple[Tile, ...]
    standings: dict[NationId, Standing]


def restaged(scene: Scene, view: View, still: Still) -> Scene:
    """The last scene with an earlier turn's realms on it. Nations keep the names that they ended with."""
    standings = {nation: replace(each, name=view.standings[nation].name) for nation, each in still.standings.items()}
    towns = (
        Town(tile, "", owner, 0, tile in still.capitals and owner != FREE, False, False)
        for tile, owner in still.cities.items()
    )
    powers = powers_of(replace(view, standings=standings))
    ground = replace(scene.ground, owner=still.owner)
    return replace(scene, turn=still.turn, ground=ground, powers=powers, towns=tuple(towns))
