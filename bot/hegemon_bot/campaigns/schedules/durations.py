"""Lengths of time, as people type and read them."""

import re
from datetime import timedelta

from hegemon_bot.campaigns.errors import ScheduleError
from hegemon_bot.campaigns.schedules.reading import as_said, seconds_in

SHORTEST = timedelta(minutes=1)
LONGEST = timedelta(days=30)
_EXAMPLES = "“30m”, “3h” or “2 days”"


def read_duration(text: str) -> timedelta:
    said = re.sub(r"^(\+ ?|by |for )?(an? |one )?", "", as_said(text))
    if (seconds := seconds_in(said)) is None:
        raise ScheduleError(f"“{text.strip()}” is not a length of time. Write it like {_EXAMPLES}.")
    if not SHORTEST.total_seconds() <= seconds <= LONGEST.total_seconds():
        raise ScheduleError(f"Give from 1 minute to {LONGEST.days} days, as in {_EXAMPLES}.")
    return timedelta(minutes=round(seconds / 60))


def write_duration(length: timedelta) -> str:
    """In its largest unit and the next, as in "1 day 6 hours"."""
    minutes = max(length // SHORTEST, 1)
    parts = {"day": minutes // 1440, "hour": minutes // 60 % 24, "minute": 0 if minutes >= 1440 else minutes % 60}
    return " ".join(f"{amount} {unit}{'s' * (amount > 1)}" for unit, amount in parts.items() if amount)
