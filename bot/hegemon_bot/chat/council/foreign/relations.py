"""The list of nations, and a page for each."""

from collections.abc import Iterator
from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.chat import picture_jobs
from hegemon_bot.chat.council.foreign import offers, subjects
from hegemon_bot.chat.council.foreign.bargaining import bargain
from hegemon_bot.chat.council.foreign.common import (
    SIGNS,
    aside,
    given,
    obstacle,
    orders_toward,
    others,
    player_of,
    rows,
)
from hegemon_bot.chat.council.foreign.confirmations import calls, weighing
from hegemon_bot.chat.council.foreign.inbox import matters, open_calls
from hegemon_bot.chat.council.foreign.letters import letters
from hegemon_bot.chat.council.foreign.spies import spies
from hegemon_bot.chat.council.pictures import illustration
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, clip, divider, fit_lines, in_leaves, row, section
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Decline, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Renounce, Stance
from hegemon_engine.model.subjects import Sue
from hegemon_engine.rules.diplomacy import counterpart, nation_name, relation_of, treaty_with
from hegemon_engine.rules.subjects import subjects_of
from hegemon_engine.view import View
from hegemon_renderer.scene.cards.relations import seated
from hegemon_renderer.words.deals import pact_line, summons_line
from hegemon_renderer.words.spans import plain
from hegemon_renderer.words.spies import dossier_lines
from hegemon_renderer.words.standings import also_called, bond_text, relation_text, reputation_text, shelter_text

FACTS_AND_OFFERS = 2100
"""The characters that they share on a nation's page."""


@screen("diplomacy")
async def relations(council: Council) -> Page:
    """Those with whom something waits come first. With the diagram, the list has only what that does not say."""
    view, waiting = council.view, await matters(council)
    await council.campaigns.correspondence.look(council.sitting)
    nations = list(dict.fromkeys([*(each.nation for each in waiting), *others(view)]))
    diagram = await illustration(council, picture_jobs.relations) if others(view) else None
    lines, entries = [], []
    for nation in nations:
        name, sign = view.standings[nation].name, SIGNS[treaty_with(view, nation)]
        relation = plain(bond_text(view, nation)) if _bound(view, nation) else relation_text(view, nation)
        blocked = " · blocked" * (nation in council.sitting.mail.blocked)
        news = [f"-# {each.emoji} {escape(clip(plain(each.text), 200))}" for each in waiting if each.nation == nation]
        player = player_of(council, nation) or "rival"
        about = " · ".join(filter(None, (also_called(view, nation), relation))) + blocked
        if not diagram or news or blocked or _unusual(view, nation):
            lines.append("\n".join([f"{sign} **{escape(name)}** ({escape(player)}) · {escape(about)}", *news[:4]]))
        entries.append(Entry(name, dealings(nation), f"{about} · {player}", sign))
    leaf, leaves = council.paged(in_leaves(lines if nations else ["No other nation stands."], 2400), 1)
    shelter = shelter_text(view, view.nation.id)
    repute = reputation_text(view.standings[view.nation.id].reputation)
    return council.page(
        "## Diplomacy" + f"\n-# Your reputation: {repute}" * bool(view.rules.reputation),
        shelter and f"🛡️ You are {shelter}: no war either way, and no gifts from you.",
        *leaf,
        leaves,
        diagram,
        council.menu("Deal with…", entries),
        beside=(
            council.button("Spies", spies(), emoji="🕵️") if view.rules.spies else None,
            council.button("Subjects", subjects.subjects(), emoji="👑") if view.rules.subjects else None,
        ),
    )


@screen("dealings")
async def dealings(council: Council, nation: NationId) -> Page:
    view, sitting = council.view, council.sitting
    if nation in view.standings and view.standings[nation].fallen:
        post = council.button("Letters", letters(nation)) if player_of(council, nation) is not None else None
        return council.page(_heading(council, nation), "💀 They have fallen.", row(post), back=relations())
    counterpart(view, nation)
    await council.campaigns.correspondence.look(sitting)
    orders = [order for order in orders_toward(council, nation) if not isinstance(order, Propose | Decline)]
    grave, reason = (None, "") if nation in sitting.mail.agreed else _grave_step(council, nation)
    blocked = "🚫 You have blocked their letters and offers. They are not told." * (nation in sitting.mail.blocked)
    table = await offers.on_the_table(council, nation)
    room = FACTS_AND_OFFERS - sum(len(part) for part in table if isinstance(part, str))
    return council.page(
        _heading(council, nation),
        fit_lines(filter(None, (blocked, *_facts(view, nation))), max(100, room)),
        *table,
        _call(council, nation),
        *given(council, orders[:2]),
        divider(),
        *rows(*await _ways(council, nation), *(grave or ())),
        calls(council, nation),
        aside(reason),
        back=relations(),
    )


@screen("dossier")
async def dossier(council: Council, nation: NationId) -> Page:
    view = council.view
    counterpart(view, nation)
    known = view.dossiers.get(nation)
    lines = map(markdown, dossier_lines(view, known)) if known else ["You have none. A deal or a spy can open one."]
    return council.page(
        f"## Your embassy with the {escape(nation_name(view, nation))}", fit_lines(lines, 2500), back=dealings(nation)
    )


def _bound(view: View, nation: NationId) -> bool:
    return nation in subjects_of(view)


def _unusual(view: View, nation: NationId) -> bool:
    """Whether the relation has a date to it, or is one that the diagram has no seat for."""
    relation = relation_of(view.relations, view.nation.id, nation)
    if view.standings[nation].sheltered or (relation and (relation.until or relation.since > view.turn)):
        return True
    return treaty_with(view, nation) is not Stance.PEACE and nation not in seated(view)


def _heading(council: Council, nation: NationId) -> str:
    standing, player = council.view.standings[nation], player_of(council, nation)
    leader = council.view.rules.civilizations[standing.civilization].leader
    about = (
        also_called(council.view, nation),
        leader,
        "a rival" if player is None else f"played by {player}",
        f"score {standing.score:,}",
    )
    return f"## {escape(standing.name)}\n-# {escape(' · '.join(filter(None, about)))}"


def _facts(view: View, nation: NationId) -> Iterator[str]:
    standing, relation = view.standings[nation], relation_of(view.relations, view.nation.id, nation)
    dated = relation and relation.stance is not Stance.CEASE_FIRE and 0 < relation.since <= view.turn
    since = f" since turn {relation.since}" if relation and dated else ""
    yield f"{SIGNS[treaty_with(view, nation)]} **{relation_text(view, nation).capitalize()}**{since}"
    if bond := bond_text(view, nation):
        yield f"👑 They are {markdown(bond)}."
    if (yoke := view.nation.subjection) and yoke.overlord == nation:
        yield f"⛓️ You are {markdown(bond_text(view, view.nation.id))}."
    if view.rules.reputation:
        yield f"**Reputation:** {reputation_text(standing.reputation)}"
    if view.rules.subjects and standing.terms:
        yield f"**Terms for the defeated:** {standing.terms}"
    for stance, label in ((Stance.WAR, "At war with"), (Stance.ALLIANCE, "Allied with")):
        pairs = (each.nations for each in view.relations if each.stance is stance and nation in each.nations)
        if tied := [view.standings[sum(pair) - nation].name for pair in pairs if view.nation.id not in pair]:
            yield f"**{label}:** {escape(clip(listing(tied), 150))}"
    yield from (f"📎 {markdown(pact_line(view, each))}" for each in view.pacts if nation in (each.giver, each.receiver))
    ours = (call for call in view.summonses if call.ally == nation)
    yield from (f"📣 {markdown(summons_line(view, call))}" for call in ours)


def _call(council: Council, nation: NationId) -> Part:
    """Their first that waits. The next shows once it is answered."""
    if not (call := next((each for each in open_calls(council) if each.caller == nation), None)):
        return None
    answer = council.button("Answer", weighing(DeclareWar(call.enemy)), ButtonStyle.danger)
    return section(f"📣 {markdown(summons_line(council.view, call))}", answer)


async def _ways(council: Council, nation: NationId) -> list[ui.Button[Any]]:
    view, mail, ways = council.view, council.sitting.mail, []
    if nation in mail.blocked:
        ways.append(council.button("Unblock", offers.block(nation, False), ButtonStyle.primary))
    elif view.rules.deals and nation not in mail.agreed | mail.received | mail.sent | mail.declined:
        label = "Offer peace" if treaty_with(view, nation) is Stance.WAR else "Make a deal"
        ways.append(council.button(label, bargain(nation), ButtonStyle.primary))
    unread = (await council.campaigns.correspondence.unread(council.sitting))[nation]
    if unread or player_of(council, nation) is not None:
        ways.append(council.button("Letters" + f" ({unread} new)" * bool(unread), letters(nation)))
    if nation in view.dossiers:
        ways.append(council.button("Embassy", dossier(nation)))
    if _bound(view, nation):
        ways.append(council.button("Rule them", subjects.subject(nation)))
    if (yoke := view.nation.subjection) and yoke.overlord == nation:
        ways.append(council.button("Your rebellion" if yoke.rebelled else "What you owe", subjects.overlord()))
    return ways


def _grave_step(council: Council, nation: NationId) -> tuple[list[ui.Button[Any]], str]:
    """The ways out of the present relation, and why the last is barred, if it is."""
    view, stance = council.view, treaty_with(council.view, nation)
    if stance is Stance.WAR:
        may_lose = view.rules.subjects and not _bound(view, nation)
        steps: dict[str, DeclareWar | Renounce | Sue] = {"Sue for terms": Sue(nation)} if may_lose else {}
    elif stance is not Stance.ALLIANCE:
        steps = {"Declare war": DeclareWar(nation)}
    elif obstacle(view, Renounce(nation)):
        steps = {}
    else:
        steps = {"Leave alliance": Renounce(nation), "Declare war": DeclareWar(nation)}
    buttons, reason = [], ""
    for label, order in steps.items():
        if order not in council.draft.orders:
            reason = obstacle(view, order)
            buttons.append(council.button(label, weighing(order), ButtonStyle.danger, disabled=bool(reason)))
    return buttons, reason
