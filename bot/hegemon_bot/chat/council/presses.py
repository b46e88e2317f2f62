"""Hears the council's presses, and shows its screens."""

from discord import ui

from hegemon_bot.campaigns.errors import InBattleError, SealedError, TurnPassedError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.council.held_input import Act
from hegemon_bot.chat.council.session import PRESS, Council
from hegemon_bot.chat.council.steps import HOME, Sequel, Step, handler_of
from hegemon_bot.chat.pages import Page
from hegemon_bot.chat.replies import acknowledge, ask, show
from hegemon_bot.chat.routes import COUNCIL, COUNCIL_BESIDE, chosen
from hegemon_bot.chat.seats.public_view import gallery, watches
from hegemon_engine.rules.changes import RefusedError


@COUNCIL.handler
async def _open(interaction: Interaction, campaign_id: int) -> None:
    """A watcher's is the public gallery."""
    campaigns, user_id = interaction.client.campaigns, interaction.user.id
    campaign = await campaigns.ledger.get(campaign_id)
    if watches(campaign, interaction):
        await show(interaction, await gallery(interaction, campaign))
    else:
        await take(Council(interaction, await campaigns.desk.sit(campaign_id, user_id)), HOME)


@COUNCIL_BESIDE.handler
async def _open_beside(interaction: Interaction, campaign_id: int) -> None:
    await acknowledge(interaction, anew=True)
    await _open(interaction, campaign_id)


@PRESS.handler
async def _press(
    interaction: Interaction, campaign_id: int, revision: int, nation: int, _: int, here: str, step: str
) -> None:
    sitting = await interaction.client.campaigns.desk.sit(campaign_id, interaction.user.id, nation)
    council, wanted = Council(interaction, sitting, Step.read(here)), Step.read(step or chosen(interaction)[0])
    if revision != sitting.campaign.revision:
        _note_new_turn(council, acted=handler_of(wanted).acts)
        wanted = HOME
    await take(council, wanted)


async def take(council: Council, step: Step) -> None:
    """Answers the interaction with the screen, or with whatever follows the deed."""
    if handler_of(step).acts:
        await perform(council, lambda council: handler_of(step).run(council, step))
    else:
        await show(council.interaction, await _page(council, step))


async def perform(council: Council, act: Act) -> None:
    """Does a deed that no step stands for, and answers with whatever follows it."""
    sequel = await _do(council, act)
    if isinstance(sequel, ui.Modal):
        await ask(council.interaction, sequel)
    elif isinstance(sequel, Page):
        await show(council.interaction, sequel)
    else:
        await show(council.interaction, await _page(council, sequel or council.here))


async def _do(council: Council, act: Act) -> Sequel:
    try:
        sequel = await act(council)
    except (RefusedError, SealedError) as refused:
        council.refuse(str(refused))
        return None
    except InBattleError as refused:
        await council.refresh()
        council.refuse(str(refused))
        return HOME
    except TurnPassedError:
        await council.refresh()
        _note_new_turn(council, acted=True)
        return HOME
    return sequel


async def _page(council: Council, step: Step) -> Page:
    council.here = step
    try:
        page: Page = await handler_of(step).run(council, step)
    except RefusedError as refused:
        if step == HOME:
            raise
        council.refuse(str(refused))
        return await _page(council, HOME)
    return page


def _note_new_turn(council: Council, *, acted: bool) -> None:
    if acted:
        council.refuse("That was for an earlier turn, so nothing was changed. This is how things stand now.")
    else:
        council.tell("🔔 The turn has moved on. This is how things stand now.")
