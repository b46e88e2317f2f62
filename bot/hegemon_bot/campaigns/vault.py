"""Rollbacks, exports, imports and named saves."""

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.turns import Turns
from hegemon_bot.campaigns.workers import Workers


class Vault:
    """TODO(vault)"""

    def __init__(self, ledger: Ledger, archive: Archive, turns: Turns, workers: Workers) -> None:
        self._ledger = ledger
        self._archive = archive
        self._turns = turns
        self._workers = workers
