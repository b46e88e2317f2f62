"""A played turn as one nation saw it, made from its view before, its view after and the events that it may know.

Only its own armies march. A stranger's is shown where it stood and where it stands, and never on the way between.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.model.armies import Army, Arrived, Glimpsed, Pillaged
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle, CityCaptured, CitySacked, NuclearStrike
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.events import Event, events_for
from hegemon_engine.model.land import RUMOURED_LAND, RUMOURED_WATER, UNKNOWN
from hegemon_engine.model.loyalty import CityWentOver
from hegemon_engine.model.razing import CityRazed
from hegemon_engine.model.revolts import BrokeAway
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.model.sieges import Besieged
from hegemon_engine.model.transport import Boarded
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.routes import nights
from hegemon_engine.view import View
from hegemon_renderer.scene.camera import Window, extent, position
from hegemon_renderer.scene.map_pieces import banners_of
from hegemon_renderer.scene.model import Banner, Route

Kind = Literal["battle", "blast", "taken", "founded", "siege", "plunder", "glimpse"]

MOST_THEATRES = 8
ASPECT = 4 / 3
_CLOSEST, _FOCUSED, _WIDEST, _ROOM = 7, 9, 12, 2.8
"""In tile widths. A theatre with fighting or founding in it is kept focused, so that a phone shows it well."""
_WEIGHTS: dict[Kind, int] = {
    "blast": 900,
    "taken": 600,
    "battle": 200,
    "founded": 160,
    "plunder": 60,
    "siege": 50,
    "glimpse": 12,
}
_HEARSAY = 20
"""What befalls others counts for this many times less."""
_MARCH, _THREAT = 5, 15


class Happening(NamedTuple):
    tile: Tile
    kind: Kind
    nation: NationId
    """Whose doing it is. Of a battle, nobody's."""
    weight: int
    event: Event


class March(NamedTuple):
    """Armies of the viewer's that went the same way."""

    armies: tuple[Army, ...]
    tiles: tuple[Tile, ...]
    """From where they began, as far as they got."""
    end: Tile | None
    """Where they are now, which after a retreat is not how far they got. None if they are no more."""
    traced: bool
    """Whether every step is known. An army that chose its own way is known only by its two ends."""
    hostile: bool

    @property
    def route(self) -> Route:
        return Route(self.tiles, ("attack" if self.hostile else "march") if self.traced else "flight", None)


class Theatre(NamedTuple):
    """A part of the map where things happened, small enough for one picture."""

    window: Window
    heart: Tile
    happenings: tuple[Happening, ...]
    """In the order of their happening."""
    marches: tuple[March, ...]
    threats: tuple[Tile, ...]
    """Where enemies are now in sight that were not there before."""

    @property
    def tiles(self) -> set[Tile]:
        trodden = (tile for march in self.marches for tile in march.tiles)
        return {*trodden, *self.threats, *(each.tile for each in self.happenings)}


def theatres_of(before: View, after: View, events: Iterable[Event]) -> list[Theatre]:
    """The weightiest first. `before` has the turn's orders applied."""
    known = events_for(events, after.nation.id)
    happenings = [each for event in known if (each := _happening(after, event))]
    marches, threats = list(_marches(before, after, known)), _threats(before, after)
    spots: list[tuple[int, tuple[Tile, ...]]] = [(each.weight, (each.tile,)) for each in happenings]
    spots += [(_THREAT, (tile,)) for tile in threats]
    spots += [(_MARCH, _framed_ends(after.grid, each)) for each in marches]
    left, theatres = sorted(range(len(spots)), key=lambda at: -spots[at][0]), list[Theatre]()
    while left and len(theatres) < MOST_THEATRES:
        heart, framed, taken = spots[left[0]][1][0], list[Tile](), set[int]()
        widest = _FOCUSED if spots[left[0]][0] > _THREAT else _WIDEST
        for at in sorted(left, key=lambda at: (at != left[0], after.grid.distance(heart, spots[at][1][0]))):
            if not taken or _window(after.grid, [*framed, *spots[at][1]]).width <= widest:
                framed += spots[at][1]
                taken.add(at)
        left = [at for at in left if at not in taken]
        theatres.append(
            Theatre(
                _window(after.grid, framed),
                heart,
                tuple(each for at, each in enumerate(happenings) if at in taken),
                tuple(each for at, each in enumerate(marches, len(happenings) + len(threats)) if at in taken),
                tuple(tile for at, tile in enumerate(threats, len(happenings)) if at in taken),
            )
        )
    return theatres


def without(view: View, marches: Iterable[March]) -> View:
    """As it looks once these armies have set out."""
    gone = {army.id for march in marches for army in march.armies}
    return _with_armies(view, (army for army in view.armies.values() if army.id not in gone))


def banner_of(view: View, march: March) -> Banner:
    """The one that leads it."""
    alone = _with_armies(view, (replace(army, fortified=False) for army in march.armies))
    return next(banners_of(replace(alone, foreign_armies=())))


def _with_armies(view: View, armies: Iterable[Army]) -> View:
    return replace(view, nation=replace(view.nation, armies={army.id: army for army in armies}))


def _happening(view: View, event: Event) -> Happening | None:
    """None for what has no place on the map, or has one in land that the viewer has not explored."""
    viewer = view.nation.id
    kind: Kind
    match event:
        case Battle():
            tile, kind, nation, ours = event.tile, "battle", FREE, any(each.nation == viewer for each in event.sides)
        case CityCaptured() | CityWentOver():
            tile, kind, nation, ours = event.city, "taken", event.taker, viewer in (event.taker, event.loser)
        case BrokeAway():
            tile, kind, nation, ours = event.city, "taken", FREE, event.nation == viewer
        case CityFounded():
            tile, kind, nation, ours = event.city, "founded", event.nation, event.nation == viewer
        case Besieged():
            tile, kind, nation, ours = event.city, "siege", FREE, viewer in (event.owner, *event.besiegers)
        case NuclearStrike():
            tile, kind, nation, ours = event.tile, "blast", event.nation, True
        case CitySacked():
            tile, kind, nation, ours = event.city, "plunder", FREE, event.city in view.cities
        case CityRazed():
            tile, kind, nation, ours = event.city, "plunder", event.nation, True
        case Pillaged():
            tile, kind, nation, ours = event.tile, "plunder", event.nation, True
        case Glimpsed():
            tile, kind, nation, ours = event.tile, "glimpse", event.nation, True
        case _:
            return None
    if view.land.terrain[tile] in (UNKNOWN, RUMOURED_LAND, RUMOURED_WATER):
        return None
    dead = min(199, sum(side.killed for side in event.sides) // 10) if isinstance(event, Battle) else 0
    return Happening(tile, kind, nation, (_WEIGHTS[kind] + dead) // (1 if ours else _HEARSAY), event)


def _threats(before: View, after: View) -> list[Tile]:
    stood = {(army.owner, army.tile) for army in before.foreign_armies}
    fresh = (army for army in after.foreign_armies if (army.owner, army.tile) not in stood)
    hostile = (army.tile for army in fresh if stance(after, army.owner) is Stance.WAR)
    return sorted(set(hostile) - after.foreign_cities.keys())


def _marches(before: View, after: View, events: Sequence[Event]) -> Iterator[March]:
    viewer = after.nation.id
    attacked = {
        event.tile
        for event in events
        if isinstance(event, Battle) and any(side.nation == viewer and side.attacking for side in event.sides)
    }
    founded = {event.city for event in events if isinstance(event, CityFounded) and event.nation == viewer}
    reached = {event.army: event.tile for event in events if isinstance(event, Arrived | Boarded)}
    ways: defaultdict[tuple[tuple[Tile, ...], Tile | None, bool, bool], list[Army]] = defaultdict(list)
    for army in before.armies.values():
        if army.aboard is None:
            end = after.armies[army.id].tile if army.id in after.armies else None
            tiles, traced = _way(before, army, reached.get(army.id) if end is None else end, attacked, founded)
            if tiles[1:]:
                ways[tiles, end, traced, traced and not attacked.isdisjoint(tiles[1:])].append(army)
    return (March(tuple(armies), *way) for way, armies in ways.items())


def _way(
    view: View, army: Army, end: Tile | None, attacked: set[Tile], founded: set[Tile]
) -> tuple[tuple[Tile, ...], bool]:
    """Its ordered route as far as it is known to have gone, and whether that is every step."""
    planned = (army.tile, *army.route)
    reach = planned[: planned.index(nights(view, army)[0]) + 1] if army.route else planned
    if army.target in attacked and army.target is not None and view.grid.distance(reach[-1], army.target) == 1:
        reach = (*reach, army.target)
    stops = attacked | founded if end is None else attacked
    furthest = max((at for at, tile in enumerate(reach) if at and tile in stops), default=0)
    if end in planned and planned.index(end) >= furthest:
        return planned[: planned.index(end) + 1], True
    if furthest or end is None:
        return reach[: furthest + 1], True
    return (army.tile, end), view.grid.distance(army.tile, end) == 1


def _window(grid: Grid, tiles: Iterable[Tile]) -> Window:
    xs, ys = zip(*(position(grid, tile) for tile in tiles), strict=True)
    width = max(_CLOSEST, max(xs) - min(xs) + _ROOM, (max(ys) - min(ys) + _ROOM) * ASPECT)
    (across, down), height = extent(grid), width / ASPECT
    x = across / 2 if width >= across else min(max((min(xs) + max(xs)) / 2, width / 2), across - width / 2)
    y = down / 2 if height >= down else min(max((min(ys) + max(ys)) / 2, height / 2), down - height / 2)
    return Window(x, y, width, height)


def _framed_ends(grid: Grid, march: March) -> tuple[Tile, ...]:
    """Of a march too long for one picture, only where it led."""
    ends = march.tiles[-1], march.tiles[0]
    return ends if _window(grid, ends).width <= _WIDEST else ends[:1]
