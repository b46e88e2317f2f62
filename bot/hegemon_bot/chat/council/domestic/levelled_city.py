"""The page of a city that has no queue: its levelled buildings, each with one action a turn."""

from collections.abc import Iterator
from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.chat.council.domestic import common
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import deed, go
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, clip, divider, row, section
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, figure, listing, milli
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.cities import City
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.rules.building_actions import hindrance, level_in, ruin, yield_of
from hegemon_engine.rules.draft import Draft, add
from hegemon_engine.rules.forecast import Forecast
from hegemon_engine.rules.warnings import alerts
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.city_figures import garrison
from hegemon_renderer.words.names import counted, goods

_ON_A_LEAF = 6


def estate_page(council: Council, outlook: Forecast, town: City, card: Part, ways: list[ui.Button[Any]]) -> Page:
    """`ways` lead to its other pages and to other cities."""
    view, tile = council.view, town.tile
    facts = [*["Capital"] * (tile == view.nation.capital), view.grid.label(tile), "each building acts once a turn"]
    firsts = [key for key, each in view.rules.buildings.items() if not each.upgrades]
    shown, leaves = council.paged(firsts, _ON_A_LEAF)
    given = [order for order in council.draft.orders if isinstance(order, Commission) and order.city == tile]
    return council.page(
        f"## {escape(town.name)}\n-# {' · '.join(facts)}\n{common.accounts(view, outlook.stocks, outlook.upkeep)}",
        common.warning_lines(alert for alert in alerts(view, outlook) if alert.city in (tile, None)),
        card or divider(),
        *(_building(council, town, first) for first in shown),
        leaves,
        council.menu("Recruit…", _recruits(council.draft, town)),
        f"-# Garrison: {escape(clip(garrison(view, tile), 450)) or 'none'}",
        row(*ways),
        back=go("cities"),
        beside=[council.button("Undo", undoing(given[-1]), emoji="↩️") if given else None],
    )


def holdings(view: View, town: City) -> str:
    """For a list: what it yields, what it raises and who guards it."""
    rules = view.rules
    yields = {key: sum(yield_of(rules.structures[each], key) for each in town.buildings) for key in rules.stocks}
    raised = [troop.name for troop in rules.troops.values() if set(troop.needs) & set(town.buildings)]
    guard = sum(army.soldiers for army in view.armies.values() if army.tile == town.tile)
    facts = [goods(yields, signed=True), f"raises {listing(raised)}" if raised else ""]
    facts = [*filter(None, facts)] or ["nothing built"]
    line = " · ".join([*facts, f"garrison {guard:,}" if guard else "no garrison"])
    return line[:1].upper() + line[1:]


def price_of(rules: Ruleset, key: str, times: int = 1) -> str:
    return goods({resource: amount * UNIT * times for resource, amount in rules.items[key].cost.items()})


def use_of(rules: Ruleset, key: str) -> str:
    """What a building gives or raises."""
    yields = goods({resource: yield_of(rules.structures[key], resource) for resource in rules.stocks})
    raised = listing(troop.name for troop in rules.troops.values() if key in troop.needs)
    return " and ".join(filter(None, (yields and f"gives {yields} a turn", raised and f"raises {raised}")))


def _building(council: Council, town: City, first: str) -> Part:
    rules = council.view.rules
    built = level_in(rules, town, first)
    higher = next((key for key, each in rules.buildings.items() if each.upgrades == built), "") if built else first
    name = escape(rules.buildings[built or first].name)
    lines = [f"**{name}**" if built else name]
    if built:
        lines.append(f"-# {escape(_state(council.view, town, built))}")
    if not higher:
        return "\n".join(lines)
    order = Commission(town.tile, higher)
    outcome = add(council.draft, order)
    lines.append(f"-# {'Next, ' * bool(built)}{escape(price_of(rules, higher))}: {escape(use_of(rules, higher))}")
    if _ruins(council.draft, outcome):
        lines.append("-# ⚠️ Leaves too little to start an income.")
    if (refused := isinstance(outcome, Refusal)) and not hindrance(council.view, town, higher):
        lines[-1] += " · you cannot afford it"
    style = ButtonStyle.secondary if refused else ButtonStyle.primary
    button = council.button("Upgrade" if built else "Build", ordering(order), style, disabled=refused)
    return section("\n".join(lines), button)


def _state(view: View, town: City, built: str) -> str:
    rules, use = view.rules, use_of(view.rules, built)
    troops = [key for key, troop in rules.troops.items() if built in troop.needs]
    facts = [use[:1].upper() + use[1:]]
    if built in town.acted:
        facts.append("has acted this turn")
    elif troops and rules.actions:
        facts.append(f"{sum(key in troops for key in town.acted)} of {rules.actions.recruits} units this turn")
    return " · ".join(filter(None, facts))


def _ruins(draft: Draft, outcome: Draft | Refusal) -> bool:
    return not isinstance(outcome, Refusal) and bool(ruin(outcome.view)) and not ruin(draft.view)


def _recruits(draft: Draft, town: City) -> Iterator[Entry]:
    """Each troop in every number that can be had now. One that gold alone bars is shown locked."""
    rules = draft.view.rules
    for key, troop in rules.troops.items():
        if hindrance(draft.view, town, key):
            continue
        after = draft
        for units in range(1, rules.actions.recruits + 1 if rules.actions else 0):
            label, step = f"{units} × {troop.name} · {price_of(rules, key, units)}", _recruit(town.tile, key, units)
            if isinstance(outcome := add(after, Commission(town.tile, key)), Refusal):
                yield from [Entry(label, step, outcome.reason, "🔒")] * (units == 1)
                break
            after, ruinous = outcome, _ruins(draft, outcome)
            about = "Leaves too little to start an income" if ruinous else _keep(rules, key, units)
            yield Entry(label, step, about, "⚠️" if ruinous else "🛡️")


def _keep(rules: Ruleset, key: str, units: int) -> str:
    troop = rules.troops[key]
    count = troop.size * units
    if not (law := rules.supply):
        return counted(count, "soldier")
    wages, food = (figure(count * milli(rate) // UNIT) for rate in (law.wage, (troop.rations or law.rations)[0]))
    return f"{counted(count, 'soldier')} · {wages} gold and {food} food a turn at rest"


@deed("recruit")
async def _recruit(council: Council, tile: Tile, key: str, units: int) -> None:
    await council.give(*[Commission(tile, key)] * units)
