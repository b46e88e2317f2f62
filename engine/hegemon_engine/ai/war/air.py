"""Aircraft, and the nuclear weapons that only a fierce leader builds or fires."""

from collections.abc import Callable

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.strength import hostile_armies
from hegemon_engine.ai.war.recruiting import raise_one
from hegemon_engine.ai.war.troops import best_troop, known_troops
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, March, Strike
from hegemon_engine.model.transport import Sortie
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.air import range_of
from hegemon_engine.rules.armies import army_name, strike_range
from hegemon_engine.rules.battle import side_of
from hegemon_engine.rules.odds import defence_at
from hegemon_engine.rules.production import obstacle, standing_in
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.ruleset.warfare import Domain, Troop

FIERCE = 80
"""The least aggression of a leader who builds and fires nuclear weapons."""
_MOST_AIRCRAFT = 3


def fly_sorties(counsel: Counsel) -> None:
    view = counsel.view
    for wing in view.armies.values() if counsel.enemies else ():
        if domain_of(view.rules, wing) is Domain.AIR and counsel.commands(wing) and not _raid(counsel, wing):
            _move_up(counsel, wing)


def _raid(counsel: Counsel, wing: Army) -> bool:
    """At what the army is attacking, or else the strongest enemy in range, where it deals twice what it suffers."""
    view, rules = counsel.view, counsel.view.rules
    raiders, aims = side_of(rules, bonuses_in(view), wing.regiments), {army.target for army in view.armies.values()}
    prey = [
        (seen.tile in aims, attack_rating(rules, seen.regiments), seen.tile)
        for seen in hostile_armies(view)
        if view.grid.distance(wing.tile, seen.tile) <= range_of(rules, wing)
    ]
    dealt = raiders.rating * rules.battle.sortie
    for *_, tile in sorted(prey, reverse=True):
        if dealt >= 2 * rules.battle.flak * defence_at(view, tile, raiders).rating:
            title = f"{army_name(rules, wing)} could fly a sortie"
            reason = f"It would take about {dealt // (100 * UNIT):,} off the enemy's rating at {view.grid.label(tile)}."
            return counsel.propose(Topic.WAR, title, reason, Sortie(wing.id, tile), army=wing.id)
    return False


def _move_up(counsel: Counsel, wing: Army) -> None:
    view, grid = counsel.view, counsel.view.grid
    if counsel.front and wing.tile not in counsel.front and counsel.is_timely():
        base = view.cities[min(sorted(counsel.front), key=lambda tile: grid.distance(wing.tile, tile))]
        title, reason = f"{army_name(view.rules, wing)} is far from the war", f"{base.name} is on the front."
        counsel.propose(Topic.WAR, title, reason, March(wing.id, base.tile), army=wing.id)


def fire_missiles(counsel: Counsel) -> None:
    """One at each of the greatest enemy cities in range. A player is never advised to."""
    view, rules = counsel.view, counsel.view.rules
    if counsel.temper.aggression < FIERCE or not (foes := counsel.foes()):
        return
    cities = [city for city in view.foreign_cities.values() if city.owner in foes and city.size]
    for missile in (army for army in view.armies.values() if strike_range(rules, army) and counsel.commands(army)):
        near = [city for city in cities if view.grid.distance(missile.tile, city.tile) <= strike_range(rules, missile)]
        if city := max(near, key=lambda city: (city.size, city.tile), default=None):
            title, reason = f"Strike {city.name}", "It is the enemy's greatest city in range."
            counsel.propose(Topic.WAR, title, reason, Strike(missile.id, city.tile), army=missile.id)
            cities.remove(city)


def build_aircraft(counsel: Counsel) -> None:
    if counsel.front and counsel.talent.foresight and counsel.is_timely():
        reason = "Aircraft wear down an enemy from afar."
        _stock(counsel, lambda troop: troop.attack * (troop.domain is Domain.AIR), _MOST_AIRCRAFT, reason)


def build_missiles(counsel: Counsel) -> None:
    """In peace too, since the wonder takes longer than many a war."""
    if counsel.talent.foresight and counsel.temper.aggression >= FIERCE:
        _open_the_way(counsel)
        _stock(counsel, lambda troop: troop.strike_range, 1, "It would halve an enemy city.")


def _open_the_way(counsel: Counsel) -> None:
    """The busiest city builds the wonder that missiles wait for."""
    view = counsel.view
    for key in (troop.wonder for troop in view.rules.troops.values() if troop.strike_range and troop.wonder):
        known = view.rules.wonders[key].tech in ("", *view.nation.technologies)
        if known and key not in view.wonders and key not in counsel.queued():
            able = [city for city in counsel.open_cities() if not obstacle(view, city, key, standing_in(view, city))]
            if able:
                counsel.queue(Topic.LEVIES, max(able, key=counsel.work_rate), "It allows nuclear weapons.", key)


def _stock(counsel: Counsel, merit: Callable[[Troop], int], most: int, reason: str) -> None:
    view = counsel.view
    if not (keys := known_troops(view, merit)) or not set(keys).isdisjoint(counsel.queued()):
        return
    held = sum(each.soldiers for army in view.armies.values() for each in army.regiments if each.troop in keys)
    for city in counsel.open_cities()[:2] if held <= 100 * (most - 1) else ():
        if raise_one(counsel, city, best_troop(view, city, merit), reason):
            return
