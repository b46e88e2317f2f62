"""Shares and means with their 95% intervals. A game is one trial, however many nations play in it."""

from collections.abc import Iterable
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

_Z = 1.96
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)


class Share(Struct, frozen=True):
    count: float
    of: int
    share: float
    low: float
    high: float


class Mean(Struct, frozen=True):
    of: int
    mean: float | None
    margin: float | None
    """Either way. One game gives none."""


def share(count: float, of: int) -> Share:
    """With Wilson's interval, which is sound near 0 and 1 and for few trials."""
    if not of:
        return Share(count, 0, 0, 0, 1)
    part, pull = min(1, count / of), _Z**2 / of
    middle, reach = part + pull / 2, sqrt(pull * part * (1 - part) + pull**2 / 4)
    low, high = ((middle + way * reach) / (1 + pull) for way in (-1, 1))
    return Share(round(count, 2), of, round(part, 5), abs(round(low, 5)), round(high, 5))


def share_of(trials: Iterable[float]) -> Share:
    """Each trial counts from 0 to 1."""
    listed = list(trials)
    return share(sum(listed), len(listed))


def mean_of(values: Iterable[float]) -> Mean:
    """With Student's interval."""
    listed = list(values)
    if (freedom := len(listed) - 1) < 1:
        return Mean(len(listed), round(listed[0], 2) if listed else None, None)
    factor = _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else _Z + 2.37 / freedom + 3.1 / freedom**2
    return Mean(len(listed), round(fmean(listed), 2), round(factor * stdev(listed) / sqrt(len(listed)), 2))
