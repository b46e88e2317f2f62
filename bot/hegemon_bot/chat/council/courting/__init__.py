"""Winning and keeping cities by their loyalty."""
