"""Finds what makes no sense in a ruleset: names of nothing, circles of needs, and effects that nothing would read."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.building import Item
from hegemon_engine.ruleset.cities import FOOD, GOLD, LUXURY, SCIENCE, TRADE, WOOD
from hegemon_engine.ruleset.effects import Effect, Stat
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.shapes import Fault, Key, shaped, suggestion
from hegemon_engine.ruleset.warfare import Domain

Faults = Iterator[Fault]

MOST_LASTING = 7
"""A map keeps a tile's improvements in one byte, of which pollution takes a bit."""
MOST_TERRAINS = 250

_LOOKS = ("road", "rail", "field", "mine", "mill", "fort", "tower")
_YIELDS = (Stat.YIELD, Stat.TILE_YIELD, Stat.TOWNSFOLK)
_NATIONAL = (
    *(Stat.GRANTS, Stat.SHARED_LEARNING, Stat.NO_ANARCHY, Stat.SENATE, Stat.ATTACK, Stat.BARBARIAN_DEFENCE),
    *(Stat.MOVE, Stat.RIVER_BOATS, Stat.SAFE_SEAS),
)
_READERS = {
    "mood": (Stat.CONTENT, Stat.HAPPY, Stat.MARTIAL_LAW, Stat.MARTIAL_LIMIT, Stat.WAR_WEARINESS),
    "health": (Stat.CLEAN_WATER, Stat.FIREWOOD),
    "pollution": (Stat.INDUSTRY_POLLUTION, Stat.PEOPLE_POLLUTION),
    "technologies": (Stat.FREE_TECHNOLOGIES, Stat.SHARED_LEARNING),
    "governments": (Stat.NO_ANARCHY,),
    "barbarians": (Stat.BARBARIAN_DEFENCE,),
}


def faults_of(tables: dict[str, Any]) -> list[Fault]:
    """Every fault of a ruleset's parsed files, less those that only follow from another.

    While a whole section is missing or is not a table, names cannot be looked up, and only the shape is checked.
    """
    rules, misshapen = shaped(Ruleset, tables)
    sections = {(field,) for field in Ruleset.__struct_fields__} - {("name",), ("summary",)}
    if any(fault.key in sections for fault in misshapen):
        return misshapen
    broken = [fault.key[:-1] if fault.key[-1] == "stat" else fault.key for fault in misshapen]
    checks = (_frame, _start, _land, _improvements, _cities, _items, _troops, _learning, _nations, _effects)
    senseless = [fault for check in checks for fault in check(rules)]
    return misshapen + [fault for fault in senseless if not any(_related(fault.key, key) for key in broken)]


def _related(key: Key, broken: Key) -> bool:
    """Whether a fault lies within a misshapen value, or in the list that holds one."""
    return key[: len(broken)] == broken or (isinstance(broken[-1], int) and key == broken[:-1])


def _known(key: Key, names: str | Iterable[str], what: str, table: Collection[str]) -> Faults:
    """An empty name on its own means none."""
    for name in filter(None, [names]) if isinstance(names, str) else names:
        if name not in table:
            yield Fault(key, f'There is no {what} "{name}".{suggestion(name, table)}')


def _unless(holds: object, key: Key, message: str) -> Faults:
    if not holds:
        yield Fault(key, message)


def _circles(needs: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """Each group of things that need one another."""
    behind: dict[str, set[str]] = {}
    for start in needs:
        seen, frontier = behind.setdefault(start, set()), list(needs[start])
        while frontier:
            if (name := frontier.pop()) in needs and name not in seen:
                seen.add(name)
                frontier += needs[name]
    for start in needs:
        circle = [name for name in needs if name in behind[start] and start in behind[name]]
        if circle[:1] == [start]:
            yield circle


def _in_a_circle(key: Key, circle: list[str], verb: str) -> Fault:
    how = f"{listing(circle)} need each other" if circle[1:] else f"{circle[0]} needs itself"
    return Fault(key, f"It can never be {verb}: {how}. Take one of these needs away.")


def _resources(rules: Ruleset) -> list[str]:
    return list(dict.fromkeys((*rules.stocks, rules.cities.work, TRADE, SCIENCE, LUXURY)))


def _frame(rules: Ruleset) -> Faults:
    for stock in (GOLD, FOOD, *([WOOD] if rules.tools or rules.health else [])):
        yield from _unless(stock in rules.stocks, ("stocks",), f'The rules use "{stock}". Add it to the list.')
    turns = [length.turns for length in rules.lengths]
    rising = turns and all(shorter < longer for shorter, longer in pairwise(turns))
    yield from _unless(rising, ("lengths",), "List at least one length, from the fewest turns to the most.")
    for at, length in enumerate(rules.lengths):
        yield from _unless(length.pace > 0, ("lengths", at, "pace"), "It must be above 0.")
        if rules.technologies and not length.research_step:
            yield Fault(("lengths", at, "research_step"), "Technologies would cost nothing. Set it above 0.")
    yield from _unless(rules.calendar.spans, ("calendar", "spans"), "List at least one span.")
    yield from _unless(rules.health or not rules.revolt, ("revolt",), "Revolts come of poor health. Add [health].")


def _start(rules: Ruleset) -> Faults:
    start = rules.start
    yield from _known(("start", "troops"), start.troops, "troop", rules.troops)
    yield from _known(("start", "stocks"), start.stocks, "stock", rules.stocks)
    yield from _known(("start", "focus"), [start.focus], "focus", rules.focuses)
    yield from _known(("start", "buildings"), start.buildings, "building", rules.buildings)
    yield from _known(("start", "government"), start.government, "government", rules.governments)
    yield from _unless(start.government or not rules.governments, ("start", "government"), "Name the first government.")


def _land(rules: Ruleset) -> Faults:
    resources = _resources(rules)
    covered = {landscape for terrain in rules.terrains.values() for landscape in terrain.landscapes}
    if bare := [landscape for landscape in Landscape if landscape not in covered]:
        yield Fault(("terrains",), f"No terrain stands for {listing(bare, 'or')}. Add to a terrain's landscapes.")
    for table, entries in (("terrains", rules.terrains), ("specials", rules.specials)):
        yield from _unless(len(entries) <= MOST_TERRAINS, (table,), f"A map holds at most {MOST_TERRAINS} kinds.")
        for name, entry in entries.items():
            yield from _known((table, name, "yields"), entry.yields, "resource", resources)
    for name, terrain in rules.terrains.items():
        yield from _unless(terrain.landscapes, ("terrains", name, "landscapes"), "List at least one, to draw it as.")
        yield from _unless(terrain.move_cost < 256, ("terrains", name, "move_cost"), "It must be at most 255.")
    for name, special in rules.specials.items():
        yield from _known(("specials", name, "terrains"), special.terrains, "terrain", rules.terrains)
    for field in ("river_yields", "essential", "worth"):
        yield from _known(("map", field), getattr(rules.map, field), "resource", resources)
    yield from _unless(rules.biomes, ("biomes",), "Nations start in a biome. Add at least one.")
    for name, biome in rules.biomes.items():
        yield from _known(("biomes", name, "stocks"), biome.stocks, "stock", rules.stocks)


def _improvements(rules: Ruleset) -> Faults:
    if (lasting := len(rules.improvement_bits)) > MOST_LASTING:
        yield Fault(("improvements",), f"A map holds {MOST_LASTING} lasting improvements, not {lasting}. Remove some.")
    for name, work in rules.improvements.items():
        key = ("improvements", name)
        yield from _known((*key, "turns"), work.turns, "terrain", rules.terrains)
        yield from _unless(work.turns, (*key, "turns"), "It can never be made. Name a terrain that takes it.")
        yield from _known((*key, "look"), work.look, "look", _LOOKS)
        yield from _known((*key, "tech"), work.tech, "technology", rules.technologies)
        yield from _known((*key, "river_tech"), work.river_tech, "technology", rules.technologies)
        yield from _known((*key, "needs"), work.needs, "lasting improvement", rules.improvement_bits)
        yield from _known((*key, "becomes"), work.becomes, "terrain", rules.terrains)
        if (first := rules.improvements.get(work.needs)) and work.turns and not work.turns.keys() & first.turns:
            yield Fault((*key, "needs"), f"It can never be made: it shares no terrain with {work.needs}.")
    for circle in _circles({name: [work.needs] for name, work in rules.improvements.items()}):
        yield _in_a_circle(("improvements", circle[0], "needs"), circle, "made")


def _cities(rules: Ruleset) -> Faults:
    resources = _resources(rules)
    yield from _known(("cities", "free_centre"), rules.cities.free_centre, "resource", resources)
    for name, job in rules.jobs.items():
        for field in ("harvests", "yields", "boosts"):
            yield from _known(("jobs", name, field), getattr(job, field), "resource", resources)
    farmers = any(job.harvests == FOOD for job in rules.jobs.values())
    yield from _unless(farmers, ("jobs",), f'Every city would starve. Give one job harvests = "{FOOD}".')
    limited = any(effect.stat is Stat.SIZE_LIMIT and effect.amount > 0 for effect in rules.effects)
    yield from _unless(limited, ("effects",), "No city could grow. Add a size_limit effect with an amount.")
    yield from _unless(not rules.tools or rules.tools.wood >= 0.001, ("tools", "wood"), "It must be above 0.")
    for name, focus in rules.focuses.items():
        yield from _known(("focuses", name, "likes"), focus.likes, "resource", [*resources, "growth", "defence"])
        yield from _known(("focuses", name, "shares"), focus.shares, "job", rules.jobs)


def _queued(rules: Ruleset) -> Iterator[tuple[Key, str, Item]]:
    parts = rules.space.parts if rules.space else {}
    tables: dict[Key, Mapping[str, Item]] = {
        ("troops",): rules.troops,
        ("buildings",): rules.buildings,
        ("wonders",): rules.wonders,
        ("space", "parts"): parts,
    }
    return (((*table, name), name, item) for table, items in tables.items() for name, item in items.items())


def _obtainable(rules: Ruleset) -> set[str]:
    """The resources that something gives."""
    given = [each.yields for table in (rules.terrains, rules.specials, rules.jobs) for each in table.values()]
    given += [rules.map.river_yields, rules.start.stocks, *(biome.stocks for biome in rules.biomes.values())]
    added = {effect.of for _, effect in _sourced(rules) if effect.stat in _YIELDS and effect.amount > 0}
    return {GOLD, *added, *(name for amounts in given for name, amount in amounts.items() if amount > 0)}


def _items(rules: Ruleset) -> Faults:
    first: dict[str, Key] = {}
    payable, obtainable = [rules.cities.work, *rules.stocks], _obtainable(rules)
    for key, name, item in _queued(rules):
        if first.setdefault(name, key) != key:
            yield Fault(key, f"Its key is taken by {'.'.join(map(str, first[name]))}. Rename one of them.")
        yield from _known((*key, "cost"), item.cost, "work or stock", payable)
        yield from _unless(any(item.cost.values()), (*key, "cost"), "It costs nothing. Give it a cost.")
        yield from _known((*key, "tech"), item.tech, "technology", rules.technologies)
        yield from _known((*key, "needs"), item.needs, "building", rules.structures)
        yield from _known((*key, "wonder"), item.wonder, "wonder", rules.wonders)
        if lacking := [each for each in payable if item.cost.get(each) and each not in obtainable]:
            yield Fault((*key, "cost"), f"It can never be built: nothing gives {listing(lacking, 'or')}.")
    for circle in _circles({name: (*item.needs, item.wonder) for name, item in rules.structures.items()}):
        yield _in_a_circle((*first[circle[0]], "needs"), circle, "built")


def _troops(rules: Ruleset) -> Faults:
    for name, troop in rules.troops.items():
        yield from _known(("troops", name, "replaced_by"), troop.replaced_by, "troop", rules.troops)
        if troop.domain is Domain.SEA and troop.site != "coast":
            yield Fault(("troops", name, "site"), 'A ship built inland could never sail. Set it to "coast".')
    for circle in _circles({name: [troop.replaced_by] for name, troop in rules.troops.items()}):
        yield Fault(("troops", circle[0], "replaced_by"), f"The replacing of {listing(circle)} goes round in a circle.")
    if barbarians := rules.barbarians:
        key = ("barbarians", "troops")
        yield from _known(key, barbarians.troops, "troop", rules.troops)
        yield from _unless(barbarians.troops, key, "List at least one troop.")
        for name in barbarians.troops:
            if (raider := rules.troops.get(name)) and (
                raider.domain is Domain.SEA or raider.strike_range or not raider.attack
            ):
                yield Fault(key, f'"{name}" cannot raid. Choose a land troop with an attack.')
        least, most = barbarians.strength
        yield from _unless(least <= most, ("barbarians", "strength"), "Put the lesser figure first.")


def _learning(rules: Ruleset) -> Faults:
    for name, technology in rules.technologies.items():
        yield from _known(("technologies", name, "era"), [technology.era], "era", rules.eras)
        yield from _known(("technologies", name, "requires"), technology.requires, "technology", rules.technologies)
    for circle in _circles({name: technology.requires for name, technology in rules.technologies.items()}):
        yield _in_a_circle(("technologies", circle[0], "requires"), circle, "learned")


def _nations(rules: Ruleset) -> Faults:
    yield from _unless(len(rules.civilizations) > 1, ("civilizations",), "A game takes two nations. Add more.")
    for name, civilization in rules.civilizations.items():
        key = ("civilizations", name)
        yield from _unless(re.fullmatch("#[0-9a-fA-F]{6}", civilization.colour), (*key, "colour"), 'Write "#rrggbb".')
        yield from _unless(civilization.cities, (*key, "cities"), "List at least one name, for the capital.")
    for name, government in rules.governments.items():
        yield from _known(("governments", name, "tech"), government.tech, "technology", rules.technologies)


def _sourced(rules: Ruleset) -> Iterator[tuple[Key, Effect]]:
    yield from ((("effects", at), effect) for at, effect in enumerate(rules.effects))
    for table in ("improvements", "biomes", "buildings", "wonders", "technologies", "breakthroughs", "governments"):
        for name, source in getattr(rules, table).items():
            yield from (((table, name, "effects", at), effect) for at, effect in enumerate(source.effects))


def _effects(rules: Ruleset) -> Faults:
    for key, effect in _sourced(rules):
        yield from _object(rules, key, effect)
        yield from _known((*key, "building"), effect.building, "building", rules.structures)
        yield from _known((*key, "terrains"), effect.terrains, "terrain", rules.terrains)
        yield from (Fault(key, message) for wrong, message in _misuses(rules, key[0], effect) if wrong)


def _object(rules: Ruleset, key: Key, effect: Effect) -> Faults:
    """What an effect's `of` must name depends on its stat."""
    objects: dict[Stat, tuple[str, Collection[str]]] = {
        **dict.fromkeys(_YIELDS, ("resource", _resources(rules))),
        Stat.GRANTS: ("building", rules.buildings),
        Stat.MOVE: ("domain", list(Domain)),
    }
    if effect.stat not in objects:
        yield from _unless(not effect.of, (*key, "of"), f"A {effect.stat} effect takes none. Remove it.")
    elif effect.of:
        yield from _known((*key, "of"), effect.of, *objects[effect.stat])
    else:
        yield Fault((*key, "of"), f"It is missing. A {effect.stat} effect must name a {objects[effect.stat][0]}.")


def _misuses(rules: Ruleset, table: str | int, effect: Effect) -> Iterator[tuple[object, str]]:
    stat, built = effect.stat, table in ("buildings", "wonders")
    idle = not effect.amount and not effect.percent and effect.times == 1
    yield idle and stat is not Stat.GRANTS, "It changes nothing. Give it an amount, a percent or times."
    narrowed = effect.terrains or effect.where_some
    yield narrowed and stat is not Stat.TILE_YIELD, "Only a tile_yield effect takes terrains or where_some."
    yield table == "improvements" and stat is not Stat.TILE_YIELD, "An improvement has only tile_yield effects."
    yield effect.nationwide and not built, "Only a building's or a wonder's effect takes nationwide. Remove it."
    yield stat is Stat.FREE_TECHNOLOGIES and table != "wonders", "Only a wonder gives free_technologies."
    national = stat in _NATIONAL
    yield national and built and not effect.nationwide, f"{stat} is a whole nation's. Add nationwide = true."
    yield national and effect.building, f"{stat} is a whole nation's, and cannot depend on a city's building."
    for section, stats in _READERS.items():
        yield stat in stats and not getattr(rules, section), f"Nothing reads {stat} without [{section}]. Add that."
