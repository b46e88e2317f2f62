"""Stored games: encoding, the chain of turns, and verifying it."""
