"""Raising troops for an offensive, as far as cities can keep them."""

from msgspec.structs import replace

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of
from hegemon_engine.ai.strength import breach_of
from hegemon_engine.ai.war.barracks import first_school
from hegemon_engine.ai.war.objectives import Objective
from hegemon_engine.ai.war.troops import Mix, Pick, affordable, best_attacker, best_troop, mix_of
from hegemon_engine.ai.war.upkeep import can_keep_more
from hegemon_engine.core.numbers import UNIT, divide_up, percent
from hegemon_engine.model.armies import Regiment
from hegemon_engine.model.cities import City
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Build
from hegemon_engine.model.recruiting import Rally, SetArmoury
from hegemon_engine.rules.governor import best_guard
from hegemon_engine.rules.production import standing_in, work_cost
from hegemon_engine.rules.ratings import attack_rating, defence_rating
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.kits import Kit

_UNDER_ARMS = 15
"""The largest percentage of its people that a city keeps as soldiers."""
_LARGEST_BATCH = 3
_FRAIL = 4
"""A host that attacks this many times better than it defends needs an escort."""


def recruit(counsel: Counsel, troops: list[Regiment], wanted: int, objective: Objective) -> None:
    """Queue machines, escorts and attackers until the troops and the queues make up the rating that is wanted."""
    rules = counsel.view.rules
    if not counsel.is_mustering() or not can_keep_more(counsel):
        return
    queued = [key for key in counsel.queued() if key in rules.troops and is_soldier(rules.troops[key])]
    host = [*troops, *(Regiment(key, 100) for key in queued)]
    foes = _mix_seen(counsel, objective)
    for city in counsel.open_cities():
        lacking = wanted - attack_rating(rules, host)
        if city.size < least_size(counsel) or (lacking <= 0 and not _lacks_machines(counsel, host, objective)):
            return
        if city.siege or not _is_due(counsel, city) or _support_left(counsel, city, 100) <= 0:
            continue
        if need := _need(counsel, city, host, objective, foes):
            host += _raise(counsel, city, *need, lacking, objective)


def conscript(counsel: Counsel, soldiers: int, objective: Objective, reason: str) -> None:
    """Every city that can keep them raises troops at once, ahead of whatever else but troops or a spaceship."""
    view, rules, foes = counsel.view, counsel.view.rules, _mix_seen(counsel, objective)
    queued = [Regiment(key, 100) for key in counsel.queued() if key in rules.troops and is_soldier(rules.troops[key])]
    host = [*queued, *(each for force in forces_of(counsel) for each in force.army.regiments)]
    soldiers -= 100 * len(queued)
    for city in sorted(view.cities.values(), key=lambda city: -city.people) if can_keep_more(counsel) else ():
        if soldiers <= 0 or city.size < least_size(counsel) - 1:
            return
        if city.siege or city.revolt or not _can_wait(counsel, city) or _support_left(counsel, city, 100) <= 0:
            continue
        if need := _need(counsel, city, host, objective, foes):
            pick, most, _ = need
            host += (raised := _raise(counsel, city, pick, most, reason, 10 * soldiers, objective))
            soldiers -= sum(each.soldiers for each in raised)


def _can_wait(counsel: Counsel, city: City) -> bool:
    """Whether what the city is building could give way to recruits. Work on a wonder is not thrown away."""
    rules, key = counsel.view.rules, city.queue[0] if city.queue else ""
    if not counsel.is_open(Build(city.tile, ())) or not counsel.postings[city.tile].garrison:
        return False
    if key in rules.troops:
        return rules.troops[key].settles
    if key in rules.wonders:
        return city.progress <= 2 * counsel.work_rate(city)
    return not key or (key in rules.buildings and city.governors_choice)


def _mix_seen(counsel: Counsel, objective: Objective) -> Mix:
    view = counsel.view
    seen = (each for army in view.foreign_armies if army.owner == objective.city.owner for each in army.regiments)
    return mix_of(each for each in seen if is_soldier(view.rules.troops[each.troop]))


def least_size(counsel: Counsel) -> int:
    """Of a city that raises more than its guard. One that grows from food is soon larger, and worth the wait."""
    return 3 - counsel.talent.haste if counsel.view.rules.growth.food_box else 1


def _is_due(counsel: Counsel, city: City) -> bool:
    """A rival's cities take turns, so that their governors get some building done."""
    at_once = not counsel.ruling or counsel.talent.haste
    return at_once or (counsel.view.turn // counsel.talent.attention + city.tile) % 2 == 0


def _lacks_machines(counsel: Counsel, host: list[Regiment], objective: Objective) -> bool:
    rules, law = counsel.view.rules, counsel.view.rules.siege
    return bool(law and objective.walled and breach_of(rules, host) * (1 + law.turns) < law.most_breach)


def _need(
    counsel: Counsel, city: City, host: list[Regiment], objective: Objective, foes: Mix
) -> tuple[Pick, int, str] | None:
    """What the host most lacks that the city can raise, the most of it to raise at once, and why."""
    view, rules, name = counsel.view, counsel.view.rules, objective.city.name
    if _lacks_machines(counsel, host, objective) and (key := best_troop(view, city, lambda troop: troop.breach)):
        return Pick(key, city.armoury), 2, f"{name} has walls, which war machines would breach."
    frail = attack_rating(rules, host) > max(_FRAIL * defence_rating(rules, host), objective.defence)
    if frail and not counsel.talent.haste and (key := best_guard(view, city, standing_in(view, city))):
        return Pick(key, city.armoury), 1, f"The troops for {name} need an escort against sallies."
    rearm = counsel.talent.foresight and (counsel.ruling or city.armoury == Kit())
    pick = best_attacker(view, city, foes, walled=objective.walled, rearm=rearm)
    return (pick, _LARGEST_BATCH, f"Taking {name} needs more troops.") if pick else None


def _raise(
    counsel: Counsel, city: City, pick: Pick, most: int, reason: str, lacking: int, objective: Objective
) -> list[Regiment]:
    """Gives what was queued."""
    view, key, armed = counsel.view, pick.troop, replace(city, armoury=pick.armoury)
    if (room := room_for(counsel, armed, key)) <= 0:
        return []
    soon = max(1, (city.progress + 2 * counsel.work_rate(city)) // max(1, work_cost(view, key, armed)))
    count = min(room, soon, most, max(1, divide_up(lacking, 100 * max(1, view.rules.troops[key].attack))))
    orders: list[Order] = [SetArmoury(city.tile, pick.armoury)] if pick.armoury != city.armoury else []
    if _should_rally(counsel, city, objective):
        orders.append(Rally(city.tile, objective.base))
    school = first_school(counsel, city) if room > 1 else ()
    queued = counsel.queue(Topic.LEVIES, city, reason, *school, *[key] * count, first=orders)
    return [Regiment(key, 100 * count)] if queued else []


def _should_rally(counsel: Counsel, city: City, objective: Objective) -> bool:
    """A city on the front keeps its recruits until they are sent for."""
    free = counsel.ruling or (city.rally is None and counsel.view.nation.rally is None)
    apart = objective.base not in (city.tile, city.rally) and city.tile not in counsel.front
    return free and apart and city.tile in objective.hinterland


def stand_down_rallies(counsel: Counsel, objective: Objective | None) -> None:
    """Recruits stay at home once their offensive has ended or moved on. A player hears of it when peace comes."""
    if not counsel.ruling and (counsel.enemies or not counsel.tide_turned):
        return
    for tile, city in counsel.view.cities.items():
        if city.rally is not None and (not objective or city.rally != objective.base or tile in counsel.front):
            reason = f"No army is gathering at {counsel.view.grid.label(city.rally)} now."
            counsel.propose(Topic.REFIT, f"{city.name} could keep its recruits", reason, Rally(tile), city=tile)


def room_for(counsel: Counsel, city: City, key: str) -> int:
    """How many more units the store can pay for and the city keep."""
    return min(affordable(counsel.view, key, city), _support_left(counsel, city, counsel.view.rules.troops[key].size))


def _support_left(counsel: Counsel, city: City, size: int) -> int:
    """How many more units of a size the city has the people for, and can support with half its work."""
    bonuses = counsel.facts(city).bonuses
    most = percent(city.people, _UNDER_ARMS) * UNIT // size
    if (each := bonuses.value(Stat.SUPPORT)) and most > counsel.postings[city.tile].supported:
        work = counsel.industry(city)
        most = min(most, min(bonuses.value(Stat.FREE_SUPPORT), city.size * UNIT) + work * UNIT // (2 * each))
    return (most - counsel.postings[city.tile].supported) // UNIT


def raise_one(counsel: Counsel, city: City, key: str | None, reason: str) -> bool:
    """Queue a ship, an aircraft or a missile, if it can be kept."""
    if not key or city.siege or not can_keep_more(counsel) or room_for(counsel, city, key) <= 0:
        return False
    return counsel.queue(Topic.LEVIES, city, reason, key)
