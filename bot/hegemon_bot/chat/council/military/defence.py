"""The nation at arms: its doctrine, its rally point and its captives."""

from discord import ButtonStyle

from hegemon_bot.chat.council.military import rallying
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, clip, divider, section
from hegemon_engine.core.numbers import UNIT, figure, listing, milli
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.rules.captives import ransom_for
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.commanders import title_of
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.draft import add
from hegemon_engine.rules.pace import paced
from hegemon_engine.rules.supply import upkeep_of
from hegemon_engine.view import View
from hegemon_renderer.words.names import counted, persons
from hegemon_renderer.words.warfare import rally_of, under_doctrine

MILITARY_POLICIES = ("doctrine", "captives")
"""The policies that are set here, and not with the rest."""
_CAPTIVES_ON_A_LEAF = 6


@screen("military")
async def military(council: Council) -> Page:
    view, upkeep = council.view, upkeep_of(council.view)
    facts = [f"{sum(army.soldiers for army in view.armies.values()):,} in your armies"]
    facts += [f"{figure(upkeep.food.total)} food and {figure(upkeep.gold.total)} gold a turn"] * bool(view.rules.supply)
    reserve = listing(title_of(view.rules, each) for each in view.nation.reserve)
    rally = council.button("Rally point", rallying.rally(rallying.NATION), emoji="🚩")
    return council.page(
        f"## ⚔️ Military\n-# {' · '.join(facts)}",
        section(escape(rally_of(view, None)), rally),
        section(_captives_in_brief(view), council.button("Captives", captives(), emoji="⛓️"))
        if view.rules.captives
        else None,
        f"🎖️ In reserve: {escape(clip(reserve, 400))}\n-# An army in a city can appoint one for nothing."
        if reserve
        else None,
        *_doctrine(council),
        back=go("nation"),
    )


def _doctrine(council: Council) -> list[Part]:
    view, now = council.view, council.view.nation.policies.doctrine
    if not view.rules.militia:
        return []
    offered = [
        Entry(each.name, ordering(SetPolicy("doctrine", key)), under_doctrine(view, key), chosen=key == now)
        for key, each in view.rules.militia.doctrines.items()
    ]
    return [
        divider(),
        "### Doctrine\n-# Who turns out when one of your cities is attacked. The trained can be killed; "
        f"the rest {'can only be taken captive' if view.rules.captives else 'take no part'}. "
        "A change takes a turn of training.",
        "\n".join(
            f"**{escape(each.label)}**{' (now)' * each.chosen}\n-# {escape(each.description)}" for each in offered
        ),
        council.menu("Choose a doctrine…", offered),
    ]


def _captives_in_brief(view: View) -> str:
    kept, lost = sum(view.nation.captives.values()), sum(view.held.values())
    facts = [f"You hold {counted(kept, 'captive')}"] * bool(kept) + [f"Others hold {lost:,} of your people"] * bool(
        lost
    )
    return ". ".join(facts) or f"You take {'' if view.nation.policies.captives == 'on' else 'no '}captives"


@screen("captives")
async def captives(council: Council) -> Page:
    view, taking = council.view, council.view.nation.policies.captives == "on"
    if not (law := view.rules.captives):
        raise RefusedError(f"{view.rules.name} has no captives.")
    work, food = (figure(paced(view.terms, milli(each))) for each in (law.work, law.rations))
    harm = listing(["sour its mood"] * bool(law.unrest) + ["harm its health"] * bool(law.harm))
    takes = f"{law.share}% of a stormed city's untrained people, up to {law.most:,}"
    policies = [
        Entry("Take captives", ordering(SetPolicy("captives", "on")), takes, chosen=taking),
        Entry(
            "Take no captives",
            ordering(SetPolicy("captives", "off")),
            "A stormed city keeps its people",
            None,
            not taking,
        ),
    ]
    lots: list[Ransom | Release] = [*map(Ransom, view.held), *map(Release, council.draft.opening.nation.captives)]
    shown, leaves = council.paged(lots, _CAPTIVES_ON_A_LEAF)
    return council.page(
        f"## ⛓️ Captives\n-# They labour in their captor's capital{f', and {harm}' if harm else ''}. Each {UNIT:,} give "
        f"{work} {escape(view.rules.cities.work)} and eat {food} food a turn. Their nation can always ransom them.",
        *(_lot(council, order) for order in shown),
        leaves,
        None if shown else "You hold none, and nobody holds any of your people.",
        council.menu("When you storm a city…", policies),
        back=military(),
    )


def _lot(council: Council, order: Ransom | Release) -> Part:
    """One nation's captives, beside the way to free them or to think better of it."""
    view = council.view
    other, ours = escape(nation_name(view, order.nation)), isinstance(order, Ransom)
    people = (view.held if ours else council.draft.opening.nation.captives)[order.nation]
    price = figure(ransom_for(view.rules, people))
    who = (
        f"The {other} hold **{people:,}** of your people" if ours else f"You hold **{persons(people)}** of the {other}"
    )
    if order in council.draft.orders:
        return section(f"{who}\n-# They are freed at the deadline.", council.button("Undo", undoing(order)))
    outcome = add(council.draft, order)
    reason = f"🚫 {escape(outcome.reason)}" if isinstance(outcome, Refusal) else ""
    terms = f"The ransom is {price} gold." if ours else f"If they are ransomed, you get {price} gold."
    label, style = ("Ransom", ButtonStyle.primary) if ours else ("Release", ButtonStyle.secondary)
    return section(f"{who}\n-# {reason or terms}", council.button(label, ordering(order), style, disabled=bool(reason)))
