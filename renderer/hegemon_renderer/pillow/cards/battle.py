"""Paints a battle: the viewer's camp on the left, and the enemy's as its mirror."""

from PIL import Image

from hegemon_renderer.pillow.cards.paper import (
    BAD,
    BODY,
    FOOT,
    GOOD,
    HEAD,
    LEFT,
    OCHRE,
    RIGHT,
    RULE,
    SMALL,
    WIDTH,
    Align,
    Paper,
)
from hegemon_renderer.pillow.layout import Box
from hegemon_renderer.pillow.palette import GOLD, INK, SEPIA, WHITE, darker, lighter
from hegemon_renderer.scene.cards.battle import Camp, Clash

_MIDDLE, _HALF = WIDTH // 2, 516
_NAMES, _LINE, _RATINGS, _TOLL = 148, 54, 100, 200


def paint_clash(clash: Clash) -> Image.Image:
    camps = clash.ours, clash.theirs
    troops = HEAD + _NAMES
    ratings = troops + _LINE * max(len(camp.bodies) for camp in camps) + 14
    causes = ratings + _RATINGS * any(camp.rating for camp in camps)
    toll = causes + 46 * max(len(camp.causes) for camp in camps) + 12
    paper = Paper(toll + _TOLL + FOOT)
    paper.heading(clash.title, clash.aside)
    paper.icon((_MIDDLE, HEAD + 72), "sword-cross", 76, SEPIA)
    if ratings < causes:
        _balance(paper, clash, Box(LEFT, ratings, RIGHT, ratings + 76))
    paper.line([(LEFT, toll), (RIGHT, toll)], RULE, 2)
    most = max(1, *(max(camp.brought, camp.dead + camp.wounded) for camp in camps))
    for camp, edge, inward in ((clash.ours, LEFT, 1), (clash.theirs, RIGHT, -1)):
        align: Align = "left" if inward > 0 else "right"
        paper.shield((edge + 50 * inward, HEAD + 74), camp.power, 116)
        paper.write((edge + 116 * inward, HEAD + 50), camp.name, 54, align=align, room=_HALF - 116)
        paper.write((edge + 116 * inward, HEAD + 102), camp.part, SMALL + 2, SEPIA, "italic", align, _HALF - 116)
        for row, body in enumerate(camp.bodies):
            y = troops + (row + 0.5) * _LINE
            paper.icon((edge + 26 * inward, y), body.icon, 48, SEPIA)
            paper.write((edge + 60 * inward, y), f"{body.count:,} {body.name}", BODY, align=align, room=_HALF - 40)
        for row, cause in enumerate(camp.causes):
            paper.write((edge, causes + 8 + row * 46), cause, SMALL, SEPIA, "italic", align, _HALF + 20)
        _toll(paper, camp, edge, inward, toll, most)
    return paper.finished()


def _balance(paper: Paper, clash: Clash, box: Box) -> None:
    """The two ratings as shares of one bar."""
    ours, theirs = clash.ours, clash.theirs
    bar = box._replace(left=box.left + 190, right=box.right - 190, top=box.top + 40)
    paper.bar(bar, [(ours.rating, ours.power.colour), (theirs.rating, theirs.power.colour)])
    x = bar.left + bar.width * ours.rating / (ours.rating + theirs.rating)
    paper.disc((x, bar.centre[1]), 24, WHITE, INK, 5)
    paper.write((_MIDDLE, box.top + 10), "rating", SMALL, SEPIA, "italic", "centre")
    paper.write((LEFT, bar.centre[1] - 4), f"{ours.rating:,}", 62, room=168)
    paper.write((RIGHT, bar.centre[1] - 4), f"{theirs.rating:,}", 62, align="right", room=168)


def _toll(paper: Paper, camp: Camp, edge: int, inward: int, top: int, most: int) -> None:
    """Its soldiers as a bar, on one scale for both camps: unhurt, wounded and lost."""
    align: Align = "left" if inward > 0 else "right"
    indent = 60 * camp.won
    if camp.won:
        paper.icon((edge + 26 * inward, top + 44), "trophy-variant", 52, darker(GOLD, 0.25))
    paper.write(
        (edge + indent * inward, top + 46), camp.fate, 54, GOOD if camp.won else INK, "italic", align, _HALF - indent
    )
    whole = max(camp.brought, camp.dead + camp.wounded)
    length = max(12, round(_HALF * whole / most))
    parts = [(whole - camp.dead - camp.wounded, lighter(GOOD, 0.62)), (camp.wounded, OCHRE), (camp.dead, BAD)]
    left = edge if inward > 0 else edge - length
    paper.bar(Box(left, top + 90, left + length, top + 136), parts[::inward])
    tolls = [(f"{camp.wounded:,} wounded", darker(OCHRE, 0.4))] * bool(camp.wounded)
    tolls += [(f"{camp.dead:,} lost", BAD)] if camp.dead else [] if tolls else [("no losses", GOOD)]
    x = edge
    for words, ink in tolls:
        room = (_HALF + 16) * len(words) / sum(len(each) for each, _ in tolls)
        x += inward * (paper.write((x, top + 172), words, BODY - 2, ink, align=align, room=room) + 12)
