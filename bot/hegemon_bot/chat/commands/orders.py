"""/orders: this turn's sheet, and Ready."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.common import Typed, act, council_here, open_screen
from hegemon_bot.chat.council import ordering, sheet
from hegemon_bot.chat.council.ready import ready as ready_step
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Step, handler_of
from hegemon_bot.chat.council.undo import fingerprint
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, clip
from hegemon_engine.notation.names import bare, echo
from hegemon_engine.rules.changes import RefusedError

ALL = "all"

group = app_commands.Group(name="orders", description="This turn's orders, as a sheet")


@group.command(name="list")
async def list_orders(interaction: Interaction) -> None:
    """Show this turn's orders, as a sheet that can be sent back."""
    await open_screen(interaction, sheet.orders())


@group.command()
@app_commands.describe(file="A text file with one order a line. Without one, a form opens")
async def write(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """Give many orders at once, one a line."""
    if file:
        await act(interaction, f"Give the orders in {escape(file.filename)}", partial(sheet.give_sheet, file=file))
    else:
        await act(interaction, "Write a sheet of orders", sheet.open_form)


@group.command()
@app_commands.describe(order="One of this turn's orders, or all")
async def cancel(interaction: Interaction, order: Typed) -> None:
    """Take back one of this turn's orders, or all of them."""

    async def take_back(council: Council) -> Step:
        council.here, labels, wanted = sheet.orders(), sheet.labelled(council.draft), bare(order)
        suggested = [each for each in labels if order == f"#{fingerprint([each])}"]
        meant = suggested or [each for each, label in labels.items() if wanted and wanted in bare(label)]
        if len(meant) != 1:
            problem = f"{len(meant)} of your orders match" if meant else "None of this turn's orders matches"
            raise RefusedError(f"{problem} {echo(order)}. Choose from the list.")
        await ordering.cancel(council, meant)
        return sheet.orders()

    if bare(order) == ALL:
        await open_screen(interaction, sheet.clearing())
    else:
        await act(interaction, "Cancel an order", take_back)


@cancel.autocomplete("order")
async def _given(interaction: Interaction, typed: str) -> list[Choice[str]]:
    try:
        labels = sheet.labelled((await council_here(interaction)).draft)
    except CampaignError:
        return []
    offered = [(label, f"#{fingerprint([order])}") for order, label in labels.items()]
    offered = [("All of them", ALL), *offered] if len(offered) > 1 else offered
    fitting = (Choice(name=clip(label, 100), value=value) for label, value in offered if bare(typed) in bare(label))
    return list(fitting)[:MOST_OPTIONS]


@group.command()
@app_commands.describe(ready="False takes it back")
async def ready(interaction: Interaction, ready: bool = True) -> None:
    """Say that you are done with this turn. In a solo game it ends the turn."""
    step = ready_step(ready)
    what = "Say that you are done with the turn" if ready else "Say that you are not ready"
    await act(interaction, what, lambda council: handler_of(step).run(council, step))
