"""`hegemon load-test`: many campaigns fall due at once, on the real bot, while players tap."""

import sys
from typing import Annotated

import typer

from hegemon_bot.cli.output import fail, print_json

INTERRUPTED = 130


def load_test(
    campaigns: Annotated[int, typer.Option(min=1, max=10_000, help="How many fall due at once.")] = 1000,
    turns: Annotated[int, typer.Option(min=10, max=120, help="How long they are. All stages occur alike.")] = 60,
    taps: Annotated[int, typer.Option(min=1, max=100, help="Taps a second. One in five draws a map.")] = 10,
    calm: Annotated[int, typer.Option(min=0, max=600, help="Seconds of taps before the deadline.")] = 40,
    minutes: Annotated[int, typer.Option(min=1, max=600, help="When to stop waiting for gazettes.")] = 15,
    json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Time the bot when many campaigns fall due at once. It uses the local table, and touches none of your games."""
    import asyncio

    import msgspec

    from hegemon_bot.cli.load.positions import play_games
    from hegemon_bot.cli.load.process import LoadError
    from hegemon_bot.cli.load.report import Report, print_report
    from hegemon_bot.cli.load.run import Plan, Progress, run
    from hegemon_bot.cli.stopping import until_signalled

    if sys.platform != "linux":
        fail("The load test reads memory and CPU time from /proc, so it runs only on Linux.")
    progress, reports = Progress(), list[Report]()

    async def measure() -> None:
        progress.tell("Rivals play the games that the campaigns are taken from", now=True)
        games = await play_games(campaigns, turns, lambda done: progress.tell(f"{done:,} turns played"))
        reports.append(await run(games, Plan(campaigns, taps, calm, 60 * minutes), progress))

    try:
        asyncio.run(until_signalled(measure()))
    except LoadError as error:
        fail(str(error))
    if not reports:
        typer.echo("Stopped before the end, so there is no report.", err=True)
        raise typer.Exit(INTERRUPTED)
    if json:
        print_json(msgspec.to_builtins(reports[0]) | {"budgets": reports[0].budgets()})
    else:
        print_report(reports[0])
