"""Naming the land that a game is played on, and showing a ready-made one."""

import asyncio

from discord.app_commands import Choice

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.hosting.groups import campaign_pressed
from hegemon_bot.chat.hosting.lobby_card import COAST
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, clip, page
from hegemon_bot.chat.replies import reply
from hegemon_engine.core.numbers import listing
from hegemon_engine.notation.names import bare, matches
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.worldgen.lands import LandChoice, lands_of
from hegemon_renderer.sketches import draw_sketch


def _all_lands() -> dict[str, LandChoice]:
    return {key: land for name in ruleset_names() for key, land in lands_of(load_ruleset(name)).items()}


def land_called(typed: str | None) -> str:
    """Of any ruleset; empty if none was named."""
    lands = _all_lands()
    found = matches(typed or "", [(name, key) for key, land in lands.items() for name in (key, land.name)])
    if typed and not found:
        known = listing((land.name for land in lands.values()), "or")
        raise CampaignError(f"There is no land called “{typed[:40]}”. Choose {known}.")
    return found[0] if found else ""


async def suggest_lands(interaction: Interaction, typed: str) -> list[Choice[str]]:
    ruleset = interaction.namespace.ruleset
    lands = lands_of(load_ruleset(ruleset)) if ruleset in ruleset_names() else _all_lands()
    fitting = {key: land for key, land in lands.items() if bare(typed) in bare(land.name)}
    return [Choice(name=clip(f"{land.name} · {land.summary}", 100), value=key) for key, land in fitting.items()][
        :MOST_OPTIONS
    ]


@COAST.handler
async def _show_coast(interaction: Interaction, campaign_id: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    if not (land := (await interaction.client.campaigns.archive.rules(campaign)).landmasses.get(campaign.land)):
        raise CampaignError("This campaign's land is made at the start, so nobody has seen it.")
    head = f"### {escape(land.name)}\n{escape(land.summary)}"
    rest = "-# This is all that anybody knows of it. What lies inland, and who starts where, is drawn by lot."
    await reply(interaction, page(head, await asyncio.to_thread(draw_sketch, land), rest))
