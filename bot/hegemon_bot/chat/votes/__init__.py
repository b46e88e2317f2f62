"""Calling a vote, and casting a ballot."""

from hegemon_bot.chat.votes import voting  # noqa: F401 - it adds a command and routes
