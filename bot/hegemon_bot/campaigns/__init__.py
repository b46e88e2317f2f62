"""Lobbies, orders, turns, the clock and the outbox. Nothing here knows of Discord. Start at `service.Campaigns`."""
