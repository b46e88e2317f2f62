"""Ready, which in a solo game ends the turn."""

import contextlib
from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.campaigns.errors import InBattleError, SealedError
from hegemon_bot.chat.council import hot_seat
from hegemon_bot.chat.council.by_hand import plays_alone
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import HOME, Step, deed, go
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, row
from hegemon_bot.chat.replies import acknowledge
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.rules.building_actions import ruin


@deed("ready")
async def ready(council: Council, done: bool, warned: bool = False) -> Step | Page:
    """The last to be ready is shown the new turn, and so is whoever presses again while it resolves.

    Somebody with several seats is shown none of them, so that the screen can be handed on.
    """
    campaigns, campaign = council.campaigns, council.sitting.campaign
    spent = any(isinstance(order, Commission) for order in council.draft.orders)
    if done and spent and not warned and not campaign.in_battle and (warning := ruin(council.view)):
        return _second_thoughts(council, warning)
    await acknowledge(council.interaction)
    with contextlib.suppress(*[SealedError, InBattleError] * done):
        await campaigns.turns.set_ready(
            campaign.id, council.interaction.user.id, campaign.revision, ready=done, nation=council.sitting.seat.nation
        )
    await council.await_turn()
    return hot_seat.seats() if done and hot_seat.waiting(council) else HOME


def _second_thoughts(council: Council, warning: str) -> Page:
    return council.page(
        f"### ⚠️ End the turn like this?\n{escape(warning)}\n-# Until then, this turn's spending can be taken back.",
        row(
            council.button("Change my orders", go("orders"), ButtonStyle.primary),
            council.button("End turn anyway", ready(True, True), ButtonStyle.danger),
        ),
    )


def ready_button(council: Council, *, due: bool) -> ui.Button[Any]:
    style = ButtonStyle.success if due else ButtonStyle.primary
    if plays_alone(council):
        return council.button("End turn", ready(True), style)
    if council.sitting.seat.ready:
        return council.button("Not ready", ready(False))
    return council.button("Ready", ready(True), style)
