"""What moderators and members do to a server never loses a campaign."""

from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_engine.model.game import Fog

SMALL = {"nations": 3, "fog": Fog.DARK}


async def card_of(host, channel=None):
    await host.all_posted(channel)
    card_id = (await host.campaign(channel)).card_id
    return next(message for message in host.table.messages(channel) if message.id == card_id)


async def paused_at_the_deadline(host, player):
    """What the host is told."""
    told = (host.table.messages(player.dms) or [None])[-1]
    host.clock.set((await host.campaign(player.channel)).deadline)
    news = await host.table.wait_for_message(player.dms, containing="cannot be posted", after=told)
    assert (await host.campaign(player.channel)).pause is Pause.UNHEARD
    return news.text


async def test_a_campaign_outlives_its_messages_a_permission_and_its_channel(host, table):
    refuge, busy = table.channel("refuge"), table.channel("busy")
    ana, ben = table.user("Ana"), table.user("Ben")
    table.delete(await host.start_campaign(ana, ben, **SMALL))
    table.delete(await card_of(host))
    await ben.press(await ben.command("play"), "Ready")
    assert "1 of 2 ready" in (card := await card_of(host)).text
    assert card.pinned

    table.deny("send_messages")
    assert "Send Messages" in await paused_at_the_deadline(host, ana)
    table.deny()
    await ana.command("host resume")
    await host.all_posted()
    assert len(host.gazettes()) == 1

    # The campaign that was played in the new channel is newer than the one that moves there.
    cat = table.user("Cat", channel=refuge)
    await cat.submit(await cat.command("campaign new"), name="Short-lived")
    await cat.press(await cat.command("host end"), "End")
    await cat.at(busy).submit(await cat.at(busy).command("campaign new"), name="Busy")
    table.delete(table.general)
    assert "/host move" in await paused_at_the_deadline(host, ana)

    ana, ben = ana.at(refuge), ben.at(refuge)
    offered = await ana.autocomplete("host move", campaign="")
    assert list(offered) == ["Spring war · turn 3 · channel deleted, archived or hidden"]
    (key,) = offered.values()
    abroad = table.user("Dan", manage_server=True, channel=table.channel("general", guild="Elsewhere"))
    for stranger in (ben, cat, abroad):
        assert key not in (await stranger.autocomplete("host move", campaign="")).values()
        assert "You host no campaign" in (await stranger.command("host move", campaign=key)).text
    assert "already has a campaign, Busy" in (await ana.at(busy).command("host move", campaign=key)).text
    table.deny("attach_files", channel=refuge)
    assert "Attach Files" in (await ana.command("host move", campaign=key)).text
    table.deny(channel=refuge)

    assert "has moved here" in (await ana.command("host move", campaign="spring WAR")).text
    assert "already here" in (await ana.command("host move", campaign=key)).text
    assert "turn 3" in (card := await card_of(host, refuge)).text
    assert card.pinned
    assert len(host.gazettes(refuge)) == 1
    await table.wait_for_message(refuge, containing="Ana moved Spring war to this channel. It is running again.")
    assert "Ready" in (await ben.press(card, "Council")).buttons
    assert (await host.campaign(refuge)).deadline > host.clock()
    await host.pass_deadline(refuge)
    assert len(host.gazettes(refuge)) == 2


async def test_a_campaign_reopens_its_archived_thread_and_leaves_a_locked_one(host, table):
    thread = table.thread("war")
    ana, ben = table.user("Ana", channel=thread), table.user("Ben", channel=thread)
    await host.start_campaign(ana, ben, **SMALL)
    table.set_thread(thread, archived=True)
    await ben.at(ben.dms).press(await ben.at(ben.dms).command("play"), "Ready")
    assert "1 of 2 ready" in (await card_of(host, thread)).text

    table.set_thread(thread, archived=True)
    await host.pass_deadline(thread)
    assert not thread.archived

    table.set_thread(thread, archived=True, locked=True)
    assert "thread is locked" in await paused_at_the_deadline(host, ana)
    moderator = table.user("Mod", manage_server=True)
    await moderator.command("host move", campaign="Spring war")
    await host.all_posted()
    assert (len(host.gazettes(thread)), len(host.gazettes())) == (2, 1)

    old_card, sequel = await card_of(host), table.thread("sequel")
    assert "vote" in (await ben.at(table.general).command("campaign vote", to="pause", time="2 days")).text
    await host.all_posted()
    await moderator.at(sequel).command("host move", campaign="Spring war")
    assert old_card.now().text == f"**Spring war** has moved to <#{sequel.id}>."
    assert not old_card.now().pinned
    await ana.at(sequel).press(await table.wait_for_message(sequel, containing="Yet to vote"), "Yes")
    assert (await host.campaign(sequel)).pause is Pause.CALLED
    assert host.gazettes(sequel) == []


async def test_whoever_leaves_the_server_is_replaced_within_a_day_even_the_host(host, table, clock):
    ana, ben, cat = (table.user(name) for name in ("Ana", "Ben", "Cat"))
    await host.start_campaign(ana, ben, cat, **SMALL | {"schedule": "every 72h"})
    ana.leave_server()
    fault = table.fail("GET", "/guilds/*/members/*")
    clock.advance(days=1)
    await table.until(lambda: not fault.times)
    assert len((await host.campaign()).seats) == 3

    clock.advance(hours=1)
    assert (await table.wait_for_message(containing="The host left the server. Ben now hosts")).pinged == {"Ben"}
    await table.wait_for_message(containing="Ana left the server")
    campaign = await host.campaign()
    assert ([seat.player for seat in campaign.seats], campaign.offered) == (["Ben", "Cat"], (1,))
    await ben.command("host pause")
    assert (await host.campaign()).phase is Phase.PAUSED

    ben.leave_server()
    cat.leave_server()
    clock.advance(days=1)
    await table.wait_for_message(containing="Anybody with Manage Server can run Spring war")
    await host.all_posted()
    assert not any("<@0>" in message.text for message in table.messages())
    moderator = table.user("Mod", manage_server=True)
    await moderator.press(await moderator.command("host end"), "End")
    assert (await host.campaign()).phase is Phase.ENDED
