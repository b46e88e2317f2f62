"""Finds each banner, name, letter and tag a place of its own near its tile."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from math import cos, dist, pi, sin
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.mods import Icon, MapMark, Tint
from hegemon_renderer.pillow import banners, city_names, tokens
from hegemon_renderer.pillow.layout import FAR, NEAR, Box, Layout, Point, Space
from hegemon_renderer.pillow.palette import GOLD, RED, WHITE
from hegemon_renderer.pillow.pen import Sprite, between
from hegemon_renderer.scene.look import Layer
from hegemon_renderer.scene.model import BARBARIANS, Banner, Colour, Mark, Notice, Purpose, Route, Scene, Town

ORDER_ICONS: dict[Purpose, str] = {
    "march": "",
    "attack": "sword-cross",
    "siege": "tent",
    "strike": "radioactive",
    "sortie": "bomb",
    "flight": "airplane-landing",
    "patrol": "swap-horizontal-bold",
    "pillage": "fire",
    "board": "ferry",
    "land": "anchor",
    "found": "home-plus",
    "work": "shovel",
}
_TAG = (52, 60, 74)
_NOTICES: dict[str, tuple[str, Colour]] = {
    "wavers": ("scale-unbalanced", (255, 150, 40)),
    "quest": ("script-text", GOLD),
    "marauders": ("campfire", BARBARIANS.colour),
}
_SIGNS = {
    Icon.FLAG: "flag-variant",
    Icon.CROWN: "crown",
    Icon.STAR: "star",
    Icon.SKULL: "skull",
    Icon.SHIELD: "shield",
    Icon.FLAME: "fire",
}
_TINTS: dict[Tint, Colour] = {
    Tint.WHITE: WHITE,
    Tint.GOLD: GOLD,
    Tint.RED: RED,
    Tint.GREEN: (36, 128, 72),
    Tint.BLUE: (40, 100, 200),
    Tint.PURPLE: (128, 64, 176),
}
_COMPASS = [(cos(step * pi / 8), sin(step * pi / 8)) for step in range(-2, 14)]
_FEW_TOWNS = 16
_FREE_SCALE = 0.86
"""Of a free city's name and garrison, beside a nation's."""
_FARTHEST = 24
"""In rings: how far a banner goes in search of room."""

Subject = Banner | Town | Mark | Notice | MapMark | None


class Label(NamedTuple):
    subject: Subject
    sprite: Sprite
    box: Box
    tether: Point | None = None
    """The point that it belongs to, if it had to stray so far that a line must show it."""


def place_labels(layout: Layout, scene: Scene, space: Space) -> list[Label]:
    """In the order of painting. What matters most is placed first, and what finds no room is left out.

    None overlaps another or the heart of a city, but for a letter, which never leaves its tile.
    """
    placer = _Placer(layout, scene, space)
    afield = [banner for banner in scene.banners if banner.tile not in placer.towns]
    if layout.cell.width < NEAR:
        counters = list(placer.counters(afield))
        placer.reserve(placer.towns, 0.6, 0.6)
        letters = list(placer.letters())
        seats = [town for town in scene.towns if town.capital]
        plated = seats if len(seats) <= _FEW_TOWNS else [town for town in seats if town.own]
        labels = [*counters, *placer.plates(plated), *placer.notices(), *placer.battles()]
        named = (town for town in scene.towns if town not in plated and (town.capital or layout.cell.width >= FAR))
        return [*labels, *placer.signs(), *placer.names(named), *letters]
    placer.reserve((town.tile for town in scene.towns if town.size), 0.94, 0.74)
    placer.reserve((town.tile for town in scene.towns if not town.size), 0.5, 0.5)
    labels = list(placer.banners(afield))
    letters = list(placer.letters())
    labels += placer.garrisons(banner for banner in scene.banners if banner.tile in placer.towns)
    placer.reserve([*scene.rallies, *(route.tiles[-1] for route in scene.routes)], 0.4, 0.4)
    labels += placer.plates(scene.towns)
    return [*labels, *placer.notices(), *placer.battles(), *placer.tags(), *placer.signs(), *letters]


class _Placer:
    def __init__(self, layout: Layout, scene: Scene, space: Space) -> None:
        self.layout, self.scene, self.space = layout, scene, space
        self.width = layout.cell.width
        self.size = round(min(52, 21 + self.width * 0.17, 28 + self.width * 0.11))
        """Of type: large enough for a phone wherever the tiles leave room."""
        self.banner_size = int(min(56, (self.width - 3) / 2.46, (layout.cell.pitch - 3) / 2.38))
        """A banner fits its tile, so that a front of them stands in line."""
        self.towns = {town.tile for town in scene.towns}
        self.capitals = {town.tile for town in scene.towns if town.capital}
        self.crowds = Counter(banner.tile for banner in scene.banners)

    def reserve(self, tiles: Iterable[Tile], across: float, down: float) -> None:
        size = self.width * across, self.width * down
        self.space.taken += [Box.around(self.layout.centre(tile), size) for tile in tiles]

    def letters(self) -> Iterator[Label]:
        """It is small over a city, and over a banner, whose upper corner it takes."""
        for mark in (mark for mark in self.scene.marks if mark.letter):
            size = min(max(self.size * 1.4, 44), max(self.width * 0.52, 28))
            manned = self.width >= NEAR and (mark.tile in self.crowds or mark.tile in self.towns)
            sprite = tokens.letter(mark.letter, round(max(size * 0.66, 20) if manned else size))
            x, y = self.layout.centre(mark.tile)
            shift = self.width * 0.27 * (manned and mark.tile not in self.towns)
            self.space.taken.append(box := self.space.inside(sprite.image.size, (x + shift, y - shift)))
            yield Label(mark, sprite, box)

    def banners(self, afield: list[Banner]) -> Iterator[Label]:
        """Those alone on a tile stand on it. Then those that share one stand in a row, smaller.

        At the picture's edge one is cut off like the land, since nudging it in would push others off their tiles.
        """
        earlier: Counter[Tile] = Counter()
        for banner in sorted(afield, key=lambda each: (self.crowds[each.tile] > 1, each.cargo > 0)):
            crowd, (x, y) = self.crowds[banner.tile], self.layout.centre(banner.tile)
            size = round(self.banner_size * (0.8 if crowd > 1 else 1))
            sprite = banners.banner(banner, self.scene.power_of(banner), size, Mark(banner.tile) in self.scene.marks)
            aside = (earlier[banner.tile] - (crowd - 1) / 2) * (size * 2.5 + 2)
            earlier[banner.tile] += 1
            places: list[Point] = [(x + aside, y), *((x + aside, y + way * size * 0.4) for way in (1, -1)), (x, y)]
            box = Box.around((x, y), sprite.image.size)
            if crowd == 1 and not any(map(box.overlaps, self.space.taken)):
                self.space.taken.append(box)
                yield Label(banner, sprite, box)
            elif label := self._place(banner, banner.tile, sprite, places, _FARTHEST):
                yield label

    def garrisons(self, within: Iterable[Banner]) -> Iterator[Label]:
        """A slip over the city. On the military layer, or if the city is chosen, a whole banner beside it."""
        for banner in within:
            power, (x, y) = self.scene.power_of(banner), self.layout.centre(banner.tile)
            if (chosen := Mark(banner.tile) in self.scene.marks) or self.scene.look.layer is Layer.MILITARY:
                sprite = banners.banner(banner, power, round(self.banner_size * 0.82), chosen)
                aside, rise = (
                    self.width * 0.48 + sprite.image.width / 2 + 1,
                    self.width * 0.38 + sprite.image.height / 2,
                )
                places = [(x + way * aside, y - self.width * up) for up in (0.28, 0) for way in (1, -1)]
                places.append((x, y - rise - 1))
            else:
                size = min(self.size * 0.82, self.banner_size) * (_FREE_SCALE if power.faint else 1)
                sprite = banners.garrison(banner, power, round(size))
                ways = (-1, 1) if banner.tile in self.capitals else (1, -1)  # Its flag flies to the east.
                rise, half = self.width * 0.46 + sprite.image.height / 2, sprite.image.width / 2
                aside = self.width * 0.48 + half + 1
                places = [(x + way * (half + self.width * 0.27), y - rise + self.width * 0.07) for way in ways]
                places += [(x, y - rise - self.width * 0.08), (x + aside, y), (x - aside, y)]
            if label := self._place(banner, banner.tile, sprite, places, _FARTHEST):
                yield label

    def counters(self, afield: list[Banner]) -> Iterator[Label]:
        """One a tile: an enemy's before any other, and then the strongest."""
        ranked = sorted(afield, key=lambda banner: (self.scene.power_of(banner).hostile, banner.strength))
        for tile, banner in {banner.tile: banner for banner in ranked}.items():
            power = self.scene.power_of(banner)
            sprite = banners.counter(banner.icon, power.colour, power.hostile, max(3, self.layout.cell.pitch - 2))
            self.space.taken.append(box := Box.around(self.layout.centre(tile), sprite.image.size))
            yield Label(banner, sprite, box)

    def plates(self, towns: Iterable[Town]) -> Iterator[Label]:
        """A plate that finds no room beside its city shrinks, and then moves off on a tether."""
        bare = self.scene.look.layer in (Layer.TERRAIN, Layer.YIELDS)
        for town in sorted(towns, key=self._importance):
            power = self.scene.powers[town.owner]
            for scale, rings in ((1, 0), (0.84, 2), (0.72, 7)):
                size = round(self.size * (min(scale, _FREE_SCALE) if power.faint or bare else scale))
                if label := self._beside(
                    town, (city_names.bare_name if bare else city_names.plate)(town, power, size), rings
                ):
                    yield label
                    break

    def names(self, towns: Iterable[Town]) -> Iterator[Label]:
        """Large enough for a phone if they fit. Where there are many, one that does not is left to a closer map."""
        scales = (1.4, 0.92) if len(self.towns) <= _FEW_TOWNS else (1.25,)
        for town in sorted(towns, key=self._importance):
            power = self.scene.powers[town.owner]
            sizes = (round(self.size * scale * (_FREE_SCALE if power.faint else 1)) for scale in scales)
            sprites = (city_names.bare_name(town, power, size) for size in sizes)
            if label := next(filter(None, (self._beside(town, sprite, 0) for sprite in sprites)), None):
                yield label

    def notices(self) -> Iterator[Label]:
        for notice in self.scene.notices:
            icon, colour = _NOTICES[notice.kind]
            yield from self._pinned(notice, icon, notice.kind, colour)

    def signs(self) -> Iterator[Label]:
        for sign in self.scene.signs:
            yield from self._pinned(sign, _SIGNS[sign.icon], sign.label, _TINTS[sign.colour])

    def battles(self) -> Iterator[Label]:
        """On the field. Where something stands on it, the burst is painted behind that, and only a word is added."""
        for mark in self.scene.battles:
            outcome, near = mark.battle or "fought", self.width >= NEAR
            if mark.tile not in self.crowds and mark.tile not in self.towns:
                sprite = tokens.battle(outcome, round(min(self.size * 0.9, max(12, self.width * 0.36))), near)
            elif near:
                words = "" if outcome == "fought" else outcome
                sprite = tokens.tag("sword-cross", words, tokens.OUTCOMES[outcome], round(self.size * 0.66))
            else:
                continue
            if label := self._place(mark, mark.tile, sprite, [self.layout.centre(mark.tile)], 6):
                yield label

    def tags(self) -> Iterator[Label]:
        """Each lies on the far side of its arrow's head, if it can. Like orders to one place share one."""
        alike: defaultdict[tuple[Tile, Purpose], list[Route]] = defaultdict(list)
        for route in self.scene.routes:
            if route.purpose != "siege" or route.arrives is not None:  # Or the camp's own banner says so.
                alike[route.tiles[-1], route.purpose].append(route)
        for (goal, purpose), routes in alike.items():
            words, icon, (x, y) = arrivals(routes), ORDER_ICONS[purpose], self.layout.centre(goal)
            if (words or icon) and self.layout.shown.holds((x, y)):
                sprite = tokens.tag(icon, words, RED if routes[0].hostile else _TAG, round(self.size * 0.76))
                _, came_from = self.layout.centre(routes[0].tiles[-2:][0])
                drop = (sprite.image.height / 2 + self.width * 0.21 + 2) * (-1 if came_from > y else 1)
                if label := self._place(None, goal, sprite, [(x, y + drop), (x, y - drop)], 8):
                    yield label

    def _importance(self, town: Town) -> tuple[bool, bool, bool, int, Tile]:
        return not town.capital, not town.own, self.scene.powers[town.owner].faint, -town.size, town.tile

    def _pinned(self, subject: Notice | MapMark, icon: str, words: str, colour: Colour) -> Iterator[Label]:
        """On its tile, or over what stands there. From afar, or where its words find no room, the icon alone."""
        x, y = self.layout.centre(subject.tile)
        for said, rings in ((words, 3), ("", 8)) if self.width >= NEAR else (("", 4),):
            sprite = tokens.tag(icon, said, colour, round(self.size * 0.76))
            rise = sprite.image.height / 2 + self.width * 0.46 + 2
            if label := self._place(subject, subject.tile, sprite, [(x, y), (x, y - rise)], rings):
                yield label
                return

    def _beside(self, town: Town, sprite: Sprite, rings: int) -> Label | None:
        (x, y), (across, down) = self.layout.centre(town.tile), sprite.image.size
        drop = max(self.width * (0.42 if town.size else 0.3), 9) + down / 2 + 1
        aside = max(self.width * (0.56 if town.size else 0.3), 10) + across / 2 + 1
        places = [(x + shift * across, y + side * drop) for side in (1, -1) for shift in (0, 0.12, -0.12, 0.24, -0.24)]
        if rings or self.width < NEAR:
            places += [(x + shift * across, y + side * drop) for side in (1, -1) for shift in (0.38, -0.38)]
            places += [(x + aside, y), (x - aside, y)]
        return self._place(town, town.tile, sprite, places, rings)

    def _place(self, subject: Subject, tile: Tile, sprite: Sprite, places: list[Point], rings: int) -> Label | None:
        """At the first of these places that is free, or else on one of so many rings round the tile."""
        centre = self.layout.centre(tile)
        box = self.space.claim(sprite.image.size, chain(places, self._around(centre, sprite, rings)))
        stands = isinstance(subject, Mark | MapMark) or (isinstance(subject, Banner) and tile not in self.towns)
        return box and Label(subject, sprite, box, self._tether(box, centre, stands))

    def _around(self, centre: Point, sprite: Sprite, rings: int) -> Iterator[Point]:
        """Places ever farther off, where the sprite's edge is at each distance, starting to the north-east."""
        across, down = (length / 2 + 1 for length in sprite.image.size)
        for ring in range(rings):
            gap = max(self.width, 24) * (0.48 + ring * 0.17)
            for east, south in _COMPASS:
                x, y = (max(-1, min(1, way * 1.5)) for way in (east, south))
                yield centre[0] + east * gap + x * across, centre[1] + south * gap + y * down

    def _tether(self, box: Box, anchor: Point, stands: bool) -> Point | None:
        """What `stands` on its tile has one as soon as it is off it. It ends short of whatever is there instead."""
        edge = nearest(box, anchor)
        if dist(edge, anchor) <= max(self.width * (0.35 if stands else 0.62), 16):
            return None
        return between(anchor, edge, self.width * 0.28 / dist(anchor, edge))


def nearest(box: Box, point: Point) -> Point:
    return min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)


def arrivals(routes: Iterable[Route]) -> str:
    """The turn on which they arrive, or the first and the last."""
    turns = sorted({route.arrives for route in routes if route.arrives is not None})
    return f"turns {turns[0]}\N{EN DASH}{turns[-1]}" if turns[1:] else f"turn {turns[0]}" if turns else ""
