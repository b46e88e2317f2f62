"""The pieces of a scene: nations' colours, cities, banners and orders."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, ArmySighting, Task
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.routes import arrival
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.view import View
from hegemon_renderer.scene.model import Banner, Power, Route, Town

_BARBARIANS = Power("Barbarians", (24, 22, 22), hostile=True)


def powers_of(view: View) -> dict[NationId, Power]:
    powers = {}
    for nation, standing in view.standings.items():
        red, green, blue = bytes.fromhex(view.rules.civilizations[standing.civilization].colour.removeprefix("#"))
        hostile = stance(view, nation) is Stance.WAR
        powers[nation] = Power(standing.name, (red, green, blue), standing.score, standing.fallen, hostile)
    return powers | {FREE: _BARBARIANS}


def towns_of(view: View) -> Iterator[Town]:
    walls = {
        key
        for key, building in view.rules.buildings.items()
        if any(effect.stat is Stat.DEFENCE for effect in building.effects)
    }
    for tile, city in view.cities.items():
        walled, capital = not walls.isdisjoint(city.buildings), tile == view.nation.capital
        yield Town(tile, city.name, city.owner, city.size, capital, walled, own=True, troubled=city.revolt > 0)
    for tile, seen in view.foreign_cities.items():
        yield Town(tile, seen.name, seen.owner, seen.size, seen.capital, not walls.isdisjoint(seen.defences), own=False)


def banners_of(view: View) -> Iterator[Banner]:
    stacks: defaultdict[tuple[Tile, NationId, bool], list[Army | ArmySighting]] = defaultdict(list)
    armies: list[Army | ArmySighting] = [*view.armies.values(), *view.foreign_armies]
    for army in armies:
        for settlers in {view.rules.troops[regiment.troop].settles for regiment in army.regiments}:
            stacks[army.tile, army.owner, settlers].append(army)
    for (tile, owner, settlers), stack in sorted(stacks.items()):
        yield _banner(view, tile, owner, settlers, stack)


def routes_of(view: View) -> Iterator[Route]:
    for army in view.armies.values():
        if army.task is Task.STRIKE and army.target is not None:
            yield Route((army.tile, army.target), "strike", None)
        elif army.route:
            yield Route((army.tile, *army.route), _purpose(view, army), arrival(view, army))
        elif army.task in (Task.FOUND, Task.IMPROVE, Task.AUTOMATE) and army.target == army.tile:
            yield Route((army.tile,), _purpose(view, army), None)


def _banner(view: View, tile: Tile, owner: NationId, settlers: bool, stack: Sequence[Army | ArmySighting]) -> Banner:
    troops = view.rules.troops
    soldiers: Counter[str] = Counter()
    for regiment in (regiment for army in stack for regiment in army.regiments):
        if troops[regiment.troop].settles == settlers:
            soldiers[regiment.troop] += regiment.soldiers
    [(chief, _)] = soldiers.most_common(1)
    numbers = tuple(sorted(army.id for army in stack if isinstance(army, Army)))
    fortified = all(army.fortified for army in stack)
    return Banner(tile, owner, troops[chief].icon, soldiers.total(), settlers, fortified, numbers)


def _purpose(view: View, army: Army) -> Literal["march", "attack", "found", "work"]:
    if army.task is Task.FOUND:
        return "found"
    if army.task in (Task.IMPROVE, Task.AUTOMATE):
        return "work"
    met = {other.owner for other in view.foreign_armies if other.tile in army.route}
    met |= {view.foreign_cities[tile].owner for tile in army.route if tile in view.foreign_cities}
    hostile = any(stance(view, nation) is Stance.WAR for nation in met)
    return "attack" if hostile or army.task is Task.PURSUE else "march"
