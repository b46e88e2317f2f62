"""Sorties, which are all flown before any loss is taken, and then flights between bases."""

from collections import defaultdict

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import AT_REST, Arrived, Task
from hegemon_engine.model.base import NationId
from hegemon_engine.rules.air import carrier_at, range_of
from hegemon_engine.rules.melee import Melee, Outcome
from hegemon_engine.systems.battle import luck_of
from hegemon_engine.systems.battle_parties import Clash, Party, promote, rate, report, suffer
from hegemon_engine.systems.casualties import likeness
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import Column, Field, stand_down
from hegemon_engine.systems.transport import stow


def fly_aircraft(turn: Turn) -> None:
    if not any(army.task in (Task.SORTIE, Task.FLY) for army in turn.world.armies()):
        return
    field, raids = Field(turn), defaultdict[tuple[Tile, NationId], list[Column]](list)
    for column in field.columns:
        if (
            (tile := column.army.target) is not None
            and column.army.task is Task.SORTIE
            and _reaches(field, column, tile)
        ):
            raids[tile, column.army.owner].append(column)
            turn.vantages[column.army.owner].add((tile, column.sight))
    flown = [raid for (tile, nation), wings in raids.items() if (raid := _raid(field, tile, nation, wings))]
    for wings in raids.values():
        for wing in wings:
            stand_down(wing.army)
    for clash, outcome, luck in flown:
        for at, party in enumerate(clash.parties):
            suffer(field, clash, party, [outcome.lost[at]], luck=luck[at])
            party.fate = "stood" if party.survivors() else "destroyed"
    for clash, *_ in flown:  # Only now, because losses are reckoned by kind, and a veteran is another kind.
        for party in _victors(clash):
            promote(field.rules, party)
        report(field, clash, "sortie")
    stow(field)
    flying = (column for column in field.columns if column.army.task is Task.FLY and not column.gone)
    for column in sorted(flying, key=lambda column: likeness(column.army)):
        _change_base(field, column)


def _victors(clash: Clash) -> list[Party]:
    """Those who left none of their enemies standing. A target that could not shoot back teaches nothing."""
    raiders, *answering = clash.parties
    if raiders.fate == "destroyed":
        return answering
    beaten = all(party.fate == "destroyed" for party in answering)
    return [raiders] if beaten and any(party.side.rating for party in answering) else []


def _reaches(field: Field, column: Column, tile: Tile, ranges: int = 1) -> bool:
    """Aircraft that joined the wing after it was given its orders may not fly as far."""
    wing = column.army
    if field.grid.distance(wing.tile, tile) <= ranges * range_of(field.rules, wing):
        return True
    stand_down(wing)
    field.report(column, f"stayed on the ground: {field.grid.label(tile)} is too far for some of its aircraft.")
    return False


def _raid(field: Field, tile: Tile, nation: NationId, wings: list[Column]) -> tuple[Clash, Outcome, list[int]] | None:
    enemies = [column for column in field.columns if field.at_war(nation, column.army.owner)]
    aloft = [column for column in enemies if _intercepts(field, column, tile)]
    below = [column for column in field.on(tile) if column in enemies and column not in aloft]
    if not below and not any(column.army.tile == tile for column in aloft):
        for wing in wings:
            field.report(wing, f"found no enemy troops at {field.grid.label(tile)}, and flew home.")
        return None
    for fighters in aloft:  # They fly to the fight, and see the ground that their report names.
        field.turn.vantages[fighters.army.owner].add((tile, 0))
    answering = _by_nation(field, nation, below, attacking=False) + _by_nation(field, nation, aloft, attacking=True)
    raiders = Party(nation, wings, frozenset(party.nation for party in answering), attacking=True)
    clash, law = Clash(tile, [raiders, *answering], field.world.cities.get(tile), rounds=1), field.rules.battle
    for party in clash.parties:
        rate(field, clash, party)
    foes = [range(1, len(clash.parties)), *[range(1)] * len(answering)]
    rates = [law.sortie, *(law.interception if party.attacking else law.flak for party in answering)]
    luck = [luck_of(field, party.nation, tile) for party in clash.parties]
    return clash, Melee(field.rules, [party.side for party in clash.parties], foes).exchange(rates, luck), luck


def _intercepts(field: Field, column: Column, tile: Tile) -> bool:
    army = column.army
    if army.task not in AT_REST or not all(field.rules.troops[each.troop].intercepts for each in army.regiments):
        return False
    return field.grid.distance(army.tile, tile) <= range_of(field.rules, army)


def _by_nation(field: Field, raider: NationId, columns: list[Column], *, attacking: bool) -> list[Party]:
    return [
        Party(nation, [column for column in columns if column.army.owner == nation], frozenset([raider]), attacking)
        for nation in sorted({column.army.owner for column in columns}, key=field.banner)
    ]


def _change_base(field: Field, column: Column) -> None:
    wing, tile = column.army, column.army.target
    stand_down(wing)
    if tile is None or not _reaches(field, column, tile, ranges=2):
        return
    carrier = carrier_at(field.rules, list(field.world.nations[wing.owner].armies.values()), wing, tile)
    if tile in field.cities[wing.owner]:
        wing.aboard = None
        field.put(column, tile)
    elif carrier:
        field.lift(column)
        wing.tile, wing.aboard = tile, carrier.id
    else:
        field.report(column, f"had nowhere to land at {field.grid.label(tile)}, and stayed where it was.")
        return
    field.turn.tell(Arrived(wing.id, tile, to=(wing.owner,)))
