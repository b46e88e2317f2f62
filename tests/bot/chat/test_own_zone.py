"""A time typed without a zone is in the writer's own."""

from datetime import UTC, datetime


async def test_times_without_a_zone_follow_the_writers_settings(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    await ana.submit(await ana.press(await ana.command("settings"), "Change"), zone="Tokyo")

    set_up = await ana.submit(await ana.command("campaign new", start="friday 8pm", nations=2))
    made = await host.campaign()
    assert (made.starts_at, made.schedule) == (datetime(2026, 1, 9, 11, tzinfo=UTC), "daily at 20:00 Asia/Tokyo")

    async def edit(**fields):
        await ana.submit(await ana.press(set_up, "Name, size and times"), **fields)
        edited = await host.campaign()
        return edited.starts_at.hour, edited.schedule

    assert await edit(start="friday 9pm", schedule="daily at 8pm Berlin") == (12, "daily at 20:00 Europe/Berlin")
    assert await edit(start="friday") == (19, "daily at 20:00 Europe/Berlin")
    assert await edit(start="friday 9pm UTC", schedule="daily at 7pm") == (21, "daily at 19:00 Asia/Tokyo")

    for player in (ana, ben):
        await player.command("campaign join")
    await ana.command("host start")
    assert "18:00 Asia/Tokyo" in (await ana.command("host schedule", to="daily at 6pm")).text
    assert "18:00 UTC" in (await ana.command("host schedule", to="daily at 6pm UTC")).text
    for player in (ana, ben):
        await player.command("campaign away", until="friday")
    backs = [seat.away_until for seat in (await host.campaign()).seats]
    assert backs == [datetime(2026, 1, 8, 15, tzinfo=UTC), datetime(2026, 1, 9, tzinfo=UTC)]
