"""A number with its explanation: lines that add up as printed, and what would change them."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from hegemon_engine.core.numbers import UNIT, Breakdown, Line, Milli, figure
from hegemon_engine.view import View
from hegemon_renderer.words.encyclopedia.page import number

THIS_TURN = "this turn"
MOST_LINES = 16
"""Past this many, the smallest lines are told as one."""


class Row(NamedTuple):
    label: str
    amount: str


class Sum(NamedTuple):
    rows: tuple[Row, ...]
    total: Row


class Listing(NamedTuple):
    heading: str
    lines: tuple[str, ...]


class Figure(NamedTuple):
    """All of it is plain text."""

    key: str
    name: str
    value: str
    sums: tuple[Sum, ...]
    meaning: str
    """What it means, and what would change it."""
    topic: str
    """The key of the article that has its rules."""
    details: Listing | None = None
    quiet: bool = False
    """It does not matter yet, so a page offers its breakdown without listing it."""


def summed(label: str, breakdown: Breakdown, *, whole: bool = False, suffix: str = "", signed: bool = False) -> Sum:
    """The amounts are thousandths, unless they are `whole` people or points.

    Running totals are cut, not single lines, so the printed lines add up to the printed total to the last digit.
    """
    unit, lines = 1 if whole else UNIT, _folded(breakdown.lines)
    step, sign = 1 if whole else _precision(lines, breakdown.total), -1 if breakdown.total < 0 else 1
    running = [0, *(sign * (sign * total // step) * step for total in accumulate(line.amount for line in lines))]
    rows = (
        Row(line.label, number((after - before) / unit, signed=True) + suffix)
        for line, (before, after) in zip(lines, pairwise(running), strict=True)
    )
    return Sum(tuple(rows), Row(label, number(running[-1] / unit, signed=signed and running[-1] != 0) + suffix))


def footnoted(shown: Figure) -> Figure:
    """With a word on pace, if that is one of its lines."""
    if not any(row.label.startswith("Pace ×") for each in shown.sums for row in each.rows):
        return shown
    return shown._replace(meaning=f"{shown.meaning} Pace multiplies gains and losses alike, more in a shorter game.")


def as_shown(amount: Milli) -> Milli:
    """Cut as `figure` prints it, so that a sum of printed amounts comes out as a reader expects."""
    size = abs(amount)
    size -= size % (UNIT if size >= 100 * UNIT else 100 if size >= 100 else 1)
    return -size if amount < 0 else size


def tally(*lines: tuple[str, int]) -> Breakdown:
    breakdown = Breakdown()
    for label, amount in lines:
        breakdown.add(label, amount)
    return breakdown


def change(amount: Milli) -> str:
    """With its sign, unless it is nought."""
    return figure(amount, signed=amount != 0)


def head_change(people: int) -> str:
    return number(people, signed=people != 0)


def when(view: View, turn: int) -> str:
    """The turn at whose end something is done."""
    if turn > view.terms.last_turn:
        return "after the game ends"
    return THIS_TURN if turn <= view.turn else "next turn" if turn == view.turn + 1 else f"turn {turn}"


def _precision(lines: list[Line], total: Milli) -> Milli:
    """That of the number as it is shown elsewhere, unless a line would vanish."""
    amounts = [abs(amount) for amount in (total, *(line.amount for line in lines)) if amount]
    if abs(total) >= 100 * UNIT and all(amount >= 10 * UNIT or not amount % UNIT for amount in amounts):
        return UNIT
    if 0 < abs(total) < 100:
        return 1
    return next((step for step in (100, 10) if min(amounts, default=step) >= step), 1)


def _folded(lines: list[Line]) -> list[Line]:
    if len(lines) <= MOST_LINES:
        return lines
    largest = sorted(range(len(lines)), key=lambda position: -abs(lines[position].amount))[: MOST_LINES - 1]
    kept = [lines[position] for position in sorted(largest)]
    rest = sum(line.amount for line in lines) - sum(line.amount for line in kept)
    return [*kept, Line(f"{len(lines) - len(kept)} smaller lines", rest)]
