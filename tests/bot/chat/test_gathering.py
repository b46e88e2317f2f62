"""From the form to the first turn, and on to a rematch."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from hegemon_bot.campaigns.lobby.options import options_of
from hegemon_bot.chat.app import COMMANDS
from hegemon_bot.storage.rows.seats import Place
from hegemon_engine.model.game import Fog
from hegemon_engine.ruleset.optional import optional_systems


async def opened(table, host, **fields):
    made = await host.submit(await host.command("campaign new"), **{"name": "Spring war"} | fields)
    return made, await table.wait_for_message(host.channel, containing="seats taken")


async def test_a_full_lobby_keeps_a_line_and_starts_on_its_date_across_a_restart(host, table):
    ana, ben, cleo, dev, eve = map(table.user, ("Ana", "Ben", "Cleo", "Dev", "Eve"))
    _, card = await opened(table, ana, nations="2 nations", start="friday 8pm Berlin")
    answers = [await each.press(card, "Join") for each in (ana, ben, cleo, dev, cleo)]
    assert [re.findall(r"number (\d)", each.text) for each in answers] == [[], [], ["1"], ["2"], ["1"]]
    await eve.press(card, "Watch")
    await ben.press(card, "Leave")
    await host.all_posted()
    assert "**Cleo**\n-# Join puts you on the waiting list.\n**Waiting for a seat:** Dev\n" in card.now().text
    assert "**Watching:** Eve" in card.now().text
    assert table.pinged == ["Cleo"]

    await host.restart()
    host.clock.set(datetime(2026, 1, 9, 19, tzinfo=UTC))
    await table.wait_for_message(containing="Gazette · Turn 1 of 30")
    campaign = await host.campaign()
    assert (campaign.schedule, campaign.deadline.day) == ("daily at 20:00 Europe/Berlin", 10)
    assert [each.player for each in campaign.following(Place.SUBSTITUTE)] == ["Dev"]
    assert (await table.wait_for_message(containing="has started")).pinged == {"Ana", "Cleo"}


async def test_every_option_changes_until_the_start_and_a_rematch_has_them_all(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    page, card = await opened(table, ana)
    page = await ana.choose(page, "Dark fog")
    await host.all_posted()
    assert len(table.messages()) == 1
    await ana.press(card, "Join")
    await ben.choose(card, "Romans")
    every_system = (await host.campaign()).ruleset
    page = await ana.choose(await ana.choose(page, "Without spies"), menu="Optional systems")
    assert (await host.campaign()).ruleset == every_system
    for label in ("Without spies", "Rules: Realms", "Land: The Sickle", "Without barbarians"):
        page = await ana.choose(page, label)
    page = await ana.press(page, "Resolve early")
    refused = await ana.submit(await ana.press(page, "Name, size"), name="Autumn", nations="1", turns="0")
    assert "cannot have 0 turns" in refused.text
    refused = await ana.submit(await ana.press(refused, "Back to the form"), turns="40")
    assert "too few" in refused.text
    await ana.submit(await ana.press(refused, "Back to the form"), nations="3", schedule="every 2h")
    await host.all_posted()
    assert (await table.wait_for_message(containing="Ana changed Spring war: Realms")).pinged == {"Ben"}
    assert "40 turns · dark fog · normal difficulty · without barbarians" in card.now().text
    assert (await ben.press(card, "See the land")).files

    await ana.press(card, "Start")
    old = await host.campaign()
    rules = await host.campaigns.archive.rules(old)
    assert (old.name, old.nations, old.fog, old.early, rules.name) == ("Autumn", 3, Fog.DARK, True, "Realms")
    assert {"spies", "barbarians"} & optional_systems(rules).keys() == {"spies"}
    assert "already started" in (await ana.choose(refused, "No fog")).text

    await ana.press(await ana.command("host end"), "End the campaign")
    await host.all_posted()
    assert (await host.campaign()).ended_at == host.clock()
    chronicle = next(each for each in table.messages() if "Rematch" in each.buttons)
    assert "Only those who played" in (await table.user("Cleo").press(chronicle, "Rematch")).text
    await ben.press(chronicle, "Rematch")
    assert "already has a campaign, Autumn (2)" in (await ana.press(chronicle, "Rematch")).text
    await host.all_posted()
    new = await host.campaign()
    assert (new.seats, new.host_id, new.ruleset) == ((), ben.id, old.ruleset)
    assert replace(options_of(new, rules), name="Autumn") == options_of(old, rules)
    assert [each.pinged for each in table.messages() if "calls a rematch" in each.text] == [{"Ana"}]


async def test_one_person_takes_several_seats_where_the_host_allows_it_and_alone(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    page, card = await opened(table, ana, nations="2 nations")
    await ana.press(card, "Join")
    page = await ana.press(page, "Hot seat")
    await host.all_posted()
    assert "You have 2 seats" in (await ana.press(card, "Another seat")).text
    assert "seats are taken" in (await ana.press(card, "Another seat")).text
    await ana.command("campaign join", biome="hills")
    await ben.press(card, "Join")
    assert [seat.biome for seat in (await host.campaign()).seats] == ["", "hills"]
    await ana.press(page, "Hot seat")
    assert [seat.player for seat in (await host.campaign()).seats] == ["Ana", "Ben"]

    assert "no 3 seats" in (await ana.command("solo", nations=2, seats=3)).text
    await ana.command("solo", nations=3, seats=2)
    solo = (await host.campaigns.ledger.of_user(ana.id))[0]
    assert ([seat.nation for seat in solo.held_by(ana.id)], solo.seat_of(ana.id).nation) == ([1, 2], 1)
    assert solo.deadline is None


async def test_the_list_the_check_and_the_help_show_the_way(host, table):
    ana, ben = table.user("Ana"), table.user("Ben", channel=table.channel("tavern"))
    far = table.user("Far", channel=table.channel("far", guild="Elsewhere"))
    table.deny("pin_messages", "manage_roles")
    checked = (await ana.command("host check")).text
    assert "can run here" in checked
    assert re.findall(r"\*\*(.*)\*\* is missing", checked) == ["Pin Messages", "Manage Roles"]
    for user in (ana, ben, far):
        await opened(table, user, name=f"{user.name}land")
    await ana.command("campaign join")
    mine, others = (await ana.command("campaign list")).text.split("Also in this server")
    assert (re.findall(r"\w+land", mine), re.findall(r"\w+land", others)) == (["Analand"], ["Benland"])

    helped = await ana.command("help")
    named = set(re.findall(r"`/(\w+)", helped.text))
    assert named == {command.name for command in COMMANDS} - {"help"}
    assert "`/host check`\n-# See which permissions" in (await ana.press(helped, "Hosting")).text
    assert "`/campaign list`" in (await ana.press(await ana.press(helped, "Back"), "Taking part")).text
