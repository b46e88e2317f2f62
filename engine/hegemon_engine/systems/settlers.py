"""Settlers who have reached their tile found a city, join one, or work."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.game import Fog
from hegemon_engine.model.land import POLLUTED
from hegemon_engine.model.settlers import CityFounded, PeopleSettled, WorkDone
from hegemon_engine.rules.armies import army_name, at_rest, heads
from hegemon_engine.rules.changes import same_name
from hegemon_engine.rules.settlers import labour_a_turn, labour_needed, site_obstacle, too_few, too_many, work_obstacle
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.founding import claim_land, next_city_name, raise_city


def _in_place(turn: Turn, *tasks: Task) -> list[Army]:
    """Those who reached their site first come first; among equals, the lot decides."""
    world = turn.world
    ready = [army for army in world.armies() if army.task in tasks and army.target == army.tile]
    return sorted(
        ready, key=lambda army: (army.arrived, turn.dice.lot("site", army.tile, world.nations[army.owner].civilization))
    )


def _give_up(turn: Turn, army: Army, what: str, reason: str) -> None:
    if army.task is not Task.AUTOMATE:
        turn.fail(army.owner, f"{army_name(turn.rules, army)} could not {what}. {reason}")
    _rest(turn, army)


def _rest(turn: Turn, army: Army) -> None:
    task = Task.AUTOMATE if army.task is Task.AUTOMATE else Task.HOLD
    turn.world.nations[army.owner].armies[army.id] = at_rest(army, task)


def found_cities(turn: Turn) -> None:
    world, rules, founded = turn.world, turn.rules, []
    for army in _in_place(turn, Task.FOUND):
        nation = world.nations[army.owner]
        if reason := too_few(rules, army) or site_obstacle(rules, world.land, nation, army.tile, world.cities):
            _give_up(turn, army, "found its city", reason)
            continue
        if any(other.tile == army.tile and other.owner != army.owner for other in world.armies()):
            _give_up(turn, army, "found its city", "Another nation's army is camped on the site.")
            continue
        taken = any(same_name(army.subject, city.name) for city in world.cities_of(nation.id).values())
        name = army.subject if army.subject and not taken else next_city_name(world, rules, nation)
        founded.append(raise_city(world, rules, nation.id, army.tile, name, heads(army.regiments)))
        del nation.armies[army.id]
        turn.tell(CityFounded(army.tile, name, nation.id, to=(nation.id,), public=world.terms.fog is not Fog.DARK))
    claim_land(world, rules, founded, turn.dice)


def join_cities(turn: Turn) -> None:
    for army in _in_place(turn, Task.JOIN):
        city = turn.world.cities[army.tile]
        if city.owner != army.owner:
            _give_up(turn, army, f"join {city.name}", "The city is no longer yours.")
            continue
        if reason := too_many(army, city, turn.bonuses(city.owner, city.tile).value(Stat.SIZE_LIMIT)):
            _give_up(turn, army, f"join {city.name}", reason)
            continue
        city.people += heads(army.regiments)
        del turn.world.nations[army.owner].armies[army.id]
        turn.tell(PeopleSettled(city.tile, city.name, heads(army.regiments), to=(army.owner,)))


def improve_land(turn: Turn) -> None:
    world, rules = turn.world, turn.rules
    for army in _in_place(turn, Task.IMPROVE, Task.AUTOMATE):
        key = army.subject
        if reason := work_obstacle(rules, world.land, world.nations[army.owner], army.tile, key):
            _give_up(turn, army, "finish its work", reason)
            continue
        army.labour += labour_a_turn(world.terms, army)
        if army.labour >= labour_needed(rules, world.land, army.tile, key):
            _complete(turn, army, key)
            turn.tell(WorkDone(army.tile, key, to=(army.owner,)))
            _rest(turn, army)


def _complete(turn: Turn, army: Army, key: str) -> None:
    land, tile, work = turn.world.land, army.tile, turn.rules.improvements[key]
    land.works[tile] |= turn.rules.improvement_bits.get(key, 0)
    if work.cleans:
        land.works[tile] &= ~POLLUTED
    if work.becomes:
        _transform(turn, tile, work.becomes)
    for near in land.grid.within(tile, work.claims) if work.claims else ():
        if land.owner[near] == NOBODY:
            land.owner[near] = army.owner


def _transform(turn: Turn, tile: Tile, terrain: str) -> None:
    """What does not suit the new terrain goes with the old."""
    land, rules = turn.world.land, turn.rules
    land.terrain[tile] = rules.terrain_keys.index(terrain)
    if land.special[tile] and terrain not in rules.special_list[land.special[tile] - 1].terrains:
        land.special[tile] = 0
    for key, bit in rules.improvement_bits.items():
        if terrain not in rules.improvements[key].turns:
            land.works[tile] &= ~bit
