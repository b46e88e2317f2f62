"""A side in a battle: its rating where it stands, and why. Resolution and the odds both reckon with these."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Breakdown, Line, Milli, percent, share
from hegemon_engine.model.armies import Commander, Plan, Regiment
from hegemon_engine.model.land import Land
from hegemon_engine.rules.ratings import times_soldiers, with_factors
from hegemon_engine.rules.soldiers import Kind, Profile, defence_value, is_soldier, kind_of, profile_of
from hegemon_engine.ruleset.bonuses import Bonuses
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.land import Improvement, Terrain
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain, Troop

MILITIA = Kind("")
IGNORED, BREACHED = "Walls ignored", "Walls breached by machines"
"""The lines of a rating that the attackers take from its walls."""


class Contingent(Struct, frozen=True):
    """All of a side's soldiers who are alike."""

    kind: Kind
    profile: Profile
    rating: Milli
    volley: Milli = 0
    """The damage they deal before the melee."""


class Side(Struct, frozen=True, cache_hash=True):
    rating: Milli
    contingents: tuple[Contingent, ...] = ()
    lines: tuple[tuple[str, Milli], ...] = ()
    """The rating, explained."""
    soldiers: int = 0
    """Those who need room to fight. Militia man their own streets."""
    breaching: Milli = 0
    """The part of the rating that ignores walls."""
    breach: int = 0
    """The percentage of the walls' bonus that its machines cut, before any siege."""
    wards: int = 0
    """How many soldiers its mages can shield."""
    awe: int = 0
    """The morale that its commander's reputation gives it, and takes from its enemies."""
    plan: Plan = Plan()


NO_SIDE = Side(0)


class Position(Struct, frozen=True, cache_hash=True):
    """What helps those who defend a tile."""

    cover: tuple[Line, ...] = ()
    """The percentages that its terrain and improvements add."""
    city: Bonuses | None = None
    """What is in force in the city, if it shelters them."""
    attackers: Side = NO_SIDE
    against_barbarians: bool = False
    siege: int = 0


class Command(Struct, frozen=True):
    commander: Commander | None = None
    plan: Plan = Plan()


NO_COMMAND = Command()


def cover_at(rules: Ruleset, land: Land, tile: Tile, *, city: bool) -> tuple[Line, ...]:
    """A city's own works take the place of any improvement under it. The tile must be explored."""
    return _cover(rules, land.terrain[tile], 0 if city else land.works[tile])


@lru_cache(maxsize=1024)
def _cover(rules: Ruleset, terrain: int, works: int) -> tuple[Line, ...]:
    built = [rules.improvements[key] for key, bit in rules.improvement_bits.items() if works & bit]
    return cover_of(rules.terrain_list[terrain], built)


def cover_of(terrain: Terrain, works: Iterable[Improvement]) -> tuple[Line, ...]:
    lines = [Line(terrain.name, terrain.defence), *(Line(work.name, work.defence) for work in works)]
    return tuple(line for line in lines if line.amount)


def frontage_at(rules: Ruleset, land: Land, tile: Tile) -> int:
    return frontage_on(rules, rules.terrain_list[land.terrain[tile]])


def frontage_on(rules: Ruleset, terrain: Terrain) -> int:
    return rules.battle.frontage // terrain.move_cost


def side_of(
    rules: Ruleset,
    bonuses: Bonuses,
    regiments: Iterable[Regiment],
    fortified: Iterable[Regiment] = (),
    position: Position | None = None,
    command: Command = NO_COMMAND,
) -> Side:
    """One nation's troops as they attack, or as they defend a position. `fortified` are besides `regiments`."""
    if position:
        # Only their means against walls matter, so one reckoning serves against most attackers.
        foe = position.attackers
        position = replace(
            position, attackers=Side(foe.breaching and foe.rating, breaching=foe.breaching, breach=foe.breach)
        )
    return _side(rules, bonuses, tuple(regiments), tuple(fortified), position, command)


@lru_cache(maxsize=2048)
def _side(
    rules: Ruleset,
    bonuses: Bonuses,
    regiments: tuple[Regiment, ...],
    fortified: tuple[Regiment, ...],
    position: Position | None,
    command: Command,
) -> Side:
    tactics = command.commander.tactics if command.commander else 0
    ranks: defaultdict[tuple[Kind, bool], int] = defaultdict(int)
    spent: defaultdict[tuple[Kind, bool], int] = defaultdict(int)
    for dug_in, group in ((False, regiments), (True, fortified)):
        for regiment in group:
            ranks[place := (kind_of(regiment), dug_in)] += regiment.soldiers
            if regiment.loosed and 0 < profile_of(rules, place[0], tactics).shots <= regiment.loosed:
                spent[place] += regiment.soldiers
    charm, sides, places = _enchantment(rules, ranks), [], sorted(ranks)
    profiles = tuple([profile_of(rules, kind, tactics) for kind, _ in places])
    for place, profile, factors in zip(places, profiles, _factors(profiles), strict=True):
        (kind, dug_in), soldiers = place, ranks[place]
        troop = rules.troops[kind.troop]
        striking, values = _soldier(
            rules, bonuses, kind, tactics, charm and charm * _enchantable(troop), factors, position, dug_in=dug_in
        )
        volley = profile.volley and percent(times_soldiers(striking, soldiers - spent[place], troop), profile.volley)
        lines = tuple([(label, times_soldiers(amount, soldiers, troop)) for label, amount in values])
        rating = sum([amount for _, amount in lines])
        contingent = Contingent(kind, profile, rating, volley)
        machines = soldiers * troop.breach // troop.size
        room = times_soldiers(1, soldiers, troop)
        sides.append(
            Side(rating, (contingent,), lines, room, rating * troop.ignores_walls, machines, soldiers * troop.wards)
        )
    return replace(joined(sides), awe=_awe(rules, command.commander), plan=command.plan)


@lru_cache(maxsize=4096)
def _soldier(
    rules: Ruleset,
    bonuses: Bonuses,
    kind: Kind,
    tactics: int,
    charm: Milli,
    factors: tuple[tuple[str, int], ...],
    position: Position | None,
    *,
    dug_in: bool,
) -> tuple[Milli, tuple[Line, ...]]:
    """One soldier's attack, on which his volley rests, and the lines of his value in this battle."""
    profile, ashore = profile_of(rules, kind, tactics), rules.troops[kind.troop].domain is Domain.LAND
    value = bonuses.apply(Stat.ATTACK, Breakdown(profile.name, profile.attack))
    striking = with_factors(value.total, profile)
    if position:
        value = Breakdown(profile.name, profile.defence)
    value.add("Enchanted", charm)
    if position:
        _shelter(rules, bonuses, value, position, ashore=ashore, fortified=dug_in)
    for label, rate in factors:
        value.scale(label, rate)
    return striking, tuple(value.lines)


@lru_cache(maxsize=2048)
def _factors(side: tuple[Profile, ...]) -> list[tuple[tuple[str, int], ...]]:
    """Those of each kind of soldier on a side, as its lines name them."""
    return [tuple([(_factor_label(factor, each, side), factor.amount) for factor in each.factors]) for each in side]


def _factor_label(factor: Line, profile: Profile, side: tuple[Profile, ...]) -> str:
    """It names its troops, unless all the others have it too. Experience is worth the same to any."""
    alike = factor.label == "Veteran" or all(each.name == profile.name or factor in each.factors for each in side)
    rate = f"{factor.amount - 100:+}%".replace("-", "−")
    return f"{factor.label} {rate}" if alike else f"{factor.label} of {profile.name} {rate}"


def militia_side(rules: Ruleset, bonuses: Bonuses, rating: Milli, position: Position | None) -> Side:
    """A city's trained people, behind its defences or, with no position, in a sally."""
    if not rating:
        return NO_SIDE
    # Works that add to each soldier's value would make giants of a crowd, so militia gain what the first troops would.
    typical = max(1, *(defence_value(rules, rules.troops[key]) for key in rules.start.troops), 1) * UNIT
    value = Breakdown("Militia", typical)
    if position:
        _shelter(rules, bonuses, value, position, ashore=True, fortified=False)
    lines = tuple([(label, share(amount, rating, typical)) for label, amount in value.lines])
    total, profile = sum([amount for _, amount in lines]), Profile("Militia", "", 0, 0, morale=rules.battle.morale)
    return Side(total, (Contingent(MILITIA, profile, total),), lines)


def _enchantable(troop: Troop) -> bool:
    return is_soldier(troop) and not troop.enchants


def _enchantment(rules: Ruleset, ranks: dict[tuple[Kind, bool], int]) -> Milli:
    """What enchanters add to each other soldier's value. Each boosts one, so the boost is shared out."""
    troops = [(rules.troops[kind.troop], soldiers) for (kind, _), soldiers in ranks.items()]
    if not (power := sum([troop.enchants * soldiers for troop, soldiers in troops])):
        return 0
    enchanters = sum(soldiers for troop, soldiers in troops if troop.enchants)
    others = sum(soldiers for troop, soldiers in troops if _enchantable(troop))
    return power * UNIT // max(enchanters, others)


def _awe(rules: Ruleset, commander: Commander | None) -> int:
    law = rules.commanders
    return min(commander.reputation // law.awe, law.most_awe) if law and commander else 0


def breach_of(rules: Ruleset, position: Position) -> int:
    """The percentage of the walls' bonus that the attackers' machines have cut."""
    return min(position.attackers.breach * (1 + position.siege), rules.siege.most_breach) if rules.siege else 0


def _shelter(
    rules: Ruleset, bonuses: Bonuses, value: Breakdown, position: Position, *, ashore: bool, fortified: bool
) -> None:
    """Add what a position gives to a defence value. Ships in port and grounded aircraft get nothing from the land."""
    if not (base := value.total):
        return
    if ashore:
        if position.city:
            walls, attackers = position.city.apply(Stat.DEFENCE, value).total - base, position.attackers
            value.add(IGNORED, -(ignored := share(walls, attackers.breaching, attackers.rating or 1)))
            value.add(BREACHED, -percent(walls - ignored, breach_of(rules, position)))
        for label, rate in position.cover:
            value.scale(f"{label} +{rate}%", 100 + rate)
        if fortified:
            value.scale(f"Fortified +{rules.battle.fortified}%", 100 + rules.battle.fortified)
    if position.against_barbarians:
        bonuses.apply(Stat.BARBARIAN_DEFENCE, value)


def joined(sides: Iterable[Side]) -> Side:
    """Troops that fight as one, under the plan of the strongest part. The troops' own lines come first."""
    parts = list(sides)
    lines = {each.profile.name: 0 for side in parts for each in side.contingents}
    alike: dict[tuple[Kind, Profile], Contingent] = {}
    strongest = parts[0] if parts else NO_SIDE
    rating = soldiers = breaching = breach = wards = 0
    awe = strongest.awe
    for side in parts:
        for label, amount in side.lines:
            lines[label] = lines.get(label, 0) + amount
        for each in side.contingents:
            if other := alike.get(key := (each.kind, each.profile)):
                each = replace(each, rating=each.rating + other.rating, volley=each.volley + other.volley)
            alike[key] = each
        rating, soldiers, wards = rating + side.rating, soldiers + side.soldiers, wards + side.wards
        breaching, breach, awe = breaching + side.breaching, breach + side.breach, max(awe, side.awe)
        if side.rating > strongest.rating:
            strongest = side
    told = tuple([line for line in lines.items() if line[1]])
    return Side(rating, tuple(alike.values()), told, soldiers, breaching, breach, wards, awe, strongest.plan)
