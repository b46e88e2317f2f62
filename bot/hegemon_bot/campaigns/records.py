"""Chronicles, histories, profiles and leaderboards."""

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.workers import Workers
from hegemon_bot.storage import records
from hegemon_bot.storage.rows.campaigns import Campaign


class Records:
    def __init__(self, ledger: Ledger, archive: Archive, workers: Workers) -> None:
        self._ledger = ledger
        self._archive = archive
        self._workers = workers

    async def is_replay(self, campaign: Campaign, revision: int) -> bool:
        """Whether a rollback made the revision."""
        async with self._ledger.database.read() as connection:
            return await records.is_replay(connection, campaign.id, revision)
