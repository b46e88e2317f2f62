"""Asks each adviser in turn."""

from hegemon_engine.model.game import Skill
from hegemon_engine.model.orders import Order
from hegemon_engine.view import View


def plan(view: View, skill: Skill) -> tuple[Order, ...]:
    """A rival's orders for the turn."""
    return ()
