"""Drawing up a deal with menus. It is stored as it grows, and nobody else sees it until it is sent."""

import re
from collections.abc import Callable, Iterator

from discord import ButtonStyle, ui

from hegemon_bot.chat import forms
from hegemon_bot.chat.council.foreign import clauses
from hegemon_bot.chat.council.foreign.clauses import SIDES, Clause, Kind, Side, framed, with_clause
from hegemon_bot.chat.council.foreign.common import SIGNS, aside, dispatch, obstacle, page_of, remarks, terms, the
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import Step, deed, screen
from hegemon_bot.chat.council.undo import fingerprint
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, row
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli, exact, milli
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.notation.names import echo
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.deals import propose
from hegemon_engine.rules.diplomacy import counterpart, treaty_with
from hegemon_engine.rules.order_previews import preview
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.view import View
from hegemon_renderer.words.deals import pledge_items, treaty_terms
from hegemon_renderer.words.spans import plain, sentence

_AMOUNT = re.compile(r"(\d{1,9}|\d{1,3}(,\d{3}){1,2})(\.\d{1,3})?")
_VERBS = {"give": "give", "take": "get"}


def amount_in(typed: str) -> Milli:
    if not _AMOUNT.fullmatch(typed.strip()):
        raise RefusedError(f"{echo(typed)} is not an amount. Type a number, such as 50 or 12.5.")
    return milli(float(typed.replace(",", "")))


@screen("deal")
async def bargain(council: Council, nation: NationId) -> Page:
    view = council.view
    counterpart(view, nation)
    if nation in council.sitting.mail.agreed:
        locked = f"🔒 You have agreed a deal with {the(view, nation)}. Another can follow next turn."
        return council.page(locked, back=page_of(nation))
    deal = framed(view, nation, await council.campaigns.correspondence.sketch(council.sitting, nation))
    order, empty = Propose(nation, deal), deal == Deal()
    fault = "" if empty else obstacle(view, order)
    menus = [council.menu(f"You {_VERBS[side]}…", _additions(view, nation, deal, side)) for side in SIDES if not fault]
    label = "Accept" if _accepts(council, order) else "Send demand" if deal.is_demand and not empty else "Send offer"
    return council.page(
        f"## A deal with {the(view, nation)}",
        terms(view, deal),
        f"⛔ {escape(fault)}" if fault else _prospect(council, order),
        council.menu("Treaty…", _treaties(view, nation, deal)),
        *menus,
        council.menu("Take something out…", _removals(view, nation, deal)),
        row(
            council.button(
                label, _send(nation, fingerprint([order])), ButtonStyle.success, disabled=empty or bool(fault)
            ),
            council.button("Start again", _clear(nation), disabled=empty),
        ),
        back=page_of(nation),
    )


def _accepts(council: Council, order: Propose) -> bool:
    offer = council.sitting.mail.received.get(order.nation)
    return bool(offer and offer.deal.answers(order.deal))


def _prospect(council: Council, order: Propose) -> str:
    view = council.view
    if order.deal == Deal():
        return aside("Add terms from the menus. A deal in which you give nothing is a demand.")
    if _accepts(council, order):
        sequel = "These are still their own terms. Change something to counter, or accept to lock the deal."
    elif order.nation in council.sitting.campaign.played:
        return remarks(view, order)
    else:
        sequel = "They answer at once. If they accept, the deal is locked."
    warning = preview(view, view, order).warning
    return f"⚠️ {escape(warning)}\n" * bool(warning) + sequel


def _treaties(view: View, nation: NationId, deal: Deal) -> Iterator[Entry]:
    for treaty in clauses.treaties(view, nation):
        if treaty is not deal.treaty:
            yield Entry(treaty_terms(view, treaty).capitalize(), _treaty(nation, treaty), emoji=SIGNS[treaty])


def _additions(view: View, nation: NationId, deal: Deal, side: Side) -> Iterator[Entry]:
    for clause, label, description, emoji in clauses.options(view, nation, deal, side):
        yield Entry(label, (_ask_amount if clause.has_amount else _add)(nation, side, *clause), description, emoji)


def _removals(view: View, nation: NationId, deal: Deal) -> Iterator[Entry]:
    if deal.treaty and treaty_with(view, nation) is not Stance.WAR:
        yield Entry(treaty_terms(view, deal.treaty).capitalize(), _no_treaty(nation), "The treaty")
    for side in SIDES:
        for clause, amount in clauses.clauses_of(getattr(deal, side)).items():
            (item,) = pledge_items(view, deal, clauses.pledge_of({clause: amount}))
            yield Entry(plain(sentence(item, end="")), _remove(nation, side, *clause), f"You {_VERBS[side]} it")


async def _redraw(council: Council, nation: NationId, edit: Callable[[Deal], Deal], *, checked: bool = False) -> Step:
    def edited(deal: Deal) -> Deal:
        deal = edit(deal)
        if checked and deal != Deal():
            propose(council.view, Propose(nation, framed(council.view, nation, deal)))
        return deal

    counterpart(council.view, nation)
    await council.campaigns.correspondence.redraw(council.sitting, nation, edited)
    return bargain(nation)


async def begin_with(council: Council, nation: NationId, deal: Deal) -> Step:
    """In place of whatever was being drawn up."""
    return await _redraw(council, nation, lambda _: deal)


@deed("treaty")
async def _treaty(council: Council, nation: NationId, treaty: Stance) -> Step:
    return await _redraw(council, nation, lambda deal: clauses.with_treaty(deal, treaty))


@deed("no-treaty")
async def _no_treaty(council: Council, nation: NationId) -> Step:
    return await _redraw(council, nation, lambda deal: clauses.with_treaty(deal, None))


@deed("clause")
async def _add(council: Council, nation: NationId, side: Side, kind: Kind, key: str) -> Step:
    return await _redraw(council, nation, lambda deal: with_clause(deal, side, Clause(kind, key)), checked=True)


@deed("no-clause")
async def _remove(council: Council, nation: NationId, side: Side, kind: Kind, key: str) -> Step:
    return await _redraw(council, nation, lambda deal: with_clause(deal, side, Clause(kind, key), 0))


@deed("how-much")
async def _ask_amount(council: Council, nation: NationId, side: Side, kind: Kind, key: str) -> ui.Modal:
    deal = await council.campaigns.correspondence.sketch(council.sitting, nation)
    now = clauses.clauses_of(getattr(deal, side)).get(Clause(kind, key))
    what, hint = key or "gold each turn", clauses.stock_note(council.view, nation, side, key or GOLD)
    field = forms.text_field("Amount", "amount", exact(now) if now else "", hint=hint, longest=16)
    return council.form(f"You {_VERBS[side]} {what}", _set_amount(nation, side, kind, key), field)


@deed("so-much")
async def _set_amount(council: Council, nation: NationId, side: Side, kind: Kind, key: str) -> Step:
    amount, clause = amount_in(council.answers.text("amount")), Clause(kind, key)
    return await _redraw(council, nation, lambda deal: with_clause(deal, side, clause, amount), checked=amount > 0)


@deed("no-deal")
async def _clear(council: Council, nation: NationId) -> Step:
    return await begin_with(council, nation, Deal())


@deed("counter")
async def counter(council: Council, nation: NationId) -> Step:
    """Begins from their terms."""
    if not (offer := council.sitting.mail.received.get(nation)):
        raise RefusedError("That offer no longer waits for an answer.")
    return await begin_with(council, nation, offer.deal.mirrored())


@deed("reopen")
async def reopen(council: Council, nation: NationId) -> Step:
    """Begins from the player's own last offer, which stands until another is sent."""
    mail = council.sitting.mail
    last = mail.sent[nation].deal if nation in mail.sent else mail.declined.get(nation)
    return await _redraw(council, nation, lambda deal: last or deal)


@deed("covet")
async def _covet(council: Council, tile: Tile) -> Step:
    """Asks for a foreign city."""
    if not (city := council.view.foreign_cities.get(tile)):
        raise RefusedError("You know of no foreign city there.")
    if city.capital:
        raise RefusedError(f"{city.name} is a capital, and cannot be ceded.")
    wanted = Clause("city", str(tile))
    return await _redraw(council, city.owner, lambda deal: with_clause(deal, "take", wanted), checked=True)


@deed("send-deal")
async def _send(council: Council, nation: NationId, mark: int) -> Step | None:
    correspondence = council.campaigns.correspondence
    order = Propose(nation, framed(council.view, nation, await correspondence.sketch(council.sitting, nation)))
    if fingerprint([order]) != mark:
        raise RefusedError("The deal has changed since you read it, so it was not sent. This is how it stands.")
    if not await dispatch(council, nation, lambda _: order):
        return None
    await correspondence.redraw(council.sitting, nation, lambda _: Deal())
    return page_of(nation)
