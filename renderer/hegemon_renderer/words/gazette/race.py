"""Stories that no event tells: how the race for victory stands."""

from collections.abc import Iterator

from hegemon_engine.model.base import NationId
from hegemon_engine.view import View
from hegemon_renderer.words.gazette.phrasing import Pen, Story
from hegemon_renderer.words.names import counted, people

_CLOSING = 3
"""The last turns, which are counted down."""


def race(pen: Pen, before: View | None) -> Iterator[Story]:
    """`before` is the same reader's view a turn earlier."""
    view = pen.view
    if view.victory:
        return
    for nation, standing in view.standings.items():
        if standing.ship_arrives and before and nation in before.standings and before.standings[nation].ship_arrives:
            yield pen.story(
                "🚀",
                80,
                "the stars draw nearer|all eyes on the sky|time is running out",
                "the spaceship of {nation} flies on, and wins on turn {turn} unless their capital falls",
                nation=people(view, nation),
                turn=str(standing.ship_arrives),
            )
    if len(ranked := _ranked(view)) < 2:
        return
    gap = view.standings[ranked[0]].score - view.standings[ranked[1]].score
    former, left = _leader(before) if before else None, view.terms.last_turn - view.turn + 1
    if gap and former is not None and former != ranked[0]:
        weight, titles = (
            30 + 45 * view.turn // view.terms.last_turn,
            "{first} take the lead|a new leader|{former} are overtaken",
        )
        phrases = (
            "{first} pass {former} and lead by {gap}|{former} lose first place to {first}, who lead by {gap}"
            "|{first} take first place from {former}, and lead by {gap}"
        )
    else:
        weight, titles = 0, "a quiet turn|the world holds its breath|no news from the frontiers|a lull|all is calm"
        phrases = (
            "{first} lead {second} by {gap}, with {left} to play|with {left} left, {second} trail {first} by {gap}"
            "|{first} stand {gap} clear of {second}, with {left} to go"
            if gap
            else "{first} and {second} are level, with {left} to play"
        )
        if left <= _CLOSING:
            weight, titles = 60, "the last turn" if left == 1 else "{left} to go|the end is in sight|the final stretch"
    yield pen.story(
        "🏆",
        weight,
        titles,
        phrases,
        first=people(view, ranked[0]),
        second=people(view, ranked[1]),
        former=people(view, former or ranked[1]),
        gap=counted(gap, "point"),
        left=counted(left, "turn"),
    )


def _ranked(view: View) -> list[NationId]:
    standing = (nation for nation, each in view.standings.items() if not each.fallen)
    return sorted(standing, key=lambda nation: -view.standings[nation].score)


def _leader(view: View) -> NationId | None:
    """None while first place is shared."""
    scores = [(view.standings[nation].score, nation) for nation in _ranked(view)[:2]]
    return scores[0][1] if scores[1:] and scores[0][0] > scores[1][0] else None
