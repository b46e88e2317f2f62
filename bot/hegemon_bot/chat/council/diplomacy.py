"""Relations with the other nations: war, peace and alliance."""

from discord import ButtonStyle

from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import Step, deed, screen
from hegemon_bot.chat.hosting.card import nation_and_player
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, in_leaves, row
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.deals import propose
from hegemon_engine.rules.diplomacy import declare_war, relation_of, stance, stance_between
from hegemon_engine.rules.previews import preview
from hegemon_engine.view import View
from hegemon_renderer.words.names import people
from hegemon_renderer.words.orders import describe
from hegemon_renderer.words.state_news import treaty_name

STANCES = {Stance.WAR: ("⚔️", "at war"), Stance.ALLIANCE: ("🤝", "allied"), Stance.PEACE: ("🕊️", "at peace")}


@screen("diplomacy")
async def relations(council: Council) -> Page:
    """Those who await an answer come first, then enemies, then allies."""
    view, campaign = council.view, council.sitting.campaign
    senders = {offer.sender for offer in view.proposals}
    others = sorted(
        (nation for nation, standing in view.standings.items() if nation != view.nation.id and not standing.fallen),
        key=lambda nation: (
            nation not in senders,
            list(STANCES).index(stance(view, nation)),
            view.standings[nation].name,
        ),
    )
    lines = [
        f"{STANCES[stance(view, nation)][0]} {nation_and_player(campaign, view, nation)} · {_relation(view, nation)}"
        + "".join(f"\n-# {line}" for line in _pending(council, nation))
        for nation in others
    ]
    (leaf,), leaves = council.paged(in_leaves(lines or ["No other nation stands."], PAGE_TEXT - 100), 1)
    entries = (
        Entry(view.standings[nation].name, dealings(nation), _relation(view, nation), STANCES[stance(view, nation)][0])
        for nation in others
    )
    return council.page("## Diplomacy", leaf, leaves, council.menu("Deal with…", entries))


@screen("dealings")
async def dealings(council: Council, nation: NationId) -> Page:
    view = council.view
    if nation == view.nation.id:
        raise RefusedError("That is your own nation. Name another.")
    standing, now, given = view.standings[nation], stance(view, nation), _order_toward(council, nation)
    leader = view.rules.civilizations[standing.civilization].leader
    player = next((seat.player for seat in council.sitting.campaign.seats if seat.nation == nation), "a rival")
    about = " · ".join(filter(None, (leader, f"played by {player}", f"score {standing.score:,}")))
    facts = [
        f"{STANCES[now][0]} You are **{_relation(view, nation)}**.",
        *_ties(view, nation),
        *_pending(council, nation),
    ]
    offered = {offer.deal.treaty for offer in view.proposals if offer.sender == nation}
    buttons = [
        council.button(f"Accept {order.deal.treaty}", ordering(order), ButtonStyle.success)
        if order.deal.treaty in offered
        else council.button(f"Offer {order.deal.treaty}", ordering(order))
        for order in (Propose(nation, Deal(Stance.PEACE)), Propose(nation, Deal(Stance.ALLIANCE)))
        if order != given and not _obstacle(view, order)
    ]
    no_war = _obstacle(view, DeclareWar(nation))
    if now is not Stance.WAR and not isinstance(given, DeclareWar):
        buttons.append(council.button("Declare war", ultimatum(nation), ButtonStyle.danger, disabled=bool(no_war)))
    return council.page(
        f"## {escape(standing.name)}\n-# {escape(about)}",
        "💀 They have fallen." if standing.fallen else "\n".join(facts),
        row(*buttons, council.button("Take it back", undoing(given)) if given else None),
        f"-# {escape(no_war)}" if no_war and now is not Stance.WAR and not standing.fallen else None,
        back=relations(),
    )


@screen("ultimatum")
async def ultimatum(council: Council, nation: NationId) -> Page:
    view, order = council.view, DeclareWar(nation)
    if obstacle := _obstacle(view, order):
        council.refuse(obstacle)
        return council.page(back=relations())
    warning = preview(view, view, order).warning
    return council.page(
        f"## Declare war on {markdown(people(view, nation))}?",
        f"Everyone learns of it when this turn resolves, and the fighting can begin in turn {view.turn + 1}. Until the "
        "turn resolves you can take it back. After that, peace needs their consent.",
        f"⚠️ {escape(warning)}" if warning else None,
        row(
            council.button("Declare war", _declare(nation), ButtonStyle.danger),
            council.button("Keep the peace", dealings(nation)),
        ),
        back=None,
    )


@deed("declare")
async def _declare(council: Council, nation: NationId) -> Step:
    await council.give(DeclareWar(nation))
    return dealings(nation)


def _obstacle(view: View, order: DeclareWar | Propose) -> str:
    try:
        _ = declare_war(view, order) if isinstance(order, DeclareWar) else propose(view, order)
    except RefusedError as refused:
        return str(refused)
    return ""


def _order_toward(council: Council, nation: NationId) -> DeclareWar | Propose | None:
    orders = (order for order in reversed(council.draft.orders) if isinstance(order, DeclareWar | Propose))
    return next((order for order in orders if order.nation == nation), None)


def _relation(view: View, nation: NationId) -> str:
    relation, words = relation_of(view.relations, view.nation.id, nation), STANCES[stance(view, nation)][1]
    if relation and relation.since > view.turn:
        return f"{words}, but {STANCES[relation.stance][1]} from turn {relation.since}"
    return f"{words} since turn {relation.since}" if relation and relation.since > 0 else words


def _ties(view: View, nation: NationId) -> list[str]:
    """Their wars and alliances with third nations."""
    thirds = {other: each.name for other, each in view.standings.items() if other not in (nation, view.nation.id)}
    lines = []
    for kind in (Stance.WAR, Stance.ALLIANCE):
        tied = [
            name for other, name in thirds.items() if stance_between(view.relations, view.turn, nation, other) is kind
        ]
        lines += [f"They are {STANCES[kind][1]} with {escape(listing(tied))}."] if tied else []
    return lines


def _pending(council: Council, nation: NationId) -> list[str]:
    view = council.view
    lines = [
        f"✉️ {'They offer' if offer.sender == nation else 'You have offered'} {treaty_name(offer.deal.treaty or Stance.PEACE)}, "
        f"until turn {offer.until}."
        for offer in view.proposals
        if nation in (offer.sender, offer.receiver)
    ]
    given = _order_toward(council, nation)
    return [*lines, f"📜 Your order: {markdown(describe(view, given))}."] if given else lines
