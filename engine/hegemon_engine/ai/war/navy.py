"""Warships: built when the enemy's are seen, sent at those they can beat, and otherwise kept in port."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.strength import hostile_armies, march_of
from hegemon_engine.ai.war.crossings import ports_near
from hegemon_engine.ai.war.recruiting import raise_one
from hegemon_engine.ai.war.troops import best_troop
from hegemon_engine.model.armies import Army, ArmySighting, March, Patrol, Pursue, Sentry, Task
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.ratings import attack_rating, defence_rating
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.transport import cargo_of
from hegemon_engine.ruleset.warfare import Domain

_MOST_WARSHIPS = 4


def guard_the_coast(counsel: Counsel) -> None:
    view, rules = counsel.view, counsel.view.rules
    fleets = [army for army in view.armies.values() if domain_of(rules, army) is Domain.SEA]
    sails = [
        seen
        for seen in hostile_armies(view)
        if seen.tile not in view.foreign_cities and rules.terrain_list[view.land.terrain[seen.tile]].is_water
    ]
    for fleet in filter(counsel.commands, fleets):
        if not cargo_of(view.armies.values(), fleet) and not _hunt(counsel, fleet, sails):
            _put_in(counsel, fleet)
            _keep_watch(counsel, fleet)
    if sails and counsel.talent.foresight and counsel.is_pressing():
        _build(counsel, fleets, sails)


def _hunt(counsel: Counsel, fleet: Army, sails: list[ArmySighting]) -> bool:
    view = counsel.view
    near = (seen.tile for seen in sails if view.grid.distance(fleet.tile, seen.tile) <= march_of(view, fleet.regiments))
    chance, tile = max(((odds(view, fleet, tile) or 0, tile) for tile in near), default=(0, 0))
    title = f"{army_name(view.rules, fleet)} could give battle"
    reason = f"The ships at {view.grid.label(tile)} can be beaten. The odds are {chance}%."
    good = chance >= counsel.talent.odds
    return good and counsel.propose(Topic.WAR, title, reason, Pursue(fleet.id, tile), army=fleet.id)


def _put_in(counsel: Counsel, fleet: Army) -> None:
    view = counsel.view
    idle = fleet.task in (Task.HOLD, Task.PURSUE) or (
        fleet.task is Task.PATROL and counsel.ruling and not counsel.enemies
    )
    adrift = idle and fleet.tile not in view.cities
    for port in ports_near(view, fleet.tile) if adrift else ():
        title, reason = f"{army_name(view.rules, fleet)} has no orders", f"It is safer in {view.cities[port].name}."
        if counsel.propose(Topic.ARMIES, title, reason, March(fleet.id, port), army=fleet.id):
            return


def _keep_watch(counsel: Counsel, fleet: Army) -> None:
    """In war a rival's warships in port patrol to the next one, if they are seaworthy, or else stand sentry."""
    view, ships = counsel.view, [counsel.view.rules.troops[each.troop] for each in fleet.regiments]
    if not (counsel.ruling and counsel.enemies and fleet.task is Task.HOLD and fleet.tile in view.cities):
        return
    if not all(ship.attack for ship in ships) or not counsel.commands(fleet):
        return
    ports = [] if any(ship.sea_risk for ship in ships) else ports_near(view, fleet.tile)
    title, reason = f"{army_name(view.rules, fleet)} could keep watch", "The enemy may come by sea."
    watches: list[Patrol | Sentry] = [Patrol(fleet.id, port) for port in ports if port != fleet.tile]
    watches.append(Sentry(fleet.id))
    for order in watches:
        if counsel.propose(Topic.ARMIES, title, reason, order, army=fleet.id):
            return


def _build(counsel: Counsel, fleets: list[Army], sails: list[ArmySighting]) -> None:
    view, rules = counsel.view, counsel.view.rules
    ships = [each for fleet in fleets for each in fleet.regiments if rules.troops[each.troop].attack]
    theirs = defence_rating(rules, (each for seen in sails for each in seen.regiments))
    enough = sum(each.soldiers for each in ships) >= 100 * _MOST_WARSHIPS or attack_rating(rules, ships) >= 2 * theirs
    if enough or any(key in rules.troops and rules.troops[key].domain is Domain.SEA for key in counsel.queued()):
        return
    ports, reason = ports_near(view, sails[0].tile), f"Enemy ships are off {view.grid.label(sails[0].tile)}."
    for city in (each for each in counsel.open_cities() if each.tile in ports):
        if raise_one(
            counsel, city, best_troop(view, city, lambda ship: ship.attack * (ship.domain is Domain.SEA)), reason
        ):
            return
