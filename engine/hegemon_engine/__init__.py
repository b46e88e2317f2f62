"""The rules of Hegemon: pure, deterministic, and ignorant of Discord.

>>> from hegemon_engine import Entrant, Setup, Skill, load_ruleset, new_game, plan, resolve, view_for
>>> rules = load_ruleset("epochs")
>>> world = new_game(rules, Setup((Entrant("romans"), Entrant()), last_turn=3), secret=b"keep this private")
>>> while not world.victory:
...     orders = {nation: plan(view_for(world, nation, rules), Skill.NORMAL) for nation in world.standings}
...     world, events = resolve(world, orders, rules)
>>> world.victory.kind
'score'

A player's orders go into a draft, which answers each at once:

>>> from hegemon_engine import apply_sheet, draft_of
>>> world = new_game(rules, Setup((Entrant("romans"), Entrant())), secret=b"keep this private")
>>> draft, answers = apply_sheet(draft_of(view_for(world, 1, rules)), "research pottery")
>>> [(order.kind, order.goal) for order in draft.orders]
[('research', 'pottery')]

These names are public, as far as docs/python.md describes them. Every module below this one is private.
"""

from hegemon_engine.ai.planner import advise, plan
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.base import FREE, NOBODY, Refusal
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.model.events import Event, events_for
from hegemon_engine.model.game import Entrant, Fog, Setup, SetupError, Skill
from hegemon_engine.model.orders import Order, make_order
from hegemon_engine.mods.loading import ModError, read_mod, with_mods
from hegemon_engine.notation.sheets import Accepted, Refused, apply_sheet, write_sheet
from hegemon_engine.rules.draft import Draft, Preview, check, draft_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.ruleset.custom import read_ruleset
from hegemon_engine.ruleset.loading import RulesetError, load_ruleset
from hegemon_engine.ruleset.map_files import with_map
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import SaveError, digest, pack, unpack
from hegemon_engine.saves.games import SavedGame, seeded_game, verify
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import RULES_VERSION, Resolved, resolve
from hegemon_engine.view import View
from hegemon_engine.world import World
from hegemon_engine.worldgen.game import new_game

# fmt: off
__all__ = [  # noqa: RUF022
    "Ruleset", "RulesetError", "load_ruleset", "read_ruleset", "with_map",
    "ModError", "read_mod", "with_mods",
    "Entrant", "Fog", "Setup", "SetupError", "World", "new_game",
    "FREE", "NOBODY", "UNIT", "View", "view_for", "forecast",
    "Draft", "Order", "Preview", "Refusal", "check", "draft_of", "make_order",
    "Accepted", "Refused", "apply_sheet", "write_sheet",
    "Skill", "advise", "plan",
    "RULES_VERSION", "Choice", "Event", "NeedsChoice", "Resolved", "events_for", "resolve",
    "SaveError", "SavedGame", "digest", "pack", "seeded_game", "unpack", "verify",
]
# fmt: on
