"""What the viewer knows of one tile."""

from collections.abc import Iterator

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import FREE
from hegemon_engine.model.land import POLLUTED, RUMOURED_LAND, RUMOURED_WATER
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.commanders import title_of
from hegemon_engine.rules.plots import ground_at, yield_table
from hegemon_engine.view import View
from hegemon_renderer.words.activity import activity
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.names import goods, people
from hegemon_renderer.words.spans import Text, sentence, strong, text

_RUMOURS = {RUMOURED_LAND: "Unexplored land", RUMOURED_WATER: "Unexplored water"}


def tile_title(view: View, tile: Tile) -> str:
    """As in "K12 · Hills with a river"."""
    land = view.land
    if not land.explored(tile):
        return f"{view.grid.label(tile)} · {_RUMOURS.get(land.terrain[tile], 'Unexplored')}"
    special = [view.rules.special_list[land.special[tile] - 1].name] if land.special[tile] else []
    features = listing(special + ["a river"] * bool(land.river[tile]))
    terrain = view.rules.terrain_list[land.terrain[tile]].name
    return f"{view.grid.label(tile)} · {terrain}{features and ' with '}{features}"


def tile_lines(view: View, tile: Tile) -> list[Text]:
    return [*_cities(view, tile), *_armies(view, tile), *_ground(view, tile), *_standing(view, tile)]


def _cities(view: View, tile: Tile) -> Iterator[Text]:
    if city := view.cities.get(tile):
        role = "capital" if tile == view.nation.capital else "city"
        yield sentence(strong(city.name), f", your {role}, has {city.people:,} people")
    elif town := view.foreign_cities.get(tile):
        defences = listing(view.rules.structures[key].name for key in town.defences)
        when = "" if view.visible[tile] else f" in turn {town.seen}"
        known = f": size {town.size}{defences and ' with '}{defences}{when}" if town.seen else ", known only by rumour"
        owned = text("the capital" if town.capital else "a city", " of ", people(view, town.owner))
        yield sentence(strong(town.name), ", ", "a free city" if town.owner == FREE else owned, known)
    known_city = city or (view.foreign_cities.get(tile) if view.visible[tile] else None)
    if known_city and known_city.siege and view.rules.siege:
        yield sentence(strong("Besieged"), f" for {known_city.siege} of {view.rules.siege.turns} turns")


def _armies(view: View, tile: Tile) -> Iterator[Text]:
    rules = view.rules
    for army in view.armies.values():
        if army.tile == tile:
            yield sentence(strong(army_name(rules, army)), f": {troops(rules, army.regiments)}, {activity(view, army)}")
    for seen in view.foreign_armies:
        if seen.tile == tile:
            posture = ", fortified" if seen.fortified else ""
            posture += f", under {title_of(rules, seen.commander)}" if seen.commander else ""
            guards = seen.owner == FREE and tile in view.foreign_cities
            whose = "its garrison" if guards else text("troops of ", people(view, seen.owner))
            yield sentence(whose, f": {troops(rules, seen.regiments)}{posture}")


def _ground(view: View, tile: Tile) -> Iterator[Text]:
    land, rules = view.land, view.rules
    if not land.explored(tile):
        yield text("Send an army to learn what is there.")
        return
    terrain = rules.terrain_list[land.terrain[tile]]
    yields = yield_table(rules, bonuses_in(view).tile_effects)[ground_at(land, tile)]
    yield sentence(strong("Yields"), f" {goods(yields) or 'nothing'}")
    works = [rules.improvements[key].name for key, bit in rules.improvement_bits.items() if land.works[tile] & bit]
    if works:
        yield sentence(strong("Improved"), f" with {listing(works)}")
    if land.works[tile] & POLLUTED:
        yield sentence(strong("Polluted"), ", which halves its yields until settlers clean it")
    defence = (", ", strong("defence"), f" +{terrain.defence}%") if terrain.defence else ()
    yield sentence(strong("Move cost"), f" {terrain.move_cost}{', ships only' * terrain.is_water}", *defence)


def _standing(view: View, tile: Tile) -> Iterator[Text]:
    owner, explored = view.land.owner[tile], view.land.explored(tile)
    if owner == view.nation.id:
        city = next((city for city in view.cities.values() if tile in city.land), None)
        yield sentence("your land", f", within the bounds of {city.name}" if city else "")
    elif owner == FREE:
        yield text("Land of a free city.")
    elif owner:
        yield sentence("land of ", people(view, owner))
    elif explored:
        yield text("Nobody's land.")
    if explored and not view.visible[tile]:
        yield text("It is out of sight: this is how you last saw it.")
