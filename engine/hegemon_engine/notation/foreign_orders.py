"""Reads what follows the verb in an order toward another nation: deals, alliances and subjection."""

from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Decline, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce, Stance
from hegemon_engine.model.subjects import Decree, Liberate, Rebel, Sue
from hegemon_engine.notation import names
from hegemon_engine.notation.phrases import COMMA, MalformedError, Phrase
from hegemon_engine.notation.terms import TREATIES, goods, read_deal, write_deal
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.deals import acceptance, offer_from
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.view import View

_AGAINST = ("on", "against", "with", "upon")
_OFFER = ("offer", "deal", "proposal", "demand", "terms")
_LONGEST_NAME = 12
"""In words."""


def _nation(view: View, phrase: Phrase, *fillers: str) -> NationId:
    """A name may begin with one of the words that could also stand before it."""
    while phrase[1:] and phrase.keys[0] in (*fillers, ":", ",") and not _called(view, phrase):
        phrase = phrase[1:]
    return names.nation(view, phrase.text)


def _called(view: View, phrase: Phrase) -> list[NationId]:
    return names.nations_called(view, phrase.text) if phrase and phrase.keys[-1] not in (":", ",") else []


def _leading(view: View, phrase: Phrase) -> tuple[NationId, Phrase] | None:
    """The nation named first, and the other words."""
    sizes = [1] if phrase.quoted else range(min(len(phrase), _LONGEST_NAME), 0, -1)
    found = [(names.nation(view, phrase[:n].text), phrase[n:]) for n in sizes if _called(view, phrase[:n])]
    if len({nation for nation, _ in found}) > 1 and found[0][1]:
        raise RefusedError("It is not clear where the nation's name ends. Put it in quotes.")
    return found[0] if found else None


def _party(view: View, phrase: Phrase, *markers: str) -> tuple[NationId, Phrase]:
    """The nation named before a colon, after a marker or first, and the terms around it."""
    head, terms = phrase.cut(":")
    if terms and _called(view, head):
        return names.nation(view, head.text), terms
    for before, after in phrase.cuts(*markers):
        if found := _leading(view, after):
            nation, rest = found
            if not before or not rest or rest.keys[0] in ("for", "in", ":", ","):
                before = Phrase() if set(before.keys) <= {"a", "an", "the", "my", "our", *_OFFER} else before
                return nation, before + COMMA + rest[1:] if rest.keys[:1] == (":",) else before + rest
    if found := _leading(view, phrase):
        return found
    if named := next((after for _, after in reversed(phrase.cuts(*markers))), terms and head):
        names.nation(view, named.cut("for", "in", ":", ",")[0].text)
    raise MalformedError


def declare_war(view: View, phrase: Phrase) -> DeclareWar:
    return DeclareWar(_nation(view, phrase, *_AGAINST))


def treaty(stance: Stance, view: View, phrase: Phrase) -> Propose:
    """It takes no terms, since "peace with the Greeks for 50 gold" does not say who pays."""
    if phrase.cuts("for") and not _called(view, phrase.past("to", "with")):
        raise RefusedError(
            "That does not say who gives what. Put what you give before “for”, as in: offer Greeks: peace for 50 gold"
        )
    return Propose(_nation(view, phrase, "treaty", "to", "with"), Deal(stance))


def make(view: View, phrase: Phrase) -> Propose:
    name, rest = phrase.cut("with", "to")
    if rest and name.keys[-1:] in (("deal",), ("offer",)):
        return propose(view, rest)
    return treaty(names.choice(name.text, "treaty", TREATIES), view, rest)


def propose(view: View, phrase: Phrase) -> Propose:
    asked = any(after.cuts("from") for _, after in phrase.cuts("for"))
    nation, terms = _party(view, phrase, "to", "with", *["from"] * asked)
    return Propose(nation, read_deal(view, nation, terms))


def demand(view: View, phrase: Phrase) -> Propose:
    """In "ask the Greeks for 50 gold", what follows "for" is still what is asked."""
    nation, terms = _party(view, phrase.past("for"), "from")
    return Propose(nation, read_deal(view, nation, terms.past("for"), asking=True))


def _answered(view: View, phrase: Phrase) -> tuple[NationId, Deal | None]:
    """Whose offer is meant, and its terms from the viewer's side if they are spelled out."""
    senders = [offer.sender for offer in view.proposals if offer.receiver == view.nation.id]
    if _called(view, phrase) and not phrase.cuts(":"):
        return names.nation(view, phrase.text), None
    if not phrase.past("the", "their", *_OFFER) and len(senders) == 1:
        return senders[0], None
    nation, terms = _party(view, phrase, "from", "with", "of", "to")
    return nation, read_deal(view, nation, terms) if terms.past(*_OFFER) else None


def accept(view: View, phrase: Phrase) -> Propose:
    """Terms that are spelled out must be the whole offer, so that nobody accepts more than they wrote."""
    nation, deal = _answered(view, phrase)
    name = view.standings[nation].name
    if not (offer := offer_from(view, nation)):
        raise RefusedError(f"You have no such offer. To make one, write: offer {name}: peace, 50 gold for maps")
    if deal and not deal.answers(offer.deal):
        ours = offer.deal.mirrored()
        terms = "nothing for " * ours.is_demand + write_deal(view, nation, ours)
        raise RefusedError(
            f"That is not the whole offer of the {nation_name(view, nation)}. With what you give first, it is: "
            f"{terms}. To take it, write: accept {name}"
        )
    return Propose(nation, deal) if deal else acceptance(offer)


def decline(view: View, phrase: Phrase) -> Decline:
    """Terms single out one offer only after a colon."""
    nation, deal = _answered(view, phrase)
    return Decline(nation, deal.mirrored() if deal and phrase.cuts(":") else None)


def renounce(view: View, phrase: Phrase) -> Renounce:
    return Renounce(_nation(view, phrase, "the", "our", "my", "alliance", "with"))


def call(view: View, phrase: Phrase) -> CallAlly:
    phrase = phrase if _leading(view, phrase) else phrase.past("on", "upon", "in", "our", "my", "ally", "allies")
    ally, rest = _leading(view, phrase) or (None, phrase)
    if ally is None:
        names.nation(view, phrase.cut("to", "into", ":", *_AGAINST)[0].text)
    if ally is None or not rest.past("to", "into", "war", "arms", *_AGAINST):
        raise MalformedError
    return CallAlly(ally, _nation(view, rest, "to", "into", "war", "arms", *_AGAINST))


def sue(view: View, phrase: Phrase) -> Sue:
    if any(after.keys[:1] == ("peace",) for _, after in phrase.cuts("for")):
        raise RefusedError("Suing for terms gives up the war. Write “sue for terms” to do that, or else “offer peace”.")
    phrase = phrase[:-2] if phrase.keys[-2:] == ("for", "terms") else phrase
    return Sue(_nation(view, phrase, "for", "terms", "to", "with", "from"))


def rebel(view: View, phrase: Phrase) -> Rebel:
    if phrase:
        return Rebel(_nation(view, phrase, "against", "from"))
    if not view.nation.subjection:
        raise RefusedError("You have no overlord to rebel against.")
    return Rebel(view.nation.subjection.overlord)


def liberate(view: View, phrase: Phrase) -> Liberate:
    return Liberate(_nation(view, phrase, "our", "my", "vassal", "vassals", "subject", "subjects", "to"))


def decree(view: View, phrase: Phrase) -> Decree:
    nation, duty = _party(view, phrase if _leading(view, phrase) else phrase.past("that"), "from", "to")
    duty = duty.past("to", "must", "shall", "declare", "make", "send", "give", "pay", "us", "me", "an")
    if duty.keys[:1] == ("war",):
        return Decree(nation, "war", _nation(view, duty[1:], *_AGAINST))
    if lot := goods(view, duty.text):
        if lot.each_turn:
            raise RefusedError("A decree takes goods once. Leave out “a turn”.")
        return Decree(nation, "goods", good=lot.good, amount=lot.amount)
    if duty.keys in (("army",), ("soldiers",), ("troops",)):
        return Decree(nation, "army")
    raise RefusedError(
        "A decree is for a war, an army or goods. Write “war on” a nation, “army”, or such as “50 gold”."
    )
