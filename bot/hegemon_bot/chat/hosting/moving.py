"""/host move."""

import contextlib

import discord
from discord import app_commands

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.hosting import moving
from hegemon_bot.chat.channels import name_of
from hegemon_bot.chat.client import Bot, Interaction, person
from hegemon_bot.chat.failures import FAILURES
from hegemon_bot.chat.hosting.groups import channel_of, host_group
from hegemon_bot.chat.hosting.permissions import require_permissions
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, clip, page
from hegemon_bot.chat.replies import reply
from hegemon_bot.storage.rows.campaigns import Campaign


async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    elsewhere = (each for each in await _movable(interaction) if each.channel_id != interaction.channel_id)
    labels = {_key(each): _label(interaction.client, each) for each in elsewhere}
    fitting = [(key, label) for key, label in labels.items() if typed.strip().casefold() in label.casefold()]
    return [app_commands.Choice(name=clip(label, 100), value=key) for key, label in fitting[:MOST_OPTIONS]]


@host_group.command()
@app_commands.describe(campaign="Which of this server's campaigns")
@app_commands.autocomplete(campaign=_suggest)
async def move(interaction: Interaction, campaign: str) -> None:
    """Bring a campaign to this channel from another, even from one that was deleted."""
    bot, channel_id = interaction.client, channel_of(interaction)
    meant = _meant(bot, await _movable(interaction), campaign.strip())
    require_permissions(interaction)
    before = await moving.move(bot.campaigns.ledger, meant.id, person(interaction), channel_id)
    await _leave_signpost(bot, before, channel_id)
    await reply(interaction, f"**{escape(before.name)}** has moved here, with every seat and order.")


async def _movable(interaction: Interaction) -> list[Campaign]:
    host, local = person(interaction), await interaction.client.campaigns.ledger.in_server(interaction.guild_id or 0)
    return [each for each in local if guards.may_host(each, host)]


def _meant(bot: Bot, movable: list[Campaign], typed: str) -> Campaign:
    """An app sends a suggestion's value, or its label if it was edited, or whatever was typed."""
    if not movable:
        raise CampaignError(
            "You host no campaign in this server. Its host, or somebody with Manage Server, can move it."
        )
    named = [each for each in movable if typed == _key(each)] or [
        each for each in movable if typed.casefold() in (each.name.casefold(), _label(bot, each).casefold())
    ]
    if len(named) != 1:
        count = "several campaigns" if named else "no campaign"
        raise CampaignError(f"You host {count} of that name in this server. Pick one from the suggestions.")
    return named[0]


def _key(campaign: Campaign) -> str:
    return f"#{campaign.id}"


def _label(bot: Bot, campaign: Campaign) -> str:
    channel = name_of(bot.get_guild(campaign.guild_id or 0), campaign.channel_id)
    where = f"#{channel}" if channel else "channel deleted, archived or hidden"
    return f"{campaign.name} · {f'turn {campaign.turn}' if campaign.revision else 'lobby'} · {where}"


async def _leave_signpost(bot: Bot, before: Campaign, channel_id: int) -> None:
    """In place of the old card, if the bot can still reach it."""
    if before.channel_id and before.card_id:
        card = bot.get_partial_messageable(before.channel_id).get_partial_message(before.card_id)
        signpost = page(f"**{escape(before.name)}** has moved to <#{channel_id}>.", colour=None)
        with contextlib.suppress(*FAILURES):
            edited = await card.edit(view=signpost.view(), allowed_mentions=discord.AllowedMentions.none())
            if edited.pinned:
                await card.unpin()
