"""Leave nations at peace to the caretaker for five turns, and count the cities lost. Exits 1 if there is any.

python scripts/survey_caretaker.py [--seeds 100] [--first 0]
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.support.absences import leave, stages

NATIONS, STAGES = 4, (4, 12, 22, 34, 48)


def survey(seed: int) -> tuple[Counter, list[str]]:
    """The seeds go round both rulesets. At each stage half of the nations are left, and the others play on."""
    name, total, losses = ("epochs", "realms")[seed % 2], Counter(), []
    rules, worlds = stages.__wrapped__(name, seed, STAGES, NATIONS)
    for at, world in enumerate(worlds):
        tally, lost = leave(rules, world, list(world.standings)[at % 2 :: 2])
        total += tally
        losses += [f"Seed {seed}, {name}, left at turn {world.turn}, {line}" for line in lost]
    return total, losses


def measure(seeds: range) -> bool:
    total, lost = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for tally, losses in pool.map(survey, seeds):
            total += tally
            lost += len(losses)
            print(*losses, sep="\n", end="\n" * bool(losses), flush=True)
    print(f"{len(seeds)} games, {total['absences']} absences at peace, {total['orders']} orders by the caretaker")
    print(f"Cities kept: {total['cities']}. Cities lost: {lost}")
    return total["absences"] > 0 and not lost


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="The first seed.")
    options = parser.parse_args()
    sys.exit(not measure(range(options.first, options.first + options.seeds)))
