"""Armies are ordered before gold is spent, so that no piece of advice rests on another being taken."""

from hegemon_engine.ai.advice import Advice
from hegemon_engine.ai.conquest import marching, spending
from hegemon_engine.ai.conquest.counsel import Counsel
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.draft import Draft, draft_of
from hegemon_engine.view import View


def _consult(draft: Draft) -> Counsel:
    counsel = Counsel(draft)
    if draft.view.cities and not draft.view.victory:
        marching.press_sieges(counsel)
        marching.send_armies(counsel)
        spending.earn(counsel)
        spending.feed(counsel)
        spending.muster(counsel)
    return counsel


def advise(draft: Draft) -> list[Advice]:
    """What to do now, the most pressing first."""
    return _consult(draft).advice


def plan(view: View) -> tuple[Order, ...]:
    """All the advice, and then what follows from taking it: recruits who complete an army march the same turn."""
    return _consult(_consult(draft_of(view)).draft).draft.orders
