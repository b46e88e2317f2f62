"""What the domestic pages share: the forecast, warnings, and numbers that open their breakdowns."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from cachetools import LRUCache
from discord import ui

from hegemon_bot.chat.council.domestic.rules import rules_on
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import Step
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, fit_lines, row
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Breakdown
from hegemon_engine.core.numbers import figure as amount
from hegemon_engine.rules.changes import RefusedError, own_city
from hegemon_engine.rules.forecast import CityForecast, Forecast, forecast
from hegemon_engine.rules.supply import Upkeep
from hegemon_engine.rules.warnings import Alert
from hegemon_engine.ruleset.cities import FOOD, GOLD
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import Figure, Sum, change

_ICONS = {
    "people": "👥", "food": "🌾", "production": "🔨", "work": "🔨", "gold": "💰", "science": "🔬", "wood": "🌲",
    "iron": "🔩", "stone": "🧱", "trade": "🐪", "corruption": "💸", "mood": "🙂", "health": "💚", "pollution": "🏭",
    "infrastructure": "🏠", "jobs": "👷", "support": "🛡️", "tools": "🔧", "insight": "💡", "score": "🏆",
    "loyalty": "💛", "reputation": "🕊️",
}  # fmt: skip
_ACROSS = 3
"""The buttons that fit side by side on a phone."""
_HALF_A_LINE = 15
_WARNINGS_TEXT = 800

_outlooks: LRUCache[int, tuple[View, Forecast]] = LRUCache(32)
"""By the identity of a view, which stays the same from page to page. Holding the view keeps its id from reuse."""


async def outlook_of(council: Council) -> Forecast:
    view = council.view
    if (known := _outlooks.get(id(view))) is None:
        known = _outlooks[id(view)] = view, await asyncio.to_thread(forecast, view)
    return known[1]


async def outlook_in(council: Council, tile: Tile) -> tuple[Forecast, CityForecast]:
    """Refuses a city that is not the player's."""
    own_city(council.view, tile)
    outlook = await outlook_of(council)
    return outlook, outlook.cities[tile]


def icon(key: str) -> str:
    """A ruleset may name resources of its own."""
    return _ICONS.get(key, "📦")


def rows(buttons: Iterable[ui.Button[Any] | None]) -> list[Part]:
    present = [button for button in buttons if button]
    across = 2 if len(present) == _ACROSS + 1 else _ACROSS
    return [row(*present[start : start + across]) for start in range(0, len(present), across)]


def accounts(view: View, changes: Mapping[str, Breakdown], upkeep: Upkeep) -> str:
    """A line for each stock, where the troops' keep is all that is spent at the deadline."""
    lines, cities = [], {city.name for city in view.cities.values()}
    for resource, held in view.nation.stocks.items():
        income = sum(line.amount for line in changes[resource].lines if line.label in cities)
        spent = {GOLD: upkeep.gold.total, FOOD: upkeep.food.total}.get(resource, 0)
        flows = f"income {change(income)}" + f", upkeep {change(-spent)}" * bool(spent)
        lines.append(f"{icon(resource)} **{amount(held)}** {escape(resource)} · {flows}")
    return "\n".join(lines)


def warning_lines(alerts: Iterable[Alert]) -> str:
    """One line for each kind of trouble, so that a famine in forty cities does not hide an empty treasury."""
    kinds = (list(alike) for _, alike in groupby(alerts, key=lambda alert: alert.trouble))
    lines = (f"⚠️ {escape(first.text)}" + (f" ({len(rest)} more like this)" if rest else "") for first, *rest in kinds)
    return fit_lines(lines, _WARNINGS_TEXT)


def figure_lines(figures: Iterable[Figure]) -> str:
    """Those that matter, two to a line where both are short."""
    lines: list[str] = []
    has_room = False
    for figure in (each for each in figures if not each.quiet):
        shown, short = f"{icon(figure.key)} {escape(figure.name)} **{escape(figure.value)}**", _is_short(figure)
        if has_room and short:
            lines[-1] += f" \u2003{shown}"
        else:
            lines.append(shown)
        has_room = short and not has_room
    return "\n".join(lines)


def _is_short(figure: Figure) -> bool:
    return len(figure.name + figure.value) <= _HALF_A_LINE


def figure_menu(council: Council, figures: Iterable[Figure], opening: Callable[[str], Step]) -> Part:
    entries = (Entry(f"{each.name}: {each.value}", opening(each.key), "", icon(each.key)) for each in figures)
    return council.menu("Explain a number", entries)


def breakdown_page(
    council: Council, whose: str, figures: dict[str, Figure], key: str, opening: Callable[[str], Step], back: Step
) -> Page:
    """One number, line by line, with the way to the others and to its rules."""
    if not (figure := figures.get(key)):
        raise RefusedError("This game has no such number.")
    head = f"## {icon(key)} {escape(figure.name)}\n{escape(whose)}: **{escape(figure.value)}**"
    meaning = escape(figure.meaning)
    blocks = [sum_lines(each) for each in figure.sums]
    if figure.details:
        blocks.append([f"**{figure.details.heading}**", *(f"-# {escape(line)}" for line in figure.details.lines)])
    return council.page(
        head,
        *_sharing(blocks, PAGE_TEXT - len(head) - len(meaning)),
        meaning,
        figure_menu(council, (each for each in figures.values() if each.key != key), opening),
        back=back,
        beside=[council.button("Rules", rules_on(figure.topic), emoji="📖")],
    )


def sum_lines(summed: Sum) -> list[str]:
    """Amounts are set as code, the only way to line them up."""
    width = max(len(each.amount) for each in (*summed.rows, summed.total))
    lines = [f"`{each.amount.rjust(width, chr(0xA0))}` {escape(each.label)}" for each in summed.rows]
    return [f"**{escape(summed.total.label)}: {summed.total.amount}**", *lines]


def _sharing(blocks: Sequence[list[str]], room: int) -> list[str]:
    """Each block as whole as the room allows, the earlier first. Every later one keeps room for its heading."""
    texts = []
    for position, lines in enumerate(blocks, start=1):
        texts.append(fit_lines(lines, room - 80 * (len(blocks) - position)))
        room -= len(texts[-1])
    return texts
