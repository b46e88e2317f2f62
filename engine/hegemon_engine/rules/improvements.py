"""Which improvements are most worth making, for automated settlers and for menus."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.land import POLLUTED
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.diplomacy import those_at
from hegemon_engine.rules.plots import Ground, ground_at, yield_table
from hegemon_engine.rules.settlers import turns_of_work, work_obstacle
from hegemon_engine.ruleset.cities import FOOD
from hegemon_engine.ruleset.effects import Effect
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

_MOST = 6
_NEAREST_CITIES = 3
_FERTILITY = 4
"""Where food becomes people, it is worth this many times its liking."""
_LINK_WORTH = 4 * UNIT
"""What a stretch of road between two cities is worth beside a tile's yields."""


class Work(NamedTuple):
    tile: Tile
    improvement: str


def best_works(view: View, army: Army) -> list[Work]:
    """The most useful works near a settler, best first. It never changes a terrain, or doubles another settler."""
    grid, rules = view.grid, view.rules
    others = [other for other in view.armies.values() if other.id != army.id]
    busy = {other.target for other in others if other.task in (Task.IMPROVE, Task.AUTOMATE)}
    enemies, works = those_at(view, Stance.WAR), view.land.works
    for seen in view.foreign_armies:
        busy.update(grid.within(seen.tile, seen.owner in enemies))
    fouled = [city for city in view.cities.values() for tile in city.land if works[tile] & POLLUTED]
    near = sorted(view.cities.values(), key=lambda city: grid.distance(army.tile, city.tile))[:_NEAREST_CITIES]
    gains: dict[Work, int] = {}
    for city in {city.tile: city for city in near + fouled}.values():
        for work, gain in (*_gains(view, city), *_links(view, city)):
            gains[work] = gains.get(work, 0) + gain
    values = {
        work: gain * 3 // (3 * turns_of_work(view, army, *work) + grid.distance(army.tile, work.tile))
        for work, gain in gains.items()
        if work.tile not in busy
    }
    ranked = sorted(values, key=lambda work: (-values[work], work))
    return list(islice((work for work in ranked if not work_obstacle(rules, view.land, view.nation, *work)), _MOST))


def _gains(view: View, city: City) -> Iterator[tuple[Work, int]]:
    """What each improvement adds to a tile that is, or would become, one of those the city works."""
    rules, effects = view.rules, bonuses_in(view, city).tile_effects
    focus = city.focus or view.nation.policies.focus
    prospects = {tile: _prospects(rules, effects, focus, ground_at(view.land, tile)) for tile in city.land}
    used = len(prospects) if rules.cities.plot == "resource" else city.size + 3
    poorest_used = sorted((now for now, _ in prospects.values()), reverse=True)[:used][-1]
    known = {key for key, work in rules.improvements.items() if not work.tech or work.tech in view.nation.technologies}
    for tile, (now, gains) in prospects.items():
        for key, gain in gains:
            if key in known:
                yield Work(tile, key), gain if now + gain >= poorest_used else gain // 8


@lru_cache(maxsize=4096)
def _prospects(
    rules: Ruleset, effects: tuple[Effect, ...], focus: str, ground: Ground
) -> tuple[int, tuple[tuple[str, int], ...]]:
    """What ground is worth to a focus, and what each improvement that would help it adds."""
    table, likes = yield_table(rules, effects), rules.focuses[focus].likes
    if rules.growth.food_box:
        likes = likes | {FOOD: _FERTILITY * likes.get(FOOD, 0)}

    def worth(works: int) -> int:
        return sum(likes.get(key, 0) * amount for key, amount in table[ground._replace(works=works)].items())

    now, gains = worth(ground.works), []
    for key, work in rules.improvements.items():
        if work.cleans and ground.works & POLLUTED:
            gains.append((key, rules.score.pollution * 5 * UNIT))
        elif work.effects and rules.terrain_keys[ground.terrain] in work.turns:
            gains.append((key, worth(ground.works | rules.improvement_bits[key]) - now))
    return now, tuple((key, gain) for key, gain in gains if gain > 0)


def _links(view: View, city: City) -> Iterator[tuple[Work, int]]:
    """Ways along a straight line to the next city in toward the capital."""
    grid, capital = view.grid, view.nation.capital
    if capital is None or city.tile == capital:
        return
    inward = (tile for tile in view.cities if grid.distance(tile, capital) < grid.distance(city.tile, capital))
    goal = min(inward, key=lambda tile: grid.distance(tile, city.tile), default=city.tile)
    line = [city.tile]
    while line[-1] != goal:
        line.append(min(grid.neighbours[line[-1]], key=lambda tile: grid.distance(tile, goal)))
    for key, way in view.rules.improvements.items():
        if way.move_cost is not None:
            walkable = (tile for tile in line if view.land.owner[tile] == city.owner)
            yield from ((Work(tile, key), _LINK_WORTH) for tile in walkable if _suits(view, tile, key))


def _suits(view: View, tile: Tile, key: str) -> bool:
    rules, land = view.rules, view.land
    return not land.works[tile] & rules.improvement_bits[key] and (
        rules.terrain_keys[land.terrain[tile]] in rules.improvements[key].turns
    )
