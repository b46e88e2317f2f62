"""What slash commands share: finding the game, opening a screen, giving orders and suggesting names.

    @group.command()
    @app_commands.autocomplete(city=own_cities)
    async def buy(interaction: Interaction, city: Typed, item: Typed) -> None:
        await give(interaction, lambda view: Buy(names.city(view, city), names.item(view, item)))

Names are looked up with the engine's `notation.names`, whose refusals are shown as they are.
"""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, TypeAlias

from discord.app_commands import Choice, Range

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.council.held_input import Act, ask_first
from hegemon_bot.chat.council.presses import perform, take
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Step
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, clip, fit_lines
from hegemon_bot.chat.replies import show
from hegemon_engine.model.orders import Order
from hegemon_engine.notation.names import bare
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.view import View
from hegemon_renderer.words.orders import describe

Typed: TypeAlias = Range[str, 1, 100]
"""A name as somebody types it, or the value of a suggestion."""

Suggestions: TypeAlias = Iterable[tuple[str, str]]
"""Each is the text shown and the value sent."""
Autocomplete: TypeAlias = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


async def council_here(interaction: Interaction) -> Council:
    sitting = await interaction.client.campaigns.desk.sit_here(interaction.user.id, interaction.channel_id)
    return Council(interaction, sitting)


async def open_screen(interaction: Interaction, screen: Step | Callable[[View], Step]) -> None:
    council = await council_here(interaction)
    try:
        step = screen if isinstance(screen, Step) else screen(council.view)
    except RefusedError as refused:
        council.refuse(str(refused))
        await show(interaction, _receipt(council))
    else:
        await take(council, step)


async def give(interaction: Interaction, read: Callable[[View], Order | Sequence[Order]]) -> None:
    """Gives the orders that `read` makes of the command, and confirms them with a button to undo them."""
    council = await council_here(interaction)
    try:
        made = read(council.view)
    except RefusedError as refused:
        council.refuse(str(refused))
        await show(interaction, _receipt(council))
        return
    orders = made if isinstance(made, Sequence) else [made]

    async def confirm(council: Council) -> Page:
        """It reads the command again, since another may have changed the draft meanwhile."""
        try:
            await council.give_from(read)
        except RefusedError as refused:
            council.refuse(str(refused))
        return _receipt(council)

    what = fit_lines((f"> {markdown(describe(council.view, order))}" for order in orders), 1000)
    await _act(council, what, confirm)


async def act(interaction: Interaction, what: str, deed: Act) -> None:
    """For a command that changes something otherwise than by `give`. `what` says so, in a line of Markdown."""
    await _act(await council_here(interaction), f"> {what}", deed)


async def _act(council: Council, what: str, deed: Act) -> None:
    """Asks first if the player has not seen the turn."""
    guards.require_unfinished(council.sitting.campaign)
    if council.sitting.unseen:
        await show(council.interaction, ask_first(council, what, deed))
    else:
        await perform(council, deed)


def suggesting(names: Callable[[View, Any], Suggestions]) -> Autocomplete:
    """Autocomplete from `names(view, options)`, where `options` has the command's other options as attributes.

    Those not yet filled in are None. If `names` raises `RefusedError`, nothing is suggested.
    """

    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            offered = list(names((await council_here(interaction)).view, interaction.namespace))
        except (CampaignError, RefusedError):
            return []
        wanted = bare(typed)
        fitting = [(shown, value) for shown, value in offered if wanted in bare(shown)]
        fitting.sort(key=lambda each: not (bare(each[0]).startswith(wanted) or bare(each[1]) == wanted))
        return [Choice(name=clip(shown, 100), value=value) for shown, value in fitting[:MOST_OPTIONS]]

    return autocomplete


@suggesting
def own_cities(view: View, _: object) -> Suggestions:
    for tile, city in view.cities.items():
        label = view.grid.label(tile)
        yield f"{city.name} · {label if view.rules.actions else f'size {city.size}'}", label


def _receipt(council: Council) -> Page:
    campaign = council.sitting.campaign
    game = f"-# {escape(campaign.name)} · turn {campaign.turn}"
    return council.page(game)
