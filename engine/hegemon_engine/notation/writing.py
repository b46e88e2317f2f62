"""Writes an order as the line that reads back as it."""

from collections.abc import Callable, Mapping
from typing import Any

from hegemon_engine.core.grid import Tile
from hegemon_engine.model import (
    armies,
    captives,
    cities,
    commanders,
    deals,
    diplomacy,
    incidents,
    loyalty,
    nations,
    production,
    razing,
    recruiting,
    research,
    revolts,
    settlers,
    sieges,
    spies,
    subjects,
    transport,
)
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.orders import Order
from hegemon_engine.notation import names
from hegemon_engine.notation.terms import write_deal, written_amount
from hegemon_engine.rules.deals import offer_from
from hegemon_engine.view import View

# Words that mean something between a verb and the end of its line, so a name that is one needs quotes.
_KEYWORDS = frozenset(
    {"and", "as", "at", "by", "for", "here", "in", "into", "of", "on", "revolt", "the", "then", "to", "toward"}
    | {"towards", "with", "city", "nothing", "none", "clear", "auto", "automatic", "governor", "national", "default"}
    | {"against", "all", "between", "from", "nation", "point"}
    | {"alliance", "aid", "arms", "captives", "independence", "my", "offer", "our", "peace", "people", "prisoners"}
    | {"terms", "vassal", "war", "upon", "taken", "held"}
)


def write(view: View, order: Order) -> str:
    """The view must be as it stood just before the order, since cities go by the names they had then."""
    return _LINES[type(order)](view, order)


def _place(view: View, tile: Tile) -> str:
    """A city's name if it picks out that city alone, or else coordinates."""
    city = view.cities.get(tile) or view.foreign_cities.get(tile)
    if not city or names.cities_called(view, city.name, foreign=True) != [tile]:
        return view.grid.label(tile)
    return _name(city.name)


def _name(name: str) -> str:
    return name if name.isalpha() and names.bare(name) not in _KEYWORDS else f'"{name}"'


def _entry(table: Mapping[str, names.Named], key: str) -> str:
    name = table[key].name.lower()
    simple = all(word.replace("'", "").replace(".", "").isalpha() for word in name.split())
    if simple and not {"and", "then", "with"} & set(name.split()) and names.entry(name, "entry", table) == key:
        return name
    return f'"{key}"'


def _nation(view: View, nation: NationId) -> str:
    return _name(view.rules.contest.free_peoples if nation == FREE else view.standings[nation].name)


def _split(view: View, order: armies.Split) -> str:
    leaving = ", ".join(f"{count} {_entry(view.rules.troops, troop)}" for troop, count in order.troops)
    return f"split {order.army} into {order.into}: {leaving}"


def _found(view: View, order: settlers.Found) -> str:
    return f"found {order.army} at {view.grid.label(order.tile)}" + (f' as "{order.name}"' if order.name else "")


def _improve(view: View, order: settlers.Improve) -> str:
    return (
        f"improve {order.army} at {view.grid.label(order.tile)}: {_entry(view.rules.improvements, order.improvement)}"
    )


def _build(view: View, order: production.Build) -> str:
    items = ", ".join(_entry(view.rules.items, item) for item in order.items)
    return f"build {_place(view, order.city)}: {items or 'nothing'}"


def _focus(view: View, order: cities.SetFocus) -> str:
    return f"focus {_place(view, order.city)}: {_entry(view.rules.focuses, order.focus) if order.focus else 'national'}"


def _jobs(view: View, order: cities.SetJobs) -> str:
    posts = ", ".join(f"{p.amount}{'%' if p.share else ''} {_entry(view.rules.jobs, p.job)}" for p in order.posts)
    return f"jobs {_place(view, order.city)}: {posts or 'governor'}"


def _plan(view: View, order: armies.SetPlan) -> str:
    plan = order.plan
    clauses = (
        f"strike {_entry(view.rules.roles, plan.first)} first" if plan.first else "",
        f"withdraw at {plan.withdraw}%" if plan.withdraw else "",
        "by hand" if plan.by_hand else "",
    )
    return f"plan {order.army}: {', '.join(filter(None, clauses)) or 'default'}"


def _armoury(view: View, order: recruiting.SetArmoury) -> str:
    rules, kit = view.rules, order.kit
    pieces = {part: _entry(table, key) for part, table in rules.gear.items() if (key := getattr(kit, part))}
    if kit.look:
        pieces["shield"] = f"{kit.look} {pieces.get('shield', '')}".strip()
    preset = next((each.name.lower() for each in rules.presets.values() if each.kit == kit), "")
    return f"armoury {_place(view, order.city)}: {preset or ', '.join(pieces.values()) or 'standard'}"


def _rally(view: View, order: recruiting.Rally) -> str:
    whose = "all" if order.city is None else _place(view, order.city)
    return f"rally {whose}: none" if order.tile is None else f"rally {whose} to {_place(view, order.tile)}"


def _commission(view: View, order: recruiting.Commission) -> str:
    verb = "commission" if not view.rules.actions else "recruit" if order.item in view.rules.troops else "build"
    return f"{verb} {_place(view, order.city)}: {view.rules.items[order.item].name.lower()}"


def _our_terms(view: View, nation: NationId, deal: deals.Deal) -> str:
    return f"{_nation(view, nation)}: {'nothing for ' * deal.is_demand}{write_deal(view, nation, deal)}"


def _propose(view: View, order: deals.Propose) -> str:
    """An acceptance repeats the terms, so that a sheet used again never accepts another offer."""
    nation, deal = order.nation, order.deal
    if (offer := offer_from(view, nation)) and offer.deal.answers(deal):
        return f"accept {_our_terms(view, nation, deal)}"
    if deal.is_demand:
        return f"demand from {_nation(view, nation)}: {write_deal(view, nation, deal)}"
    return f"offer {_our_terms(view, nation, deal)}"


def _decline(view: View, order: deals.Decline) -> str:
    meant = _our_terms(view, order.nation, order.deal.mirrored()) if order.deal else _nation(view, order.nation)
    return f"decline {meant}"


def _decree(view: View, order: subjects.Decree) -> str:
    duty = "army" if order.duty == "army" else f"{written_amount(order.amount)} {order.good}"
    duty = f"war on {_nation(view, order.enemy)}" if order.duty == "war" else duty
    return f"decree {_nation(view, order.nation)}: {duty}"


_LINES: dict[type[Order], Callable[[View, Any], str]] = {
    armies.March: lambda view, order: f"march {order.army} to {_place(view, order.tile)}",
    armies.Pursue: lambda view, order: f"pursue {order.army} at {_place(view, order.tile)}",
    armies.Strike: lambda view, order: f"strike {order.army} at {_place(view, order.tile)}",
    armies.Fortify: lambda view, order: f"fortify {order.army}",
    armies.Halt: lambda view, order: f"halt {order.army}",
    armies.Explore: lambda view, order: f"explore {order.army}",
    armies.Split: _split,
    armies.Merge: lambda view, order: f"merge {order.army} into {order.into}",
    armies.Disband: lambda view, order: f"disband {order.army}",
    armies.Sentry: lambda view, order: f"sentry {order.army}",
    armies.Patrol: lambda view, order: f"patrol {order.army} to {_place(view, order.tile)}",
    armies.Pillage: lambda view, order: f"pillage {order.army} at {view.grid.label(order.tile)}",
    armies.SetPlan: _plan,
    sieges.Besiege: lambda view, order: f"besiege {order.army} at {_place(view, order.tile)}",
    transport.Board: lambda view, order: f"board {order.army} on fleet {order.fleet}",
    transport.Disembark: lambda view, order: f"disembark {order.army} at {_place(view, order.tile)}",
    transport.Sortie: lambda view, order: f"sortie {order.army} at {_place(view, order.tile)}",
    recruiting.Refill: lambda view, order: f"refill {order.army}",
    recruiting.Upgrade: lambda view, order: f"upgrade {order.army}",
    commanders.Appoint: lambda view, order: f"appoint a commander to {order.army}",
    commanders.Entrench: lambda view, order: f"entrench {order.army}",
    recruiting.SetArmoury: _armoury,
    recruiting.Rally: _rally,
    recruiting.Commission: _commission,
    captives.Release: lambda view, order: f"release captives of {_nation(view, order.nation)}",
    captives.Ransom: lambda view, order: f"ransom captives from {_nation(view, order.nation)}",
    settlers.Found: _found,
    settlers.Improve: _improve,
    settlers.Automate: lambda view, order: f"automate {order.army}",
    settlers.Join: lambda view, order: f"join {order.army} to {_place(view, order.city)}",
    settlers.Gather: lambda view, order: f"gather {order.army}: {order.people} people",
    production.Build: _build,
    production.Buy: lambda view, order: f"buy {_place(view, order.city)}: {_entry(view.rules.items, order.item)}",
    cities.SetFocus: _focus,
    cities.SetJobs: _jobs,
    cities.Rename: lambda view, order: f'rename {_place(view, order.city)} to "{order.name}"',
    razing.Raze: lambda view, order: f"raze {_place(view, order.city)}",
    revolts.Quell: lambda view, order: f"quell {_place(view, order.city)} by {order.remedy}",
    research.Research: lambda view, order: f"research {_entry(view.rules.technologies, order.goal)}",
    nations.SetRates: lambda view, order: f"rates {order.rates.tax} {order.rates.science} {order.rates.luxury}",
    nations.SetPolicy: lambda view, order: f"policy {order.policy}: {order.value}",
    nations.ChangeGovernment: lambda view, order: f"government {_entry(view.rules.governments, order.government)}",
    nations.Launch: lambda view, order: "launch spaceship",
    revolts.StartOver: lambda view, order: "start over",
    diplomacy.DeclareWar: lambda view, order: f"declare war on {_nation(view, order.nation)}",
    deals.Propose: _propose,
    deals.Decline: _decline,
    diplomacy.Renounce: lambda view, order: f"renounce alliance with {_nation(view, order.nation)}",
    diplomacy.CallAlly: lambda view, order: f"call {_nation(view, order.nation)} against {_nation(view, order.enemy)}",
    subjects.Sue: lambda view, order: f"sue {_nation(view, order.nation)} for terms",
    subjects.Rebel: lambda view, order: f"rebel against {_nation(view, order.nation)}",
    subjects.Liberate: lambda view, order: f"liberate {_nation(view, order.nation)}",
    subjects.Decree: _decree,
    loyalty.Bribe: lambda view, order: f"bribe {_place(view, order.city)}",
    loyalty.Propaganda: lambda view, order: f"propaganda in {_place(view, order.city)}",
    loyalty.Court: lambda view, order: f"court {_place(view, order.city)}: {_name(order.family)}",
    loyalty.Aid: lambda view, order: f"aid {_place(view, order.city)}",
    spies.Spy: lambda view, order: f"spy on {_place(view, order.city)}: {order.mission}",
    incidents.Decide: lambda view, order: f"decide {order.option + 1}",
}
