"""Scenes in words, for those who cannot see the picture."""

from collections import Counter, deque

from hegemon_engine.model.base import FREE, NationId
from hegemon_renderer.scene.camera import position, tile_at
from hegemon_renderer.scene.legend import Legend
from hegemon_renderer.scene.look import Layer
from hegemon_renderer.scene.model import Banner, Power, Route, Scene, Sight, Town
from hegemon_renderer.scene.overlays import Allegiance, Overlay
from hegemon_renderer.words.names import counted, goods, points

_LONGEST = 1000
_NOTHING = Overlay()
_RICHEST = 12
_KEPT_FIRST = (
    ("Marked", "Orders"),
    ("Nations", "Land", "Richest tiles", "Richest unclaimed", "Loyalty", "Can be courted", "In enemy reach", "Troops"),
    ("Besieged", "Wavering"),
    ("Enemies", "Your cities", "Your armies", "Quests"),
)
_ORDERS = {
    "march": "march to",
    "found": "founding at",
    "work": "work at",
    "attack": "attack on",
    "siege": "siege of",
    "strike": "nuclear strike on",
    "sortie": "sortie against",
    "flight": "flight to",
    "patrol": "patrol to",
    "pillage": "pillage of",
    "board": "boarding at",
    "land": "landing at",
}


def describe_map(scene: Scene, overlay: Overlay = _NOTHING, legend: Legend | None = None) -> str:
    """A crowded map keeps its marks, its orders and what its layer is for, and counts what it has no room to name."""
    grid, powers = scene.ground.grid, scene.powers
    x, y, across, down = scene.window
    first, last = (tile_at(grid, x + way * (across - 1) / 2, y + way * (down - 1) / 2) for way in (-1, 1))
    whose = f" of the {powers[scene.viewer].name}" if scene.viewer in powers else ""
    title = "Map" if scene.look.layer is Layer.ALL else f"{scene.look.layer.capitalize()} map"
    season = ", in winter" * bool(scene.ground.snow)
    orders = (_order(scene, route) for route in sorted(scene.routes, key=lambda route: not route.hostile))
    foreign = [banner for banner in scene.banners if not banner.numbers]
    free = {town.tile: town for town in scene.towns if powers[town.owner].faint}
    guards = {banner.tile: banner for banner in foreign if banner.owner == FREE and banner.tile in free}
    foreign = [banner for banner in foreign if banner != guards.get(banner.tile)]
    return _sentences(
        f"{title}{whose} on turn {scene.turn}{season}, from {grid.label(first)} to {grid.label(last)}.",
        {
            **_layer(scene, overlay, legend),
            "Marked": [f"{mark.letter} at {grid.label(mark.tile)}".removeprefix(" at ") for mark in scene.marks],
            "Besieged": [f"{town.name}, for {counted(town.siege, 'turn')}" for town in scene.towns if town.siege],
            "Wavering": [notice.city for notice in scene.notices if notice.kind == "wavers"],
            "Enemies": [_banner(scene, banner) for banner in foreign if scene.power_of(banner).hostile],
            "Your cities": [_town(scene, town) for town in scene.towns if town.own],
            "Your armies": [_banner(scene, banner) for banner in scene.banners if banner.numbers],
            "Orders": list(dict.fromkeys(orders)),
            "Battles": [f"{mark.battle} at {grid.label(mark.tile)}" for mark in scene.battles],
            "Signs": [f"{sign.label or sign.icon} at {grid.label(sign.tile)}" for sign in scene.signs],
            "Rally points": [grid.label(tile) for tile in scene.rallies],
            "Quests": [notice.city for notice in scene.notices if notice.kind == "quest"],
            "Marauders": [grid.label(notice.tile) for notice in scene.notices if notice.kind == "marauders"],
            "Other cities": [_town(scene, town) for town in scene.towns if not town.own and town.tile not in free],
            "Free cities": [
                _town(scene, town) + (f", garrison {guards[tile].strength:,}" if tile in guards else "")
                for tile, town in free.items()
            ],
            "Other armies": [_banner(scene, banner) for banner in foreign if not scene.power_of(banner).hostile],
        },
    )


def describe_chart(scene: Scene) -> str:
    opening = f"Political map of the world on turn {scene.turn}."
    if max(scene.ground.sight) == Sight.UNKNOWN:
        return f"{opening} No land is known to all."
    cities = Counter(town.owner for town in scene.towns)
    if scene.powers[FREE].faint and (free := cities.pop(FREE, 0)):
        opening += f" It shows {counted(free, 'free city', 'free cities')}."
    return _sentences(opening, {"Nations": [_realm(scene, nation, count) for nation, count in cities.most_common()]})


def _layer(scene: Scene, overlay: Overlay, legend: Legend | None) -> dict[str, list[str]]:
    """The answer to the layer's question, the most pressing first."""
    grid, entries = scene.ground.grid, legend.entries if legend else ()
    named = [(entry.sign, f"{entry.name} ({entry.note})" if entry.note else entry.name) for entry in entries]
    nations = [words for sign, words in named if isinstance(sign, Power)]
    match scene.look.layer:
        case Layer.POLITICAL:
            return {"Nations": nations}
        case Layer.TERRAIN:
            return {"Land": [words for sign, words in named if not isinstance(sign, Sight)]}
        case Layer.YIELDS:
            shown = [tile for tile in overlay.harvests if scene.window.holds(*position(grid, tile))]
            shown.sort(key=lambda tile: -sum(amount for _, amount in overlay.harvests[tile]))
            rich = {tile: goods(dict(overlay.harvests[tile])) for tile in shown if overlay.harvests[tile]}
            tiles = [(scene.ground.owner[tile], f"{grid.label(tile)}, {words}") for tile, words in rich.items()]
            return {
                "Richest tiles": [words for owner, words in tiles if owner][:_RICHEST],
                "Richest unclaimed": [words for owner, words in tiles if not owner][:_RICHEST],
            }
        case Layer.LOYALTY:
            ranked = sorted(overlay.allegiances, key=lambda each: each.loyalty)
            return {
                "Loyalty": [_allegiance(each) for each in ranked if each.own],
                "Can be courted": [_allegiance(each) for each in reversed(ranked) if not each.own],
            }
        case Layer.MILITARY:
            risks = [(overlay.threats.get(town.tile, 0), town.name) for town in scene.towns if town.own]
            exposed = [f"{name}, by {count:,} soldiers" for count, name in sorted(risks, reverse=True) if count]
            return {"In enemy reach": exposed, "Troops": nations}
        case _:
            return {}


def _allegiance(each: Allegiance) -> str:
    trend = " and rising" if each.change > 0 else " and falling" if each.change else ""
    return f"{each.city}, {each.temper.lower()} at {points(each.loyalty)}{trend}"


def _realm(scene: Scene, nation: NationId, cities: int) -> str:
    power = scene.powers[nation]
    bond = f", subject to the {scene.powers[power.overlord].name}" if power.overlord else ""
    return f"{power.name}, {counted(cities, 'city', 'cities')}{bond}"


def _town(scene: Scene, town: Town) -> str:
    whose = "" if town.own or scene.powers[town.owner].faint else f" ({scene.powers[town.owner].name})"
    size = f", size {town.told_size}" if town.told_size else ""
    return f"{town.name}{whose} at {scene.ground.grid.label(town.tile)}{size}"


def _banner(scene: Scene, banner: Banner) -> str:
    who = ", ".join(f"#{number}" for number in banner.numbers) or scene.power_of(banner).name
    notes = (
        ", under a commander" * banner.led,
        ", besieging" * banner.besieging,
        f", carrying {banner.cargo:,}" * bool(banner.cargo),
    )
    return f"{who} with {banner.strength:,} {banner.arm} at {scene.ground.grid.label(banner.tile)}{''.join(notes)}"


def _order(scene: Scene, route: Route) -> str:
    return f"{_ORDERS[route.purpose]} {scene.ground.grid.label(route.tiles[-1])}"


def _sentences(opening: str, lists: dict[str, list[str]]) -> str:
    """Where not all fits, the lists of each rank share what room the ranks before have left."""
    lists = {heading: items for heading, items in lists.items() if items}
    kept = {heading: len(items) for heading, items in lists.items()}

    def written() -> str:
        return " ".join([opening, *(_sentence(heading, items, kept[heading]) for heading, items in lists.items())])

    if len(written()) > _LONGEST:
        kept = dict.fromkeys(lists, 0)
        for rank in (*_KEPT_FIRST, tuple(lists)):
            growing = deque(heading for heading in rank if heading in lists)
            while growing:
                if kept[heading := growing.popleft()] < len(lists[heading]):
                    kept[heading] += 1
                    if len(written()) > _LONGEST:
                        kept[heading] -= 1
                    else:
                        growing.append(heading)
    return written()


def _sentence(heading: str, items: list[str], kept: int) -> str:
    rest = [f"and {len(items) - kept} more" if kept else str(len(items))] * (kept < len(items))
    return f"{heading}: {'; '.join([*items[:kept], *rest])}."
