"""Finds each banner, name plate, letter and tag a place of its own near its tile."""

from collections import Counter
from collections.abc import Iterator
from math import cos, dist, pi, sin
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_renderer.pillow import tokens
from hegemon_renderer.pillow.arrows import colour_of
from hegemon_renderer.pillow.layout import Box, Layout, Point, Space
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.scene.model import Banner, Scene, Town

NEAR = 40
"""The least tile width at which cities are drawn as houses, and banners in full."""
_ORDER_ICONS = {"march": "", "attack": "sword-cross", "strike": "radioactive", "found": "home-plus", "work": "shovel"}


class Label(NamedTuple):
    sprite: Sprite
    box: Box
    tether: Point | None
    """The point that it belongs to, if it had to stray so far that a line must show it."""


def type_size(layout: Layout) -> int:
    """Large enough for a phone wherever the tiles leave room."""
    return round(min(46, max(22, 22 + layout.cell.width * 0.17)))


def place_labels(layout: Layout, scene: Scene, space: Space) -> list[Label]:
    """Letters and banners are always shown. A name or a tag is left out if there is no room anywhere near."""
    placer = _Placer(layout, scene, space)
    afield = [banner for banner in scene.banners if banner.tile not in placer.towns]
    garrisons = [banner for banner in scene.banners if banner.tile in placer.towns]
    if layout.cell.width < NEAR:
        return [*placer.small_shields(afield), *placer.letters(), *placer.plates()]
    letters = list(placer.letters(on_bare_tiles=True))
    banners, plates = list(placer.banners(afield)), list(placer.plates())
    letters += placer.letters(on_bare_tiles=False)
    return [*banners, *plates, *placer.banners(garrisons), *placer.tags(), *letters]


class _Placer:
    def __init__(self, layout: Layout, scene: Scene, space: Space) -> None:
        self.layout, self.scene, self.space = layout, scene, space
        self.width, self.size = layout.cell.width, type_size(layout)
        self.towns = {town.tile for town in scene.towns}
        self.crowds = Counter(banner.tile for banner in scene.banners)
        for tile in self.towns:
            space.taken.append(Box.around(layout.centre(tile), (self.width * 0.56, self.width * 0.5)))

    def letters(self, on_bare_tiles: bool | None = None) -> Iterator[Label]:
        for mark in self.scene.marks:
            bare = mark.tile not in self.towns and mark.tile not in self.crowds
            if mark.letter and on_bare_tiles in (None, bare):
                yield self._insist(tokens.letter(mark.letter, round(max(self.size * 1.3, 44))), mark.tile, [(0, 0)])

    def banners(self, banners: list[Banner]) -> Iterator[Label]:
        earlier: Counter[Tile] = Counter()
        for banner in banners:
            size = round(min(self.size * 0.95, self.width * 0.46))
            sprite = tokens.banner(banner, self.scene.powers[banner.owner], size)
            across, down = sprite.image.size
            if banner.tile in self.towns:
                aside, up = self.width * 0.29 + across / 2 + 1, self.width * 0.25 - down / 2 - 1
                side = -1 if banner.settlers else 1
                offsets = [(side * aside, up), (-side * aside, up)]
            else:
                place = earlier[banner.tile] - (self.crowds[banner.tile] - 1) / 2
                offsets = [(place * (across + 2), -size * 0.15)]
            earlier[banner.tile] += 1
            yield self._insist(sprite, banner.tile, offsets)

    def small_shields(self, banners: list[Banner]) -> Iterator[Label]:
        """These take no room: from afar, names matter more."""
        for banner in banners:
            power = self.scene.powers[banner.owner]
            sprite = tokens.small_shield(banner.icon, power.colour, power.hostile, max(5, round(self.width * 0.4)))
            yield Label(sprite, Box.around(self.layout.centre(banner.tile), sprite.image.size), None)

    def plates(self) -> Iterator[Label]:
        towns = sorted(self.scene.towns, key=lambda town: (not town.capital, not town.own, -town.size, town.tile))
        for town in towns:
            named = self.width >= NEAR / 2 or town.capital or town.own
            if named and (label := self._plate(town, 1) or self._plate(town, 0.8)):
                yield label

    def tags(self) -> Iterator[Label]:
        for route in self.scene.routes:
            words = "" if route.arrives is None else f"turn {route.arrives}"
            icon, goal = _ORDER_ICONS[route.purpose], self.layout.centre(route.tiles[-1])
            if (words or icon) and self.layout.area.holds(goal):
                sprite = tokens.tag(icon, words, colour_of(route), round(self.size * 0.8))
                before = self.layout.centre(route.tiles[max(0, len(route.tiles) - 2)])
                drop = (sprite.image.height / 2 + self.width * 0.14) * (-1 if before[1] > goal[1] else 1)
                places = [(goal[0], goal[1] + drop), (goal[0], goal[1] - drop), *self._around(goal, sprite, 2)]
                if box := self.space.claim(sprite.image.size, places):
                    yield Label(sprite, box, self._tether(box, goal))

    def _plate(self, town: Town, scale: float) -> Label | None:
        sprite = tokens.plate(town, self.scene.powers[town.owner].colour, round(self.size * scale))
        (x, y), (across, down) = self.layout.centre(town.tile), sprite.image.size
        drop, aside = max(self.width * 0.36, 9) + down / 2, max(self.width * 0.45, 10) + across / 2
        places = [(x + shift * across, y + side * drop) for side in (1, -1) for shift in (0, 0.2, -0.2, 0.4, -0.4)]
        places += [(x + aside, y), (x - aside, y)]
        if scale < 1 and self.width >= NEAR:
            places += self._around((x, y), sprite, 3)
        box = self.space.claim(sprite.image.size, places)
        return box and Label(sprite, box, self._tether(box, (x, y)))

    def _insist(self, sprite: Sprite, tile: Tile, offsets: list[Point]) -> Label:
        x, y = self.layout.centre(tile)
        places = [*((x + dx, y + dy) for dx, dy in offsets), *self._around((x, y), sprite, 5)]
        box = self.space.insist(sprite.image.size, places)
        return Label(sprite, box, self._tether(box, (x, y)))

    def _around(self, centre: Point, sprite: Sprite, rings: int) -> list[Point]:
        """Places on ever wider rings, starting to the north-west."""
        across, down = sprite.image.size
        angles = [(step / 6 - 5 / 6) * pi for step in range(12)]
        reaches = [0.25, *(0.5 + 0.35 * ring for ring in range(rings))]
        gap = self.width * 0.25
        return [
            (centre[0] + cos(angle) * (across * far + gap * min(1, far)), centre[1] + sin(angle) * (down + gap) * far)
            for far in reaches
            for angle in angles
        ]

    def _tether(self, box: Box, anchor: Point) -> Point | None:
        nearest = min(max(anchor[0], box.left), box.right), min(max(anchor[1], box.top), box.bottom)
        return anchor if dist(nearest, anchor) > max(self.width * 0.42, 16) else None
