"""Finds each banner, name plate, letter and tag a place of its own near its tile."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from math import cos, dist, pi, sin
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_renderer.pillow import tokens
from hegemon_renderer.pillow.layout import FAR, NEAR, Box, Layout, Point, Space
from hegemon_renderer.pillow.palette import GOLD, INK, RED, SEPIA, darker
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.scene.model import BARBARIANS, Banner, Colour, Mark, Notice, Purpose, Scene, Town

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
_FEW_TOWNS = 16
_FREE_SCALE = 0.82
"""Of a free city's name and garrison, beside a nation's."""
_BANNER_BODY = 0.76
"""The share of a banner's width and height that nothing may cover. The rest is rim, shadow and empty corners."""


class Label(NamedTuple):
    subject: Banner | Town | Mark | Notice | None
    sprite: Sprite
    box: Box
    tether: Point | None = None
    """The point that it belongs to, if it had to stray so far that a line must show it."""


def place_labels(layout: Layout, scene: Scene, space: Space) -> list[Label]:
    """In the order of painting. Letters, banners and notices are always shown; a name or a tag only if it fits."""
    placer = _Placer(layout, scene, space)
    afield = [banner for banner in scene.banners if banner.tile not in placer.towns]
    if layout.cell.width < NEAR:
        letters = list(placer.letters(scene.marks))
        placer.reserve(town.tile for town in scene.towns if town.capital)
        seats = [town for town in scene.towns if town.capital]
        plated = seats if len(seats) <= _FEW_TOWNS else [town for town in seats if town.own]
        capitals = [*placer.plates(plated), *placer.names(town for town in seats if town not in plated)]
        placer.reserve([*placer.towns, *(banner.tile for banner in afield if banner.numbers or placer.hostile(banner))])
        notices = list(placer.notices())
        names = placer.names(town for town in scene.towns if not town.capital and layout.cell.width >= FAR)
        return [*placer.small_shields(afield), *capitals, *names, *notices, *letters]
    manned = [mark for mark in scene.marks if mark.tile in placer.crowds or mark.tile in placer.towns]
    letters = list(placer.letters(mark for mark in scene.marks if mark not in manned))
    banners = list(placer.banners([*afield, *(banner for banner in scene.banners if banner.tile in placer.towns)]))
    letters += placer.letters(manned, small=True)
    placer.reserve([*placer.towns, *scene.rallies, *(route.tiles[-1] for route in scene.routes)])
    plates = list(placer.plates(scene.towns))
    notices = list(placer.notices())
    return [*sorted(banners, key=_depth), *plates, *notices, *placer.tags(), *letters]


class _Placer:
    def __init__(self, layout: Layout, scene: Scene, space: Space) -> None:
        self.layout, self.scene, self.space = layout, scene, space
        self.width = layout.cell.width
        self.size = round(min(58, 22 + self.width * 0.19, 30 + self.width * 0.12))
        """Of type: large enough for a phone wherever the tiles leave room."""
        self.towns = {town.tile for town in scene.towns}
        self.crowds = Counter(banner.tile for banner in scene.banners)

    def hostile(self, banner: Banner) -> bool:
        return self.scene.power_of(banner).hostile

    def reserve(self, tiles: Iterable[Tile]) -> None:
        size = self.width * 0.56, self.width * 0.5
        self.space.taken += [Box.around(self.layout.centre(tile), size) for tile in tiles]

    def letters(self, marks: Iterable[Mark], *, small: bool = False) -> Iterator[Label]:
        """A letter never leaves its tile. It is small over a city, and over a banner, whose upper corner it takes."""
        size = min(max(self.size * 1.25, 44), max(self.width * 0.6, 28))
        if small:
            size = max(size * 0.68, 24)
        for mark in (mark for mark in marks if mark.letter):
            sprite, (x, y) = tokens.letter(mark.letter, round(size)), self.layout.centre(mark.tile)
            shift = self.width * 0.22 * (small and mark.tile not in self.towns)
            box = self.space.inside(sprite.image.size, (x + shift, y - shift))
            self.space.taken.append(Box.around(box.centre, (box.width * 0.84, box.height * 0.84)))
            yield Label(mark, sprite, box)

    def banners(self, banners: list[Banner]) -> Iterator[Label]:
        """In the field a tile's banners stand in a row. In a city they flank it, soldiers to the east."""
        earlier: Counter[Tile] = Counter()
        for banner in banners:
            cramped = banner.tile in self.towns or self.crowds[banner.tile] > 1
            power = self.scene.power_of(banner)
            scale = (0.9 if cramped else 1) * (_FREE_SCALE if power.faint else 1)
            size = round(min(self.size * 0.95, self.width * 0.46) * scale)
            sprite = tokens.banner(banner, power, size, Mark(banner.tile) in self.scene.marks)
            if banner.tile in self.towns:
                aside = (self.width * 0.3 + size * 0.8) * (1 if banner.arm == "soldiers" else -1)
                up = min(0, self.width * 0.2 - size * 1.5)
                offsets = [(aside, up), (-aside, up), (aside * 0.6, up), (aside * 0.6, 0), (0, up)]
            else:
                place = earlier[banner.tile] - (self.crowds[banner.tile] - 1) / 2
                x, y = place * sprite.image.width * 0.86, -size * 0.15
                offsets = [(x, y), *((x + dx * size, y + dy * size) for dx, dy in ((0, 0.5), (0.5, 0), (-0.5, 0)))]
            earlier[banner.tile] += 1
            yield self._insist(banner, sprite, offsets)

    def small_shields(self, banners: list[Banner]) -> Iterator[Label]:
        for banner in banners:
            colour = self.scene.power_of(banner).colour
            sprite = tokens.small_shield(banner.icon, colour, self.hostile(banner), max(4, round(self.width * 0.38)))
            yield Label(banner, sprite, Box.around(self.layout.centre(banner.tile), sprite.image.size))

    def plates(self, towns: Iterable[Town]) -> Iterator[Label]:
        """A plate that finds no room beside its city shrinks, and then moves off on a tether."""
        for town in sorted(towns, key=self._importance):
            power = self.scene.powers[town.owner]
            for scale, rings in ((1, 0), (0.82, 2), (0.7, 7)):
                size = round(self.size * (min(scale, _FREE_SCALE) if power.faint else scale))
                if label := self._beside(town, tokens.plate(town, power.colour, size, free=power.faint), rings):
                    yield label
                    break

    def names(self, towns: Iterable[Town]) -> Iterator[Label]:
        """Where there are few, they are large enough for a phone if they fit."""
        scales = (1.4, 0.86) if len(self.towns) <= _FEW_TOWNS else (0.86,)
        for town in sorted(towns, key=self._importance):
            free = self.scene.powers[town.owner].faint
            ink = darker(SEPIA, 0.3) if free else INK
            sizes = (round(self.size * scale * (_FREE_SCALE if free else 1)) for scale in scales)
            sprites = (tokens.haloed(town.name, size, ink, "italic" if free else "bold") for size in sizes)
            if label := next(filter(None, (self._beside(town, sprite, 0) for sprite in sprites)), None):
                yield label

    def notices(self) -> Iterator[Label]:
        """Over the tile, or over the banner on it. From afar, the icon alone."""
        for notice in self.scene.notices:
            icon, colour = _NOTICES[notice.kind]
            sprite = tokens.tag(icon, notice.kind * (self.width >= NEAR), colour, round(self.size * 0.8))
            (x, y), (across, down) = self.layout.centre(notice.tile), sprite.image.size
            rise = down / 2 + self.width * 0.4 + 2
            above = [(x + shift * across, y - rise) for shift in (0, -0.2, -0.4)]
            box = self.space.claim((across, down), chain(above, self._around((x, y), sprite, 4)))
            box = box or self.space.inside((across, down), above[0])
            yield Label(notice, sprite, box, self._tether(box, (x, y)))

    def tags(self) -> Iterator[Label]:
        """Each lies on the far side of its arrow's head, if it can."""
        for route in self.scene.routes:
            if route.purpose == "siege" and route.arrives is None:
                continue  # The camp's own banner says so.
            words = "" if route.arrives is None else f"turn {route.arrives}"
            icon, (x, y) = ORDER_ICONS[route.purpose], self.layout.centre(route.tiles[-1])
            if (words or icon) and self.layout.shown.holds((x, y)):
                sprite = tokens.tag(icon, words, RED if route.hostile else _TAG, round(self.size * 0.8))
                _, came_from = self.layout.centre(route.tiles[max(0, len(route.tiles) - 2)])
                drop = (sprite.image.height / 2 + self.width * 0.25 + 2) * (-1 if came_from > y else 1)
                places = chain([(x, y + drop), (x, y - drop)], self._around((x, y), sprite, 3))
                if box := self.space.claim(sprite.image.size, places):
                    yield Label(None, sprite, box, self._tether(box, (x, y)))

    def _importance(self, town: Town) -> tuple[bool, bool, bool, int, Tile]:
        return not town.capital, not town.own, self.scene.powers[town.owner].faint, -town.size, town.tile

    def _beside(self, town: Town, sprite: Sprite, rings: int) -> Label | None:
        (x, y), (across, down) = self.layout.centre(town.tile), sprite.image.size
        drop, aside = max(self.width * 0.36, 9) + down / 2, max(self.width * 0.45, 10) + across / 2
        places = [(x + shift * across, y + side * drop) for side in (1, -1) for shift in (0, 0.2, -0.2, 0.4, -0.4)]
        places += [(x + aside, y), (x - aside, y)]
        box = self.space.claim(sprite.image.size, chain(places, self._around((x, y), sprite, rings)))
        return box and Label(town, sprite, box, self._tether(box, (x, y)))

    def _insist(self, subject: Banner, sprite: Sprite, offsets: list[Point]) -> Label:
        x, y = self.layout.centre(subject.tile)
        size = sprite.image.size
        places = chain(((x + dx, y + dy) for dx, dy in offsets), self._around((x, y), sprite, 6))
        inside = (self.space.inside(size, place).centre for place in places)
        core = self.space.claim((round(size[0] * _BANNER_BODY), round(size[1] * _BANNER_BODY)), inside)
        box = Box.around(core.centre, size) if core else self.space.inside(size, (x, y))
        return Label(subject, sprite, box, self._tether(box, (x, y)))

    def _around(self, centre: Point, sprite: Sprite, rings: int) -> Iterator[Point]:
        """Places on ever wider rings, starting to the north-west."""
        across, down = (length + self.width * 0.25 for length in sprite.image.size)
        for ring in range(rings):
            for angle in ((step - 4) * pi / 6 for step in range(12)):
                yield (
                    centre[0] + cos(angle) * across * (0.4 + ring / 4),
                    centre[1] + sin(angle) * down * (0.4 + ring / 4),
                )

    def _tether(self, box: Box, anchor: Point) -> Point | None:
        nearest = min(max(anchor[0], box.left), box.right), min(max(anchor[1], box.top), box.bottom)
        return anchor if dist(nearest, anchor) > max(self.width * 0.47, 16) else None


def _depth(label: Label) -> tuple[bool, int]:
    """Southern banners overlap northern ones, but none hides a fleet's cargo."""
    return isinstance(label.subject, Banner) and label.subject.cargo > 0, label.box.bottom
