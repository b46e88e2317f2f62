"""Needs you: the advisors' proposals, to accept or to open.

A button carries only a fingerprint of its orders. The advice is asked for again when it is pressed, and taken only if
it is still the same.
"""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.chat.council.courting.common import page_of
from hegemon_bot.chat.council.foreign.bargaining import begin_with
from hegemon_bot.chat.council.ordering import MOST_TOLD
from hegemon_bot.chat.council.proposals import abridged, attacks, is_cut_short, told
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import HOME, Step, deed, go, screen
from hegemon_bot.chat.council.undo import fingerprint
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, clip, row, section
from hegemon_engine.ai.advice import Advice, all_accepted
from hegemon_engine.ai.planner import advise
from hegemon_engine.model.armies import ArmyOrder
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Propose
from hegemon_engine.model.diplomacy import DiplomaticOrder
from hegemon_engine.model.incidents import Decide
from hegemon_engine.model.loyalty import CourtingOrder
from hegemon_engine.model.nations import ChangeGovernment, SetPolicy, SetRates
from hegemon_engine.model.production import Build
from hegemon_engine.model.research import Research
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.view import View
from hegemon_renderer.words.names import counted

MOST_SHOWN = 5
ITEM_LINES = 3
"""The least that a matter takes of a phone, with its button."""
_REST_TEXT = 80
_NATIONAL: dict[type, str] = {
    Research: "research",
    SetRates: "rates",
    ChangeGovernment: "government",
    SetPolicy: "policies",
}
CHANGED = "Your orders have changed since that was proposed, so nothing was done. This is the advice now."


def needs_you(
    council: Council, advice: Sequence[Advice], most: int, lines: int, *, warned: bool
) -> tuple[list[Part], list[ui.Button[Any]]]:
    """The first `most` of the advice, in about as many `lines` of a phone, and the buttons that open those."""
    if not advice and warned:
        return ["### Nothing to propose\nThe warnings above still stand."], []
    if not advice:
        governors = "" if council.view.rules.actions else ", and your governors see to the rest"
        return [f"### Nothing needs you\nYour orders stand{governors}."], []
    shown, rest = advice[:most], advice[most:]
    count = f" · {len(shown)} of {len(advice)}" if shown else f" · {len(advice)}"
    items = _listed(council, shown, abridged(council.view, shown, lines))
    return ["### Needs you" + count * bool(rest), *items, _named(council.view, rest)], _ways(council, shown)


def _named(view: View, rest: Sequence[Advice]) -> str:
    """Accept all takes these too, so none of their attacks goes untold."""
    if not rest:
        return ""
    blows = sum(attacks(view, order) for order in all_accepted(rest))
    titles = escape(clip(" · ".join(each.title.removeprefix("Then: ") for each in rest), _REST_TEXT))
    return f"-# Also: {titles}" + f" (**{counted(blows, 'attack')}**)" * bool(blows)


def rest_button(council: Council, advice: Sequence[Advice], most: int, lines: int) -> ui.Button[Any] | None:
    if len(advice) > most:
        return council.button(f"See all {len(advice)}", matters())
    return council.button("Details", matters()) if is_cut_short(council.view, advice, lines) else None


def accept_all_button(council: Council, advice: Sequence[Advice]) -> ui.Button[Any] | None:
    orders = all_accepted(advice)
    return council.button("Accept all", accept_all(fingerprint(orders)), ButtonStyle.success) if orders else None


@screen("matters")
async def matters(council: Council) -> Page:
    advice = await council.study(advise)
    shown, leaves = council.paged(advice, MOST_SHOWN)
    return council.page(
        "## Needs you" if advice else "## Nothing needs you",
        *_listed(council, shown),
        row(*_ways(council, shown)),
        leaves,
        row(accept_all_button(council, advice)),
    )


@deed("accept")
async def accept(council: Council, mark: int) -> None:
    meant = next((each for each in await council.study(advise) if fingerprint(each.orders) == mark), None)
    if meant is None or meant.follows:
        raise RefusedError(CHANGED)
    await council.give(*meant.orders)


@deed("accept-all")
async def accept_all(council: Council, mark: int) -> None:
    advice = await council.study(advise)
    orders = all_accepted(advice)
    if fingerprint(orders) != mark:
        raise RefusedError(CHANGED)
    blows = sum(attacks(council.view, order) for order in orders)
    await council.give(*orders)
    routine = [note for note in council.notes if note.startswith("✅") and "⚠️" not in note]
    if len(routine) > MOST_TOLD:
        given = f"**{counted(len(council.undoable), 'order')}** given" + f", with {counted(blows, 'attack')}" * bool(
            blows
        )
        summary = f"✅ {given}. **Orders**, in the menu, lists them."
        council.notes[:] = [summary, *(note for note in council.notes if note not in routine)]


@deed("advised-deal")
async def _draw_up(council: Council, nation: NationId) -> Step:
    """The deal as advised, to be read, changed and sent."""
    orders = (order for each in await council.study(advise) for order in each.orders)
    meant = next((order for order in orders if isinstance(order, Propose) and order.nation == nation), None)
    if meant is None:
        raise RefusedError(CHANGED)
    return await begin_with(council, nation, meant.deal)


def _listed(council: Council, shown: Sequence[Advice], brief: int = 0) -> list[Part]:
    """The last `brief` are told briefly."""
    letters = [f"{letter} · " for letter in ascii_uppercase] if shown[1:] else [""]
    return [_item(council, each, letters[at], briefly=at >= len(shown) - brief) for at, each in enumerate(shown)]


def _ways(council: Council, shown: Sequence[Advice]) -> list[ui.Button[Any]]:
    """Buttons open the matters, since a menu would take two taps."""
    if not shown[1:]:
        return [council.button("Change", _opening(council, each)) for each in shown if each.is_one_tap]
    labels = ("Change A", *ascii_uppercase[1:])
    return [council.button(label, _opening(council, each)) for label, each in zip(labels, shown, strict=False)]


def _item(council: Council, advice: Advice, letter: str, *, briefly: bool = False) -> Part:
    if advice.is_one_tap and not advice.follows:
        button = council.button("Accept", accept(fingerprint(advice.orders)))
    else:
        button = council.button("Open", _opening(council, advice))
    return section(told(council.view, advice, letter, briefly=briefly), button)


def _opening(council: Council, advice: Advice) -> Step:
    """The page on which the player can decide otherwise. For a bundle, that of its first matter, as its reason is."""
    view, first = council.view, next(iter(advice.orders), None)
    army = first.army if advice.army is None and advice.city is None and isinstance(first, ArmyOrder) else advice.army
    city = getattr(first, "city", None) if advice.city is None else advice.city
    if army in view.armies:
        return go("army", army)
    if isinstance(first, CourtingOrder):
        return page_of(view, first.city)
    if isinstance(first, Decide):
        return HOME
    if city in view.cities:
        return go("queue" if isinstance(first, Build) and first.city == city else "city", city)
    if isinstance(first, Propose) and first.nation not in council.sitting.mail.received:
        return _draw_up(first.nation)
    if isinstance(first, DiplomaticOrder):
        return go("dealings", first.nation)
    if isinstance(first, ArmyOrder):
        return go("armies")
    return go("cities" if city is not None else _NATIONAL.get(type(first), "nation"))
