"""Which effects are in force for a nation and in each of its cities."""

from collections.abc import Iterable

from hegemon_engine.model.cities import City
from hegemon_engine.model.nations import Nation
from hegemon_engine.ruleset.bonuses import Bonuses, Heritage, bonuses_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def heritage_of(rules: Ruleset, nation: Nation, cities: Iterable[City]) -> Heritage:
    return Heritage(
        nation.government,
        nation.biome,
        rules.technologies_with_effects.intersection(nation.technologies),
        frozenset(nation.breakthroughs),
        rules.nationwide_structures.intersection(key for city in cities for key in city.buildings),
        frozenset(nation.fortunes),
    )


def city_bonuses(rules: Ruleset, heritage: Heritage, city: City) -> Bonuses:
    return bonuses_of(rules, heritage, frozenset(city.buildings))


def bonuses_in(view: View, city: City | None = None) -> Bonuses:
    """What is in force in one of the viewer's cities, or with none for the nation as a whole."""
    heritage = heritage_of(view.rules, view.nation, view.cities.values())
    return city_bonuses(view.rules, heritage, city) if city else bonuses_of(view.rules, heritage)


def room_in(view: View, city: City) -> int:
    """How many more people one of the viewer's cities can hold."""
    return max(0, bonuses_in(view, city).value(Stat.SIZE_LIMIT) - city.people)
