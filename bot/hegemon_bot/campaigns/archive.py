"""A campaign's rules and stored turns, as one nation may know them. What is stored never changes, so it is cached.

Pending edicts are laid over it: a new name over every turn, and a shelter over the open one.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar, TypeVarTuple

from cachetools import LRUCache

from hegemon_bot.campaigns import edicts
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage import games
from hegemon_bot.storage.database import Database
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Proposal
from hegemon_engine.model.edicts import Edict, Retitle, Shelter
from hegemon_engine.model.events import Event, events_for
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.draft import Draft
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import pack, unpack
from hegemon_engine.saves.record import TurnRecord
from hegemon_engine.systems.names import retitled_events
from hegemon_engine.view import View

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Archive:
    """Pass `NOBODY` as the nation for what the public knows. A revision defaults to the campaign's present one."""

    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self._rulesets: LRUCache[str, bytes] = LRUCache(16)
        self._turns: LRUCache[tuple[int, int], games.StoredTurn] = LRUCache(128)
        self._views: LRUCache[tuple[int, int, NationId, tuple[Edict, ...]], View] = LRUCache(128)
        self._records: LRUCache[tuple[int, int], TurnRecord] = LRUCache(64)

    async def rules(self, campaign: Campaign) -> Ruleset:
        """The campaign's own copy, whatever has been installed since."""
        return jobs.rules_in(await self.packed_rules(campaign))

    async def view(self, campaign: Campaign, nation: NationId, revision: int | None = None) -> View:
        """As the revision began, before any order."""
        binding = await self._binding(campaign, revision)
        key = (campaign.id, revision or campaign.revision, nation, binding)
        if (view := self._views.get(key)) is None:
            ruleset, turn = await self.packed_rules(campaign), await self.packed_turn(campaign, revision)
            view = self._views[key] = await asyncio.to_thread(jobs.view_in, ruleset, turn.world, nation, binding)
        return view

    async def coast(self, campaign: Campaign) -> str:
        """The whole world's, whatever the fog."""
        ruleset, turn = await self.packed_rules(campaign), await self.packed_turn(campaign)
        return await self._workers.run(jobs.coast_in, ruleset, turn.world)

    async def events(self, campaign: Campaign, nation: NationId, revision: int | None = None) -> list[Event]:
        """What the nation learnt from the turn that led to the revision. Nothing led to the first."""
        record = await self._record(campaign, revision)
        return retitled_events(events_for(record.events, nation), await self.retitles(campaign)) if record else []

    async def orders(self, campaign: Campaign, nation: NationId, revision: int | None = None) -> tuple[Order, ...]:
        """The nation's own in the turn that led to the revision, whoever gave them."""
        record = await self._record(campaign, revision)
        return record.orders.get(nation, ()) if record else ()

    async def retitles(self, campaign: Campaign) -> list[Retitle]:
        """Whoever reads a packed turn applies these before showing anything of it."""
        return [edict for edict in await self._binding(campaign, None) if isinstance(edict, Retitle)]

    async def _binding(self, campaign: Campaign, revision: int | None) -> tuple[Edict, ...]:
        """Read afresh each time, because another process may have decreed one."""
        async with self._database.read() as connection:
            pending = await edicts.pending(connection, campaign.id)
        is_open = revision in (None, campaign.revision) and campaign.under_way
        return tuple(each for each in pending.values() if isinstance(each, Retitle | Shelter if is_open else Retitle))

    async def _record(self, campaign: Campaign, revision: int | None) -> TurnRecord | None:
        key = (campaign.id, revision or campaign.revision)
        if (record := self._records.get(key)) is None and (data := (await self.packed_turn(campaign, revision)).record):
            record = self._records[key] = await asyncio.to_thread(unpack, data, TurnRecord)
        return record

    async def study(
        self,
        campaign: Campaign,
        nation: NationId,
        job: Callable[[Draft, *Arguments], T],
        *arguments: *Arguments,
        orders: Sequence[Order] = (),
        offers: tuple[Proposal, ...] | None = None,
        revision: int | None = None,
        batch: bool = False,
    ) -> T:
        """Calls `job(draft, *arguments)` in a worker, with the nation's draft under these orders.

        The job must be a module-level function, best in a module that imports neither discord.py nor SQLAlchemy.
        Its arguments and its result are pickled. `offers` take the place of those with which the turn began.
        """
        ruleset, turn = await self.packed_rules(campaign), await self.packed_turn(campaign, revision)
        sheet, binding = pack(tuple(orders)), await self._binding(campaign, revision)
        return await self._workers.run(
            jobs.study, ruleset, turn.world, nation, sheet, offers, job, arguments, binding, batch=batch
        )

    async def packed_rules(self, campaign: Campaign) -> bytes:
        if (ruleset := self._rulesets.get(campaign.ruleset)) is None:
            async with self._database.read() as connection:
                ruleset = self._rulesets[campaign.ruleset] = await games.ruleset(connection, campaign.ruleset)
        return ruleset

    async def packed_turn(self, campaign: Campaign, revision: int | None = None) -> games.StoredTurn:
        """The whole world, secrets and all: for workers, never for a front end."""
        key = (campaign.id, revision or campaign.revision)
        if (turn := self._turns.get(key)) is None:
            async with self._database.read() as connection:
                turn = self._turns[key] = await games.turn(connection, *key)
        return turn
