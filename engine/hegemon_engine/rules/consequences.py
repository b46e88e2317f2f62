"""What an order of state will bring with it, in sentences for its preview."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hegemon_engine.core.numbers import figure, listing
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, DiplomaticOrder, Renounce, Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.model.subjects import Bond, Decree, Liberate, Rebel, Sue
from hegemon_engine.rules.deals import is_lasting, term_of
from hegemon_engine.rules.diplomacy import (
    deed_of_war,
    is_defence,
    is_fresh,
    nation_name,
    points_for,
    relation_of,
    senate_chance,
)
from hegemon_engine.rules.mail import correspondence
from hegemon_engine.rules.research import study_cost
from hegemon_engine.rules.subjects import deed_of_release, subjects_of
from hegemon_engine.ruleset.statecraft import DealRules, SubjectRules
from hegemon_engine.view import View


class Remark(NamedTuple):
    text: str
    grave: bool = False


def consequences(view: View, order: DiplomaticOrder) -> Iterator[Remark]:
    other, deals, subjects = nation_name(view, order.nation), view.rules.deals, view.rules.subjects
    match order:
        case DeclareWar():
            yield from _war(view, order.nation)
        case Renounce():
            yield from _deed(view, "renouncing" if is_fresh(view, order.nation) else "")
        case CallAlly():
            until = view.turn + view.rules.diplomacy.proposal_turns
            yield Remark(f"The {other} have until turn {until} to answer.")
            if not is_defence(view.relations, view.nation.id, order.enemy):
                yield Remark("It is a call to attack, which they may ignore without blame.")
        case Propose() if deals:
            yield from _deal(view, deals, order.nation, order.deal)
        case Sue() if subjects:
            yield Remark(f"The terms of the {other}: {_fate(subjects, view.standings[order.nation].terms)}", True)
        case Rebel() if subjects:
            free = view.turn + subjects.independence
            yield Remark(f"The war begins on turn {view.turn + 1}. Hold your capital through turn {free} to be free.")
        case Liberate():
            yield from _deed(view, deed_of_release(view.rules, subjects_of(view)[order.nation], view.turn))
        case Decree() if subjects:
            yield Remark(f"The {other} obey on turn {view.turn + 1}, unless they rebel.")
            if order.duty == "goods":
                yield Remark(f"They give at most {subjects.most_goods}% of their {order.good}.")
            elif order.duty == "army":
                yield Remark(f"They send {subjects.soldiers}% of their largest army at home.")


def _deed(view: View, deed: str, cause: str = "It") -> Iterator[Remark]:
    if points := points_for(view.rules, deed):
        yield Remark(f"{cause} {'earns' if points > 0 else 'costs'} you {abs(points)} reputation.", points < 0)


def _war(view: View, enemy: NationId) -> Iterator[Remark]:
    yield Remark(f"Fighting can begin on turn {view.turn + 1}, or at once if they declare too.")
    if chance := senate_chance(view, enemy):
        yield Remark(f"The senate may forbid it ({chance}%).", True)
    deed = deed_of_war(view, enemy)
    yield from _deed(view, deed, "Breaking your treaty" if deed == "betrayal" else "It")
    friends = (each for each in view.standings if each != view.nation.id and _allied(view, each, enemy))
    if allies := sorted(nation_name(view, each) for each in friends):
        yield Remark(f"They may call on the {listing(allies)}.", True)


def _allied(view: View, one: NationId, other: NationId) -> bool:
    relation = relation_of(view.relations, one, other)
    return bool(relation and relation.stance is Stance.ALLIANCE)


def _fate(law: SubjectRules, terms: str) -> str:
    if terms == Bond.TRIBUTE:
        return f"you pay {law.tribute}% of your stocks each turn, and their armies may enter your cities."
    if terms == Bond.VASSALAGE:
        return "you obey their decrees, and their armies may enter your cities."
    return "your nation is destroyed, and you may start over on free land."


def _deal(view: View, law: DealRules, other: NationId, deal: Deal) -> Iterator[Remark]:
    if other in _accepted(view, [Propose(other, deal)]):
        yield Remark("Both sides have now accepted: it is locked, and takes effect at this deadline.")
    else:
        yield Remark(f"Unanswered, it stands until turn {view.turn + view.rules.diplomacy.proposal_turns}.")
    if deal.treaty is Stance.CEASE_FIRE:
        yield Remark(f"The war goes on after {law.cease_fire} turns.")
    if is_lasting(deal):
        yield Remark(f"Passage, sight and payments run for {term_of(view.rules, deal)} turns.")
    if deal.take.technologies:
        science = figure(study_cost(view.rules, view.terms, view.nation, deal.take.technologies))
        yield Remark(f"Studying what you are taught costs {science} science, {law.study}% of the full price.", True)
    if deal.give.submits and view.rules.subjects:
        yield Remark(f"You become their subject: {_fate(view.rules.subjects, deal.give.submits)}", True)
    if (deal.take.cities or deal.take.technologies) and view.turn > view.terms.last_turn - law.last_turns:
        yield Remark(f"What you are given in the last {law.last_turns} turns scores nothing.", True)


def _accepted(view: View, orders: list[Order]) -> set[NationId]:
    return {offer.sender for offer in correspondence(view, {view.nation.id: orders}).agreed}


def shortfalls(view: View, orders: Iterable[Order]) -> dict[str, int]:
    """By how much the goods that a draft's offers promise exceed what its other orders leave."""
    mail, promised = correspondence(view, {view.nation.id: list(orders)}), Counter[str]()
    for offer in mail.waiting + mail.agreed:
        if offer.sender == view.nation.id:
            promised.update(dict(offer.deal.give.goods))
    return {good: short for good, amount in promised.items() if (short := amount - view.nation.stocks[good]) > 0}


def overpromise(before: dict[str, int], after: dict[str, int]) -> str:
    """Of an order that adds to the shortfalls."""
    if not (worse := [f"{figure(short)} {good}" for good, short in after.items() if short > before.get(good, 0)]):
        return ""
    return (
        f"Your offers promise {listing(worse)} more than your orders leave. Deals are settled first, so a purchase "
        "may fail; if you promise more than you hold, those deals all fail."
    )
