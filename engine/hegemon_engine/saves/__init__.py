"""Stored games: encoding, upgrades, the chain of turns, and verifying it."""
