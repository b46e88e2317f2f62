"""The counts behind the charts. A few stored turns stand for all, and each is counted once."""

from collections.abc import Sequence

from cachetools import LRUCache

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.records import census_jobs
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage import games
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_renderer.scene.cards.trends import Census, Trend

MOST_COUNTED, WORLDS_AT_ONCE = 32, 8


def sampled(lineage: Sequence[int]) -> list[int]:
    """Every turn, or every second, fourth... and the last. So a new turn adds one, and never shifts the others."""
    stride = 1
    while len(lineage) > MOST_COUNTED * stride:
        stride *= 2
    return list(dict.fromkeys([*lineage[::stride], *lineage[-1:]]))


class Censuses:
    def __init__(self, ledger: Ledger, archive: Archive, workers: Workers) -> None:
        self._ledger = ledger
        self._archive = archive
        self._workers = workers
        self._counted: LRUCache[tuple[int, int, NationId, bool], Census] = LRUCache(4096)

    async def past(self, campaign: Campaign, nation: NationId, trend: Trend, *, batch: bool = False) -> list[Census]:
        """As the nation knew it, oldest first. Scores are the same for all, and so is everything after the end."""
        ended = campaign.phase is Phase.ENDED
        viewer = NOBODY if ended or trend is Trend.SCORES else nation
        revisions = sampled(await self._ledger.lineage(campaign))
        found = {each: known for each in revisions if (known := self._counted.get((campaign.id, each, viewer, ended)))}
        missing, ruleset = [each for each in revisions if each not in found], await self._archive.packed_rules(campaign)
        for start in range(0, len(missing), WORLDS_AT_ONCE):
            lot = missing[start : start + WORLDS_AT_ONCE]
            async with self._ledger.database.read() as connection:
                worlds = [(await games.turn(connection, campaign.id, each)).world for each in lot]
            counted = await self._workers.run(census_jobs.count, ruleset, worlds, viewer, ended, batch=batch)
            for revision, census in zip(lot, counted, strict=True):
                found[revision] = self._counted[campaign.id, revision, viewer, ended] = census
        # Imported turns that could not be replayed all hold the world that was imported.
        return list({found[each].turn: found[each] for each in revisions}.values())
