"""Paints what a layer adds: tints under the scenery, patterns and outlines over it, and figures on top."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageChops

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, figure
from hegemon_engine.ruleset.land import Landscape
from hegemon_renderer.pillow import lettering, tokens
from hegemon_renderer.pillow.borders import outline
from hegemon_renderer.pillow.coast import Coast
from hegemon_renderer.pillow.heraldry import pattern_mask
from hegemon_renderer.pillow.layout import FAR, NEAR, Box, Layout, Space
from hegemon_renderer.pillow.palette import INK, WHITE, darker, ink_on
from hegemon_renderer.pillow.pen import Pen, Sprite
from hegemon_renderer.pillow.sampling import Bytes, Field, layer
from hegemon_renderer.pillow.sprite_cache import stored
from hegemon_renderer.scene.land import edges_of
from hegemon_renderer.scene.look import Layer
from hegemon_renderer.scene.model import LANDSCAPES, Colour, Pattern, Scene
from hegemon_renderer.scene.overlays import DANGER, TEMPERS, Harvest, Overlay, good
from hegemon_renderer.words.names import points

_RICH = 6 * UNIT
"""A tile that gives this much in all has the deepest tint."""
_ITEMISED = 60
"""On a narrower tile, only the chief yield is written."""


def tint_ground(image: Image.Image, field: Field, coast: Coast, scene: Scene, overlay: Overlay) -> None:
    """In the field's samples. Over water a tint is only a hint, unless it warns of danger."""
    inks = _inks(scene, overlay, field.layout.cell.width)
    if inks[:, 3].any():
        tints = Image.frombytes("RGBA", field.size, inks.view(np.uint32).take(field.true_tiles).tobytes())
        opacity = tints.getchannel("A")
        if not overlay.threats:
            opacity = ImageChops.multiply(opacity, coast.land.point([60 + level * 195 // 255 for level in range(256)]))
        image.paste(tints.convert("RGB"), mask=opacity)


def paint_patterns(canvas: Image.Image, field: Field, scene: Scene, overlay: Overlay) -> None:
    """Each realm in its pattern on the political layer, and hatching over what is in danger."""
    layout, ground = field.layout, scene.ground
    if scene.look.layer is Layer.POLITICAL:
        owners = (layer(ground.owner) * (layer(ground.landscape) != LANDSCAPES.index(Landscape.SEA)))[field.true_tiles]
        for nation, power in scene.powers.items():
            if power.pattern != "plain" and not power.faint:
                _hatch(canvas, field, owners == nation, power.pattern, power.colour, 50)
    if overlay.threats:
        _hatch(canvas, field, np.isin(field.true_tiles, list(overlay.threats)), "bends", DANGER, 52)
        _surround(canvas, layout, set(overlay.threats), DANGER, 0.7)
    if layout.cell.width >= FAR:
        for each in overlay.allegiances:
            _surround(canvas, layout, set(each.land), darker(TEMPERS[each.temper], 0.15), 0.6)


def paint_harvests(canvas: Image.Image, layout: Layout, scene: Scene, overlay: Overlay) -> None:
    towns, width = {town.tile for town in scene.towns}, layout.cell.width
    for tile, harvest in overlay.harvests.items() if width >= FAR + 8 else ():
        if harvest and tile not in towns:
            _harvest(harvest if width >= _ITEMISED else (_chief(harvest),), width).stamp(canvas, layout.centre(tile))


def figures(layout: Layout, scene: Scene, overlay: Overlay, space: Space) -> Iterator[tuple[Sprite, Box]]:
    """A tag over each city that the layer has a figure for, where there is room. The worst claim theirs first."""
    width = layout.cell.width
    size = round(min(50, 20 + width * 0.17))
    tags = [
        (each.tile, _loyalty(each.loyalty, each.change, TEMPERS[each.temper], size))
        for each in sorted(overlay.allegiances, key=lambda each: (not each.own, each.loyalty * (1 if each.own else -1)))
    ]
    tags += [
        (town.tile, tokens.tag("alert", tokens.brief(overlay.threats[town.tile]), DANGER, size))
        for town in scene.towns
        if town.own and town.tile in overlay.threats
    ]
    for tile, sprite in tags if width >= FAR else ():
        x, y = layout.centre(tile)
        rise = sprite.image.height / 2 + width * (0.4 if width >= NEAR else 0.25)
        if box := space.claim(sprite.image.size, [(x, y - rise), (x, y + rise)]):
            yield sprite, box


@stored
def chip(icon: str, colour: Colour, size: int) -> Sprite:
    """A resource's sign, without an amount."""
    pen = Pen(size)
    pen.slab((0, 0), 1, 1, 0.26, colour)
    pen.write((0, 0), lettering.icon(icon, round(size * 0.76)), WHITE)
    return pen.sprite()


def _inks(scene: Scene, overlay: Overlay, width: int) -> Bytes:
    """The colour and opacity of each tile's tint."""
    chosen, inks = scene.look.layer, np.zeros((scene.ground.grid.size, 4), np.uint8)
    strengths = {Layer.POLITICAL: 80 if width >= NEAR else 120, Layer.ALL: 56 * (width < NEAR)}
    if strength := strengths.get(chosen):
        table = np.zeros((256, 4), np.uint8)
        for nation, power in scene.powers.items():
            table[nation] = *power.colour, 0 if power.faint else strength
        inks = table[layer(scene.ground.owner)]
    for tile, harvest in overlay.harvests.items():
        if harvest:
            total = min(_RICH, sum(amount for _, amount in harvest))
            inks[tile] = *good(_chief(harvest)[0]).colour, (70 if width >= _ITEMISED else 170) * total // _RICH
    for each in sorted(overlay.allegiances, key=lambda each: each.own):
        inks[list(each.land)] = *TEMPERS[each.temper], 130 if width >= NEAR else 200
    inks[list(overlay.threats)] = *DANGER, 40
    return inks


def _chief(harvest: Harvest) -> tuple[str, Milli]:
    return max(harvest, key=lambda each: each[1])


def _hatch(canvas: Image.Image, field: Field, where: np.ndarray, pattern: Pattern, ink: Colour, opacity: int) -> None:
    rows, columns = (np.flatnonzero(where.any(axis)).tolist() for axis in (1, 0))
    if rows:
        part = Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)
        box = Box(*(side * field.step for side in part))
        land = Image.fromarray(where.astype(np.uint8) * opacity).crop(part)
        land = land.resize((box.width, box.height), Image.Resampling.NEAREST)
        period = min(32, max(12, field.layout.cell.width // 4))
        canvas.paste(ink, box, ImageChops.multiply(land, pattern_mask(pattern, box, period)))


def _surround(canvas: Image.Image, layout: Layout, tiles: set[Tile], colour: Colour, weight: float) -> None:
    for tile, outside in edges_of(layout.grid, tiles):
        outline(layout.cell, outside, colour, weight).stamp(canvas, layout.centre(tile))


@stored
def _harvest(harvest: Harvest, width: int) -> Sprite:
    """Side by side, each amount under its resource's sign."""
    size = min(width * (0.36 if width >= _ITEMISED else 0.5), width * 0.86 / len(harvest), 58)
    pen, tall = Pen(size, len(harvest) + 0.2, 2.1), width >= _ITEMISED
    for place, (resource, amount) in enumerate(harvest):
        (icon, colour), x, words = good(resource), place - (len(harvest) - 1) / 2, figure(amount)
        pen.slab((x, 0), 0.94, 1.8 if tall else 1.1, 0.3, colour)
        written = lettering.text(words, max(6, round(size * min(1, 1.45 / len(words)))))
        pen.write((x, 0.38 * tall), written, WHITE)
        if tall:
            pen.write((x, -0.44), lettering.icon(icon, round(size * 0.74)), WHITE)
    return pen.sprite()


@stored
def _loyalty(loyalty: int, change: int, colour: Colour, size: int) -> Sprite:
    words = lettering.text(points(loyalty), size)
    across = words.width / size + 0.4 + 0.66 * bool(change)
    pen, ink = Pen(size, across + 0.3, 1.6), ink_on(colour)
    pen.slab((0, 0), across + 0.14, 1.34, 0.36, INK if ink == INK else WHITE)
    pen.slab((0, 0), across, 1.2, 0.3, colour)
    pen.write((-0.33 * bool(change), 0), words, ink)
    if change:
        x, rise = across / 2 - 0.48, 0.24 if change > 0 else -0.24
        pen.shape([(x - 0.28, rise), (x + 0.28, rise), (x, -rise)], ink)
    return pen.sprite()
