"""Whole sheets: each line is answered on its own, and the good lines stand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from charset_normalizer import from_bytes

from hegemon_engine.model.armies import SetPlan
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.diplomacy import DiplomaticOrder
from hegemon_engine.model.orders import Order
from hegemon_engine.notation.reading import LONGEST_LINE, Reading, read
from hegemon_engine.notation.writing import write
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import Draft, check, draft_of
from hegemon_engine.rules.order_previews import Preview
from hegemon_engine.view import View

LARGEST_SHEET = 100_000
"""In bytes for a file, and in characters for text."""
MOST_LINES = 1000

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


@dataclass(frozen=True, slots=True)
class Accepted:
    line: int
    """Counts from 1."""
    text: str
    order: Order
    preview: Preview
    view: View
    """As it stood just before the order."""


@dataclass(frozen=True, slots=True)
class Refused:
    line: int
    """0 if the sheet is refused as a whole."""
    text: str
    reason: str


Answer = Accepted | Refused
Veto = Callable[[Sequence[Order]], Refusal | None]
"""Why a nation's orders may not become these, though the rules allow each. Asked of diplomacy and battle plans."""


def decode(data: bytes) -> str:
    """A sheet's text. Raises `RefusedError` for a file that is too large or is not text."""
    if len(data) > LARGEST_SHEET:
        raise RefusedError(f"A sheet takes at most {LARGEST_SHEET:,} bytes. Send only the orders, as a .txt file.")
    if (text := from_bytes(data, cp_isolation=_ENCODINGS).best()) is None:
        raise RefusedError("That file is not plain text. Save the sheet as a .txt file, in UTF-8.")
    return str(text)


def apply_sheet(draft: Draft, text: str, veto: Veto = lambda _: None) -> tuple[Draft, list[Answer]]:
    """Add a sheet's orders to a draft. Lines that hold no order get no answer."""
    if len(text) > LARGEST_SHEET or len(lines := text.splitlines()) > MOST_LINES:
        limits = f"A sheet takes at most {MOST_LINES:,} lines and {LARGEST_SHEET:,} characters. Send it in parts."
        return draft, [Refused(0, "", limits)]
    answers: list[Answer] = []
    for number, line in enumerate(lines, start=1):
        if (order := _read(draft, line)) is None:
            continue
        shown = line.strip()[:LONGEST_LINE]
        if isinstance(order, Refusal):
            answers.append(Refused(number, shown, order.reason))
        else:
            draft, given = _give(draft, order if isinstance(order, tuple) else (order,), number, shown, veto)
            answers += given
    return draft, answers


def _give(draft: Draft, orders: tuple[Order, ...], line: int, text: str, veto: Veto) -> tuple[Draft, list[Answer]]:
    """A line's orders are each accepted, or else refused together."""
    after, answers = draft, list[Answer]()
    for order in orders:
        outcome = check(after, order)
        if isinstance(order, DiplomaticOrder | SetPlan) and not isinstance(outcome, Refusal):
            outcome = veto(outcome[1].orders) or outcome
        if isinstance(outcome, Refusal):
            partly = f" Only the first {len(answers)} of these {len(orders)} could be done, so none is." * bool(answers)
            return draft, [Refused(line, text, outcome.reason + partly)]
        answers.append(Accepted(line, text, order, outcome[0], after.view))
        after = outcome[1]
    return after, answers


def _read(draft: Draft, line: str) -> Reading | Refusal | None:
    """A city renamed this turn still answers to its old name, and a disbanded army can be given a new task."""
    order = read(draft.view, line)
    if isinstance(order, Refusal) and not isinstance(earlier := read(draft.opening, line), Refusal):
        return earlier
    return order


def write_sheet(draft: Draft) -> str:
    """The draft's orders, one a line, with no line end after the last."""
    lines, view = [], draft.opening
    for order in draft.orders:
        lines.append(write(view, order))
        view = draft_of(view, [order]).view
    return "\n".join(lines)
