"""Checks on cities and what they make."""

from collections.abc import Iterator, Mapping

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.buildings import Item
from hegemon_engine.ruleset.checks.common import (
    STRUCTURES,
    Faults,
    circles,
    in_a_circle,
    known,
    resources_of,
    sourced,
    unless,
    within_learning,
)
from hegemon_engine.ruleset.checks.effects import YIELDS
from hegemon_engine.ruleset.cities import FOOD, GOLD
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key


def _cities(rules: Ruleset) -> Faults:
    resources = resources_of(rules)
    yield from known(("cities", "free_centre"), rules.cities.free_centre, "resource", resources)
    for name, job in rules.jobs.items():
        for field in ("harvests", "yields", "boosts"):
            yield from known(("jobs", name, field), getattr(job, field), "resource", resources)
    farmers = not rules.cities.appetite or any(job.harvests == FOOD for job in rules.jobs.values())
    yield from unless(farmers, ("jobs",), f'Every city would starve. Give one job harvests = "{FOOD}".')
    limited = any(effect.stat is Stat.SIZE_LIMIT and effect.amount > 0 for effect in rules.effects)
    grows = rules.growth.food_box or rules.growth.rate
    yield from unless(limited or not grows, ("effects",), "No city could grow. Add a size_limit effect with an amount.")
    yield from unless(not rules.tools or rules.tools.wood >= 0.001, ("tools", "wood"), "It must be above 0.")
    for name, focus in rules.focuses.items():
        yield from known(("focuses", name, "likes"), focus.likes, "resource", [*resources, "growth", "defence"])
        yield from known(("focuses", name, "shares"), focus.shares, "job", rules.jobs)


def _made(rules: Ruleset) -> Iterator[tuple[Key, str, Item]]:
    parts = rules.space.parts if rules.space else {}
    tables: dict[Key, Mapping[str, Item]] = {
        ("troops",): rules.troops,
        ("buildings",): rules.buildings,
        ("wonders",): rules.wonders,
        ("fortifications",): rules.fortifications,
        ("space", "parts"): parts,
    }
    return (((*table, name), name, item) for table, items in tables.items() for name, item in items.items())


def _obtainable(rules: Ruleset) -> set[str]:
    """The resources that something gives."""
    given = [each.yields for table in (rules.terrains, rules.specials, rules.jobs) for each in table.values()]
    given += [rules.map.river_yields, rules.start.stocks, *(biome.stocks for biome in rules.biomes.values())]
    added = {effect.of for _, effect in sourced(rules) if effect.stat in YIELDS and effect.amount > 0}
    return {GOLD, *added, *(name for amounts in given for name, amount in amounts.items() if amount > 0)}


def _items(rules: Ruleset) -> Faults:
    first: dict[str, Key] = {}
    obtainable = _obtainable(rules)
    for key, name, item in _made(rules):
        outright = rules.actions or key[0] == "fortifications"
        payable = rules.stocks if outright else (rules.cities.work, *rules.stocks)
        if first.setdefault(name, key) != key:
            yield Fault(key, f"Its key is taken by {'.'.join(map(str, first[name]))}. Rename one of them.")
        yield from known((*key, "cost"), item.cost, "stock" if outright else "work or stock", payable)
        yield from unless(any(item.cost.values()), (*key, "cost"), "It costs nothing. Give it a cost.")
        yield from known((*key, "tech"), item.tech, "technology", rules.technologies)
        yield from within_learning(rules, (*key, "breakthroughs"), item.breakthroughs)
        yield from known((*key, "needs"), item.needs, "building", rules.structures)
        yield from known((*key, "wonder"), item.wonder, "wonder", rules.wonders)
        if lacking := [each for each in payable if item.cost.get(each) and each not in obtainable]:
            yield Fault((*key, "cost"), f"It can never be built: nothing gives {listing(lacking, 'or')}.")
    for circle in circles({name: (*item.needs, item.wonder) for name, item in rules.structures.items()}):
        yield in_a_circle((*first[circle[0]], "needs"), circle, "built")


def _upgrades(rules: Ruleset) -> Faults:
    for section in STRUCTURES:
        table, upgraded = getattr(rules, section), dict[str, str]()
        for name, built in table.items():
            key = (section, name, "upgrades")
            yield from known(key, built.upgrades, section.removesuffix("s"), table)
            if built.upgrades in table and (other := upgraded.setdefault(built.upgrades, name)) != name:
                yield Fault(key, f"{other} is already the next level of {built.upgrades}. A building has only one.")
        for circle in circles({name: [built.upgrades] for name, built in table.items()}):
            yield in_a_circle((section, circle[0], "upgrades"), circle, "built")


def _actions(rules: Ruleset) -> Faults:
    if not rules.actions:
        return
    yield from unless(not rules.buying, ("buying",), "With [actions] everything is paid for at once. Remove this.")
    for name, troop in rules.troops.items():
        yield from unless(troop.needs, ("troops", name, "needs"), "With [actions], name the building that raises it.")


CHECKS = (
    _cities,
    _items,
    _upgrades,
    _actions,
)
