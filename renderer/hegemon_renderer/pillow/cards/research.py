"""Paints the technology tree, one era of it, and the breakthroughs."""

from math import ceil

from PIL import Image

from hegemon_renderer.pillow.cards.city import SIGNS
from hegemon_renderer.pillow.cards.paper import (
    BAD,
    BLUE,
    BODY,
    FOOT,
    GOOD,
    HEAD,
    LEFT,
    OCHRE,
    RIGHT,
    RULE,
    SMALL,
    TINT,
    WIDTH,
    Paper,
    wrapped,
)
from hegemon_renderer.pillow.layout import Box, Point
from hegemon_renderer.pillow.palette import GOLD, INK, PAPER, SEPIA, WHITE, darker, mix
from hegemon_renderer.pillow.pen import curve
from hegemon_renderer.scene.cards.research import Breakthroughs, Era, Node, State, Tree
from hegemon_renderer.scene.model import Colour

_PAINTS: dict[State, tuple[Colour, Colour, Colour]] = {
    "known": (GOOD, darker(GOOD, 0.4), WHITE),
    "learning": (BLUE, darker(BLUE, 0.5), WHITE),
    "planned": (mix(GOLD, WHITE, 0.35), darker(OCHRE, 0.4), INK),
    "open": (WHITE, INK, INK),
    "locked": (TINT, mix(PAPER, SEPIA, 0.6), darker(SEPIA, 0.25)),
}
"""Fill, edge and ink."""
_STATS: dict[str, tuple[str, Colour]] = {
    "growth": ("account-group", GOOD),
    "attack": ("sword", BAD),
    "defence": ("shield", BAD),
    "sight": ("eye", BLUE),
    "clean_water": ("water", BLUE),
    "recovery": ("bottle-tonic-plus", BAD),
    "firewood": ("fireplace", OCHRE),
}
_NODE, _PITCH, _GUTTER, _STRIP = (320, 84), 102, 76, 112
_RUNG, _STEM = 66, 200


def paint_tree(tree: Tree) -> Image.Image:
    rows = max((len(nodes) for _, nodes in tree.columns), default=0)
    top = HEAD + _STRIP + 62 * bool(rows)
    paper = Paper(top + rows * _PITCH + FOOT - 6)
    paper.heading(f"{tree.era} era", tree.aside)
    _strip(paper, tree)
    boxes: dict[str, Box] = {}
    for column, (title, nodes) in enumerate(tree.columns):
        x = LEFT + _NODE[0] / 2 + column * (_NODE[0] + _GUTTER)
        paper.write((x, top - 26), title, SMALL + 2, SEPIA, "italic", "centre", _NODE[0])
        boxes |= {node.key: Box.around((x, top + (tree.rows[node.key] + 0.5) * _PITCH), _NODE) for node in nodes}
    every = [node for _, nodes in tree.columns for node in nodes]
    for node in sorted(every, key=lambda node: node.state == "planned"):
        for required in filter(boxes.__contains__, node.requires):
            _link(paper, _way(boxes[required], boxes[node.key]), node)
    for node in every:
        _node(paper, node, boxes[node.key], tree.progress)
    return paper.finished()


def paint_era(era: Era) -> Image.Image:
    """One to a line, with an arc down to it from each that it requires."""
    paper = Paper(HEAD + 10 + len(era.nodes) * _RUNG + FOOT)
    paper.heading(era.title, era.aside)
    heights = {node.key: HEAD + 10 + (row + 0.5) * _RUNG for row, node in enumerate(era.nodes)}
    for node in sorted(era.nodes, key=lambda node: node.state == "planned"):
        end = heights[node.key]
        for start in (heights[key] for key in node.requires if key in heights):
            x = _STEM - 20 - min(180, 38 + abs(end - start) * 0.24)
            _link(paper, curve((_STEM - 20, start), (x, start), (x, end), (_STEM - 20, end), steps=32), node)
    for node in era.nodes:
        (fill, edge, ink), y, known = _PAINTS[node.state], heights[node.key], node.state == "known"
        paper.disc((_STEM, y), 29, fill, edge)
        paper.icon((_STEM, y), "check-bold" if known else node.icon, 38, ink)
        taken = paper.write((RIGHT, y), node.note, SMALL + 2, SEPIA, "italic", "right", 460)
        left = _STEM + 46
        left += paper.write((left, y), node.name, BODY + 2, SEPIA if known else INK, room=RIGHT - left - taken - 60)
        if node.goal:
            _flag(paper, (left + 30, y))
        elif node.note and left + 40 < RIGHT - taken:
            paper.dashes([(left + 12, y + 12), (RIGHT - taken - 12, y + 12)], RULE, 4, 4)
    return paper.finished()


def paint_breakthroughs(card: Breakthroughs) -> Image.Image:
    width, room = (RIGHT - LEFT) // 2, (RIGHT - LEFT) // 2 - 124
    effects = [wrapped(each.effect, SMALL - 4, room, "italic") for each in card.discoveries]
    heights = [84 + 38 * max(map(len, effects[at : at + 2])) for at in range(0, len(effects), 2)]
    paper = Paper(HEAD + 10 + sum(heights) + FOOT - 6)
    paper.heading("Breakthroughs", card.aside)
    for number, each in enumerate(card.discoveries):
        row, column = divmod(number, 2)
        x, y = LEFT + column * width, HEAD + 70 + sum(heights[:row])
        sign, ink = (SIGNS | _STATS).get(each.subject, ("lightbulb-on", BLUE))
        if each.found:
            paper.disc((x + 50, y), 52, GOLD, INK)
            paper.disc((x + 50, y), 42, ink)
            paper.disc((x + 88, y + 34), 19, WHITE, INK)
            paper.icon((x + 88, y + 34), "check-bold", 26, GOOD)
        else:
            paper.disc((x + 50, y), 48, TINT, RULE)
        paper.icon((x + 50, y), sign, 54, WHITE if each.found else mix(PAPER, SEPIA, 0.6))
        paper.write((x + 116, y - 22), each.name, BODY + 2, INK if each.found else SEPIA, room=room)
        for line, words in enumerate(effects[number]):
            paper.write((x + 116, y + 26 + 40 * line), words, SMALL, GOOD if each.found else SEPIA, "italic", room=room)
    return paper.finished()


def _strip(paper: Paper, tree: Tree) -> None:
    """The whole tree in little: a pip for each technology, era by era."""
    width = (RIGHT - LEFT) / len(tree.eras)
    across = max(1, ceil(max(len(states) for _, states in tree.eras) / 2))
    pitch = min(26, (width - 20) / across)
    for number, (name, states) in enumerate(tree.eras):
        x, here = LEFT + (number + 0.5) * width, name == tree.era
        paper.write((x, HEAD + 24), name, 34, INK if here else SEPIA, "italic", "centre", width - 2)
        for at, state in enumerate(sorted(states, key=list(_PAINTS).index)):
            column, row = divmod(at, 2)
            centre = x + (column - (ceil(len(states) / 2) - 1) / 2) * pitch, HEAD + 62 + row * pitch
            paper.disc(centre, pitch * 0.45, *_PAINTS[state][:2], weight=2)
    if tree.columns:
        paper.line([(LEFT, HEAD + _STRIP - 2), (RIGHT, HEAD + _STRIP - 2)], RULE, 2)


def _way(start: Box, end: Box) -> list[Point]:
    """One that skips a column crosses it between two rows."""
    (_, y), (_, to) = start.centre, end.centre
    if end.left - start.right < _NODE[0]:
        return _bend((start.right, y), (end.left, to))
    lane = to + _PITCH / 2 * (1 if y > to else -1)
    return _bend((start.right, y), (start.right + _GUTTER, lane)) + _bend((end.left - _GUTTER, lane), (end.left, to))


def _bend(start: Point, end: Point) -> list[Point]:
    middle = (start[0] + end[0]) / 2
    return curve(start, (middle, start[1]), (middle, end[1]), end, steps=20)


def _link(paper: Paper, points: list[Point], to: Node) -> None:
    if to.state == "planned":
        paper.line(points, darker(OCHRE, 0.4), 9)
        paper.line(points, GOLD, 5)
    else:
        paper.line(points, RULE if to.state == "known" else SEPIA, 3.5)


def _node(paper: Paper, node: Node, box: Box, progress: float) -> None:
    """The one being learnt fills up as its science is gathered."""
    (fill, edge, ink), y = _PAINTS[node.state], box.centre[1]
    paper.slab(box, fill, radius=14)
    if node.state == "learning" and (filled := round(box.width * progress)) > 28:
        paper.slab(box._replace(right=box.left + filled), darker(fill, 0.45), radius=14)
    paper.slab(box, None, edge, 14)
    paper.icon((box.left + 32, y), node.icon, 42, ink)
    room = box.width - 64
    lines = wrapped(node.name, 42, room)
    for row, line in enumerate(lines):
        down = (row - (len(lines) - 1) / 2) * 37
        paper.write((box.left + 57, y + down), line, 37 if lines[1:] else 42, ink, room=room)
    if node.goal:
        _flag(paper, (min(box.right - 6, WIDTH - 50), box.top + 6))


def _flag(paper: Paper, centre: Point) -> None:
    paper.disc(centre, 24, BAD, WHITE)
    paper.icon(centre, "flag-variant", 30, WHITE)
