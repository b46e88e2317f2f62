"""What the land is like: its climates, its ranges and what grows on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hegemon_engine.ruleset.land import Climate, Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.canvas import Canvas, Field, Mask, rank
from hegemon_engine.worldgen.coast import Coast
from hegemon_engine.worldgen.sites import Site

_COLD_BELOW, _HOT_FROM = 0.2, 0.72
_HILLS_FROM, _MOUNTAINS_FROM = 0.77, 0.915
_GROWTH = {
    Climate.COLD: ((0.5, Landscape.TUNDRA),),
    Climate.TEMPERATE: ((0.32, Landscape.STEPPE), (0.68, Landscape.MEADOW)),
    Climate.HOT: ((0.4, Landscape.DESERT), (0.6, Landscape.STEPPE), (0.8, Landscape.MEADOW)),
}
"""What grows below each degree of moisture. Anything wetter is forest."""
_RIVER_MOISTURE = 0.14

_WARMTH_AT_HOME = {Climate.COLD: (0.0, 0.12), Climate.TEMPERATE: (0.32, 0.62), Climate.HOT: (0.82, 1.0)}
_MOISTURE_AT_HOME = {
    Landscape.SEA: (0.4, 0.62),
    Landscape.MEADOW: (0.42, 0.58),
    Landscape.STEPPE: (0.0, 0.17),
    Landscape.DESERT: (0.0, 0.15),
    Landscape.TUNDRA: (0.3, 0.38),
    Landscape.FOREST: (0.8, 1.0),
}
_RELIEF_AT_HOME = {Landscape.HILLS: (0.79, 0.86), Landscape.MOUNTAINS: (0.9, 0.97)}
_LOWLAND = (0.0, 0.75)


@dataclass(frozen=True, slots=True)
class Country:
    """Each field runs from about 0 to 1, evenly over the land."""

    warmth: Field
    moisture: Field
    relief: Field

    @property
    def mountains(self) -> Mask:
        return self.relief >= _MOUNTAINS_FROM

    def climates(self) -> list[Climate]:
        return [Climate(band) for band in np.digitize(self.warmth, (_COLD_BELOW, _HOT_FROM)).tolist()]

    def landscapes(self, land: Mask, rivers: Mask) -> list[Landscape]:
        """Rivers water their banks, and cut gorges through mountains."""
        moisture = self.moisture + _RIVER_MOISTURE * rivers
        relief = np.where(rivers, np.minimum(self.relief, _HILLS_FROM), self.relief)
        tiles = zip(land.tolist(), self.climates(), moisture.tolist(), relief.tolist(), strict=True)
        return [_landscape(*facts) if dry else Landscape.SEA for dry, *facts in tiles]


def shape_country(canvas: Canvas, coast: Coast, rules: Ruleset, sites: Sequence[Site]) -> Country:
    """Cold in the north and hot in the south, and about each capital bent toward its biome."""
    land = coast.land
    relief = rank(_ranges(canvas, coast, sites), land)
    warmth = rank(canvas.y / canvas.y.max() + 0.2 * canvas.noise(11), land)
    rain = canvas.noise(8, roughness=0.75) - 0.02 * np.minimum(coast.inland, 10) + 0.25 * canvas.blur(relief, 3)
    moisture = rank(rain, land)
    ragged = 1 + 1.2 * canvas.noise(3)
    for tile, key, _ in sites:
        biome = rules.biomes[key]
        near = np.maximum(canvas.halo(tile, 2.3, 3.5), np.clip(canvas.halo(tile, 2, 7) * ragged, 0, 1))
        warmth = _bend(warmth, canvas.halo(tile, 2.5, 7), _WARMTH_AT_HOME[biome.climate])
        moisture = _bend(moisture, near, _MOISTURE_AT_HOME.get(biome.landscape, (0.3, 0.75)))
        relief = _bend(relief, near, _RELIEF_AT_HOME.get(biome.landscape, _LOWLAND))
    return Country(warmth, moisture + 0.24 * (canvas.scatter() - 0.5), relief + 0.05 * (canvas.scatter() - 0.5))


def _ranges(canvas: Canvas, coast: Coast, sites: Sequence[Site]) -> Field:
    """Ridges follow the line where a swell is zero, and foothills flank them. Gaps in a ridge are its passes."""
    swell = canvas.noise(11, roughness=0.25)
    from_ridge = np.abs(swell) / (canvas.blur(canvas.slope(swell), 2) + 0.005)
    ridges = np.clip(1 - from_ridge / 2.3, 0, 1) * np.clip(0.7 + 1.5 * canvas.noise(13, roughness=0), 0, 1)
    if coast.ranges is not None:
        ridges = np.maximum(0.6 * ridges, coast.ranges * (1.2 + canvas.noise(3)))
    for site in sites:
        ridges *= 1 - canvas.halo(site.tile, 2, 5)
    passes = np.clip(4 * canvas.noise(2.5) - 0.7, 0, 1)
    crags = canvas.scatter()
    outcrops = np.where(crags > 0.95, 0.3 + 8 * (crags - 0.95), 0.1 * crags)
    ranges: Field = np.maximum(ridges * (1 - passes), outcrops) * np.minimum(0.55 + 0.15 * coast.inland, 1)
    return ranges


def _bend(field: Field, weight: Field, band: tuple[float, float]) -> Field:
    return field + weight * (np.clip(field, *band) - field)


def _landscape(climate: Climate, moisture: float, relief: float) -> Landscape:
    if relief >= _HILLS_FROM:
        return Landscape.MOUNTAINS if relief >= _MOUNTAINS_FROM else Landscape.HILLS
    return next((landscape for below, landscape in _GROWTH[climate] if moisture < below), Landscape.FOREST)
