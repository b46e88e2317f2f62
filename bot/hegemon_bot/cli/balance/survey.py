"""`hegemon simulate --seeds`: plays the games, keeps them, and reports."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path

import typer
from msgspec.structs import replace

from hegemon_bot.cli import game_files
from hegemon_bot.cli.balance.outcomes import Options, Outcome
from hegemon_bot.cli.balance.report import as_html
from hegemon_bot.cli.balance.results import add_result, check_results, read_results
from hegemon_bot.cli.balance.sections import as_text
from hegemon_bot.cli.balance.summary import summarize
from hegemon_bot.cli.balance.workers import cores, play_seeds
from hegemon_bot.cli.output import fail, print_json, progress
from hegemon_bot.cli.ruleset_options import rules_from
from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.schema import Ruleset

PAGE = "index.html"
FAULTY, INTERRUPTED = 1, 130


def survey(
    options: Options,
    seeds: range,
    jobs: int | None,
    results: Path | None,
    combine: Sequence[Path],
    report: Path | None,
    *,
    json: bool,
) -> None:
    outcomes = [outcome for path in combine for outcome in read_results(path)]
    options = _settled(options, seeds[0]) if seeds else options
    rules = _ruleset({each.options.ruleset for each in outcomes} | ({options.ruleset} if seeds else set()))
    if report:
        _make_folder(report)
    if results:
        check_results(results)
    status = _play(options, seeds, jobs or cores(), results, outcomes)
    latest = {(each.options.typed(), each.seed): each for each in outcomes}
    summary = summarize([latest[key] for key in sorted(latest)], rules)
    if json:
        print_json(summary)
    else:
        print(as_text(summary))
    if report:
        game_files.write_whole(report / PAGE, as_html(summary).encode())
        typer.echo(f"The report is in {report / PAGE}", err=True)
    raise typer.Exit(FAULTY if summary.faults else status)


def _settled(options: Options, seed: int) -> Options:
    """With the defaults written out. Options that make no game are refused here, before any worker starts."""
    world = options.game(seed).world
    kinds, seats = [name.strip().lower() for name in options.rivals.split(",")], len(world.standings)
    if len(kinds) > seats:
        fail(f"--rivals names {len(kinds)} rivals for {seats} seats. Name fewer, or raise --nations.")
    return replace(options, nations=seats, turns=world.terms.last_turn, rivals=",".join(kinds))


def _ruleset(names: set[str]) -> Ruleset:
    if not names:
        fail("Those files hold no games. Play some with --seeds and --results.")
    if len(names) > 1:
        fail(f"Games of {listing(sorted(names))} cannot be counted together. Combine one ruleset at a time.")
    return rules_from(*names)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        fail(f"Cannot make the folder {folder}: {error.strerror}. Choose another for --report.")
    game_files.check_writable(folder / PAGE)


def _play(options: Options, seeds: range, jobs: int, results: Path | None, outcomes: list[Outcome]) -> int:
    """Adds to the outcomes, and gives the exit status that the way it stopped calls for."""
    before = len(outcomes)
    try:
        with closing(play_seeds(options, seeds, jobs)) as games:
            for outcome in progress(games, len(seeds), f"Playing {len(seeds):,} games"):
                outcomes.append(outcome)
                if results:
                    add_result(results, outcome)
                if fault := outcome.fault:
                    typer.echo(f"Seed {fault.seed} went wrong on turn {fault.turn}. The rest go on.", err=True)
    except KeyboardInterrupt:
        cause, status = "Stopped", INTERRUPTED
    except BrokenExecutor:
        cause, status = "A worker was killed, perhaps for want of memory: try fewer --jobs. Stopped", FAULTY
    else:
        return 0
    typer.echo(f"{cause} after {len(outcomes) - before:,} of {len(seeds):,} games, which are counted.", err=True)
    return status
