"""Reads what follows the verb in an order about new soldiers, and in one to a city that has no queue."""

import re
from collections import defaultdict

from msgspec.structs import replace

from hegemon_engine.model.cities import City
from hegemon_engine.model.recruiting import Commission, Rally, SetArmoury
from hegemon_engine.notation import names
from hegemon_engine.notation.common import AT, UNSET, a_city, repeated
from hegemon_engine.notation.phrases import Phrase
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.ruleset.kits import NONE, Kit
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View

_LEVEL = re.compile(r"\b(?:to )?(?:level|lvl?|l) ?([0-9]{1,2})\b|[ _]([0-9]{1,2})$", re.IGNORECASE)
_WITHOUT = {"armour": ("unarmoured",), "headgear": ("no helmet", "no cap"), "mount": ("no horse", "foot")}


def rally(view: View, phrase: Phrase) -> Rally:
    """With one place, it is the nation's rally point."""
    phrase = phrase.past("point", "for", "of", "from")
    whole = phrase.keys[:1] in (("nation",), ("all",), ("to",), *((word,) for word in AT))
    alone = phrase.keys in UNSET or len(phrase) == 1 or names.cities_called(view, phrase.text, foreign=True)
    city, rest = (None, phrase.past("nation", "all")) if whole or alone else a_city(view, phrase, "to", "at")
    rest = rest.past("point", "to", *AT)
    return Rally(city, None if rest.keys in UNSET else names.tile(view, rest.text))


def armoury(view: View, phrase: Phrase) -> SetArmoury:
    """A preset, pieces of gear, or a preset and the pieces that differ from it."""
    city, rest = a_city(view, phrase, "to", "with", "as")
    if not view.rules.kits:
        raise RefusedError(f"{view.rules.name} has no armouries.")
    if rest.keys in (*UNSET, ("standard",), ("standard", "kit")):
        return SetArmoury(city, Kit())
    presets = {name: each.kit for key, each in view.rules.presets.items() for name in (each.name, key)}
    gear, kits, chosen = _gear(view.rules), list[Kit](), dict[str, str]()
    for entry in (piece for each in rest.entries() for piece in each.cut("with") if piece):
        if preset := names.matches(entry.text, presets.items()):
            kits += preset[:1]
            continue
        for part, key in _piece(entry.text, gear, presets).items():
            if chosen.setdefault(part, key) != key:
                raise RefusedError(f"A kit has one {part}, and {names.echo(entry.text)} is a second. Leave one out.")
    if kits[1:]:
        raise RefusedError("An armoury issues one kit at a time. Name one preset.")
    return SetArmoury(city, replace(kits[0] if kits else Kit(), **chosen))


def _piece(typed: str, gear: dict[str, dict[str, str]], presets: dict[str, Kit]) -> dict[str, str]:
    if found := names.matches(typed, ((name, name) for name in gear)):
        return gear[found[0]]
    guess = names.nearest(typed, [*presets, *gear])
    way_out = f"Did you mean {guess}?" if guess else "Name a preset, or pieces with commas between. /rules lists them."
    raise RefusedError(f"There is no preset or gear called {names.echo(typed)}. {way_out}")


def _gear(rules: Ruleset) -> dict[str, dict[str, str]]:
    """Every name for a piece of gear, with the parts of a kit that it settles."""
    known: dict[str, dict[str, str]] = {}
    for part, table in rules.gear.items():
        for key, piece in table.items():
            others = (f"no {part}", *_WITHOUT.get(part, ())) if key == NONE else (key, f"{key} {part}")
            for name in (piece.name, *others):
                known.setdefault(name, {part: key})
    for key, shield in rules.shields.items():
        for look in shield.looks:
            known |= {name: {"shield": key, "look": look} for name in (f"{look} shield", f"{look} {shield.name}")}
            known[look] = {"look": look}
    return known


def commission(view: View, phrase: Phrase, *, upgrading: bool = False) -> Commission | tuple[Commission, ...]:
    """One order for each building or unit. With no level named, it is the one that applies in the city."""
    tile, rest = a_city(view, phrase)
    orders: list[Commission] = []
    for times, name in map(repeated, rest.entries()):
        key = _at_level(view, view.cities[tile], name, upgrading=upgrading)
        most = view.rules.actions.recruits if view.rules.actions else 1
        if key not in view.rules.troops and times != 1:
            raise RefusedError(f"A city has one of each building. Write {names.echo(name)} without a number.")
        if not 1 <= times <= most:
            raise RefusedError(f"The number counts units, not soldiers, and a building raises 1 to {most} a turn.")
        orders += [Commission(tile, key)] * times
    return tuple(orders) if orders[1:] else orders[0]


def _families(rules: Ruleset) -> dict[str, tuple[str, ...]]:
    """Items whose names differ only in their level, lowest first."""
    families = defaultdict[str, list[str]](list)
    for key, item in rules.items.items():
        families[_LEVEL.sub("", item.name).strip()].append(key)
    return {name: tuple(sorted(keys, key=lambda key: rules.items[key].name)) for name, keys in families.items()}


def _at_level(view: View, city: City, typed: str, *, upgrading: bool) -> str:
    rules, level, families = view.rules, _LEVEL.search(typed), _families(view.rules)
    if typed in rules.items:
        return typed
    keys = names.choice(_LEVEL.sub("", typed).strip() or typed, "troop or building", families)
    name = next(name for name, family in families.items() if family == keys)
    if upgrading and keys[0] in rules.troops:
        raise RefusedError(f"Troops keep their level. Upgrade the building that raises {name}, and recruit anew.")
    standing = next((at for at, key in enumerate(keys, start=1) if key in city.buildings), 0)
    if level and not 1 <= int(level[1] or level[2]) <= len(keys):
        raise RefusedError(f"{name} has no such level. The highest is {len(keys)}.")
    if level and not (upgrading and int(level[1] or level[2]) == standing):
        return keys[int(level[1] or level[2]) - 1]
    if keys[0] in rules.troops:
        return next((key for key in reversed(keys) if set(rules.troops[key].needs) <= set(city.buildings)), keys[0])
    if upgrading and not standing:
        raise RefusedError(f"{city.name} has no {name} to upgrade. Write: build {city.name}: {name.lower()}")
    return keys[min(standing, len(keys) - 1)]
