"""What outlives a campaign: its ending and chronicle, and its players' careers. Each server has its own."""

from collections import Counter
from dataclasses import dataclass, field

from hegemon_bot.campaigns.records.chronicles import Chronicles
from hegemon_bot.storage import records
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.records import Ending, Part, Rating, Result


@dataclass
class Career:
    """One person's in one server."""

    results: list[Result] = field(default_factory=list)
    """The oldest first."""
    rating: Rating | None = None
    rank: int = 0
    """Equals share one. The unrated have none."""

    @property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def merit(self) -> tuple[int, ...]:
        """Equal ratings are parted by wins, and then by campaigns left early. The unrated have none."""
        left = sum(result.part is Part.LEFT for result in self.results)
        return (self.rating.points, self.wins, -left) if self.rating else ()


class Records(Chronicles):
    async def ending(self, campaign: Campaign) -> tuple[Ending | None, list[Result]]:
        """With its players' results, the best first."""
        async with self._ledger.database.read() as connection:
            ending = await records.ending(connection, campaign.id)
            results = await records.results_of(connection, campaign.id)
        for edict in await self._archive.retitles(campaign):
            if ending and ending.names.get(edict.nation) == edict.old:
                ending.names[edict.nation] = edict.name
        return ending, results

    async def begun_in(self, guild_id: int) -> list[tuple[int, int]]:
        """The id and channel of each campaign: those under way, and then the last to end."""
        async with self._ledger.database.read() as connection:
            return await records.begun_in(connection, guild_id)

    async def careers(self, guild_id: int) -> dict[int, Career]:
        """By user, the highest rated first."""
        async with self._ledger.database.read() as connection:
            results = await records.results_in(connection, guild_id)
        careers: dict[int, Career] = {}
        for result in results:
            career = careers.setdefault(result.user_id, Career())
            career.results.append(result)
            career.rating = result.rating or career.rating
        ranks: dict[tuple[int, ...], int] = {}
        ranked = sorted(careers.items(), key=lambda each: each[1].merit, reverse=True)
        for rank, (_, career) in enumerate(ranked, 1):
            career.rank = ranks.setdefault(career.merit, rank) if career.rating else 0
        return dict(ranked)

    async def feats_of(self, guild_id: int, user_id: int) -> Counter[str]:
        """How often they have won each award."""
        async with self._ledger.database.read() as connection:
            return await records.feats_of(connection, guild_id, user_id)

    async def revision_of(self, campaign: Campaign, turn: int) -> int:
        """The one in which that turn was last opened, or the nearest."""
        lineage = await self._lineage(campaign)
        return lineage[min(max(turn - campaign.turn + len(lineage), 1), len(lineage)) - 1]

    async def is_replay(self, campaign: Campaign, revision: int) -> bool:
        """Whether a rollback made the revision."""
        async with self._ledger.database.read() as connection:
            return await records.is_replay(connection, campaign.id, revision)
