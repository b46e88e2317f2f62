"""Offers on the table between two nations, and the answers to them."""

from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.chat.council.foreign import bargaining
from hegemon_bot.chat.council.foreign.common import aside, dispatch, obstacle, page_of, terms, the
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Step, deed
from hegemon_bot.chat.council.undo import fingerprint
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Part, divider, row
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Proposal
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.deals import acceptance, offer_from, rejection, withdrawal
from hegemon_engine.rules.diplomacy import counterpart, nation_name
from hegemon_engine.rules.order_previews import preview
from hegemon_engine.view import View

BOTH_TEXT = 1000
"""The most for the terms of two offers on one page."""


def mark_of(offer: Proposal) -> int:
    return fingerprint([acceptance(offer)])


def answers(council: Council, offer: Proposal) -> list[ui.Button[Any]]:
    nation, mark, barred = offer.sender, mark_of(offer), bool(obstacle(council.view, acceptance(offer)))
    return [
        council.button("Accept", accept(nation, mark), ButtonStyle.success, disabled=barred),
        council.button("Counter", bargaining.counter(nation), ButtonStyle.primary),
        council.button("Decline", decline(nation, mark)),
        council.button("Block", block(nation, True)),
    ]


def caveat(view: View, offer: Proposal) -> str:
    """In Markdown: why it cannot be accepted, or what to beware of."""
    order = acceptance(offer)
    if reason := obstacle(view, order):
        return f"⛔ {escape(reason)}"
    warning = preview(view, view, order).warning
    return warning and f"⚠️ {escape(warning)}"


async def on_the_table(council: Council, nation: NationId) -> list[Part]:
    view, mail = council.view, council.sitting.mail
    reason = await council.campaigns.correspondence.reason(council.sitting, nation)
    said = reason and f"💬 “{escape(reason)}”"
    if deal := mail.agreed.get(nation):
        locked = "-# Both sides have accepted. It is locked, and carried out when this turn resolves."
        return [divider(), _lines("### 🔒 Agreed", said, terms(view, deal), locked)]
    parts: list[Part] = []
    sent, offer = mail.sent.get(nation), mail.received.get(nation)
    countered = bool(said and sent and offer)
    if offer:
        what = "counter-offer" if countered else "demand" if offer.deal.is_demand else "offer"
        until = aside(f"It stands until turn {offer.until}. Once you accept, neither side can take it back.")
        details = terms(view, offer.deal.mirrored()), caveat(view, offer), until
        parts += [_lines(f"### ✉️ Their {what}", said * countered, *details), row(*answers(council, offer))]
    amend = row(council.button("Change it", bargaining.reopen(nation)), council.button("Withdraw", withdraw(nation)))
    if sent and not countered:
        title = f"### 📨 Your {'demand' if sent.deal.is_demand else 'offer'}"
        ours = terms(view, sent.deal)
        if offer and len(ours) + len(terms(view, offer.deal)) > BOTH_TEXT:
            ours = "**Change it** shows its terms."
        parts.append(_lines(title, ours, aside(f"Unanswered, it stands until turn {sent.until}.")))
        parts.append(amend)
    elif deal := mail.declined.get(nation):
        parts.append(_lines("### ✋ They declined", said, terms(view, deal)))
        parts.append(amend)
    return [divider(), *parts] if parts else []


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def offer_meant(view: View, nation: NationId, mark: int) -> Proposal:
    """Nobody answers terms that they have not seen."""
    if not (offer := offer_from(view, nation)):
        raise RefusedError(f"No offer of the {nation_name(view, nation)} stands now, so nothing was done.")
    if mark_of(offer) != mark:
        raise RefusedError(f"The {nation_name(view, nation)} have changed their offer. Read it before you answer.")
    return offer


@deed("agree")
async def accept(council: Council, nation: NationId, mark: int) -> None:
    note = f"✅ You accept, and your deal with {the(council.view, nation)} is locked."
    await dispatch(council, nation, lambda view: acceptance(offer_meant(view, nation, mark)), note)


@deed("decline")
async def decline(council: Council, nation: NationId, mark: int) -> None:
    note = f"✅ You decline the offer of {the(council.view, nation)}."
    await dispatch(council, nation, lambda view: rejection(offer_meant(view, nation, mark)), note)


@deed("withdraw")
async def withdraw(council: Council, nation: NationId) -> None:
    await dispatch(council, nation, lambda _: withdrawal(nation), "✅ Your offer is withdrawn.")


@deed("block")
async def block(council: Council, nation: NationId, blocked: bool) -> Step:
    counterpart(council.view, nation)
    await council.campaigns.correspondence.block(council.sitting, nation, blocked=blocked)
    await council.refresh()
    if not blocked:
        council.tell(f"✅ Letters and offers from {the(council.view, nation)} reach you again.")
    return page_of(nation)
