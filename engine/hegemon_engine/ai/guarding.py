"""Every city has a guard fit for the times, and no army stands about."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, go_home, guards_wanted, move, muster_roll
from hegemon_engine.ai.strength import GUARD, garrison_of, is_soldiers
from hegemon_engine.ai.war.recruiting import least_size, room_for
from hegemon_engine.model.armies import Disband, Fortify, Merge, Split, Task
from hegemon_engine.model.cities import City
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.governor import best_guard
from hegemon_engine.rules.production import modern_form, standing_in
from hegemon_engine.rules.ratings import defence_rating
from hegemon_engine.rules.soldiers import defence_value

_NEAR = 8
"""The farthest that troops are sent to guard an empty city."""
_REVIEW = 4
"""The turns between two looks at a garrison."""


def post_armies(counsel: Counsel) -> None:
    _post_spare_troops(counsel)
    for army in counsel.view.armies.values():
        if army.task is Task.HOLD and counsel.commands(army) and is_soldiers(counsel.view, army):
            title = f"{army_name(counsel.view.rules, army)} has no orders"
            reason = f"Fortified, it defends {counsel.view.rules.battle.fortified}% better."
            counsel.propose(Topic.ARMIES, title, reason, Fortify(army.id), army=army.id)
    for city in counsel.view.cities.values() if counsel.ruling else ():
        _tidy(counsel, city)


def _post_spare_troops(counsel: Counsel) -> None:
    view = counsel.view
    bound = {army.target for army in view.armies.values() if army.task is Task.MARCH}
    empty = [tile for tile in view.cities if tile not in bound and not garrison_of(view, tile)]
    for force in reversed(forces_of(counsel)):
        if not counsel.ruling and not force.is_idle:
            continue
        near = [tile for tile in empty if view.grid.distance(force.tile, tile) <= _NEAR]
        if near and force.army.task is not Task.MARCH:
            tile = min(near, key=lambda tile: view.grid.distance(force.tile, tile))
            if move(counsel, Topic.ARMIES, force, tile, f"{view.cities[tile].name} has no guard."):
                empty.remove(tile)
                continue
        if force.tile not in view.cities or force.army.task not in (Task.HOLD, Task.FORTIFY):
            go_home(counsel, Topic.ARMIES, force, "It can rest and stand guard in {}.")


def _tidy(counsel: Counsel, city: City) -> None:
    """A rival keeps one army in a city, and sends outdated troops home once better ones stand guard."""
    view = counsel.view
    armies = sorted(filter(counsel.commands, garrison_of(view, city.tile)), key=lambda army: not army.fortified)
    orders: list[Order] = [Merge(army.id, armies[0].id) for army in armies[1:]]
    if len(armies) == 1 and len(regiments := armies[0].regiments) > 1:
        old = [each for each in regiments if modern_form(view, each.troop) != each.troop]
        if old and sum(each.soldiers for each in regiments if each not in old) >= GUARD:
            number = view.nation.next_army
            orders = [Split(armies[0].id, number, muster_roll(old)), Disband(number)]
    if orders:
        counsel.propose(Topic.ARMIES, f"{city.name} can re-form its garrison", "It is cheaper to keep.", *orders)


def raise_guards(counsel: Counsel) -> None:
    """Governors raise a city's first guard. This raises a better one, and a second on the front."""
    view, rules = counsel.view, counsel.view.rules
    for city in counsel.open_cities():
        due = (view.turn + city.tile) % _REVIEW == 0 if counsel.ruling else counsel.is_pressing()
        if not due or city.rally is not None or city.size < max(2, least_size(counsel)):
            continue
        if not (key := best_guard(view, city, standing_in(view, city))):
            continue
        held = defence_rating(rules, (each for army in garrison_of(view, city.tile) for each in army.regiments))
        wanted = guards_wanted(counsel, city.tile) * defence_value(rules, rules.troops[key])
        if 0 < 3 * held < 2 * wanted and room_for(counsel, city, key) > 0:
            counsel.queue(Topic.QUEUES, city, f"The guard of {city.name} is too weak for the times.", key)
