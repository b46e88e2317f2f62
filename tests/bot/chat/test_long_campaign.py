"""Two months of a community's campaign, with all that usually kills one, and a host who hardly lifts a finger."""

import re
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from random import Random
from zoneinfo import ZoneInfo

import pytest
from discord.utils import format_dt
from msgspec.structs import replace

from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_engine.model.base import NOBODY
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.saves.record import TurnRecord
from tests.support.council import orders_of
from tests.support.notices import dm_attempts, dms, settle

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lou")
REMINDED = ("Ben", "Gus")
"""Gus takes no direct messages."""
BERLIN = ZoneInfo("Europe/Berlin")
START = date(2026, 2, 20)
"""The clocks go forward on 29 March."""
TURNS = 60
KIT_VANISHES, LATECOMER, HOLIDAY, OUTAGE, LOU_LEAVES, ROLLBACK = 9, 14, 20, 30, 43, 48
DAYS_AWAY = 7
LOG = (
    "Long war has started, as arranged",
    "Ana let Max found a nation",
    "Max has founded a nation",
    "The bot was out of reach for 3 days",
    "Lou left Long war",
    f"Ana called a vote to go back to turn {ROLLBACK - 1}",
    f"The vote to go back to turn {ROLLBACK - 1} was carried",
    "The players rolled Long war back",
)
"""How each entry begins, but for those of seats taken back. Ana is the host."""


def evening(day):
    return datetime.combine(day, time(20), BERLIN)


class Community:
    """The players, and their own count of the turns that each has missed, to hold against the bot's."""

    def __init__(self, host):
        self.host, self.table = host, host.table
        self.players = {name: host.table.user(name, dms_open=name != "Gus") for name in NAMES}
        self.random = Random(7)
        self.gone, self.away, self.excused = set(), set(), set()
        self.in_a_row, self.tally = Counter(), Counter()
        self.busy, self.lately_busy = set(), set()
        self.deadlines = []

    async def posted(self, words):
        await self.host.all_posted()
        return [message for message in self.table.messages() if words in message.text][-1]

    async def playing(self):
        seats = (await self.host.campaign()).seats
        return [seat.player for seat in seats if not seat.fallen and seat.player not in self.gone | self.away]

    async def play(self):
        """Two in three come, by lot. Most only read their report, and the `busy` give orders."""
        campaign = await self.host.campaign()
        playing = await self.playing()
        came = self.random.sample(playing, len(playing) if campaign.turn == 1 else len(playing) * 2 // 3)
        for name in came:
            player = self.players[name]
            if name == came[0] and campaign.turn % 5 == 1:
                await self.sit_in_council(player, campaign.turn)
                self.busy.add(name)
            elif campaign.turn == 1:
                await player.press(await player.command("research goal", technology="Writing"), "Go ahead")
                self.busy.add(name)
            else:
                assert f"Report of turn {campaign.turn - 1} " in (await player.command("report")).text
        if came:
            self.busy.add(came[-1])
            typist, tax = self.players[came[-1]], 30 + campaign.turn % 2 * 10
            assert "✅" in (await typist.command("nation rates", tax=tax, science=90 - tax)).text
        return came

    async def sit_in_council(self, player, turn):
        council = await player.press(self.host.gazettes()[-1], "Council")
        assert f"turn {turn} of {TURNS}" in council.text
        if "Accept all" in council.buttons:
            await player.press(council, "Accept all")
        if turn % 10 == 1:
            assert "You are ready" in (await player.press(council, "Ready")).text

    async def end_turn(self, came, deadline):
        """The deadline is the one shown, the turn lasts until then, and the bot counts the misses as the players do."""
        await settle(self.host, deadline - timedelta(hours=1))
        before = await self.host.campaign()
        assert (before.phase, before.deadline) == (Phase.RUNNING, deadline)
        card = next(message for message in self.table.messages() if message.id == before.card_id)
        assert format_dt(deadline, "F") in card.text
        given = {name: await orders_of(self.host, self.players[name]) for name in self.busy}
        came = {*came, *(name for name in given if given[name])}  # Orders that a rollback gave back count as a visit.
        await self.host.pass_deadline()
        after = await self.host.campaign()
        assert (after.revision, after.turn) == (before.revision + 1, before.turn + 1)
        self.deadlines.append(deadline)
        record = unpack((await self.host.campaigns.archive.packed_turn(after)).record, TurnRecord)
        for seat in before.seats:
            name = seat.player
            if seat.fallen or after.seat_at(seat.nation).fallen:
                continue
            missed = name not in {*came, *self.away, *self.excused}
            self.in_a_row[name] = 0 if name in came else self.in_a_row[name] + missed
            assert after.seat_at(seat.nation).missed == self.in_a_row[name], f"{name} in turn {before.turn}"
            assert after.phase is Phase.ENDED or (seat.nation in after.offered) == (self.in_a_row[name] >= 3)
            played = record.orders.get(seat.nation, ())
            assert name not in came or played == given.get(name, ())
            self.tally.update(turns=1, missed=missed)
            self.tally["own orders" if name in came else "orders for the absent"] += len(played)
        self.busy, self.lately_busy, self.excused = set(), self.busy, set()


async def gather(community):
    host, (ana, *_) = community.host, community.players.values()
    host.clock.set(evening(START - timedelta(days=4)))
    form = await ana.command("campaign new", turns=TURNS, nations=len(NAMES))
    await ana.choose(await ana.submit(form, name="Long war", start="friday 8pm Berlin"), "Dark fog")
    lobby = await community.posted("seats taken")
    for player in community.players.values():
        await player.press(lobby, "Join")
        if player.name not in REMINDED:
            await player.choose(await player.command("settings"), "No reminders")
    await ana.press(await ana.command("settings"), "Turn on")
    host.clock.set(evening(START))
    await host.table.wait_for_message(containing=f"Gazette · Turn 1 of {TURNS}")
    await host.all_posted()


async def admit(community, name):
    latecomer = community.players[name] = community.table.user(name)
    await latecomer.command("campaign join", name="Latins")
    await community.players["Ana"].press(await community.posted("the **Latins**"), "Approve")


async def stop_for_three_days(community):
    """Returns the deadline that the grace period ends at."""
    host = community.host
    await host.stop()
    host.clock.advance(days=3)
    await host.start()
    await host.table.wait_for_message(containing=f"3 days, so turn {OUTAGE} gets a grace period")
    await host.all_posted()
    community.excused.update(community.players)
    return host.clock() + timedelta(hours=12)


async def roll_back(community):
    ana = community.players["Ana"]
    await ana.press(await ana.command("host rollback"), "Call the vote")
    vote = await community.posted(f"Go back to turn {ROLLBACK - 1}?")
    active = [seat.player for seat in (await community.host.campaign()).active_seats if seat.player != "Ana"]
    for name in [name for name in active if name not in community.gone]:
        if (await community.host.campaign()).turn == ROLLBACK:
            await community.players[name].press(vote, "Yes")
    await community.posted(f"Turn {ROLLBACK - 1} is being played again")
    community.busy = community.lately_busy
    community.in_a_row -= Counter(community.players.keys())


async def whole_log(player):
    page = await player.command("campaign log")
    lines = page.text.splitlines()
    while "Older" in page.buttons:
        page = await player.press(page, "Older")
        lines += page.text.splitlines()
    return [line.removeprefix("- ") for line in lines if line.startswith("- ")]


@pytest.fixture(autouse=True)
def _no_ship_arrives(monkeypatch):
    """So the game runs its course. Nobody can conquer it either, for those who stand in for players start no war."""
    epochs = load_ruleset("epochs")
    slow = replace(epochs, space=replace(epochs.space, flight=TURNS))
    monkeypatch.setattr("hegemon_bot.campaigns.lobby.lobby.load_ruleset", lambda _: slow)


@pytest.mark.timeout(900)
async def test_twelve_players_finish_sixty_daily_turns_whatever_befalls_them(host, table, clock):
    community, day = Community(host), START
    await gather(community)
    players = community.players

    while (campaign := await host.campaign()).phase is not Phase.ENDED:
        turn, day = campaign.turn, day + timedelta(days=1)
        clock.set(datetime.combine(day, time(12), BERLIN))
        assert format_dt(evening(day), "F") in host.gazettes()[-1].text
        if turn == KIT_VANISHES:
            community.gone.add("Kit")
        elif turn == LATECOMER:
            await admit(community, "Max")
        elif turn == LATECOMER + 1:
            community.excused.add("Max")
        elif turn == HOLIDAY:
            await players["Eve"].command("campaign away", days=DAYS_AWAY)
            community.away.add("Eve")
            community.in_a_row["Eve"] = 0
        elif turn == HOLIDAY + DAYS_AWAY:
            community.away.remove("Eve")
            community.excused.add("Eve")  # She was away for the first hours of this turn.
        elif turn == LOU_LEAVES:
            await players["Lou"].press(await players["Lou"].command("campaign leave"), "Give up my seat")
        elif turn == campaign.revision == ROLLBACK:
            await roll_back(community)
            day += timedelta(days=1)
        came, deadline = await community.play(), evening(day)
        if turn == OUTAGE:
            deadline, day = await stop_for_three_days(community), day + timedelta(days=3)
        await community.end_turn(came, deadline)

    *gazettes, final = host.gazettes()
    turns = [*range(1, ROLLBACK + 1), *range(ROLLBACK - 1, TURNS + 1)]
    assert [int(re.search(r"Turn (\d+) of", each.text)[1]) for each in gazettes] == turns
    assert (campaign.turn, campaign.revision) == (TURNS + 1, len(gazettes) + 1)
    public = await host.campaigns.archive.view(campaign, NOBODY)
    assert public.rules.space.flight == TURNS
    (winner,) = public.victory.winners
    assert f"Victory on score: **{public.standings[winner].name}**" in final.text
    assert sum("Rematch" in each.buttons for each in table.messages()) == 1

    hours = [(each.astimezone(BERLIN).hour, each.astimezone(UTC).hour) for each in community.deadlines]
    del hours[OUTAGE - 1]
    assert [hour for hour, _ in groupby(hours)] == [(20, 19), (20, 18)]
    tally = community.tally
    assert 1 / 3 <= tally["missed"] / tally["turns"] < 1 / 2
    assert min(tally["own orders"], tally["orders for the absent"]) > TURNS
    assert ({seat.player for seat in campaign.seats}, campaign.nations) == ({*NAMES, "Max"} - {"Lou"}, 13)
    assert campaign.seat_of(players["Kit"].id).with_rival
    assert sum("Report of turn" in each for each in dms(players["Ana"])) == TURNS + 1
    assert dm_attempts(players["Gus"]) == 1

    log = [line for line in reversed(await whole_log(players["Ben"])) if "seat is played again" not in line]
    assert len(log) == len(LOG), log
    assert all(map(str.startswith, log, LOG)), log
