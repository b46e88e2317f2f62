"""Paints a turn's replay: the map as it was and as it is, with banners and flashes moving over it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageFilter

from hegemon_engine.core.grid import Tile
from hegemon_renderer.pillow import banners, flashes
from hegemon_renderer.pillow.arrows import paint_route
from hegemon_renderer.pillow.film import INNER
from hegemon_renderer.pillow.layout import Box, Layout, Point, Space
from hegemon_renderer.pillow.map_pieces import paint_pieces
from hegemon_renderer.pillow.palette import GOLD, PAPER, RED, SEPIA
from hegemon_renderer.pillow.pen import between
from hegemon_renderer.pillow.player_map import paint_land
from hegemon_renderer.scene.model import Banner, Colour, Route, Scene
from hegemon_renderer.scene.replay import ASPECT, Happening, Kind, Theatre

HEIGHT = round(INNER / ASPECT)
_PAINTED = 1000, 750
"""The map's lettering suits a larger picture, so it is painted large and reduced."""
_SCALE = INNER / _PAINTED[0]
_ICONS: dict[Kind, str] = {
    "battle": "sword-cross",
    "blast": "radioactive",
    "taken": "flag-variant",
    "founded": "home-plus",
    "siege": "tent",
    "plunder": "fire",
    "glimpse": "eye",
}
_VIOLENT = "battle", "blast", "plunder"
_PALED = 120


class Board:
    """One theatre. Its three stills are painted once: as the turn began, with the marchers gone, and as it ended."""

    def __init__(self, before: Scene, left: Scene, after: Scene, theatre: Theatre, leaders: Sequence[Banner]) -> None:
        """There is a leader for each march."""
        marches = list(zip(theatre.marches, leaders, strict=True))
        self._layout = Layout(after.ground.grid, after.window, Box(0, 0, *_PAINTED))
        self._tile = self._layout.cell.width * _SCALE
        self._powers = before.powers | after.powers
        self._veil = self._spotlight(theatre.tiles)
        # In the field, room kept for a seal would push the victor's banner off its tile.
        towns = {town.tile for town in after.towns} & {each.tile for each in theatre.happenings}
        self._seals = [Box.around(self._shoulder(tile), (54, 54)) for tile in sorted(towns)]
        size = round(min(32, self._tile * 0.34))
        self._marchers = [
            (march, banners.banner(replace(banner, numbers=()), before.power_of(banner), size, chosen=False))
            for march, banner in marches
        ]
        trails = tuple(march.route for march, _ in marches)
        was, now = (paint_land(self._layout, scene, _PAINTED) for scene in (before, after))
        self.opening = self._still(was.copy(), before, ())
        self._underfoot = self._still(was, left, trails) if marches else self.opening
        self.closing = self._still(now, after, trails)

    def marching(self, share: float) -> Image.Image:
        """Every army is so far along its way."""
        canvas = self._underfoot.copy()
        for march, sprite in self._marchers:
            steps = len(march.tiles) - 1
            done = min(int(share * steps), steps - 1)
            here, there = map(self._at, march.tiles[done : done + 2])
            # An attacker stops at the edge of the tile, so that it does not hide the defender.
            short = 0.6 if march.hostile and done == steps - 1 else 1
            sprite.stamp(canvas, between(here, there, (share * steps - done) * short))
        return canvas

    def flashing(self, still: Image.Image, happening: Happening, phase: int) -> Image.Image:
        """`phase` is 0 as it begins and 1 at its height."""
        canvas, at = still.copy(), self._at(happening.tile)
        if happening.kind in _VIOLENT:
            reach = (0.45, 0.72)[phase] * (1.6 if happening.kind == "blast" else 1)
            flashes.burst(round(self._tile * reach), _ICONS[happening.kind], phase).stamp(canvas, at)
        else:
            flashes.ripple(round(self._tile * (0.5, 0.68)[phase]), self._colour(happening), 8).stamp(canvas, at)
            self._seal(canvas, happening)
        return canvas

    def sealed(self, still: Image.Image, happenings: Iterable[Happening]) -> Image.Image:
        """With a mark on each place."""
        canvas = still.copy()
        for happening in sorted(happenings, key=lambda each: each.weight):
            self._seal(canvas, happening)
        return canvas

    def ringed(self, still: Image.Image, tiles: Iterable[Tile]) -> Image.Image:
        canvas = still.copy()
        for tile in tiles:
            flashes.ripple(round(self._tile * 0.62), RED, 6).stamp(canvas, self._at(tile))
        return canvas

    def _seal(self, canvas: Image.Image, happening: Happening) -> None:
        at = between((0, 0), self._shoulder(happening.tile), _SCALE)
        if happening.kind in _VIOLENT:
            flashes.burst(31, _ICONS[happening.kind]).stamp(canvas, at)
        else:
            flashes.seal(_ICONS[happening.kind], self._colour(happening), 22).stamp(canvas, at)

    def _shoulder(self, tile: Tile) -> Point:
        """Where a tile's seal goes on the larger picture, clear of whatever stands there."""
        (x, y), aside = self._layout.centre(tile), self._layout.cell.width * 0.46
        return x - aside, y - aside * 0.9

    def _colour(self, happening: Happening) -> Colour:
        if happening.kind in ("taken", "founded"):
            return self._powers[happening.nation].colour if happening.nation in self._powers else SEPIA
        return RED if happening.kind == "siege" else GOLD

    def _at(self, tile: Tile) -> Point:
        x, y = self._layout.centre(tile)
        return x * _SCALE, y * _SCALE

    def _still(self, land: Image.Image, scene: Scene, trails: tuple[Route, ...]) -> Image.Image:
        for trail in sorted(trails, key=lambda trail: trail.hostile):
            paint_route(land, self._layout, trail, occupied=True)
        plain = tuple(replace(banner, numbers=()) for banner in scene.banners)
        bare = replace(scene, banners=plain, routes=(), rallies=(), notices=())
        space = Space(self._layout.area)
        space.taken += self._seals
        paint_pieces(land, self._layout, bare, space)
        still = land.resize((INNER, HEIGHT), Image.Resampling.HAMMING)
        still.paste(PAPER, mask=self._veil)
        return still

    def _spotlight(self, tiles: Iterable[Tile]) -> Image.Image:
        """A mask that pales all but the land round these tiles."""
        mask = Image.new("L", (INNER // 8, HEIGHT // 8), _PALED)
        for x, y in map(self._at, tiles):
            ImageDraw.Draw(mask).circle((x / 8, y / 8), self._tile * 1.9 / 8, 0)
        return mask.filter(ImageFilter.GaussianBlur(self._tile / 24)).resize((INNER, HEIGHT), Image.Resampling.BILINEAR)
