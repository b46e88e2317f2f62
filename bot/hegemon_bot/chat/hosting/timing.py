"""/host pause, resume, extend and schedule."""

from datetime import datetime

from discord import app_commands
from discord.app_commands import Range
from discord.utils import format_dt

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.schedules.durations import read_duration
from hegemon_bot.campaigns.schedules.reading import MAX_LENGTH, read_schedule
from hegemon_bot.campaigns.schedules.schedule import WhenReady
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.hosting.groups import campaign_here, host_group
from hegemon_bot.chat.hosting.permissions import require_permissions
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import page
from hegemon_bot.chat.replies import reply
from hegemon_bot.storage.rows.campaigns import Campaign, Pause

DEADLINES_SHOWN = 4


@host_group.command()
@app_commands.describe(time="For how long, such as 3 days. Leave it out to pause until /host resume")
async def pause(interaction: Interaction, time: Range[str, 1, 40] | None = None) -> None:
    """Stop the clock. The time left in the turn is kept."""
    campaign, length = await campaign_here(interaction), read_duration(time) if time else None
    campaign = await interaction.client.campaigns.hosting.pause(campaign.id, person(interaction), length)
    await reply(interaction, page(deadline_line(campaign)))


@host_group.command()
async def resume(interaction: Interaction) -> None:
    """Get a paused campaign going again, whatever paused it."""
    campaigns, before, host = interaction.client.campaigns, await campaign_here(interaction), person(interaction)
    guards.require_host(before, host)
    if before.pause is Pause.UNHEARD:
        require_permissions(interaction)
    after = await campaigns.turns.finished(await campaigns.hosting.resume(before.id, host))
    done = "is running again" if after.revision == before.revision else f"has resolved turn {before.turn}"
    await reply(
        interaction, page(f"**{escape(after.name)}** {done}.", deadline_line(after) if after.under_way else None)
    )


@host_group.command()
@app_commands.describe(by="How much longer, such as 3h or 2 days")
async def extend(interaction: Interaction, by: Range[str, 1, 40]) -> None:
    """Give this turn more time."""
    campaign, hosting = await campaign_here(interaction), interaction.client.campaigns.hosting
    campaign = await hosting.extend(campaign.id, person(interaction), campaign.revision, read_duration(by))
    await reply(interaction, page(f"Turn {campaign.turn} is extended.", deadline_line(campaign)))


@host_group.command()
@app_commands.describe(
    to="Such as: daily at 20:00 Europe/Berlin, every 12h, when ready",
    early="Resolve a turn as soon as every active player is ready",
)
async def schedule(
    interaction: Interaction, to: Range[str, 1, MAX_LENGTH] | None = None, early: bool | None = None
) -> None:
    """Show the next deadlines, or change the schedule. The open turn never gets shorter."""
    campaigns, campaign = interaction.client.campaigns, await campaign_here(interaction)
    wanted = read_schedule(to, await campaigns.notifier.zone_of(interaction.user.id)) if to else None
    campaign = await campaigns.hosting.reschedule(campaign.id, person(interaction), wanted, early=early)
    campaign = await campaigns.turns.settled(campaign)
    sooner = "A turn resolves as soon as all are ready." if campaign.early else "Every turn runs to its deadline."
    assumed = (
        "" if campaign.deadline or (campaign.starts_at and not campaign.revision) else ", if the clock started now"
    )
    coming = "\n".join(f"- {format_dt(each, 'F')}" for each in _coming(campaign, campaigns.clock()))
    await reply(
        interaction,
        page(
            f"## Schedule\n**{escape(campaign.schedule)}**\n{sooner}", coming and f"Next deadlines{assumed}:\n{coming}"
        ),
    )


def _coming(campaign: Campaign, now: datetime) -> list[datetime]:
    schedule = read_schedule(campaign.schedule)
    if isinstance(schedule, WhenReady):
        return [campaign.deadline] if campaign.deadline else []
    now = max(now, campaign.starts_at or now) if not campaign.revision else now
    started = campaign.started_at or now
    deadlines = [campaign.deadline or schedule.next_deadline(now, started)]
    while len(deadlines) < DEADLINES_SHOWN:
        deadlines.append(schedule.next_deadline(deadlines[-1], started))
    return deadlines
