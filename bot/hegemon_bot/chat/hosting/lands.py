"""Naming the land that a game is played on, and showing a ready-made one."""

import asyncio

from discord.app_commands import Choice

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.hosting.groups import campaign_pressed
from hegemon_bot.chat.hosting.lobby_card import COAST, is_imported_dark
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, clip, page
from hegemon_bot.chat.replies import reply
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.core.numbers import listing
from hegemon_engine.notation.names import bare, matches
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.ruleset.maps import Landmass
from hegemon_engine.worldgen.lands import LandChoice, lands_of
from hegemon_renderer.landmass_previews import draw_sketch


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


async def known_land(campaigns: Campaigns, campaign: Campaign) -> Page | None:
    """None if the host has not seen it either."""
    if is_imported_dark(campaign):
        land = Landmass(
            campaign.name,
            "The host may have seen this land, so everybody may.",
            await campaigns.archive.coast(campaign),
        )
        rest = "-# What lies inland is still to be explored."
    elif found := (await campaigns.archive.rules(campaign)).landmasses.get(campaign.land):
        land, rest = (
            found,
            "-# This is all that anybody knows of it. What lies inland, and who starts where, is drawn by lot.",
        )
    else:
        return None
    return page(f"### {escape(land.name)}\n{escape(land.summary)}", await asyncio.to_thread(draw_sketch, land), rest)


@COAST.handler
async def _show_coast(interaction: Interaction, campaign_id: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    if not (shown := await known_land(interaction.client.campaigns, campaign)):
        raise CampaignError("This campaign's land is made at the start, so nobody has seen it.")
    await reply(interaction, shown)
