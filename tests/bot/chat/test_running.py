import asyncio
import contextlib
from datetime import UTC, datetime

from discord.utils import format_dt

from hegemon_bot.storage.rows.campaigns import Pause
from hegemon_engine.model.base import NOBODY
from tests.support.bot import eventually


def january(day, hour):
    return datetime(2026, 1, day, hour, tzinfo=UTC)


@contextlib.contextmanager
def gateway_down(table, monkeypatch):
    """The event is set once the bot is trying to get back."""
    reconnecting, mended, serve = asyncio.Event(), asyncio.Event(), table.server.gateway.serve

    async def stall(socket):
        reconnecting.set()
        await mended.wait()
        await serve(socket)

    monkeypatch.setattr(table.server.gateway, "serve", stall)
    table.drop_gateway()
    try:
        yield reconnecting
    finally:
        mended.set()


async def test_a_host_extends_pauses_reschedules_and_hands_over(host, table, clock):
    ana, ben = table.user("Ana"), table.user("Ben")
    await host.start_campaign(ana, ben, nations=2)
    acts = {"pause": {}, "resume": {}, "extend": {"by": "1h"}, "schedule": {"early": True}, "handover": {"to": ben}}
    for act, options in acts.items():
        assert "Only the campaign's host" in (await ben.command(f"host {act}", **options)).text

    campaign = await host.campaign()
    await host.campaigns.turns.set_ready(campaign.id, ben.id, campaign.revision)
    assert "not a length of time" in (await ana.command("host extend", by="a bit")).text
    await ana.command("host extend", by="3 hours")
    await host.restart()
    status = await ben.command("campaign status")
    assert format_dt(january(5, 23), "R") in status.text
    assert "1 of 2 ready" in status.text

    await ana.command("host pause")
    assert "no deadline to extend" in (await ana.command("host extend", by="1h")).text
    clock.set(january(8, 6))
    assert format_dt(january(8, 22), "R") in (await ana.command("host resume")).text
    clock.set(january(8, 21))
    await ana.command("host pause", time="2h")
    assert (await host.campaign()).pause is Pause.CALLED
    clock.advance(hours=2)
    await table.wait_for_message(containing="The pause is over. Turn 1 ends in 6 hours.")

    assert "cannot be read" in (await ana.command("host schedule", to="often")).text
    await ana.command("host schedule", to="daily at 1am")
    assert (await host.campaign()).deadline == january(9, 5)
    shown = await ana.command("host schedule", to="daily at 9am", early=True)
    assert all(format_dt(january(day, 9), "F") in shown.text for day in (9, 10, 11, 12))
    await table.wait_for_message(containing="“daily at 09:00 UTC” and turned early resolution on")
    await host.pass_deadline()
    after = await host.campaign()
    assert (after.deadline, after.extended) == (january(10, 9), False)

    await ana.command("host handover", to=ben)
    assert (await table.wait_for_message(containing="Ana made Ben the host")).pinged == {"Ben"}
    assert "Only the campaign's host" in (await ana.command("host pause")).text
    assert "Paused" in (await ben.command("host pause")).text


async def test_a_host_renames_only_what_they_know_and_the_old_name_is_not_repeated(host, table):
    ana, rude, mod = table.user("Ana"), table.user("Rudeword"), table.user("Mod", manage_server=True)
    await host.start_campaign(ana, rude, nations=2, name="Rudeword war", fog="dark")
    await host.pass_deadline()
    campaign, archive = await host.campaign(), host.campaigns.archive
    (own, *_), (hidden, *_) = [(await archive.view(campaign, nation)).cities.values() for nation in (1, 2)]
    assert await rude.autocomplete("host rename", what="") == {}
    assert not any("city" in label for label in await mod.autocomplete("host rename", what=""))
    offered = await ana.autocomplete("host rename", what="")
    assert [key for key in offered.values() if "city" in key] == [f"city:{own.tile}"]
    guesses = (hidden.name, f"city:{hidden.tile}", "Nowhere")
    assert len({(await ana.command("host rename", what=each, to="Oslo")).text for each in guesses}) == 1
    assert "1 to 24 characters" in (await ana.command("host rename", what=own.name, to="x" * 25)).text

    seen = table.messages()[-1].id
    names = {"rudeword war": "@everyone war", "Rudeword": "Ben", "nation:2": "Sea Kings", own.name: "Oslo"}
    for what, to in names.items():
        assert "is now called" in (await ana.command("host rename", what=what, to=to)).text
    await host.pass_deadline()
    campaign = await host.campaign()
    assert (await archive.view(campaign, NOBODY)).standings[2].name == "Sea Kings"
    assert (await archive.view(campaign, 1)).cities[own.tile].name == "Oslo"
    since = [each for each in table.messages() if each.id > seen]
    assert sum("Ana renamed" in each.text for each in since) == 4
    assert not any("Rudeword" in each.text or "@everyone" in each.text for each in since)


async def test_an_outage_brings_grace_and_then_one_turn_that_nobody_misses(host, table, clock, monkeypatch):
    async def woken():
        return host.campaigns.alarm.set_for > clock()

    await host.start_campaign(table.user("Ana"), table.user("Ben"), nations=2)
    await host.stop()
    clock.advance(days=3)
    await host.start()
    await table.wait_for_message(containing="out of reach for 3 days, so turn 1 gets a grace period: it ends in 12 h")
    await host.pass_deadline()
    campaign = await host.campaign()
    assert (campaign.turn, campaign.deadline) == (2, january(9, 20))

    with gateway_down(table, monkeypatch) as reconnecting:
        await reconnecting.wait()
        clock.advance(days=2)
        await eventually(woken)
    await table.wait_for_message(containing="turn 2 gets a grace period")
    await host.pass_deadline()
    assert [seat.missed for seat in (await host.campaign()).seats] == [0, 0]
    assert len(host.gazettes()) == 3
