"""Which effects are in force for a nation and in each of its cities."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from hegemon_engine.model.cities import City
from hegemon_engine.model.nations import Nation
from hegemon_engine.ruleset.bonuses import Bonuses, Heritage, bonuses_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

Keys = tuple[str, ...]


def heritage_of(rules: Ruleset, nation: Nation, cities: Iterable[City]) -> Heritage:
    learning, built = (nation.technologies, nation.breakthroughs), tuple([city.buildings for city in cities])
    return _heritage(rules, nation.government, nation.biome, *learning, built, tuple(nation.fortunes))


@lru_cache(maxsize=512)
def _heritage(
    rules: Ruleset,
    government: str,
    biome: str,
    technologies: Keys,
    breakthroughs: Keys,
    built: tuple[Keys, ...],
    fortunes: Keys,
) -> Heritage:
    return Heritage(
        government,
        biome,
        rules.technologies_with_effects.intersection(technologies),
        frozenset(breakthroughs),
        rules.nationwide_structures.intersection(chain.from_iterable(built)),
        frozenset(fortunes),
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
