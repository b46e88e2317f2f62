"""Checks that every effect would be read by something."""

from collections.abc import Collection, Iterator

from hegemon_engine.ruleset.checks.common import STRUCTURES, Faults, known, resources_of, sourced, unless
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key
from hegemon_engine.ruleset.warfare import Domain

YIELDS = (Stat.YIELD, Stat.TILE_YIELD, Stat.TOWNSFOLK)
_NATIONAL = (
    *(Stat.GRANTS, Stat.SHARED_LEARNING, Stat.NO_ANARCHY, Stat.SENATE, Stat.ATTACK, Stat.BARBARIAN_DEFENCE),
    *(Stat.MOVE, Stat.RIVER_BOATS, Stat.SAFE_SEAS, Stat.ESPIONAGE),
)
READERS = {
    "mood": (Stat.CONTENT, Stat.HAPPY, Stat.MARTIAL_LAW, Stat.MARTIAL_LIMIT, Stat.WAR_WEARINESS),
    "health": (Stat.CLEAN_WATER, Stat.FIREWOOD),
    "pollution": (Stat.INDUSTRY_POLLUTION, Stat.PEOPLE_POLLUTION),
    "technologies": (Stat.FREE_TECHNOLOGIES, Stat.SHARED_LEARNING),
    "governments": (Stat.NO_ANARCHY,),
    "barbarians": (Stat.BARBARIAN_DEFENCE,),
    "commanders": (Stat.COMMAND,),
    "supply": (Stat.QUARTERS,),
    "loyalty": (Stat.LOYALTY,),
    "spies": (Stat.ESPIONAGE,),
}


def _effects(rules: Ruleset) -> Faults:
    for key, effect in sourced(rules):
        yield from _object(rules, key, effect)
        yield from known((*key, "building"), effect.building, "building", rules.structures)
        yield from known((*key, "unless"), effect.unless, "building", rules.structures)
        yield from known((*key, "terrains"), effect.terrains, "terrain", rules.terrains)
        yield from (Fault(key, message) for wrong, message in _misuses(rules, key[0], effect) if wrong)


def _object(rules: Ruleset, key: Key, effect: Effect) -> Faults:
    """What an effect's `of` must name depends on its stat."""
    objects: dict[Stat, tuple[str, Collection[str]]] = {
        **dict.fromkeys(YIELDS, ("resource", resources_of(rules))),
        Stat.GRANTS: ("building", rules.buildings),
        Stat.MOVE: ("domain", list(Domain)),
    }
    if effect.stat not in objects:
        yield from unless(not effect.of, (*key, "of"), f"A {effect.stat} effect takes none. Remove it.")
    elif effect.of:
        yield from known((*key, "of"), effect.of, *objects[effect.stat])
    else:
        yield Fault((*key, "of"), f"It is missing. A {effect.stat} effect must name a {objects[effect.stat][0]}.")


def _misuses(rules: Ruleset, table: str | int, effect: Effect) -> Iterator[tuple[object, str]]:
    stat, built = effect.stat, table in STRUCTURES
    idle = not effect.amount and not effect.percent and effect.times == 1
    yield idle and stat is not Stat.GRANTS, "It changes nothing. Give it an amount, a percent or times."
    narrowed = effect.terrains or effect.where_some
    yield narrowed and stat is not Stat.TILE_YIELD, "Only a tile_yield effect takes terrains or where_some."
    yield table == "improvements" and stat is not Stat.TILE_YIELD, "An improvement has only tile_yield effects."
    yield effect.nationwide and not built, "Only a building's or a wonder's effect takes nationwide. Remove it."
    yield stat is Stat.FREE_TECHNOLOGIES and table != "wonders", "Only a wonder gives free_technologies."
    national = stat in _NATIONAL
    yield national and built and not effect.nationwide, f"{stat} is a whole nation's. Add nationwide = true."
    yield (
        national and (effect.building or effect.unless),
        f"{stat} is a whole nation's, and cannot depend on a city's building.",
    )
    # Fortunes are shared between rulesets, whatever sections they have.
    for section, stats in READERS.items() if table != "fortunes" else ():
        yield stat in stats and not getattr(rules, section), f"Nothing reads {stat} without [{section}]. Add that."


CHECKS = (_effects,)
