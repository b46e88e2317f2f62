"""Plays the games whose turns become the campaigns. No two campaigns begin from the same world."""

import asyncio
import random
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_engine import load_ruleset
from hegemon_engine.model.game import Entrant, Setup, Skill
from hegemon_engine.saves.encoding import pack

NATIONS = 8
RULESETS = ("epochs", "epochs", "epochs", "realms")
"""The games go round these."""


class Game(NamedTuple):
    ruleset: bytes
    secret: bytes
    last_turn: int
    revisions: list[jobs.Outcome]
    """From the first world to the one in which it is over."""


class Position(NamedTuple):
    game: Game
    turn: int


async def play_games(positions: int, turns: int, played: Callable[[int], None]) -> list[Game]:
    """Rivals play whole games until there are enough turns. `played` hears how many there are so far."""
    games: dict[int, Game] = {}
    seeds, promised, done = count(), 0, 0

    async def play(workers: Workers) -> None:
        nonlocal promised, done
        while promised < positions:
            promised += turns
            seed = next(seeds)
            ruleset, secret = pack(load_ruleset(RULESETS[seed % len(RULESETS)])), f"hegemon load {seed}".encode()
            line = [await workers.run(jobs.make_world, ruleset, Setup((Entrant(),) * NATIONS, turns), secret)]
            while not line[-1].over:
                line.append(await workers.run(_next_turn, ruleset, line[-1]))
                played(done := done + 1)
            games[seed] = Game(ruleset, secret, turns, line)
            promised -= turns - (len(line) - 1)

    with Workers() as workers:
        await asyncio.gather(*(play(workers) for _ in range(workers.size)))
    return [games[seed] for seed in sorted(games)]


def _next_turn(ruleset: bytes, last: jobs.Outcome) -> jobs.Outcome:
    rivals = dict.fromkeys(range(1, NATIONS + 1), Skill.NORMAL)
    outcome = jobs.resolve_turn(ruleset, last.world, last.link, {}, {**rivals}, None)
    assert isinstance(outcome, jobs.Outcome)
    return outcome


def choose(games: list[Game], wanted: int) -> list[Position]:
    """Evenly from first turns to last, and shuffled, so that a cache seldom meets the same land twice running."""
    every = [Position(game, turn) for game in games for turn in range(1, len(game.revisions))]
    every.sort(key=lambda position: position.turn)
    chosen = [every[(2 * number + 1) * len(every) // (2 * wanted)] for number in range(wanted)]
    random.Random(1).shuffle(chosen)
    return chosen
