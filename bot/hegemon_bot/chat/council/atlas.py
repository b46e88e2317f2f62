"""The map with its pan and zoom, sharing it, and looking at one tile."""

from typing import Any

import discord
from discord import ButtonStyle, ui

from hegemon_bot.chat import forms, pages, studies
from hegemon_bot.chat.council.courting.suits import whose
from hegemon_bot.chat.council.pictures import map_picture
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import Step, deed, go, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, fit_lines, row
from hegemon_engine.notation import names
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.maps import Camera, Mark, camera_on, home_camera, pan, zoom
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.names import place
from hegemon_renderer.words.tiles import tile_lines, tile_title

ARROWS = {"w": "⬅️", "nw": "↖️", "n": "⬆️", "ne": "↗️", "sw": "↙️", "s": "⬇️", "se": "↘️", "e": "➡️"}
COMPASS = (("nw", "n", "ne"), ("w", "e"), ("sw", "s", "se"))
CLOSE_UP = 0
NO_PICTURES = "You cannot post pictures in this channel. Open the map in another to share it."


@screen("map")
async def atlas(council: Council, centre: int = -1, level: int = 0) -> Page:
    """With no centre it frames the realm."""
    view = council.view
    camera = home_camera(view) if centre < 0 else Camera(centre, level)

    def move(label: str | None, to: Camera, emoji: str | None = None) -> ui.Button[Any]:
        return council.button(label, atlas(to.centre, to.zoom), emoji=emoji, disabled=to == camera)

    return council.page(
        f"### Map · around {escape(place(view, camera.centre))}",
        await map_picture(council, camera),
        row(*(move(None, pan(view, camera, way), ARROWS[way]) for way in ("w", "n", "s", "e"))),
        row(
            move("Closer", zoom(view, camera, -1)),
            move("Wider", zoom(view, camera, 1)),
            move("Realm", home_camera(view)),
            move("World", camera_on(view, ())),
        ),
        council.menu("Look at a city or an army…", _landmarks(view, camera.centre)),
        beside=(
            council.button("Find a tile", ask_where()),
            council.button("Share", sharing(camera.centre, camera.zoom)),
        ),
    )


@screen("look")
async def look(council: Council, tile: int) -> Page:
    view = council.view
    rows = [row(*(_neighbour(council, tile, way) for way in ways if way in view.grid.directions)) for ways in COMPASS]
    return council.page(
        f"### {escape(tile_title(view, tile))}",
        await map_picture(council, Camera(tile, CLOSE_UP), [Mark(tile)]),
        fit_lines(map(markdown, tile_lines(view, tile)), PAGE_TEXT - 200),
        row(_court_button(council, tile)),
        *rows,
        council.menu("Give orders or deal with…", _occupants(view, tile)),
        beside=(council.button("Map", atlas(tile, home_camera(view).zoom)), council.button("Find a tile", ask_where())),
    )


@deed("ask-where")
async def ask_where(council: Council) -> ui.Modal:
    hint = "Coordinates from the map's edge, such as K12, or a city's name"
    return council.form("Find a tile", find(), forms.text_field("Place", "place", hint=hint))


@deed("find")
async def find(council: Council) -> Step:
    return look(names.tile(council.view, council.answers.text("place")))


@screen("sharing")
async def sharing(council: Council, centre: int, level: int) -> Page:
    return council.page(
        "### Post this picture in the channel?\nEveryone there will see the land, cities and armies on it, and its "
        "minimap of all you have explored. Your orders are left off.",
        await council.study(studies.map_without_plans, Camera(centre, level)),
        row(council.button("Post it", share(centre, level), ButtonStyle.danger)),
        back=atlas(centre, level),
    )


@deed("share")
async def share(council: Council, centre: int, level: int) -> Step:
    view, interaction = council.view, council.interaction
    if interaction.guild_id and not interaction.permissions.attach_files:
        raise RefusedError(NO_PICTURES)
    picture = await council.study(studies.map_without_plans, Camera(centre, level))
    whose = f"{interaction.user.display_name} shares a map: {nation_name(view, view.nation.id)}, {year_label(view)}"
    post = pages.page(escape(whose), picture)
    try:
        await interaction.followup.send(view=post.view(), files=post.files())
    except discord.Forbidden:
        raise RefusedError(NO_PICTURES) from None
    council.tell("📣 The map is posted in the channel.")
    return atlas(centre, level)


def _court_button(council: Council, tile: int) -> ui.Button[Any] | None:
    if not council.view.rules.loyalty or not (city := council.view.foreign_cities.get(tile)):
        return None
    return council.button(f"Court {city.name}", go("suit", tile), ButtonStyle.primary, emoji="💛")


def _neighbour(council: Council, tile: int, way: str) -> ui.Button[Any]:
    grid = council.view.grid
    if (beside := grid.step(tile, way)) is None:
        return council.button("Edge", look(tile), emoji=ARROWS[way], disabled=True)
    return council.button(grid.label(beside), look(beside), emoji=ARROWS[way])


def _landmarks(view: View, centre: int) -> list[Entry]:
    """One for each tile that holds a known city or army, the nearest first."""
    found: dict[int, tuple[str, str, str]] = {}
    for seen in view.foreign_armies:
        found[seen.tile] = nation_name(view, seen.owner), troops(view.rules, seen.regiments), "⚔️"
    for army in view.armies.values():
        found[army.tile] = army_name(view.rules, army), troops(view.rules, army.regiments), "🚩"
    for tile, town in view.foreign_cities.items():
        found[tile] = town.name, whose(view, town), "🏰"
    for tile, city in view.cities.items():
        found[tile] = city.name, f"Yours, size {city.size}", "🏠"
    nearest = sorted(found.items(), key=lambda each: (view.grid.distance(centre, each[0]), each[0]))
    return [
        Entry(f"{name} · {view.grid.label(tile)}", look(tile), about, icon) for tile, (name, about, icon) in nearest
    ]


def _occupants(view: View, tile: int) -> list[Entry]:
    cities = [Entry(view.cities[tile].name, go("city", tile), "Your city", "🏠")] if tile in view.cities else []
    armies = [
        Entry(army_name(view.rules, army), go("army", army.id), troops(view.rules, army.regiments), "🚩")
        for army in view.armies.values()
        if army.tile == tile
    ]
    owners = {view.land.owner[tile], *(seen.owner for seen in view.foreign_armies if seen.tile == tile)}
    nations = [
        Entry(standing.name, go("dealings", nation), "Diplomacy", "🤝")
        for nation, standing in view.standings.items()
        if nation in owners and nation != view.nation.id
    ]
    return cities + armies + nations
