"""Starts lobbies on their dates."""

import logging
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy.exc import DBAPIError

from hegemon_bot.campaigns.background import BackgroundTasks
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.lobby.lobby import Lobby
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.storage import timing
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_engine.model.game import SetupError

PATIENCE = timedelta(hours=1)
"""Turns shorter than this are played at one sitting, for which nobody waits longer."""

log = logging.getLogger(__name__)


class StartDates:
    """A lobby that cannot start loses its date and stays open, and its host is told once."""

    def __init__(self, ledger: Ledger, lobby: Lobby) -> None:
        self._ledger = ledger
        self._lobby = lobby
        self._tasks: BackgroundTasks[int] = BackgroundTasks()

    async def attend(self, serves: Serves) -> datetime | None:
        now = self._ledger.clock()
        async with self._ledger.database.read() as connection:
            dated = await timing.dated_lobbies(connection)
        for campaign_id, guild_id, date in dated:
            if date <= now and serves(guild_id):
                self._tasks.start(campaign_id, partial(self._open, campaign_id, date))
        return min((date for *_, date in dated if date > now), default=None)

    async def stop(self) -> None:
        await self._tasks.stop()

    async def _open(self, campaign_id: int, date: datetime) -> None:
        """Whenever the lobby changes while its world is being made, it is looked at anew."""
        while _is_set_for(campaign := await self._ledger.get(campaign_id), date):
            if hindrance := await self._try(campaign, self._ledger.clock() - date):
                async with self._ledger.changing(campaign_id) as change:
                    if change.campaign.seats == campaign.seats and _is_set_for(change.campaign, date):
                        await change.update(starts_at=None)
                        await change.announce(
                            f"{campaign.name} did not start on its date. {hindrance} "
                            "It stays open: press Start on its card, or Set up for a new date.",
                            calls_host=True,
                        )

    async def _try(self, campaign: Campaign, late: timedelta) -> str:
        """Says what stands in the way, if anything does."""
        if not campaign.seats:
            return "Nobody had joined."
        if late > PATIENCE > read_schedule(campaign.schedule).period:
            return "The bot was away, and its turns are too short to begin unwatched."
        try:
            await self._lobby.begin(campaign, f"{campaign.name} has started, as arranged.")
        except DBAPIError:
            raise
        except SetupError as error:
            return str(error)
        except Exception:
            log.exception("The world of campaign %d could not be made.", campaign.id)
            return "Its world could not be made: whoever runs the bot has the cause in its log."
        return ""


def _is_set_for(campaign: Campaign, date: datetime) -> bool:
    return campaign.phase is Phase.LOBBY and campaign.starts_at == date
