"""The troops that can be spared from guarding cities, and the orders that put them on the road."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.strength import FRONT_GUARD, GUARD, is_soldiers, march_of
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, ArmyId, Fortify, March, Merge, Regiment, Split, Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.armies import army_name, heads
from hegemon_engine.rules.commanders import ranking
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.rules.soldiers import defence_value
from hegemon_engine.view import View

_RESTING = (Task.HOLD, Task.FORTIFY)

Part = tuple[Army, tuple[Regiment, ...]]
_Kept = defaultdict[tuple[ArmyId, str], int]


class Force(Struct, frozen=True):
    """All the spare soldiers on one tile."""

    army: Army
    """As they would be if formed into one army. It has the number and the task of the first part."""
    parts: tuple[Part, ...]
    """Each army that they are in, with what it gives."""
    rating: int
    march: int
    """The tiles of open ground that it covers in a turn."""

    @property
    def tile(self) -> Tile:
        return self.army.tile

    @property
    def is_idle(self) -> bool:
        return self.army.task is Task.HOLD


class _Muster(Struct, frozen=True):
    stack: list[Army]
    free: list[Army]
    """Those of them that could be given orders."""
    force: Force | None


class _Roll(Struct, frozen=True):
    armies: dict[ArmyId, Army]
    engaged: set[ArmyId]
    forces: list[Force]


_ROLLS = WeakKeyDictionary[Counsel, _Roll]()
"""The last answer, which stands until an army changes or is engaged."""
_MUSTERS = WeakKeyDictionary[Counsel, dict[Tile, _Muster]]()
"""Each tile's last. Many advisers ask for the forces, and between two of them few stacks change."""


def guards_wanted(counsel: Counsel, tile: Tile) -> int:
    """In soldiers."""
    return max(FRONT_GUARD if tile in counsel.front else GUARD, counsel.restless.get(tile, 0))


def forces_of(counsel: Counsel) -> list[Force]:
    """Strongest first. Each city keeps back those least fit to attack."""
    armies, last = counsel.view.armies, _ROLLS.get(counsel)
    if not last or last.armies is not armies or last.engaged != counsel.engaged:
        last = _ROLLS[counsel] = _Roll(armies, set(counsel.engaged), _mustered(counsel))
    return list(last.forces)


def _mustered(counsel: Counsel) -> list[Force]:
    view, stacks, forces = counsel.view, dict[Tile, list[Army]](), []
    exploring = Task.EXPLORE
    for army in view.armies.values():
        if army.task is not exploring and army.aboard is None and is_soldiers(view, army):
            stacks.setdefault(army.tile, []).append(army)
    musters = _MUSTERS.setdefault(counsel, {})
    for tile, stack in stacks.items():
        if not (free := [army for army in stack if counsel.commands(army)]):
            continue
        if not (last := musters.get(tile)) or last.stack != stack or last.free != free:
            last = musters[tile] = _Muster(stack, free, _spared(counsel, tile, stack, free))
        if last.force:
            forces.append(last.force)
    return sorted(forces, key=lambda force: (-force.rating, force.army.tile))


def _spared(counsel: Counsel, tile: Tile, stack: list[Army], free: list[Army]) -> Force | None:
    view = counsel.view
    if tile not in view.cities:
        return _force(view, [(army, army.regiments) for army in free])
    wanted = guards_wanted(counsel, tile)
    if all(army.task in _RESTING for army in stack) and sum(army.soldiers for army in stack) <= wanted:
        return None
    kept = _guard(view, stack, wanted)
    parts = [(army, spare) for army in free if (spare := _spare(army, kept))]
    return _force(view, parts) if parts else None


def _force(view: View, parts: Iterable[Part]) -> Force:
    """An army that goes whole comes first, and gives the force its number."""
    ordered = tuple(sorted(parts, key=lambda part: not _is_whole(part)))
    first, regiments = ordered[0][0], tuple(each for _, spare in ordered for each in spare)
    formed = Army(first.id, first.owner, first.tile, regiments, first.task, first.target, plan=first.plan)
    formed.commander = ranking(part[0] for part in ordered if _is_whole(part) or _takes_commander(part))
    return Force(formed, ordered, attack_rating(view.rules, regiments), march_of(view, regiments))


def _is_whole(part: Part) -> bool:
    army, regiments = part
    return regiments is army.regiments or sum([each.soldiers for each in regiments]) == army.soldiers


def _takes_commander(part: Part) -> bool:
    """A commander stays with the greater part of his army."""
    return bool(part[0].commander) and 2 * sum(each.soldiers for each in part[1]) > part[0].soldiers


def trimmed(view: View, force: Force, most: int) -> Force:
    """The force with at most so many heads, counting the wounded."""
    parts, room = list[Part](), most
    for army, regiments in force.parts:
        taken = []
        for regiment in regiments:
            if (going := regiment.soldiers if heads([regiment]) <= room else min(room, regiment.soldiers - 1)) > 0:
                taken.append(regiment if going == regiment.soldiers else replace(regiment, soldiers=going, wounded=0))
                room -= heads(taken[-1:])
        parts += [(army, tuple(taken))] if taken else []
    return _force(view, parts) if parts else force


def _guard(view: View, stack: list[Army], lacking: int) -> _Kept:
    """The soldiers of each army and type who stay."""
    rules, kept = view.rules, _Kept(int)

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


def _spare(army: Army, kept: _Kept) -> tuple[Regiment, ...]:
    spare = []
    for regiment in army.regiments:
        staying = min(regiment.soldiers, kept[army.id, regiment.troop])
        kept[army.id, regiment.troop] -= staying
        if staying < regiment.soldiers:
            spare.append(replace(regiment, soldiers=regiment.soldiers - staying) if staying else regiment)
    return tuple(spare)


def muster_roll(regiments: Iterable[Regiment]) -> tuple[tuple[str, int], ...]:
    """The soldiers of each type, as a split names them."""
    roll: dict[str, int] = {}
    for regiment in regiments:
        roll[regiment.troop] = roll.get(regiment.troop, 0) + regiment.soldiers
    return tuple(roll.items())


def send(
    counsel: Counsel,
    topic: Topic,
    force: Force,
    task: Callable[[ArmyId], Order],
    reason: str,
    *,
    before: Iterable[Order] = (),
    after: Iterable[Order] = (),
) -> bool:
    """Propose that the force forms one army, and that this is given a task. The words name the army that gets it."""
    view, orders, numbers, fresh = counsel.view, list(before), list[ArmyId](), counsel.view.nation.next_army
    for part in force.parts:
        army, regiments = part
        if _is_whole(part):
            numbers.append(army.id)
            continue
        if _takes_commander(part):
            guard = Counter(dict(muster_roll(army.regiments))) - Counter(dict(muster_roll(regiments)))
            orders += [Split(army.id, fresh, tuple(guard.items())), Fortify(fresh)]
            numbers.append(army.id)
        else:
            orders.append(Split(army.id, fresh, muster_roll(regiments)))
            numbers.append(fresh)
        fresh += 1
    orders += [Merge(number, numbers[0]) for number in numbers[1:]]
    city, name = view.cities.get(force.tile), army_name(view.rules, force.army)
    if _is_whole(force.parts[0]):
        title = f"{name} has no orders" if force.is_idle else f"{name} is needed"
    else:
        title = f"{city.name if city else name} has troops to spare"
    if numbers[0] != force.army.id:
        reason += f" Your troops would form {army_name(view.rules, replace(force.army, id=numbers[0]))}."
    return counsel.propose(topic, title, reason, *orders, task(numbers[0]), *after, army=force.army.id)


def stay(counsel: Counsel, force: Force) -> None:
    """Leave the force to what it is doing, and keep later advisers off it."""
    counsel.engaged.update(army.id for army, _ in force.parts)


def _is_bound(view: View, army: Army, tile: Tile | None) -> bool:
    """Whether it is marching there, by a way that no border has closed since."""
    if army.task not in (Task.MARCH, Task.RALLY) or army.target != tile:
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
