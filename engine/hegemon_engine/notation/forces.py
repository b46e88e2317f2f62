"""Reads the forces and the ground of a what-if battle, as in "100 phalanx fortified, 50 warrior".

Whatever cannot be read raises `RefusedError`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.model.armies import Commander, Regiment
from hegemon_engine.notation.names import Named, count, echo, entry, matches, nearest
from hegemon_engine.rules.battle import Command
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.soldiers import tiers_of, worn
from hegemon_engine.rules.what_if import Force, Ground
from hegemon_engine.ruleset.gear_fit import misfit
from hegemon_engine.ruleset.kits import NONE, Kit
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.schema import Ruleset

MOST_SOLDIERS = 1_000_000
"""In one regiment."""
MOST_REGIMENTS = 20

_LONGEST = 2000
_LONGEST_NAME = 3
"""In words."""
_FILLERS = frozenset({"with", "and", "in", "a", "on"})
_BETWEEN = re.compile(r"[;+\n]|,|\band\s+(?=[0-9])")
_THOUSANDS = re.compile(r"(?i)(?<!level )\b[0-9]{1,3}(?:,[0-9]{3})+\b")
_SKILL = re.compile(r"(?i)\b(tactics|reputation)[\s=:]*([0-9]{1,9})\b")
_WHO = ("troop", "preset")


class _Meaning(NamedTuple):
    part: str
    """What it settles: one of `_WHO`, a part of a kit, "training", "veteran" or "fortified"."""
    key: str = ""


def read_force(rules: Ruleset, text: str) -> Force:
    """Regiments parted by commas. "tactics 5" or "reputation 30", anywhere, gives the force a commander."""
    if len(text) > _LONGEST:
        raise RefusedError(f"A force is written in at most {_LONGEST:,} characters. Shorten it.")
    plain = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), _SKILL.sub(" ", text))
    entries = [words for part in _BETWEEN.split(plain) if (words := part.split())]
    most = rules.duel.regiments if rules.duel else MOST_REGIMENTS
    if not entries:
        raise RefusedError(f"A force needs soldiers. Write a number and a troop, as in {_example(rules)}.")
    if len(entries) > most:
        raise RefusedError(f"A force has at most {most} regiments, and that is {len(entries)}. Join or drop some.")
    read = [_regiment(rules, words) for words in entries]
    loose, fortified = (tuple(each for each, dug_in in read if dug_in == wanted) for wanted in (False, True))
    return Force(loose, fortified, Command(_commander(rules, text)))


def read_ground(rules: Ruleset, terrain: str = "", works: Iterable[str] = (), siege: int = 0) -> Ground:
    """Each of `works` is a building or an improvement, or several parted by commas."""
    known: dict[str, Named] = {key: work for key, work in rules.improvements.items() if work.defence}
    known |= rules.structures
    typed = (name.strip() for each in works for name in each.split(","))
    keys = tuple(entry(name, "building", known) for name in typed if name)
    if not 0 <= siege <= (longest := rules.siege.turns if rules.siege else 0):
        raise RefusedError(f"A siege in {rules.name} lasts 0 to {longest} turns. Choose a number between.")
    if siege and keys and rules.structures.keys().isdisjoint(keys):
        work = known[keys[0]].name
        raise RefusedError(f"Only a city is besieged, and a {work} stands outside one. Leave out one or the other.")
    return Ground(_terrain(rules, terrain.strip()), keys, siege)


def _terrain(rules: Ruleset, typed: str) -> str:
    """Whatever a ruleset calls its meadows, "grassland" names them."""
    meadows = (("grassland", key) for key, each in rules.terrains.items() if Landscape.MEADOW in each.landscapes)
    if found := matches(typed, meadows):
        return found[0]
    return entry(typed, "terrain", rules.terrains) if typed else ""


def _example(rules: Ruleset) -> str:
    return f"“100 {next(troop.name for troop in rules.troops.values() if not troop.settles).lower()}”"


def _commander(rules: Ruleset, text: str) -> Commander | None:
    if not (skills := {skill.lower(): int(amount) for skill, amount in _SKILL.findall(text)}):
        return None
    if not rules.commanders:
        raise RefusedError(f"{rules.name} has no commanders. Leave out {next(iter(skills))}.")
    if skills.get("tactics", 0) > rules.commanders.most_tactics:
        raise RefusedError(f"A commander's tactics are at most {rules.commanders.most_tactics}. Give fewer.")
    return Commander("", "", **skills)


@lru_cache(maxsize=16)
def _vocabulary(rules: Ruleset) -> list[tuple[str, _Meaning]]:
    """Names come before keys, so that a hint gives a name."""
    tables: dict[str, Mapping[str, Named]] = {"troop": rules.troops, "preset": rules.presets, **rules.gear}
    things = [(each.name, _Meaning(part, key)) for part, table in tables.items() for key, each in table.items()]
    words = [*things, *((word, _Meaning(word)) for word in ("veteran", "fortified"))]
    words += [(tier.name, _Meaning("training", str(at))) for at, tier in enumerate(rules.tiers)]
    words += [(meaning.key, meaning) for _, meaning in things if meaning.key != NONE]
    words += [(f"{name}s", meaning) for name, meaning in things if name.endswith("xe")]
    for name, meaning in things:
        if levelled := re.fullmatch(r"(.+) Level ([0-9]+)", name):
            stem, level = levelled.groups()
            words += [(f"{stem}s level {level}", meaning), *([(stem, meaning)] if level == "1" else [])]
    return words


def _meanings(rules: Ruleset, words: list[str]) -> Iterator[list[_Meaning]]:
    """What each name after the number may mean, taking the longest name first."""
    vocabulary, at = _vocabulary(rules), 1
    while at < len(words):
        for end in range(min(len(words), at + _LONGEST_NAME), at, -1):
            if found := matches(" ".join(words[at:end]), vocabulary):
                yield found
                break
        else:
            if words[at].lower() not in _FILLERS:
                raise _unknown(rules, words, at)
        at = end


def _unknown(rules: Ruleset, words: list[str], at: int) -> RefusedError:
    if words[at].lower() == "level" and any(" Level " in troop.name for troop in rules.troops.values()):
        levels = sorted({troop.name.split()[-1] for troop in rules.troops.values() if " Level " in troop.name})
        return RefusedError(f"There is no {echo(' '.join(words[1:]))}. Levels run from {levels[0]} to {levels[-1]}.")
    if words[at].isdigit():
        return RefusedError(f"{echo(' '.join(words))} has a stray number. Part two regiments with a comma.")
    names = [name for name, meaning in _vocabulary(rules) if at > 1 or meaning.part in _WHO]
    guess = nearest(words[at], names) or nearest(words[at], (name for name, _ in _vocabulary(rules)))
    way_out = f"Did you mean {guess}?" if guess else f"Write a number and a troop, as in {_example(rules)}."
    what = "troop, training or kit" if at > 1 and rules.kits else "troop"
    return RefusedError(f"{rules.name} has no {what} called {echo(words[at])}. {way_out}")


def _regiment(rules: Ruleset, words: list[str]) -> tuple[Regiment, bool]:
    """With whether it is fortified."""
    if not re.search(r"\d", words[0]) or not words[1:]:
        raise RefusedError(f"{echo(' '.join(words))} needs a number and then a troop, as in {_example(rules)}.")
    if (words[0].isdigit() and len(words[0]) > 9) or not 1 <= (soldiers := count(words[0])) <= MOST_SOLDIERS:
        raise RefusedError(f"A regiment has 1 to {MOST_SOLDIERS:,} soldiers, and not {echo(words[0])}.")
    said = _settle(rules, words)
    key = said.get("troop") or next((key for key, troop in rules.troops.items() if troop.company), "")
    if not key or said.keys().isdisjoint({*_WHO, "weapon"}):
        raise RefusedError(f"{echo(' '.join(words))} names no troop. Write one, as in {_example(rules)}.")
    for word, bonus in (("veteran", rules.battle.veteran), ("fortified", rules.battle.fortified)):
        if word in said and not bonus:
            raise RefusedError(f"No troops in {rules.name} are {word}. Leave that word out.")
    tier, kit = _tier(rules, key, said), _kit(rules, key, said)
    return Regiment(key, soldiers, veteran="veteran" in said, tier=tier, kit=kit), "fortified" in said


def _settle(rules: Ruleset, words: list[str]) -> dict[str, str]:
    """A name that could be a troop's, as "crossbow" can, is the troop's unless another is named."""
    said: dict[str, str] = {}
    for found in sorted(_meanings(rules, words), key=len):
        part, key = next((each for each in found if each.part != "troop" or said.keys().isdisjoint(_WHO)), found[0])
        if said.setdefault(part, key) != key:
            raise RefusedError(
                f"{echo(' '.join(words))} names more than one {part}. Keep one, or part two regiments with a comma."
            )
    return said


def _tier(rules: Ruleset, key: str, said: dict[str, str]) -> int:
    if "training" not in said:
        return 0
    troop, tier = rules.troops[key], int(said["training"])
    if tier not in (tiers := tiers_of(rules, troop)):
        way_out = f"Choose {' or '.join(rules.tiers[each].name for each in tiers)}." if tiers else "Leave it out."
        raise RefusedError(f"{troop.name} cannot have {rules.tiers[tier].name} training. {way_out}")
    return tier if tier > tiers[0] else 0


def _kit(rules: Ruleset, key: str, said: dict[str, str]) -> Kit:
    troop, preset = rules.troops[key], rules.presets[said["preset"]].kit if "preset" in said else Kit()
    kit = replace(preset, **{part: said[part] for part in rules.gear if part in said})
    if kit == Kit():
        return kit
    if not troop.kit:
        raise RefusedError(f"{troop.name} has no kit to change. Leave out the gear.")
    standard = worn(troop, Kit())
    kit = replace(kit, **{part: "" for part in rules.gear if getattr(kit, part) == getattr(standard, part)})
    if not troop.company and (kit.weapon or kit.mount):
        raise RefusedError(f"{troop.name} may change only armour, headgear and shield. For the rest, name a company.")
    if reason := misfit(rules, worn(troop, kit)):
        raise RefusedError(reason)
    return kit
