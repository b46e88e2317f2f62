"""Reads what follows the verb in the orders of a campaign: patrols, plans, sieges, transport and captives."""

import re

from hegemon_engine.model.armies import Patrol, Pillage, Plan, Sentry, SetPlan
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.model.recruiting import Refill, Upgrade
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Board, Disembark, Sortie
from hegemon_engine.notation import names
from hegemon_engine.notation.common import AT, a_site, aimed, an_army, only_an_army
from hegemon_engine.notation.phrases import MalformedError, Phrase
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.changes import RefusedError, same_name
from hegemon_engine.rules.subjects import subjects_of
from hegemon_engine.view import View

_WITHDRAW = re.compile(
    r"(?:(?:withdraw|retreat|fall back) )?(?:(?:at|after) )?([0-9]{1,3})(?: %| percent)?(?: los\w+)?"
)
_BY_HAND = re.compile(r"(?:(?:command|fight) )?(?:by hand|manual(?:ly)?)|command")
_AS_USUAL = re.compile(r"none|nothing|clear|default|(?:fight )?(?:auto(?:matic(?:ally)?)?|to the end)")
_ARMS = {"archers": "bow", "skirmishers": "bow", "cavalry": "horse", "infantry": "foot", "siege engines": "machine"}
"""Everyday words for roles, for a ruleset that has no troop of that name."""
_CAPTIVES = ("the", "our", "my", "all", "captives", "prisoners", "people")


def sentry(view: View, phrase: Phrase) -> Sentry:
    return Sentry(only_an_army(view, phrase))


def patrol(view: View, phrase: Phrase) -> Patrol:
    army, rest = an_army(view, phrase)
    if rest.keys[:1] not in (("between",), ("from",)):
        return Patrol(*aimed(view, phrase))
    ends, here = [names.tile(view, end.text) for end in rest[1:].cut("and", "to")], view.armies[army].tile
    if here not in ends:
        name = army_name(view.rules, view.armies[army])
        raise RefusedError(f"A patrol begins where {name} stands, at {view.grid.label(here)}. Name only its far end.")
    return Patrol(army, ends[ends[0] == here])


def pillage(view: View, phrase: Phrase) -> Pillage:
    army, rest = an_army(view, phrase)
    return Pillage(army, a_site(view, army, rest))


def plan(view: View, phrase: Phrase) -> SetPlan:
    """The whole plan: what is not said is as usual."""
    army, rest = an_army(view, phrase.past("for", "of"))
    firsts, limits, by_hand = list[str](), list[int](), False
    for clause in rest.past("to").entries():
        if match := _WITHDRAW.fullmatch(words := " ".join(clause.keys)):
            if clause.text.count(match[1]) != 1 or re.search(r"[-−.][0-9]", clause.text):
                raise MalformedError
            limits.append(int(match[1]))
        elif _BY_HAND.fullmatch(words):
            by_hand = True
        elif not _AS_USUAL.fullmatch(words):
            firsts.append(_role(view, clause))
    if firsts[1:] or limits[1:]:
        raise RefusedError("A plan names one kind of troops to strike first, and one point at which to withdraw.")
    return SetPlan(army, Plan("".join(firsts), sum(limits), by_hand))


def _role(view: View, clause: Phrase) -> str:
    """By its own name, or that of a troop, a preset or a weapon which has it."""
    if clause.keys[0] in ("withdraw", "retreat") or any(map(str.isdecimal, clause.keys)):
        raise MalformedError
    clause = clause.past("first", "strike", "attack", "target", "hit", "kill", "the", "their", "enemy")
    typed, rules = (clause[:-1] if clause.keys[-1:] == ("first",) else clause).text, view.rules
    known = [(name, key) for key, role in rules.roles.items() for name in (key, role.name)]
    known += [(troop.name, troop.role) for troop in rules.troops.values() if troop.role and not troop.company]
    for preset in rules.presets.values():
        mount, weapon = rules.mounts.get(preset.kit.mount), rules.weapons.get(preset.kit.weapon)
        known += [(preset.name, each.role) for each in (mount, weapon) if each and each.role][:1]
    known += [(name, each.role) for each in rules.weapons.values() for name in (each.name, f"{each.name} company")]
    known += [(word, role) for word, role in _ARMS.items() if role in rules.roles]
    return next(iter(names.matches(typed, known)), "") or names.entry(typed, "kind of troops", rules.roles)


def besiege(view: View, phrase: Phrase) -> Besiege:
    return Besiege(*aimed(view, phrase))


def board(view: View, phrase: Phrase) -> Board:
    """The troops come first, unless they come last after "with"."""
    first, rest = an_army(view, phrase)
    if rest.keys[:1] == ("with",):
        return Board(only_an_army(view, rest[1:]), first)
    return Board(first, only_an_army(view, rest.past("onto", "aboard", "into", "to", *AT)))


def disembark(view: View, phrase: Phrase) -> Disembark:
    """An army that is aboard speaks for its fleet."""
    army, tile = aimed(view, phrase)
    return Disembark(view.armies[army].aboard or army, tile)


def sortie(view: View, phrase: Phrase) -> Sortie:
    return Sortie(*aimed(view, phrase))


def refill(view: View, phrase: Phrase) -> Refill:
    return Refill(only_an_army(view, phrase))


def upgrade(view: View, phrase: Phrase) -> Upgrade:
    return Upgrade(only_an_army(view, phrase))


def appoint(view: View, phrase: Phrase) -> Appoint:
    army, rest = an_army(view, phrase.past("a", "commander", "general", "to", "for", "of"))
    rest.past("a", "commander", "general").end()
    return Appoint(army)


def entrench(view: View, phrase: Phrase) -> Entrench:
    return Entrench(only_an_army(view, phrase))


def _kin(view: View, phrase: Phrase) -> NationId:
    phrase = phrase.past(*_CAPTIVES, "taken", "held", "of", "from", "by", "to")
    typed = (phrase[:-1] if set(phrase.keys[-1:]) & set(_CAPTIVES) else phrase).text
    taken = any(same_name(typed, standing.name) for standing in view.standings.values())
    return FREE if same_name(typed, view.rules.contest.free_peoples) and not taken else names.nation(view, typed)


def release(view: View, phrase: Phrase) -> Release:
    nation = _kin(view, phrase)
    if nation in subjects_of(view) and not {"captives", "prisoners"} & set(phrase.keys):
        name = view.standings[nation].name
        raise RefusedError(f"That could mean two things. Write “liberate {name}” or “release captives of {name}”.")
    return Release(nation)


def ransom(view: View, phrase: Phrase) -> Ransom:
    return Ransom(_kin(view, phrase))
