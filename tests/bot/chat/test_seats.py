"""Seats that change hands, through the real bot."""

from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_engine.model.armies import Fortify
from tests.support.council import seat
from tests.support.foreign import neighbours, see_turn


async def begin(host, *names):
    """The first hosts, and plays the Reds."""
    players = [host.table.user(name) for name in names]
    await seat(host, neighbours(red="city 3000 + 100 warrior"), *players)
    return players


async def posted(host, words):
    await host.all_posted()
    return [message for message in host.table.messages() if words in message.text][-1]


async def card(host):
    await host.all_posted()
    number = (await host.campaign()).card_id
    return next(message for message in host.table.messages() if message.id == number)


async def holders(host):
    return {each.nation: each.player for each in (await host.campaign()).seats}


async def leave(player):
    await player.press(await player.command("campaign leave"), "Give up my seat")


async def test_watchers_and_strangers_get_the_public_view(host, table):
    await begin(host, "Ana", "Ben")
    wes, sam = table.user("@Wes"), table.user("Sam")
    await host.pass_deadline()
    gallery = await wes.command("campaign watch")
    assert gallery.alt == host.gazettes()[-1].alt
    assert "Watching: @\u200bWes" in (await card(host)).text
    assert "what everybody knows" in (await wes.press(await card(host), "Council")).text
    assert (await wes.press(gallery, "Scores")).text == (await sam.command("scores")).text
    assert "News of turn 10" in (await sam.command("report")).text
    await wes.press(gallery, "Stop watching")
    assert "no seat" in (await wes.press(await card(host), "Council")).text
    assert not (await host.campaign()).followers


async def test_a_missed_seat_goes_to_a_substitute_without_its_letters(host, table):
    ana, ben = await begin(host, "Ana", "Ben")
    sue, tom = table.user("Sue"), table.user("Tom")
    assert "You are a substitute" in (await sue.press(await card(host), "Substitute")).text
    assert "already play" in (await ben.press(await card(host), "Substitute")).text
    await see_turn(host, ben)
    await ben.command("diplomacy letter", nation="Reds", text="Between the two of us")
    for _ in range(3):
        assert not (await host.campaign()).offered
        await see_turn(host, ben)
        await host.pass_deadline()
    offer = await posted(host, "is on offer")
    assert offer.pinged == {sue.name, ana.name}
    assert "On offer: **Reds**" in (await card(host)).text
    assert "first claim" in (await tom.press(offer, "Take the seat")).text
    assert "already play" in (await ben.press(offer, "Take the seat")).text
    council = await sue.press(await sue.press(offer, "Take the seat"), "Council")
    assert "## Reds" in council.text
    assert "Welcome back" not in council.text
    assert (await posted(host, "Sue has taken over the Reds")).pinged == {ana.name}
    assert (offer.now().text, offer.now().buttons) == ("🪑 This seat is no longer on offer.", [])
    assert "no longer on offer" in (await ana.forge(offer.now(), offer.button("Take the seat")["custom_id"])).text
    assert "know the secrets" in (await ana.command("campaign join")).text
    desk, correspondence, number = host.campaigns.desk, host.campaigns.correspondence, (await host.campaign()).id
    assert await correspondence.letters(await desk.sit(number, sue.id), 2, range(9)) == []
    assert len(await correspondence.letters(await desk.sit(number, ben.id), 1, range(9))) == 1


async def test_a_player_who_leaves_can_take_back_their_own_seat_and_no_other(host, table):
    ana, ben = await begin(host, "Ana", "Ben")
    await see_turn(host, ben)
    await ben.command("diplomacy letter", nation="Reds", text="Farewell")
    old_council = await ana.command("scores")
    await leave(ana)
    await leave(ben)
    assert (await host.campaign()).pause is Pause.DESERTED
    assert "no seat" in (await ana.press(old_council, "Council")).text
    offer = await posted(host, "seats are on offer")
    assert "know the secrets" in (await ana.press(offer, "Take the seat", nth=1)).text
    ways = await ana.command("campaign join")
    assert "Blues" not in ways.text
    await ana.press(ways, "Take the seat")
    assert "running again" in (await posted(host, "Ana has taken back the Reds")).text
    campaign = await host.campaign()
    assert (campaign.phase, campaign.offered) == (Phase.RUNNING, (2,))
    assert await host.campaigns.correspondence.unread(await host.campaigns.desk.sit(campaign.id, ana.id)) == {2: 1}


async def test_latecomers_take_over_a_rival_or_found_a_nation_if_the_host_agrees(host, table):
    ana, cy, di, ed = map(table.user, ("Ana", "Cy", "Di", "Ed"))
    await host.start_campaign(ana, nations=2)
    ways = await cy.command("campaign join")
    await cy.choose(ways, ways.options()[0])
    request = await posted(host, "Cy asks to join")
    assert request.pinged == {ana.name}
    assert "Only the campaign's host" in (await cy.press(request, "Approve")).text
    await ana.press(request, "Approve")
    campaign = await host.campaign()
    assert (await host.campaigns.desk.sit(campaign.id, cy.id)).view.standings[2].sheltered == 5
    await ed.press(await ed.command("campaign join"), "Found a new nation")
    await ana.press(await posted(host, "Ed asks to join"), "Decline")
    await di.command("campaign join", name="Latins")
    await ana.press(await posted(host, "the **Latins**"), "Approve")
    assert "Founding a nation: Di" in (await card(host)).text
    for waiting in (await di.command("play"), await di.command("city list")):
        assert ("founded when this turn resolves" in waiting.text, "Join" in waiting.buttons) == (True, False)
    await host.pass_deadline()
    assert await holders(host) == {1: "Ana", 2: "Cy", 3: "Di"}
    assert [each.missed for each in (await host.campaign()).seats] == [1, 0, 0]
    assert "**Latins** (Di)" in (await card(host)).text
    assert "Report of turn 1" in (await di.command("report")).text
    mod = table.user("Mod", manage_server=True)
    await mod.press(await mod.command("host rollback"), "Go back")
    assert "Founding a nation: Di" in (await card(host)).text
    for waiting in (await di.command("play"), await di.command("city list")):
        assert ("founded when this turn resolves" in waiting.text, "Join" in waiting.buttons) == (True, False)
    assert [each.missed for each in (await host.campaign()).seats] == [0, 0]
    await host.pass_deadline()
    assert await holders(host) == {1: "Ana", 2: "Cy", 3: "Di"}
    council = await ana.command("play")
    assert "You missed 1 turn," in council.text
    assert "Turn 1, worst first" in (await ana.press(council, "Catch up")).text


async def test_a_latecomer_calls_the_host_once_a_day_at_most(host, table, clock):
    ana, ed = (await begin(host, "Ana", "Ben"))[0], table.user("Ed")
    await ana.command("host pause")
    for name in ("Latnis", "Latins"):
        await ed.command("campaign leave")
        await ed.command("campaign join", name=name)
        request = await posted(host, name)
    assert table.pinged.count("Ana") == 1
    clock.advance(hours=20)
    await ana.press(request, "Decline")
    clock.advance(hours=23)
    assert "ask again a day after" in (await ed.command("campaign join", name="Sabines")).text
    clock.advance(hours=1)
    await ed.command("campaign join", name="Sabines")
    assert (await posted(host, "Sabines")).pinged == {"Ana"}


async def test_the_host_cannot_replace_their_way_into_a_players_secrets(host, table):
    ana, ben = await begin(host, "Ana", "Ben")
    mod, sue = table.user("Mod", manage_server=True), table.user("Sue")
    assert "Only the campaign's host" in (await ben.command("host replace", seat="Reds")).text
    assert "cannot take a player's seat" in (await mod.command("host replace", seat="Ben", player=mod)).text
    assert "already play" in (await ana.command("host replace", seat="Greens", player=ana)).text
    asking = await ana.command("host replace", seat="Blues", player=sue)
    assert "asked to vote" in (await ana.press(asking, "Replace")).text
    assert await holders(host) == {1: "Ana", 2: "Ben"}
    await ben.press(await posted(host, "Give the Blues to a new player?"), "Yes")
    assert await holders(host) == {1: "Ana", 2: "Sue"}
    await mod.press(await mod.command("host replace", seat="Blues"), "Replace")
    assert (await posted(host, "Mod gave the Blues to a rival in place of Sue")).pinged == {sue.name}
    assert "removed a player" in (await mod.command("host replace", seat="Blues", player=mod)).text
    assert await holders(host) == {1: "Ana"}


async def test_days_away_cost_no_miss_and_pause_a_campaign_that_everybody_has_left(host, table):
    ana, ben = await begin(host, "Ana", "Ben")
    assert "Write it like" in (await ana.command("campaign away", until="whenever")).text
    assert "next 60 days" in (await ana.command("campaign away", until="9 June")).text
    await ana.command("campaign away", until="20 January")
    assert "0 of 1 ready" in (await card(host)).text
    for _ in range(2):
        await see_turn(host, ben)
        await host.pass_deadline()
    assert Fortify(1) in await host.campaigns.archive.orders(await host.campaign(), 1, 2)
    await ben.command("campaign away", days=3)
    await see_turn(host, ben)
    await host.pass_deadline()
    campaign = await host.campaign()
    assert (campaign.pause, [each.missed for each in campaign.seats]) == (Pause.ABANDONED, [0, 0])
    await host.restart()
    host.clock.advance(days=2)
    assert (await table.wait_for_message(containing="Ben is back")).pinged == {ben.name}
    council = await ana.command("play")
    assert "3 turns went by without you" in council.text
    assert "Turns 10 to 12" in (await ana.press(council, "Catch up")).text
    assert "0 of 2 ready" in (await card(host)).text


async def test_a_guest_plays_the_seat_but_cannot_give_it_away(host, table):
    ana, ben = await begin(host, "Ana", "Ben")
    gil, hal = table.user("Gil"), table.user("Hal")
    assert "already play" in (await ana.command("campaign delegate", player=ben)).text
    await ana.command("campaign delegate", player=gil, days=2)
    invitation = await posted(host, "Ana invites Gil")
    assert "is for Gil" in (await hal.press(invitation, "Accept")).text
    assert "what everybody knows" in (await gil.command("scores")).text
    await gil.press(invitation, "Accept")
    assert "lent to Gil" in (await card(host)).text
    await gil.press(await gil.command("play"), "Ready")
    campaign = await host.campaign()
    assert (campaign.seats[0].ready, campaign.seats[0].seen, campaign.minders_of(1)) == (True, 0, [gil.id])
    assert "only they can" in (await gil.command("campaign delegate", player=hal)).text
    assert "only they can" in (await gil.command("campaign away", days=2)).text
    await ana.command("campaign delegate", player=hal)
    await hal.press(await posted(host, "Ana invites Hal"), "Accept")
    council = await hal.command("scores")
    await ana.press(await ana.command("campaign delegate"), "Revoke", nth=1)
    assert "no seat" in (await hal.press(council, "Council")).text
    assert "know the secrets" in (await ben.command("campaign delegate", player=hal)).text
    host.clock.advance(days=2)
    await table.wait_for_message(containing="Gil no longer plays")
    assert (await host.campaign()).users_of(1) == [ana.id]


async def test_each_hot_seat_has_its_own_buttons_and_its_own_ready(host, table):
    ana = table.user("Ana")
    await ana.command("solo", seats=2, nations=2)
    game = (await host.campaigns.ledger.of_user(ana.id))[0]
    older, newer = await ana.command("play"), await ana.command("play")
    mine = (await host.campaigns.desk.sit(game.id, ana.id)).seat.nation
    seats = await ana.choose(newer, "Seats")
    other = await ana.press(seats, "Open", nth=2 - mine)
    assert (await host.campaigns.desk.sit(game.id, ana.id)).seat.nation == 3 - mine
    assert "Your seats" in (await ana.press(older, "Ready")).text
    assert [each.nation for each in (await host.campaigns.ledger.get(game.id)).seats if each.ready] == [mine]
    assert "turn 2\n## Your seats" in (await ana.press(other, "Ready")).text
