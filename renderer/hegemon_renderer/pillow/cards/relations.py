"""Paints the nations round a table, with the viewer at its head. Ties differ in pattern as well as colour."""

from math import ceil, dist, pi, sin

from PIL import Image

from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.cards.paper import (
    BAD,
    BLUE,
    FOOT,
    HEAD,
    LEFT,
    OCHRE,
    RIGHT,
    SMALL,
    TINT,
    WIDTH,
    Align,
    Paper,
)
from hegemon_renderer.pillow.layout import Point
from hegemon_renderer.pillow.palette import GOLD, INK, PAPER, SEPIA, WHITE, darker, mix
from hegemon_renderer.pillow.pen import between, curve
from hegemon_renderer.scene.cards.relations import Knot, Party, Tie, Web
from hegemon_renderer.scene.model import Colour

_INKS: dict[Knot, Colour] = {"war": BAD, "cease-fire": darker(OCHRE, 0.25), "alliance": BLUE, "subject": (96, 56, 120)}
_PITCH, _MIDDLE = 106, WIDTH / 2
_SEAT = 48
"""The radius of the disc under a shield."""


def paint_web(web: Web) -> Image.Image:
    rows = ceil(len(web.others) / 2)
    knots = [knot for knot in _INKS if any(tie.knot == knot for tie in web.ties)]
    head, pitch = HEAD + 66, _PITCH if rows > 3 else 128
    foot = head + rows * pitch + 52 if web.others[1:] else head + 50
    paper = Paper(foot + FOOT + 62 * bool(knots))
    paper.heading("Relations", web.aside)
    seats = _seats(web, head, pitch)
    centre = _MIDDLE, (head + foot) / 2 if web.others[1:] else head
    for tie in sorted(web.ties, key=lambda tie: (web.viewer.nation in tie.nations, tie.knot == "subject")):
        _tie(paper, tie, seats, centre, web.viewer.nation in tie.nations)
    for party in (web.viewer, *web.others):
        _party(paper, party, seats[party.nation], party is web.viewer)
    _key(paper, knots, foot + 36)
    return paper.finished()


def _seats(web: Web, head: int, pitch: int) -> dict[int, Point]:
    """Down the right side and up the left, with an odd one at the foot. Two nations sit face to face."""
    if not web.others[1:]:
        return {web.viewer.nation: (_MIDDLE - 170, head), **{each.nation: (_MIDDLE + 170, head) for each in web.others}}
    rows, odd = divmod(len(web.others), 2)
    reach = max(lettering.text(party.power.name, 44).width for party in web.others)
    radius = min(330, max(250, _MIDDLE - LEFT - 56 - reach))
    seats: dict[int, Point] = {web.viewer.nation: (_MIDDLE, head)}
    for number, party in enumerate(web.others):
        row, side = (number, 1) if number < rows else (len(web.others) - 1 - number, -1 * (number >= rows + odd))
        bulge = sin(pi * (row + 1) / (rows + 1 if odd else rows + 0.6))
        seats[party.nation] = _MIDDLE + side * radius * (0.35 + 0.65 * bulge), head + (row + 1) * pitch
    return seats


def _tie(paper: Paper, tie: Tie, seats: dict[int, Point], centre: Point, own: bool) -> None:
    """It bows toward the middle, and most where its ends are close, to keep clear of other seats."""
    start, end = (seats[nation] for nation in tie.nations)
    bow = between(between(start, end, 0.5), centre, 0.6)
    points = [each for each in curve(start, bow, end, steps=60) if min(dist(each, start), dist(each, end)) > _SEAT - 6]
    _stroke(paper, points, tie.knot, 1.4 if own else 0.8)


def _stroke(paper: Paper, points: list[Point], knot: Knot, scale: float) -> None:
    """War is solid, a cease-fire dashed, an alliance double, and a subject's an arrow to its overlord."""
    ink = _INKS[knot]
    if knot == "cease-fire":
        paper.dashes(points, ink, 7 * scale, 9)
        return
    paper.line(points, PAPER, 14 * scale)
    paper.line(points, ink, {"war": 8, "alliance": 12, "subject": 5}[knot] * scale)
    if knot == "alliance":
        paper.line(points, WHITE, 4 * scale)
    if knot == "subject":
        tip = points[-1]
        back = next((each for each in reversed(points) if dist(each, tip) > 30), points[0])
        x, y = ((a - b) / dist(tip, back) for a, b in zip(tip, back, strict=True))
        wings = [(tip[0] - 38 * x + side * y, tip[1] - 38 * y - side * x) for side in (17, -17)]
        paper.shape([tip, *wings], ink)


def _party(paper: Paper, party: Party, seat: Point, own: bool) -> None:
    x, y = seat
    ink = _INKS[party.knot] if party.knot else SEPIA
    paper.disc(seat, _SEAT, mix(PAPER, GOLD, 0.6) if own else TINT, ink if party.knot or own else None, 4)
    paper.shield((x, y + 3), party.power, 72)
    if x == _MIDDLE:
        y += -14 if own else 14
        paper.write((x + 60, y), party.power.name, 44, room=RIGHT - x - 60)
        paper.write((x - 60, y), party.standing, SMALL, ink, "italic", "right")
        return
    left, room = (x + 56, RIGHT + 6 - x - 56) if x > _MIDDLE else (x - 56, x - 56 - LEFT + 6)
    align: Align = "left" if x > _MIDDLE else "right"
    paper.write((left, y - 19), party.power.name, 44, INK, "bold", align, room)
    paper.write((left, y + 25), party.standing, SMALL, ink, "italic", align, room)


def _key(paper: Paper, knots: list[Knot], y: float) -> None:
    widths = [lettering.text(knot, SMALL, "italic").width + 124 for knot in knots]
    x = _MIDDLE - sum(widths) / 2 + 16
    for knot, width in zip(knots, widths, strict=True):
        _stroke(paper, [(x, y), (x + 76, y)], knot, 1)
        paper.write((x + 84, y), knot, SMALL, SEPIA, "italic")
        x += width
