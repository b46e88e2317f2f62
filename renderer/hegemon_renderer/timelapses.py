"""A time-lapse of a whole game, made from its last view, with the fog lifted, and stills from first to last."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from hegemon_engine.model.game import GameEnded
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.pictures import Picture
from hegemon_renderer.pillow.film import HELD, Frame, as_webp
from hegemon_renderer.pillow.timelapse import Reel
from hegemon_renderer.scene.camera import camera_on, window_of
from hegemon_renderer.scene.staging import stage
from hegemon_renderer.scene.timelapse import Still, change_between, latest_era, restaged
from hegemon_renderer.words.bulletins import bulletin
from hegemon_renderer.words.spans import plain

T = TypeVar("T")

MOST_FRAMES = 41
LARGEST_TIMELAPSE = 3 * 2**20
_RUNNING_TIME, _LONGEST_FRAME, _MOMENTOUS = 22_000, 900, 1600
"""In milliseconds."""


def evenly(items: Sequence[T], most: int) -> list[T]:
    """So many of them, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(at * (len(items) - 1) / (most - 1))] for at in range(most)]


def draw_timelapse(view: View, stills: Sequence[Still]) -> Picture:
    """An animated WebP. It opens on the end, which is all that somebody with animations turned off sees."""
    scene = stage(view, window_of(view.grid, camera_on(view, ())))
    reel, frames, shown = Reel(scene), [], evenly(stills, MOST_FRAMES)
    pace = min(_LONGEST_FRAME, _RUNNING_TIME // len(shown))
    for earlier, still in zip([shown[0], *shown], shown, strict=False):
        last, change = still is shown[-1], change_between(view, earlier, still)
        aside = " · ".join(
            filter(None, (latest_era(view, still.standings), "the end" if last else f"turn {still.turn}"))
        )
        ending = plain(bulletin(view, GameEnded(view.victory))).partition(". ")[0] if last and view.victory else ""
        words = year_label(view, still.turn), aside, ending or change.caption
        progress = (still.turn - 1) / max(1, view.turn - 1)
        image = partial(reel.frame, restaged(scene, view, still), () if last else change.taken, words, progress)
        frames.append(Frame(image, HELD if last else _MOMENTOUS if change.momentous else pace))
    while len(data := as_webp([frames[-1], *frames[:-1]])) > LARGEST_TIMELAPSE and len(frames) >= 4:
        frames = evenly(frames, len(frames) // 2)
    alt = f"Time-lapse of the political map from {year_label(view, 1)} to {year_label(view)}, with each realm's share."
    return Picture(data, "timelapse.webp", f"{alt} {ending}".strip())
