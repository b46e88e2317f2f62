"""/campaign away and /campaign delegate."""

from datetime import UTC, datetime, time, timedelta

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError, ScheduleError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.schedules.dates import read_date
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.campaigns.schedules.schedule import EVERY_DAY, Weekly
from hegemon_bot.campaigns.seats.cover import MOST_DAYS
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.card import council_row
from hegemon_bot.chat.hosting.groups import campaign_group, campaign_here, campaign_pressed
from hegemon_bot.chat.markdown import escape, moment
from hegemon_bot.chat.pages import Page, button, page, row, section
from hegemon_bot.chat.replies import show
from hegemon_bot.chat.routes import Route
from hegemon_bot.chat.seats.joining import settle
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import Place

BACK = Route[int]("back-early")
ANSWER = Route[int, int, bool]("invitation")
REVOKE = Route[int, int]("revoke-guest")


@campaign_group.command()
@app_commands.describe(days="For how many days", until="Or the day that you are back, such as friday or 9 March")
async def away(
    interaction: Interaction, days: Range[int, 1, MOST_DAYS] | None = None, until: Range[str, 1, 100] | None = None
) -> None:
    """Mark days away: the caretaker plays, you miss no turn, and nobody waits for you."""
    campaign, user_id = await campaign_here(interaction), interaction.user.id
    guards.require_holder(campaign, user_id)
    if end := await _end(interaction, campaign, days, until):
        campaign = await interaction.client.campaigns.seating.go_away(campaign.id, user_id, end)
    if not (end := guards.require_holder(campaign, user_id).away_until):
        raise CampaignError("Say for how long, as in /campaign away days:5 or /campaign away until:friday.")
    await show(
        interaction,
        page(
            f"### 🌴 Away\nYou are back {moment(end)}. Until then the caretaker looks after your nation, you miss no "
            "turn, and you are neither waited for nor reminded.\n-# You can still play the turn in which you said so. "
            "Opening your council in a later one ends your days away.",
            row(button("I am back", BACK.id(campaign.id))),
        ),
    )


@BACK.handler
async def _back(interaction: Interaction, campaign_id: int) -> None:
    await campaign_pressed(interaction, campaign_id)
    campaign = await interaction.client.campaigns.seating.come_back(campaign_id, interaction.user.id)
    await show(interaction, page("Welcome back. You are waited for again.", council_row(campaign)))


@campaign_group.command()
@app_commands.describe(
    player="Whom to invite. Without one, it lists your guests",
    days="Lend it for this many days, instead of sharing it",
    until="Or lend it until a day, such as friday or 9 March",
)
async def delegate(
    interaction: Interaction,
    player: discord.User | None = None,
    days: Range[int, 1, MOST_DAYS] | None = None,
    until: Range[str, 1, 100] | None = None,
) -> None:
    """Share your seat with somebody, or lend it for a time."""
    campaign, user_id = await campaign_here(interaction), interaction.user.id
    guards.require_holder(campaign, user_id)
    end = await _end(interaction, campaign, days, until)
    if player:
        campaign = await interaction.client.campaigns.seating.invite(campaign.id, user_id, member(player), end)
    elif end:
        raise CampaignError("Name the player to lend it to. With nobody, /campaign away leaves it to the caretaker.")
    await show(interaction, _guests(campaign, user_id))


@ANSWER.handler
async def _answer(interaction: Interaction, campaign_id: int, request: int, accepted: bool) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    await interaction.client.campaigns.seating.answer(campaign_id, person(interaction), request, accepted=accepted)
    if accepted:
        await settle(interaction, page("The nation is now yours to play too.", council_row(campaign)))
    else:
        await settle(interaction, "You have declined the invitation.")


@REVOKE.handler
async def _revoke(interaction: Interaction, campaign_id: int, request: int) -> None:
    await campaign_pressed(interaction, campaign_id)
    campaign = await interaction.client.campaigns.seating.revoke(campaign_id, interaction.user.id, request)
    await show(interaction, _guests(campaign, interaction.user.id))


def member(user: discord.User | discord.Member) -> Person:
    if user.bot or not isinstance(user, discord.Member):
        raise CampaignError(f"{user.display_name} cannot play here. Choose a person who is a member of this server.")
    return Person(user.id, user.display_name)


def _guests(campaign: Campaign, user_id: int) -> Page:
    nation = guards.require_holder(campaign, user_id).nation
    entries = [
        section(
            f"**{escape(guest.player)}** · {'has yet to accept' if guest.place is Place.INVITED else 'plays your seat'}"
            + (f"\n-# Lent until {moment(guest.until)}" if guest.until else "\n-# Shared until you revoke it"),
            button("Revoke", REVOKE.id(campaign.id, guest.id), ButtonStyle.danger),
        )
        for guest in campaign.following(Place.GUEST, Place.INVITED)
        if guest.nation == nation
    ]
    return page(
        "## Your guests",
        *entries,
        None if entries else "You have none. `/campaign delegate player:` shares your seat, and with `days:` lends it.",
        "-# A guest sees all that you see, letters too, and gives any order. The seat stays yours.",
    )


async def _end(interaction: Interaction, campaign: Campaign, days: int | None, until: str | None) -> datetime | None:
    """A day begins at midnight in the user's own zone, or else in the schedule's."""
    now = interaction.client.campaigns.clock()
    if days and until:
        raise CampaignError("Give either days or until, not both.")
    if not until:
        return now + timedelta(days=days) if days else None
    schedule = read_schedule(campaign.schedule)
    own = await interaction.client.campaigns.notifier.zone_of(interaction.user.id)
    zone = own or (schedule.zone if isinstance(schedule, Weekly) else UTC)
    try:
        return read_date(until, now, Weekly(EVERY_DAY, (time(),), zone))
    except ScheduleError:
        raise CampaignError(
            f"“{until}” cannot be read as a day to come. Write it like “friday”, “9 March” or “9 March 18:00 Berlin”."
        ) from None
