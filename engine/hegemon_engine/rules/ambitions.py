"""How far a nation has come in an ambition."""

from collections.abc import Collection

from hegemon_engine.model.cities import City
from hegemon_engine.model.nations import Nation
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import Measure


def measured(nation: Nation, cities: Collection[City], measure: Measure) -> int:
    match measure:
        case Measure.PEOPLE:
            return sum(city.people for city in cities)
        case Measure.LAND:
            return sum(len(city.land) for city in cities)
        case Measure.KNOWLEDGE:
            return len(nation.technologies) + nation.future_technologies + len(nation.breakthroughs)
    return nation.deeds.get(measure, 0)


def gained(rules: Ruleset, nation: Nation, cities: Collection[City], ambition: str) -> int:
    """Since the challenge began."""
    return measured(nation, cities, rules.ambitions[ambition].measure) - nation.marks.get(ambition, 0)
