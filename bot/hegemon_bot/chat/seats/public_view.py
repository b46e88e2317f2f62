"""What watchers and strangers are shown: the map, the scores and the news, as the public knows them."""

from enum import StrEnum

from discord import ButtonStyle

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat import worker_jobs
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.hosting.card import WAYS_IN, verdict
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.hosting.groups import campaign_pressed
from hegemon_bot.chat.hosting.standings import ranking
from hegemon_bot.chat.limits import medium_for
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, button, divider, fit_lines, in_leaves, page, row
from hegemon_bot.chat.replies import acknowledge, show
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import Place
from hegemon_engine.model.base import NOBODY
from hegemon_engine.rules.pace import year_label
from hegemon_renderer.words.headlines import headlines

LEAF_TEXT = 2500


class Tab(StrEnum):
    MAP = "map"
    SCORES = "scores"
    NEWS = "news"


GALLERY = Route[int, Tab, int]("gallery")
"""The number is a leaf of the scores, from 1, or the turn of the news. With 0, the first leaf or the last turn."""
STAND_DOWN = Route[int, Place]("stand-down")


def watches(campaign: Campaign, interaction: Interaction) -> bool:
    """They follow it and play no nation there."""
    user_id = interaction.user.id
    follows = campaign.follower(user_id, *Place) and not campaign.seat_of(user_id)
    return bool(follows and campaign.revision and campaign.guild_id == interaction.guild_id)


async def show_if_onlooker(interaction: Interaction, tab: Tab, number: int = 0, *, strangers: bool = True) -> bool:
    """Answers a command for somebody with no seat in this channel's campaign, unless they opened another game here."""
    ledger, user_id, channel_id = interaction.client.campaigns.ledger, interaction.user.id, interaction.channel_id
    try:
        campaign = await ledger.in_channel(channel_id or 0)
    except CampaignError:
        return False
    if campaign.seat_of(user_id) or not campaign.revision:
        return False
    theirs = [seat for game in await ledger.of_user(user_id) if game.under_way for seat in game.seats_of(user_id)]
    if any(seat.visited_in == channel_id for seat in theirs):
        return False
    watching = campaign.under_way and watches(campaign, interaction)
    if not watching and (theirs or not strangers):
        return False
    await show(interaction, await gallery(interaction, campaign, tab, number))
    return True


async def gallery(
    interaction: Interaction, campaign: Campaign, tab: Tab = Tab.MAP, number: int = 0, *, note: str = ""
) -> Page:
    guards.require_started(campaign)
    await acknowledge(interaction)
    campaigns = interaction.client.campaigns
    public = await campaigns.archive.view(campaign, NOBODY)
    body: list[Part]
    if tab is Tab.MAP:
        body = [
            await campaigns.archive.study(campaign, NOBODY, worker_jobs.political_map, await medium_for(interaction))
        ]
    elif tab is Tab.SCORES:
        leaves = in_leaves(ranking(campaign, public).values(), LEAF_TEXT)
        at = min(max(number, 1), len(leaves))
        body = [f"### Standings\n{leaves[at - 1]}", _turning(campaign, tab, at, range(1, len(leaves) + 1), "Page")]
    else:
        body = await _news(campaigns, campaign, number)
    watching = campaign.under_way and campaign.follower(interaction.user.id, Place.WATCHER)
    founding = campaign.under_way and campaign.follower(interaction.user.id, Place.FOUNDER)
    seatless = campaign.under_way and not founding and not campaign.seat_of(interaction.user.id)
    note = f"🌱 {guards.FOUNDING}" if founding else note
    return page(
        note,
        divider() if note else None,
        f"-# {escape(campaign.name)} · turn {min(campaign.turn, campaign.last_turn)} of {campaign.last_turn} · "
        f"what everybody knows\n## {year_label(public)}\n"
        + (deadline_line(campaign) if campaign.under_way else verdict(campaign, public)),
        *body,
        divider(),
        row(*(button(each.title(), GALLERY.id(campaign.id, each, 0), _lit(each is tab)) for each in Tab)),
        row(
            button("Join", WAYS_IN.id(campaign.id, 0)) if seatless else None,
            button("Stop watching", STAND_DOWN.id(campaign.id, Place.WATCHER)) if watching else None,
        ),
    )


@GALLERY.handler
async def _turn_to(interaction: Interaction, campaign_id: int, tab: Tab, number: int) -> None:
    await show(interaction, await gallery(interaction, await campaign_pressed(interaction, campaign_id), tab, number))


async def _news(campaigns: Campaigns, campaign: Campaign, turn: int) -> list[Part]:
    line = await campaigns.ledger.lineage(campaign)
    turns = range(campaign.turn - len(line) + 1, campaign.turn)
    if not turns:
        return ["Nothing has happened yet. The first news comes when this turn resolves."]
    turn = turn if turn in turns else turns[-1]
    revision = line[turn - campaign.turn]
    public, events = (
        await campaigns.archive.view(campaign, NOBODY, revision),
        await campaigns.archive.events(campaign, NOBODY, revision),
    )
    stories = fit_lines((f"- {markdown(story)}" for story in headlines(public, events)), LEAF_TEXT)
    return [
        f"### News of turn {turn}\n{stories or 'All was quiet.'}",
        _turning(campaign, Tab.NEWS, turn, turns, "Turn"),
    ]


def _turning(campaign: Campaign, tab: Tab, at: int, among: range, word: str) -> Part:
    ways = ((to, emoji) for to, emoji in ((at - 1, "◀️"), (at + 1, "▶️")) if to in among)
    return row(*(button(f"{word} {to}", GALLERY.id(campaign.id, tab, to), emoji=emoji) for to, emoji in ways))


def _lit(chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if chosen else ButtonStyle.secondary
