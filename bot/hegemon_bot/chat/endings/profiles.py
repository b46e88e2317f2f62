"""/profile and /leaderboard. Each shows only the server in which it is asked for."""

from collections import Counter

import discord
from discord import ButtonStyle, app_commands

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.records.records import Career
from hegemon_bot.chat.access import can_see
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.endings.common import MEDALS, leaf_row, ordinal, rating_change
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Part, button, divider, page, row, section
from hegemon_bot.chat.replies import reply, show
from hegemon_bot.chat.routes import CHRONICLE, FORGET_ME, Route
from hegemon_bot.storage.rows.records import Part as Played
from hegemon_bot.storage.rows.records import Result
from hegemon_engine.core.numbers import divide_up
from hegemon_renderer.words.awards import FEATS
from hegemon_renderer.words.names import counted

LEADERBOARD = Route[int]("leaderboard")

MOST_RECENT, PLAYERS_A_LEAF = 5, 15
HOW_RATED = "A rating comes with the first campaign that is played to its end with somebody else."


@app_commands.command()
@app_commands.describe(user="Whose, if not your own")
async def profile(interaction: Interaction, user: discord.User | None = None) -> None:
    """A player's record, rating and awards in this server. Your own can also delete your data."""
    whose = user or interaction.user
    parts: list[Part] = ["Each server keeps its own records and ratings. Use `/profile` in one to see them."]
    if interaction.guild_id:
        parts = await _career(interaction, interaction.guild_id, whose.id)
    buttons = row(
        button("Leaderboard", LEADERBOARD.id(0), emoji="🏆") if interaction.guild_id else None,
        button("Delete my data", FORGET_ME.id(), ButtonStyle.danger) if whose.id == interaction.user.id else None,
    )
    await reply(interaction, page(f"## {escape(whose.display_name)}", *parts, buttons and divider(), buttons))


@app_commands.command()
@app_commands.guild_only()
async def leaderboard(interaction: Interaction) -> None:
    """This server's players, by rating."""
    await read_leaderboard(interaction, 0)


@LEADERBOARD.handler
async def read_leaderboard(interaction: Interaction, leaf: int) -> None:
    if interaction.guild_id is None:
        raise CampaignError("Each server has its own leaderboard. Use /leaderboard in one.")
    careers = await interaction.client.campaigns.records.careers(interaction.guild_id)
    equals = Counter(career.rank for career in careers.values())
    lines = {
        user: _standing(career, equals[career.rank], user == interaction.user.id)
        for user, career in careers.items()
        if career.rating
    }
    count = max(1, divide_up(len(lines), PLAYERS_A_LEAF))
    leaf = min(max(leaf, 0), count - 1)
    listed = list(lines)[leaf * PLAYERS_A_LEAF :][:PLAYERS_A_LEAF]
    table = "\n".join(lines[user] for user in listed) or f"Nobody is rated yet. {HOW_RATED}"
    own = None if interaction.user.id in listed else lines.get(interaction.user.id)
    await show(interaction, page(f"## Leaderboard\n{table}", own, leaf_row(leaf, count, LEADERBOARD.id)))


def _standing(career: Career, equals: int, own: bool) -> str:
    """A tie that runs past third place wins no medal."""
    assert career.rating
    place = MEDALS[career.rank] if career.rank + equals - 1 in MEDALS else f"{career.rank}\\."
    name = f"**{escape(career.results[-1].player)}**{' (you)' * own}"
    return f"{place} {name} · {career.rating.points:,} · won {career.wins} of {len(career.results)}"


async def _career(interaction: Interaction, guild_id: int, user_id: int) -> list[Part]:
    records = interaction.client.campaigns.records
    careers = await records.careers(guild_id)
    if (career := careers.get(user_id)) is None:
        return [f"No finished campaign in this server yet. {HOW_RATED}"]
    rating = f"Unrated. {HOW_RATED}"
    if career.rating:
        rated = sum(bool(each.rating) for each in careers.values())
        rating = f"Rating **{career.rating.points:,}** · {ordinal(career.rank)} of {rated} in this server"
    record = [counted(len(career.results), "campaign"), counted(career.wins, "win")]
    if places := [result.place for result in career.results if result.place and result.part is not Played.LEFT]:
        record += [f"best place {ordinal(min(places))}"] * (not career.wins)
    if left := sum(result.part is Played.LEFT for result in career.results):
        record.append(f"{left} left early")
    feats = (await records.feats_of(guild_id, user_id)).most_common()
    titles = (f"{FEATS[feat].emoji} {FEATS[feat].title}{f' ×{times}' * (times > 1)}" for feat, times in feats)
    awards = " · ".join(title.replace(" ", "\N{NO-BREAK SPACE}") for title in titles)
    recent = [await _recent(interaction, result) for result in career.results[::-1][:MOST_RECENT]]
    return [f"{rating}\n{' · '.join(record)}", awards and f"### Awards\n{awards}", "### Recent campaigns", *recent]


async def _recent(interaction: Interaction, result: Result) -> Part:
    campaigns = interaction.client.campaigns
    campaign = await campaigns.ledger.get(result.campaign_id)
    place = f"{ordinal(result.place)} of {campaign.nations}" if result.place else "Ended before its time"
    outcome = f"{'🏆 ' * result.won}{place} · {rating_change(result)}"
    if not await can_see(interaction, campaign.channel_id):
        return f"**A private campaign**\n{outcome}"
    return section(f"**{escape(campaign.name)}**\n{outcome}", button("Chronicle", CHRONICLE.id(campaign.id)))
