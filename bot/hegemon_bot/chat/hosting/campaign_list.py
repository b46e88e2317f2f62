"""/campaign list."""

import discord
from discord.utils import format_dt

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.hosting.groups import campaign_group
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import button, in_leaves, page, row
from hegemon_bot.chat.replies import show
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_bot.storage.rows.seats import Place
from hegemon_renderer.words.names import counted

LEAF = Route[int]("campaigns")
LEAF_TEXT = 2000


@campaign_group.command(name="list")
async def list_campaigns(interaction: Interaction) -> None:
    """List your games, and this server's campaigns."""
    await _show(interaction, 0)


@LEAF.handler
async def _show(interaction: Interaction, leaf: int) -> None:
    campaigns, user_id = interaction.client.campaigns, interaction.user.id
    games = await campaigns.ledger.of_user(user_id)
    mine = [game for game in games if game.phase is not Phase.ENDED and game.seat_of(user_id)]
    local = await campaigns.ledger.in_server(interaction.guild_id or 0)
    others = [each for each in local if not each.seat_of(user_id) and _may_see(interaction, each)]
    lines = _section("Your games", mine, user_id, "None. `/solo` starts one at once.")
    lines += _section("Also in this server", others, user_id, "Nothing. `/campaign new` makes a campaign.")
    leaves = in_leaves(lines, LEAF_TEXT)
    leaf = max(0, min(leaf, len(leaves) - 1))
    turning = row(
        button("Back", LEAF.id(leaf - 1)) if leaf else None,
        button("More", LEAF.id(leaf + 1)) if leaf + 1 < len(leaves) else None,
    )
    rest = "-# `/play switch:True` opens any game of yours, and `/campaign history` has those that are over."
    await show(interaction, page(leaves[leaf], turning, rest))


def _may_see(interaction: Interaction, campaign: Campaign) -> bool:
    """Who is in a private thread is not known here, so only its host and followers are told of its campaign."""
    user, guild = interaction.user, interaction.guild
    if campaign.channel_id == interaction.channel_id or campaign.host_id == user.id:
        return True
    channel = guild and guild.get_channel_or_thread(campaign.channel_id or 0)
    if not channel or not isinstance(user, discord.Member) or channel.type is discord.ChannelType.private_thread:
        return bool(campaign.follower(user.id, *Place))
    return channel.permissions_for(user).view_channel


def _section(title: str, games: list[Campaign], user_id: int, empty: str) -> list[str]:
    first, *rest = [_entry(game, user_id) for game in games] or [empty]
    return [f"### {title}\n{first}", *rest]


def _entry(game: Campaign, user_id: int) -> str:
    if game.phase is Phase.LOBBY:
        start = f"starts {format_dt(game.starts_at, 'R')}" if game.starts_at else "not started"
        facts = [f"{len(game.seats)} of {game.nations} seats taken", start]
    else:
        facts = [f"Turn {game.turn} of {game.last_turn}", "paused" * (game.phase is Phase.PAUSED)]
        facts.append(f"resolves {format_dt(game.deadline, 'R')}" if game.deadline else "")
        if not (seat := game.seat_of(user_id)):
            facts.append(f"{counted(len(game.offered), 'seat')} on offer" * bool(game.offered))
        elif not game.solo:
            facts.append("you have fallen" if seat.fallen else "you are ready" if seat.ready else "you are not ready")
    where = "solo" if game.solo else f"<#{game.channel_id}>"
    return f"**{escape(game.name)}** · {where}\n-# {' · '.join(filter(None, facts))}"
