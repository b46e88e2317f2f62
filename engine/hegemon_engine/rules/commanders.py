"""Commanders: who leads, how they are raised, and what they build."""

from collections.abc import Iterable
from zlib import crc32

from msgspec.structs import astuple, replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Commander
from hegemon_engine.model.cities import City, Family
from hegemon_engine.model.commanders import Appoint, CommanderAppointed, Entrench
from hegemon_engine.model.production import Built
from hegemon_engine.rules.armies import army_name, need_soldiers
from hegemon_engine.rules.battle import Command
from hegemon_engine.rules.changes import Change, RefusedError, afford, own_army
from hegemon_engine.rules.loyalty import loyalty_in
from hegemon_engine.rules.nobles import has_command
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.soldiers import CommanderRules, Rank
from hegemon_engine.view import View


def rank_of(law: CommanderRules, commander: Commander | None) -> Rank:
    reputation = commander.reputation if commander else 0
    return next((rank for rank in reversed(law.ranks) if rank.reputation <= reputation), law.ranks[0])


def title_of(rules: Ruleset, commander: Commander) -> str:
    """As in "Colonel Ragna Thornwick"."""
    rank = [rank_of(rules.commanders, commander).name] if rules.commanders else []
    return " ".join([*rank, commander.name, commander.family])


def ranking(armies: Iterable[Army]) -> Commander | None:
    return max((army.commander for army in armies if army.commander), key=Commander.seniority, default=None)


def command_of(armies: list[Army]) -> Command:
    """A nation's armies in one battle fight under its ranking commander, by the plan of the largest."""
    return Command(ranking(armies), max(armies, key=lambda army: (army.soldiers, astuple(army.plan))).plan)


def _law(view: View) -> CommanderRules:
    if not view.rules.commanders:
        raise RefusedError(f"{view.rules.name} has no commanders.")
    return view.rules.commanders


def appoint(view: View, order: Appoint) -> Change:
    law, army, nation = _law(view), own_army(view, order.army), view.nation
    need_soldiers(view, army, "take a commander")
    if army.commander:
        raise RefusedError(f"{title_of(view.rules, army.commander)} already leads {army_name(view.rules, army)}.")
    if not (city := view.cities.get(army.tile)):
        raise RefusedError(f"A commander joins an army in a city. March {army_name(view.rules, army)} to one of yours.")
    if city.revolt or city.siege:
        raise RefusedError(f"{city.name} is {'in revolt' if city.revolt else 'besieged'}, and gives no commander.")
    cost = {}
    if nation.reserve:
        commander, *reserve = sorted(nation.reserve, key=Commander.seniority, reverse=True)
        nation = replace(nation, reserve=tuple(reserve))
    else:
        _check_source(view, city)
        cost = afford(view, {GOLD: law.cost * UNIT}, "A commander")
        commander, nation = _born(view, city), replace(nation, appointed=nation.appointed + 1)
    told = CommanderAppointed(commander, army.id, army.tile, to=(nation.id,))
    return Change(nation, armies=(replace(army, commander=commander),), cost=cost, events=(told,))


def _check_source(view: View, city: City) -> None:
    if (law := view.rules.loyalty) and (loyalty := loyalty_in(view, city)) < law.commanders:
        raise RefusedError(f"A city gives a commander at a loyalty of {law.commanders}, and {city.name} has {loyalty}.")
    if sum(bool(army.commander) for army in view.armies.values()) >= len(view.cities):
        raise RefusedError("A nation has one commander for each of its cities, and all of yours are serving.")


def _born(view: View, city: City) -> Commander:
    """He is of the city's culture, and of a family that waits for a command, or else most favours the nation."""
    culture, nation = view.rules.cultures.get(city.culture), view.nation
    if not culture:
        return Commander("of", city.name)
    given = culture.given[(crc32(nation.civilization.encode()) + nation.appointed) % len(culture.given)]

    def claim(family: Family) -> tuple[bool, int]:
        waits = view.rules.wishes[family.wish].want == "commander" and not has_command(view, family)
        return waits, family.favour * (family.patron == nation.id)

    family = max(city.families, key=claim, default=None)
    return Commander(given, family.name if family else culture.families[city.tile % len(culture.families)])


def next_fortification(rules: Ruleset, city: City) -> str | None:
    standing = next((key for key in city.buildings if key in rules.fortifications), "")
    return next((key for key, tier in rules.fortifications.items() if tier.upgrades == standing), None)


def grounds_of(view: View, army: Army) -> City | None:
    """The viewer's city on whose land the army stands."""
    return next((city for city in view.cities.values() if army.tile in city.land), None)


def entrench(view: View, order: Entrench) -> Change:
    _law(view)
    army = own_army(view, order.army)
    if not army.commander:
        raise RefusedError(f"{army_name(view.rules, army)} has no commander to build it. Appoint one first.")
    if army.aboard is not None or not (city := grounds_of(view, army)):
        raise RefusedError("A commander builds in the land of one of your cities. March there first.")
    if (key := next_fortification(view.rules, city)) is None:
        raise RefusedError(f"{city.name} is as fortified as a commander can make it.")
    tier = view.rules.fortifications[key]
    if city.siege or tier.upgrades in city.acted:
        raise RefusedError(f"{city.name} {'is besieged' if city.siege else 'gains one tier of fortification a turn'}.")
    cost = afford(view, {resource: amount * UNIT for resource, amount in tier.cost.items()}, tier.name)
    city = replace(city.with_building(key, tier.upgrades), acted=(*city.acted, key))
    return Change(cities=(city,), cost=cost, events=(Built(city.tile, city.name, key, bought=True, to=(city.owner,)),))
