"""Deals in words, always from the viewer's side, and the promises, calls and decrees that stand between nations."""

from hegemon_engine.core.numbers import exact
from hegemon_engine.model.deals import Deal, Grant, Pact, Pledge, Proposal
from hegemon_engine.model.diplomacy import Stance, Summons
from hegemon_engine.model.subjects import Bond, Decree
from hegemon_engine.rules.deals import LASTING, term_of
from hegemon_engine.rules.diplomacy import treaty_name
from hegemon_engine.view import View
from hegemon_renderer.words.names import counted, people, place
from hegemon_renderer.words.spans import Section, Text, sentence, series, strong, text

GRANTS = {Grant.MAPS: "maps", Grant.PASSAGE: "passage", Grant.EMBASSY: "an embassy", Grant.SIGHT: "shared sight"}
_SUBJECTS = {Bond.TRIBUTE: "a tributary", Bond.VASSALAGE: "a vassal"}


def treaty_terms(view: View, stance: Stance) -> str:
    """With its length, if it has one."""
    law = view.rules.deals
    length = f" of {counted(law.cease_fire, 'turn')}" if law and stance is Stance.CEASE_FIRE else ""
    return treaty_name(stance) + length


def our_side(view: View, offer: Proposal) -> Deal:
    """The deal as the viewer sees it, whoever proposed it."""
    return offer.deal if offer.sender == view.nation.id else offer.deal.mirrored()


def pledge_items(view: View, deal: Deal, pledge: Pledge) -> list[Text]:
    """Each thing on one side of a deal, the weightiest first."""
    span = f" for {counted(term_of(view.rules, deal), 'turn')}"
    items = [text(f"submission as {_SUBJECTS[pledge.submits]}")] if pledge.submits else []
    items += [text("the city of ", strong(place(view, tile))) for tile in pledge.cities]
    items += [text(view.rules.technologies[key].name) for key in pledge.technologies]
    items += [text(f"{exact(amount)} {good}") for good, amount in pledge.goods]
    items += [text(f"{exact(pledge.gold_each_turn)} gold a turn{span}")] if pledge.gold_each_turn else []
    return items + [text(GRANTS[grant], span * (grant in LASTING)) for grant in pledge.grants]


def _exchange(view: View, deal: Deal) -> Text:
    parts = []
    swap = deal.give.tidy() == deal.take.tidy()
    for verb, pledge in [("each give", deal.give)] if swap else [("give", deal.give), ("get", deal.take)]:
        if items := pledge_items(view, deal, pledge):
            parts.append(text(f"you {verb} ", series(items)))
    return text(*parts[:1], *(text("; ", part) for part in parts[1:]))


def deal_sections(view: View, deal: Deal) -> list[Section]:
    """Any treaty, and then "You give" and "You get", with one thing a line."""
    sections = [Section("Treaty", (sentence(treaty_terms(view, deal.treaty), end=""),))] if deal.treaty else []
    for heading, pledge in (("You give", deal.give), ("You get", deal.take)):
        items = pledge_items(view, deal, pledge) or [text("nothing")]
        sections.append(Section(heading, tuple(sentence(item, end="") for item in items)))
    return sections


def offer_line(view: View, offer: Proposal) -> Text:
    """One that the viewer sent or received, with its last turn."""
    deal, sent = our_side(view, offer), offer.sender == view.nation.id
    other = people(view, offer.receiver if sent else offer.sender)
    if sent:
        return sentence("you ", proposing(view, deal, other, past=True), f". It stands until turn {offer.until}")
    if offer.deal.is_demand:
        terms = text(" demand ", series(pledge_items(view, deal, deal.give)))
    elif deal.treaty is None and deal.give == Pledge():
        terms = text(" offer you ", series(pledge_items(view, deal, deal.take)))
    else:
        terms = text(" offer ", bargain(view, deal, "", ()))
    return sentence(other, terms, f". Accept by turn {offer.until}")


def proposing(view: View, deal: Deal, other: Text, *, past: bool = False) -> Text:
    """As in "offer peace to the Greeks: you give 50 gold"."""
    ed = "ed" * past
    if deal.is_demand:
        return text(f"demand{ed} ", series(pledge_items(view, deal, deal.take)), " from ", other)
    if deal.treaty is None and deal.take == Pledge():
        return text(f"offer{ed} ", series(pledge_items(view, deal, deal.give)), " to ", other)
    return text(f"offer{ed} ", bargain(view, deal, " to ", other))


def bargain(view: View, deal: Deal, joint: str, other: Text) -> Text:
    """As in "peace with the Greeks: you give 50 gold", where the joint is " with "."""
    what, rest = treaty_terms(view, deal.treaty) if deal.treaty else "a deal", _exchange(view, deal)
    return text(what, joint, other, text(": ", rest) if rest else "")


def pact_terms(view: View, pact: Pact) -> Text:
    """As in "passage from the Greeks" or "5 gold a turn to the Zulus"."""
    ours = pact.giver == view.nation.id
    other = people(view, pact.receiver if ours else pact.giver)
    match pact.grant:
        case Grant.EMBASSY:
            return text("the embassy of ", other, " in your capital") if ours else text("your embassy with ", other)
        case Grant.PASSAGE if ours:
            return text("passage for ", other, " through your land")
        case Grant.PASSAGE:
            return text("your passage through the land of ", other)
    what = GRANTS[pact.grant] if pact.grant else f"{exact(pact.gold)} gold a turn"
    return text(what, " to " if ours else " from ", other)


def pact_line(view: View, pact: Pact) -> Text:
    return sentence(pact_terms(view, pact), "" if pact.until is None else f", until turn {pact.until}")


def summons_line(view: View, call: Summons) -> Text:
    cause = "to your defence" if call.caller == view.nation.id else "to their defence"
    against = text(f" {cause if call.defence else 'to war'} against ", people(view, call.enemy))
    if call.caller == view.nation.id:
        return sentence("you called ", people(view, call.ally), against, f". They have until turn {call.until}")
    law = view.rules.reputation
    stake = f", or lose {-law.deeds.desertion} reputation" if law and call.defence and law.deeds.desertion < 0 else ""
    return sentence(people(view, call.caller), " call you", against, f". Declare war by turn {call.until}{stake}")


def duty_of(view: View, decree: Decree) -> Text:
    """What a vassal is told to do: "send 50 gold"."""
    if decree.duty == "war":
        return text("declare war on ", people(view, decree.enemy))
    return text("send soldiers" if decree.duty == "army" else f"send {exact(decree.amount)} {decree.good}")
