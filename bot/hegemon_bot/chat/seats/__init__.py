"""Watching, substitutes, latecomers, days away, and lent and shared seats."""

from hegemon_bot.chat.seats import covering, following, joining, replacing  # noqa: F401 - they add commands and routes
