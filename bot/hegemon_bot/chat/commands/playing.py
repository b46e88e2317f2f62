"""The commands that open the council or one of its pages."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Suggestions, Typed, open_screen, suggesting
from hegemon_bot.chat.council import games, maps, reports
from hegemon_bot.chat.council import scores as standings
from hegemon_bot.chat.council.home import home
from hegemon_bot.chat.council.steps import Step
from hegemon_bot.chat.seats.public_view import Tab, show_if_onlooker
from hegemon_engine.model.base import FREE
from hegemon_engine.notation import names
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.ruleset.nations import LONGEST_GAME
from hegemon_engine.view import View
from hegemon_renderer.maps import Camera, camera_on, home_camera
from hegemon_renderer.scene.look import Layer

ZOOMS = {"close": 0, "near": 2, "far": 4}


@suggesting
def _places(view: View, _: object) -> Suggestions:
    label = view.grid.label
    own = [(f"{city.name} · {label(tile)}", label(tile)) for tile, city in view.cities.items()]
    return own + [
        (
            f"{city.name} · {label(tile)} · {'free city' if city.owner == FREE else nation_name(view, city.owner)}",
            label(tile),
        )
        for tile, city in view.foreign_cities.items()
    ]


@app_commands.command()
@app_commands.describe(switch="List your games, to open another")
async def play(interaction: Interaction, switch: bool = False) -> None:
    """Open your council: your map, your news and whatever needs you."""
    if switch or not await show_if_onlooker(interaction, Tab.MAP, strangers=False):
        await open_screen(interaction, games.games() if switch else home())


@app_commands.command(name="map")
@app_commands.describe(place="A city, or coordinates such as K12", zoom="How much to show", layer="What to show")
@app_commands.choices(layer=[app_commands.Choice(name=each.value, value=each.value) for each in Layer])
@app_commands.autocomplete(place=_places)
async def show_map(
    interaction: Interaction,
    place: Typed | None = None,
    zoom: Literal["close", "near", "far", "world"] | None = None,
    layer: Layer = Layer.ALL,
) -> None:
    """See your map, and move about it."""

    def framed(view: View) -> Step:
        realm = home_camera(view)
        centre = names.tile(view, place) if place else realm.centre
        camera = camera_on(view, ()) if zoom == "world" else Camera(centre, ZOOMS[zoom] if zoom else realm.zoom)
        return maps.atlas(camera.centre, camera.zoom, layer)

    if not await show_if_onlooker(interaction, Tab.MAP):
        await open_screen(interaction, framed)


@app_commands.command()
@app_commands.describe(place="A city, or coordinates such as K12")
@app_commands.autocomplete(place=_places)
async def look(interaction: Interaction, place: Typed) -> None:
    """See what you know of one tile: its yields, its owner and who stands there."""
    await open_screen(interaction, lambda view: maps.look(names.tile(view, place)))


@app_commands.command()
@app_commands.describe(turn="An earlier turn, if not the last")
async def report(interaction: Interaction, turn: Range[int, 1, LONGEST_GAME] | None = None) -> None:
    """Read all that happened to you in a turn."""
    if not await show_if_onlooker(interaction, Tab.NEWS, turn or 0):
        await open_screen(interaction, reports.full_report(turn or 0))


@app_commands.command()
async def scores(interaction: Interaction) -> None:
    """See who leads, and where your points come from."""
    if not await show_if_onlooker(interaction, Tab.SCORES):
        await open_screen(interaction, standings.scores())
