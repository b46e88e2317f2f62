"""Rivers: rain runs downhill, gathers, and is drawn wherever enough of it flows."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

import numpy as np

from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.worldgen.canvas import Canvas, Field, Mask, tiles_in
from hegemon_engine.worldgen.climate import Country
from hegemon_engine.worldgen.coast import Coast

_RIVER_FLOW = 17
"""The rain that makes a river, in tiles of middling moisture."""
_BROOK_FLOW = 3.5
"""A river is followed upstream to its spring for as long as this much flows."""

Courses = dict[Tile, Tile]
"""The tile that each tile's water runs to."""


def run_rivers(canvas: Canvas, coast: Coast, country: Country, through: Sequence[Tile]) -> Courses:
    """Every river, from spring to water. One passes each of the tiles in `through`."""
    bumps = 0.6 * canvas.noise(3) + 0.3 * canvas.scatter()
    altitude = 0.08 * coast.inland + 0.9 * canvas.blur(country.relief) + bumps + country.mountains
    for tile in through:
        altitude -= 1.5 * canvas.halo(tile, 0, 1.5) + canvas.halo(tile, 0, 5) * (coast.inland > 1)
    downhill = _drain(canvas, coast.land, altitude)

    flow = (0.4 + 1.2 * np.clip(country.moisture, 0, 1)).tolist()
    feeders: dict[Tile, Tile] = {}
    for tile, below in reversed(downhill.items()):
        flow[below] += flow[tile]
        if below not in feeders or flow[tile] > flow[feeders[below]]:
            feeders[below] = tile

    mountains = country.mountains
    rivers: Courses = {}
    for tile in (*through, *(tile for tile in downhill if flow[tile] >= _RIVER_FLOW)):
        spring = feeders.get(tile, tile) if tile in through else tile
        while spring in feeders and flow[feeders[spring]] >= _BROOK_FLOW and not mountains[feeders[spring]]:
            spring = feeders[spring]
        while spring in downhill and spring not in rivers:
            rivers[spring] = downhill[spring]
            spring = downhill[spring]
    return rivers


def river_layer(grid: Grid, rivers: Courses) -> bytearray:
    layer = bytearray(grid.size)
    for tile, below in rivers.items():
        layer[tile] |= _bit(grid, tile, below)
        if below in rivers:
            layer[below] |= _bit(grid, below, tile)
    return layer


def _drain(canvas: Canvas, land: Mask, altitude: Field) -> Courses:
    """Flood the land from the water up, so that a hollow spills over its lowest lip. Mouths come first."""
    heights = altitude.tolist()
    flooded = (~land).tolist()
    front = [(-np.inf, tile) for tile in tiles_in(~land & canvas.beside(land))]
    heapify(front)
    downhill: Courses = {}
    while front:
        _, tile = heappop(front)
        for other in canvas.sides[tile]:
            if not flooded[other]:
                flooded[other] = True
                downhill[other] = tile
                heappush(front, (heights[other], other))
    return downhill


def _bit(grid: Grid, tile: Tile, toward: Tile) -> int:
    return next(1 << at for at, way in enumerate(grid.directions) if grid.step(tile, way) == toward)
