"""The facts that a city's formulas read, gathered once."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.memo import once
from hegemon_engine.core.numbers import UNIT, Milli, milli
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.active_effects import city_bonuses, heritage_of
from hegemon_engine.rules.diplomacy import those_at
from hegemon_engine.rules.garrisons import Posting, postings_of
from hegemon_engine.rules.plots import Fields, fields_of
from hegemon_engine.rules.production import materials
from hegemon_engine.ruleset.bonuses import Bonuses
from hegemon_engine.ruleset.cities import Focus
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.view import View


class CityFacts(Struct, frozen=True):
    view: View
    city: City
    bonuses: Bonuses
    fields: Fields
    posting: Posting
    tools: Milli
    """The share that tools add to a harvest."""
    earmarked: Callable[[], Counter[str]]
    """What the first items of all the nation's queues will take from the store. It is worked out once, if asked for."""
    focus: Focus
    appetite: Milli
    sprawl: int
    """How many more cities the nation has than its government copes with."""


def facts_of(view: View, postings: dict[Tile, Posting] | None = None) -> dict[Tile, CityFacts]:
    """For each of the viewer's cities; or, given postings, for each that has one."""
    rules, nation = view.rules, view.nation
    postings = postings_of(view) if postings is None else postings
    heritage = heritage_of(rules, nation, view.cities.values())
    enemies = those_at(view, Stance.WAR)
    occupied = {seen.tile for seen in view.foreign_armies if seen.owner in enemies}
    people = max(1, sum([city.people for city in view.cities.values()]))
    tools = min(nation.tools, people) * rules.tools.harvest * UNIT // (100 * people) if rules.tools else 0
    facts, earmarked, ration = {}, once(partial(_earmarked, view)), milli(rules.cities.appetite)
    for tile, city in view.cities.items():
        if tile in postings:
            bonuses = city_bonuses(rules, heritage, city)
            fields = fields_of(rules, view.land, city, bonuses.tile_effects, occupied)
            focus, appetite = rules.focuses[city.focus or nation.policies.focus], city.people * ration // UNIT
            limit = bonuses.value(Stat.SPRAWL) // UNIT
            sprawl = max(0, len(view.cities) - limit) if limit else 0
            facts[tile] = CityFacts(
                view, city, bonuses, fields, postings[tile], tools, earmarked, focus, appetite, sprawl
            )
    return facts


def _earmarked(view: View) -> Counter[str]:
    total = Counter[str]()
    for city in view.cities.values():
        if city.queue:
            total.update(materials(view, city.queue[0], city))
    return total
