"""Animations: from views and events to encoded bytes."""

from collections.abc import Callable, Iterator
from io import BytesIO
from statistics import median
from time import process_time
from typing import NamedTuple

from msgspec import Struct
from PIL import Image

from hegemon_bot.campaigns.records import chronicle_jobs
from hegemon_bot.cli.output import progress
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.events import Event, events_for
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.games import SavedGame, replayed
from hegemon_engine.saves.record import TurnRecord
from hegemon_engine.systems.fog import view_for
from hegemon_engine.view import View
from hegemon_engine.world import World
from hegemon_renderer.animations import draw_fight, draw_replay
from hegemon_renderer.pictures import Picture
from hegemon_renderer.timelapses import draw_timelapse, evenly

FRAMES = 20


class AnimationTimes(Struct):
    frames: int
    cpu_ms: float
    """The median, once its sprites are drawn."""
    first_ms: float
    kib: int
    ms_for_20_frames: float


class Played(NamedTuple):
    """One turn of a saved game."""

    game: SavedGame
    before: World
    record: TurnRecord
    after: World

    def seen_by(self, nation: NationId) -> tuple[View, View, list[Event]]:
        """Its view with its orders given, its view afterwards, and what it learnt."""
        before, after = (view_for(world, nation, self.game.rules) for world in (self.before, self.after))
        return draft_of(before, self.record.orders.get(nation, ())).view, after, events_for(self.record.events, nation)


def turns_of(game: SavedGame) -> Iterator[Played]:
    before = game.first
    for record in game.turns:
        after = replayed(before, record, game.rules)
        assert after, "A game just played goes the same way again."
        yield Played(game, before, record, after)
        before = after


def greatest_battle(turns: list[Played]) -> tuple[Played, Battle, NationId] | None:
    """The longest, and of those the bloodiest, with a nation that fought it."""
    fought = [(turn, event) for turn in turns for event in turn.record.events if isinstance(event, Battle)]
    if not fought:
        return None
    turn, battle = max(fought, key=lambda each: (each[1].rounds, min(side.killed for side in each[1].sides)))
    return turn, battle, next(side.nation for side in battle.sides if side.nation != FREE)


def time_animations(game: SavedGame, repeats: int) -> dict[str, AnimationTimes]:
    """The game's greatest battle, if it had any, the turn in which it was fought, and 20 frames of time-lapse."""
    turns = list(turns_of(game))
    turn, battle, nation = greatest_battle(turns) or (turns[0], None, 1)
    before, after, events = turn.seen_by(nation)
    stills = chronicle_jobs.stills(
        [pack(world) for world in evenly([game.first, *(each.after for each in turns)], FRAMES)]
    )
    finale = chronicle_jobs.Finale(pack(game.rules), pack(game.world), []).view()
    reels: dict[str, Callable[[], Picture | None]] = {
        "last_turn": lambda: (replay := draw_replay(before, after, events)) and replay.picture,
        "battle": lambda: draw_fight(after, battle) if battle else None,
        "time_lapse": lambda: draw_timelapse(finale, stills),
    }
    timed = {name: _time(draw, repeats) for name, draw in progress(reels.items(), len(reels), "Animating")}
    return {name: times for name, times in timed.items() if times}


def _time(draw: Callable[[], Picture | None], repeats: int) -> AnimationTimes | None:
    times = []
    for _ in range(repeats + 1):
        began = process_time()
        if not (picture := draw()):
            return None
        times.append((process_time() - began) * 1000)
    assert picture
    frames, warm = getattr(Image.open(BytesIO(picture.data)), "n_frames", 1), median(times[1:] or times)
    kib = len(picture.data) // 1024
    return AnimationTimes(frames, round(warm, 1), round(times[0], 1), kib, round(warm * FRAMES / frames, 1))
