"""/army: sieges, raids, ships and aircraft, refitting and command."""

from collections.abc import Callable
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.armies import army_group
from hegemon_bot.chat.commands.common import Suggestions, Typed, give, open_screen, suggesting
from hegemon_bot.chat.commands.suggestions import (
    ARMY,
    PLACE,
    any_army,
    arm,
    armies_that,
    army_named,
    chosen_army,
    known_places,
    own_fighters,
    own_places,
    own_soldiers,
    suggestion,
    typed_tile,
)
from hegemon_bot.chat.council.military import leading
from hegemon_bot.chat.council.military.compass import compass
from hegemon_engine.ai.army_options import gaps_in, is_outdated
from hegemon_engine.ai.targets import landings, spoils
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import March, Patrol, Pillage, Sentry, SetPlan
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.model.orders import Order
from hegemon_engine.model.recruiting import Refill, Upgrade
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Board, Disembark, Sortie
from hegemon_engine.notation import names
from hegemon_engine.rules.air import range_of
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.transport import berths, cargo_of
from hegemon_engine.view import View

__all__ = ["army_group"]

_POINT = f"{PLACE}. Leave it out to point on the map"
_NOBODY = "nobody"

_wings = armies_that(lambda view, army: arm(view, army) == "Aircraft")
_laden = armies_that(lambda view, army: cargo_of(view.armies.values(), army))
_ashore = armies_that(lambda view, army: arm(view, army) != "Ships" and army.aboard is None)
_led = armies_that(lambda _, army: army.commander)
_unled = armies_that(lambda view, army: arm(view, army) == "Soldiers" and not army.commander)
_outdated = armies_that(is_outdated)
_depleted = armies_that(gaps_in)


@suggesting
def _enemy_cities(view: View, options: Any) -> Suggestions:
    return known_places(view, options, lambda tile: tile in view.foreign_cities and enemies_at(view, tile))


@suggesting
def _in_range(view: View, options: Any) -> Suggestions:
    wing = army_named(view, options.army or "")
    reach = range_of(view.rules, wing)
    return known_places(view, options, lambda at: enemies_at(view, at) and view.grid.distance(wing.tile, at) <= reach)


@suggesting
def _spoils(view: View, options: Any) -> Suggestions:
    yield from typed_tile(view, options)
    if army := chosen_army(view, options):
        yield from (
            (f"{each.label} · {view.grid.label(each.tile)}", view.grid.label(each.tile)) for each in spoils(view, army)
        )


@suggesting
def _shores(view: View, options: Any) -> Suggestions:
    yield from typed_tile(view, options)
    if fleet := chosen_army(view, options):
        yield from (
            (f"{each.label} · {view.grid.label(each.tile)}", view.grid.label(each.tile))
            for each in landings(view, fleet)
        )


@suggesting
def _carriers(view: View, options: Any) -> Suggestions:
    army = army_named(view, options.army or "")
    fleets = (each for each in view.armies.values() if berths(view.rules, each, domain_of(view.rules, army)))
    return (
        suggestion(view, each) for each in sorted(fleets, key=lambda each: view.grid.distance(army.tile, each.tile))
    )


@suggesting
def _roles(view: View, _: object) -> Suggestions:
    return [("Nobody in particular", _NOBODY), *((role.name, key) for key, role in view.rules.roles.items())]


async def _aim(interaction: Interaction, kind: Callable[[int, Tile], Order], army: str, place: str | None) -> None:
    """With no place, it opens the compass."""
    if place is None:
        await open_screen(interaction, lambda view: compass(names.army(view, army), army_named(view, army).tile, 1))
    else:
        await give(interaction, lambda view: kind(names.army(view, army), names.tile(view, place)))


@army_group.command()
@app_commands.describe(army=ARMY, city="An enemy's")
@app_commands.autocomplete(army=own_soldiers, city=_enemy_cities)
async def besiege(interaction: Interaction, army: Typed, city: Typed) -> None:
    """Starve a city's garrison for some turns, and then assault it."""
    await _aim(interaction, Besiege, army, city)


@army_group.command()
@app_commands.describe(army=ARMY, city="An enemy's")
@app_commands.autocomplete(army=own_soldiers, city=_enemy_cities)
async def assault(interaction: Interaction, army: Typed, city: Typed) -> None:
    """Storm a city without waiting for a siege to end."""

    def read(view: View) -> March:
        number, tile = names.army(view, army), names.tile(view, city)
        if tile not in view.foreign_cities or not enemies_at(view, tile):
            raise RefusedError(f"You know of no enemy city at {view.grid.label(tile)}. /army march goes anywhere else.")
        return March(number, tile)

    await give(interaction, read)


@army_group.command()
@app_commands.describe(army=ARMY, at="Coordinates such as K12. Leave it out for where it stands")
@app_commands.autocomplete(army=own_soldiers, at=_spoils)
async def pillage(interaction: Interaction, army: Typed, at: Typed | None = None) -> None:
    """Destroy an enemy's roads, farms and other works, one a turn."""

    def read(view: View) -> Pillage:
        chosen = army_named(view, army)
        return Pillage(chosen.id, names.tile(view, at) if at else chosen.tile)

    await give(interaction, read)


@army_group.command()
@app_commands.describe(army=ARMY, to=_POINT)
@app_commands.autocomplete(army=own_fighters, to=own_places)
async def patrol(interaction: Interaction, army: Typed, to: Typed | None = None) -> None:
    """Go to and fro, and fall on any enemy nearby that it would surely beat."""
    await _aim(interaction, Patrol, army, to)


@army_group.command()
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=any_army)
async def sentry(interaction: Interaction, army: Typed) -> None:
    """Rest until a stranger's army comes in sight."""
    await give(interaction, lambda view: Sentry(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=ARMY, fleet="One with room for it")
@app_commands.autocomplete(army=_ashore, fleet=_carriers)
async def board(interaction: Interaction, army: Typed, fleet: Typed) -> None:
    """Go aboard a fleet, marching to the shore first if need be."""
    await give(interaction, lambda view: Board(names.army(view, army), names.army(view, fleet)))


@army_group.command()
@app_commands.describe(army="The fleet's number", at=_POINT)
@app_commands.autocomplete(army=_laden, at=_shores)
async def land(interaction: Interaction, army: Typed, at: Typed | None = None) -> None:
    """Sail a fleet to a shore, and put all its troops on land there."""
    await _aim(interaction, Disembark, army, at)


@army_group.command()
@app_commands.describe(army="The wing's number", at=PLACE)
@app_commands.autocomplete(army=_wings, at=_in_range)
async def sortie(interaction: Interaction, army: Typed, at: Typed) -> None:
    """Send aircraft to attack and return."""
    await _aim(interaction, Sortie, army, at)


@army_group.command()
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=_depleted)
async def refill(interaction: Interaction, army: Typed) -> None:
    """Buy its regiments back to full strength, in one of your cities or fortresses."""
    await give(interaction, lambda view: Refill(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=_outdated)
async def upgrade(interaction: Interaction, army: Typed) -> None:
    """Pay to turn outdated troops into new ones, in one of your cities."""
    await give(interaction, lambda view: Upgrade(names.army(view, army)))


@army_group.command()
@app_commands.describe(
    army=ARMY,
    first="Whom to strike first",
    withdraw="The percentage lost at which it gives ground. With 0, when it breaks",
    battles="By hand, a solo game stops for you to choose each strike",
)
@app_commands.autocomplete(army=own_fighters, first=_roles)
async def plan(
    interaction: Interaction,
    army: Typed,
    first: Typed | None = None,
    withdraw: Range[int, 0, 99] | None = None,
    battles: Literal["by hand", "automatic"] | None = None,
) -> None:
    """See or change how it fights. Whatever you leave out stays as it is."""

    def read(view: View) -> SetPlan:
        chosen = army_named(view, army)
        wanted = chosen.plan
        if first:
            roles = {name: key for key, role in view.rules.roles.items() for name in (role.name, key)}
            wanted = replace(wanted, first=names.choice(first, "role", {_NOBODY: "", **roles}))
        if withdraw is not None:
            wanted = replace(wanted, withdraw=withdraw)
        return SetPlan(chosen.id, replace(wanted, by_hand=battles == "by hand") if battles else wanted)

    if first or battles or withdraw is not None:
        await give(interaction, read)
    else:
        await open_screen(interaction, lambda view: leading.plan(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=_unled)
async def appoint(interaction: Interaction, army: Typed) -> None:
    """Give an army in one of your cities a commander."""
    await give(interaction, lambda view: Appoint(names.army(view, army)))


@army_group.command()
@app_commands.describe(army="One with a commander, on the land of one of your cities")
@app_commands.autocomplete(army=_led)
async def entrench(interaction: Interaction, army: Typed) -> None:
    """Have its commander raise the city's next tier of fortification."""
    await give(interaction, lambda view: Entrench(names.army(view, army)))
