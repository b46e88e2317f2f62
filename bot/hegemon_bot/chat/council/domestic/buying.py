"""Buying in a city."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.chat.council.domestic import common
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, row, section
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.cities import City
from hegemon_engine.model.production import Buy
from hegemon_engine.rules.production import options, price
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.view import View
from hegemon_renderer.words import cities as words
from hegemon_renderer.words.breakdowns import THIS_TURN
from hegemon_renderer.words.encyclopedia import summary


@screen("city-buy")
async def market(council: Council, tile: int) -> Page:
    outlook, local = await common.outlook_in(council, tile)
    view, town, back = council.view, local.facts.city, go("city", tile)
    head = f"## {escape(town.name)}: buy\n💰 You have **{figure(view.nation.stocks[GOLD])} gold**."
    for order in council.draft.orders:
        if isinstance(order, Buy) and order.city == tile:
            bought = f"**{escape(view.rules.items[order.item].name)}** is bought. A city buys one thing a turn."
            return council.page(head, section(bought, council.button("Undo", undoing(order))), back=back)
    work = escape(view.rules.cities.work)
    terms = (
        f"Gold pays for the {work} that an item lacks"
        + (f", after the {figure(town.progress)} in hand" if town.progress else "")
        + ". It is yours at once, but a wonder waits for the deadline and may still lose its race."
    )
    shelves = words.shelved(view.rules, [key for key in options(view, town) if price(view, town, key)])
    menus = (council.menu(f"Buy {kind}", (_offer(view, town, key) for key in keys)) for kind, keys in shelves.items())
    return council.page(head, terms, row(buy_button(council, town, words.projects(outlook, local))), *menus, back=back)


def buy_button(council: Council, town: City, coming: Sequence[words.Project]) -> ui.Button[Any] | None:
    """For the head of the queue, unless it will be done this turn anyway."""
    view = council.view
    if not coming or coming[0].due == THIS_TURN or town.bought == view.turn:
        return None
    key = coming[0].item
    if not (gold := price(view, town, key)):
        return None
    label, barred = f"Buy {view.rules.items[key].name}: {figure(gold)} gold", words.buying_obstacle(view, town, key)
    return council.button(label, ordering(Buy(town.tile, key)), ButtonStyle.primary, disabled=bool(barred))


def _offer(view: View, town: City, key: str) -> Entry:
    obstacle, label = words.buying_obstacle(view, town, key), words.price_tag(view, town, key)
    return Entry(label, ordering(Buy(town.tile, key)), obstacle or summary(view.rules, key), "🔒" if obstacle else "💰")
