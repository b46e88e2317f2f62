"""The armies and places that several commands suggest as the player types."""

from collections.abc import Callable, Iterator
from typing import Any

from hegemon_bot.chat.commands.common import Autocomplete, Suggestions, suggesting
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army
from hegemon_engine.model.base import FREE
from hegemon_engine.notation import names
from hegemon_engine.rules.armies import arm_of, army_name, can_attack, enemies_at
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.view import View
from hegemon_renderer.words.armies import duty
from hegemon_renderer.words.forces import troops

ARMY = "Its number"
PLACE = "A city's name, or coordinates such as K12"


def army_named(view: View, typed: str) -> Army:
    return view.armies[names.army(view, typed)]


def arm(view: View, army: Army) -> str:
    return arm_of(view.rules.troops[army.regiments[0].troop])


def suggestion(view: View, army: Army) -> tuple[str, str]:
    return f"{army_name(view.rules, army)} · {duty(view, army)} · {troops(view.rules, army.regiments)}", str(army.id)


def armies_that(fits: Callable[[View, Army], object]) -> Autocomplete:
    return suggesting(lambda view, _: (suggestion(view, army) for army in view.armies.values() if fits(view, army)))


any_army = armies_that(lambda *_: True)
own_soldiers = armies_that(lambda view, army: arm(view, army) == "Soldiers")
own_fighters = armies_that(lambda view, army: can_attack(view.rules, army))


def chosen_army(view: View, options: Any) -> Army | None:
    """The army that the command already names, if it does."""
    return view.armies.get(names.army_number(options.army or options.settler or "") or 0)


def known_places(view: View, options: Any, fits: Callable[[Tile], object]) -> Iterator[tuple[str, str]]:
    """Known cities and foreign armies, the nearest to the chosen army first."""
    known = {
        seen.tile: f"{nation_name(view, seen.owner)}: {troops(view.rules, seen.regiments)}"
        for seen in view.foreign_armies
    }
    for tile, town in view.foreign_cities.items():
        known[tile] = f"{town.name} ({'free city' if town.owner == FREE else nation_name(view, town.owner)})"
    known |= {tile: city.name for tile, city in view.cities.items()}
    army = chosen_army(view, options)
    for tile in sorted(filter(fits, known), key=lambda tile: view.grid.distance(army.tile, tile) if army else 0):
        yield f"{known[tile][:90]} · {view.grid.label(tile)}", view.grid.label(tile)


def typed_tile(view: View, options: Any) -> Iterator[tuple[str, str]]:
    """Coordinates that are being typed are offered back."""
    if (tile := view.grid.find(names.bare(options.to or options.at or ""))) is not None:
        yield with_terrain(view, tile)


def with_terrain(view: View, tile: Tile) -> tuple[str, str]:
    terrain = view.rules.terrain_list[view.land.terrain[tile]].name if view.land.explored(tile) else "unexplored"
    return f"{view.grid.label(tile)} · {terrain}", view.grid.label(tile)


@suggesting
def places(view: View, options: Any) -> Suggestions:
    return (*typed_tile(view, options), *known_places(view, options, lambda _: True))


@suggesting
def enemy_places(view: View, options: Any) -> Suggestions:
    return known_places(view, options, lambda tile: enemies_at(view, tile))


@suggesting
def own_places(view: View, options: Any) -> Suggestions:
    """The nation's cities, and where its armies stand."""
    marks = {army.tile: army_name(view.rules, army) for army in view.armies.values() if arm(view, army) == "Soldiers"}
    marks = {tile: city.name for tile, city in view.cities.items()} | {
        tile: name for tile, name in marks.items() if tile not in view.cities
    }
    label = view.grid.label
    return (*typed_tile(view, options), *((f"{name} · {label(tile)}", label(tile)) for tile, name in marks.items()))
