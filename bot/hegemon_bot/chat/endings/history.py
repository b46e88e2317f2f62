"""/campaign history: a server's campaigns, and the past headlines of those under way."""

from discord import app_commands
from discord.utils import format_dt

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.access import can_see
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.endings.common import leaf_buttons, leaf_row
from hegemon_bot.chat.hosting.groups import campaign_group, campaign_here
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Part, button, fit_lines, page, row, section
from hegemon_bot.chat.replies import show
from hegemon_bot.chat.routes import CHRONICLE, Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.records import Ending, Result
from hegemon_engine.core.numbers import divide_up, listing
from hegemon_engine.model.base import NOBODY
from hegemon_engine.rules.pace import year_label
from hegemon_renderer.words.headlines import headlines
from hegemon_renderer.words.names import counted

HISTORY = Route[int]("history")
HEADLINES = Route[int, int]("headlines")
"""The campaign, and a leaf counted from its first turns."""

CAMPAIGNS_A_LEAF, TURNS_A_LEAF, MOST_WINNERS = 6, 3, 2


@campaign_group.command()
@app_commands.describe(turn="Read the headlines of this turn of the campaign here")
async def history(interaction: Interaction, turn: app_commands.Range[int, 1] | None = None) -> None:
    """This server's campaigns, with their winners, chronicles and past headlines."""
    if turn is None:
        await list_campaigns(interaction, 0)
        return
    campaign = await campaign_here(interaction)
    guards.require_started(campaign)
    if turn >= campaign.turn:
        played = counted(campaign.turn - 1, "turn")
        raise CampaignError(f"Turn {turn} has no headlines: {campaign.name} has played {played}.")
    await read_headlines(interaction, campaign.id, (turn - 1) // TURNS_A_LEAF)


@HISTORY.handler
async def list_campaigns(interaction: Interaction, leaf: int) -> None:
    campaigns = interaction.client.campaigns
    begun = await campaigns.records.begun_in(interaction.guild_id) if interaction.guild_id else []
    listed = [campaign_id for campaign_id, channel_id in begun if await can_see(interaction, channel_id)]
    if not listed:
        await show(interaction, "No campaign has been played here yet. `/campaign new` makes the first.")
        return
    count = divide_up(len(listed), CAMPAIGNS_A_LEAF)
    leaf = min(max(leaf, 0), count - 1)
    entries = []
    for campaign_id in listed[leaf * CAMPAIGNS_A_LEAF :][:CAMPAIGNS_A_LEAF]:
        campaign = await campaigns.ledger.get(campaign_id)
        entries.append(_entry(campaign, *await campaigns.records.ending(campaign)))
    await show(interaction, page("## This server's campaigns", *entries, leaf_row(leaf, count, HISTORY.id)))


@HEADLINES.handler
async def read_headlines(interaction: Interaction, campaign_id: int, leaf: int) -> None:
    """As the public heard them, and only of turns that still count."""
    campaigns = interaction.client.campaigns
    campaign = await campaigns.ledger.get(campaign_id)
    guards.require_started(campaign)
    count = max(1, divide_up(campaign.turn - 1, TURNS_A_LEAF))
    leaf = min(max(leaf, 0), count - 1)
    days = []
    for turn in range(1, campaign.turn)[leaf * TURNS_A_LEAF :][:TURNS_A_LEAF]:
        revision = await campaigns.records.revision_of(campaign, turn + 1)
        public = await campaigns.archive.view(campaign, NOBODY, revision)
        stories = headlines(public, await campaigns.archive.events(campaign, NOBODY, revision))
        news = fit_lines((f"- {markdown(story)}" for story in stories), 1150) or "All is quiet."
        days.append(f"### Turn {turn} · {year_label(public, turn)}\n{news}")
    turning = leaf_buttons(leaf, count, lambda to: HEADLINES.id(campaign.id, to))
    await show(
        interaction,
        page(
            f"-# The headlines of {escape(campaign.name)}",
            *days or ["There are none yet: its first turn is still being played."],
            row(*turning, button("All campaigns", HISTORY.id(0))),
        ),
    )


def _entry(campaign: Campaign, ending: Ending | None, results: list[Result]) -> Part:
    title = f"**{escape(campaign.name)}**"
    if campaign.under_way:
        state = f"Turn {campaign.turn} of {campaign.last_turn}, in <#{campaign.channel_id}>"
        return section(f"{title}\n{state}", button("Headlines", HEADLINES.id(campaign.id, campaign.turn)))
    facts = [counted(campaign.turn - 1, "turn"), counted(campaign.nations, "nation")]
    facts += [format_dt(campaign.ended_at, "D")] if campaign.ended_at else []
    text = f"{title}\n{_outcome(ending, results)}\n-# {' · '.join(facts)}"
    return section(text, button("Chronicle", CHRONICLE.id(campaign.id)))


def _outcome(ending: Ending | None, results: list[Result]) -> str:
    if not (ending and ending.victory):
        return "Ended before its time"
    players = {result.nation: result.player for result in results if result.won}
    winners = [escape(f"{ending.names[each]} ({players.get(each, 'rival')})") for each in ending.victory.winners]
    if len(winners) > MOST_WINNERS:
        winners[MOST_WINNERS:] = [f"{len(winners) - MOST_WINNERS} more"]
    return f"🏆 {listing(winners)}" if winners else "Nobody won"
