"""Lets a seeded monkey loose on the real bot at the local table, and prints each fault and what was never reached.

Run it from the project's root, as `python -m scripts.monkey`. It exits 1 if there was a fault.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from hegemon_bot.campaigns.workers.pool import Workers
from tests.support.bot import Host, ManualClock
from tests.support.monkey import Monkey, everything
from tests.support.table import open_table
from tests.support.troupes import SCENES, stage


async def episode(workers, scene, seed, options, until):
    clock, save = ManualClock(), options.save and options.save.read_bytes()
    with TemporaryDirectory() as folder:
        async with (
            open_table(clock=clock, requests_per_second=10_000, answer_within=120, patience=600) as table,
            Host(table, clock, workers, Path(folder, "hegemon.db")) as host,
        ):
            people = await stage(host, scene, seed, pictures=options.pictures, save=save)
            monkey = Monkey(host, people, seed)
            while (done := len(monkey.diary)) < options.actions and time.monotonic() < until:
                known = len(monkey.faults)
                faults = (await monkey.play(done + 1))[known:]
                if options.verbose:
                    print(*monkey.diary[done:], sep="\n", flush=True)
                for fault in faults:
                    print(*fault.after, f"{fault.kind.upper()}: {fault.detail}", sep="\n", flush=True)
    return monkey


def report(reached):
    kinds = {"/": "Commands", ">": "Steps of the council", "": "Other buttons, menus and forms"}
    for sign, title in kinds.items():
        names = sorted(name for name in everything() if (name[0] if name[0] in kinds else "") == sign)
        missed = [name.removeprefix("> ") for name in names if not reached[name]]
        print(f"{title}: {len(names) - len(missed)} of {len(names)}. Not reached: {', '.join(missed) or 'none'}.")


async def main(options):
    reached, faults, actions = Counter(), 0, 0
    until = time.monotonic() + 60 * options.minutes
    with Workers(1) as workers:
        for seed in range(options.first, options.first + options.count):
            scene = options.scene or SCENES[seed % len(SCENES)]
            monkey = await episode(workers, scene, seed, options, until)
            reached.update(monkey.reached)
            faults, actions = faults + len(monkey.faults), actions + len(monkey.diary)
            print(f"Seed {seed}, {scene}: {len(monkey.diary)} actions, {len(monkey.faults)} faults", flush=True)
            if time.monotonic() >= until:
                break
    report(reached)
    print(f"{actions:,} actions, {faults} faults.")
    return faults > 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=len(SCENES), help="how many seeds, each with a new bot")
    parser.add_argument("--actions", type=int, default=400, help="for each seed")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after so long, and report")
    parser.add_argument("--scene", choices=SCENES, help="if not each in turn")
    parser.add_argument("--save", type=Path, help="a game for the scenes that import one: war and alone")
    parser.add_argument("--pictures", action="store_true", help="nobody begins with text only, which is far faster")
    parser.add_argument("--verbose", action="store_true", help="list every action")
    sys.exit(asyncio.run(main(parser.parse_args())))
