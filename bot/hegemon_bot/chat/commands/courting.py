"""/court, which wins and keeps cities by their loyalty, and /decide, which answers a random event."""

from typing import Any

from discord import app_commands

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Suggestions, Typed, give, open_screen, suggesting
from hegemon_bot.chat.council.courting import common
from hegemon_bot.chat.council.courting.foreign_cities import chances, courting, whose
from hegemon_bot.chat.council.steps import HOME, Step
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.incidents import Decide
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda
from hegemon_engine.notation import names
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.winning_cities import suits
from hegemon_engine.view import View
from hegemon_renderer.words.incidents import choice_line, choices
from hegemon_renderer.words.loyalty import family_line, loyalty_text, quest_task
from hegemon_renderer.words.spans import plain

group = app_commands.Group(name="court", description="Win cities over without a battle, and keep your own loyal.")

_CITY = "A free city, a rival's or your own"


def _city(view: View, typed: str | None) -> Tile:
    common.law_of(view)
    if not typed:
        raise RefusedError("Name a city first.")
    return common.known_city(view, names.tile(view, typed)).tile


@suggesting
def _courted(view: View, _: object) -> Suggestions:
    common.law_of(view)
    for suit in suits(view):
        city = suit.city
        facts = city.name, whose(view, city), loyalty_text(view, city), chances(view, suit)
        yield " · ".join(facts), view.grid.label(city.tile)
    for tile, own in view.cities.items():
        yield f"{own.name} · Yours · {loyalty_text(view, own)}", view.grid.label(tile)


@suggesting
def _families(view: View, given: Any) -> Suggestions:
    city = common.known_city(view, _city(view, given.city))
    return ((plain(family_line(view, city, family)), family.name) for family in city.families)


@suggesting
def _asking(view: View, _: object) -> Suggestions:
    for tile, quest in view.quests.items():
        if quest.task == "goods" and tile not in view.nation.aided:
            yield f"{view.foreign_cities[tile].name} · {quest_task(view, quest)}", view.grid.label(tile)


@group.command(name="list")
async def list_suits(interaction: Interaction) -> None:
    """List the cities that you could win over, best prospects first."""
    await open_screen(interaction, courting())


@group.command()
@app_commands.describe(city=_CITY)
@app_commands.autocomplete(city=_courted)
async def show(interaction: Interaction, city: Typed) -> None:
    """See how a city stands toward you, and what would win or keep it."""
    await open_screen(interaction, lambda view: common.page_of(view, _city(view, city)))


@group.command()
@app_commands.describe(city=_CITY)
@app_commands.autocomplete(city=_courted)
async def bribe(interaction: Interaction, city: Typed) -> None:
    """Pay a city's governors, for loyalty at once."""
    await give(interaction, lambda view: Bribe(_city(view, city)))


@group.command()
@app_commands.describe(city=_CITY)
@app_commands.autocomplete(city=_courted)
async def propaganda(interaction: Interaction, city: Typed) -> None:
    """Pay once, for a little loyalty in each of several turns."""
    await give(interaction, lambda view: Propaganda(_city(view, city)))


@group.command()
@app_commands.describe(city=_CITY, house="One of its noble families")
@app_commands.autocomplete(city=_courted, house=_families)
async def family(interaction: Interaction, city: Typed, house: Typed) -> None:
    """Make a gift to one of a city's noble families."""

    def gift(view: View) -> Court:
        tile = _city(view, city)
        known = [each.name for each in common.known_city(view, tile).families]
        found = names.matches(house, [(called, name) for name in known for called in (name, f"House {name}")])
        return Court(tile, found[0] if found else house)

    await give(interaction, gift)


@group.command()
@app_commands.describe(city="A free city that has asked you for goods")
@app_commands.autocomplete(city=_asking)
async def aid(interaction: Interaction, city: Typed) -> None:
    """Send the goods that a free city's quest asks for."""
    await give(interaction, lambda view: Aid(_city(view, city)))


@group.command()
@app_commands.describe(city=_CITY)
@app_commands.autocomplete(city=_courted)
async def march(interaction: Interaction, city: Typed) -> None:
    """Choose an army to do a city's quest, camp beside it, assault it or garrison it."""
    await open_screen(interaction, lambda view: common.sending(_city(view, city)))


@suggesting
def _choices(view: View, _: object) -> Suggestions:
    offered = choices(view, view.nation.dilemma) if view.nation.dilemma else []
    return ((plain(choice_line(each)), each.name) for each in offered)


@app_commands.command()
@app_commands.describe(choice="Leave it out to read the story first")
@app_commands.autocomplete(choice=_choices)
async def decide(interaction: Interaction, choice: Typed | None = None) -> None:
    """Choose what to do about the event that waits for you."""

    def offered(view: View) -> list[str]:
        if not view.nation.dilemma:
            raise RefusedError("Nothing waits for your decision. When something does, your council shows it.")
        return [each.name for each in choices(view, view.nation.dilemma)]

    def decision(view: View) -> Decide:
        known = offered(view)
        labelled = [(called, at) for at, name in enumerate(known) for called in (name, str(at + 1))]
        if not (found := names.matches(choice or "", labelled)):
            raise RefusedError(f"There is no such choice. Choose {listing((f'“{name}”' for name in known), 'or')}.")
        return Decide(found[0])

    def story(view: View) -> Step:
        offered(view)
        return HOME

    await (give(interaction, decision) if choice else open_screen(interaction, story))
