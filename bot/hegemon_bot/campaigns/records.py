"""Chronicles, histories, profiles and leaderboards."""

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.workers import Workers


class Records:
    """TODO(after)"""

    def __init__(self, ledger: Ledger, archive: Archive, workers: Workers) -> None:
        self._ledger = ledger
        self._archive = archive
        self._workers = workers
