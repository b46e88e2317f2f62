"""What an army is made of and how it fights, in plain text: training, kit, commander, cargo, ammunition and plan."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.armies import Army, Commander, Plan, Regiment
from hegemon_engine.rules.commanders import title_of
from hegemon_engine.rules.soldiers import kind_of, profile_of, tier_of, worn
from hegemon_engine.rules.transport import BERTHS, berths, cargo_of, room_on
from hegemon_engine.ruleset.kits import NONE, Kit
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View
from hegemon_renderer.words.names import army_called, counted, troop_name


def regiment_name(rules: Ruleset, regiment: Regiment, count: int) -> str:
    """As in "veteran elite Sword Company". Training is told only where it is above the troop's usual."""
    troop = rules.troops[regiment.troop]
    training = tier_of(rules, troop, regiment.tier).name.lower() if regiment.tier else ""
    name = profile_of(rules, kind_of(regiment)).name if troop.company else troop_name(rules, regiment.troop, count)
    return " ".join(filter(None, ("veteran" * regiment.veteran, training, name)))


def kit_words(rules: Ruleset, kit: Kit) -> str:
    """What is borne: "Sword, medium armour, helmet, kite shield, horse"."""
    return ", ".join(_pieces(rules, kit, lacking=False)).capitalize() or "No gear"


def armoury_words(rules: Ruleset, kit: Kit) -> str:
    """A city's choice, which may leave parts as each troop has them: "Bowmen (bow, light armour, cap)"."""
    if kit == Kit():
        return "Standard kit"
    if preset := next((each for each in rules.presets.values() if each.kit == replace(kit, look="")), None):
        return f"{preset.name} ({kit_words(rules, kit).lower()})"
    return ", ".join(_pieces(rules, kit, lacking=True)).capitalize()


def _pieces(rules: Ruleset, kit: Kit, *, lacking: bool) -> Iterator[str]:
    for part, table in rules.gear.items():
        key, look = getattr(kit, part), kit.look if part == "shield" else ""
        if key in table and (lacking or key != NONE):
            yield f"{look} {table[key].name.lower()}".strip()
        elif look and not key:
            yield f"{look} shield"


def plan_words(rules: Ruleset, plan: Plan) -> str:
    """As in "strike horse first and withdraw at 20% lost"."""
    by_hand = f"command each {'strike' if rules.duel else 'round'} by hand"
    parts = (
        f"strike {rules.roles[plan.first].name.lower()} first" if plan.first in rules.roles else "",
        f"withdraw at {plan.withdraw}% lost" if plan.withdraw else "",
        by_hand if plan.by_hand else "",
    )
    return listing(filter(None, parts)) or ("fight automatically" if rules.duel else "fight until morale breaks")


def commander_words(rules: Ruleset, commander: Commander) -> str:
    """As in "Colonel Ragna Thornwick (tactics 3, reputation 12)"."""
    skills = {key: getattr(commander, key) for key in ("tactics", "reputation", "administration")}
    record = ", ".join(f"{skill} {points}" for skill, points in skills.items() if points)
    return f"{title_of(rules, commander)} ({record or 'untried'})"


def army_notes(view: View, army: Army) -> list[str]:
    """What its list of troops does not tell about one of the viewer's armies. A plain army has nothing to add."""
    rules = view.rules
    notes = [f"Led by {commander_words(rules, army.commander)}"] if army.commander else []
    notes += [*_kits(rules, army), *_ammunition(rules, army), *_cargo(view, army)]
    if army.plan != Plan():
        notes.append(f"Plan: {plan_words(rules, army.plan)}")
    return list(dict.fromkeys(notes))


def _kits(rules: Ruleset, army: Army) -> Iterator[str]:
    for regiment in army.regiments:
        troop = rules.troops[regiment.troop]
        if troop.kit and (troop.company or regiment.kit != Kit()):
            name = profile_of(rules, kind_of(regiment)).name
            yield f"Kit of the {name}: {kit_words(rules, worn(troop, regiment.kit)).lower()}"


def _ammunition(rules: Ruleset, army: Army) -> Iterator[str]:
    for regiment in army.regiments:
        profile = profile_of(rules, kind_of(regiment))
        if profile.shots and regiment.loosed >= profile.shots:
            yield f"{profile.name}: out of ammunition until back in your land"
        elif profile.shots:
            yield f"{profile.name}: {profile.shots - regiment.loosed} of {counted(profile.shots, 'volley')} left"


def _cargo(view: View, army: Army) -> Iterator[str]:
    if army.aboard is not None:
        yield f"Aboard {army_called(view, army.aboard)}"
    if cargo := cargo_of(view.armies.values(), army):
        yield f"Carries {listing(army_called(view, each.id) for each in cargo)}"
    for domain, what in ((Domain.LAND, "troops"), (Domain.AIR, "aircraft")):
        if berths(view.rules, army, domain):
            room = room_on(view.rules, view.armies.values(), army, domain)
            units = f"{room / BERTHS:g} {'unit' if room == BERTHS else 'units'}"
            yield f"Room for {units} of {what}" if room > 0 else f"No room for more {what}"


def troops_in_brief(rules: Ruleset, army: Army) -> str:
    """For a list: "200 Warrior", or "340 Phalanx and others". Training and wounds are left out."""
    counts: Counter[str] = Counter()
    for regiment in army.regiments:
        counts[regiment_name(rules, replace(regiment, veteran=False, tier=0), army.soldiers)] += regiment.soldiers
    names = [name for name, _ in counts.most_common()]
    return f"{counts.total():,} {listing(names if len(names) <= 2 else [names[0], 'others'])}"


def troops(rules: Ruleset, regiments: Iterable[Regiment]) -> str:
    """In plain text: "200 Warrior, 80 veteran Phalanx (+20 wounded)". Alike regiments are told as one."""
    alike: dict[str, tuple[Regiment, int, int]] = {}
    for regiment in regiments:
        _, fit, hurt = alike.get(name := regiment_name(rules, regiment, 1), (regiment, 0, 0))
        alike[name] = regiment, fit + regiment.soldiers, hurt + regiment.wounded
    return ", ".join(
        f"{fit:,} {regiment_name(rules, regiment, fit)}" + (f" (+{hurt:,} wounded)" if hurt else "")
        for regiment, fit, hurt in alike.values()
    )
