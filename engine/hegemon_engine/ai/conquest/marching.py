"""When to set out, when to storm, and when to give a siege up."""

from hegemon_engine.ai.conquest.counsel import Table, line, soldiers
from hegemon_engine.ai.conquest.estimates import garrison, march_turns
from hegemon_engine.ai.conquest.fronts import (
    FAIR,
    doubtful_sieges,
    enough,
    is_doomed,
    needs_no_siege,
    open_fronts,
    prospect,
    siege_turns,
    targets,
    time_to_join,
)
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import AT_REST, Army, March, Task
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.rules.routes import arrival
from hegemon_engine.rules.sieges import is_camped

_HOPELESS = 90


def press_sieges(table: Table) -> None:
    view, law = table.view, table.view.rules.siege
    for target in targets(view):
        camped = (army for army in table.bound_for(target) if army.task is Task.BESIEGE and is_camped(view, army))
        if not law or not (camp := table.unordered(camped)):
            continue
        city, ours, theirs = view.foreign_cities[target], line(camp), garrison(view, target)
        count = f"{soldiers(ours)} soldiers against {soldiers(theirs)}"
        if city.siege < law.turns and (needs_no_siege(table, ours, target) or table.turns_left == 1):
            why = "This is the last turn" if table.turns_left == 1 else "There is no need to wait"
            table.propose(f"Storm {city.name}", f"{why}: you have {count}.", (March(a.id, target) for a in camp))
        elif city.siege == law.turns - law.binding and table.turns_left > 1 and _is_hopeless(table, camp, target):
            home = min(view.cities, key=lambda tile: march_turns(view, target, tile))
            reason = f"This is the last turn to leave before the assault, and you would probably lose it with {count}."
            table.propose(f"Withdraw from {city.name}", reason, (March(army.id, home) for army in camp))


def _is_hopeless(table: Table, camp: list[Army], target: Tile) -> bool:
    """With whoever else will be there by the assault."""
    view = table.view
    assault = view.turn + siege_turns(table, target, 0)
    coming = (army for army in table.bound_for(target) if army not in camp and arrival(view, army) <= assault)
    return prospect(table, line([*camp, *coming]), target, 0) < _HOPELESS


def send_armies(table: Table) -> None:
    """Armies that rest on one tile go together: against a city if they are enough, or else to where troops gather."""
    for tile in sorted({army.tile for army in table.view.armies.values() if army.task in AT_REST}):
        if (armies := table.unordered(table.resting_at(tile))) and not _attack(table, armies, tile):
            _gather(table, armies, tile)


def _attack(table: Table, armies: list[Army], tile: Tile) -> bool:
    view, ours = table.view, line(armies)
    left = sorted((march_turns(view, tile, each), each) for each in targets(view) if not is_doomed(table, each))
    fronts = {front.target for front in open_fronts(table) if front.base == tile}
    for turns, target in left:
        if turns > table.turns_left or not (target in fronts or turns == left[0][0]):
            continue
        siege, name = siege_turns(table, target, turns), view.foreign_cities[target].name
        last_call = turns + siege >= table.turns_left
        if prospect(table, ours, target, turns) < (FAIR if last_call else enough(table, target)):
            continue
        held, march = garrison(view, target), f"{turns} turn{'s' * (turns > 1)} away"
        if not siege or needs_no_siege(table, ours, target):
            reason = f"It is {march}, and your {soldiers(ours)} soldiers need no siege to beat its {soldiers(held)}."
            sent = table.propose(f"Attack {name}", reason, (March(army.id, target) for army in armies))
        else:
            reason = (
                f"It is {march}. A siege thins its {soldiers(held)} defenders to "
                f"{soldiers(garrison(view, target, siege))}, whom your {soldiers(ours)} should beat."
            )
            sent = table.propose(f"Besiege {name}", reason, (Besiege(army.id, target) for army in armies))
        if sent:
            return True
    return False


def _gather(table: Table, armies: list[Army], tile: Tile) -> None:
    view = table.view
    if fronts := open_fronts(table):
        front = min(fronts, key=lambda front: (march_turns(view, tile, front.base), front))
        if front.base != tile and march_turns(view, tile, front.base) + front.turns < table.turns_left:
            base, prey = view.cities[front.base].name, view.foreign_cities[front.target].name
            reason = f"{soldiers(line(armies))} soldiers stand idle, and the army for {prey} gathers there."
            table.propose(f"Send troops to {base}", reason, (March(army.id, front.base) for army in armies))
        return
    for target in (front.target for front in doubtful_sieges(table)):
        if march_turns(view, tile, target) in time_to_join(table, target):
            title = f"Join the siege of {view.foreign_cities[target].name}"
            reason = (
                f"{soldiers(line(armies))} soldiers stand idle, and would be there in time to make the assault safer."
            )
            if table.propose(title, reason, (Besiege(army.id, target) for army in armies)):
                return
