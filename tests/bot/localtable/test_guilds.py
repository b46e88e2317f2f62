"""Roles, threads, and who comes to a guild and goes."""

import io

import discord
import pytest

from tests.support.table import InputError, open_table
from tests.support.toybot import toy_bot


async def code_of(request):
    with pytest.raises(discord.HTTPException) as refused:
        await request
    return refused.value.code


async def test_the_bot_manages_only_roles_below_its_own_and_only_with_the_permission(table, bot, ana, general):
    guild, ben = general.guild, table.user("Ben")
    role = await guild.create_role(name="Pings", permissions=discord.Permissions(), mentionable=True)
    member = await guild.fetch_member(ana.id)
    await member.add_roles(role)
    await general.send(role.mention, allowed_mentions=discord.AllowedMentions(roles=[role]))
    assert (ana.roles, ben.roles, table.pinged) == ({"Pings"}, set(), ["Ana"])
    await member.remove_roles(role)
    assert ana.roles == set()

    assert await code_of(guild.create_role(permissions=discord.Permissions(ban_members=True))) == 50013
    assert await code_of(member.add_roles(table.role("Elders", above_bot=True))) == 50013
    table.set_bot_role(manage_roles=False)
    assert await code_of(member.add_roles(role)) == 50013
    table.set_bot_role(manage_roles=True)
    ana.leave_server()
    assert await code_of(member.add_roles(role)) == await code_of(guild.fetch_member(ana.id)) == 10007
    await role.delete()
    assert await code_of((await guild.fetch_member(ben.id)).add_roles(role)) == 10011


async def test_a_role_that_the_bot_made_is_kept_across_restarts(tmp_path):
    async with open_table(state_dir=tmp_path) as table, toy_bot(table) as bot:
        role = await bot.guilds[0].create_role(name="Pings")
        await bot.http.add_role(role.guild.id, table.user("Ana").id, role.id)
    async with open_table(state_dir=tmp_path) as table:
        assert table.role("Pings").id == role.id
        assert "Pings" in table.user("Ana").roles


async def test_an_archived_thread_takes_only_a_new_message_and_a_locked_one_nothing(table, bot, ana):
    thread = table.thread("war")
    there = bot.get_partial_messageable(thread.id)
    table.deny("send_messages")
    message = await there.send("First")

    table.set_thread(thread, archived=True)
    assert await code_of(message.edit(content="Changed")) == await code_of(message.pin()) == 50083
    with pytest.raises(InputError, match="archived"):
        await ana.at(thread).command("play")
    await there.send("Second")
    assert "End turn" in (await ana.at(thread).command("play")).buttons

    table.set_thread(thread, archived=True, locked=True)
    fetched = await bot.fetch_channel(thread.id)
    assert await code_of(there.send("Third")) == await code_of(fetched.edit(archived=False)) == 160005
    table.set_bot_role(manage_threads=True)
    assert not (await fetched.edit(archived=False, locked=False)).archived

    table.delete(table.general)
    assert await code_of(there.send("Fourth")) == 10003
    assert table.channel("general").id != table.general.id


async def test_an_outage_and_a_removal_are_told_apart(table, bot, ana, general):
    heard = bot.wait_for("guild_unavailable")
    with table.outage():
        await heard
        assert [guild.id async for guild in bot.fetch_guilds()] == [general.guild.id]
        with pytest.raises(discord.DiscordServerError):
            await general.send("Anyone?")
        heard = bot.wait_for("guild_available")
    await heard

    heard = bot.wait_for("guild_remove")
    table.remove_bot()
    await heard
    assert [guild async for guild in bot.fetch_guilds()] == []
    assert await code_of(general.send("Anyone?")) == 50001
    assert await code_of(bot.fetch_guild(general.guild.id)) == 10004
    with pytest.raises(InputError, match="has left"):
        await ana.command("play")

    heard = bot.wait_for("guild_join")
    table.invite_bot()
    await heard
    await general.send("Back")


async def test_a_bot_is_told_nothing_true_of_what_it_cannot_see(table, bot, ana):
    cellar = table.channel("cellar")
    table.deny("view_channel", channel=cellar)
    nook, den = table.thread("nook", parent=cellar), table.thread("den", members=[ana])
    await ana.command("echo", text="in step")
    hidden = bot.get_channel(cellar.id)
    assert (hidden.name, list(hidden.overwrites)) == ("___hidden___", [hidden.guild.default_role])
    assert bot.get_channel(nook.id) is bot.get_channel(den.id) is None
    with pytest.raises(discord.Forbidden, match="50001"):
        await bot.get_partial_messageable(den.id).send("Hello")

    table.deny(channel=cellar)
    ana.at(den).say(bot.user.mention)
    await ana.command("echo", text="in step")
    assert [bot.get_channel(each.id).name for each in (cellar, nook, den)] == ["cellar", "nook", "den"]


async def test_a_page_cannot_refer_to_a_file_whose_name_is_not_ascii(table, general):
    view = discord.ui.LayoutView().add_item(discord.ui.File("attachment://für.txt"))
    with pytest.raises(discord.HTTPException, match="was not found"):
        await general.send(view=view, file=discord.File(io.BytesIO(b"x"), "für.txt"))
    assert table.take_problems()
