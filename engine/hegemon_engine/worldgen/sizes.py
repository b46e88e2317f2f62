"""How large a map is for its nations, how small it may be, and how much of it is land."""

from math import ceil, sqrt
from typing import NamedTuple

from hegemon_engine.core.grid import Shape
from hegemon_engine.model.game import SetupError
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.worldgen.lands import CONTINENTS, ISLANDS, MAINLAND

OCEAN_RIM = 2
"""The tiles of open water along every edge."""

_SHORTEST_SIDE = 24
_LEAST_LAND = 150
"""The tiles that each nation needs."""


class _Measures(NamedTuple):
    """The shares of the tiles inside the rim that are land: on a roomy map, a fitted one and a crowded one."""

    least: float
    usual: float
    most: float
    plenty: float = 1
    """A nation's land, against its due. Broken coasts leave less of it fit for cities."""
    aspect: float = 1.2
    smallest: int = 0
    """The fewest tiles that show its shape."""


_GENERATED = {
    MAINLAND: _Measures(0.44, 0.5, 0.625),
    CONTINENTS: _Measures(0.38, 0.41, 0.52, plenty=1.1, aspect=1.35),
    ISLANDS: _Measures(0.33, 0.36, 0.46, plenty=1.1, aspect=1.3),
}


def _measures(rules: Ruleset, land: str) -> _Measures:
    if not (landmass := rules.landmasses.get(land)):
        return _GENERATED[land]
    rows = landmass.rows
    signs = len(rows) * len(rows[0])
    share = 1 - landmass.sketch.count("~") / signs
    aspect = len(rows[0]) / len(rows) * (0.866 if rules.map.shape is Shape.HEX else 1)
    return _Measures(share, share, share, plenty=1.1, aspect=aspect, smallest=signs)


def land_due(rules: Ruleset, land: str) -> int:
    """The tiles for each nation."""
    return round(max(rules.map.land_per_nation, _LEAST_LAND) * _measures(rules, land).plenty)


def default_size(rules: Ruleset, land: str, nations: int) -> tuple[int, int]:
    """Width and height."""
    measures = _measures(rules, land)
    room = max(land_due(rules, land) * nations / measures.usual, measures.smallest)
    height = ceil(sqrt(room / measures.aspect))
    width, height = (max(side + 2 * OCEAN_RIM, _SHORTEST_SIDE) for side in (ceil(room / height), height))
    return min(width, rules.map.largest), min(height, rules.map.largest)


def land_area(rules: Ruleset, land: str, size: tuple[int, int], nations: int) -> int:
    """The nations' due, but never so little that a large map is empty or so much that a small one has no sea."""
    measures, room = _measures(rules, land), _room(size)
    return round(min(max(land_due(rules, land) * nations, room * measures.least), room * measures.most))


def check_size(rules: Ruleset, land: str, size: tuple[int, int], nations: int) -> None:
    (width, height), largest, measures = size, rules.map.largest, _measures(rules, land)
    if max(size) > largest:
        raise SetupError(f"A map of {width} × {height} is too large. Choose sides of at most {largest} tiles.")
    if min(size) < _SHORTEST_SIDE:
        raise SetupError(f"A map of {width} × {height} is too narrow. Choose sides of at least {_SHORTEST_SIDE} tiles.")
    each = ceil(_LEAST_LAND * measures.plenty / measures.most)
    if _room(size) < each * nations:
        side = max(ceil(sqrt(each * nations)) + 2 * OCEAN_RIM, _SHORTEST_SIDE)
        fewer = f"at most {_room(size) // each} nations"
        larger = f"at least {side} × {side}, or leave the size out to have it fitted"
        way_out = fewer if side > largest else f"{fewer}, or {larger}" if _room(size) // each > 1 else larger
        raise SetupError(
            f"A map of {width} × {height} is too small for {nations} nations on this land. Choose {way_out}."
        )


def _room(size: tuple[int, int]) -> int:
    width, height = size
    return (width - 2 * OCEAN_RIM) * (height - 2 * OCEAN_RIM)
