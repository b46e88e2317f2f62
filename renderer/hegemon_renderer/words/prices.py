"""Prices that rise as the game goes on."""

from hegemon_engine.rules.pace import next_rise
from hegemon_engine.view import View


def rise_note(view: View, inflation: int) -> str:
    """A sentence to follow a price, with its leading space. Empty if it will rise no more."""
    return f" Prices rise in turn {turn}." if inflation and (turn := next_rise(view)) else ""
