"""Continents and islands: the map is cut into cells with straits between them, and a land rises in each."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from hegemon_engine.worldgen.canvas import Canvas, Field, Mask, tiles_in
from hegemon_engine.worldgen.coast import Coast, Home, finish_coast, inside_rim, rise, shelf, troughs

_CONTINENTS_FROM = (0, 0, 8, 18, 36)
"""One more continent for each of these that the number of nations reaches."""
_ISLAND_SHARES = (1, 1, 2)


def draw_continents(canvas: Canvas, area: int, nations: int) -> Coast:
    """Of unlike sizes, but nobody is alone on one if that can be helped."""
    count = min(nations, sum(nations >= least for least in _CONTINENTS_FROM))
    shares = [max(1, nations * 2 // (3 * count), min(2, nations // count))] * count
    draws = canvas.shuffled([at for at in range(count) for _ in range((at + 1) * nations)])
    for at in draws[: nations - sum(shares)]:
        shares[at] += 1
    shares = canvas.shuffled(shares)
    lands = _raise_lands(canvas, area, shares)
    homes = [Home(land, share) for land, share in zip(lands, shares, strict=True)]
    return finish_coast(canvas, np.logical_or.reduce(lands), homes, isle_share=0.04)


def draw_islands(canvas: Canvas, area: int, nations: int, room: int) -> Coast:
    """An island has about `room` tiles for each nation. On a map with islands to spare, the outer ones are empty."""
    shares: list[int] = []
    while (left := max(nations, area // room) - sum(shares)) > 0:
        shares.append(min(left, canvas.shuffled(_ISLAND_SHARES)[0] if nations > 3 else 1))
    lands = _raise_lands(canvas, area, shares)
    from_middle = canvas.span(canvas.x.max() / 2, canvas.y.max() / 2)
    homes = []
    for at in sorted(range(len(lands)), key=lambda at: from_middle[lands[at]].min(initial=np.inf)):
        homes.append(Home(lands[at], min(shares[at], nations)))
        nations -= homes[-1].nations
    return finish_coast(canvas, np.logical_or.reduce(lands), homes, isle_share=0.09)


def _raise_lands(canvas: Canvas, area: int, shares: Sequence[int]) -> list[Mask]:
    """A land for each share of the area."""
    usual = area // len(shares)
    scale = 3 + sqrt(usual) / 4
    x, y = (axis + 3.2 * scale * canvas.noise(3.5 * scale, roughness=0.4) for axis in (canvas.x, canvas.y))
    cells = _cut(canvas, x, y, inside_rim(canvas), shares)
    numbers = np.zeros(canvas.grid.size)
    for number, cell in enumerate(cells, start=1):
        numbers[cell] = number
    inside = inside_rim(canvas) & (canvas.slope(numbers) == 0)
    from_strait = canvas.steps(tiles_in(~inside), inside) - 1
    out = np.zeros(canvas.grid.size)
    for cell in cells:
        east, south = (axis[cell] - (axis[cell].min() + axis[cell].max()) / 2 for axis in (x, y))
        out[cell] = np.square(east / east.max()) + np.square(south / south.max())
    gulfs = troughs(canvas, scale) * np.clip(2 * out, 0.2, 1)
    height = canvas.noise(scale, roughness=0.55) - 0.5 * out - 0.35 * gulfs - shelf(canvas, from_strait, usual)
    areas = [area * share // sum(shares) for share in shares]
    return [rise(canvas, height, cell & inside, due) for cell, due in zip(cells, areas, strict=True)]


def _cut(canvas: Canvas, x: Field, y: Field, whole: Mask, shares: Sequence[int]) -> list[Mask]:
    """Halve it across its length, a little aslant, until there is a cell in proportion to each share."""
    if len(shares) == 1:
        return [whole]
    tiles, half = np.flatnonzero(whole), (len(shares) + canvas.shuffled((0, 1))[0]) // 2
    width, height = (np.ptp(np.sort(axis[tiles])[len(tiles) // 8 : -len(tiles) // 8]) for axis in (x, y))
    wide = width > 1.2 * height
    along, across = (x[tiles], y[tiles]) if wide else (y[tiles], x[tiles])
    slant = canvas.shuffled((-0.6, -0.3, 0.3, 0.6))[0]
    order = tiles[np.argsort(along + slant * across, kind="stable")]
    first = canvas.mask(order[: len(tiles) * sum(shares[:half]) // sum(shares)].tolist())
    return _cut(canvas, x, y, first, shares[:half]) + _cut(canvas, x, y, whole & ~first, shares[half:])
