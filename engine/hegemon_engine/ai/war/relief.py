"""A city that the enemy could take gets troops from nearby, new defenders and walls."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import Force, forces_of, move
from hegemon_engine.ai.strength import aim_of, dangers, garrison_of, holding_power
from hegemon_engine.ai.war.recruiting import room_for
from hegemon_engine.ai.war.skirmish import sally
from hegemon_engine.core.numbers import percent
from hegemon_engine.model.cities import City
from hegemon_engine.model.production import Buy
from hegemon_engine.rules.governor import best_guard
from hegemon_engine.rules.production import lacks_people, obstacle, standing_in, work_cost
from hegemon_engine.rules.ratings import defence_rating

_BRITTLE = 3
"""Troops that attack this many times better than they defend are wasted behind walls."""
_SAFE = 120
"""A city is safe if it defends with this percentage of what may attack it."""


def save_cities(counsel: Counsel) -> None:
    view, threatened = counsel.view, dangers(counsel.view)
    forces = forces_of(counsel) if threatened else []
    for tile, danger in sorted(threatened.items(), key=lambda each: (-view.cities[each[0]].people, each[0])):
        city = view.cities[tile]
        if counsel.talent.foresight:
            danger -= sally(counsel, tile)
        if (
            (lacking := _relieve(counsel, city, percent(danger, _SAFE), forces)) > 0
            and city.bought != view.turn
            and not city.siege
        ):
            _arm(counsel, counsel.view.cities[tile], lacking)


def _is_for_attack(counsel: Counsel, force: Force, city: City) -> bool:
    """A rival spends neither an attack under way, nor troops that cannot hold a wall, on any city but its capital."""
    view = counsel.view
    if not (counsel.talent.foresight and counsel.enemies) or city.tile == view.nation.capital:
        return False
    brittle = force.rating > _BRITTLE * defence_rating(view.rules, force.army.regiments)
    return brittle or aim_of(view, force.army) is not None


def _relieve(counsel: Counsel, city: City, needed: int, spare_forces: list[Force]) -> int:
    """Keep the troops that it needs, and call those within two turns' march. Gives the rating still lacking."""
    view, distance = counsel.view, counsel.view.grid.distance
    garrison = garrison_of(view, city.tile)
    near = [each for each in spare_forces if distance(each.tile, city.tile) <= 2 * each.march]
    forces = [force for force in near if counsel.engaged.isdisjoint(army.id for army, _ in force.parts)]
    strikers = {army.id for force in forces if _is_for_attack(counsel, force, city) for army, _ in force.parts}
    forces = [force for force in forces if force.parts[0][0].id not in strikers]
    called = (army for army in view.armies.values() if army.target == city.tile and not counsel.commands(army))
    lacking = needed - holding_power(view, city, (each for army in (*garrison, *called) for each in army.regiments))
    spare = [each for force in forces if force.tile == city.tile for each in force.army.regiments]
    if lacking > 0 or (spare and lacking + holding_power(view, city, spare) > 0):
        counsel.engaged.update(army.id for army in garrison if army.id not in strikers)
    for force in sorted(forces, key=lambda force: distance(force.tile, city.tile)):
        if lacking > 0 and counsel.talent.foresight and force.parts[0][0] not in garrison:
            reason = f"{city.name} may fall to the enemy nearby unless help comes."
            if move(counsel, Topic.THREAT, force, city.tile, reason):
                lacking -= holding_power(view, city, force.army.regiments)
    return lacking


def _arm(counsel: Counsel, city: City, lacking: int) -> None:
    view = counsel.view
    guard = best_guard(view, city, standing := standing_in(view, city))
    manned = counsel.postings[city.tile].garrison > 0
    if guard and (lacks_people(view, city.people, guard) or (manned and room_for(counsel, city, guard) <= 0)):
        guard = None
    reason = f"{city.name} needs about {lacking:,} more defence to be safe from the enemy nearby."
    walls = [
        key for key in sorted(view.rules.defences) if work_cost(view, key) and not obstacle(view, city, key, standing)
    ]
    wanted = [key for key in (*walls[: manned and counsel.talent.foresight], guard) if key]
    for key in wanted if counsel.talent.foresight else ():
        title = f"{city.name} should buy {view.rules.items[key].name}"
        if counsel.propose(Topic.THREAT, title, reason, Buy(city.tile, key), city=city.tile):
            return
    if wanted and set(wanted).isdisjoint(city.queue) and (counsel.ruling or city.governors_choice or not city.queue):
        counsel.queue(Topic.THREAT, city, reason, *reversed(wanted))
