"""Battles on a tile or on the edge between two: who fights whom, who falls, and who must give ground."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army
from hegemon_engine.model.base import NationId
from hegemon_engine.model.battle import Fate
from hegemon_engine.model.cities import City
from hegemon_engine.rules.armies import combined
from hegemon_engine.rules.battle import frontage_at, joined
from hegemon_engine.rules.melee import Melee
from hegemon_engine.rules.militia import sallies
from hegemon_engine.rules.soldiers import kind_of, profile_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.battle_parties import Clash, Party, promote, rate, suffer
from hegemon_engine.systems.by_hand import Rounds
from hegemon_engine.systems.commanders import learn_from_battle
from hegemon_engine.systems.duels import fight_duels
from hegemon_engine.systems.field import Column, Field, stand_down


def clash_on_edges(field: Field, steppers: list[Column]) -> list[Clash]:
    """Enemies stepping onto each other's tiles meet between them, where nobody defends."""
    crossings: defaultdict[tuple[Tile, Tile], list[Column]] = defaultdict(list)
    for column in steppers:
        if column.fights:
            crossings[column.army.tile, column.army.route[0]].append(column)
    clashes = []
    for (near, far), outward in sorted(crossings.items()):
        if near >= far or not (inward := crossings.get((far, near))):
            continue
        met = [
            column
            for group, facing in ((outward, inward), (inward, outward))
            for column in group
            if any(field.at_war(column.army.owner, other.army.owner) for other in facing)
        ]
        if met:
            clashes.append(clash := Clash(near, _parties(field, met, defenders=set()), on_edge=True))
            _fight_out(field, clash, near, far)
            gains = (party.columns[0].army.route[0] for party in clash.parties if party.fate == "won")
            clash.tile = next(gains, near)
    return clashes


def clash_on_tile(field: Field, tile: Tile) -> Clash | None:
    """One battle among all on a tile who have an enemy there. The rest look on."""
    columns, city = field.on(tile), field.world.cities.get(tile)
    present = {column.army.owner for column in columns}
    townsfolk = [city.owner] if city and present != {city.owner} and field.muster(city).rating else []
    if len(present.union(townsfolk)) < 2:
        return None
    defenders = _defenders(field, tile)
    if not (parties := _parties(field, columns, defenders, [*townsfolk, *_relieved(field, tile, defenders)])):
        return None
    for party in parties:
        _call_out(field, party, tile)
    _fight_out(field, clash := Clash(tile, parties, city), tile)
    return clash


def _relieved(field: Field, tile: Tile, defenders: set[NationId]) -> list[NationId]:
    """The nations with a besieged city beside the tile, and somebody to send out, whose ally attacks their enemy."""
    if field.rules.terrain_list[field.world.land.terrain[tile]].is_water:
        return []
    attackers = {column.army.owner for column in field.on(tile)} - defenders
    return [
        town.owner
        for town in filter(None, map(field.world.cities.get, field.grid.neighbours[tile]))
        if town.siege and (field.muster(town).rating or _garrison(field, town))
        if any(
            field.allied(town.owner, ally) and field.at_war(ally, enemy) and field.at_war(town.owner, enemy)
            for ally in attackers
            for enemy in defenders
        )
    ]


def _garrison(field: Field, town: City) -> list[Column]:
    return [each for each in field.on(town.tile) if each.army.owner == town.owner and sallies(field.rules, each.army)]


def _call_out(field: Field, party: Party, tile: Tile) -> None:
    """Militia defend their city, and sally to a battle beside it. A besieged garrison sallies to help an attack."""
    towns = field.cities[party.nation]
    if field.rules.terrain_list[field.world.land.terrain[tile]].is_water:
        return
    for town in [towns[tile]] if tile in towns else [towns[at] for at in field.grid.neighbours[tile] if at in towns]:
        if field.muster(town).rating:
            party.towns.append(town)
        if town.siege and party.attacking:
            party.sally += _garrison(field, town)


def _defenders(field: Field, tile: Tile) -> set[NationId]:
    """Those who held the tile, and any ally that comes up in the same tick against an enemy they share."""
    present = {column.army.owner for column in field.on(tile)}
    holders = {column.army.owner for column in field.on(tile) if column.origin is None}
    if city := field.world.cities.get(tile):
        holders.add(city.owner)
    helpers = {
        nation
        for nation in present - holders
        for holder in holders
        if field.allied(nation, holder)
        and any(field.at_war(nation, other) and field.at_war(holder, other) for other in present)
    }
    return holders | {each for each in helpers if not any(field.at_war(each, other) for other in holders | helpers)}


def _parties(
    field: Field, columns: Iterable[Column], defenders: set[NationId], townsfolk: Iterable[NationId] = ()
) -> list[Party]:
    by_nation = defaultdict[NationId, list[Column]](list, {nation: [] for nation in townsfolk})
    for column in columns:
        by_nation[column.army.owner].append(column)
    return [
        Party(nation, by_nation[nation], foes, attacking=nation not in defenders)
        for nation in sorted(by_nation, key=lambda nation: (nation in defenders, field.banner(nation)))
        if (foes := frozenset(other for other in by_nation if field.at_war(nation, other)))
    ]


def luck_of(field: Field, nation: NationId, *place: Tile) -> int:
    spread = field.rules.battle.luck
    return field.turn.dice.roll(2 * spread + 1, "luck", field.tick, *place, field.banner(nation)) - spread


def _fight_out(field: Field, clash: Clash, *place: Tile) -> None:
    """Nations with the same enemies are one side: they share their luck, their losses and their nerve."""
    by_foes: defaultdict[frozenset[NationId], list[Party]] = defaultdict(list)
    for party in clash.parties:
        rate(field, clash, party)
        by_foes[party.foes].append(party)
    camps = list(by_foes.values())
    foes = [{at for at, other in enumerate(camps) if other[0].nation in camp[0].foes} for camp in camps]
    holding = (
        fight_duels(field, clash, camps, foes) if field.rules.duel else _fight_rounds(field, clash, camps, foes, place)
    )
    for at, camp in enumerate(camps):
        for party in camp:
            if at not in holding:
                party.fate = _defeat(party)
            elif not foes[at] & holding:
                party.fate = "won"
            _bear_fate(field, clash, party)


def _defeat(party: Party) -> Fate:
    """Those who only sallied go back in, and militia with no army lay down their arms."""
    if party.columns:
        return "retreated" if party.survivors() else "destroyed"
    return "retreated" if party.attacking else "surrendered"


def _fight_rounds(
    field: Field, clash: Clash, camps: list[list[Party]], foes: list[set[int]], place: tuple[Tile, ...]
) -> set[int]:
    sides = [joined(party.side for party in camp) for camp in camps]
    melee = Melee(field.rules, sides, foes, max(frontage_at(field.rules, field.world.land, tile) for tile in place))
    luck = [luck_of(field, camp[0].nation, *place) for camp in camps]
    by_hand = Rounds(field, clash, camps, melee)
    outcome = melee.fight(luck, by_hand.lull if by_hand.commanded else None)
    clash.rounds, clash.counters = outcome.rounds, tuple(dict.fromkeys(melee.counters()))
    for at, camp in enumerate(camps):
        stages = [stage[at] for stage in outcome.stages]
        for party in camp:
            suffer(field, clash, party, stages, luck=luck[at], morale=melee.morale[at], engaged=melee.engaged[at])
    return outcome.holding


def _bear_fate(field: Field, clash: Clash, party: Party) -> None:
    """An overrun neither halts a march nor teaches anything."""
    for column in party.columns:
        column.fought |= party.foes
    for army in party.armies() if clash.rounds else ():
        _spend_volley(field.rules, army)
        learn_from_battle(field.turn, army, party.fate)
    if clash.rounds and party.fate == "won":
        promote(field.rules, party)
    for column in party.survivors():
        column.spent |= clash.rounds > 0
        if party.fate == "retreated" or (party.fate == "stood" and party.attacking):
            stand_down(column.army)


def _spend_volley(rules: Ruleset, army: Army) -> None:
    army.regiments = combined(
        replace(each, loosed=min(each.loosed + 1, profile_of(rules, kind_of(each)).shots)) for each in army.regiments
    )
