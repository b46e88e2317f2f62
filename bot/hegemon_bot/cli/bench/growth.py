"""How a turn's time and memory grow with nations and cities. Each world is played in a process of its own."""

import gc
import re
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

from msgspec import Struct
from msgspec.structs import replace

from hegemon_bot.cli.bench.turns import SEED
from hegemon_bot.cli.bench.war_worlds import crowd
from hegemon_bot.cli.output import progress
from hegemon_bot.cli.simulate import play_out
from hegemon_engine import load_ruleset
from hegemon_engine.model.game import Entrant, Fog, Setup
from hegemon_engine.saves.games import seeded_game

WORLDS = ((14, 100, 16), (64, 215, 16), (14, 215, 160))
"""Nations, the map's side, and cities a nation. The first is what the others are measured against."""
SMALL_WORLDS = ((2, 32, 4), (4, 44, 4))


class Crowd(Struct):
    nations: int
    size: str
    cities: int
    armies: int
    cpu_ms: float
    peak_mb: int | None
    """Of the whole process. Only Linux tells it."""
    to_linear: float = 1
    """The time for each city, against the first world's."""


def time_growth(worlds: tuple[tuple[int, int, int], ...], turns: int) -> list[Crowd]:
    with ProcessPoolExecutor(
        1, get_context("spawn"), gc.set_threshold, gc.get_threshold(), max_tasks_per_child=1
    ) as pool:
        jobs = [pool.submit(_play, *world, turns) for world in worlds]
        crowds = [job.result() for job in progress(jobs, len(jobs), "Playing crowded worlds")]
    usual = crowds[0].cpu_ms / crowds[0].cities
    return [replace(each, to_linear=round(each.cpu_ms / each.cities / usual, 2)) for each in crowds]


def _play(nations: int, side: int, each: int, turns: int) -> Crowd:
    """The first turn, in which everybody sets out at once and every cache is empty, is not timed."""
    rules, setup = load_ruleset("epochs"), Setup((Entrant(),) * nations, fog=Fog.RUMOUR, size=(side, side))
    game = replace(seeded_game(replace(rules, free_cities=None), setup, SEED), rules=rules)
    crowd(game.world, rules, each)
    moments = list(islice(play_out(game), 1, 1 + turns))
    spent = round(mean(moment.cpu_ms for moment in moments), 1)
    return Crowd(nations, f"{side}x{side}", moments[-1].cities, moments[-1].armies, spent, _peak_mb())


def _peak_mb() -> int | None:
    """Not from `getrusage`, whose figure a child inherits from its parent."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 // 10**6 if found else None


def print_growth(crowds: list[Crowd]) -> None:
    print(f"\n{'A turn of a crowded world at war':<46}{'CPU ms':>8}{'x linear':>9}{'Cities':>8}{'Armies':>8}{'MB':>6}")
    for each in crowds:
        figures = f"{each.cpu_ms:>8}{each.to_linear:>9}{each.cities:>8}{each.armies:>8}{each.peak_mb or '-':>6}"
        print(f"{f'epochs, {each.nations} nations, {each.size}':<46}{figures}")
