"""When deadlines fall. `str` of a schedule reads back as the same schedule."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from itertools import count, pairwise

DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVERY_DAY = tuple(range(7))
LONGEST_WAIT = timedelta(hours=72)


class Schedule(ABC):
    @property
    @abstractmethod
    def period(self) -> timedelta:
        """The shortest time from one deadline to the next, clock changes aside."""

    @abstractmethod
    def deadlines(self, after: datetime, started: datetime) -> Iterator[datetime]:
        """Every deadline later than `after`, in UTC, for a campaign that started then."""

    def next_deadline(self, now: datetime, started: datetime, *, early: bool = False) -> datetime:
        """For a turn that opens now: at least half a period away, or a whole one if the last resolved early."""
        earliest = self._later(now, self.period if early else self.period / 2)
        return next(self.deadlines(earliest - timedelta.resolution, started))

    def _later(self, now: datetime, wait: timedelta) -> datetime:
        return now + wait


@dataclass(frozen=True)
class Weekly(Schedule):
    """Local times on days of the week. They hold across clock changes."""

    days: tuple[int, ...]
    """In order, with 0 for Monday."""
    times: tuple[time, ...]
    """In order."""
    zone: tzinfo

    def __str__(self) -> str:
        days = "daily" if self.days == EVERY_DAY else ",".join(DAY_NAMES[day][:3] for day in self.days)
        return f"{days} at {', '.join(f'{each:%H:%M}' for each in self.times)} {self.zone}"

    @property
    def period(self) -> timedelta:
        week = [timedelta(days=day, hours=each.hour, minutes=each.minute) for day in self.days for each in self.times]
        return min(later - earlier for earlier, later in pairwise([*week, week[0] + timedelta(weeks=1)]))

    def deadlines(self, after: datetime, started: datetime) -> Iterator[datetime]:
        today = after.astimezone(self.zone).date()
        for day in (today + timedelta(days=ahead) for ahead in count()):
            for each in self.times if day.weekday() in self.days else ():
                instant = _instant_of(datetime.combine(day, each, self.zone))
                if instant > after:
                    yield (after := instant)

    def _later(self, now: datetime, wait: timedelta) -> datetime:
        """By the local clock, on which a day of 23 hours is still a whole day."""
        return max(_instant_of(now.astimezone(self.zone) + wait), now + wait / 2)


@dataclass(frozen=True)
class Every(Schedule):
    """A fixed time apart, counted from the campaign's start, so that deadlines never drift."""

    interval: timedelta

    def __str__(self) -> str:
        hours, seconds = divmod(self.interval.seconds, 3600)
        parts = zip((self.interval.days, hours, *divmod(seconds, 60)), "dhms", strict=True)
        return "every " + " ".join(f"{amount}{unit}" for amount, unit in parts if amount)

    @property
    def period(self) -> timedelta:
        return self.interval

    def deadlines(self, after: datetime, started: datetime) -> Iterator[datetime]:
        start = started.astimezone(UTC)
        return (start + passed * self.interval for passed in count((after - start) // self.interval + 1))


@dataclass(frozen=True)
class WhenReady(Schedule):
    """A turn waits for every player, but for no longer than `LONGEST_WAIT`."""

    def __str__(self) -> str:
        return "when ready"

    @property
    def period(self) -> timedelta:
        return LONGEST_WAIT

    def deadlines(self, after: datetime, started: datetime) -> Iterator[datetime]:
        return Every(LONGEST_WAIT).deadlines(after, after)

    def next_deadline(self, now: datetime, started: datetime, *, early: bool = False) -> datetime:
        return now + LONGEST_WAIT


def _instant_of(local: datetime) -> datetime:
    """A repeated time counts the first time, and a skipped one moves to the first instant after the gap."""
    first, second = (local.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    if first <= second:
        return first

    def has_changed(seconds: int) -> bool:
        return (second + timedelta(seconds=seconds)).astimezone(local.tzinfo).utcoffset() != local.utcoffset()

    local = local.replace(fold=0)
    gap = range(int((first - second).total_seconds()))
    return second + timedelta(seconds=bisect_left(gap, True, key=has_changed))
