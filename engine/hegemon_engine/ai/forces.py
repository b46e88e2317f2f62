"""The troops that can be spared from guarding cities, and the orders that put them on the road."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.strength import FRONT_GUARD, GUARD, is_soldiers
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, ArmyId, Fortify, March, Merge, Regiment, Split, Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.battle import attack_rating
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.soldiers import defence_value
from hegemon_engine.view import View

_RESTING = (Task.HOLD, Task.FORTIFY)


class Force(NamedTuple):
    """All the spare soldiers on one tile."""

    army: Army
    """As they would be if formed into one army. It has the number and the task of the first part."""
    parts: tuple[tuple[Army, tuple[Regiment, ...]], ...]
    """Each army that they are in, with what it gives."""
    rating: int

    @property
    def tile(self) -> Tile:
        return self.army.tile

    @property
    def is_idle(self) -> bool:
        return self.army.task is Task.HOLD


def guards_wanted(counsel: Counsel, tile: Tile) -> int:
    """In soldiers."""
    return FRONT_GUARD if tile in counsel.front else GUARD


def forces_of(counsel: Counsel) -> list[Force]:
    """Strongest first. Each city keeps back those least fit to attack."""
    view, stacks, forces = counsel.view, dict[Tile, list[Army]](), []
    for army in view.armies.values():
        if is_soldiers(view, army) and army.task is not Task.EXPLORE:
            stacks.setdefault(army.tile, []).append(army)
    for tile, stack in stacks.items():
        if (
            tile in view.cities
            and all(army.task in _RESTING for army in stack)
            and sum(army.soldiers for army in stack) <= GUARD
        ):
            continue
        kept = _guard(view, stack, guards_wanted(counsel, tile)) if tile in view.cities else Counter()
        parts = tuple((army, spare) for army in filter(counsel.commands, stack) if (spare := _spare(army, kept)))
        if parts:
            first, regiments = parts[0][0], tuple(each for _, spare in parts for each in spare)
            formed = Army(first.id, first.owner, tile, regiments, first.task, first.target)
            forces.append(Force(formed, parts, attack_rating(view.rules, regiments)))
    return sorted(forces, key=lambda force: (-force.rating, force.tile))


def _guard(view: View, stack: list[Army], lacking: int) -> Counter[tuple[ArmyId, str]]:
    """The soldiers of each army and type who stay."""
    rules, kept = view.rules, Counter[tuple[ArmyId, str]]()

    def fitness(posted: tuple[Army, Regiment]) -> tuple[int, bool]:
        troop = rules.troops[posted[1].troop]
        return troop.attack - 2 * defence_value(rules, troop), posted[0].task is not Task.FORTIFY

    present = [(army, each) for army in stack if army.task in _RESTING for each in army.regiments]
    for army, regiment in sorted(present, key=fitness):
        # A few stragglers are not worth an army of their own.
        staying = regiment.soldiers if 0 < lacking > regiment.soldiers - 50 else max(0, lacking)
        kept[army.id, regiment.troop] += staying
        lacking -= staying
    return kept


def _spare(army: Army, kept: Counter[tuple[ArmyId, str]]) -> tuple[Regiment, ...]:
    spare = []
    for regiment in army.regiments:
        staying = min(regiment.soldiers, kept[army.id, regiment.troop])
        kept[army.id, regiment.troop] -= staying
        if staying < regiment.soldiers:
            spare.append(Regiment(regiment.troop, regiment.soldiers - staying, regiment.home, regiment.veteran))
    return tuple(spare)


def muster_roll(regiments: Iterable[Regiment]) -> tuple[tuple[str, int], ...]:
    """The soldiers of each type, as a split names them."""
    roll = Counter[str]()
    for regiment in regiments:
        roll[regiment.troop] += regiment.soldiers
    return tuple(roll.items())


def send(counsel: Counsel, topic: Topic, force: Force, task: Callable[[ArmyId], Order], reason: str) -> bool:
    """Propose that the force forms one army, and that this is given a task."""
    view, orders, numbers = counsel.view, list[Order](), list[ArmyId]()
    for army, regiments in force.parts:
        if sum(each.soldiers for each in regiments) == army.soldiers:
            numbers.append(army.id)
        else:
            numbers.append(view.nation.next_army + len(orders))
            orders.append(Split(army.id, numbers[-1], muster_roll(regiments)))
    orders += [Merge(number, numbers[0]) for number in numbers[1:]]
    city, name = view.cities.get(force.tile), army_name(view.rules, force.army)
    title = f"{name} has no orders" if force.is_idle or not city else f"{city.name} has troops to spare"
    return counsel.propose(topic, title, reason, *orders, task(numbers[0]), army=force.army.id)


def stay(counsel: Counsel, force: Force) -> None:
    """Leave the force to what it is doing, and keep later advisers off it."""
    counsel.engaged.update(army.id for army, _ in force.parts)


def _is_bound(view: View, army: Army, tile: Tile | None) -> bool:
    """Whether it is marching there, by a way that no border has closed since."""
    if (army.task, army.target) != (Task.MARCH, tile):
        return False
    owners = {view.land.owner[step] for step in army.route} - {NOBODY, view.land.owner[army.tile]}
    return all(stance(view, owner) is not Stance.PEACE for owner in owners)


def move(counsel: Counsel, topic: Topic, force: Force, tile: Tile, reason: str) -> bool:
    """March to a tile, or dig in if the force is on it. No order is given for what it is doing already."""
    there = force.tile == tile
    if all(army.task is Task.FORTIFY if there else _is_bound(counsel.view, army, tile) for army, _ in force.parts):
        stay(counsel, force)
        return True
    if there and tile in counsel.view.cities:
        restless = [army for army, _ in force.parts if army.task is not Task.FORTIFY]
        title = f"{army_name(counsel.view.rules, restless[0])} has no orders"
        stay(counsel, force)
        return counsel.propose(topic, title, reason, *(Fortify(army.id) for army in restless), army=restless[0].id)
    return send(counsel, topic, force, Fortify if there else lambda number: March(number, tile), reason)


def go_home(counsel: Counsel, topic: Topic, force: Force, reason: str) -> bool:
    view = counsel.view
    if force.army.target in view.cities and all(_is_bound(view, army, force.army.target) for army, _ in force.parts):
        stay(counsel, force)
        return True
    nearest = sorted(view.cities, key=lambda tile: view.grid.distance(force.tile, tile))[:2]
    return any(move(counsel, topic, force, tile, reason.format(view.cities[tile].name)) for tile in nearest)
