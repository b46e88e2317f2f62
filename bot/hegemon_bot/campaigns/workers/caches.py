"""Keeps a process that serves many campaigns from filling its memory with those it has finished with.

The engine's caches are sized for one turn of the largest game. Full, they take 150 MB and keep old rulesets alive,
and little in them is of use to the next campaign.
"""

import sys
from itertools import count

from hegemon_engine.ruleset.schema import Ruleset

EMPTIED_EVERY = 20
"""In worlds and rulesets read."""
_LARGE = 128
"""Smaller caches hold the few things that are slow to make, such as grids and compiled mods."""

_read = count(1)


def make_room() -> None:
    """Call it before reading a world or a ruleset. Now and then it empties the engine's caches."""
    if next(_read) % EMPTIED_EVERY:
        return
    modules = [module for name, module in sys.modules.copy().items() if name.startswith("hegemon_engine.")]
    for function in (each for module in modules for each in vars(module).copy().values()):
        if hasattr(function, "cache_clear") and (
            (function.cache_parameters()["maxsize"] or 0) >= _LARGE or _takes_rules(function.__annotations__)
        ):
            function.cache_clear()


def _takes_rules(annotations: dict[str, object]) -> bool:
    return any(kind is Ruleset for name, kind in annotations.items() if name != "return")
