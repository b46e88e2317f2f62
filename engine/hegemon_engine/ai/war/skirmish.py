"""Blows that can be struck at once: at enemies in the field, and at cities left weak."""

from collections.abc import Iterable
from functools import partial

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.courting import spared_cities
from hegemon_engine.ai.forces import Force, forces_of, send
from hegemon_engine.ai.strength import aim_of, hostile_armies
from hegemon_engine.ai.war.objectives import is_seat
from hegemon_engine.ai.war.sieges import assail
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmySighting, Pursue, Regiment, Task
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import force_name, stance
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.ratings import attack_rating, defence_rating
from hegemon_engine.rules.sightings import regiments_at
from hegemon_engine.view import View

_HOPELESS = 70
"""No attack is weighed with less than this percentage of the plain defence."""
_SALLY = 2
"""The farthest from a city that its enemies are met in the field."""
_TRIFLE = 5
"""An army this many times smaller than another is a trifle to it."""
_GREAT = 500


def _intrudes(view: View, seen: ArmySighting) -> bool:
    return view.land.owner[seen.tile] == view.nation.id and stance(view, seen.owner) is Stance.WAR


def _is_distraction(view: View, force: Force, tile: Tile, prey: list[Regiment]) -> bool:
    """An army on campaign lets a trifle go, and a great one turns aside only for an enemy beside it, or its match."""
    ours, theirs = force.army.soldiers, sum(each.soldiers for each in prey)
    if force.tile in view.cities and view.land.owner[tile] == view.nation.id and aim_of(view, force.army) is None:
        return False
    great = ours >= _GREAT or aim_of(view, force.army) is not None
    return _TRIFLE * theirs < ours or (great and 2 * theirs < ours and view.grid.distance(force.tile, tile) > 1)


def _best_fight(counsel: Counsel, force: Force, prey: Iterable[Tile]) -> tuple[int, Tile] | None:
    """Odds are dear to reckon, so the weakest are tried first, and none that is plainly too strong."""
    view, fights = counsel.view, []
    if not (near := view.grid.near(force.tile, force.march, prey)):
        return None
    on_campaign = bool(counsel.enemies) and counsel.talent.foresight
    aim = aim_of(view, force.army) if on_campaign else None
    if aim is not None and is_seat(view, aim):
        near = [tile for tile in near if tile == aim or tile not in view.foreign_cities]
    for tile in near:
        held, is_city = regiments_at(view, tile), tile in view.foreign_cities
        if on_campaign and not is_city and _is_distraction(view, force, tile, held):
            continue
        if _HOPELESS * (defence := defence_rating(view.rules, held)) <= 100 * force.rating:
            fights.append((not is_city, not (is_city and is_seat(view, tile)), defence, tile))
    chances = ((odds(view, force.army, tile) or 0, tile) for *_, tile in sorted(fights))
    return next((fight for fight in chances if fight[0] >= counsel.talent.odds), None)


def sally(counsel: Counsel, city: Tile) -> int:
    """Troops in and about a city fall on those who threaten it. Gives the attack rating of the enemies engaged."""
    view, met, foes = counsel.view, 0, counsel.foes() | {FREE}
    raiders = [seen for seen in hostile_armies(view) if seen.tile not in view.foreign_cities and seen.owner in foes]
    near = view.grid.within(city, _SALLY)
    prey = {seen.tile: seen for seen in raiders if seen.tile in near}
    for force in forces_of(counsel) if prey else ():
        if prey and (fight := _best_fight(counsel, force, prey)):
            met += attack_rating(view.rules, prey[fight[1]].regiments) * _fall_on(
                counsel, force, prey[fight[1]].owner, *fight
            )
            del prey[fight[1]]
    return met


def _fall_on(counsel: Counsel, force: Force, owner: NationId, chance: int, tile: Tile) -> bool:
    view = counsel.view
    reason = f"The {force_name(view, owner, tile)} at {view.grid.label(tile)} can be beaten. The odds are {chance}%."
    return send(counsel, Topic.WAR, force, partial(Pursue, tile=tile), reason)


def strike_at_enemies(counsel: Counsel) -> None:
    """Each force takes a fight within a turn's march, a city before an army, if the odds are good."""
    view, foes = counsel.view, counsel.foes() | {FREE}
    prey = {seen.tile: seen.owner for seen in view.foreign_armies if seen.owner in foes or _intrudes(view, seen)}
    prey |= {
        tile: city.owner for tile, city in view.foreign_cities.items() if city.owner in foes and view.visible[tile]
    }
    for tile in spared_cities(counsel) if FREE in prey.values() else ():
        prey.pop(tile, None)
    for army in view.armies.values():
        if army.id in counsel.engaged and army.task in (Task.BESIEGE, Task.STORM) and army.target is not None:
            prey.pop(army.target, None)
    for force in forces_of(counsel) if prey else ():
        if not (fight := _best_fight(counsel, force, prey)):
            continue
        chance, tile = fight
        if tile in view.foreign_cities:
            reason = f"{view.foreign_cities[tile].name} can be taken. The odds are {chance}%."
            struck = assail(counsel, force, tile, reason)
        else:
            struck = _fall_on(counsel, force, prey[tile], chance, tile)
        if struck:
            del prey[tile]
