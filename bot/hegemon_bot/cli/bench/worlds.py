"""World making: a whole new game, with its map, its free cities and what each nation first knows."""

from statistics import mean
from time import process_time

from msgspec import Struct

from hegemon_engine.core.grid import grid_of
from hegemon_engine.model.game import Entrant, Setup
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.worldgen.game import new_game
from hegemon_engine.worldgen.lands import lands_of


class WorldTimes(Struct):
    ruleset: str
    nations: int
    size: str
    """As asked for, or "fitted"."""
    cpu_ms: float
    slowest_ms: float


def time_worlds(ruleset: str, nations: int, size: tuple[int, int] | None, repeats: int) -> WorldTimes:
    """The worlds go round the kinds of land. Each pays for its own grid, as the first of its size does."""
    rules, times = load_ruleset(ruleset), []
    lands = list(lands_of(rules))
    for seed in range(repeats):
        grid_of.cache_clear()
        began = process_time()
        new_game(rules, Setup((Entrant(),) * nations, size=size, land=lands[seed % len(lands)]), bytes([seed]))
        times.append((process_time() - began) * 1000)
    asked = f"{size[0]}x{size[1]}" if size else "fitted"
    return WorldTimes(ruleset, nations, asked, round(mean(times), 1), round(max(times), 1))
