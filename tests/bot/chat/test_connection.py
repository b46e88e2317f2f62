"""Starting, staying connected and keeping within Discord's allowances."""

import asyncio
import itertools
import json
from datetime import timedelta

import pytest
from discord.backoff import ExponentialBackoff

from hegemon_bot.campaigns.posts import outbox
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat import app, pacing, replies
from hegemon_bot.localtable.gateway import Close
from hegemon_bot.settings import SettingsError
from hegemon_bot.storage.database import open_database
from hegemon_bot.storage.rows.campaigns import Phase
from tests.support.bot import Host, eventually
from tests.support.notices import begin
from tests.support.shortcuts import make_tables

COMMANDS = "/applications/*/commands"


@pytest.fixture
def unstarted(table, clock, workers, tmp_path):
    return Host(table, clock, workers, tmp_path / "hegemon.db")


async def test_commands_go_only_where_the_bot_is_and_campaigns_only_to_servers(host, table):
    synced = {each["name"]: each for each in table.server.commands.synced[None]}
    assert {json.dumps(each["integration_types"]) for each in synced.values()} == {"[0]"}
    assert synced["campaign"]["contexts"] == synced["host"]["contexts"] == [0]


async def test_a_start_does_not_wait_for_commands_that_discord_is_slow_to_take(unstarted, table, monkeypatch):
    monkeypatch.setattr(app, "REGISTERING", 0)
    monkeypatch.setattr(outbox, "FIRST_RETRY", timedelta(milliseconds=5))
    fault = table.fail("PUT", COMMANDS, times=1000)
    async with unstarted:
        assert not table.server.commands.synced
        fault.times = 0
        assert "/solo" in (await table.user("Ana").command("help")).text


async def test_commands_that_are_refused_are_not_sent_again_and_stop_nothing(unstarted, table, caplog):
    fault = table.fail("PUT", COMMANDS, status=400, code=30034, times=2)
    async with unstarted:
        assert (fault.times, unstarted.campaigns.ledger.serves(table.general.guild.id)) == (1, True)
    assert "refused the list of commands" in caplog.text


async def test_the_bot_will_not_spend_the_last_sessions_of_the_day(unstarted, table):
    table.server.gateway.sessions_left = 20
    with pytest.raises(SettingsError, match=r"soon reset its token.*again in 1 day"):
        await unstarted.start()
    assert not table.server.gateway.sessions


async def test_a_gateway_that_does_not_answer_is_named(unstarted, table, monkeypatch):
    monkeypatch.setattr(ExponentialBackoff, "delay", lambda _: 0)
    unstarted.settings = unstarted.settings.model_copy(update={"discord_gateway_url": f"{table.gateway_url}/none"})
    with pytest.raises(SettingsError, match=r"did not answer at ws://.*/none"):
        await unstarted.start()


@pytest.mark.parametrize(
    ("code", "advice"), [(Close.AUTHENTICATION_FAILED, "Reset Token"), (Close.SHARDING_REQUIRED, "set SHARD_COUNT")]
)
async def test_a_connection_that_is_closed_for_good_says_what_to_do(unstarted, table, code, advice):
    make_tables(unstarted.path)
    async with (
        open_database(unstarted.path) as database,
        app.running(unstarted.settings, Campaigns(database, unstarted.workers)) as connection,
    ):
        table.server.gateway.drop(code=code)
        with pytest.raises(SettingsError, match=advice):
            await connection


async def test_a_process_keeps_to_its_share_of_the_global_limit_and_answers_go_first(
    table, clock, workers, tmp_path, monkeypatch
):
    monkeypatch.setattr(pacing, "WINDOW", 0.05)
    guild = table.general.guild
    shards = {"shard_count": 2, "shard_ids": [(guild.id >> 22) % 2], "discord_requests_per_second": 4}
    settings = Host(table, clock, workers, tmp_path / "hegemon.db", **shards).settings
    make_tables(tmp_path / "hegemon.db")
    async with open_database(tmp_path / "hegemon.db") as database:
        bot = app.assemble(settings, Campaigns(database, workers)).client
        async with app.logged_in(bot, settings):
            began, made = asyncio.get_running_loop().time(), len(table.requests)
            await asyncio.gather(*(bot.http.get_channel(table.channel(str(n)).id) for n in range(7)))
            assert asyncio.get_running_loop().time() - began >= 3 * pacing.WINDOW

            monkeypatch.setattr(pacing, "WINDOW", 1000)
            held = asyncio.create_task(bot.http.get_guild(guild.id))
            await bot.http.get_from_cdn(table.page_url)
            assert len(table.requests) == made + 7
            held.cancel()


async def test_an_interaction_that_has_lapsed_is_not_told_of_the_error(host, table, caplog, monkeypatch):
    monkeypatch.setattr(replies, "PATIENCE", 0.2)
    ana, fault = table.user("Ana"), table.fail("POST", "/interactions/*", status=404, code=10062, times=5)
    table.server.client.run(ana.user, table.general, "help", {})

    async def noted():
        return "too late for Discord" in caplog.text and "could not be acknowledged" in caplog.text

    await eventually(noted)
    assert (fault.times, [each for each in caplog.records if each.levelname == "ERROR"]) == (3, [])
    table.take_problems()


async def test_a_gazette_outlasts_passing_refusals_and_one_that_arrived_and_was_deleted_pauses_nothing(host, table):
    await begin(host, table.user("Ana"), table.user("Ben"))
    faults = [
        table.fail("POST", "/channels/*/messages", status=status, code=code)
        for status, code in ((403, 40004), (403, 40333), (404, 10008))
    ]
    host.clock.set((await host.campaign()).deadline)
    for _ in itertools.takewhile(lambda _: faults[-1].times, range(600)):
        await asyncio.sleep(0.02)
        host.clock.advance(seconds=2)
    await host.all_posted()
    campaign = await host.campaign()
    assert (campaign.turn, campaign.phase, len(host.gazettes())) == (2, Phase.RUNNING, 1)
    assert [fault.times for fault in faults] == [0, 0, 0]
