"""Where attached files are checked. However many arrive, they take up one worker, and each only for a while."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from cachetools import LRUCache
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.limits import Limits
from hegemon_bot.campaigns.modding import assembly
from hegemon_bot.campaigns.modding.assembly import Recipe, Trial
from hegemon_bot.campaigns.modding.custom_content import FORBIDDEN, pieces_in
from hegemon_bot.campaigns.workers.pool import WorkerLostError, Workers
from hegemon_bot.storage import uploads
from hegemon_bot.storage.database import Database
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.uploads import MAP, RULESET, Upload, mod_slot
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import pack
from hegemon_renderer.pictures import Picture

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

PATIENCE = 45.0
"""Seconds."""


class FileChecker:
    def __init__(self, database: Database, workers: Workers, limits: Limits, *, allowed: bool) -> None:
        self.allowed = allowed
        self._database = database
        self._workers = workers
        self._bench = asyncio.Lock()
        self._limits = limits
        self._pictures: LRUCache[bytes, Picture] = LRUCache(8)
        self._changes: LRUCache[bytes, list[str]] = LRUCache(8)

    def require_allowed(self) -> None:
        if not self.allowed:
            raise CampaignError(f"{FORBIDDEN}. Play by those that come with it, or run a bot yourself.")

    async def assemble(self, user_id: int, recipe: Recipe) -> bytes:
        return await self._run(user_id, assembly.assemble, recipe)

    async def try_out(self, user_id: int, recipe: Recipe, filename: str, data: bytes) -> Trial:
        self.require_allowed()
        assembly.check_size(filename, len(data))
        return await self._run(user_id, assembly.try_out, recipe, filename, data)

    async def set_aside(self, user_id: int, file: Upload) -> None:
        """Until they use it, or have another checked."""
        async with self._database.write(user_id) as connection:
            await uploads.put_trial(connection, user_id, file)

    async def take_up(self, user_id: int, mark: str) -> Upload:
        """The file that they `set_aside`, if it is the one with this mark."""
        self.require_allowed()
        async with self._database.read() as connection:
            file = await uploads.trial(connection, user_id)
        if not file or file.mark != mark:
            raise CampaignError("That file has been used, or you have had another checked since. Attach it again.")
        return file

    async def picture(self, rules: bytes) -> Picture:
        """Of the map that these packed rules bring."""
        if (picture := self._pictures.get(rules)) is None:
            picture = self._pictures[rules] = await self._workers.run(assembly.map_picture, rules)
        return picture

    async def changes(self, rules: bytes) -> list[str]:
        if (changes := self._changes.get(rules)) is None:
            changes = self._changes[rules] = await self._workers.run(assembly.changes, rules)
        return list(changes)

    async def _run(self, user_id: int, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            with self._limits.one_file_at_a_time(user_id):
                async with self._bench, asyncio.timeout(PATIENCE):
                    return await self._workers.run(job, *arguments)
        except (TimeoutError, WorkerLostError):
            raise CampaignError(
                f"The files could not be checked within {PATIENCE:g} seconds, so nothing was changed. "
                "Make them smaller, or try again when the bot is less busy."
            ) from None


async def files_of(connection: AsyncConnection, campaign: Campaign, rules: Ruleset) -> tuple[Upload, ...]:
    """A save holds only what its files made, so for an imported game they are taken from its rules."""
    if not campaign.imported:
        return await uploads.held(connection, campaign_id=campaign.id)
    slot = next((piece.slot for piece in pieces_in(rules) if piece.slot in (RULESET, MAP)), None)
    whole = [Upload(slot, "", pack(replace(rules, mods=())))] if slot else []
    return (*whole, *(Upload(mod_slot(mod.name), f"{mod.name}.wasm", mod.code) for mod in rules.mods))
