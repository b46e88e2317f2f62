"""Kits in plain text: what they are made of, what they cost, and what they are good against."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, figure, listing
from hegemon_engine.model.armies import Regiment
from hegemon_engine.model.cities import City
from hegemon_engine.rules.kits import cost_of, gear_outlay, issued, outlay_of, recruit_of
from hegemon_engine.rules.ratings import attack_rating, defence_rating
from hegemon_engine.rules.soldiers import Kind, profile_of, tier_of, worn
from hegemon_engine.ruleset.kits import NONE, Kit
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.names import goods

_TELLING, _FEEBLE = 115, 75
"""The percentages of a blow past which a match is worth a mention."""


def kit_name(rules: Ruleset, kit: Kit) -> str:
    if kit == Kit():
        return "Standard kits"
    return next((each.name for each in rules.presets.values() if each.kit == replace(kit, look="")), "Your own kit")


def gear_facts(rules: Ruleset, part: str, key: str) -> str:
    """For one unit."""
    gear, facts = rules.gear[part][key], [goods(gear_outlay(rules, part, key).cost)]
    facts += [f"weight {gear.weight}"] * bool(gear.weight) + [f"training {gear.training}"] * bool(gear.training)
    return " · ".join(filter(None, facts))


def recruit_with(rules: Ruleset, city: City, troop: str, kit: Kit) -> Kind:
    return recruit_of(rules, city, troop)._replace(kit=issued(rules, rules.troops[troop], kit))


def worth(rules: Ruleset, kind: Kind) -> str:
    """The ratings and cost of one unit."""
    unit = [Regiment(kind.troop, rules.troops[kind.troop].size, tier=kind.tier, kit=kind.kit)]
    ratings = f"Attack {attack_rating(rules, unit):,} · defence {defence_rating(rules, unit):,}"
    return f"{ratings} · {goods(cost_of(rules, kind))}"


def burden(rules: Ruleset, kind: Kind) -> str:
    """What the kit weighs, and takes to learn."""
    troop, profile = rules.troops[kind.troop], profile_of(rules, kind)
    kit, tier = worn(troop, kind.kit), tier_of(rules, troop, kind.tier)
    weight = sum(table[getattr(kit, part)].weight for part, table in rules.gear.items())
    tiles = figure(profile.move * rules.movement.factor // (UNIT // 10) * (UNIT // 10))
    learning = f"training {outlay_of(rules, kit).training}" + f", which a {tier.name.lower()} skips" * (not tier.drill)
    return f"Weight {weight}, so {tiles} tiles a turn · {learning}"


def matches(rules: Ruleset, kind: Kind) -> tuple[list[str], list[str]]:
    """What a company is good against, and what it is poor against."""
    profile, kit = profile_of(rules, kind), worn(rules.troops[kind.troop], kind.kit)
    weapon, own = rules.weapons[kit.weapon], rules.roles[profile.role]
    tells = {
        role.name.lower(): own.against.get(key, 100) * weapon.against.get(key, 100) // 100
        for key, role in rules.roles.items()
    }
    tells |= {
        "the unarmoured" if key == NONE else rules.armours[key].name.lower(): rate
        for key, rate in weapon.armour.items()
    }
    good = [name for name, rate in tells.items() if rate >= _TELLING] + ["shields and helmets"] * bool(weapon.cleaves)
    poor = [name for name, rate in tells.items() if rate <= _FEEBLE]
    poor += [role.name.lower() for role in rules.roles.values() if role.against.get(profile.role, 100) >= _TELLING]
    return [name for name in good if name not in poor], [name for name in dict.fromkeys(poor) if name not in good]


def match_lines(rules: Ruleset, kind: Kind) -> list[str]:
    good, poor = matches(rules, kind)
    lines = [f"{word} against {listing(names)}" for word, names in (("Good", good), ("Poor", poor)) if names]
    if more := profile_of(rules, kind).unshielded - 100:
        lines.append(f"Suffers {abs(more)}% {'more' if more > 0 else 'less'} from volleys")
    return lines
