"""Sealing a turn, resolving it and opening the next."""
