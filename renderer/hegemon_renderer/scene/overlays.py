"""Layers: which pieces each keeps on the map, and what it lays over the land. All of it comes from the view."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.cities import City, CitySighting
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.loyalty import coming_change, loyalty_in
from hegemon_engine.rules.plots import ground_at, yield_table
from hegemon_engine.rules.winning_cities import obstacle_to
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.scene.look import Layer
from hegemon_renderer.scene.model import Colour, Scene
from hegemon_renderer.scene.threats import threats_to
from hegemon_renderer.words.loyalty import loyalty_word

Harvest = tuple[tuple[str, Milli], ...]
"""What a tile gives, always in the same order of resources."""

TEMPERS: dict[str, Colour] = {
    "Steadfast": (24, 92, 170),
    "Loyal": (78, 156, 214),
    "Friendly": (160, 208, 226),
    "Indifferent": (226, 218, 196),
    "Resistant": (244, 166, 88),
    "Seething": (196, 58, 32),
}
"""From blue to red by way of orange, which the colour-blind can tell apart."""
DANGER: Colour = (214, 48, 38)


class Good(NamedTuple):
    icon: str
    colour: Colour


_GOODS = {
    "food": Good("barley", (62, 140, 52)),
    "production": Good("hammer", (176, 84, 36)),
    "trade": Good("scale-balance", (36, 108, 184)),
    "wood": Good("pine-tree", (110, 76, 44)),
    "iron": Good("anvil", (76, 92, 132)),
    "stone": Good("wall", (140, 96, 150)),
    "gold": Good("gold", (184, 132, 0)),
}
_OTHER_GOOD = Good("package-variant-closed", (20, 130, 134))


class Allegiance(Struct, frozen=True):
    """A city's loyalty toward the viewer."""

    tile: Tile
    city: str
    own: bool
    loyalty: int
    change: int
    """At this deadline, if nobody interferes."""
    temper: str
    """A key of `TEMPERS`."""
    land: tuple[Tile, ...]


class Overlay(Struct, frozen=True):
    harvests: dict[Tile, Harvest] = {}
    allegiances: tuple[Allegiance, ...] = ()
    threats: dict[Tile, int] = {}
    """The enemy soldiers in sight who could strike at a tile in this turn."""


def layers_of(rules: Ruleset) -> list[Layer]:
    return [layer for layer in Layer if layer is not Layer.LOYALTY or rules.loyalty]


def good(resource: str) -> Good:
    return _GOODS.get(resource, _OTHER_GOOD)


def layered(view: View, scene: Scene) -> tuple[Scene, Overlay]:
    """The scene without the pieces that its layer leaves off, and what the layer adds."""
    layer = scene.look.layer
    if layer is Layer.ALL:
        return scene, Overlay()
    if layer is Layer.MILITARY:
        return replace(scene, notices=(), signs=()), Overlay(threats=dict(threats_to(view)))
    quiet = replace(scene, banners=(), routes=(), rallies=(), notices=(), battles=(), signs=())
    if layer is Layer.YIELDS:
        return quiet, Overlay(harvests=_harvests(view, scene))
    if layer is Layer.LOYALTY and (law := view.rules.loyalty):
        return replace(quiet, notices=scene.notices), Overlay(allegiances=tuple(_allegiances(view, law, scene)))
    return quiet, Overlay()


def _harvests(view: View, scene: Scene) -> dict[Tile, Harvest]:
    """As the viewer's people would gather them."""
    table = yield_table(view.rules, bonuses_in(view).tile_effects)
    grounds = {plot.tile: ground_at(view.land, plot.tile) for plot in scene.plots}
    ranks = {resource: rank for rank, resource in enumerate(_GOODS)}

    def rank(each: tuple[str, Milli]) -> tuple[int, str]:
        return ranks.get(each[0], len(ranks)), each[0]

    harvests = {
        ground: tuple(sorted((each for each in table[ground].items() if each[1] > 0), key=rank))
        for ground in set(grounds.values())
    }
    return {tile: harvests[ground] for tile, ground in grounds.items()}


def _allegiances(view: View, law: LoyaltyRules, scene: Scene) -> Iterator[Allegiance]:
    """Of the viewer's cities, and of those that they could court."""
    for town in scene.towns:
        if town.own or not obstacle_to(view, law, town.tile):
            city = view.cities.get(town.tile) or view.foreign_cities[town.tile]
            now, change = loyalty_in(view, city), coming_change(view, city).total
            temper = loyalty_word(law, now, own=town.own)
            yield Allegiance(town.tile, town.name, town.own, now, change, temper, _land_of(view, city))


def _land_of(view: View, city: City | CitySighting) -> tuple[Tile, ...]:
    """A foreign city's bounds are not known, so it is given what its owner holds beside it."""
    if isinstance(city, City):
        return city.land
    return tuple(tile for tile in view.grid.within(city.tile, 1) if view.land.owner[tile] == city.owner)
