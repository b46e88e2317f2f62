"""/army: moving and regrouping. `warfare` adds the rest."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Suggestions, Typed, give, open_screen, suggesting
from hegemon_bot.chat.commands.suggestions import (
    ARMY,
    PLACE,
    any_army,
    arm,
    armies_that,
    army_named,
    enemy_places,
    known_places,
    own_fighters,
    own_soldiers,
    places,
    suggestion,
)
from hegemon_bot.chat.council.military import regrouping
from hegemon_bot.chat.council.military.army import army as army_page
from hegemon_bot.chat.council.military.compass import compass
from hegemon_bot.chat.council.military.roster import armies as army_list
from hegemon_engine.model.armies import Explore, Fortify, Halt, March, Merge, Pursue, Split, Strike
from hegemon_engine.notation import names
from hegemon_engine.rules.armies import enemies_at, strike_range
from hegemon_engine.view import View

army_group = app_commands.Group(name="army", description="Give orders to your armies and fleets.")

own_missiles = armies_that(lambda view, army: strike_range(view.rules, army))


@suggesting
def enemy_armies(view: View, options: Any) -> Suggestions:
    held = {seen.tile for seen in view.foreign_armies}
    return known_places(view, options, lambda tile: tile in held and enemies_at(view, tile))


@suggesting
def companions(view: View, options: Any) -> Suggestions:
    army = army_named(view, options.army or "")
    alike = (other for other in view.armies.values() if other.id != army.id and arm(view, other) == arm(view, army))
    return (suggestion(view, other) for other in alike if other.tile == army.tile)


@suggesting
def troop_types(view: View, options: Any) -> Suggestions:
    counts = regrouping.muster(army_named(view, options.army or ""))
    return ((f"{view.rules.troops[troop].name} · {count:,}", troop) for troop, count in counts.items())


@army_group.command(name="list")
async def list_armies(interaction: Interaction) -> None:
    """See all your armies and settlers, the idle first."""
    await open_screen(interaction, army_list())


@army_group.command(name="show")
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=any_army)
async def show_army(interaction: Interaction, army: Typed) -> None:
    """Open an army's map, with its targets and all its orders."""
    await open_screen(interaction, lambda view: army_page(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=ARMY, to=f"{PLACE}. Leave it out to point on the map")
@app_commands.autocomplete(army=any_army, to=places)
async def march(interaction: Interaction, army: Typed, to: Typed | None = None) -> None:
    """Go to a place, attacking any enemy there or in the way."""
    if to is None:
        await open_screen(interaction, lambda view: compass(names.army(view, army), army_named(view, army).tile, 1))
    else:
        await give(interaction, lambda view: March(names.army(view, army), names.tile(view, to)))


@army_group.command()
@app_commands.describe(army=ARMY, at="Where the enemy is now")
@app_commands.autocomplete(army=own_fighters, at=enemy_armies)
async def pursue(interaction: Interaction, army: Typed, at: Typed) -> None:
    """Follow and attack an enemy that you can see."""
    await give(interaction, lambda view: Pursue(names.army(view, army), names.tile(view, at)))


@army_group.command()
@app_commands.describe(army=ARMY, at=PLACE)
@app_commands.autocomplete(army=own_missiles, at=enemy_places)
async def strike(interaction: Interaction, army: Typed, at: Typed) -> None:
    """Launch a nuclear missile."""
    await give(interaction, lambda view: Strike(names.army(view, army), names.tile(view, at)))


@army_group.command()
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=own_soldiers)
async def fortify(interaction: Interaction, army: Typed) -> None:
    """Dig in where it stands."""
    await give(interaction, lambda view: Fortify(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=any_army)
async def halt(interaction: Interaction, army: Typed) -> None:
    """Drop whatever it is doing."""
    await give(interaction, lambda view: Halt(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=any_army)
async def explore(interaction: Interaction, army: Typed) -> None:
    """Explore until nothing is left in reach."""
    await give(interaction, lambda view: Explore(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=ARMY, troop="Who leaves. Leave it out to choose", soldiers="How many. By default, all")
@app_commands.autocomplete(army=any_army, troop=troop_types)
async def split(
    interaction: Interaction, army: Typed, troop: Typed | None = None, soldiers: Range[int, 1, 10**8] | None = None
) -> None:
    """Send some soldiers off as a new army."""

    def read(view: View) -> Split:
        chosen = army_named(view, army)
        counts = regrouping.muster(chosen)
        key = names.troop(view, troop) if troop else max(counts, key=counts.__getitem__)
        leaving = regrouping.in_whole_regiments(chosen, key, soldiers or counts.get(key, 1))
        return Split(chosen.id, view.nation.next_army, ((key, leaving),))

    if troop or soldiers:
        await give(interaction, read)
    else:
        await open_screen(interaction, lambda view: regrouping.split(names.army(view, army)))


@army_group.command()
@app_commands.describe(army=ARMY, into="Another on the same tile, which keeps its number and its task")
@app_commands.autocomplete(army=any_army, into=companions)
async def merge(interaction: Interaction, army: Typed, into: Typed) -> None:
    """Join two armies into one."""
    await give(interaction, lambda view: Merge(names.army(view, army), names.army(view, into)))


@army_group.command()
@app_commands.describe(army=ARMY)
@app_commands.autocomplete(army=any_army)
async def disband(interaction: Interaction, army: Typed) -> None:
    """Send its soldiers home for good. You are asked first."""
    await open_screen(interaction, lambda view: regrouping.disband(names.army(view, army)))
