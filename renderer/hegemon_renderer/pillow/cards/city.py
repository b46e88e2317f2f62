"""Paints a city's card: a view of it on the left, and its figures on the right."""

from math import ceil

from PIL import Image

from hegemon_renderer.pillow import buildings
from hegemon_renderer.pillow.cards.paper import BAD, BLUE, BODY, GOOD, HEAD, LEFT, OCHRE, RIGHT, RULE, SMALL, Paper
from hegemon_renderer.pillow.layout import Box, Layout
from hegemon_renderer.pillow.palette import INK, SEPIA, TIMBER, WHITE
from hegemon_renderer.pillow.player_map import paint_land
from hegemon_renderer.scene.cards.city import CityCard, Gauge, Tone, Yield
from hegemon_renderer.scene.model import Colour, Scene

SIGNS: dict[str, tuple[str, Colour]] = {
    "food": ("barley", (104, 132, 40)),
    "production": ("hammer", (176, 88, 40)),
    "work": ("hammer", (176, 88, 40)),
    "gold": ("circle-multiple", (196, 140, 20)),
    "science": ("flask", BLUE),
    "wood": ("pine-tree", GOOD),
    "iron": ("anvil", (84, 92, 108)),
    "stone": ("wall", (132, 120, 104)),
}
"""An icon and an ink for each resource."""
OTHER_SIGN = "package-variant-closed", TIMBER

_VIEW, _ACROSS = 420, 380
"""The side of the land that is painted, and the width of it that is shown."""
_TONES: dict[Tone, Colour] = {"good": GOOD, "plain": RULE, "bad": BAD, "coming": OCHRE}
_TOP, _COLUMN = HEAD + 16, LEFT + _ACROSS + 28
_YIELD_ROW, _GAUGE_ROW, _WORK_ROW = 116, 94, 112


def paint_city(card: CityCard, scene: Scene) -> Image.Image:
    """The scene is a square about the city."""
    across = 2 if len(card.yields) in (2, 4) else 3
    yields = ceil(len(card.yields) / across) * _YIELD_ROW
    side = min(_VIEW, max(300, yields + len(card.gauges) * _GAUGE_ROW))
    paper = Paper(_TOP + side + _WORK_ROW * bool(card.work) + 44)
    paper.heading(card.name, card.aside, scene.powers[scene.viewer])
    frame = Box(LEFT, _TOP, LEFT + _ACROSS, _TOP + side)
    paper.slab(frame, INK)
    paper.print(frame.centre, _view(card, scene).crop(Box.around((_VIEW / 2,) * 2, (_ACROSS - 6, side - 6))))
    top = _TOP + max(0, side - yields - len(card.gauges) * _GAUGE_ROW) // 2
    widths = _widths(card, across)
    for number, each in enumerate(card.yields):
        row, column = divmod(number, across)
        _yield(paper, each, _COLUMN + sum(widths[:column]), top + row * _YIELD_ROW, widths[column], across == 2)
    for number, gauge in enumerate(card.gauges):
        _gauge(paper, gauge, _COLUMN, top + yields + number * _GAUGE_ROW + 6)
    if card.work:
        y = frame.bottom + 44
        paper.icon((LEFT + 24, y), "hammer-wrench", 50, SEPIA)
        taken = paper.write((RIGHT, y), card.work.value, BODY, SEPIA, "italic", "right", 560)
        paper.write((LEFT + 60, y), card.work.name, 50, room=RIGHT - LEFT - 80 - taken)
        _bar(paper, card.work, Box(LEFT, y + 36, RIGHT, y + 66))
    return paper.finished()


def _view(card: CityCard, scene: Scene) -> Image.Image:
    """At the world's edge the land stops short, and the city stands as near to its tile as keeps it whole."""
    size = _VIEW, _VIEW
    layout = Layout(scene.ground.grid, scene.window, Box(0, 0, *size))
    land = paint_land(layout, scene, size)
    town = next(town for town in scene.towns if town.tile == card.tile)
    x, y = (min(max(length, 160), _VIEW - 160) for length in layout.centre(card.tile))
    buildings.town(round(layout.cell.width * 1.55), town, scene.powers[town.owner], True).stamp(land, (x, y + 14))
    return land


def _widths(card: CityCard, across: int) -> list[int]:
    """Each column of yields has a share of the room in proportion to its longest word."""
    columns = (card.yields[column::across] for column in range(across))
    needs = [
        5 + max((max(len(each.resource), len(each.amount) + 1) for each in column), default=0) for column in columns
    ]
    return [(RIGHT + 8 - _COLUMN) * need // sum(needs) for need in needs]


def _yield(paper: Paper, shown: Yield, left: int, top: int, width: int, roomy: bool) -> None:
    sign, ink = SIGNS.get(shown.resource, OTHER_SIGN)
    radius = 44 if roomy else 33
    paper.disc((left + radius, top + 52), radius, ink)
    paper.icon((left + radius, top + 52), sign, round(radius * 1.35), WHITE)
    x, room = left + 2 * radius + 8, width - 2 * radius - 10
    paper.write((x, top + 32), shown.amount, 60 if roomy else 52, BAD if shown.short else INK, room=room)
    paper.write((x, top + 78), shown.resource, SMALL, SEPIA, "italic", room=room)


def _gauge(paper: Paper, gauge: Gauge, left: int, top: int) -> None:
    taken = paper.write((left, top + 24), gauge.name, SMALL + 2, SEPIA, "italic")
    paper.write((RIGHT, top + 24), gauge.value, BODY, align="right", room=RIGHT - left - taken - 20)
    _bar(paper, gauge, Box(left, top + 54, RIGHT, top + 80))


def _bar(paper: Paper, gauge: Gauge, box: Box) -> None:
    paper.bar(box, [(share, _TONES[tone]) for share, tone in gauge.parts], 1)
