"""Calls the host when a mod fails, and everybody when one is switched off."""

from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.workers.jobs import Outcome
from hegemon_engine.model.mods import MOST_FAILURES


async def tell(change: Change, outcome: Outcome) -> None:
    """In the transaction that stores the turn, and so once. A solo player has it in their report."""
    campaign = change.campaign
    for title, failure in () if campaign.solo else outcome.mod_failures:
        if failure.failures < MOST_FAILURES:
            await change.announce(
                f"The mod {title} failed in turn {campaign.turn}, at {failure.hook}. {failure.reason} "
                f"The turn went on without that call. This is failure {failure.failures}, "
                f"and at {MOST_FAILURES} it is switched off.",
                calls_host=True,
            )
        else:
            await change.announce(
                f"The mod {title} is switched off for the rest of {campaign.name}: it has failed {MOST_FAILURES} "
                f"times, last at {failure.hook}. {failure.reason} What it did before stands.",
                calls_host=True,
                mentions=sorted({seat.user_id for seat in campaign.active_seats}),
            )
