"""What the planner makes of red's side of a drawn game."""

from hegemon_engine.ai.planner import advise, plan
from hegemon_engine.model.game import Skill
from hegemon_engine.rules.draft import draft_of


def planned(game, kind=object, skill=Skill.NORMAL):
    return [order for order in plan(game.view("red"), skill) if isinstance(order, kind)]


def advised(game, kind=object, chosen=()):
    advice = advise(draft_of(game.view("red"), chosen))
    return [order for item in advice for order in item.orders if isinstance(order, kind)]


def play(game, turns):
    """Red plays as a rival, and nobody else moves. Gives the name of each event's type."""
    played = (game.play(red=planned(game)) for _ in range(turns) if not game.world.victory)
    return [type(event).__name__ for turn in played for event in turn.events]
