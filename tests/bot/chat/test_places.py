"""Threads, hidden channels and other places of which Discord tells the bot little."""

from types import SimpleNamespace

import discord
from discord import InteractionType, Permissions

from hegemon_bot.chat.hosting.permissions import INVITED, shortfall
from tests.support.notices import begin
from tests.support.table import Form


async def test_a_private_thread_takes_a_campaign_once_the_bot_is_in_it(host, table):
    ana = table.user("Ana")
    ana = ana.at(table.thread("den", members=[ana]))
    for command in ("campaign new", "host check"):
        assert "not in this private thread" in (await ana.command(command)).text
    ana.say(f"<@{table.directory.bot.id}>")
    await ana.submit(await ana.command("campaign new"))
    await host.all_posted(ana.channel)
    assert "Join" in table.messages(ana.channel)[-1].buttons


async def test_a_moderator_is_told_that_the_bot_cannot_post_in_a_locked_thread(host, table):
    thread = table.thread("vault")
    ana = table.user("Ana", channel=thread, roles=[table.role("Mods", manage_threads=True)])
    table.set_thread(thread, locked=True)
    assert "thread is locked" in (await ana.command("campaign new")).text
    table.set_bot_role(manage_threads=True)
    assert isinstance(await ana.command("campaign new"), Form)


async def test_a_server_that_added_only_the_commands_is_told_so(host, table):
    ana = table.user("Ana")
    data = table.server.client.command(ana.user, table.general, "campaign new").data([])
    table.remove_bot()
    kind = InteractionType.application_command
    typed = table.server.interactions.begin(kind, ana.user, table.general, data, command="campaign new")
    assert "commands but not the bot" in (await table.answer_to(typed)).text


def test_the_chat_of_a_voice_channel_needs_connect():
    data = {"id": 1, "name": "hall", "type": 2, "position": 0, "bitrate": 64_000, "user_limit": 0}
    voice = discord.VoiceChannel(state=None, guild=SimpleNamespace(id=1), data=data)
    assert "lacks the Connect permission" in shortfall(INVITED, voice)
    assert not shortfall(INVITED | Permissions(connect=True), voice)


async def test_records_stay_private_when_their_thread_is_archived(host, table):
    ana, ben, cellar = table.user("Ana"), table.user("Ben"), table.channel("cellar")
    den = table.thread("den", members=[ana])
    ana.at(den).say(f"<@{table.directory.bot.id}>")
    places = {"Openland": table.thread("porch"), "Nookland": table.thread("nook", parent=cellar), "Denland": den}
    table.hide(cellar, ben)
    for name, thread in places.items():
        await begin(host, ana.at(thread), table.user("Cy"), name=name)
        table.set_thread(thread, archived=True)

    async def listed():
        text = (await ben.command("campaign history")).text
        return {name for name in places if name in text}

    assert await listed() == await listed() == {"Openland"}
    assert sum(each.method == "GET" and each.path == f"/channels/{den.id}" for each in table.requests) == 1
    table.delete(den)
    await host.restart()
    assert await listed() == {"Openland", "Denland"}


async def test_a_channel_that_is_hidden_from_the_bot_is_not_given_its_false_name(host, table):
    ana, cellar = table.user("Ana"), table.channel("cellar")
    await begin(host, ana.at(cellar), table.user("Ben"))
    table.deny("view_channel", channel=cellar)
    assert "hidden from the bot" in (await ana.command("campaign status")).text
    assert "___" not in str(await ana.autocomplete("host move", campaign=""))
    table.deny(channel=cellar)
    assert "cellar" in (await ana.command("campaign status")).text


async def test_the_host_must_vouch_for_a_role_that_may_open_a_hidden_channel(host, table):
    ana = table.user("Ana", roles=[table.role("Staff", manage_roles=True, above_bot=True)])
    await begin(host, ana, table.user("Ben"))
    table.deny("view_channel", channel=table.channel("cellar"))
    fans = table.role("Fans")
    asked = await ana.command("host role", role=fans)
    assert "cannot see 1 channel" in asked.text
    assert (await host.campaign()).role_id is None
    page = await ana.press(asked, "Use this one")
    assert (await host.campaign()).role_id == fans.id

    table.fail("PUT", "/guilds/*/roles/*", status=403, code=60003)
    assert "two-factor" in (await ana.press(page, "Ping me")).text


async def test_nobody_shares_a_map_in_a_channel_where_they_may_not_write(host, table):
    ana = table.user("Ana")
    await begin(host, ana, table.user("Ben"))
    offer, posted = await ana.press(await ana.command("map"), "Share"), len(table.messages())
    table.directory.deny(table.general, ana.user, "send_messages")
    assert "cannot post pictures" in (await ana.press(offer, "Post it")).text
    assert len(table.messages()) == posted
