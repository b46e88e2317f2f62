"""/settler."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Suggestions, Typed, give, open_screen, own_cities, suggesting
from hegemon_bot.chat.commands.suggestions import armies_that, army_named, chosen_army, typed_tile, with_terrain
from hegemon_bot.chat.council.military.army import army as army_page
from hegemon_engine.ai.sites import city_sites, outpost_sites, quality
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.settlers import Automate, Found, Gather, Improve, Join
from hegemon_engine.notation import names
from hegemon_engine.rules.armies import is_settler
from hegemon_engine.rules.improvements import best_works
from hegemon_engine.rules.settlers import work_obstacle
from hegemon_engine.view import View

settler_group = app_commands.Group(name="settler", description="Found cities and improve the land.")

_SETTLER = "Their number"
_SITE = "Coordinates such as K12. Leave it out for where they stand"


own_settlers = armies_that(lambda view, army: is_settler(view.rules, army))


def _site(view: View, settler: str, typed: str | None) -> Tile:
    return names.tile(view, typed) if typed else army_named(view, settler).tile


@suggesting
def founding_sites(view: View, options: Any) -> Suggestions:
    yield from typed_tile(view, options)
    for tile, worth in city_sites(view, chosen_army(view, options)):
        yield f"{view.grid.label(tile)} · {quality(worth)} land for a city", view.grid.label(tile)


@suggesting
def work_sites(view: View, options: Any) -> Suggestions:
    """Where the named work would be of most use."""
    yield from typed_tile(view, options)
    if (settlers := chosen_army(view, options)) and options.work:
        key = names.improvement(view, options.work)
        for tile, work in (*best_works(view, settlers), *outpost_sites(view, settlers)):
            if work == key:
                yield with_terrain(view, tile)


@suggesting
def known_works(view: View, options: Any) -> Suggestions:
    """Those that suit the tile, if one is named."""
    works = {key: work for key, work in view.rules.improvements.items() if work.tech in ("", *view.nation.technologies)}
    if options.at:
        tile = names.tile(view, options.at)
        works = {key: works[key] for key in works if not work_obstacle(view.rules, view.land, view.nation, tile, key)}
    return ((work.name, key) for key, work in works.items())


@settler_group.command(name="show")
@app_commands.describe(settler=_SETTLER)
@app_commands.autocomplete(settler=own_settlers)
async def show_settler(interaction: Interaction, settler: Typed) -> None:
    """Open the settlers' map, with the best sites and all their orders."""
    await open_screen(interaction, lambda view: army_page(names.army(view, settler)))


@settler_group.command()
@app_commands.describe(settler=_SETTLER, at=_SITE, name="Leave it out for your civilization's next name")
@app_commands.autocomplete(settler=own_settlers, at=founding_sites)
async def found(interaction: Interaction, settler: Typed, at: Typed | None = None, name: Typed | None = None) -> None:
    """Found a city."""
    called = " ".join((name or "").split())
    await give(interaction, lambda view: Found(names.army(view, settler), _site(view, settler, at), called))


@settler_group.command()
@app_commands.describe(settler=_SETTLER, work="What to make", at=_SITE)
@app_commands.autocomplete(settler=own_settlers, work=known_works, at=work_sites)
async def improve(interaction: Interaction, settler: Typed, work: Typed, at: Typed | None = None) -> None:
    """Make a road, a mine, an outpost or any other work."""

    def read(view: View) -> Improve:
        return Improve(names.army(view, settler), _site(view, settler, at), names.improvement(view, work))

    await give(interaction, read)


@settler_group.command()
@app_commands.describe(settler=_SETTLER)
@app_commands.autocomplete(settler=own_settlers)
async def automate(interaction: Interaction, settler: Typed) -> None:
    """Improve and clean your land until told otherwise."""
    await give(interaction, lambda view: Automate(names.army(view, settler)))


@settler_group.command()
@app_commands.describe(settler=_SETTLER, city="One of your cities")
@app_commands.autocomplete(settler=own_settlers, city=own_cities)
async def join(interaction: Interaction, settler: Typed, city: Typed) -> None:
    """Become part of a city's people."""
    await give(interaction, lambda view: Join(names.army(view, settler), names.city(view, city)))


@settler_group.command()
@app_commands.describe(settler=_SETTLER, people="How many more to take on")
@app_commands.autocomplete(settler=own_settlers)
async def gather(interaction: Interaction, settler: Typed, people: Range[int, 1, 10**8]) -> None:
    """Take on more people from the city they stand in."""
    await give(interaction, lambda view: Gather(names.army(view, settler), people))
