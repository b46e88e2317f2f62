"""Makes a campaign or a solo game from a file. All is checked first, and then stored in one transaction."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns import edicts
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger, require_free_channel
from hegemon_bot.campaigns.lobby import waiting
from hegemon_bot.campaigns.lobby.options import Options, columns_of, is_played_alone
from hegemon_bot.campaigns.modding.custom_content import caveat_on, switched_off
from hegemon_bot.campaigns.saves import file_jobs
from hegemon_bot.campaigns.saves.file_jobs import Contents
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.campaigns.turns.lifecycle import open_turn
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.campaigns.workers.pool import WorkerLostError, Workers
from hegemon_bot.storage import games, seats
from hegemon_bot.storage.rows.campaigns import Campaign, Pause
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Seat
from hegemon_bot.storage.seats import Vacancy
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NationId
from hegemon_engine.model.game import Fog
from hegemon_engine.notation.names import bare

TURNS_AT_ONCE = 5


class Imports:
    def __init__(self, ledger: Ledger, workers: Workers, *, own_rules: bool) -> None:
        self._own_rules = own_rules
        self._ledger = ledger
        self._workers = workers

    async def as_campaign(
        self, data: bytes, host: Person, guild_id: int, channel_id: int, name: str, schedule: str
    ) -> Campaign:
        """It is paused, with the players' nations on offer, or every nation if only rivals played."""
        schedule = str(read_schedule(schedule))
        contents, past, _ = await self._checked(data, host, _to_offer)
        caveat = await asyncio.to_thread(lambda: caveat_on(jobs.rules_in(contents.ruleset)))
        async with self._ledger.database.write(guild_id) as connection:
            await require_free_channel(connection, channel_id)
            await self._ledger.limits.admit_game(connection, host.id, guild_id)
            place = {"guild_id": guild_id, "channel_id": channel_id, "pause": Pause.CALLED}
            change = await self._add(connection, contents, past, host, Options(name=name, schedule=schedule), **place)
            await _open(change, contents)
            news = f"{host.name} imported {change.campaign.name} from a file, and may know all its secrets."
            news = f"{news} {caveat}".strip()
            if change.campaign.under_way:
                await change.announce(f"{news} Take a seat: it waits for /host resume, and then rivals play the rest.")
                if change.campaign.fog is Fog.DARK:
                    await change.post(PostKind.MAP)
                for nation in _to_offer(contents):
                    await seats.offer(connection, change.campaign.id, nation, Vacancy(None, change.now, change.now))
                await change.post(PostKind.SEAT)
            else:
                await change.announce(news)
        self._ledger.alarm.ring()
        return change.campaign

    async def as_solo(self, data: bytes, player: Person, name: str, nation: str = "") -> Campaign:
        """With no nation named they play all that people played, or else the first that stands."""
        contents, past, theirs = await self._checked(data, player, lambda contents: _to_play(contents, nation))
        async with self._ledger.database.write(player.id) as connection:
            await self._ledger.limits.admit_game(connection, player.id, None)
            change = await self._add(connection, contents, past, player, Options(name=name, hot_seat=len(theirs) > 1))
            for each in reversed(theirs):
                await waiting.seat(change, Seat(each, player.id, player.name))
            await _open(change, contents)
        return change.campaign

    async def _checked(
        self, data: bytes, person: Person, choose: Callable[[Contents], list[NationId]]
    ) -> tuple[Contents, list[jobs.Outcome], list[NationId]]:
        """With every revision but the last. `choose` can refuse before the replay, which is the slow part."""
        try:
            with self._ledger.limits.one_file_at_a_time(person.id):
                async with asyncio.timeout(file_jobs.PATIENCE):
                    contents = await self._workers.run(file_jobs.read, data, self._own_rules, batch=True)
                    chosen, line = choose(contents), [contents.first]
                    for start in range(0, len(contents.records), TURNS_AT_ONCE):
                        lot, last = contents.records[start : start + TURNS_AT_ONCE], contents.last.world
                        line += await self._workers.run(
                            file_jobs.replay, contents.ruleset, line[-1], lot, last, batch=True
                        )
        except (TimeoutError, WorkerLostError):
            raise CampaignError(
                "That game took too long to check, so nothing was imported. Try again when the bot is less busy."
            ) from None
        return contents, line[:-1], chosen

    async def _add(
        self,
        connection: AsyncConnection,
        contents: Contents,
        past: list[jobs.Outcome],
        host: Person,
        chosen: Options,
        **place: object,
    ) -> Change:
        rules, terms = jobs.rules_in(contents.ruleset), contents.terms
        options = replace(
            chosen,
            nations=len(contents.standings),
            turns=terms.last_turn,
            fog=terms.fog,
            skill=contents.skill,
            teams=max(each.team for each in contents.standings.values()),
            off=switched_off(rules),
        )
        change = await self._ledger.add(
            connection,
            contents.ruleset,
            name=" ".join(chosen.name.split()) or "Imported game",
            host_id=host.id,
            revision=len(past),
            turn=len(past),
            secret=contents.secret,
            started_at=self._ledger.clock(),
            imported=True,
            **columns_of(options),
            **place,
        )
        for follows, each in enumerate(past):
            stored = games.StoredTurn(each.link, each.world, each.record)
            await games.add_turn(connection, change.campaign.id, follows + 1, stored, follows)
        return change


async def _open(change: Change, contents: Contents) -> None:
    await open_turn(change, contents.last)
    campaign = change.campaign
    for edict in contents.edicts:
        await edicts.decree(change, edict)
    for nation, sheet in contents.sheets.items() if campaign.under_way else ():
        await games.put_orders(change.connection, games.OrdersKey(campaign.id, campaign.revision, nation), sheet)


def _standing(contents: Contents) -> list[NationId]:
    return [nation for nation, each in contents.standings.items() if not each.fallen]


def _to_offer(contents: Contents) -> list[NationId]:
    if is_played_alone(rules := jobs.rules_in(contents.ruleset)):
        raise CampaignError(f"{rules.name} is played alone, so it makes no campaign. /import opens it as a solo game.")
    return [nation for nation in _standing(contents) if nation in contents.sheets] or _standing(contents)


def _to_play(contents: Contents, name: str) -> list[NationId]:
    if not name:
        return list(contents.sheets) or _standing(contents)[:1] or [1]
    names = {nation: each.name for nation, each in contents.standings.items()}
    if found := [nation for nation, each in names.items() if bare(each) == bare(name)]:
        return found[:1]
    raise CampaignError(f"That game has no nation called {name}. Choose {listing(list(names.values()), 'or')}.")
