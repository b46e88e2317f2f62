import asyncio

import aiohttp
import discord
import pytest

from tests.support.toybot import council, layout, picture


async def refusal(awaitable):
    with pytest.raises(discord.HTTPException) as caught:
        await awaitable
    return caught.value.code


async def test_an_embed_shows_its_uploaded_picture(table, general):
    embed = discord.Embed(title="Gazette").set_image(url="attachment://map.png")
    sent = await general.send(embed=embed, file=picture())
    assert sent.embeds[0].image.url == sent.attachments[0].url
    assert await sent.attachments[0].read() == (await table.wait_for_message(containing="Gazette")).files[0].data


async def test_an_edit_keeps_only_the_attachments_it_lists(general):
    sent = await general.send(files=[picture(name="a.png"), picture(name="b.png")])
    edited = await sent.edit(attachments=[sent.attachments[1], picture(name="c.png")])
    assert [each.filename for each in edited.attachments] == ["b.png", "c.png"]


async def test_v2_hides_an_upload_that_no_component_uses(table, general):
    await general.send(view=layout(discord.ui.TextDisplay("Words")), file=picture())
    assert table.messages()[0].files == []


async def test_a_v2_message_stays_v2(table, general):
    sent = await general.send(view=council("Turn 1"), file=picture())
    assert await refusal(sent.edit(content="plain", view=None)) == 50035
    assert len(table.take_problems()) == 1


async def test_history_pages_in_both_directions_without_ephemeral_messages(ana, general):
    await ana.command("play")
    ids = [ana.say(f"Chatter {number}").id for number in range(120)]
    assert [each.id async for each in general.history(limit=None)] == ids[::-1]
    assert [each.id async for each in general.history(limit=3, after=discord.Object(ids[4]))] == ids[5:8]
    assert [each.id async for each in general.history(limit=3, around=discord.Object(ids[4]))] == ids[5:2:-1]


async def test_the_bot_cannot_read_or_edit_what_people_write(table, ana, general):
    message = await general.fetch_message(ana.say("A secret").id)
    assert message.content == ""
    assert await refusal(message.edit(content="Mine")) == 50005
    table.take_problems()


async def test_a_nonce_stops_a_repeat_for_minutes_only(table, general):
    first = await general.send("Gazette", nonce="turn-2")
    assert (await general.send("Gazette", nonce="turn-2")).id == first.id
    table.advance(minutes=10)
    assert (await general.send("Gazette", nonce="turn-2")).id != first.id


async def test_the_nonce_of_a_deleted_message_is_not_found(general):
    await (await general.send("Gazette", nonce="turn-2")).delete()
    assert await refusal(general.send("Gazette", nonce="turn-2")) == 10008


async def test_pins_are_listed_until_taken_down(general):
    sent = await general.send("Status")
    await sent.pin()
    assert [each.id async for each in general.pins()] == [sent.id]
    await sent.unpin()
    assert [each async for each in general.pins()] == []


@pytest.mark.parametrize(
    ("permission", "code"),
    [
        ("view_channel", 50001),
        ("send_messages", 50013),
        ("attach_files", 50013),
        ("embed_links", 50013),
        ("pin_messages", 50013),
        ("read_message_history", 50001),
    ],
)
async def test_a_denied_permission_is_reported_and_enforced(table, ana, bot, general, permission, code):
    async def use_them_all():
        sent = await general.send(embed=discord.Embed(title="Status"), file=picture())
        await sent.pin()
        await sent.fetch()

    await use_them_all()
    table.deny(permission)
    waiting = asyncio.create_task(ana.command("manual"))
    interaction = await bot.held.get()
    await interaction.response.send_message("Answers need no permission", file=picture())
    await waiting
    assert not getattr(interaction.app_permissions, permission)
    assert not getattr(general.permissions_for(general.guild.me), permission)
    assert await refusal(use_them_all()) == code


async def test_a_deleted_channel_is_unknown(table, general):
    table.delete(table.general)
    assert await refusal(general.send("Anyone?")) == 10003


async def test_dms_arrive_unless_closed(table, ana, bot):
    await (await bot.fetch_user(ana.id)).send("Your report")
    assert [each.text for each in table.messages(ana.dms)] == ["Your report"]
    ben = await bot.fetch_user(table.user("Ben", dms_open=False).id)
    assert await refusal(ben.send("Your report")) == 50007


@pytest.mark.parametrize(
    ("text", "allowed", "pinged"),
    [
        ("{ana}", None, ["Ana"]),
        ("<@&{role}>", None, ["Ben"]),
        ("@everyone", None, ["Ana", "Ben"]),
        ("{ana} <@&{role}> @here", discord.AllowedMentions.none(), []),
        ("{ana} <@&{role}>", discord.AllowedMentions(users=False, everyone=False), ["Ben"]),
    ],
)
async def test_mentions_ping_as_far_as_allowed(table, ana, general, text, allowed, pinged):
    role = table.role("Kings")
    table.user("Ben", roles=[role])
    view = layout(discord.ui.TextDisplay(text.format(ana=ana.mention, role=role.id)))
    await general.send(view=view, allowed_mentions=allowed)
    assert sorted(table.pinged) == pinged


async def test_an_answer_pings_only_users_by_default(table, ana):
    ben = table.user("Ben")
    assert (await ana.command("echo", text=f"@everyone {ben.mention}")).pinged == {"Ben"}


async def test_an_edit_pings_nobody(table, ana, general):
    await (await general.send("Hello")).edit(content=ana.mention)
    assert table.pinged == []


async def test_a_fault_fails_only_the_next_matching_requests(table, general):
    table.fail("POST", "/channels/*/messages", status=403, code=200000, times=2)
    assert [await refusal(general.send("No")) for _ in range(2)] == [200000, 200000]
    await general.send("Yes")
    assert [each.text for each in table.messages()] == ["Yes"]


async def test_discord_py_retries_an_injected_rate_limit(table, general):
    fault = table.fail("POST", "/channels/*/messages", status=429)
    await general.send("At last")
    assert (fault.times, len(table.messages())) == (0, 1)


async def test_a_lost_reply_leaves_the_message_posted(table, general):
    table.lose_reply("POST", "/channels/*/messages")
    with pytest.raises(aiohttp.ClientError):
        await general.send("Gazette")
    assert [each.text for each in table.messages()] == ["Gazette"]
