from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hegemon_bot.campaigns.errors import ScheduleError
from hegemon_bot.campaigns.schedules.reading import read_schedule


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def deadlines(schedule, after, count=3):
    found = islice(read_schedule(schedule).deadlines(utc(after), utc(after)), count)
    return [f"{each:%m-%d %H:%M}" for each in found]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("daily at 20:00 Europe/Berlin", "daily at 20:00 Europe/Berlin"),
        ("  “Every day at 8 P.M., berlin time.” ", "daily at 20:00 Europe/Berlin"),
        ("8pm CET daily", "daily at 20:00 Europe/Berlin"),
        ("daily 20.30 (new york)", "daily at 20:30 America/New_York"),
        ("daily at 20h30 Paris", "daily at 20:30 Europe/Paris"),
        ("daily at ２０：００", "daily at 20:00 UTC"),
        ("daily at 20", "daily at 20:00 UTC"),
        ("daily at 12am utc", "daily at 00:00 UTC"),
        ("daily at 8pm EST", "daily at 20:00 America/New_York"),
        ("daily at 20:00 UTC+5:30", "daily at 20:00 UTC+05:30"),
        ("daily at 20:00 gmt−3", "daily at 20:00 UTC-03:00"),
        ("daily at 20:00 Etc/GMT+5", "daily at 20:00 Etc/GMT+5"),
        ("daily at 9am America/Port-au-Prince", "daily at 09:00 America/Port-au-Prince"),
        ("daily at 9am Isle of Man", "daily at 09:00 Europe/Isle_of_Man"),
        ("daily at midnight and noon", "daily at 00:00, 12:00 UTC"),
        ("mon,thu at 8pm America/New_York", "mon,thu at 20:00 America/New_York"),
        ("Thursdays & Mondays at 8:15pm", "mon,thu at 20:15 UTC"),
        ("every tues/thurs 18:00", "tue,thu at 18:00 UTC"),
        ("weekdays at 07:00 Tokyo", "mon,tue,wed,thu,fri at 07:00 Asia/Tokyo"),
        ("fri – mon at 07:00", "mon,fri,sat,sun at 07:00 UTC"),
        ("monday to wednesday at 07:00", "mon,tue,wed at 07:00 UTC"),
        ("every 12h", "every 12h"),
        ("Every 5 Minutes", "every 5m"),
        ("every 1.5 hours", "every 1h 30m"),
        ("every 1 day and 12 hours", "every 1d 12h"),
        ("every 1h30m", "every 1h 30m"),
        ("48h", "every 2d"),
        ("hourly", "every 1h"),
        ("When Ready", "when ready"),
        ("when everyone is ready", "when ready"),
    ],
)
def test_a_schedule_is_read_as_people_say_it_and_reads_back_the_same(typed, meant):
    assert str(read_schedule(typed)) == meant
    assert read_schedule(meant) == read_schedule(typed)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", "daily at 20:00 Europe/Berlin"),
        ("sometimes", "daily at 20:00 Europe/Berlin"),
        ("daily", "needs a time of day"),
        ("daily at 8", "8am or 8pm"),
        ("daily at 25:00", "like 20:00 or 8pm"),
        ("daily at 20:61", "like 20:00 or 8pm"),
        ("daily at 13pm", "like 20:00 or 8pm"),
        ("daily at 20:00 Europe/Berln", "Did you mean Europe/Berlin"),
        ("munday at 20:00 Berlin", "Did you mean Monday"),
        ("daily at 20:00 ../../etc/passwd", "neither a day nor a time zone"),
        ("daily at 20:00 UTC+25", "Europe/Berlin"),
        ("daily at 20:00 IST", "neither a day nor a time zone"),
        ("every 2 days at 20:00", "every 2d"),
        ("every 0m", "1 minute to 30 days"),
        ("every 30s", "1 minute to 30 days"),
        ("every -5m", "every 12h"),
        (f"every {'9' * 80}d", "1 minute to 30 days"),
        ("daily " * 50, "at most 100 characters"),
    ],
)
def test_a_schedule_that_cannot_be_read_is_refused_with_a_way_out(typed, advice):
    with pytest.raises(ScheduleError, match=advice):
        read_schedule(typed)


WORDS = ["every", "daily", "at", "mon", "-", ",", "8", "20:00", "8pm", "12h", "utc", "+2", "berlin", "/", ".", "٣", "²"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*WORDS, " ", " ", " "]) | st.text(max_size=2), max_size=8).map("".join))
def test_any_text_is_either_refused_or_a_schedule_that_reads_back(typed):
    try:
        schedule = read_schedule(typed)
    except ScheduleError:
        return
    assert read_schedule(str(schedule)) == schedule


def test_local_time_holds_across_a_clock_change():
    assert deadlines("daily at 20:00 Berlin", "2026-03-28T00:00", 2) == ["03-28 19:00", "03-29 18:00"]


def test_a_skipped_time_moves_to_the_first_instant_after_the_gap():
    assert deadlines("daily at 02:30 New York", "2026-03-07T00:00") == ["03-07 07:30", "03-08 07:00", "03-09 06:30"]
    assert deadlines("daily at 02:15 Lord Howe", "2026-10-03T00:00", 1) == ["10-03 15:30"]


def test_two_times_in_one_gap_are_one_deadline():
    assert deadlines("sun at 02:10, 02:40 New York", "2026-03-07T00:00", 2) == ["03-08 07:00", "03-15 06:10"]


def test_a_repeated_time_counts_once_the_first_time():
    assert deadlines("daily at 01:30 New York", "2026-11-01T00:00", 2) == ["11-01 05:30", "11-02 06:30"]
    assert deadlines("daily at 01:30 New York", "2026-11-01T06:10", 1) == ["11-02 06:30"]


def test_midnight_skips_no_day_at_a_clock_change():
    assert deadlines("daily at 00:00 New York", "2026-03-08T00:00") == ["03-08 05:00", "03-09 04:00", "03-10 04:00"]


def test_days_are_those_of_the_zone():
    assert deadlines("mon,thu at 8pm New York", "2026-01-05T00:00") == ["01-06 01:00", "01-09 01:00", "01-13 01:00"]


def test_an_interval_ignores_clock_changes_and_when_ready_waits_72_hours():
    assert deadlines("every 12h", "2026-03-28T20:00", 2) == ["03-29 08:00", "03-29 20:00"]
    assert deadlines("when ready", "2026-01-01T10:00", 2) == ["01-04 10:00", "01-07 10:00"]


@pytest.mark.parametrize(
    ("schedule", "now", "early", "expected"),
    [
        ("daily at 21:00", "2026-01-05T21:00:03", False, "2026-01-06T21:00"),
        ("daily at 21:00", "2026-01-05T09:00", False, "2026-01-05T21:00"),
        ("daily at 21:00", "2026-01-05T09:01", False, "2026-01-06T21:00"),
        ("daily at 21:00", "2026-01-05T08:00", True, "2026-01-06T21:00"),
        ("daily at 20:00 Berlin", "2026-03-28T18:30", True, "2026-03-29T18:00"),
        ("mon,tue at 20:00", "2026-01-05T20:00:03", False, "2026-01-06T20:00"),
        ("every 5m", "2026-01-05T00:05:02", False, "2026-01-05T00:10"),
        ("every 5m", "2026-01-05T00:06", True, "2026-01-05T00:15"),
        ("when ready", "2026-01-05T00:06", True, "2026-01-08T00:06"),
    ],
)
def test_the_next_deadline_is_half_a_period_away_or_a_whole_one_after_an_early_turn(schedule, now, early, expected):
    assert read_schedule(schedule).next_deadline(utc(now), utc("2026-01-01T00:00"), early=early) == utc(expected)


@pytest.mark.parametrize("zone", ["Santiago", "Havana", "Lord Howe", "Cairo", "Dublin", "Casablanca", "Nuuk"])
@pytest.mark.parametrize("time", ["00:00", "01:30", "02:30", "23:30"])
def test_a_daily_schedule_gives_one_deadline_a_day_all_year(zone, time):
    schedule, year = read_schedule(f"daily at {time} {zone}"), [utc("2026-01-01T00:00")]
    for _ in range(366):
        year.append(schedule.next_deadline(year[-1], year[0]))
    assert all(timedelta(hours=23) <= later - earlier <= timedelta(hours=25) for earlier, later in pairwise(year[1:]))
