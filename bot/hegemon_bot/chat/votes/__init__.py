"""Votes, and the acts of a host."""

from hegemon_bot.chat.votes import log, office, timing, voting  # noqa: F401 - they add commands and routes
