import os
import subprocess
import sys
from random import Random

import pytest

from hegemon_engine.ai.planner import plan
from hegemon_engine.model.game import Skill
from hegemon_engine.model.orders import Order
from hegemon_engine.saves.encoding import digest, pack, unpack
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import resolve
from hegemon_engine.world import World
from tests.support.disguises import renumbered
from tests.support.games import GAMES, WITH_SOLO, digest_of, steps
from tests.support.scenario import check_invariants

every_game = pytest.mark.parametrize("game", GAMES)


def seatings(step, random):
    """Another seat for every nation."""
    seats = list(step.world.standings)
    while any(map(int.__eq__, seats, moved := random.sample(seats, len(seats)))):
        pass
    return dict(zip(seats, moved, strict=True))


@pytest.mark.parametrize("game", WITH_SOLO)
def test_every_turn_leaves_a_sound_world(game):
    for step in steps(game):
        check_invariants(step.after, step.rules)


@pytest.mark.parametrize("game", WITH_SOLO)
def test_a_stored_turn_gives_the_same_digest_in_whatever_order_the_sheets_came(game):
    random = Random(game)
    for rules, world, orders, after, events in steps(game):
        stored = unpack(pack(world), World)
        shuffled = unpack(pack(dict(random.sample(list(orders.items()), len(orders)))), dict[int, tuple[Order, ...]])
        assert digest(resolve(stored, shuffled, rules)) == digest((after, events)), f"turn {world.turn}"
        assert stored == world, "resolving changed the world that it was given"


def test_another_process_with_another_hash_seed_makes_plans_and_plays_the_same_games(pytestconfig):
    games = [game for game in GAMES if "dark" in game]
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    command = [sys.executable, "-m", "tests.support.games", *games]
    printed = subprocess.check_output(
        command, cwd=pytestconfig.rootpath, env=os.environ | {"PYTHONHASHSEED": hash_seed}
    )
    assert printed.decode().split() == [digest_of(game) for game in games]


@every_game
def test_renumbering_the_nations_changes_no_outcome(game):
    random = Random(game)
    for step in steps(game):
        seats = seatings(step, random)
        orders = {seats[nation]: renumbered(sheet, seats) for nation, sheet in step.orders.items()}
        after, events = resolve(renumbered(step.world, seats), orders, step.rules)
        assert sorted(map(repr, renumbered(events, {}))) == sorted(map(repr, renumbered(step.events, seats)))
        assert renumbered(after, {}) == renumbered(step.after, seats), f"turn {step.world.turn}"


@every_game
def test_renumbering_the_nations_changes_no_rivals_plan(game):
    random = Random(game)
    for step in steps(game)[::3]:
        seats = seatings(step, random)
        moved = renumbered(step.world, seats)
        for nation, seat in seats.items():
            here = renumbered(plan(view_for(step.world, nation, step.rules), Skill.HARD), seats)
            there = plan(view_for(moved, seat, step.rules), Skill.HARD)
            assert sorted(map(repr, there)) == sorted(map(repr, here)), f"turn {step.world.turn}"
