"""What a nation's deals of one turn ask of it together, and the most that they may."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.deals import Deal
from hegemon_engine.view import View


class Undertaking(Enum):
    SUBMISSION = auto()
    LESSONS = auto()


Promise = str | Tile | Undertaking
"""A good, a city, or something that the nation can do only so often in a turn."""


def promises(deals: Iterable[Deal]) -> Counter[Promise]:
    """The deals are as the nation sees them."""
    total = Counter[Promise]()
    for deal in deals:
        total.update(dict(deal.give.goods))
        total.update(deal.give.cities)
        total[Undertaking.SUBMISSION] += bool(deal.give.submits)
        total[Undertaking.LESSONS] += len(deal.take.technologies)
    return +total


def excesses(view: View, deals: Iterable[Deal]) -> dict[Promise, str]:
    """What cannot be kept from the view's stocks, each with words that follow "Your deals would"."""
    found: dict[Promise, str] = {}
    for what, amount in promises(deals).items():
        if isinstance(what, str):
            if amount > (held := view.nation.stocks[what]):
                found[what] = f"promise {figure(amount)} {what}, of {figure(held)}"
        elif what is Undertaking.LESSONS:
            if (law := view.rules.deals) and amount > law.technologies:
                found[what] = f"teach you {amount} technologies, and a turn has room for {law.technologies}"
        elif amount > 1:
            thing = "your submission" if what is Undertaking.SUBMISSION else view.cities[what].name
            found[what] = f"promise {thing} to more than one nation"
    return found
