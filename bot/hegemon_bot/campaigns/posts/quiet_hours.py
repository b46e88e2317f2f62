"""When a person does not want to be disturbed, and so when they are reminded."""

import re
from datetime import datetime, time, timedelta, tzinfo

from hegemon_bot.campaigns.errors import CampaignError, ScheduleError
from hegemon_bot.campaigns.schedules.reading import OFFSET, as_said, fixed_zone, zone_of
from hegemon_bot.campaigns.schedules.schedule import EVERY_DAY, Weekly
from hegemon_bot.storage.rows.posts import Preferences

BEFORE_QUIET = timedelta(minutes=15)
USUAL_WARNING = timedelta(hours=3)


def read_zone(text: str) -> tzinfo:
    """As a schedule would name it. `str` of the zone reads back as the same zone."""
    said = as_said(text)
    if offset := OFFSET.fullmatch(said):
        return fixed_zone(offset)
    try:
        return zone_of(said)
    except ScheduleError as error:
        guess = re.search(r"Did you mean \w+/\S+\?$", str(error))
        hint = guess[0] if guess else "Write it like Europe/Berlin, New York, PST or UTC+2."
        raise CampaignError(f"“{text.strip()}” is not a time zone that the bot knows. {hint}") from None


def quiet_spell(wishes: Preferences, at: datetime) -> tuple[datetime, datetime] | None:
    """The start and end of the quiet hours in which that instant falls."""
    if wishes.quiet_from is None:
        return None
    zone = read_zone(wishes.zone)
    starts, ends = (Weekly(EVERY_DAY, (time(hour),), zone) for hour in (wishes.quiet_from, wishes.quiet_until))
    for start in starts.deadlines(at - timedelta(days=2), at):
        if start > at:
            break
        if at < (end := next(ends.deadlines(start - timedelta.resolution, at))):
            return start, end
    return None


def reminder_time(wishes: Preferences, opened_at: datetime, deadline: datetime, period: timedelta) -> datetime:
    """In the second half of the turn, unless quiet hours bring it forward to just before they begin."""
    usual = max(min(period / 4, USUAL_WARNING), period / 8)
    warning = usual if wishes.warning is None else timedelta(minutes=wishes.warning)
    at = deadline - min(warning, (deadline - opened_at) / 2)
    spell = quiet_spell(wishes, at)
    return spell[0] - BEFORE_QUIET if spell else at
