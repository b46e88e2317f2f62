"""Which campaign a task is working on, for the log to name, and the record of each turn's resolution."""

import logging
from contextvars import ContextVar
from datetime import datetime

from hegemon_bot.campaigns import metrics
from hegemon_bot.storage.rows.campaigns import Campaign, Pause

IN_HAND: ContextVar[tuple[int, int] | None] = ContextVar("in_hand", default=None)
"""The id and turn of the campaign that this task last had from the ledger."""

log = logging.getLogger(__name__)


def take_in_hand(campaign: Campaign) -> Campaign:
    IN_HAND.set((campaign.id, campaign.turn))
    return campaign


def note_turn(sealed: Campaign, stored: Campaign, began: datetime, now: datetime) -> None:
    """Call it once the outcome is committed."""
    take_in_hand(sealed)
    if stored.revision == sealed.revision:
        metrics.TURNS.labels("failed" if stored.pause is Pause.FAILED else "battle").inc()
        return
    seconds = (now - began).total_seconds()
    metrics.TURNS.labels("resolved").inc()
    metrics.TURN_TIME.observe(seconds)
    if sealed.deadline and sealed.deadline <= began:
        metrics.LATENESS.observe((now - sealed.deadline).total_seconds())
    log.info("The turn was resolved in %.2f s.", seconds)
