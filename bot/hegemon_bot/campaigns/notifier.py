"""Players' settings, and their reminders."""

from datetime import datetime

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.ledger import Ledger


class Notifier:
    """TODO(post)"""

    def __init__(self, ledger: Ledger, archive: Archive) -> None:
        self._ledger = ledger
        self._archive = archive

    async def attend(self, serves: Serves) -> datetime | None:
        return None
