"""The settlers' orders that ask for something typed: a city's name, and a number of people."""

from discord import ui

from hegemon_bot.chat.council.military.common import command
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Step, deed
from hegemon_bot.chat.forms import text_field
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.settlers import Found, Gather
from hegemon_engine.notation import names
from hegemon_engine.rules.armies import army_name, heads, is_settler, largest_load
from hegemon_engine.rules.changes import RefusedError, own_army
from hegemon_engine.view import View


def spare_people(view: View, army: Army) -> int:
    """How many the army could take on where it stands."""
    city = view.cities.get(army.tile)
    if not city or city.revolt or not is_settler(view.rules, army):
        return 0
    return max(0, min(city.people - view.rules.cities.smallest, largest_load(view) - heads(army.regiments)))


@deed("name_ask")
async def ask_name(council: Council, number: int) -> ui.Modal:
    army = own_army(council.view, number)
    if army.task is not Task.FOUND or army.target is None:
        raise RefusedError(f"{army_name(council.view.rules, army)} is not founding a city. Choose a site first.")
    hint = "Leave it empty for your civilization's next name."
    field = text_field("Name", "name", army.subject, hint=hint, longest=LONGEST_NAME, required=False)
    return council.form(f"The city at {council.view.grid.label(army.target)}", _found(number, army.target), field)


@deed("found_as")
async def _found(council: Council, number: int, tile: int) -> Step | None:
    return await command(council, Found(number, tile, " ".join(council.answers.text("name").split())))


@deed("gather_ask")
async def ask_people(council: Council, number: int) -> ui.Modal:
    army = own_army(council.view, number)
    hint = f"The city can spare up to {spare_people(council.view, army):,}. More settlers work faster."
    field = text_field("People to take on", "people", hint=hint, longest=9)
    return council.form(army_name(council.view.rules, army), _gather(number), field)


@deed("gather")
async def _gather(council: Council, number: int) -> Step | None:
    return await command(council, Gather(number, names.count(council.answers.text("people"))))
