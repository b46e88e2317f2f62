"""Feeds seeded nonsense to the readers of rulesets, maps, sheets, times and saves, and prints each crash with its case.

Run it from the project's root, as `python -m scripts.fuzz figures`. It exits 1 if anything crashed or stalled.
"""

import argparse
import logging
import signal
import sys
import traceback
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from hegemon_bot.campaigns.modding.trials import with_map_file
from hegemon_engine.model.game import SetupError
from hegemon_engine.ruleset.checks.bounds import leaves
from hegemon_engine.ruleset.custom import read_ruleset
from hegemon_engine.ruleset.loading import RulesetError, load_ruleset, ruleset_names, tables_of
from tests.support import garbling
from tests.support.mutations import crowded, damaged, extension, extreme_figures, passing, play

PATIENCE = 10
"""Seconds of CPU for one game."""


def stall(*_):
    raise TimeoutError


def outcome_of(make, turns):
    def trial():
        rules = make()
        if turns:
            play(rules, turns)
        return "played" if turns else "passed"

    return tried(trial)


def tried(trial, *arguments):
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    try:
        return trial(*arguments)
    except RulesetError:
        return "refused"
    except SetupError:
        return "no fair world"
    except Exception as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if "hegemon_" in each.filename]
        return f"CRASH {error!r:.120} at " + " < ".join(f"{Path(f.filename).name}:{f.lineno}" for f in frames[:-5:-1])
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def at_the_edge(base, chosen, seed):
    if seed % 3 == 0:
        return extension(base, chosen)
    return crowded(extension(base, [(("diplomacy", "protection"), 0), *chosen]))


def figures(seeds, turns):
    """Many figures at once, each at one of its bounds. Two games in three are on a map where fighting starts early."""
    told = set()
    for seed in seeds:
        base = ("epochs", "realms", "epochs", "realms", "conqueror")[seed % 5]
        chosen, _ = passing(base, extreme_figures(base, seed, 45))
        outcome = outcome_of(partial(at_the_edge, base, chosen, seed), turns)
        while outcome.startswith("CRASH") and "Timeout" not in outcome and outcome not in told and chosen[1:]:
            halves = chosen[: len(chosen) // 2], chosen[len(chosen) // 2 :]
            guilty = (half for half in halves if outcome_of(partial(at_the_edge, base, half, seed), turns) == outcome)
            if not (fewer := next(guilty, None)):
                break
            chosen = fewer
        told.add(outcome)
        forms = {(key[0], key[-1]): f"{'.'.join(map(str, key))}={value}" for key, value in chosen}
        yield outcome, (seed, base, *forms.values())


def on_a_small_map(base, figures=(), remove=None):
    rules = extension(base, figures, remove)
    try:
        return crowded(rules)
    except (RulesetError, IndexError):
        return rules


def removals(seeds, turns):
    """All that can be taken from each table at once, and then each entry in turn."""
    tables = [
        (base, section, list(table))
        for base in ruleset_names()
        for section, table in tables_of(load_ruleset(base)).items()
        if isinstance(getattr(load_ruleset(base), section), dict)
    ]
    everything = [(base, section, keys[cut:]) for cut in (0, 1) for base, section, keys in tables]
    everything += [(base, section, [key]) for base, section, keys in tables for key in keys]
    for base, section, keys in everything[seeds.start : seeds.stop]:
        outcome = outcome_of(partial(on_a_small_map, base, remove={section: keys}), turns)
        yield outcome, (base, section, keys[:3])


def switches(seeds, turns):
    """Each flag turned over, each list emptied and each word left blank, one of each form at a time."""
    cases = {}
    for base in ruleset_names():
        for key, form, value in leaves(load_ruleset(base)):
            if isinstance(value, bool):
                cases.setdefault((base, form, value), (key, not value))
            elif isinstance(value, str) and value and not form.endswith(("name", "*")):
                cases.setdefault((base, form), (key, ""))
            for at, part in enumerate(key):
                if isinstance(part, int):
                    cases.setdefault((base, *form.split(".")[:at]), (key[:at], []))
    for (base, *_), change in list(cases.items())[seeds.start : seeds.stop]:
        yield outcome_of(partial(on_a_small_map, base, [change]), turns), (base, change)


def files(seeds, turns):
    samples = sorted(file for folder in ("rulesets", "maps") for file in Path("examples", folder).iterdir())
    for seed in seeds:
        file = samples[seed % len(samples)]
        data, base = damaged(file.read_bytes(), Random(seed)), "conqueror" if "passes" in file.name else "epochs"

        def make(file=file, data=data, base=base):
            return read_ruleset("x", data) if file.suffix == ".toml" else with_map_file(load_ruleset(base), "x", data)

        yield outcome_of(make, turns), (seed, file.name)


def sheets(seeds, _):
    return ((tried(garbling.try_sheet, seed), seed) for seed in seeds)


def times(seeds, _):
    """Schedules, dates, lengths of time and time zones."""
    return ((tried(garbling.try_time, seed), seed) for seed in seeds)


def saves(seeds, turns):
    """One in ten has damaged bytes, and the rest are well formed but absurd."""
    logging.disable(logging.WARNING)
    for seed in seeds:
        data, change = garbling.absurd_save(seed)
        yield tried(garbling.play_import, data if seed % 10 else damaged(data, Random(seed)), turns), (seed, change)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("figures", "removals", "switches", "files", "sheets", "times", "saves"))
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--turns", type=int, default=10, help="with 0, nothing is played")
    options, tally = parser.parse_args(), Counter()
    signal.signal(signal.SIGVTALRM, stall)
    for result, case in globals()[options.what](range(options.first, options.first + options.count), options.turns):
        if result.startswith("CRASH") and not tally[result]:
            print(result, case, sep="\n    ", flush=True)
        tally[result] += 1
    print(*(f"{count:>6} {result}" for result, count in tally.most_common()), sep="\n")
    sys.exit(any(result.startswith("CRASH") for result in tally))
