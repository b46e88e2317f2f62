"""Seeded games on generated maps, in which the planner's orders are mixed with random ones of every kind.

`python -m tests.support.games NAME...` prints each game's digest.
"""

import sys
from functools import cache
from random import Random
from typing import NamedTuple

from hegemon_engine.ai.planner import plan
from hegemon_engine.model.deals import Decline, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce
from hegemon_engine.model.game import Entrant, Fog, Setup, Skill
from hegemon_engine.model.incidents import Decide
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Decree, Liberate, Rebel, Sue
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import digest
from hegemon_engine.saves.games import seeded_game
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import resolve
from hegemon_engine.world import World
from tests.support.random_orders import MAKERS, random_sheet
from tests.support.stirring import entangle, eventful, stir

NATIONS, RANDOM_ORDERS = 4, 16
TURNS = {"calm": 6, "stirred": 8, "entangled": 10}
GAMES = (
    *("epochs-rumour-calm-1", "epochs-dark-stirred-2", "realms-rumour-stirred-4"),
    *("epochs-rumour-entangled-6", "realms-dark-entangled-7"),
)
"""Ruleset, fog, mood and seed. Any other such name is a game too."""
WITH_SOLO = (*GAMES, "conqueror-open-calm-5")
"""For what holds of a nation alone as well."""
DEALINGS = (Propose, Decree, CallAlly, Spy, Spy, Bribe, Propaganda, Court, Aid, Decide)
PARTINGS = (Rebel, Sue, Decline, Liberate, Renounce, DeclareWar)
"""Entangled nations try their dealings in every turn, and one way of parting in each turn from the fourth."""


class Step(NamedTuple):
    """One turn of a generated game. Tests share it, so they copy a world before changing it."""

    rules: Ruleset
    world: World
    orders: dict
    after: World
    events: tuple


def opening(name):
    ruleset, fog, mood, seed = name.split("-")
    rules, nations = load_ruleset(ruleset), NATIONS
    if mood == "entangled":
        rules, nations = eventful(rules), 5
    game = seeded_game(rules, Setup((Entrant(),) * min(nations, rules.contest.nations[1]), 30, Fog(fog)), int(seed))
    if mood != "calm":
        {"stirred": stir, "entangled": entangle}[mood](game.first, game.rules, Random(name))
    return game


def kinds_for(name, played, random):
    """The kinds of order that a nation tries in a turn, and how hard. Ties are left alone until they have been used."""
    kinds = random.sample(list(MAKERS), len(MAKERS))
    if "entangled" not in name:
        kinds = [kind for kind in kinds if kind is not Sue or played > 5]
        return (kinds, 8) if played in (0, 2) else (kinds[:RANDOM_ORDERS], 1)
    others = [kind for kind in kinds if kind not in (*PARTINGS, *DEALINGS)]
    return [*others[: RANDOM_ORDERS // 2], *DEALINGS, *PARTINGS[max(0, played - 3) : max(0, played - 2)]], 6


def sheets(name, played, world, rules, random):
    views = [view_for(world, number, rules) for number in world.standings]
    drafts = [draft_of(view, plan(view, random.choice(list(Skill)))) for view in views]
    return {draft.view.nation.id: random_sheet(draft, random, *kinds_for(name, played, random)) for draft in drafts}


@cache
def steps(name):
    game, random, played = opening(name), Random(name), []
    world = game.world
    while len(played) < TURNS[name.split("-")[2]] and not world.victory:
        orders = sheets(name, len(played), world, game.rules, random)
        played.append(Step(game.rules, world, orders, *resolve(world, orders, game.rules)))
        world = played[-1].after
    return played


def digest_of(name):
    return digest(steps(name))


if __name__ == "__main__":
    print(*map(digest_of, sys.argv[1:]))
