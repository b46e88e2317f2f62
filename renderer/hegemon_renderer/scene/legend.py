"""A map's legend: what its layer shows, and of that only what is in the picture."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.pace import is_winter, year_label
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.view import View
from hegemon_renderer.scene.camera import Window, position
from hegemon_renderer.scene.look import Layer
from hegemon_renderer.scene.model import BARBARIANS, LANDSCAPES, Colour, Plot, Power, Scene, Sight
from hegemon_renderer.scene.overlays import TEMPERS, Good, Overlay, good

_STANCES = {Stance.WAR: "at war", Stance.ALLIANCE: "ally", Stance.CEASE_FIRE: "cease-fire", Stance.PEACE: ""}
_FOG = {Sight.REMEMBERED: "Out of sight", Sight.RUMOURED: "Rumoured", Sight.UNKNOWN: "Unexplored"}


class Swatch(NamedTuple):
    colour: Colour


class Resource(NamedTuple):
    icon: str


Feature = Literal["river", "road", "rail", "field", "snow", "danger", "trend", "veil"]


class Entry(NamedTuple):
    sign: Power | Landscape | Sight | Good | Swatch | Resource | Feature
    name: str
    note: str = ""


class Legend(NamedTuple):
    title: str
    date: str
    entries: tuple[Entry, ...]
    """Those that matter most come first, since a crowded legend drops the last."""


def legend_of(view: View, scene: Scene, overlay: Overlay, *, detailed: bool = True) -> Legend:
    """A map that is not `detailed` is too far off to show resources."""
    layer = scene.look.layer
    shown = _tiles_in(view, scene.window)
    plots = [plot for plot in scene.plots if plot.tile in shown]
    sights = {scene.ground.sight[tile] for tile in shown}
    fog = [Entry(sight, name) for sight, name in _FOG.items() if sight in sights]
    veil = [Entry("veil", _FOG[Sight.REMEMBERED])] * (Sight.REMEMBERED in sights)
    snow = [Entry("snow", "Snow", "cities burn wood")] * any(plot.snow for plot in plots)
    if layer is Layer.TERRAIN:
        icons = {plot.special for plot in plots if detailed}
        resources = [Entry(Resource(each.icon), each.name) for each in view.rules.special_list if each.icon in icons]
        entries = [*_terrains(view, scene, plots), *snow, *_features(view, plots), *resources, *fog]
    elif layer is Layer.YIELDS:
        goods = {name for plot in plots for name, _ in overlay.harvests[plot.tile]}
        entries = [*(Entry(good(name), name.capitalize()) for name in sorted(goods)), *veil]
    elif layer is Layer.LOYALTY:
        entries = [*_tempers(view, overlay)]
    elif layer is Layer.MILITARY:
        danger = [Entry("danger", "In enemy reach", "this turn")] * (not shown.isdisjoint(overlay.threats))
        entries = [*danger, *veil, *_forces(view, scene)]
    else:
        held = Counter(filter(None, (scene.ground.owner[tile] for tile in sorted(shown))))
        nations = [_nation(view, scene, nation) for nation in _ranked(view, scene, held)]
        entries = nations if layer is Layer.POLITICAL else [*nations[:4], *snow, *fog, *nations[4:]]
    whose = scene.powers[scene.viewer].name if scene.viewer in scene.powers else "The world"
    date = f"{'Winter, ' * is_winter(view.rules, view.turn)}{year_label(view)}"
    return Legend(whose if layer is Layer.ALL else layer.capitalize(), date, tuple(entries))


def _tiles_in(view: View, window: Window) -> set[int]:
    grid = view.grid
    rows = [row for row in range(grid.height) if window.holds(window.x, position(grid, row * grid.width)[1], 0.2)]
    columns = [column for column in range(grid.width) if window.holds(column + 0.5, window.y, 0.2)]
    return {row * grid.width + column for row in rows for column in columns}


def _ranked(view: View, scene: Scene, amounts: Counter[NationId]) -> list[NationId]:
    """The viewer, then their enemies, then the rest, each by how much of it is on show."""
    nations = [nation for nation, _ in amounts.most_common() if not scene.powers[nation].faint]
    return sorted(nations, key=lambda nation: (nation != view.nation.id, not scene.powers[nation].hostile))


def _nation(view: View, scene: Scene, nation: NationId) -> Entry:
    """A map may be shared, so the viewer is not called "you"."""
    power = scene.powers[nation]
    note = "" if nation in (FREE, view.nation.id) else _STANCES[stance(view, nation)]
    if power.overlord and not note:
        note = f"under {scene.powers[power.overlord].name}"
    return Entry(power, power.name, note)


def _forces(view: View, scene: Scene) -> Iterator[Entry]:
    """Each nation's troops in the picture."""
    troops, wild = Counter[NationId](), 0
    for banner in (banner for banner in scene.banners if banner.arm != "settlers"):
        if banner.wild:
            wild += banner.strength
        else:
            troops[banner.owner] += banner.strength
    for nation in _ranked(view, scene, troops):
        power = scene.powers[nation]
        yield Entry(power, power.name, f"{troops[nation]:,}{' at war' * power.hostile}")
    if wild:
        yield Entry(BARBARIANS, BARBARIANS.name, f"{wild:,}")


def _terrains(view: View, scene: Scene, plots: list[Plot]) -> Iterator[Entry]:
    """Each is drawn as it most often looks in the picture."""
    looks = Counter((view.land.terrain[plot.tile], scene.ground.landscape[plot.tile]) for plot in plots)
    for number, look in sorted(dict(look for look, _ in reversed(looks.most_common())).items()):
        terrain = view.rules.terrain_list[number]
        notes = [f"move {terrain.move_cost}"] * (terrain.move_cost > 1) + [f"+{terrain.defence}%"] * (
            terrain.defence > 0
        )
        yield Entry(LANDSCAPES[look], terrain.name, ", ".join(notes))


def _features(view: View, plots: list[Plot]) -> Iterator[Entry]:
    names = {each.look: each.name for each in view.rules.improvements.values()} | {"river": "River"}
    found: dict[Feature, bool] = {
        "river": any(plot.river for plot in plots),
        "road": any(plot.road is not None and plot.road != plot.rail for plot in plots),
        "rail": any(plot.rail is not None for plot in plots),
        "field": any("field" in plot.works for plot in plots),
    }
    yield from (Entry(feature, names[feature]) for feature, there in found.items() if there)


def _tempers(view: View, overlay: Overlay) -> Iterator[Entry]:
    if not view.rules.loyalty:
        yield Entry(Swatch(TEMPERS["Indifferent"]), "Cities have no loyalty in this game")
    elif not overlay.allegiances:
        yield Entry(Swatch(TEMPERS["Indifferent"]), "No city here is held or can be courted")
    else:
        tempers = {each.temper for each in overlay.allegiances}
        yield from (Entry(Swatch(colour), temper) for temper, colour in TEMPERS.items() if temper in tempers)
        if any(each.change for each in overlay.allegiances):
            yield Entry("trend", "Rising or falling")
