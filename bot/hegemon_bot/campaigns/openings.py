"""Starts lobbies on their dates."""

from datetime import datetime

from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.lobby import Lobby


class Openings:
    """TODO(lobby)"""

    def __init__(self, ledger: Ledger, lobby: Lobby) -> None:
        self._ledger = ledger
        self._lobby = lobby

    async def attend(self, serves: Serves) -> datetime | None:
        return None
