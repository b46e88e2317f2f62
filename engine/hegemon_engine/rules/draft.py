"""A nation's orders for a turn, and its own affairs as they leave them.

The council, the planner and resolution all put orders through `add`, so what was promised is what is done.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from msgspec import Struct

from hegemon_engine.model.armies import (
    Disband,
    Explore,
    Fortify,
    Halt,
    March,
    Merge,
    Patrol,
    Pillage,
    Pursue,
    Sentry,
    SetPlan,
    Split,
    Strike,
)
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.model.cities import Rename, SetFocus, SetJobs
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.model.deals import Decline, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce
from hegemon_engine.model.events import Event
from hegemon_engine.model.incidents import Decide
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda
from hegemon_engine.model.nations import ChangeGovernment, Launch, SetPolicy, SetRates
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.razing import Raze
from hegemon_engine.model.recruiting import Commission, Rally, Refill, SetArmoury, Upgrade
from hegemon_engine.model.research import Research
from hegemon_engine.model.revolts import Quell, StartOver
from hegemon_engine.model.settlers import Automate, Found, Gather, Improve, Join
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Decree, Liberate, Rebel, Sue
from hegemon_engine.model.transport import Board, Disembark, Sortie
from hegemon_engine.rules import (
    air,
    building_actions,
    captives,
    cities,
    commanders,
    courting,
    deals,
    diplomacy,
    incidents,
    jobs,
    kits,
    marching,
    nations,
    production,
    razing,
    recruiting,
    regrouping,
    research,
    revolts,
    settlers,
    sieges,
    spies,
    subjects,
    transport,
)
from hegemon_engine.rules.changes import Change, RefusedError
from hegemon_engine.rules.consequences import overpromise, shortfalls
from hegemon_engine.rules.dues import after_dues
from hegemon_engine.rules.order_previews import Preview, preview
from hegemon_engine.rules.war_warnings import caution
from hegemon_engine.view import View

__all__ = [
    "CHECKS",
    "MOST_ORDERS",
    "Draft",
    "Preview",
    "add",
    "check",
    "draft_of",
    "making_room",
    "refusal_of",
    "replay",
    "without",
]

MOST_ORDERS = 500

CHECKS: dict[type[Order], Callable[[View, Any], Change]] = {
    March: marching.march,
    Pursue: marching.pursue,
    Strike: marching.strike,
    Fortify: marching.fortify,
    Halt: marching.halt,
    Explore: marching.explore,
    Sentry: marching.sentry,
    Patrol: marching.patrol,
    Pillage: marching.pillage,
    SetPlan: marching.set_plan,
    Besiege: sieges.besiege,
    Board: transport.board,
    Disembark: transport.disembark,
    Sortie: air.sortie,
    Split: regrouping.split,
    Merge: regrouping.merge,
    Disband: regrouping.disband,
    Refill: recruiting.refill,
    Upgrade: recruiting.upgrade,
    Rally: recruiting.rally,
    SetArmoury: kits.set_armoury,
    Commission: building_actions.commission,
    Appoint: commanders.appoint,
    Entrench: commanders.entrench,
    Release: captives.release,
    Ransom: captives.ransom,
    Found: settlers.found,
    Improve: settlers.improve,
    Automate: settlers.automate,
    Join: settlers.join,
    Gather: settlers.gather,
    Build: production.build,
    Buy: production.buy,
    SetFocus: jobs.set_focus,
    SetJobs: jobs.set_jobs,
    Rename: cities.rename,
    Quell: revolts.quell,
    Raze: razing.raze,
    StartOver: revolts.start_over,
    Research: research.research,
    SetRates: nations.set_rates,
    SetPolicy: nations.set_policy,
    ChangeGovernment: nations.change_government,
    Launch: nations.launch,
    DeclareWar: diplomacy.declare_war,
    Renounce: diplomacy.renounce,
    CallAlly: diplomacy.call_ally,
    Propose: deals.propose,
    Decline: deals.decline,
    Sue: subjects.sue,
    Rebel: subjects.rebel,
    Liberate: subjects.liberate,
    Decree: subjects.decree,
    Bribe: courting.bribe,
    Propaganda: courting.propaganda,
    Court: courting.court,
    Aid: courting.aid,
    Spy: spies.spy,
    Decide: incidents.decide,
}


class Draft(Struct, frozen=True):
    opening: View
    """The view as the turn began."""
    view: View
    """The same, with the orders applied to the nation's own cities, armies and store."""
    orders: tuple[Order, ...] = ()
    events: tuple[Event, ...] = ()


def add(draft: Draft, order: Order) -> Draft | Refusal:
    """The draft with one more order."""
    return _append(making_room(draft, order), order)


def making_room(draft: Draft, order: Order) -> Draft:
    """An earlier order for the same slot is dropped, unless later ones rest on it."""
    if (slot := order.slot) is None:
        return draft
    kept = [earlier for earlier in draft.orders if earlier.slot != slot]
    if len(kept) < len(draft.orders) and len((rebuilt := draft_of(draft.opening, kept)).orders) == len(kept):
        return rebuilt
    return draft


def _append(draft: Draft, order: Order) -> Draft | Refusal:
    view = draft.view
    if view.victory:
        return Refusal("The game is over.")
    if len(draft.orders) >= MOST_ORDERS:
        return Refusal(f"A nation gives at most {MOST_ORDERS} orders a turn. Cancel some first.")
    if not view.cities and not isinstance(order, StartOver):
        return Refusal("Your nation has fallen. All it can do is start over.")
    try:
        change = CHECKS[type(order)](view, order)
        sieges.check_no_retreat(view, change)
    except RefusedError as refused:
        return Refusal(str(refused))
    return Draft(draft.opening, change.applied_to(view), (*draft.orders, order), draft.events + change.events)


def refusal_of(view: View, order: Order) -> Refusal | None:
    """Of an order given alone."""
    outcome = _append(Draft(view, view), order)
    return outcome if isinstance(outcome, Refusal) else None


def replay(view: View, orders: Iterable[Order], *, dues_paid: bool = False) -> tuple[Draft, list[Refusal]]:
    """Apply orders just as they are listed, passing over any that is refused."""
    draft, refusals = Draft(view, view if dues_paid else after_dues(view)), []
    for order in orders:
        if isinstance(outcome := _append(draft, order), Refusal):
            refusals.append(outcome)
        else:
            draft = outcome
    return draft, refusals


def draft_of(view: View, orders: Iterable[Order] = ()) -> Draft:
    return replay(view, orders)[0]


def without(draft: Draft, index: int) -> Draft:
    """The draft less one order, and less any later one that rested on it."""
    return draft_of(draft.opening, draft.orders[:index] + draft.orders[index + 1 :])


def check(draft: Draft, order: Order) -> tuple[Preview, Draft] | Refusal:
    """`add`, with a preview for the player."""
    before = making_room(draft, order)
    if isinstance(after := _append(before, order), Refusal):
        return after
    displaced = [earlier for earlier in draft.orders if earlier not in before.orders and earlier != order]
    seen = preview(before.view, after.view, order)
    spent = overpromise(shortfalls(before.view, before.orders), shortfalls(after.view, after.orders))
    warning = " ".join(filter(None, (seen.warning, caution(after.view, order, seen), spent)))
    return replace(seen, warning=warning, replaces=displaced[-1] if displaced else None), after
