"""The commands that host games. Each imports what it needs itself, so that the other commands start fast."""

from datetime import UTC, datetime
from itertools import islice
from typing import Annotated

import typer

from hegemon_bot.cli.output import fail, print_json

MOST_DEADLINES = 1000


def run() -> None:
    """Run the bot on Discord, set up by .env or the environment."""
    from hegemon_bot.cli.serving import serve_discord, until_stopped

    until_stopped(serve_discord())


def play(
    port: Annotated[int, typer.Option(help="The port on 127.0.0.1.", show_default="any free one")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play in a browser, with no Discord and no token."""
    from hegemon_bot.cli.serving import serve_table, until_stopped

    until_stopped(serve_table(port, browser=browser))


def doctor() -> None:
    """Check the set-up, and print the link that invites the bot to a server."""
    from hegemon_bot.cli.doctor_checks import check_up

    check_up()


def deadlines(
    schedule: Annotated[str, typer.Argument(help="Such as 'daily at 20:00 Europe/Berlin' or 'every 12h'.")],
    after: Annotated[str | None, typer.Option(help="An ISO time, in UTC unless it says.", show_default="now")] = None,
    count: Annotated[int, typer.Option(help="How many to list.")] = 5,
    json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List when a schedule's deadlines fall, in UTC."""
    from hegemon_bot.campaigns.errors import ScheduleError
    from hegemon_bot.campaigns.schedules.reading import read_schedule

    if not 1 <= count <= MOST_DEADLINES:
        fail(f"--count must be from 1 to {MOST_DEADLINES:,}.")
    start = _instant(after) if after else datetime.now(UTC).replace(microsecond=0)
    try:
        instants = [each.isoformat() for each in islice(read_schedule(schedule).deadlines(start, start), count)]
    except ScheduleError as error:
        fail(str(error))
    except OverflowError:
        fail("Those deadlines fall outside the years 1 to 9999. Choose another --after.")
    if json:
        print_json(instants)
    else:
        print("\n".join(instants))


def _instant(text: str) -> datetime:
    try:
        instant = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        fail(f"--after cannot read {text!r}. Write it like 2026-03-28T12:00:00Z.")
    return instant if instant.tzinfo else instant.replace(tzinfo=UTC)
