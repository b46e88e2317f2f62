"""A campaign's length sets its pace, its calendar and its winters."""

from functools import lru_cache
from itertools import pairwise

from hegemon_engine.core.numbers import UNIT, Breakdown, Milli, figure, milli, share
from hegemon_engine.model.game import Setup, Terms
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

_QUARTERS = 4


def terms_for(rules: Ruleset, setup: Setup) -> Terms:
    """Between two listed lengths, a whole campaign's worth of pace is interpolated. Pace is never below the last's."""
    turns = setup.last_turn
    totals = [(length.turns, milli(length.pace) * length.turns) for length in rules.lengths]
    steps = [(length.turns, length.research_step * UNIT) for length in rules.lengths]
    pace = max(_between(totals, turns) // max(turns, rules.lengths[0].turns // 2), milli(rules.lengths[-1].pace))
    return Terms(
        last_turn=turns, fog=setup.fog, pace=pace, research_step=_between(steps, turns), difficulty=setup.difficulty
    )


def _between(points: list[tuple[int, int]], at: int) -> int:
    for (left, low), (right, high) in pairwise(points):
        if at <= right:
            return low + share(high - low, max(0, at - left), right - left)
    return points[-1][1]


def paced(terms: Terms, amount: Milli) -> Milli:
    return share(amount, terms.pace, UNIT)


def quarter_of(terms: Terms, turn: int) -> int:
    """From 0 to 3."""
    return min(_QUARTERS - 1, _QUARTERS * (turn - 1) // terms.last_turn)


def inflated(terms: Terms, turn: int, price: Milli, inflation: int) -> Milli:
    """Each quarter of the game after the first adds `inflation` percent of the first price."""
    return share(price, 100 + inflation * quarter_of(terms, turn), 100)


def next_rise(view: View) -> int | None:
    """The first turn of the next quarter, if there is one."""
    now, later = quarter_of(view.terms, view.turn), range(view.turn, view.terms.last_turn + 1)
    return next((turn for turn in later if quarter_of(view.terms, turn) > now), None)


def apply_pace(terms: Terms, net: Breakdown) -> Breakdown:
    net.scale(_pace_label(terms.pace), terms.pace, UNIT)
    return net


@lru_cache(maxsize=64)
def _pace_label(pace: Milli) -> str:
    return f"Pace ×{figure(pace)}"


def year(view: View, turn: int | None = None) -> int:
    """The year of a turn, by default this one. The last turn falls in the calendar's last year."""
    calendar = view.rules.calendar
    last = view.terms.last_turn
    left = share(sum(turns for _, turns in calendar.spans), min(turn or view.turn, last) - 1, last - 1)
    now = calendar.first_year
    for years, turns in calendar.spans:
        now += years * min(left, turns)
        left -= min(left, turns)
    return now


def year_label(view: View, turn: int | None = None) -> str:
    number = year(view, turn)
    return f"{-number} BC" if number < 0 else f"{max(number, 1)} AD"


def is_winter(rules: Ruleset, turn: int) -> bool:
    return rules.health is not None and (turn - 1) % rules.health.year >= rules.health.year - rules.health.winter
