"""Turns: every nation's view, its planning, and resolution."""

from collections.abc import Iterator
from statistics import mean

from msgspec import Struct

from hegemon_bot.cli.bench.war_worlds import found_more
from hegemon_bot.cli.game_files import make_game
from hegemon_bot.cli.output import progress
from hegemon_bot.cli.simulate import Moment, play_out
from hegemon_engine.model.game import Fog
from hegemon_engine.saves.games import SavedGame

SEED, STRETCH = 1, 10


class TurnTimes(Struct):
    """A stretch of turns: their mean and their slowest, and what stood on the map after the last."""

    ruleset: str
    nations: int
    size: str
    first_turn: int
    last_turn: int
    cities: int
    armies: int
    cpu_ms: float
    slowest_ms: float


def time_game(
    ruleset: str, nations: int, turns: int, size: str = "", cities: int = 0
) -> tuple[list[TurnTimes], SavedGame]:
    """The first, the middle and the last turns of a game of rivals, and the finished game.

    If the map holds fewer than `cities` when the last turns come, the nations are given the rest.
    """
    game = make_game(ruleset, nations, turns, SEED, Fog.RUMOUR, size, "normal")

    def moments() -> Iterator[Moment]:
        for moment in play_out(game):
            yield moment
            if moment.turn == max(turns - STRETCH, turns // 2) and moment.cities < cities:
                found_more(game.world, game.rules, cities)

    history = list(progress(moments(), turns, f"Playing {ruleset}, {nations} nations"))
    stretch, grid = min(STRETCH, len(history) // 2), game.world.grid

    def summary(moments: list[Moment]) -> TurnTimes:
        first, last, times = moments[0], moments[-1], [moment.cpu_ms for moment in moments]
        where = ruleset, nations, f"{grid.width}x{grid.height}", first.turn, last.turn
        return TurnTimes(*where, last.cities, last.armies, round(mean(times), 1), max(times))

    starts = 0, (len(history) - stretch) // 2, len(history) - stretch
    return [summary(history[start : start + stretch]) for start in starts], game
