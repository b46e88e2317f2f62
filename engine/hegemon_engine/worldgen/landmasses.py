"""Ready-made landmasses: a sketch is stretched over the map, and its coast is frayed a little differently each game."""

from dataclasses import replace

import numpy as np

from hegemon_engine.ruleset.maps import Landmass
from hegemon_engine.worldgen.canvas import Canvas, Field, Mask, rank, tiles_in
from hegemon_engine.worldgen.coast import Coast, Home, finish_coast, inside_rim
from hegemon_engine.worldgen.sizes import OCEAN_RIM


def draw_landmass(canvas: Canvas, landmass: Landmass, area: int, nations: int, *, ships: bool) -> Coast:
    """Nations share its lands by size. Without ships, all start on the largest."""
    signs = np.array([list(row) for row in landmass.rows])
    stretch = canvas.grid.width / signs.shape[1]
    x, y = (axis + 1.3 * stretch * canvas.noise(3 * stretch) for axis in (canvas.x, canvas.y))
    height = _stretched(canvas, signs != "~", x, y) + 0.5 * canvas.noise(1 + 2 * stretch, roughness=0.7)
    inside = inside_rim(canvas)
    land = inside & (rank(height, inside) >= 1 - area / inside.sum())
    pieces = _pieces(canvas, land)[: None if ships else 1]
    shares = [0] * len(pieces)
    for _ in range(nations):
        shares[max(range(len(pieces)), key=lambda at: len(pieces[at]) / (shares[at] + 1))] += 1
    homes = [Home(canvas.mask(piece), share) for piece, share in zip(pieces, shares, strict=True) if share]
    coast = finish_coast(canvas, land, homes, isle_share=0.006)
    return replace(coast, ranges=_stretched(canvas, signs == "^", x, y))


def _stretched(canvas: Canvas, sketch: Mask, x: Field, y: Field) -> Field:
    """The sketch over all that is inside the rim, blended between its signs."""
    padded = np.pad(sketch, 1).astype(np.float64)
    (row, down), (column, right) = (
        np.divmod(np.clip(0.5 + signs * (at - OCEAN_RIM + 0.5) / (most + 1 - 2 * OCEAN_RIM), 0, signs + 0.99), 1)
        for at, most, signs in zip((y, x), (canvas.y.max(), canvas.x.max()), sketch.shape, strict=True)
    )
    i, j = row.astype(int), column.astype(int)
    upper, lower = (padded[line, j] * (1 - right) + padded[line, j + 1] * right for line in (i, i + 1))
    blended: Field = upper * (1 - down) + lower * down
    return blended


def _pieces(canvas: Canvas, land: Mask) -> list[list[int]]:
    """Largest first."""
    unseen = land.tolist()
    return sorted((canvas.piece(tile, unseen) for tile in tiles_in(land) if unseen[tile]), key=len, reverse=True)
