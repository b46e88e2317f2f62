"""What armies are, and how one is sent somewhere."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import divide_up
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.land import RUMOURED_LAND
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.changes import RefusedError, on_map
from hegemon_engine.rules.diplomacy import closed_borders, nation_name, stance
from hegemon_engine.rules.routes import domain_of, find_route, footing_of, reachable
from hegemon_engine.rules.shelter import check_may_harm
from hegemon_engine.rules.sightings import seen_at
from hegemon_engine.rules.soldiers import Kind, is_soldier, kind_of, profile_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain, Troop
from hegemon_engine.view import View

_ARMS = {Domain.LAND: "Soldiers", Domain.SEA: "Ships", Domain.AIR: "Aircraft"}
_NOUNS = {Domain.LAND: "Army", Domain.SEA: "Fleet", Domain.AIR: "Wing"}


def is_settler(rules: Ruleset, army: Army) -> bool:
    return rules.troops[army.regiments[0].troop].settles


def strike_range(rules: Ruleset, army: Army) -> int:
    return rules.troops[army.regiments[0].troop].strike_range


def can_attack(rules: Ruleset, army: Army) -> bool:
    """Whether it can fight its way onto a tile."""
    first = rules.troops[army.regiments[0].troop]
    if first.strike_range or first.domain is Domain.AIR:
        return False
    return first.attack != 0 or any(rules.troops[regiment.troop].attack for regiment in army.regiments)


def arm_of(troop: Troop) -> str:
    """Troops of different arms never share an army."""
    if troop.settles or troop.strike_range:
        return "Settlers" if troop.settles else "Missiles"
    return _ARMS[troop.domain]


def army_name(rules: Ruleset, army: Army) -> str:
    """As in "Army 3", "Settler 4" or "Fleet 5". All share one run of numbers."""
    noun = "Settler" if is_settler(rules, army) else _NOUNS[domain_of(rules, army)]
    return f"{noun} {army.id}"


def heads(regiments: Iterable[Regiment]) -> int:
    return sum([regiment.soldiers + regiment.wounded for regiment in regiments])


def combined(regiments: Iterable[Regiment]) -> tuple[Regiment, ...]:
    """Regiments of the same kind and home as one, and none that is empty."""
    alike: dict[tuple[Kind, Tile | None, int], Regiment] = {}
    for regiment in regiments:
        key = kind_of(regiment), regiment.home, regiment.number
        if other := alike.get(key):
            soldiers = other.soldiers + regiment.soldiers
            loosed = divide_up(other.loosed * other.soldiers + regiment.loosed * regiment.soldiers, soldiers or 1)
            regiment = replace(other, soldiers=soldiers, wounded=other.wounded + regiment.wounded, loosed=loosed)
        alike[key] = regiment
    return tuple([regiment for regiment in alike.values() if regiment.soldiers])


def fits_in_one(rules: Ruleset, regiments: tuple[Regiment, ...]) -> bool:
    """Only where battles are duels has an army a limit."""
    return not rules.duel or len(regiments) <= rules.duel.regiments


def at_rest(army: Army, task: Task = Task.HOLD) -> Army:
    return replace(army, task=task, target=None, subject="", route=(), points=0, labour=0, post=None, boarding=None)


def check_border(view: View, army: Army, goal: Tile) -> None:
    owner = view.land.owner[goal]
    if owner not in (NOBODY, view.land.owner[army.tile]) and owner in closed_borders(view):
        raise RefusedError(
            f"{view.grid.label(goal)} belongs to the {nation_name(view, owner)}, whose borders are closed to you. "
            "War, an alliance or a deal for passage opens them."
        )
    if (city := view.foreign_cities.get(goal)) and stance(view, city.owner) is Stance.PEACE:
        check_may_harm(view, city.owner)
        raise RefusedError(f"{city.name} opens its gates only to allies. March to a tile beside it.")


def sent(view: View, army: Army, task: Task, goal: Tile, subject: str = "") -> Army:
    """The army with a task at a tile, and its route there. Progress toward the same step or work is kept.

    Cargo that lies in port goes ashore to set out.
    """
    where, name = view.grid.label(on_map(view, goal)), army_name(view.rules, army)
    if domain_of(view.rules, army) is Domain.AIR:
        raise RefusedError(f"{name} is aircraft, which only fly sorties and move between bases.")
    if not (footing := footing_of(view, army)).can_enter(goal):
        ground = "land, and none of your ports" if domain_of(view.rules, army) is Domain.SEA else "water"
        raise RefusedError(f"{name} cannot go to {where}: it is {ground}.{_by_sea(view, army, goal)}")
    check_border(view, army, goal)
    if (route := find_route(view, army, goal, footing)) is None:
        if army.aboard is not None:
            raise RefusedError(f"{name} is aboard ship, and knows no way to {where}. Have its fleet land it first.")
        raise RefusedError(f"{name} knows no way to {where}. Water, borders or other armies bar it; try a nearer tile.")
    return replace(
        army,
        task=task,
        target=goal,
        subject=subject,
        route=route,
        points=army.points if route and route[:1] == army.route[:1] else 0,
        labour=army.labour if (goal, subject) == (army.target, army.subject) else 0,
        fortified=army.fortified and not route,
        post=army.post if task is army.task else None,
        aboard=None if army.tile in view.cities else army.aboard,
        boarding=army.boarding if task is army.task else None,
    )


def _by_sea(view: View, army: Army, goal: Tile) -> str:
    """The way out, for troops sent to their fleet's tile and for a laden fleet sent to a shore."""
    if any(each.aboard == army.id for each in view.armies.values()):
        return " Order a landing to put its troops there."
    fleets = (each for each in view.armies.values() if each.tile == goal and domain_of(view.rules, each) is Domain.SEA)
    fleet = next(fleets, None)
    return f" Order it to board {army_name(view.rules, fleet)} instead." if fleet else ""


def enemies_at(view: View, tile: Tile) -> bool:
    """Whether an enemy army is seen on the tile, or an enemy city known."""
    owners = [seen.owner for seen in seen_at(view, tile)]
    if city := view.foreign_cities.get(tile):
        owners.append(city.owner)
    return any(stance(view, owner) is Stance.WAR for owner in owners)


def need_fighters(view: View, army: Army) -> None:
    if not can_attack(view.rules, army):
        others = "warships" if domain_of(view.rules, army) is Domain.SEA else "soldiers"
        raise RefusedError(f"{army_name(view.rules, army)} cannot fight its way in. Send {others}.")


def need_soldiers(view: View, army: Army, deed: str) -> None:
    if not is_soldier(view.rules.troops[army.regiments[0].troop]):
        raise RefusedError(f"Only soldiers {deed}, and {army_name(view.rules, army)} has none.")


def sight_of(rules: Ruleset, army: Army) -> int:
    """Scouts add a tile for each digit of their number past two. Helmets blind an army only if all wear them."""
    return _sight(rules, army.regiments)


@lru_cache(maxsize=4096)
def _sight(rules: Ruleset, regiments: tuple[Regiment, ...]) -> int:
    scouts = sum(regiment.soldiers for regiment in regiments if rules.troops[regiment.troop].scouts)
    blinkers = min(profile_of(rules, kind_of(regiment)).blinkers for regiment in regiments)
    return max(1, rules.movement.sight + min(3, max(0, len(str(scouts)) - 2)) - max(0, blinkers))


def is_hidden(rules: Ruleset, army: Army) -> bool:
    first = rules.troops[army.regiments[0].troop]  # It nearly always settles the matter, and every view asks.
    return first.hidden and all(rules.troops[regiment.troop].hidden for regiment in army.regiments)


def frontier(view: View, army: Army) -> Tile | None:
    """Where the army should go to explore: the edge of the known, at least a turn's march off if there is one."""
    land, ticks = view.land, view.rules.movement.ticks
    wary = any(view.rules.troops[regiment.troop].sea_risk for regiment in army.regiments)
    water = [terrain.is_water for terrain in view.rules.terrain_list]
    found = None
    for tile, time in reachable(view, army):
        if found is not None and time > ticks:
            break
        if land.explored(tile):
            continue
        known = [to for to in view.grid.neighbours[tile] if land.explored(to)]
        if wary:
            # A ship that may sink stops short, on the last water known to lie beside a shore.
            shores = (to for to in known if to != army.tile and water[land.terrain[to]] and by_shore(view, to))
            found = next(shores, found)
        elif tile not in view.foreign_cities:
            found = tile
    return found


def by_shore(view: View, tile: Tile) -> bool:
    """Whether land is known, or rumoured, on the tile or beside it."""
    land, terrains = view.land, view.rules.terrain_list
    return any(
        not terrains[land.terrain[to]].is_water if land.explored(to) else land.terrain[to] == RUMOURED_LAND
        for to in view.grid.within(tile, 1)
    )


def largest_load(view: View) -> int:
    """Settlers must all fit into a city that they found."""
    return bonuses_in(view).value(Stat.SIZE_LIMIT)


def check_load(view: View, people: int) -> None:
    if people > (limit := largest_load(view)):
        raise RefusedError(f"Settlers number at most {limit:,}, which a new city holds, and that makes {people:,}.")
