"""Checks on troops, and on how they fight."""

from itertools import pairwise

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.checks.common import Faults, circles, known, unless
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key
from hegemon_engine.ruleset.warfare import Domain


def _troops(rules: Ruleset) -> Faults:
    for name, troop in rules.troops.items():
        yield from known(("troops", name, "replaced_by"), troop.replaced_by, "troop", rules.troops)
        if troop.domain is Domain.SEA and troop.site != "coast":
            yield Fault(("troops", name, "site"), 'A ship built inland could never sail. Set it to "coast".')
    for circle in circles({name: [troop.replaced_by] for name, troop in rules.troops.items()}):
        yield Fault(("troops", circle[0], "replaced_by"), f"The replacing of {listing(circle)} goes round in a circle.")
    if barbarians := rules.barbarians:
        key = ("barbarians", "troops")
        yield from known(key, barbarians.troops, "troop", rules.troops)
        yield from unless(barbarians.troops, key, "List at least one troop.")
        for name in barbarians.troops:
            if (raider := rules.troops.get(name)) and (
                raider.domain is Domain.SEA or raider.strike_range or not raider.attack
            ):
                yield Fault(key, f'"{name}" cannot raid. Choose a land troop with an attack.')
        least, most = barbarians.strength
        yield from unless(least <= most, ("barbarians", "strength"), "Put the lesser figure first.")


def _roles(rules: Ruleset) -> Faults:
    for name, role in rules.roles.items():
        yield from known(("roles", name, "against"), role.against, "role", rules.roles)
    for name, troop in rules.troops.items():
        yield from known(("troops", name, "role"), troop.role, "role", rules.roles)


def _duels(rules: Ruleset) -> Faults:
    for name, troop in rules.troops.items():
        key = ("troops", name, "kills")
        if not rules.duel:
            yield from unless(not troop.kills, key, "Only a duel reads it. Add [duel], or remove this.")
        elif strays := list(known(key, troop.kills, "role", rules.roles)):
            yield from strays
        elif missing := [role for role in rules.roles if role not in troop.kills]:
            yield Fault(key, f"A duel takes a figure for every role. Add {listing(missing)}.")
        if rules.duel and not troop.role:
            yield Fault(("troops", name, "role"), "It is missing. In a duel it decides what the troop loses.")


def _sieges(rules: Ruleset) -> Faults:
    engines = [name for name, troop in rules.troops.items() if troop.breach]
    if engines and not rules.siege:
        yield Fault(("siege",), f"It is missing, so nothing reads the breach of {listing(engines)}.")
    elif engines and rules.siege and not rules.siege.most_breach:
        yield Fault(("siege", "most_breach"), f"At 0, {listing(engines)} could cut no wall. Raise it.")


def _supply(rules: Ruleset) -> Faults:
    amounts: dict[Key, tuple[float, ...]] = {
        ("troops", name, "rations"): troop.rations or () for name, troop in rules.troops.items()
    }
    if law := rules.supply:
        amounts |= {("supply", "rations"): law.rations, ("supply", "wage"): (law.wage,)}
    elif eaters := [key[1] for key, rations in amounts.items() if rations]:
        yield Fault(("supply",), f"It is missing, so nothing reads the rations of {eaters[0]}.")
    for key, figures in amounts.items():
        yield from unless(min(figures, default=0) >= 0, key, "It cannot be below 0.")


def _tiers(rules: Ruleset) -> Faults:
    for at, tier in enumerate(rules.tiers):
        yield from known(("tiers", at, "schools"), tier.schools, "building", rules.structures)
        if not at and (tier.schools or tier.staff):
            yield Fault(("tiers", at), "Every city raises the lowest tier. Take its schools and staff away.")
        elif tier.staff and not rules.militia:
            yield Fault(("tiers", at, "staff"), "A staff is militia. Add [militia].")
    for name, troop in rules.troops.items():
        if troop.tiers and not troop.tiers[0] <= troop.tiers[1] < len(rules.tiers):
            span = f"Write two tiers from 0 to {len(rules.tiers) - 1}, the lower first."
            yield Fault(("troops", name, "tiers"), span if rules.tiers else "There are no [[tiers]]. Remove this.")


def _militia(rules: Ruleset) -> Faults:
    law, key = rules.militia, ("start", "doctrine")
    yield from known(key, rules.start.doctrine, "doctrine", law.doctrines if law else ())
    if law:
        yield from known(("militia", "job"), [law.job], "job", rules.jobs)
        yield from unless(rules.start.doctrine or not law.doctrines, key, "Name the first doctrine.")
        for name, doctrine in law.doctrines.items():
            at = ("militia", "doctrines", name)
            yield from unless(0 <= doctrine.trained <= 100, (*at, "trained"), "It must be from 0 to 100.")
            for field in ("skill", "wage"):
                yield from unless(getattr(doctrine, field) >= 0, (*at, field), "It cannot be below 0.")


def _commanders(rules: Ruleset) -> Faults:
    if law := rules.commanders:
        fames = [rank.reputation for rank in law.ranks]
        rising = fames[:1] == [0] and all(lower < higher for lower, higher in pairwise(fames))
        yield from unless(rising, ("commanders", "ranks"), "List them by rising reputation, the first at 0.")
    elif rules.fortifications:
        yield Fault(("fortifications",), "Only commanders build them. Add [commanders].")
    for below, name in pairwise(["", *rules.fortifications]):
        if (upgrades := rules.fortifications[name].upgrades) != below and upgrades in ("", *rules.fortifications):
            mend = f'Write "{below}".' if below else "The first upgrades nothing."
            yield Fault(("fortifications", name, "upgrades"), f"Each takes the place of the one before it. {mend}")


CHECKS = (
    _troops,
    _roles,
    _duels,
    _sieges,
    _supply,
    _tiers,
    _militia,
    _commanders,
)
