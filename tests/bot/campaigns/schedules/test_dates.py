from datetime import UTC, datetime

import pytest

from hegemon_bot.campaigns.errors import ScheduleError
from hegemon_bot.campaigns.schedules.dates import read_date, write_date
from hegemon_bot.campaigns.schedules.reading import read_schedule
from tests.support.bot import MONDAY_MORNING

QUICK, TOKYO = read_schedule("every 5m"), read_schedule("daily at 21:00 Tokyo")


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Friday 8pm Berlin", "2026-01-09 19:00"),
        ("next fri at 20:00 New York time", "2026-01-10 01:00"),
        ("monday 6am", "2026-01-12 06:00"),
        ("tonight at 8 PM", "2026-01-05 20:00"),
        ("tomorrow noon UTC+5:30", "2026-01-06 06:30"),
        ("6:30", "2026-01-06 06:30"),
        ("in 2h", "2026-01-05 09:00"),
        ("in an hour", "2026-01-05 08:00"),
        ("in 1 day and 30 minutes", "2026-01-06 07:30"),
        ("9 March 20:00 EST", "2026-03-10 00:00"),
        ("Monday, March 9th, 2026 at 8pm", "2026-03-09 20:00"),
        ("the 2nd of January, 8pm", "2027-01-02 20:00"),
        ("9 may 8 pm", "2026-05-09 20:00"),
        ("9 may 2026 20.30", "2026-05-09 20:30"),
        ("8pm 1 july London", "2026-07-01 19:00"),
        ("9.2.2026 20:00 CET", "2026-02-09 19:00"),
        ("2026-02-09T20:00Z", "2026-02-09 20:00"),
        ("2026-02-09T20:00+02:00", "2026-02-09 18:00"),
    ],
)
def test_a_start_reads_as_people_say_it(said, meant):
    assert read_date(said, MONDAY_MORNING, QUICK) == datetime.fromisoformat(meant).replace(tzinfo=UTC)


def test_the_schedule_gives_the_hour_and_the_zone_and_a_written_date_reads_back():
    date = read_date("friday", MONDAY_MORNING, TOKYO)
    assert date == read_date("fri 9pm", MONDAY_MORNING, TOKYO) == datetime(2026, 1, 9, 12, tzinfo=UTC)
    for schedule in (QUICK, TOKYO, read_schedule("daily at 8pm UTC-3")):
        assert read_date(write_date(date, schedule), MONDAY_MORNING, schedule) == date


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("soon", "cannot be read"),
        ("friday", "needs a time of day"),
        ("friday at 8", "morning or evening"),
        ("today 6am", "already passed"),
        ("2025-12-01 20:00", "already passed"),
        ("in 99999999999999 weeks", "more than a year"),
        ("9999-12-31 23:00 UTC-12", "more than a year"),
        ("30 february 8pm", "calendar has no"),
        ("3/4 8pm", "name the month"),
        ("tuesday 9 march 8pm", "two different days"),
        ("friday 8pm Berln", "Did you mean Europe/Berlin"),
    ],
)
def test_a_start_that_is_unclear_or_impossible_is_refused(said, answer):
    with pytest.raises(ScheduleError, match=answer):
        read_date(said, MONDAY_MORNING, QUICK)
