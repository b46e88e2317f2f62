"""Deleting what is stored of a person or a server."""

from datetime import datetime

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.turns import Turns


class Privacy:
    """TODO(keeper)"""

    def __init__(self, ledger: Ledger, archive: Archive, turns: Turns) -> None:
        self._ledger = ledger
        self._archive = archive
        self._turns = turns

    async def attend(self, serves: Serves) -> datetime | None:
        return None
