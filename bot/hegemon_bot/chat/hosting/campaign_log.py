"""/campaign log: everything that was announced, for anybody in the server."""

from itertools import groupby

from discord.utils import format_dt

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.hosting.groups import campaign_group, campaign_here, campaign_pressed
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, button, clip, page, row
from hegemon_bot.chat.replies import reply, show
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage import notices
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.core.numbers import divide_up

LEAF = Route[int, int]("log")

ENTRIES = 8
LONGEST_ENTRY = 420


@campaign_group.command()
async def log(interaction: Interaction) -> None:
    """Read what the host has done, and how the votes went."""
    await reply(interaction, await _leaf(interaction, await campaign_here(interaction), 0))


@LEAF.handler
async def _turn_leaf(interaction: Interaction, campaign_id: int, leaf: int) -> None:
    await show(interaction, await _leaf(interaction, await campaign_pressed(interaction, campaign_id), leaf))


async def _leaf(interaction: Interaction, campaign: Campaign, leaf: int) -> Page:
    async with interaction.client.campaigns.ledger.database.read() as connection:
        leaves = divide_up(await notices.count(connection, campaign.id), ENTRIES)
        leaf = max(min(leaf, leaves - 1), 0)
        entries = await notices.latest(connection, campaign.id, leaf * ENTRIES, ENTRIES)
    lines = []
    for (turn, at), together in groupby(entries, lambda entry: (entry.turn, entry.at.replace(second=0, microsecond=0))):
        lines.append(f"-# {f'Turn {turn}' if turn else 'Lobby'} · {format_dt(at, 'f')}")
        lines += [f"- {clip(escape(entry.text), LONGEST_ENTRY)}" for entry in together]
    newer = button("Newer", LEAF.id(campaign.id, leaf - 1), disabled=leaf == 0)
    older = button("Older", LEAF.id(campaign.id, leaf + 1), disabled=leaf == leaves - 1)
    return page(
        f"## Log of {escape(campaign.name)}",
        "\n".join(lines) or "Nothing has been announced yet.",
        *([row(newer, older), f"-# Page {leaf + 1} of {leaves}, newest first"] if leaves > 1 else []),
    )
