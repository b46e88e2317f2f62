"""What one soldier is worth, given his troop, experience, training, kit and commander, and whom he counters."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from hegemon_engine.core.numbers import UNIT, Line, Milli, percent
from hegemon_engine.model.armies import Regiment
from hegemon_engine.ruleset.kits import NONE, Kit, Shield, Weapon
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.soldiers import Tier
from hegemon_engine.ruleset.warfare import Domain, Troop

_LAND = Domain.LAND
"""Python 3.11 is slow to find a member of an enum."""
_AS_PRINTED = Tier("")
_BARE = Kit(armour=NONE, headgear=NONE, shield=NONE, mount=NONE)


class Kind(NamedTuple):
    """Soldiers who are alike in battle."""

    troop: str
    veteran: bool = False
    tier: int = 0
    kit: Kit = Kit()


class Profile(Struct, frozen=True, cache_hash=True):
    name: str
    role: str
    attack: Milli
    defence: Milli
    factors: tuple[Line, ...] = ()
    """Each multiplies both values, as a percentage."""
    volley: int = 0
    """As a percentage of the attack rating."""
    shots: int = 0
    morale: int = 0
    exposure: int = 100
    """The percentage of its share of the melee's blows that it draws."""
    kit: Kit | None = None
    standard: Kit | None = None
    """The kit that its printed figures already allow for. A company has none."""
    unshielded: int = 100
    """The percentage of a volley that it suffers."""
    move: Milli = UNIT
    wage: int = 100
    blinkers: int = 0


@lru_cache(maxsize=8192)
def kind_of(regiment: Regiment) -> Kind:
    return Kind(regiment.troop, regiment.veteran, regiment.tier, regiment.kit)


def is_soldier(troop: Troop) -> bool:
    return troop.domain is _LAND and not troop.settles and not troop.strike_range


def attack_value(troop: Troop) -> int:
    return 0 if troop.strike_range else troop.attack


def defence_value(rules: Ruleset, troop: Troop) -> int:
    return 0 if troop.strike_range else max(0, troop.defence + troop.attack * rules.battle.defence_adds_attack)


def tiers_of(rules: Ruleset, troop: Troop) -> range:
    """The tiers that a troop can be trained to, from the one it is printed for. Only soldiers have any."""
    if not is_soldier(troop):
        return range(0)
    least, most = troop.tiers or (0, len(rules.tiers) - 1)
    return range(least, min(most + 1, len(rules.tiers)))


def tier_of(rules: Ruleset, troop: Troop, tier: int) -> Tier:
    tiers = tiers_of(rules, troop)
    return rules.tiers[max(tier, tiers[0])] if tiers else _AS_PRINTED


def worn(troop: Troop, changes: Kit) -> Kit:
    """The whole of a kit: the changes, over the troop's standard one."""
    parts = zip(astuple(changes), astuple(troop.kit or Kit()), astuple(_BARE), strict=True)
    return Kit(*(new or old or bare for new, old, bare in parts))


@lru_cache(maxsize=4096)
def profile_of(rules: Ruleset, kind: Kind, tactics: int = 0) -> Profile:
    """`tactics` is that of whoever commands him."""
    troop = rules.troops[kind.troop]
    tier, printed = tier_of(rules, troop, kind.tier), tier_of(rules, troop, 0)
    profile = Profile(
        troop.name,
        troop.role,
        attack_value(troop) * UNIT,
        defence_value(rules, troop) * UNIT,
        volley=troop.volley,
        shots=troop.shots,
        morale=rules.battle.morale + tier.morale,
        move=troop.move * UNIT,
        wage=0 if troop.settles else tier.wage,
    )
    skill, heed, gear = tier.rating * 100 // printed.rating, tier.tactics, 100
    if rules.kits and troop.kit:
        profile, gear = _equipped(rules, profile, kind, tactics)
        if troop.company:
            weapon = rules.weapons[worn(troop, kind.kit).weapon]
            skill, heed = weapon.skill[min(kind.tier, len(weapon.skill) - 1)], percent(heed, weapon.tactics)
            profile = _armed(rules, profile, weapon)
    lead = percent(tactics * rules.commanders.tactics, heed) if rules.commanders else 0
    factors = (
        Line("Veteran", 100 + rules.battle.veteran * kind.veteran),
        Line(f"{tier.name} training", skill),
        Line("Kit", gear),
        Line("Commander's tactics", 100 + lead),
    )
    return replace(profile, factors=tuple(factor for factor in factors if factor.amount != 100))


def _equipped(rules: Ruleset, profile: Profile, kind: Kind, tactics: int) -> tuple[Profile, int]:
    """With the percentage that the kit makes of his rating. A named troop counts only what differs from its own."""
    troop = rules.troops[kind.troop]
    kit, standard = worn(troop, kind.kit), worn(troop, Kit())
    level = max(kind.tier, troop.tiers[0] if troop.tiers else 0)
    rating, stops, weight = _burden(rules, kit, level, tactics)
    usual, usual_stops, usual_weight = (0, 0, 0) if troop.company else _burden(rules, standard, level, tactics)
    head, usual_head = rules.headgear[kit.headgear], rules.headgear[NONE if troop.company else standard.headgear]
    mount = rules.mounts[kit.mount if troop.company else NONE]
    profile = replace(
        profile,
        role=mount.role or (rules.weapons[kit.weapon].role if troop.company else troop.role),
        volley=profile.volley * head.aim // usual_head.aim,
        kit=kit,
        standard=None if troop.company else standard,
        unshielded=(100 - stops) * 100 // max(1, 100 - usual_stops),
        move=(troop.move + mount.move) * UNIT * max(10, 100 - weight) // max(10, 100 - usual_weight),
        wage=percent(profile.wage, mount.wage),
        blinkers=head.blinkers - usual_head.blinkers,
    )
    return profile, (100 + rating) * 100 // (100 + usual)


def _burden(rules: Ruleset, kit: Kit, tier: int, tactics: int) -> tuple[int, int, int]:
    """What a kit adds to a rating, stops of a volley and takes from a march, as percentages."""
    armour, head, shield = rules.armours[kit.armour], rules.headgear[kit.headgear], rules.shields[kit.shield]
    mount, mastery = rules.mounts[kit.mount], _mastery(rules, shield, tier, tactics)
    weight = rules.weapons[kit.weapon].weight + armour.weight + head.weight + shield.weight + mount.weight
    return (
        armour.rating + head.rating + mount.rating + percent(shield.rating, mastery),
        percent(shield.stops, mastery),
        weight + (armour.untrained_weight if tier == 0 else 0),
    )


def _mastery(rules: Ruleset, shield: Shield, tier: int, tactics: int) -> int:
    """A formation shield gives a third in any hands, a third more to the highest tier, and the rest to tactics."""
    if not (shield.formation and rules.kits):
        return 100
    needed = rules.kits.formation_tactics
    return 34 + 33 * (tier == len(rules.tiers) - 1) + 33 * min(tactics, needed) // needed


def _armed(rules: Ruleset, profile: Profile, weapon: Weapon) -> Profile:
    aloof = rules.kits.skirmishers if rules.kits and weapon.volley else 100
    aim = rules.headgear[profile.kit.headgear].aim if profile.kit else 100
    return replace(
        profile,
        name=f"{weapon.name} {profile.name}",
        attack=percent(profile.attack, weapon.attack),
        defence=percent(profile.defence, weapon.defence),
        volley=percent(weapon.volley, aim),
        shots=weapon.shots,
        morale=percent(profile.morale, aloof),
        exposure=aloof,
        unshielded=percent(profile.unshielded, weapon.exposed),
        wage=percent(profile.wage, weapon.wage),
    )


@lru_cache(maxsize=8192)
def counter(rules: Ruleset, striker: Profile, target: Profile, *, missile: bool) -> int:
    """The percentage of a blow that tells. Between named troops, standard kits count for nothing: they are printed."""
    tells = rules.roles[striker.role].against.get(target.role, 100) if striker.role else 100
    if striker.kit:
        weapon = rules.weapons[striker.kit.weapon]
        if striker.standard is None:
            tells = percent(tells, weapon.against.get(target.role, 100))
        if target.kit:
            allowed = _bite(rules, weapon, target.standard) if striker.standard and target.standard else 100
            tells = tells * _bite(rules, weapon, target.kit) // allowed
    if missile:
        return percent(tells, target.unshielded)
    hewn = rules.weapons[target.kit.weapon].disarms.get(striker.role, 0) if target.kit and not target.standard else 0
    return percent(tells, 100 - hewn)


def _bite(rules: Ruleset, weapon: Weapon, kit: Kit) -> int:
    covers = (kit.shield != NONE) + bool(rules.headgear[kit.headgear].blinkers)
    return max(1, percent(weapon.armour.get(kit.armour, 100), 100 + covers * weapon.cleaves))
