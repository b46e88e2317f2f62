"""Sieges: laid where a rush would fail, stormed when the odds are good, lifted when they never will be."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import Force, forces_of, move, send, stay
from hegemon_engine.ai.sites import dry_terrains
from hegemon_engine.ai.strength import is_soldiers, march_of
from hegemon_engine.ai.war.objectives import is_seat
from hegemon_engine.ai.war.pillaging import pillage_around
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import divide_up
from hegemon_engine.model.armies import Army, Fortify, March, Pursue, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.subjects import DESTRUCTION
from hegemon_engine.rules.armies import at_rest, enemies_at
from hegemon_engine.rules.commanders import ranking
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.sieges import besiegers_needed, is_camped
from hegemon_engine.rules.sightings import regiments_at, seen_at
from hegemon_engine.rules.war_prospects import siege_prospect
from hegemon_engine.view import View

_PATIENCE = 25
"""A siege once laid is kept up at odds this much worse than it was laid at."""
_WORTH_WAITING = 10
"""An assault waits only if the rest of the siege would add this much to its odds."""


def _pooled(armies: Sequence[Army]) -> Army:
    regiments = tuple(each for army in armies for each in army.regiments)
    return replace(armies[0], regiments=regiments, task=Task.HOLD, commander=ranking(armies))


def odds_after_siege(view: View, armies: Sequence[Army], tile: Tile) -> int | None:
    """Of the assault that ends a siege, if nobody comes to help; of a rush, if they are too few to shut the city in."""
    if not (law := view.rules.siege):
        return 0
    host = at_rest(_pooled(armies))
    alone = replace(view, nation=replace(view.nation, armies={host.id: host}))
    return siege_prospect(alone, law, host, tile).odds


def lay_siege(counsel: Counsel, forces: list[Force], tile: Tile) -> bool:
    """With the first force, and every other that would come up beside it or a turn later."""
    view, grid = counsel.view, counsel.view.grid

    def turns_off(force: Force) -> int:
        return divide_up(max(1, grid.distance(force.tile, tile) - 1), march_of(view, force.army.regiments))

    near = [each for each in forces if 0 <= turns_off(each) - turns_off(forces[0]) <= 1]
    chance = odds_after_siege(view, [force.army for force in near], tile)
    if chance is None or chance < counsel.talent.odds:
        return False
    reason = f"{view.foreign_cities[tile].name} would beat off a rush. After a siege the odds would be {chance}%."
    if not join_siege(counsel, near[0], tile, reason):
        return False
    for force in near[1:]:
        join_siege(counsel, force, tile, reason)
    return True


def assail(counsel: Counsel, force: Force, tile: Tile, reason: str) -> bool:
    """Rush a city. A rival shuts a capital in first, so that its nation may yield whole."""
    view, city = counsel.view, counsel.view.foreign_cities[tile]
    if not _is_near(view, force, tile) and _draw_near(counsel, force, tile, reason):
        return True
    if counsel.talent.foresight and is_seat(view, tile) and not city.siege:
        others = any(each.owner == city.owner and each is not city for each in view.foreign_cities.values())
        worth = others and view.nation.policies.victory != DESTRUCTION and not view.standings[city.owner].ship_arrives
        if worth and _can_shut_in(view, force, tile) and join_siege(counsel, force, tile, reason):
            return True
    return move(counsel, Topic.WAR, force, tile, reason)


def _is_near(view: View, force: Force, tile: Tile) -> bool:
    return view.grid.distance(force.tile, tile) <= march_of(view, force.army.regiments) + 1


def _can_shut_in(view: View, force: Force, tile: Tile) -> bool:
    """With the nation's troops that stand before the city already."""
    if not (law := view.rules.siege):
        return False
    garrison = sum(each.soldiers for each in regiments_at(view, tile))
    around = view.grid.neighbours[tile]
    beside = (army for army in view.armies.values() if army.tile in around)
    others = sum(army.soldiers for army in beside if army.tile != force.tile and is_soldiers(view, army))
    return force.army.soldiers + others >= besiegers_needed(law, view.foreign_cities[tile].size, garrison)


def _draw_near(counsel: Counsel, force: Force, tile: Tile, reason: str) -> bool:
    """March up beside a city, where others are bound if that is no great way round, so that they can join.

    Troops that are there, and too few to shut it in, lay waste its land meanwhile.
    """
    view, grid = counsel.view, counsel.view.grid
    if force.tile in grid.neighbours[tile]:
        idle = not _can_shut_in(view, force, tile) and pillage_around(counsel, force, view.foreign_cities[tile])
        return idle or move(counsel, Topic.WAR, force, force.tile, reason)
    dry, bound = dry_terrains(view), {army.target for army in view.armies.values()}
    camps = [each for each in grid.neighbours[tile] if view.land.terrain[each] in dry and not seen_at(view, each)]
    camps.sort(key=lambda camp: (camp != force.army.target, grid.distance(force.tile, camp) - (camp in bound)))
    return any(move(counsel, Topic.WAR, force, camp, reason) for camp in camps[:2])


def join_siege(counsel: Counsel, force: Force, tile: Tile, reason: str) -> bool:
    """A rival's troops only draw near while they are far off or too few, and it decides when they are there."""
    view = counsel.view
    early = counsel.ruling and not (_is_near(view, force, tile) and _can_shut_in(view, force, tile))
    if early and _draw_near(counsel, force, tile, reason):
        return True
    if all((army.task, army.target) == (Task.BESIEGE, tile) for army, _ in force.parts):
        stay(counsel, force)
        return True
    if is_being_stormed(view, tile):
        return counsel.ruling and _draw_near(counsel, force, tile, reason)
    return send(counsel, Topic.WAR, force, partial(Besiege, tile=tile), reason)


def press_sieges(counsel: Counsel) -> None:
    view, camps = counsel.view, dict[Tile, list[Army]]()
    for army in view.armies.values():
        besieging = army.task is Task.BESIEGE and army.id not in counsel.engaged
        if besieging and army.target is not None and army.target in view.foreign_cities:
            camps.setdefault(army.target, []).append(army)
    for tile, armies in sorted(camps.items()):
        if view.foreign_cities[tile].owner in {FREE, *counsel.foes()}:
            _press(counsel, tile, armies)
        else:
            _lift(
                counsel, armies, f"The siege of {view.foreign_cities[tile].name} can end", "Peace is made or offered."
            )


def _press(counsel: Counsel, tile: Tile, armies: list[Army]) -> None:
    view, city = counsel.view, counsel.view.foreign_cities[tile]
    camped = [army for army in armies if is_camped(view, army)]
    if counsel.ruling and not camped:
        # Those still on the road are the campaign's to send on or call off.
        return
    now = (odds(view, _pooled(camped), tile) or 0) if camped else 0
    over = bool(view.rules.siege and city.siege >= view.rules.siege.turns)
    later = now if over or now > 100 - _WORTH_WAITING else odds_after_siege(view, armies, tile)
    if later is not None and later < counsel.talent.odds - _PATIENCE * (city.siege > 0 or len(camped) < len(armies)):
        _lift(counsel, armies, f"The siege of {city.name} is hopeless", f"Its assault would have odds of {later}%.")
        return
    if later is not None and now >= counsel.talent.odds and later < now + _WORTH_WAITING:
        # Latecomers only come up to the walls, so that they do not attack alone if the assault fails.
        orders = [March(army.id, army.route[-1]) for army in armies if army.route]
        orders += [] if over else [March(army.id, tile) for army in camped]
        if orders:
            reason = f"The odds are {now}%, and waiting would add little."
            counsel.propose(Topic.SIEGE, f"{city.name} can be stormed", reason, *orders, army=camped[0].id)
    counsel.engaged.update(army.id for army in armies)


def is_being_stormed(view: View, tile: Tile) -> bool:
    """Whether one of the nation's armies is on its way into a foreign city."""
    over = bool(view.rules.siege and view.foreign_cities[tile].siege >= view.rules.siege.turns)
    tasks = (Task.STORM, Task.MARCH, Task.BESIEGE) if over else (Task.STORM, Task.MARCH)
    return any(army.target == tile and army.task in tasks for army in view.armies.values())


def _lift(counsel: Counsel, armies: list[Army], title: str, reason: str) -> None:
    view = counsel.view
    for army in armies:
        for home in sorted(view.cities, key=lambda tile: view.grid.distance(army.tile, tile))[:2]:
            if counsel.propose(Topic.SIEGE, title, reason, March(army.id, home), army=army.id):
                break
        else:
            counsel.propose(Topic.SIEGE, title, reason, Fortify(army.id), army=army.id)


def break_sieges(counsel: Counsel) -> None:
    """Troops within two turns' march fall on the besiegers, whom the garrison then takes in the rear."""
    view, grid = counsel.view, counsel.view.grid
    for city in (each for each in view.cities.values() if each.siege and counsel.talent.foresight):
        camps = [tile for tile in grid.neighbours[city.tile] if enemies_at(view, tile)]
        for force in forces_of(counsel):
            if force.tile == city.tile or grid.distance(force.tile, city.tile) > 2 * march_of(
                view, force.army.regiments
            ):
                continue
            chance, tile = max(((odds(view, force.army, tile) or 0, tile) for tile in camps), default=(0, 0))
            reason = f"{city.name} is besieged, and its garrison would join an attack. The odds are {chance}%."
            if chance >= counsel.talent.odds and send(counsel, Topic.THREAT, force, partial(Pursue, tile=tile), reason):
                camps.remove(tile)
