"""Paints a battle: two camps facing each other over the ground where they met, under their arms and numbers."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt

from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageFilter

from hegemon_engine.model.base import NationId
from hegemon_renderer.pillow import banners, flashes, heraldry, lettering, tokens
from hegemon_renderer.pillow.film import INNER, fitted
from hegemon_renderer.pillow.layout import Box, Layout, Point
from hegemon_renderer.pillow.map_pieces import paint_towns
from hegemon_renderer.pillow.palette import GOLD, INK, PAPER, RED, SEPIA, WHITE, darker, mix
from hegemon_renderer.pillow.pen import Sprite
from hegemon_renderer.pillow.player_map import paint_land
from hegemon_renderer.scene.fight import Fight, Piece, Stage, Tally
from hegemon_renderer.scene.model import Banner, Power, Scene

PANEL, FIELD = 124, 400
HEIGHT = PANEL + FIELD
_GAP = 62
"""From the middle of the field to each camp's front."""
_CHARGE = 40
_MIDDLE = INNER // 2, PANEL + FIELD // 2


class Battlefield:
    """The viewer's camp is on the left."""

    def __init__(self, scene: Scene, fight: Fight, powers: dict[NationId, Power], names: Sequence[str]) -> None:
        self._fight, self._powers = fight, powers
        self._most = max(1, *(camp.brought for camp in fight.camps))
        self._size, self._places = _formations([len(camp.pieces) for camp in fight.camps])
        self._ground = Image.new("RGB", (INNER, HEIGHT), PAPER)
        self._ground.paste(_backdrop(scene), (0, PANEL))
        ImageDraw.Draw(self._ground).line((0, PANEL, INNER, PANEL), INK, 3)
        for at, (camp, name) in enumerate(zip(fight.camps, names, strict=True)):
            heraldry.shield(powers[camp.sides[0].nation], 96).stamp(self._ground, (_across(at, 56), PANEL / 2))
            label = fitted(name, (32, 27, 23), 270)
            lettering.write(self._ground, (_across(at, 110 + label.width / 2), 24), label, INK)

    def standing(self, tallies: Sequence[Tally], advance: Sequence[float] = (0, 0)) -> Image.Image:
        """A camp that has advanced by 1 is at grips with the other, and by -1 has given ground."""
        canvas = self._ground.copy()
        for at, (camp, tally) in enumerate(zip(self._fight.camps, tallies, strict=True)):
            self._strength(canvas, at, tally)
            ranks = sorted(zip(camp.pieces, tally.pieces, self._places[at], strict=True), key=lambda each: each[1] > 0)
            for piece, soldiers, (x, y) in ranks:
                shift = _CHARGE * advance[at] * (1 - 2 * at) * bool(soldiers)
                self._token(piece, soldiers).stamp(canvas, (x + shift, y))
        return canvas

    def volley(self, tallies: Sequence[Tally], stage: Stage, share: float) -> Image.Image:
        """Whoever did harm is shooting."""
        canvas = self.standing(tallies)
        for at in (at for at in (0, 1) if stage.fell[1 - at]):
            for row in range(5):
                x = _across(at, _MIDDLE[0] - 90 + 190 * share + row % 2 * 26)
                y = PANEL + 62 + row * 64 + at * 26
                flashes.dart(76 * (1 - 2 * at), round(32 * (share - 0.5)), INK, 5).stamp(canvas, (x, y))
        return canvas

    def clash(self, tallies: Sequence[Tally], twist: int) -> Image.Image:
        canvas = self.standing(tallies, (1, 1))
        for row in (-1, 1, 0):
            burst = flashes.burst(36 if row else 58, "" if row else "sword-cross", twist + row)
            burst.stamp(canvas, (_MIDDLE[0], _MIDDLE[1] + row * 104))
        return canvas

    def strikes(self, tallies: Sequence[Tally], stage: Stage) -> Image.Image:
        """An arrow from each striker to its target, which bears its losses."""
        canvas, hits = self.standing(tallies), dict[Point, int]()
        for strike in stage.strikes:
            (x, y), end = self._places[strike.camp][strike.striker], self._places[1 - strike.camp][strike.target]
            across, down = end[0] - x, end[1] - y
            short = max(0.3, 1 - 2 * self._size / sqrt(across**2 + down**2))
            dart = flashes.dart(round(across * short), round(down * short), INK if strike.camp else GOLD, 6)
            dart.stamp(canvas, (x + across / 2, y + down / 2))
            hits[end] = hits.get(end, 0) + strike.killed
        for (x, y), killed in hits.items():
            tokens.tag("", f"−{killed:,}", INK, 28).stamp(canvas, (x, max(PANEL + 20, y - self._size * 1.15)))
        return canvas

    def ending(self, tallies: Sequence[Tally], fates: Sequence[str]) -> Image.Image:
        leaders = [camp.sides[0] for camp in self._fight.camps]
        advance = [{"won": 0.5, "retreated": -0.4}.get(side.fate, 0) for side in leaders]
        canvas = self.standing(tallies, advance)
        for at, (side, fate) in enumerate(zip(leaders, fates, strict=True)):
            icon, colour = ("trophy", GOLD) if side.fate == "won" else ("", darker(SEPIA, 0.3))
            tokens.tag(icon, fate, colour, 31).stamp(canvas, (_across(at, INNER / 4), HEIGHT - 27))
        return canvas

    def _strength(self, canvas: Image.Image, at: int, tally: Tally) -> None:
        """Both bars have one scale."""
        camp, draw = self._fight.camps[at], ImageDraw.Draw(canvas)
        colour = self._powers[camp.sides[0].nation].colour
        lengths = (camp.brought, PAPER), (tally.left + tally.lost, mix(colour, WHITE, 0.6)), (tally.left, colour)
        for soldiers, paint in (each for each in lengths if each[0]):
            left, right = sorted(_across(at, x) for x in (112, 114 + 268 * min(soldiers, camp.brought) / self._most))
            draw.rectangle((left, 92, right, 110), paint, INK, 2)
        figure = lettering.text(f"{tally.left:,}", 40)
        lettering.write(canvas, (_across(at, 110 + figure.width / 2), 65), figure, INK)
        if tally.lost:
            toll = fitted(f"−{tally.lost:,}", (32, 26, 22), 270 - figure.width)
            lettering.write(canvas, (_across(at, 120 + figure.width + toll.width / 2), 67), toll, darker(RED, 0.1))

    def _token(self, piece: Piece, soldiers: int) -> Sprite:
        power = self._powers[piece.side.nation]
        if not soldiers:
            return flashes.fallen(piece.icon, round(self._size * 0.8))
        if self._fight.duel:
            banner = Banner(0, piece.side.nation, piece.icon, soldiers, "soldiers", fortified=False, numbers=())
            return banners.banner(banner, replace(power, hostile=False), self._size, chosen=False)
        return flashes.soldier(piece.icon, power.colour, self._size)


def _across(camp: int, x: float) -> float:
    """So far from the camp's own edge of the picture."""
    return INNER - x if camp else x


def _formations(counts: Iterable[int]) -> tuple[int, list[list[Point]]]:
    """A size of piece at which the larger camp fits, and each piece's place, from the front rank back."""
    counts = list(counts)
    rows = min(4, max(1, ceil(sqrt(max(counts)))))
    columns, depth, breadth = ceil(max(1, *counts) / rows), _MIDDLE[0] - _GAP - 22, FIELD - 62
    size = round(min(40, depth / columns / 2.15, breadth / rows / 2.75))
    places = []
    for camp, count in enumerate(counts):
        ranks = [range(start, min(count, start + rows)) for start in range(0, count, rows)]
        places.append(
            [
                (
                    _across(camp, _MIDDLE[0] - _GAP - (back + 0.5) * min(depth / columns, size * 2.5)),
                    PANEL + 12 + breadth / 2 + (file - (len(rank) - 1) / 2) * min(breadth / rows, size * 3),
                )
                for back, rank in enumerate(ranks)
                for file in range(len(rank))
            ]
        )
    return size, places


def _backdrop(scene: Scene) -> Image.Image:
    """The map, very close, and paled toward the sides where the camps stand."""
    size = INNER, FIELD
    layout = Layout(scene.ground.grid, scene.window, Box(0, 0, *size))
    land = paint_land(layout, replace(scene, borders=()), size)
    paint_towns(land, layout, scene)
    veil = Image.new("L", (INNER, 1))
    veil.putdata([round(min(190, 50 + abs(x - INNER / 2) * 1.1)) for x in range(INNER)])
    veil = veil.resize(size)
    land.paste(land.filter(ImageFilter.BoxBlur(5)), mask=veil.point(lambda level: (level - 60) * 3))
    land.paste(mix(PAPER, WHITE, 0.3), mask=veil.point(lambda level: level * 3 // 4))
    return land
