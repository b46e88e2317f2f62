"""When to set out, when to storm, and when to give a siege up."""

from hegemon_engine.ai.conquest.counsel import Counsel, line, soldiers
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


def press_sieges(counsel: Counsel) -> None:
    view, law = counsel.view, counsel.view.rules.siege
    for target in targets(view):
        camped = (army for army in counsel.bound_for(target) if army.task is Task.BESIEGE and is_camped(view, army))
        if not law or not (camp := counsel.unordered(camped)):
            continue
        city, ours, theirs = view.foreign_cities[target], line(camp), garrison(view, target)
        count = f"{soldiers(ours)} soldiers against {soldiers(theirs)}"
        if city.siege < law.turns and (needs_no_siege(counsel, ours, target) or counsel.turns_left == 1):
            why = "This is the last turn" if counsel.turns_left == 1 else "There is no need to wait"
            counsel.propose(f"Storm {city.name}", f"{why}: you have {count}.", (March(a.id, target) for a in camp))
        elif city.siege == law.turns - law.binding and counsel.turns_left > 1 and _is_hopeless(counsel, camp, target):
            home = min(view.cities, key=lambda tile: march_turns(view, target, tile))
            reason = f"This is the last turn to leave before the assault, and you would probably lose it with {count}."
            counsel.propose(f"Withdraw from {city.name}", reason, (March(army.id, home) for army in camp))


def _is_hopeless(counsel: Counsel, camp: list[Army], target: Tile) -> bool:
    """With whoever else will be there by the assault."""
    view = counsel.view
    assault = view.turn + siege_turns(counsel, target, 0)
    coming = (army for army in counsel.bound_for(target) if army not in camp and arrival(view, army) <= assault)
    return prospect(counsel, line([*camp, *coming]), target, 0) < _HOPELESS


def send_armies(counsel: Counsel) -> None:
    """Armies that rest on one tile go together: against a city if they are enough, or else to where troops gather."""
    for tile in sorted({army.tile for army in counsel.view.armies.values() if army.task in AT_REST}):
        if (armies := counsel.unordered(counsel.resting_at(tile))) and not _attack(counsel, armies, tile):
            _gather(counsel, armies, tile)


def _attack(counsel: Counsel, armies: list[Army], tile: Tile) -> bool:
    view, ours = counsel.view, line(armies)
    left = sorted((march_turns(view, tile, each), each) for each in targets(view) if not is_doomed(counsel, each))
    fronts = {front.target for front in open_fronts(counsel) if front.base == tile}
    for turns, target in left:
        if turns > counsel.turns_left or not (target in fronts or turns == left[0][0]):
            continue
        siege, name = siege_turns(counsel, target, turns), view.foreign_cities[target].name
        last_call = turns + siege >= counsel.turns_left
        if prospect(counsel, ours, target, turns) < (FAIR if last_call else enough(counsel, target)):
            continue
        held, march = garrison(view, target), f"{turns} turn{'s' * (turns > 1)} away"
        if not siege or needs_no_siege(counsel, ours, target):
            reason = f"It is {march}, and your {soldiers(ours)} soldiers need no siege to beat its {soldiers(held)}."
            sent = counsel.propose(f"Attack {name}", reason, (March(army.id, target) for army in armies))
        else:
            reason = (
                f"It is {march}. A siege thins its {soldiers(held)} defenders to "
                f"{soldiers(garrison(view, target, siege))}, whom your {soldiers(ours)} should beat."
            )
            sent = counsel.propose(f"Besiege {name}", reason, (Besiege(army.id, target) for army in armies))
        if sent:
            return True
    return False


def _gather(counsel: Counsel, armies: list[Army], tile: Tile) -> None:
    view = counsel.view
    if fronts := open_fronts(counsel):
        front = min(fronts, key=lambda front: (march_turns(view, tile, front.base), front))
        if front.base != tile and march_turns(view, tile, front.base) + front.turns < counsel.turns_left:
            base, prey = view.cities[front.base].name, view.foreign_cities[front.target].name
            reason = f"{soldiers(line(armies))} soldiers stand idle, and the army for {prey} gathers there."
            counsel.propose(f"Send troops to {base}", reason, (March(army.id, front.base) for army in armies))
        return
    for target in (front.target for front in doubtful_sieges(counsel)):
        if march_turns(view, tile, target) in time_to_join(counsel, target):
            title = f"Join the siege of {view.foreign_cities[target].name}"
            reason = (
                f"{soldiers(line(armies))} soldiers stand idle, and would be there in time to make the assault safer."
            )
            if counsel.propose(title, reason, (Besiege(army.id, target) for army in armies)):
                return
