"""How large a map is for its nations, and how small it may be."""

from math import ceil, sqrt

from hegemon_engine.model.game import SetupError
from hegemon_engine.ruleset.land import MapRules

OCEAN_RIM = 2
"""The tiles of open water along every edge."""

_SHORTEST_SIDE = 24
_USUAL_LAND_SHARE = 0.55
_LEAST_ROOM = 210
"""The tiles inside the rim that each nation needs, land and water together."""


def default_size(rules: MapRules, nations: int) -> tuple[int, int]:
    """Width and height, a little wider than high."""
    room = max(rules.land_per_nation / _USUAL_LAND_SHARE, _LEAST_ROOM) * nations
    height = ceil(sqrt(room / 1.2))
    width, height = (max(side + 2 * OCEAN_RIM, _SHORTEST_SIDE) for side in (ceil(room / height), height))
    return min(width, rules.largest), min(height, rules.largest)


def check_size(rules: MapRules, size: tuple[int, int], nations: int) -> None:
    width, height = size
    if max(size) > rules.largest:
        raise SetupError(f"A map of {width} × {height} is too large. Choose sides of at most {rules.largest} tiles.")
    if min(size) < _SHORTEST_SIDE or (width - 2 * OCEAN_RIM) * (height - 2 * OCEAN_RIM) < _LEAST_ROOM * nations:
        side = max(ceil(sqrt(_LEAST_ROOM * nations)) + 2 * OCEAN_RIM, _SHORTEST_SIDE)
        raise SetupError(
            f"A map of {width} × {height} is too small for {nations} nations. "
            f"Choose at least {side} × {side}, or leave the size out to have it fitted."
        )
