"""Hegemon in Discord. A handler translates, delegates to `campaigns` and replies; `app` lists the commands."""
