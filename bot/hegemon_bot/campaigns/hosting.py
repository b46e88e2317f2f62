"""A host's acts."""

from hegemon_bot.campaigns.archive import Archive
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.turns import Turns


class Hosting:
    """TODO(host)"""

    def __init__(self, ledger: Ledger, archive: Archive, turns: Turns) -> None:
        self._ledger = ledger
        self._archive = archive
        self._turns = turns
