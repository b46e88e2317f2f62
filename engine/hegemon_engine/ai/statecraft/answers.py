"""Answering an offer: yes, no, or yes at another price."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.skill_levels import TALENTS
from hegemon_engine.ai.statecraft.deal_value import TOO_DEAR, Book, appeasement, payments_of, weigh
from hegemon_engine.ai.statecraft.opinions import by_name
from hegemon_engine.core.numbers import UNIT, Milli, divide_up
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Decline, Grant, Pledge, Proposal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import Skill
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.deals import acceptance, rejection
from hegemon_engine.rules.diplomacy import nation_name, treaty_name, treaty_with
from hegemon_engine.rules.draft import draft_of, refusal_of
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.nations import Temper
from hegemon_engine.view import View

_ROUND = 5 * UNIT
"""Prices are named in multiples of this."""
_NO_EMBASSY = "Not on those terms. An embassy here would show you what we know, and then we could name a price."
_NO_PROMISES = "Promises and favours do not buy that. Offer goods, gold in hand or knowledge."
_LEAST_MEANS = 500 * UNIT
_MARKED = 60
MOST_ANSWERS = 3
"""To one nation in a turn. Each tells something of the rival, and enough of them would tell everything."""


class Answer(NamedTuple):
    verdict: Literal["accept", "counter", "decline"]
    reason: str
    """One line of plain text in the nation's own voice, fit for the other side to hear."""
    order: Propose | Decline


def answer(view: View, offer: Proposal, given: Sequence[Order] = ()) -> Answer:
    """A rival's answer, at any skill. `given` is its sheet so far, so that it promises nothing twice."""
    counsel = Counsel(draft_of(view), TALENTS[Skill.NORMAL], ruling=True)
    plain = _judge(counsel, offer, given)[0]
    return plain._replace(reason=f"{_manner(counsel.temper)[plain.verdict == 'accept']} {plain.reason}".strip())


def _manner(temper: Temper) -> tuple[str, str]:
    """How a leader begins a refusal and an acceptance, by the strongest of its tempers if that is marked."""
    manners = (
        (temper.aggression, ("Do not try our patience.", "Be glad that we are willing.")),
        (temper.expansion, ("Our people are many, and need much.", "Our people will prosper by it.")),
        (temper.learning, ("Our scholars have weighed it.", "Our scholars approve.")),
    )
    strength, manner = max(manners)
    return manner if strength >= _MARKED else ("", "")


def dismissal(offer: Proposal) -> Answer:
    """What a rival says to any offer once it has given its last answer of the turn."""
    return Answer(
        "decline", "We have talked enough for now. Your envoys are welcome again next turn.", rejection(offer)
    )


def answer_offers(counsel: Counsel) -> None:
    view = counsel.draft.opening
    offers = {offer.sender: offer for offer in view.proposals if offer.receiver == view.nation.id}
    judge = Counsel(draft_of(view), TALENTS[Skill.NORMAL], ruling=counsel.ruling) if offers else counsel
    judge.temper = counsel.temper
    for other in by_name(view, offers):
        offer = offers[other]
        if _is_own(view, offer):
            counsel.leave(Decline(other))
        elif counsel.is_open(Decline(other)):
            (verdict, _, order), case = _judge(judge, offer, counsel.draft.orders)
            if verdict == "decline" and any(each.receiver == other for each in view.proposals):
                # Declining would take back the nation's own offer, which is its answer.
                continue
            what = treaty_name(offer.deal.treaty) if offer.deal.treaty else "a deal"
            title = f"The {nation_name(view, other)} {'make a demand' if offer.deal.is_demand else f'offer {what}'}"
            fallback = {
                "accept": "Accept: it gives you more than it costs.",
                "counter": "It costs you more than it gives. Name a better price.",
                "decline": "Decline: it costs you more than it gives.",
            }
            counsel.propose(Topic.PROPOSAL, title, f"Accept. {case}" if case else fallback[verdict], order)


def _is_own(view: View, offer: Proposal) -> bool:
    """Whether it only accepts what the nation has offered, which binds the nation already."""
    return any(each.receiver == offer.sender and each.deal.answers(offer.deal) for each in view.proposals)


def _is_open_to(view: View, other: NationId) -> bool:
    """Whether they can see the nation's technologies."""
    embassy = any((pact.receiver, pact.grant) == (other, Grant.EMBASSY) for pact in view.pacts)
    return embassy or treaty_with(view, other) is Stance.ALLIANCE


def book_of(view: View, given: Sequence[Order], other: NationId) -> Book:
    """The nation's word to everybody but `other`: in its orders, and in offers that still stand."""
    deals = {offer.receiver: offer.deal for offer in view.proposals if offer.sender == view.nation.id}
    deals |= {order.nation: order.deal for order in given if isinstance(order, Propose)}
    return Book(view, (deal for nation, deal in deals.items() if nation != other))


def _judge(counsel: Counsel, offer: Proposal, given: Sequence[Order]) -> tuple[Answer, str]:
    """With the nation's private case for accepting, if it has one."""
    view, other, yes = counsel.view, offer.sender, acceptance(offer)
    deal, book = yes.deal, book_of(view, given, other)
    if _is_own(view, offer) or any(
        isinstance(order, Propose) and order.nation == other and order.deal.answers(offer.deal) for order in given
    ):
        return Answer("accept", "Those are our own terms. It is agreed.", yes), ""
    balance = None if refusal_of(view, yes) else weigh(counsel, other, deal, book, asked=True)
    if balance and balance.is_good:
        return Answer("accept", _welcome(deal), yes), balance.case
    if (deal.give.technologies or deal.take.technologies) and not _is_open_to(view, other):
        # A counter-offer, or any other reason, would tell them what it knows.
        return Answer("decline", _NO_EMBASSY, rejection(offer)), ""
    # An older offer is not haggled over, or two rivals would trade prices for ever.
    fresh = offer.until >= view.turn + view.rules.diplomacy.proposal_turns
    for terms, reason in _counters(counsel, other, deal, book) if fresh else ():
        if not refusal_of(view, Propose(other, terms)) and weigh(counsel, other, terms, book, asked=True).is_good:
            return Answer("counter", reason, Propose(other, terms)), ""
    if balance and balance.veto not in ("", TOO_DEAR):
        reason = balance.veto
    elif not deal.treaty and _is_solid(deal.give) and not _is_solid(deal.take) and deal.take != Pledge():
        reason = _NO_PROMISES
    elif deal.treaty and deal.give == Pledge():
        reason = f"We see no gain in {treaty_name(deal.treaty)} on those terms."
    elif deal.give == Pledge():
        reason = "Keep it. Our friendship is not bought so cheaply."
    else:
        reason = "We owe you nothing." if offer.deal.is_demand else TOO_DEAR
    return Answer("decline", reason, rejection(offer)), ""


def _is_solid(pledge: Pledge) -> bool:
    return bool(pledge.goods or pledge.technologies or pledge.cities)


def _means_of(view: View, other: NationId) -> Milli:
    """The most gold that it is worth asking of them."""
    dossier = view.dossiers.get(other)
    return dossier.stocks[GOLD] if dossier else max(_LEAST_MEANS, view.standings[other].score * UNIT)


def _welcome(deal: Deal) -> str:
    if deal.give.submits or deal.take.submits:
        return "We submit." if deal.give.submits else "We accept your submission."
    if deal.treaty:
        return "We will stand with you." if deal.treaty is Stance.ALLIANCE else "Enough blood has been spilt."
    if deal.take == Pledge():
        return "We will pay, for as long as the peace holds."
    return "We thank you for the gift." if deal.give == Pledge() else "That is a fair exchange."


def _counters(counsel: Counsel, other: NationId, deal: Deal, book: Book) -> Iterator[tuple[Deal, str]]:
    """Terms to try, and none for a gift. A demand is met only turn by turn: that is how a leader knows it has paid."""
    view = counsel.view
    if deal.treaty is None and deal.give == Pledge() and not deal.take.submits:
        return
    if deal.treaty is None and deal.take == Pledge() and not deal.give.submits:
        asked = dict(deal.give.goods).get(GOLD, 0) + deal.give.gold_each_turn * payments_of(view, deal)
        if (each := min(asked, appeasement(counsel, other, book)) // payments_of(view, deal) // UNIT * UNIT) > 0:
            yield Deal(give=Pledge(gold_each_turn=each)), "We will pay this much, turn by turn, while the peace holds."
        if not deal.give.grants and not deal.give.technologies:
            return
    if refusal_of(view, Propose(other, deal)) or (balance := weigh(counsel, other, deal, book, asked=True)).veto:
        return
    gold = dict(deal.take.goods).get(GOLD, 0) - dict(deal.give.goods).get(GOLD, 0)
    bare = weigh(counsel, other, Deal(deal.treaty, deal.give), book).spare
    if -balance.spare <= max(-bare // 2, 4 * _ROUND) or deal.give == Pledge() or deal.take == Pledge():
        for times in (1, 2, 4):
            price = _ROUND * divide_up(gold - times * balance.spare, _ROUND)
            terms = _priced(deal, price)
            if price <= max(gold, _means_of(view, other)) and (deal.give == Pledge() or not terms.is_demand):
                yield terms, "Not at that price, but we would agree to this."


def _priced(deal: Deal, gold: Milli) -> Deal:
    """The deal with this much gold coming in, or below 0 going out, in place of any that it named."""

    def side(pledge: Pledge, amount: Milli) -> Pledge:
        goods = [each for each in pledge.goods if each[0] != GOLD] + [(GOLD, amount)] * (amount > 0)
        return replace(pledge, goods=tuple(goods)).tidy()

    return Deal(deal.treaty, side(deal.give, -gold), side(deal.take, gold))
