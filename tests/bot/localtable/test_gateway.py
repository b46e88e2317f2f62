import asyncio

import aiohttp
import discord
import pytest

from tests.support.toybot import ShardedToyBot, toy_bot


async def test_a_wrong_token_cannot_log_in(table):
    with pytest.raises(discord.LoginFailure):
        async with toy_bot(table, token="wrong"):
            pass


async def test_privileged_intents_are_refused(table):
    with pytest.raises(discord.PrivilegedIntentsRequired):
        async with toy_bot(table, intents=discord.Intents.all()):
            pass


@pytest.mark.parametrize(
    ("frame", "code"), [({"op": 2, "d": {"token": "wrong", "intents": 1}}, 4004), ({"op": 3}, 4003), ([], 4002)]
)
async def test_the_gateway_answers_heartbeats_and_closes_on_a_bad_frame(table, frame, code):
    async with aiohttp.ClientSession() as session, session.ws_connect(table.gateway_url) as socket:
        await socket.send_json({"op": 1, "d": None})
        assert [(await socket.receive_json())["op"] for _ in range(2)] == [10, 11]
        await socket.send_json(frame)
        assert (await socket.receive()).data == code


async def test_a_heartbeat_is_not_acknowledged_before_its_sender_could_note_it(table):
    async with aiohttp.ClientSession() as session, session.ws_connect(table.gateway_url) as socket:
        await socket.receive_json()
        await socket.send_json({"op": 1, "d": None})
        await socket.send_json({"op": 6, "d": {"token": table.server.gateway.token, "session_id": "none", "seq": 0}})
        assert [(await socket.receive_json())["op"] for _ in range(2)] == [9, 11]


async def test_a_dropped_bot_resumes_and_hears_what_it_missed(table, bot):
    resumed = asyncio.create_task(bot.wait_for("resumed"))
    table.drop_gateway()
    missed = table.channel("opened-meanwhile")
    await resumed
    assert bot.get_channel(missed.id).name == "opened-meanwhile"


@pytest.mark.parametrize("resumable", [True, False])
async def test_commands_work_again_after_a_drop(table, ana, resumable):
    table.drop_gateway(resumable=resumable)
    assert (await ana.command("echo", text="Back")).text == "Back"


async def test_a_new_bot_takes_over_the_buttons_of_one_that_stopped(table):
    ana = table.user("Ana")
    async with toy_bot(table):
        council = await ana.command("play")
    await table.until(lambda: not table.server.gateway.is_online(table.general.guild))
    table.advance(minutes=20)
    async with toy_bot(table):
        assert "Turn 2" in (await ana.press(council, "End turn")).text


@pytest.mark.parametrize("shard_count", [None, 2])
async def test_each_guild_is_served_by_its_shard(table, shard_count):
    channels = [table.channel("general", guild=f"Guild {number}") for number in range(6)]
    async with toy_bot(table, ShardedToyBot, shard_count=shard_count) as bot:
        assert len(bot.guilds) == 7
        assert {guild.shard_id for guild in bot.guilds} == set(range(shard_count or 1))
        for channel in channels:
            await table.user("Ana", channel=channel).command("echo", text=channel.guild.name)
            assert [each.text for each in table.messages(channel)] == [channel.guild.name]
