"""How large a map is for its nations, and how small it may be."""

from math import ceil, sqrt

from hegemon_engine.model.game import SetupError
from hegemon_engine.ruleset.land import MapRules

OCEAN_RIM = 2
"""The tiles of open water along every edge."""

_SHORTEST_SIDE = 24
_LEAST_LAND_SHARE, _USUAL_LAND_SHARE, _MOST_LAND_SHARE = 0.44, 0.5, 0.62
_LEAST_ROOM = 240
"""The tiles inside the rim that each nation needs, land and water together."""


def default_size(rules: MapRules, nations: int) -> tuple[int, int]:
    """Width and height, a little wider than high."""
    room = max(rules.land_per_nation / _USUAL_LAND_SHARE, _LEAST_ROOM) * nations
    height = ceil(sqrt(room / 1.2))
    width, height = (max(side + 2 * OCEAN_RIM, _SHORTEST_SIDE) for side in (ceil(room / height), height))
    return min(width, rules.largest), min(height, rules.largest)


def mainland_area(rules: MapRules, size: tuple[int, int], nations: int, extra_percent: int) -> int:
    """The nations' due, but never so little that a large map is empty or so much that a small one has no sea."""
    room = _room(size)
    area = min(max(rules.land_per_nation * nations, room * _LEAST_LAND_SHARE), room * _MOST_LAND_SHARE)
    return round(area * (100 + extra_percent) / 100)


def check_size(rules: MapRules, size: tuple[int, int], nations: int) -> None:
    width, height = size
    if max(size) > rules.largest:
        raise SetupError(f"A map of {width} × {height} is too large. Choose sides of at most {rules.largest} tiles.")
    if min(size) < _SHORTEST_SIDE:
        raise SetupError(f"A map of {width} × {height} is too narrow. Choose sides of at least {_SHORTEST_SIDE} tiles.")
    if _room(size) < _LEAST_ROOM * nations:
        side = max(ceil(sqrt(_LEAST_ROOM * nations)) + 2 * OCEAN_RIM, _SHORTEST_SIDE)
        raise SetupError(
            f"A map of {width} × {height} is too small for {nations} nations. "
            f"Choose at least {side} × {side}, or leave the size out to have it fitted."
        )


def _room(size: tuple[int, int]) -> int:
    width, height = size
    return (width - 2 * OCEAN_RIM) * (height - 2 * OCEAN_RIM)
