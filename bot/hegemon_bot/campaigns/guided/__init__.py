"""The guided game: an ordinary solo game, on a map and a variant of Epochs that are made for its lessons."""

from functools import cache
from importlib.resources import files

from hegemon_bot.campaigns.lobby.options import Options
from hegemon_engine.model.game import Entrant, Fog, Skill
from hegemon_engine.ruleset.custom import read_ruleset
from hegemon_engine.ruleset.map_files import with_map
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

NAME, MAP = "Early Epochs", "first_steps"
OPTIONS = Options(map=MAP, nations=2, turns=0, fog=Fog.DARK, skill=Skill.EASY)
PUPIL = Entrant(city="rome")


@cache
def guided_rules() -> Ruleset:
    """Slow the first time."""
    variant, drawing = (files(__name__) / f"{MAP}.{kind}" for kind in ("toml", "map"))
    return with_map(read_ruleset(variant.name, variant.read_bytes()), drawing.name, drawing.read_bytes())


def is_guided(view: View) -> bool:
    """The world itself says so, and so a game is still guided after it is exported and imported."""
    return view.terms.map == MAP and view.rules.name == NAME
