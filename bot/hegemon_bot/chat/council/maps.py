"""The map with its layers, pan and zoom, sharing it, and looking at one tile."""

from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from hegemon_bot.chat import forms, page_files, pages, shared_maps
from hegemon_bot.chat.council.courting.foreign_cities import whose
from hegemon_bot.chat.council.pictures import look_for, map_picture, medium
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
from hegemon_renderer.scene.look import Layer
from hegemon_renderer.scene.overlays import layers_of
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.names import place
from hegemon_renderer.words.tiles import tile_lines, tile_title

ARROWS = {"w": "⬅️", "nw": "↖️", "n": "⬆️", "ne": "↗️", "sw": "↙️", "s": "⬇️", "se": "↘️", "e": "➡️"}
COMPASS = (("nw", "n", "ne"), ("w", "e"), ("sw", "s", "se"))
CLOSE_UP = 0
NO_PICTURES = "You cannot post pictures in this channel. Open the map in another to share it."
NO_LOYALTY = "Cities have no loyalty in this game, so its map has no such layer. Choose another."


class Choice(NamedTuple):
    name: str
    emoji: str
    question: str
    reveals: str
    """What a shared picture of the layer tells the channel."""


LAYERS = {
    Layer.ALL: Choice("Everything", "🗺️", "Land, cities, armies and your orders", "the land, cities and armies on it"),
    Layer.POLITICAL: Choice(
        "Political", "👑", "Who holds what, and who is friend or foe", "the land, cities and borders on it"
    ),
    Layer.TERRAIN: Choice(
        "Terrain", "⛰️", "What slows a march or helps a defence", "the land, resources and cities on it"
    ),
    Layer.YIELDS: Choice(
        "Yields", "🌾", "What each tile would give you", "the land and cities on it, what each tile yields to you"
    ),
    Layer.LOYALTY: Choice(
        "Loyalty",
        "💛",
        "Which cities are slipping, and which could be won",
        "the land and cities on it, **each city's loyalty to you** and which way it is moving",
    ),
    Layer.MILITARY: Choice(
        "Military",
        "⚔️",
        "Whose troops stand where, and what they could reach",
        "the land, cities and armies on it, where and in what strength the enemies in your sight could strike",
    ),
}


@screen("map")
async def atlas(council: Council, centre: int = -1, level: int = 0, layer: Layer = Layer.ALL) -> Page:
    """With no centre it frames the realm."""
    view = council.view
    if layer not in layers_of(view.rules):
        raise RefusedError(NO_LOYALTY)
    camera = home_camera(view) if centre < 0 else Camera(centre, level)

    def move(label: str | None, to: Camera, emoji: str | None = None) -> ui.Button[Any]:
        return council.button(label, atlas(to.centre, to.zoom, layer), emoji=emoji, disabled=to == camera)

    title = "Map" if layer is Layer.ALL else f"{LAYERS[layer].name} map"
    return council.page(
        f"### {title} · around {escape(place(view, camera.centre))}",
        await map_picture(council, camera, layer=layer),
        row(*(move(None, pan(view, camera, way), ARROWS[way]) for way in ("w", "n", "s", "e"))),
        row(
            move("Closer", zoom(view, camera, -1)),
            move("Wider", zoom(view, camera, 1)),
            move("Realm", home_camera(view)),
            move("World", camera_on(view, ())),
        ),
        council.menu("Layer…", _layers(view, camera, layer)),
        council.menu("Look at a city or an army…", _landmarks(view, camera.centre, layer)),
        beside=(
            council.button("Find a tile", ask_where(layer)),
            council.button("Share", sharing(camera.centre, camera.zoom, layer)),
        ),
    )


@screen("look")
async def look(council: Council, tile: int, layer: Layer = Layer.ALL) -> Page:
    """It shows everything on the tile, and keeps the layer for the way back to the map."""
    view = council.view
    rows = [
        row(*(_neighbour(council, tile, way, layer) for way in ways if way in view.grid.directions)) for ways in COMPASS
    ]
    return council.page(
        f"### {escape(tile_title(view, tile))}",
        await map_picture(council, Camera(tile, CLOSE_UP), [Mark(tile)]),
        fit_lines(map(markdown, tile_lines(view, tile)), PAGE_TEXT - 200),
        row(_court_button(council, tile)),
        *rows,
        council.menu("Give orders or deal with…", _occupants(view, tile)),
        beside=(
            council.button("Map", atlas(tile, home_camera(view).zoom, layer)),
            council.button("Find a tile", ask_where(layer)),
        ),
    )


@deed("ask-where")
async def ask_where(council: Council, layer: Layer = Layer.ALL) -> ui.Modal:
    hint = "Coordinates from the map's edge, such as K12, or a city's name"
    return council.form("Find a tile", find(layer), forms.text_field("Place", "place", hint=hint))


@deed("find")
async def find(council: Council, layer: Layer = Layer.ALL) -> Step:
    return look(names.tile(council.view, council.answers.text("place")), layer)


@screen("sharing")
async def sharing(council: Council, centre: int, level: int, layer: Layer = Layer.ALL) -> Page:
    return council.page(
        f"### Post this picture in the channel?\nEveryone there will see {LAYERS[layer].reveals}, what lies in your "
        "sight, and a minimap of all you have explored. Your orders are left off.",
        await council.study(shared_maps.preview, await medium(council, layer), Camera(centre, level)),
        row(council.button("Post it", share(centre, level, layer), ButtonStyle.danger)),
        back=atlas(centre, level, layer),
    )


@deed("share")
async def share(council: Council, centre: int, level: int, layer: Layer = Layer.ALL) -> Step:
    view, interaction = council.view, council.interaction
    held = interaction.permissions
    may_write = held.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else held.send_messages
    # Discord lets an answer through in any channel, and the bit for files stays set where nobody may write.
    if interaction.guild_id and not (may_write and held.attach_files):
        raise RefusedError(NO_PICTURES)
    picture = await council.study(shared_maps.to_post, await look_for(council, layer), Camera(centre, level))
    whose = f"{interaction.user.display_name} shares a map: {nation_name(view, view.nation.id)}, {year_label(view)}"
    post = await page_files.within(pages.page(escape(whose), picture), interaction.filesize_limit)
    try:
        await interaction.followup.send(view=post.view(), files=post.files())
    except discord.Forbidden:
        raise RefusedError(NO_PICTURES) from None
    council.tell("📣 The map is posted in the channel.")
    return atlas(centre, level, layer)


def _court_button(council: Council, tile: int) -> ui.Button[Any] | None:
    if not council.view.rules.loyalty or not (city := council.view.foreign_cities.get(tile)):
        return None
    return council.button(f"Court {city.name}", go("suit", tile), ButtonStyle.primary, emoji="💛")


def _neighbour(council: Council, tile: int, way: str, layer: Layer) -> ui.Button[Any]:
    grid = council.view.grid
    if (beside := grid.step(tile, way)) is None:
        return council.button("Edge", look(tile, layer), emoji=ARROWS[way], disabled=True)
    return council.button(grid.label(beside), look(beside, layer), emoji=ARROWS[way])


def _layers(view: View, camera: Camera, chosen: Layer) -> list[Entry]:
    return [
        Entry(
            f"Layer: {each.name}", atlas(camera.centre, camera.zoom, layer), each.question, each.emoji, layer is chosen
        )
        for layer, each in LAYERS.items()
        if layer in layers_of(view.rules)
    ]


def _landmarks(view: View, centre: int, layer: Layer) -> list[Entry]:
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
        Entry(f"{name} · {view.grid.label(tile)}", look(tile, layer), about, icon)
        for tile, (name, about, icon) in nearest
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
