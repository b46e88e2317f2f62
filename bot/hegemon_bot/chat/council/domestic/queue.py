"""A city's queue: adding to it, reordering it and leaving it to the governor."""

import asyncio
from collections.abc import Callable

from hegemon_bot.chat.council.domestic import buying, common
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import Step, deed, go, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, fit_lines, row
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.production import LONGEST_QUEUE, Build
from hegemon_engine.rules.changes import RefusedError, own_city
from hegemon_engine.rules.forecast import CityForecast, Forecast
from hegemon_engine.rules.production import options, own_queue, workable
from hegemon_engine.view import View
from hegemon_renderer.words import cities as words
from hegemon_renderer.words.encyclopedia.page import amounts


@screen("queue")
async def queue(council: Council, tile: int) -> Page:
    outlook, local = await common.outlook_in(council, tile)
    view, town = council.view, local.facts.city
    own, coming = own_queue(view, town), words.projects(outlook, local)
    lines = [_line(view, number, project) for number, project in enumerate(coming, start=1)]
    shelves = await asyncio.to_thread(_shelves, outlook, local) if len(own) < LONGEST_QUEUE else {}
    governed = view.nation.policies.building == "on"
    clear = council.button("Leave to governor" if governed else "Clear", _clear(tile)) if own else None
    return council.page(
        f"## {escape(town.name)}: queue\n-# {escape(words.progress(local))}",
        fit_lines(lines, 2400) or escape(words.idleness(local)),
        "-# What you add takes the place of the governor's choice. No work is lost." if coming and not own else None,
        "-# The queue is full." if len(own) >= LONGEST_QUEUE else None,
        *(council.menu(f"Add {kind}", entries) for kind, entries in shelves.items()),
        council.menu("Put first", _queued(view, tile, own, _put_first)[1:]),
        council.menu("Remove", _queued(view, tile, own, _remove)),
        row(buying.buy_button(council, town, coming), clear),
        back=go("city", tile),
    )


def _line(view: View, number: int, project: words.Project) -> str:
    facts = [amounts(view.rules.items[project.item].cost), *["governor's choice"] * project.governors]
    if project.item in view.rules.wonders:
        facts.append(words.race(view, project.item))
    return f"`{number}` {markdown(words.project_line(view, project))}\n-# {escape(' · '.join(facts))}"


def _shelves(outlook: Forecast, local: CityForecast) -> dict[str, list[Entry]]:
    """What can be added, by kind, each with the date it would have at the end of the queue."""
    view, town = local.facts.view, local.facts.city
    own = own_queue(view, town)

    def entry(key: str) -> Entry:
        due = words.estimate(outlook, local, (*own, key))
        return Entry(f"{view.rules.items[key].name} · {due}", _add(town.tile, key), words.purpose(view, key))

    shelves = words.shelved(view.rules, options(view, town, after_queue=bool(own)))
    return {kind: [entry(key) for key in keys] for kind, keys in shelves.items()}


def _queued(view: View, tile: Tile, own: tuple[str, ...], act: Callable[[int, int, str], Step]) -> list[Entry]:
    return [Entry(f"{at + 1}. {view.rules.items[key].name}", act(tile, at, key)) for at, key in enumerate(own)]


@deed("queue-add")
async def _add(council: Council, tile: int, key: str) -> None:
    await council.give_from(lambda view: Build(tile, (*own_queue(view, own_city(view, tile)), key)))


@deed("queue-first")
async def _put_first(council: Council, tile: int, position: int, key: str) -> None:
    await council.give_from(lambda view: Build(tile, (key, *_others(view, tile, position, key))))


@deed("queue-drop")
async def _remove(council: Council, tile: int, position: int, key: str) -> None:
    """Whatever needed the item goes with it."""
    await council.give_from(
        lambda view: Build(tile, workable(view, own_city(view, tile), _others(view, tile, position, key)))
    )


@deed("queue-clear")
async def _clear(council: Council, tile: int) -> None:
    await council.give(Build(tile, ()))


def _others(view: View, tile: Tile, position: int, key: str) -> tuple[str, ...]:
    """The queue without one item. It may have been changed since, from another council or by a command."""
    own = own_queue(view, own_city(view, tile))
    if own[position : position + 1] != (key,):
        raise RefusedError("The queue has changed since that page, so nothing was done. This is how it stands now.")
    return own[:position] + own[position + 1 :]
