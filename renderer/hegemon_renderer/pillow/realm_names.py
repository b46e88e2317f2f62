"""What is written on the political chart: each realm's arms and name, and its cities."""

from collections import Counter, defaultdict
from itertools import product
from math import dist, hypot

from PIL import Image

from hegemon_engine.model.base import FREE, NationId
from hegemon_renderer.pillow.buildings import free_symbol, town_symbol
from hegemon_renderer.pillow.heraldry import layered, shield
from hegemon_renderer.pillow.layout import Box, Layout, Point, Space
from hegemon_renderer.pillow.palette import INK, SEPIA, WHITE
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.pillow.tokens import haloed
from hegemon_renderer.scene.model import Power, Scene

CROWD = 25
"""With more nations than this, the chart shows no cities."""
_SMALL_REALM = 2
"""Arms and a name at full size would hide a realm of so few cities."""
_STEPS = sorted(product(range(-5, 6), repeat=2), key=lambda step: hypot(*step))


def paint_realms(canvas: Image.Image, layout: Layout, scene: Scene, space: Space) -> dict[NationId, bool]:
    """Arms first, then realms' names, then as many cities' as fit. Tells of each realm whether it was named."""
    crowded = len(scene.powers) > CROWD
    side, size = (56, 31) if crowded else (76, 46) if len(scene.powers) <= 9 else (62, 36)
    radius = round(min(9, 3.5 + layout.cell.width * 0.14))
    towns = () if crowded else scene.towns
    for town in towns:
        power = scene.powers[town.owner]
        symbol = free_symbol(radius) if power.faint else town_symbol(radius, power.colour, town.capital)
        symbol.stamp(canvas, layout.centre(town.tile))
    dots = {town.tile: Box.around(layout.centre(town.tile), (radius * 2.4, radius * 2.4)) for town in towns}
    hearts = _hearts(layout, scene)
    cities = Counter(town.owner for town in towns)
    scales = {nation: 0.7 if 0 < cities[nation] <= _SMALL_REALM else 1 for nation in hearts}
    arms = {
        nation: _arms(canvas, space, scene.powers[nation], heart, round(side * scales[nation]), dots)
        for nation, heart in hearts.items()
    }
    named = {
        nation: _name(canvas, space, scene.powers[nation], arms[nation], round(size * scales[nation]), crowded)
        for nation in sorted(arms, key=lambda nation: -scene.powers[nation].score)
    }
    towns = tuple(town for town in towns if not any(map(dots[town.tile].overlaps, space.taken)))
    space.taken += dots.values()
    for town in sorted(towns, key=lambda town: (not town.capital, scene.powers[town.owner].faint, -town.size)):
        free = scene.powers[town.owner].faint
        if layout.cell.width >= (24 if free else 18) or town.capital:
            scale, ink = (0.48, SEPIA) if free else (0.62 if town.capital else 0.52, INK)
            _beside(canvas, space, dots[town.tile], haloed(town.name, round(size * scale), ink, "italic"))
    return named


def _hearts(layout: Layout, scene: Scene) -> dict[NationId, Point]:
    """The middle of the cities that lie about each realm's most central one, so never the sea between two halves."""
    realms: defaultdict[NationId, list[Point]] = defaultdict(list)
    for town in scene.towns:
        if town.owner != FREE:
            realms[town.owner].append(layout.centre(town.tile))
    hearts = {}
    for nation, places in sorted(realms.items(), key=lambda realm: (len(realm[1]), realm[0])):
        _, middle = min((sum(dist(place, other) for other in places), place) for place in places)
        near = [place for place in places if dist(place, middle) <= layout.cell.width * 5]
        hearts[nation] = sum(x for x, _ in near) / len(near), sum(y for _, y in near) / len(near)
    return hearts


def _arms(canvas: Image.Image, space: Space, power: Power, heart: Point, side: int, dots: dict[int, Box]) -> Box:
    """Near the heart, where they cover the fewest cities, and a little above it to leave room for the name."""
    size, x, y = (side * 9 // 10, side), heart[0], heart[1] - side * 0.2
    near = list(filter(Box.around(heart, (side * 4, side * 4)).overlaps, dots.values()))
    places = [(x + dx * side / 4, y + dy * side / 4) for dx, dy in _STEPS]
    places.sort(key=lambda at: dist(at, (x, y)) + side * sum(map(Box.around(at, size).overlaps, near)))
    box = space.claim(size, places) or space.inside(size, heart)
    rim = shield(power, side + 6)
    paper = Image.new("RGBA", rim.image.size, WHITE)
    paper.putalpha(rim.image.getchannel("A"))
    layered(Sprite(paper, rim.left, rim.top), shield(power, side)).stamp(canvas, box.centre)
    return box


def _name(canvas: Image.Image, space: Space, power: Power, arms: Box, size: int, crowded: bool) -> bool:
    """It touches its arms, so that it cannot be taken for a neighbour's, and shrinks or is left out to do so."""
    words = power.name if crowded else power.name.upper()
    sizes = (round(size * scale) for scale in (1, 0.86, 0.72))
    return any(_beside(canvas, space, arms, haloed(words, each, INK, "bold")) for each in sizes)


def _beside(canvas: Image.Image, space: Space, sign: Box, label: Sprite) -> bool:
    (x, y), (width, height) = sign.centre, label.image.size
    across, down = (width + sign.width) / 2 + 1, (height + sign.height) / 2 + 1
    places = [(x + shift * width, y + way * down) for way in (1, -1) for shift in (0, 0.14, -0.14, 0.28, -0.28)]
    if box := space.claim((width, height), [*places, (x + across, y), (x - across, y)]):
        label.stamp(canvas, box.centre)
    return box is not None
