"""The compass: a cursor that reaches any tile, and shows what an army could do there before it is told to."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.chat.council.military import worker_jobs
from hegemon_bot.chat.council.military.actions import action_for
from hegemon_bot.chat.council.military.attack_odds import enemy_name, odds
from hegemon_bot.chat.council.military.common import army_page, emoji_of
from hegemon_bot.chat.council.pictures import medium
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import Step, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, fit_lines, row
from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Patrol
from hegemon_engine.model.settlers import Improve
from hegemon_engine.rules.armies import army_name, enemies_at
from hegemon_engine.rules.changes import on_map, own_army
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.odds import matchup
from hegemon_engine.view import View
from hegemon_renderer.words.armies import distance
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.names import place
from hegemon_renderer.words.tiles import tile_lines, tile_title

_CONFIRMING = 3
_NEXT_STRIDE = {1: 3, 3: 8, 8: 1}
_PAD = (
    {"nw": "↖️", "n": "⬆️", "ne": "↗️"},
    {"w": "⬅️", "": "🎯", "e": "➡️"},
    {"sw": "↙️", "s": "⬇️", "se": "↘️"},
)


@screen("aim")
async def compass(council: Council, number: int, cursor: int, stride: int) -> Page:
    view, army = council.view, own_army(council.view, number)
    survey = await council.study(worker_jobs.survey, await medium(council), number, on_map(view, cursor))
    offered = {prospect.order: action_for(view, prospect).entry for prospect in survey.prospects}
    moved = cursor != army.tile
    main = [entry for order, entry in offered.items() if moved and not isinstance(order, Improve | Patrol)][
        :_CONFIRMING
    ]
    goal = f" → {escape(place(view, cursor))}" if moved else ": where to?"
    facts = fit_lines(map(markdown, tile_lines(view, cursor)), PAGE_TEXT // 4)
    # What changes in length comes last, so that the pad stays under the player's thumb.
    return council.page(
        f"## {emoji_of(view, army)} {army_name(view.rules, army)}{goal}",
        survey.picture,
        *pad(council, army.tile, cursor, stride, partial(compass, number)),
        f"**{escape(tile_title(view, cursor))}**\n-# {' '.join(facts.splitlines())}",
        _verdict(view, army, cursor, main, survey.obstacle),
        row(*(council.button(each.label, each.step, ButtonStyle.success, emoji=each.emoji) for each in main)),
        council.menu(
            "Other orders here…" if main else "Orders here…", (entry for entry in offered.values() if entry not in main)
        ),
        council.menu("Jump to…", _landmarks(view, army, stride)),
        back=army_page(number),
        beside=[council.button("Odds", odds(number, cursor), emoji="⚖️") if matchup(view, army, cursor) else None],
    )


def pad(council: Council, home: Tile, cursor: Tile, stride: int, aim: Callable[[Tile, int], Step]) -> Iterator[Part]:
    """Two columns of arrows on hexes. On squares three, about a button that returns home."""
    grid = council.view.grid
    ways = (*grid.directions, "") if "n" in grid.directions else grid.directions

    def key(way: str, emoji: str) -> ui.Button[Any]:
        to = _stepped(grid, cursor, way, stride) if way else home
        return council.button(None, aim(to, stride), emoji=emoji, disabled=to == cursor)

    longer = council.button(f"Stride {stride}", aim(cursor, _NEXT_STRIDE.get(stride, 1)))
    for line, extra in zip(_PAD, (None, longer, None), strict=True):
        yield row(*(key(way, emoji) for way, emoji in line.items() if way in ways), extra)


def _stepped(grid: Grid, tile: Tile, way: str, stride: int) -> Tile:
    """It stops at the map's edge."""
    for _ in range(stride):
        if (further := grid.step(tile, way)) is None:
            break
        tile = further
    return tile


def _verdict(view: View, army: Army, cursor: Tile, main: list[Entry], obstacle: str) -> str:
    if cursor == army.tile:
        return "Move the cursor with the arrows. Nothing is ordered until you confirm."
    lines = [f"{each.emoji} **{escape(each.label)}**: {escape(each.description)}" for each in main]
    if not view.rules.duel and (sides := matchup(view, army, cursor)):
        attack, defence = (side.rating // UNIT for side in sides)
        lines.append(f"-# Your attack is {attack:,}, and their defence {defence:,}.")
    if obstacle:
        lines.append(f"{'-# ' if main else '🚫 '}{escape(obstacle)}")
    return "\n".join(lines)


def _landmarks(view: View, army: Army, stride: int) -> Iterator[Entry]:
    """Every known city and army, the nearest first."""
    marks = {each.tile: (army_name(view.rules, each), emoji_of(view, each)) for each in view.armies.values()}
    marks[army.tile] = army_name(view.rules, army), emoji_of(view, army)
    for seen in view.foreign_armies:
        marks[seen.tile] = f"{nation_name(view, seen.owner)}: {troops(view.rules, seen.regiments)}", "🚩"
    marks |= {tile: (enemy_name(view, tile), "🏰") for tile in view.foreign_cities}
    marks |= {tile: (city.name, "🏛️") for tile, city in view.cities.items()}
    for tile in sorted(marks, key=lambda tile: (view.grid.distance(army.tile, tile), tile)):
        about = f"{view.grid.label(tile)} · {distance(view, army, tile)}{' · enemy' * enemies_at(view, tile)}"
        yield Entry(marks[tile][0], compass(army.id, tile, stride), about, marks[tile][1])
