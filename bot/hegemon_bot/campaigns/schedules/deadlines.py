"""When a turn that opens now is due."""

from datetime import datetime

from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.campaigns.schedules.schedule import WhenReady
from hegemon_bot.storage.rows.campaigns import Campaign


def next_deadline(campaign: Campaign, now: datetime, *, early: bool = False) -> datetime | None:
    """For a turn that opens now. Somebody playing alone, when ready, has none."""
    schedule = read_schedule(campaign.schedule)
    if isinstance(schedule, WhenReady) and len(campaign.people) < 2:
        return None
    return schedule.next_deadline(now, campaign.started_at or now, early=early)
