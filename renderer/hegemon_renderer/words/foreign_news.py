"""News of a nation's dealings: offers, treaties, calls to war, reputation, subjection and honours."""

from hegemon_engine.model.ambitions import AmbitionsSet, Honoured
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import DealDeclined, DealMade, DealProposed, PactEnded, Paid
from hegemon_engine.model.diplomacy import (
    AllianceRenounced,
    AllyCalled,
    CallEnded,
    CeaseFireEnding,
    ReputationChanged,
    TreatySigned,
    WarResumed,
)
from hegemon_engine.model.subjects import Bond, Decreed, DecreeObeyed, Freed, Rebelled, Subjugated
from hegemon_engine.view import View
from hegemon_renderer.words.deals import bargain, duty_of, offer_line, pact_terms, summons_line, treaty_terms
from hegemon_renderer.words.names import counted, goods, people, peoples, points
from hegemon_renderer.words.news import News, Severity, from_abroad, news
from hegemon_renderer.words.spans import Text, series, strong, text
from hegemon_renderer.words.standings import subjects_called

DEEDS = {
    "war": "declaring war",
    "betrayal": "breaking faith",
    "renouncing": "leaving a fresh alliance",
    "desertion": "deserting an ally",
    "rescue": "coming to an ally's defence",
    "default": "failing to pay",
    "spying": "a spy who was caught",
    "quest": "helping a free city",
    "liberation": "freeing a subject",
    "razing": "razing a city",
}
"""What follows "reputation for"."""


def _other(view: View, nations: tuple[NationId, NationId]) -> Text:
    return people(view, nations[nations[0] == view.nation.id])


def proposed(view: View, event: DealProposed) -> News:
    sent = event.proposal.sender == view.nation.id
    return News("✉️", Severity.ROUTINE if sent else Severity.NOTABLE, offer_line(view, event.proposal))


def declined(view: View, event: DealDeclined) -> News:
    offer = event.proposal
    what = "demand" if offer.deal.is_demand else "offer"
    if offer.sender == view.nation.id:
        return news("✋", Severity.NOTABLE, people(view, offer.receiver), f" turned down your {what}")
    return news("✋", Severity.ROUTINE, f"you turned down the {what} of ", people(view, offer.sender))


def deal_made(view: View, event: DealMade) -> News:
    return news("🤝", Severity.NOTABLE, "you made ", bargain(view, event.deal, " with ", people(view, event.other)))


def treaty_signed(view: View, event: TreatySigned) -> News:
    if view.nation.id not in event.nations:
        return from_abroad(view, event, "🤝")
    made = f"you made {treaty_terms(view, event.stance)} with "
    return news("🤝", Severity.NOTABLE, made, _other(view, event.nations))


def paid(view: View, *events: Paid) -> News:
    """All by the viewer, or all to it."""
    paying = events[0].payer == view.nation.id
    payments = (
        text(
            goods(dict(each.goods)),
            " in tribute" * each.tribute,
            " to " if paying else " from ",
            people(view, each.receiver if paying else each.payer),
        )
        for each in events
    )
    return news("🪙", Severity.ROUTINE, "you paid " if paying else "you received ", series(payments, ", and "))


def pact_ended(view: View, *events: PactEnded) -> News:
    """Several only if they ran their course, or war ended them all."""
    pact, terms = events[0].pact, series(pact_terms(view, event.pact) for event in events)
    if events[0].by_war:
        return news("✂️", Severity.NOTABLE, "war has put an end to ", terms)
    if not events[0].broken:
        return news("⌛", Severity.NOTABLE, "time has run out on ", terms)
    fault = "your treasury could not pay" if pact.giver == view.nation.id else "they could not pay"
    return news("💸", Severity.BAD, "the promise of ", terms, f" is broken: {fault}")


def renounced(view: View, event: AllianceRenounced) -> News:
    if event.ally == view.nation.id:
        return news("💔", Severity.BAD, people(view, event.nation), " have left your alliance. You are now at peace")
    if event.nation == view.nation.id:
        return news("💔", Severity.NOTABLE, "you left your alliance with ", people(view, event.ally))
    return from_abroad(view, event, "💔")


def cease_fire_ending(view: View, event: CeaseFireEnding) -> News:
    warning = " ends with this turn. Make peace or renew it, or the war goes on"
    return news("⌛", Severity.BAD, "your cease-fire with ", _other(view, event.nations), warning)


def war_resumed(view: View, event: WarResumed) -> News:
    if view.nation.id not in event.nations:
        return from_abroad(view, event, "📯")
    return news(
        "📯", Severity.GRAVE, "the cease-fire is over: you are at war with ", _other(view, event.nations), " again"
    )


def ally_called(view: View, event: AllyCalled) -> News:
    severity = Severity.ROUTINE if event.summons.caller == view.nation.id else Severity.BAD
    return News("📣", severity, summons_line(view, event.summons))


def call_ended(view: View, event: CallEnded) -> News:
    call, deed = event.summons, "answered" if event.answered else "ignored"
    against = text(" against ", people(view, call.enemy))
    if call.caller == view.nation.id:
        severity = Severity.GOOD if event.answered else Severity.BAD
        return news("📣", severity, people(view, call.ally), f" {deed} your call", against)
    return news("📣", Severity.ROUTINE, f"you {deed} the call of ", people(view, call.caller), against)


def reputation_changed(view: View, *events: ReputationChanged) -> News:
    """All gains, or all losses."""
    deeds = {event.deed: sum(each.points for each in events if each.deed == event.deed) for event in events}
    changes = series(f"{points(change)} for {DEEDS[deed]}" for deed, change in deeds.items())
    return news("📜", Severity.GOOD if events[0].points > 0 else Severity.BAD, "your reputation: ", changes)


def subjugated(view: View, event: Subjugated) -> News:
    law, subjects = view.rules.subjects, subjects_called(event.bond)
    if not law or view.nation.id not in (event.nation, event.overlord):
        return from_abroad(view, event, "⛓️")._replace(severity=Severity.NOTABLE)
    ours = event.nation == view.nation.id
    whose = "your" if ours else "their"
    duty = f"pay {law.tribute}% of {whose} stores each turn" if event.bond is Bond.TRIBUTE else "must obey decrees"
    if ours:
        way_out = f", and {duty}. You can rebel after {counted(law.cowed, 'turn')}"
        return news("⛓️", Severity.GRAVE, f"your people are now {subjects} of ", people(view, event.overlord), way_out)
    return news("👑", Severity.NOTABLE, people(view, event.nation), f" are now your {subjects}, and {duty}")


def decreed(view: View, event: Decreed) -> News:
    duty = duty_of(view, event.decree)
    if event.overlord == view.nation.id:
        vassal = people(view, event.decree.nation)
        return news(
            "📜", Severity.ROUTINE, "you told ", vassal, " to ", duty, ". They obey this turn, unless they rebel"
        )
    overlord = people(view, event.overlord)
    return news("📜", Severity.BAD, overlord, " decree that you ", duty, ". It is done this turn, unless you rebel")


def decree_obeyed(view: View, event: DecreeObeyed) -> News:
    decree = event.decree
    deed = text("sent ", counted(event.soldiers, "soldier") if decree.duty == "army" else decree.good)
    if decree.duty == "war":
        deed = text("declared war on ", people(view, decree.enemy))
    if event.overlord == view.nation.id:
        return news("📜", Severity.GOOD, people(view, decree.nation), " obeyed your decree, and ", deed)
    return news("📜", Severity.NOTABLE, "you obeyed ", people(view, event.overlord), ", and ", deed)


def rebelled(view: View, event: Rebelled) -> News:
    if event.overlord == view.nation.id:
        stakes = f" have risen against you. Take their capital by the end of turn {event.free_after}, or they go free"
        return news("🔥", Severity.GRAVE, people(view, event.nation), stakes)
    if event.nation == view.nation.id:
        stakes = f". Hold your capital to the end of turn {event.free_after}, and you are free"
        return news("🔥", Severity.NOTABLE, "you have risen against ", people(view, event.overlord), stakes)
    return from_abroad(view, event, "🔥")


def freed(view: View, event: Freed) -> News:
    subject, overlord = people(view, event.nation), people(view, event.overlord)
    if event.nation == view.nation.id:
        how = {
            "war": text("you have won your freedom from ", overlord),
            "released": text(overlord, " have set you free"),
            "overlord_fell": text(overlord, " have fallen, and you are free"),
            "loop": text(overlord, " are no longer fit to rule you, and you are free"),
        }
        return news("🕊️", Severity.NOTABLE, how[event.cause])
    if event.overlord != view.nation.id:
        return from_abroad(view, event, "🕊️")
    if event.cause == "released":
        return news("🕊️", Severity.NOTABLE, "you set ", subject, " free")
    how_lost = " have won their freedom from you" if event.cause == "war" else " no longer serve you"
    return news("🕊️", Severity.BAD, subject, how_lost)


def ambitions_set(view: View, event: AmbitionsSet) -> News:
    return from_abroad(view, event, "🎯")._replace(severity=Severity.NOTABLE)


def honoured(view: View, event: Honoured) -> News:
    if view.nation.id not in event.nations:
        return from_abroad(view, event, "🏅")
    feat = strong(view.rules.ambitions[event.ambition].name) if event.ambition else "winning your freedom"
    others = [each for each in event.nations if each != view.nation.id]
    shared = text(", as did ", peoples(view, others)) if others else ""
    return news("🏅", Severity.NOTABLE, f"you earned {counted(event.honours, 'honour')} for ", feat, shared)
