"""Checks on gear, and on the kits made of it."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.checks.common import Faults, known, unless, within_learning
from hegemon_engine.ruleset.gear_fit import misfit
from hegemon_engine.ruleset.kits import NONE, Kit, KitRules
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key

_TABLES = {"weapon": "weapons", "armour": "armours", "headgear": "headgear", "shield": "shields", "mount": "mounts"}


def _armoury(rules: Ruleset) -> Faults:
    """Without [kits] no gear is read, so a host can switch armouries off by removing that alone."""
    if not (law := rules.kits):
        return
    if lacking := [table for part, table in _TABLES.items() if not rules.gear[part]]:
        yield Fault(("kits",), f'There are no {listing(lacking, "or")}. Add them, or include "armoury".')
    elif lacking := [table for part, table in _TABLES.items() if part != "weapon" and NONE not in rules.gear[part]]:
        yield from (Fault((table,), f'Add "{NONE}", for those who go without.') for table in lacking)
    else:
        yield from known(("kits", "price"), law.price, "work or stock", [rules.cities.work, *rules.stocks])
        yield from known(("kits", "requires"), law.requires, "gear", [k for each in rules.gear.values() for k in each])
        for name, need in law.requires.items():
            teachers = [*rules.technologies, *rules.structures]
            yield from known(("kits", "requires", name), [need], "technology or building", teachers)
        yield from _conditions(rules, law)
        yield from _gear(rules)
        yield from _kits(rules)


def _conditions(rules: Ruleset, law: KitRules) -> Faults:
    yield from known(("kits", "prices"), law.prices, "requirement of gear", list(law.requires.values()))
    for need, price in law.prices.items():
        yield from known(("kits", "prices", need), price, "work or stock", [rules.cities.work, *rules.stocks])
    gear = [key for table in rules.gear.values() for key in table]
    yield from known(("kits", "breakthroughs"), law.breakthroughs, "gear", gear)
    for name, count in law.breakthroughs.items():
        yield from within_learning(rules, ("kits", "breakthroughs", name), count)


def _gear(rules: Ruleset) -> Faults:
    for name, weapon in rules.weapons.items():
        key = ("weapons", name)
        yield from known((*key, "role"), [weapon.role], "role", rules.roles)
        yield from known((*key, "against"), weapon.against, "role", rules.roles)
        yield from known((*key, "disarms"), weapon.disarms, "role", rules.roles)
        yield from known((*key, "armour"), weapon.armour, "armour", rules.armours)
        yield from unless(weapon.skill, (*key, "skill"), "List a percentage for each tier of training.")
    for name, mount in rules.mounts.items():
        yield from known(("mounts", name, "role"), mount.role, "role", rules.roles)
    for name, headgear in rules.headgear.items():
        yield from unless(headgear.aim, ("headgear", name, "aim"), "It must be above 0.")


def _kits(rules: Ruleset) -> Faults:
    companies = [troop for troop in rules.troops.values() if troop.company]
    yield from unless(companies, ("kits",), "An armoury needs a troop to make. Give one troop company = true.")
    bare = Kit(armour=NONE, headgear=NONE, shield=NONE, mount=NONE)
    for name, troop in rules.troops.items():
        key = ("troops", name, "kit")
        if troop.kit and troop.kit.weapon:
            yield from _kit(rules, key, troop.kit, bare)
        elif troop.kit or troop.company:
            yield Fault(key, "A standard kit must name a weapon.")
    usual = _over(companies[0].kit, bare) if companies and companies[0].kit else bare
    for name, preset in rules.presets.items():
        yield from _kit(rules, ("presets", name, "kit"), preset.kit, usual)


def _over(kit: Kit, usual: Kit) -> Kit:
    return replace(kit, **{part: getattr(kit, part) or getattr(usual, part) for part in _TABLES})


def _kit(rules: Ruleset, key: Key, kit: Kit, usual: Kit) -> Faults:
    for part, table in rules.gear.items():
        yield from known((*key, part), getattr(kit, part), part, table)
    whole = _over(kit, usual)
    if all(getattr(whole, part) in table for part, table in rules.gear.items()):
        yield from known((*key, "look"), kit.look, "look", rules.shields[whole.shield].looks)
        if reason := misfit(rules, whole):
            yield Fault(key, reason)


CHECKS = (_armoury,)
