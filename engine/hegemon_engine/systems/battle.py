"""Battles on a tile or on the edge between two: who fights whom, who falls, and who must give ground."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.model.cities import City
from hegemon_engine.rules.armies import heads
from hegemon_engine.rules.battle import NO_SIDE, Position, Side, cover_at, fight, joined, side_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.systems.casualties import bleed, promote
from hegemon_engine.systems.field import Column, Field, stand_down


@dataclass(slots=True, eq=False)
class Party:
    """One nation's part in a battle."""

    nation: NationId
    columns: list[Column]
    foes: frozenset[NationId]
    attacking: bool
    side: Side = NO_SIDE
    troops: tuple[tuple[str, int], ...] = ()
    killed: int = 0
    wounded: int = 0
    fate: Literal["won", "stood", "retreated", "surrendered", "destroyed"] = "stood"

    def survivors(self) -> list[Column]:
        return [column for column in self.columns if not column.gone]

    def heads(self) -> int:
        return sum(heads(column.army.regiments) for column in self.survivors())


@dataclass(slots=True)
class Clash:
    """A battle that has been fought, and is reported once its retreats are known."""

    tile: Tile
    parties: list[Party]
    city: City | None = None
    rounds: int = 0
    on_edge: bool = False


def clash_on_edges(field: Field, steppers: list[Column]) -> list[Clash]:
    """Enemies stepping onto each other's tiles meet between them, where nobody defends."""
    crossings: defaultdict[tuple[Tile, Tile], list[Column]] = defaultdict(list)
    for column in steppers:
        if column.fights:
            crossings[column.army.tile, column.army.route[0]].append(column)
    clashes = []
    for (near, far), outward in sorted(crossings.items()):
        inward = crossings.get((far, near), []) if near < far else []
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
    columns = field.on(tile)
    if len({column.army.owner for column in columns}) < 2:
        return None
    if not (parties := _parties(field, columns, _defenders(field, tile))):
        return None
    _fight_out(field, clash := Clash(tile, parties, field.world.cities.get(tile)), tile)
    return clash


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


def _parties(field: Field, columns: Iterable[Column], defenders: set[NationId]) -> list[Party]:
    by_nation: defaultdict[NationId, list[Column]] = defaultdict(list)
    for column in columns:
        by_nation[column.army.owner].append(column)
    return [
        Party(nation, by_nation[nation], foes, attacking=nation not in defenders)
        for nation in sorted(by_nation, key=lambda nation: (nation in defenders, field.banner(nation)))
        if (foes := frozenset(other for other in by_nation if field.at_war(nation, other)))
    ]


def _fight_out(field: Field, clash: Clash, *place: Tile) -> None:
    """Nations with the same enemies are one side: they share their luck, their losses and their nerve."""
    by_foes: defaultdict[frozenset[NationId], list[Party]] = defaultdict(list)
    for party in clash.parties:
        party.side = _rate(field, clash, party)
        by_foes[party.foes].append(party)
    camps, spread = list(by_foes.values()), field.rules.battle.luck
    foes = [{place for place, other in enumerate(camps) if other[0].nation in camp[0].foes} for camp in camps]
    luck = [
        field.turn.dice.roll(2 * spread + 1, "luck", field.tick, *place, field.banner(camp[0].nation)) - spread
        for camp in camps
    ]
    outcome = fight(field.rules.battle, [joined(party.side for party in camp) for camp in camps], foes, luck)
    clash.rounds = outcome.rounds
    for number, camp in enumerate(camps):
        for party in camp:
            _suffer(field, clash, party, outcome.lost[number])
            if number not in outcome.holding:
                party.fate = "retreated" if party.survivors() else "destroyed"
            elif not foes[number] & outcome.holding:
                party.fate = "won"
            _bear_fate(field, clash, party)


def _rate(field: Field, clash: Clash, party: Party) -> Side:
    """Attackers must be rated first, because what walls are worth depends on who comes against them."""
    rules, city, armies = field.rules, clash.city, [column.army for column in party.columns]
    loose = [regiment for army in armies if not army.fortified for regiment in army.regiments]
    fortified = [regiment for army in armies if army.fortified for regiment in army.regiments]
    position = None
    if not party.attacking:
        shelters = city and field.allied(party.nation, city.owner)
        walled = city and shelters and any(field.at_war(city.owner, foe) for foe in party.foes)
        position = Position(
            cover_at(rules, field.world.land, clash.tile, city=bool(city)),
            field.bonuses(city.owner, city) if city and walled else None,
            joined(other.side for other in clash.parties if other.attacking and other.nation in party.foes),
            against_barbarians=FREE in party.foes,
        )
    return side_of(rules, field.bonuses(party.nation), loose, fortified, position)


def _suffer(field: Field, clash: Clash, party: Party, lost: int) -> None:
    armies, brought = [column.army for column in party.columns], Counter[str]()
    for army in armies:
        for regiment in army.regiments:
            brought[regiment.troop] += regiment.soldiers
    party.troops, before = tuple(sorted(brought.items())), party.heads()
    home = clash.city if clash.city and clash.city.owner == party.nation else None
    party.wounded = bleed(field.rules, armies, lost, field.bonuses(party.nation, home).value(Stat.RECOVERY))
    for column in party.columns:
        column.footing = None
        if not column.army.regiments:
            field.remove(column)
    party.killed = before - party.heads()


def _bear_fate(field: Field, clash: Clash, party: Party) -> None:
    """An overrun neither halts a march nor teaches anything."""
    for column in party.survivors():
        column.spent |= clash.rounds > 0
        if party.fate == "won" and clash.rounds:
            promote(field.rules, column.army)
        elif party.fate == "retreated" or (party.fate == "stood" and party.attacking):
            stand_down(column.army)


def report(field: Field, clash: Clash) -> Battle:
    sides = tuple(
        Combatant(
            party.nation,
            party.attacking,
            party.troops,
            party.side.rating // UNIT,
            party.killed,
            party.wounded,
            party.fate,
        )
        for party in clash.parties
    )
    told = tuple(party.nation for party in clash.parties if party.nation != FREE)
    battle = Battle(clash.tile, sides, clash.rounds, clash.city.name if clash.city else "", to=told)
    field.turn.tell(battle)
    return battle
