"""A city's loyalty toward a nation: where it stands, the level that it moves toward, and what holds a city."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Breakdown, divide_up, percent, share
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.cities import City, CitySighting, Family
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.active_effects import city_bonuses, heritage_of
from hegemon_engine.rules.garrisons import Posting, postings_of
from hegemon_engine.rules.nobles import is_pleased
from hegemon_engine.rules.reputation import soldiers_by_tier, within_bounds
from hegemon_engine.rules.routes import nights
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


class Allegiance(NamedTuple):
    """One of a nation's own cities."""

    level: Breakdown
    pleased: tuple[bool, ...]
    """Whether each family's wish is met."""
    levied: int
    """The units of levy that it resents at this deadline. Those finished at the deadline wait for the next."""


def loyalty_to(law: LoyaltyRules, nation: Nation, reputation: int, city: City | CitySighting) -> int:
    if (known := nation.loyalty.get(city.tile)) is not None:
        return known
    return law.founded if city.owner == nation.id else percent(reputation, law.reputation) - law.resistance


def loyalty_in(view: View, city: City | CitySighting) -> int:
    """Toward the viewer; 0 where the ruleset has no loyalty."""
    law, standing = view.rules.loyalty, view.standings.get(view.nation.id)
    return loyalty_to(law, view.nation, standing.reputation, city) if law and standing else 0


def holding_force(law: LoyaltyRules, people: int) -> int:
    """The soldiers who hold a city against its will."""
    return max(1, divide_up(people * law.holding, UNIT))


def moved(now: int, level: int, rate: int) -> int:
    """The step toward a level: a share of the way, and at least one point."""
    step = divide_up(abs(within_bounds(level) - now) * rate, 100)
    return step if level > now else -step


def pulled(now: int, pull: int, *, defending: bool) -> int:
    """An attack wears down loyalty to the defender and resistance to the attacker, and never past zero."""
    return -min(pull, max(0, now)) if defending else min(pull, max(0, -now))


def stranger_level(
    rules: Ruleset, law: LoyaltyRules, nation: NationId, reputation: int, families: Iterable[Family]
) -> Breakdown:
    """Of a city that the nation does not own."""
    level = Breakdown("Mistrust of strangers", -law.resistance)
    level.add("Your reputation", percent(reputation, law.reputation))
    for family in families:
        if rules.nobles and family.patron == nation:
            level.add(f"House {family.name}", percent(family.favour, rules.nobles.loyalty))
    return level


def efforts(law: LoyaltyRules, nation: Nation, tile: Tile) -> Breakdown:
    """What the nation has paid for, in this turn."""
    change = Breakdown("Bribe", law.bribe * (tile in nation.bribed))
    change.add("Propaganda", law.propaganda * (tile in nation.propaganda))
    return change


def coming_change(view: View, city: City | CitySighting) -> Breakdown:
    """At this deadline, if nobody interferes."""
    if not (law := view.rules.loyalty):
        return Breakdown()
    now, change, own = loyalty_in(view, city), efforts(law, view.nation, city.tile), view.cities.get(city.tile)
    if own:
        change.add("Levies raised", -law.levy * own.levied)
        change.add(*_decision(view, own))
    elif view.rules.quests and _does_quest(view, city.tile):
        change.add("Its quest", view.rules.quests.reward)
    if city.siege and (own or any((a.task, a.target) == (Task.BESIEGE, city.tile) for a in view.armies.values())):
        change.add("Siege", pulled(now, law.siege, defending=bool(own)))
    else:
        level = level_of(view, city).total
        change.add(f"Drift toward {within_bounds(level)}", moved(now, level, law.growing if own else law.fading))
    change.add("Its limit", within_bounds(now + change.total) - now - change.total)
    return change


def _decision(view: View, city: City) -> tuple[str, int]:
    """What the city's incident is sure to do."""
    if not (dilemma := view.nation.dilemma) or dilemma.city != city.tile:
        return "", 0
    incident = view.rules.incidents[dilemma.incident]
    option = incident.options[dilemma.option or 0]
    sure = not option.risk or option.outcome.loyalty == option.otherwise.loyalty
    return incident.name, option.outcome.loyalty * sure


def _does_quest(view: View, tile: Tile) -> bool:
    if not (quest := view.quests.get(tile)) or quest.task != "guard" or not (law := view.rules.free_cities):
        return tile in view.nation.aided
    grounds = [near for near in view.grid.within(tile, law.radius) if view.land.owner[near] == FREE]
    return soldiers_staying(view, grounds) >= quest.amount


def soldiers_in(rules: Ruleset, army: Army) -> int:
    """Those who count toward holding or guarding a city."""
    ashore = army.regiments if army.aboard is None else ()
    return sum([each.soldiers for each in ashore if is_soldier(rules.troops[each.troop])])


def soldiers_staying(view: View, tiles: Container[Tile]) -> int:
    """The viewer's who will stand on these tiles once this turn's marching is over."""
    armies = view.armies.values()
    ends = (next(iter(nights(view, army)), army.tile) if army.route else army.tile for army in armies)
    return sum(soldiers_in(view.rules, army) for army, end in zip(armies, ends, strict=True) if end in tiles)


def level_of(view: View, city: City | CitySighting) -> Breakdown:
    if not (law := view.rules.loyalty):
        return Breakdown()
    if city.owner == view.nation.id:
        return allegiances(view, {city.tile: postings_of(view)[city.tile]})[city.tile].level
    return stranger_level(view.rules, law, view.nation.id, view.standings[view.nation.id].reputation, city.families)


def allegiances(view: View, postings: dict[Tile, Posting]) -> dict[Tile, Allegiance]:
    """Of each of the viewer's cities that has a posting."""
    rules, nation = view.rules, view.nation
    if not (law := rules.loyalty) or not view.cities:
        return {}
    heritage, people = heritage_of(rules, nation, view.cities.values()), sum(c.people for c in view.cities.values())
    burden = max(0, 100 * soldiers_by_tier(rules, nation)[0] // max(1, people) - law.levy_share)
    found = {}
    for tile, posting in postings.items():
        city = view.cities[tile]
        level = _causes(view, law, city, posting)
        level.add("Too many levies", max(law.causes.levies, -burden))
        for label, amount in city_bonuses(rules, heritage, city).lines(Stat.LOYALTY):
            level.add(label, share(amount, 1, UNIT))
        pleased = tuple(is_pleased(view, city, posting, family) for family in city.families)
        found[tile] = Allegiance(level, pleased, city.levied)
    return found


def _causes(view: View, law: LoyaltyRules, city: City, posting: Posting) -> Breakdown:
    causes, nation, nobles = law.causes, view.nation, view.rules.nobles
    level, holding = Breakdown("Your rule", causes.rule), holding_force(law, city.people)
    level.add("Long rule", min(causes.long_rule, view.turn - city.taken) if city.taken else causes.long_rule)
    level.add("Capital", causes.capital * (city.tile == nation.capital))
    level.add("Garrison", share(causes.garrison, min(posting.soldiers, holding), holding))
    level.add("Infrastructure", share(causes.infrastructure, min(city.housed, city.people), city.people))
    level.add("Militia", share(causes.militia, min(10 * city.militia, city.people), city.people))
    level.add("Your reputation", percent(view.standings[nation.id].reputation, law.reputation))
    for family in city.families:
        if nobles and family.patron != NOBODY:
            rate = nobles.loyalty if family.patron == nation.id else -nobles.intrigue
            level.add(f"House {family.name}", percent(family.favour, rate))
    level.add("Ill health", share(causes.sickness, 100 - city.health, 100))
    level.add("Revolt", causes.revolt * bool(city.revolt))
    if nation.capital is not None:
        far = max(0, view.grid.distance(city.tile, nation.capital) - law.near_capital)
        level.add("Far from the capital", max(causes.distance, -far))
    return level
