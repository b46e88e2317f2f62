"""Reminders, and reports for those who ask."""

from hegemon_bot.campaigns.ledger import Change


async def begin_turn(change: Change) -> None:
    """TODO(post)"""
