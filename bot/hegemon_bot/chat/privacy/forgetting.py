"""Delete my data: what it would cost, and doing it."""

import discord
from discord import ButtonStyle

from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.privacy.forgetting import Stake
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.forms import forget_entries
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import button, clip, page, row
from hegemon_bot.chat.replies import show
from hegemon_bot.chat.routes import FORGET_ME, Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.core.numbers import listing

DECIDE = Route[bool]("forget-me-decided")
MOST_NAMED = 5
STAYS = (
    "-# What stays: messages already in Discord; the turns of shared campaigns, with any names you gave to nations "
    "and cities; until such a campaign ends, a coded mark that keeps you out of its other seats; and a coded note "
    "that you asked, so that no backup brings your data back."
)


async def note_names(interaction: Interaction) -> None:
    """Of whoever acts and whomever their command names, since a log may come to hold them."""
    if interaction.type is not discord.InteractionType.autocomplete:
        named = (value for _, value in interaction.namespace if isinstance(value, discord.Member | discord.User))
        people = [Person(user.id, user.display_name) for user in (interaction.user, *named)]
        await interaction.client.campaigns.privacy.note_names(interaction.guild_id or 0, people)


@FORGET_ME.handler
async def _ask(interaction: Interaction) -> None:
    stake = await interaction.client.campaigns.privacy.stake_of(interaction.user.id)
    choice = row(
        button("Keep my data", DECIDE.id(False)), button("Delete for good", DECIDE.id(True), ButtonStyle.danger)
    )
    question = "### Delete your data?\nThis covers every server, and cannot be undone. You lose:"
    await show(interaction, page("\n- ".join([question, *_losses(stake)]), STAYS, choice, colour=RED))


@DECIDE.handler
async def _decide(interaction: Interaction, delete: bool) -> None:
    if not delete:
        await show(interaction, "Nothing was deleted.")
        return
    await interaction.client.campaigns.privacy.forget(interaction.user.id)
    forget_entries(interaction.user.id)
    await show(interaction, "Your data is deleted. If you use the bot again, you start afresh.")


def _losses(stake: Stake) -> list[str]:
    losses = []
    if stake.playing:
        losses.append(f"your seat in {_named(stake.playing)}, which a rival or a substitute takes over")
    if stake.hosting:
        losses.append(f"your place as host of {_named(stake.hosting)}")
    if stake.solo_games:
        games = "solo game and its" if stake.solo_games == 1 else f"{stake.solo_games} solo games and their"
        losses.append(f"your {games} saves")
    return [
        *losses,
        "your ratings, results and awards",
        "your settings, your votes and the letters that you wrote",
        "your name and id in campaigns’ logs and lists",
    ]


def _named(campaigns: list[Campaign]) -> str:
    names = [f"**{escape(clip(each.name, 60))}**" for each in campaigns[:MOST_NAMED]]
    return listing(names + [f"{len(campaigns) - MOST_NAMED} more"] * (len(campaigns) > MOST_NAMED))
