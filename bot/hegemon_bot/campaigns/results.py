"""Placings and ratings."""

from hegemon_bot.campaigns import jobs
from hegemon_bot.campaigns.ledger import Change


async def conclude(change: Change, outcome: jobs.Outcome) -> None:
    """TODO(after)"""
