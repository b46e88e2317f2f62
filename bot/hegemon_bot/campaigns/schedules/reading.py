"""Reads a schedule as people say it."""

import re
import unicodedata
from datetime import UTC, time, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import fuzz, process

from hegemon_bot.campaigns.errors import ScheduleError
from hegemon_bot.campaigns.schedules.schedule import DAY_NAMES, EVERY_DAY, Every, Schedule, Weekly, WhenReady

EXAMPLES = "“daily at 20:00 Europe/Berlin”, “mon,thu at 8pm America/New_York”, “every 12h” or “when ready”"
MAX_LENGTH = 100
SHORTEST = timedelta(minutes=1)
LONGEST = timedelta(days=30)

_UNITS = {
    "seconds": "s sec secs second seconds",
    "minutes": "m min mins minute minutes",
    "hours": "h hr hrs hour hours",
    "days": "d day days",
    "weeks": "w wk week weeks",
}
_UNIT_OF = {word: unit for unit, words in _UNITS.items() for word in words.split()}
_INTERVALS = {"hourly": "every 1h", "weekly": "every 1w"}
_DAY_GROUPS = {
    **dict.fromkeys(("daily", "day", "days", "everyday", "nightly", "night", "evening", "morning"), EVERY_DAY),
    **dict.fromkeys(("weekday", "weekdays"), EVERY_DAY[:5]),
    **dict.fromkeys(("weekend", "weekends"), EVERY_DAY[5:]),
}
_FILLERS = {"every", "each", "on", "at", "and", "in", "weekly", "time"}
# People who write EST mean New York's clocks, summer time included. The zone of that name has none.
_ZONE_NICKNAMES = {
    "UTC": "utc gmt z",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "uk bst",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}

_SPAN = r"(\d+(?:\.\d+)?)? ?([a-z]+)"
OFFSET = re.compile(r"(?:(?<![\w/])(?:utc|gmt) ?([+-])|(?<![a-z])(\+)) ?(\d\d?)(?::?(\d\d))?$")
TIME = re.compile(
    r"(?<![\w:.+-])(?:(noon|midday|midnight)|(\d\d?)(?:[:.h]?(\d\d)(?::00)?)? ?(?:([ap])\.?m\.?|h)?)(?![\w:])"
)


@lru_cache(maxsize=256)
def read_schedule(text: str, own: tzinfo | None = None) -> Schedule:
    """Letter case, spacing and the order of days, times and zone make no difference. No zone means `own`, or UTC."""
    if len(text) > MAX_LENGTH:
        raise ScheduleError(f"A schedule has at most {MAX_LENGTH} characters. Write it like {EXAMPLES}.")
    said = as_said(text)
    if re.fullmatch(r"(when[ -]?)?((all|everyone|everybody) (are |is )?)?ready", said):
        return WhenReady()
    return _interval(_INTERVALS.get(said, said)) or _weekly(said, text.strip(), own or UTC)


def as_said(text: str) -> str:
    """In lower case, without quotes, brackets or odd spacing."""
    plain = re.sub(r"[–—−]", "-", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(re.sub(r"[\"'`“”‘’()]", " ", plain).split()).rstrip(".!")


def seconds_in(said: str) -> float | None:
    """Of "2h" or "1 day and 6 hours". None if that is no length of time."""
    spans = re.sub(r",| and\b", "", said)
    found = re.findall(_SPAN, spans)
    if not found or re.sub(_SPAN, "", spans).strip() or any(unit not in _UNIT_OF for _, unit in found):
        return None
    return sum(timedelta(**{_UNIT_OF[unit]: 1}).total_seconds() * float(amount or 1) for amount, unit in found)


def _interval(said: str) -> Every | None:
    if (seconds := seconds_in(re.sub(r"^(every|each) ?", "", said))) is None:
        return None
    if not SHORTEST.total_seconds() <= seconds <= LONGEST.total_seconds():
        raise ScheduleError(f"A turn lasts from 1 minute to {LONGEST.days} days, as in “every 5m” or “every 2d”.")
    return Every(timedelta(seconds=round(seconds)))


def _weekly(said: str, typed: str, usual: tzinfo) -> Weekly:
    offset = OFFSET.search(said)
    rest = OFFSET.sub("", said)
    if re.match(r"(every|each) (other|\d+ ?(d|days?|w|weeks?|h|hours?)\b)", rest):
        raise ScheduleError("Give an interval alone, as in “every 2d”, or name the days, as in “mon,thu at 20:00 UTC”.")
    times = sorted({time_of(found) for found in TIME.finditer(rest)})
    rest = re.sub(r" ?(-|\bto\b|\bthrough\b) ?", "-", TIME.sub(" ", rest))
    words = [word for word in re.split(r"[ ,;&@]+", rest) if word.strip(".") and word not in _FILLERS]
    days = sorted({day for word in words for day in _days(word)})
    place = " ".join(word for word in words if not _days(word))
    if not times:
        problem = "needs a time of day" if days and not re.search(r"\d", place) else "cannot be read"
        raise ScheduleError(f"The schedule “{typed}” {problem}. Write it like {EXAMPLES}.")
    if offset and place:
        raise ScheduleError(f"“{place}” is not a day of the week. Write the schedule like {EXAMPLES}.")
    zone = fixed_zone(offset) if offset else zone_of(place) if place else usual
    schedule = Weekly(tuple(days) or EVERY_DAY, tuple(times), zone)
    if len(str(schedule)) > MAX_LENGTH:
        raise ScheduleError("That is too many times of day. Name fewer, or give an interval, as in “every 2h”.")
    return schedule


def time_of(found: re.Match[str]) -> time:
    word, hours, minutes, half = found.groups()
    if word:
        return time(0 if word == "midnight" else 12)
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        raise ScheduleError(f"“{found[0].strip()}” is not a time of day. Write it like 20:00 or 8pm.")
    if not half and not minutes and 1 <= hour <= 12:
        raise ScheduleError(f"“{hours}” could be morning or evening. Write {hour}am or {hour}pm.")
    return time(hour % 12 + 12 * (half == "p") if half else hour, minute)


def _days(word: str) -> tuple[int, ...]:
    """Of "daily", "tues", "mon/thu" or "fri-sun". Empty if the word names no day."""
    if word in _DAY_GROUPS:
        return _DAY_GROUPS[word]
    named = [day for part in re.split("[-/+]", word) if (day := weekday(part)) is not None]
    if len(named) != len(re.split("[-/+]", word)):
        return ()
    if "-" in word and len(named) == 2:
        return tuple((named[0] + ahead) % 7 for ahead in range((named[1] - named[0]) % 7 + 1))
    return tuple(named)


def weekday(word: str) -> int | None:
    stem = word.rstrip(".").removesuffix("s")
    return next((day for day, name in enumerate(DAY_NAMES) if len(stem) >= 2 and name.startswith(stem)), None)


def fixed_zone(offset: re.Match[str]) -> tzinfo:
    hours, minutes = int(offset[3]), int(offset[4] or 0)
    if hours > 14 or minutes > 59:
        raise ScheduleError(f"No place keeps the time “{offset[0].upper()}”. Name a zone, such as Europe/Berlin.")
    return timezone(timedelta(hours=hours, minutes=minutes) * (-1 if offset[1] == "-" else 1))


def zone_of(place: str, advice: str = f"Write the schedule like {EXAMPLES}.") -> tzinfo:
    """By its name, city or nickname, in lower case."""
    if not place:
        return UTC
    if name := _zones().get(place.replace(" ", "_")):
        return UTC if name == "UTC" else ZoneInfo(name)
    meant = {day: day.capitalize() for day in DAY_NAMES} | {"daily": "daily"} | _zones()
    for word in (place.replace(" ", "_"), *place.split()):
        if word not in meant and (close := process.extractOne(word, list(meant), scorer=fuzz.ratio, score_cutoff=80)):
            raise ScheduleError(f"“{word}” is neither a day nor a time zone. Did you mean {meant[close[0]]}?")
    raise ScheduleError(f"“{place}” is neither a day nor a time zone. {advice}")


@cache
def _zones() -> dict[str, str]:
    """Each zone by its name, its city and its nicknames, in lower case."""
    names = sorted(name for name in available_timezones() if "/" in name)
    cities = {name.rpartition("/")[2].lower(): name for name in reversed(names) if not name.startswith("Etc/")}
    nicknames = {nickname: name for name, words in _ZONE_NICKNAMES.items() for nickname in words.split()}
    return cities | {name.lower(): name for name in names} | nicknames | {"etc/utc": "UTC"}
