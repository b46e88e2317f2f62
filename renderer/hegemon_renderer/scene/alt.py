"""Scenes in words, for those who cannot see the picture."""

from collections import Counter

from hegemon_renderer.scene.camera import tile_at
from hegemon_renderer.scene.model import Banner, Route, Scene, Sight, Town
from hegemon_renderer.words.names import counted

_LONGEST = 1000
_ORDERS = {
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


def describe_map(scene: Scene) -> str:
    """What matters most comes first, so a crowded map loses only its tail."""
    grid, powers = scene.ground.grid, scene.powers
    x, y, across, down = scene.window
    first, last = (tile_at(grid, x + way * (across - 1) / 2, y + way * (down - 1) / 2) for way in (-1, 1))
    whose = f" of the {powers[scene.viewer].name}" if scene.viewer in powers else ""
    foreign = [banner for banner in scene.banners if not banner.numbers]
    return _sentences(
        f"Map{whose} on turn {scene.turn}, from {grid.label(first)} to {grid.label(last)}.",
        {
            "Marked": [f"{mark.letter} at {grid.label(mark.tile)}".removeprefix(" at ") for mark in scene.marks],
            "Besieged": [f"{town.name}, for {counted(town.siege, 'turn')}" for town in scene.towns if town.siege],
            "Enemies": [_banner(scene, banner) for banner in foreign if powers[banner.owner].hostile],
            "Your cities": [_town(scene, town) for town in scene.towns if town.own],
            "Your armies": [_banner(scene, banner) for banner in scene.banners if banner.numbers],
            "Orders": [_order(scene, route) for route in scene.routes if route.purpose in _ORDERS],
            "Rally points": [grid.label(tile) for tile in scene.rallies],
            "Other cities": [_town(scene, town) for town in scene.towns if not town.own],
            "Other armies": [_banner(scene, banner) for banner in foreign if not powers[banner.owner].hostile],
        },
    )


def describe_chart(scene: Scene) -> str:
    opening = f"Political map of the world on turn {scene.turn}."
    if max(scene.ground.sight) == Sight.UNKNOWN:
        return f"{opening} No land is known to all."
    cities = Counter(town.owner for town in scene.towns)
    realms = [
        f"{scene.powers[nation].name}, {count} {'city' if count == 1 else 'cities'}"
        for nation, count in cities.most_common()
    ]
    return _sentences(opening, {"Nations": realms})


def _town(scene: Scene, town: Town) -> str:
    whose = "" if town.own else f" ({scene.powers[town.owner].name})"
    size = f", size {town.told_size}" if town.told_size else ""
    return f"{town.name}{whose} at {scene.ground.grid.label(town.tile)}{size}"


def _banner(scene: Scene, banner: Banner) -> str:
    who = ", ".join(f"#{number}" for number in banner.numbers) or scene.powers[banner.owner].name
    notes = (
        ", under a commander" * banner.led,
        ", besieging" * banner.besieging,
        f", carrying {banner.cargo:,}" * bool(banner.cargo),
    )
    return f"{who} with {banner.strength:,} {banner.arm} at {scene.ground.grid.label(banner.tile)}{''.join(notes)}"


def _order(scene: Scene, route: Route) -> str:
    return f"{_ORDERS[route.purpose]} {scene.ground.grid.label(route.tiles[-1])}"


def _sentences(opening: str, lists: dict[str, list[str]]) -> str:
    text = " ".join([opening, *(f"{heading}: {'; '.join(items)}." for heading, items in lists.items() if items)])
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST].rpartition(';')[0]}; and more."
