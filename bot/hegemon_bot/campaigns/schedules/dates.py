"""Reads the date of a start as people say it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from hegemon_bot.campaigns.errors import ScheduleError
from hegemon_bot.campaigns.schedules.reading import (
    OFFSET,
    TIME,
    as_said,
    fixed_zone,
    seconds_in,
    time_of,
    weekday,
    zone_of,
)
from hegemon_bot.campaigns.schedules.schedule import Schedule, Weekly

ADVICE = "Write the start like “friday 8pm Berlin”, “9 March 20:00 UTC” or “in 2h”."
FURTHEST = timedelta(days=366)

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = rf"(?P<month>{_MONTHS.replace(' ', '|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_DAY = r"(?<![\w:.])(?P<day>\d\d?)(?:st|nd|rd|th)?(?![\w:]|\.\d| ?[ap]\.?m\b)\.?"
_YEAR = r"(?:,? (?P<year>\d{4})\b)?"
_DATES = (
    re.compile(r"\b(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:t|\b)"),
    re.compile(r"\b(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})\b"),
    re.compile(rf"\b{_MONTH} {_DAY}{_YEAR}"),
    re.compile(rf"{_DAY} (?:of )?{_MONTH}{_YEAR}"),
)
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_FILLERS = {"on", "at", "in", "the", "this", "next", "time", "morning", "evening", "night"}


def read_date(text: str, now: datetime, schedule: Schedule, own: tzinfo | None = None) -> datetime:
    """The first moment after `now` that fits, in the zone that was meant.

    A time of day with no zone is in the writer's `own`. Whatever else is left out is the schedule's, or else UTC.
    """
    said, local = as_said(text), schedule if isinstance(schedule, Weekly) else None
    if said.startswith("in ") and (seconds := seconds_in(re.sub(r"^in (an? )?", "", said))) is not None:
        fitting = [now + timedelta(seconds=min(seconds, 2 * FURTHEST.total_seconds()))]
    else:
        fitting = list(_moments(said, now, local, own))
    if not (moment := next((each for each in fitting if each > now), None)):
        raise ScheduleError(f"“{text.strip()}” has already passed. Name a later start, or none to start by hand.")
    if moment - now > FURTHEST:
        raise ScheduleError(f"“{text.strip()}” is more than a year away. Name an earlier start.")
    return moment


def write_date(moment: datetime, schedule: Schedule) -> str:
    """As `read_date` reads it, to the minute."""
    zone = schedule.zone if isinstance(schedule, Weekly) else UTC
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M} {zone}"


def _moments(said: str, now: datetime, schedule: Weekly | None, own: tzinfo | None) -> Iterator[datetime]:
    dated = next(filter(None, (pattern.search(said) for pattern in _DATES)), None)
    rest = said.replace(dated[0], " ").strip() if dated else said
    rest = re.sub(r"(?<=\d)(z|utc)$", " utc", rest)
    if slashed := re.search(r"\d+/\d+", rest):
        raise ScheduleError(f"“{slashed[0]}” is read differently around the world, so name the month. {ADVICE}")
    offset, rest = OFFSET.search(rest), OFFSET.sub("", rest)
    times = [time_of(found) for found in TIME.finditer(rest)]
    words = [word for word in re.split(r"[ ,;@]+", TIME.sub(" ", rest)) if word.strip(".") and word not in _FILLERS]
    days = [word for word in words if word in _DAYS_AHEAD or weekday(word) is not None]
    place = " ".join(word for word in words if word not in days)
    if len(times) > 1 or len(days) > 1 or (offset and place) or not (times or days or dated):
        raise ScheduleError(f"“{said}” cannot be read as one moment. {ADVICE}")
    zone: tzinfo = schedule.zone if schedule and not place else zone_of(place, ADVICE)
    zone = fixed_zone(offset) if offset else own if own and times and not place else zone
    hours: tuple[time, ...] = tuple(times) or (schedule.times if schedule else ())
    if not hours:
        raise ScheduleError(f"“{said}” needs a time of day. {ADVICE}")
    today = now.astimezone(zone).date()
    dates = _dates(dated, today) if dated else [today + timedelta(days=ahead) for ahead in range(8)]
    if not (named := [each for each in dates if all(_is_called(each, day, today) for day in days)]):
        raise ScheduleError(f"“{said}” names two different days. Leave one of them out.")
    return (datetime.combine(day, hour, zone) for day in named for hour in hours)


def _dates(found: re.Match[str], today: date) -> list[date]:
    month = int(found["month"]) if found["month"].isdigit() else _MONTHS.split().index(found["month"]) + 1
    dates = []
    for year in [int(found["year"])] if found["year"] else [today.year, today.year + 1]:
        with suppress(ValueError):
            dates.append(date(year, month, int(found["day"])))
    if not dates:
        raise ScheduleError(f"The calendar has no “{found[0]}”. {ADVICE}")
    return [day for day in dates if day >= today][:1] or dates


def _is_called(day: date, word: str, today: date) -> bool:
    return (day - today).days == _DAYS_AHEAD[word] if word in _DAYS_AHEAD else day.weekday() == weekday(word)
