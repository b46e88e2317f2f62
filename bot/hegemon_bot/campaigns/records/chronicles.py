"""A finished campaign's story and pictures. Each is made once, in workers and a little at a time, and then kept."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from enum import StrEnum
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy.exc import OperationalError

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.records import chronicle_jobs
from hegemon_bot.campaigns.records.censuses import Censuses
from hegemon_bot.campaigns.records.chronicle_jobs import Finale, Story
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage import games, records
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.saves.encoding import digest, pack, unpack
from hegemon_renderer.maps import Camera, Mark
from hegemon_renderer.media import PICTURES, Map, Medium
from hegemon_renderer.pictures import Picture
from hegemon_renderer.scene.cards.trends import Trend
from hegemon_renderer.scene.timelapse import Still
from hegemon_renderer.timelapses import MOST_FRAMES, evenly
from hegemon_renderer.words.awards import Tally
from hegemon_renderer.words.chronicle import Moment

T = TypeVar("T")

RECORDS_AT_ONCE, WORLDS_AT_ONCE = 25, 7

log = logging.getLogger(__name__)


class Plate(StrEnum):
    """One of a chronicle's pictures."""

    TIMELAPSE = "timelapse"
    SCORES = "scores"
    PEOPLE = "people"
    POWER = "power"
    MAP = "map"


def require_ended(campaign: Campaign) -> None:
    if campaign.phase is not Phase.ENDED:
        raise CampaignError(f"{campaign.name} is not over. Its chronicle is written when it ends.")
    if not campaign.revision:
        raise CampaignError(f"{campaign.name} was called off before it began, so it has no chronicle.")


class Chronicles:
    """All of it is refused until the campaign has ended."""

    def __init__(self, ledger: Ledger, archive: Archive, workers: Workers) -> None:
        self._ledger = ledger
        self._archive = archive
        self._workers = workers
        self._censuses = Censuses(ledger, archive, workers)
        self._writing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def story(self, campaign: Campaign) -> Story | None:
        """None if it cannot be written. It is tried again when it is next asked for."""
        return await self._kept(campaign, "story", Story, lambda: self._write(campaign))

    async def plate(self, campaign: Campaign, plate: Plate) -> Picture | None:
        """None if it cannot be drawn."""
        return await self._kept(campaign, plate, Picture, lambda: self._draw(campaign, plate))

    async def unveiled_map(
        self,
        campaign: Campaign,
        nation: NationId,
        camera: Camera,
        marks: tuple[Mark, ...] = (),
        medium: Medium = PICTURES,
    ) -> Map:
        require_ended(campaign)
        return await self._workers.run(
            chronicle_jobs.unveiled_map, await self._finale(campaign), nation, camera, marks, medium
        )

    async def _kept(self, campaign: Campaign, name: str, kind: type[T], make: Callable[[], Awaitable[T]]) -> T | None:
        require_ended(campaign)
        async with self._writing.setdefault(campaign.id, asyncio.Lock()):
            try:
                edition = digest(await self._archive.retitles(campaign))
                async with self._ledger.database.read() as connection:
                    data = await records.part(connection, campaign.id, name, edition)
                if data:
                    return unpack(data, kind)
                made = await make()
                async with self._ledger.changing(campaign.id) as change:
                    await records.put_part(change.connection, campaign.id, name, edition, pack(made))
                    if isinstance(made, Story):
                        winners = {award.feat: award.nation for award in made.awards}
                        await records.put_awards(change.connection, campaign.id, winners)
            except OperationalError:
                # The database will be back, and a chronicle posted now would lack this part for good.
                raise
            except Exception:
                log.exception("The chronicle of campaign %d goes without its %s.", campaign.id, name)
                return None
        return made

    async def _write(self, campaign: Campaign) -> Story:
        """Players vie for the awards among themselves. One who plays alone vies with the rivals."""
        finale = await self._finale(campaign)
        moments: list[Moment] = []
        done: Tally = Counter()
        for revisions in _in_lots(await self._lineage(campaign), RECORDS_AT_ONCE):
            async with self._ledger.database.read() as connection:
                lot = await records.turn_records(connection, campaign.id, revisions)
            found, counted = await self._workers.run(chronicle_jobs.sift, finale.ruleset, lot, finale.names, batch=True)
            moments += found
            done += counted
        played = await self._played(campaign)
        return await self._workers.run(
            chronicle_jobs.write, finale, moments, done, played if played[1:] else [], batch=True
        )

    async def _draw(self, campaign: Campaign, plate: Plate) -> Picture:
        finale = await self._finale(campaign)
        if plate is Plate.MAP:
            return await self._workers.run(chronicle_jobs.whole_map, finale, batch=True)
        if plate is Plate.TIMELAPSE:
            return await self._workers.run(chronicle_jobs.timelapse, finale, await self._past(campaign), batch=True)
        counts, played = (
            await self._censuses.past(campaign, NOBODY, Trend(plate), batch=True),
            await self._played(campaign),
        )
        return await self._workers.run(chronicle_jobs.chart, finale, counts, Trend(plate), played, batch=True)

    async def _past(self, campaign: Campaign) -> list[Still]:
        past = []
        for revisions in _in_lots(evenly(await self._lineage(campaign), MOST_FRAMES), WORLDS_AT_ONCE):
            async with self._ledger.database.read() as connection:
                worlds = [(await games.turn(connection, campaign.id, each)).world for each in revisions]
            past += await self._workers.run(chronicle_jobs.stills, worlds, batch=True)
        return past

    async def _finale(self, campaign: Campaign) -> Finale:
        ruleset, turn = await self._archive.packed_rules(campaign), await self._archive.packed_turn(campaign)
        return Finale(ruleset, turn.world, await self._archive.retitles(campaign))

    async def _lineage(self, campaign: Campaign) -> list[int]:
        async with self._ledger.database.read() as connection:
            return await games.lineage(connection, campaign.id, campaign.revision)

    async def _played(self, campaign: Campaign) -> list[NationId]:
        """The nations that ended in a person's hands."""
        async with self._ledger.database.read() as connection:
            fallen = {tenure.nation for tenure in await records.tenures_in(connection, campaign.id) if tenure.fell}
        return sorted(campaign.played | fallen)


def _in_lots(revisions: list[int], size: int) -> Iterator[list[int]]:
    return (revisions[start : start + size] for start in range(0, len(revisions), size))
