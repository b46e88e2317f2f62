"""Where every army stands while a turn's marching is played, and what the marching systems ask of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.cities import City
from hegemon_engine.model.deals import Grant
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.active_effects import heritage_of
from hegemon_engine.rules.armies import army_name, can_attack, sight_of
from hegemon_engine.rules.militia import Muster, muster
from hegemon_engine.rules.routes import Footing
from hegemon_engine.ruleset.bonuses import Bonuses, bonuses_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.systems.context import Turn


@dataclass(slots=True, eq=False)
class Column:
    """An army, with what matters about it only until the turn ends."""

    army: Army
    fights: bool
    """It may start a battle. Explorers never do."""
    sight: int
    footing: Footing | None = None
    origin: Tile | None = None
    """The tile it left in this tick, if it stepped."""
    spent: bool = False
    """It goes no further this turn."""
    gone: bool = False
    ship: Army | None = None
    """The fleet that it stepped off in this tick."""
    camped: int = 0
    """For how many ticks it had besieged the city that it storms."""
    fought: frozenset[NationId] = frozenset()


class Field:
    """Columns are listed by tile and civilization, so that no order of events depends on a nation's number.

    Cargo is among the columns, but stands on no tile.
    """

    def __init__(self, turn: Turn) -> None:
        self.turn, self.world, self.rules, self.grid = turn, turn.world, turn.rules, turn.world.grid
        self.tick = 0
        self.cities: defaultdict[NationId, dict[Tile, City]] = defaultdict(dict)
        for tile, city in self.world.cities.items():
            self.cities[city.owner][tile] = city
        self._heritages = {
            number: heritage_of(self.rules, nation, self.cities[number].values())
            for number, nation in self.world.nations.items()
        }
        self._passage = {(pact.giver, pact.receiver) for pact in self.world.pacts if pact.grant is Grant.PASSAGE}
        self._stances: dict[tuple[NationId, NationId], Stance] = {}
        self._foes: dict[NationId, set[NationId]] = {}
        self._allies: dict[NationId, set[NationId]] = {}
        armies = sorted(self.world.armies(), key=lambda army: (army.tile, self.banner(army.owner), army.id))
        self.columns = [
            Column(army, can_attack(self.rules, army) and army.task is not Task.EXPLORE, sight_of(self.rules, army))
            for army in armies
        ]
        self._holds = {key for key, troop in self.rules.troops.items() if troop.carries}
        self._stacks: defaultdict[Tile, list[Column]] = defaultdict(list)
        self._forces: defaultdict[NationId, list[Column]] = defaultdict(list)
        for column in self.columns:
            self._forces[column.army.owner].append(column)
            if column.army.aboard is None:
                self._stacks[column.army.tile].append(column)

    @property
    def clock(self) -> int:
        """In ticks since the game began. Assaults come after the last tick, and count as part of it."""
        return (self.turn.number - 1) * (ticks := self.rules.movement.ticks) + min(self.tick, ticks)

    @cached_property
    def city_sights(self) -> dict[Tile, int]:
        return {
            tile: self.rules.movement.sight + self.bonuses(city.owner, city).value(Stat.SIGHT) // UNIT
            for tile, city in self.world.cities.items()
        }

    @cached_property
    def longest_sight(self) -> int:
        return max([*self.city_sights.values(), *(column.sight for column in self.columns)], default=0)

    def banner(self, nation: NationId) -> str:
        """What dice know a nation by."""
        return self.world.nations[nation].civilization

    def stance(self, a: NationId, b: NationId) -> Stance:
        if (known := self._stances.get((a, b))) is None:
            known = self._stances[a, b] = self.turn.stance(a, b)
        return known

    def at_war(self, a: NationId, b: NationId) -> bool:
        return b in self.foes(a)

    def foes(self, nation: NationId) -> set[NationId]:
        if nation not in self._foes:
            self._foes[nation] = {other for other in self.world.nations if self.stance(nation, other) is Stance.WAR}
        return self._foes[nation]

    def allies(self, nation: NationId) -> set[NationId]:
        """Itself included."""
        if nation not in self._allies:
            self._allies[nation] = {other for other in self.world.nations if self.allied(nation, other)}
        return self._allies[nation]

    def allied(self, a: NationId, b: NationId) -> bool:
        return a == b or self.stance(a, b) is Stance.ALLIANCE

    def bonuses(self, nation: NationId, city: City | None = None) -> Bonuses:
        """A wonder that changes hands serves its old owner until the marching is over."""
        return bonuses_of(self.rules, self._heritages[nation], frozenset(city.buildings if city else ()))

    def footing(self, column: Column) -> Footing:
        if column.footing is None:
            army = column.army
            column.footing = Footing(
                self.rules, self.world.land, army, self.bonuses(army.owner), self.cities[army.owner]
            )
        return column.footing

    def on(self, tile: Tile) -> list[Column]:
        return self._stacks.get(tile, [])

    def among(self, tiles: Iterable[Tile]) -> Iterator[Column]:
        """Those on any of the tiles, in the tiles' order."""
        return chain.from_iterable(filter(None, map(self._stacks.get, tiles)))

    def cargo_of(self, fleet: Army) -> list[Column]:
        for regiment in fleet.regiments:
            if regiment.troop in self._holds:
                return [each for each in self._forces[fleet.owner] if each.army.aboard == fleet.id and not each.gone]
        return []

    def muster(self, city: City) -> Muster:
        """A city that has just fallen has nobody left to call out."""
        if city.tile in self.turn.captured:
            return Muster()
        return muster(self.rules, self.world.nations[city.owner], city)

    def closed(self, nation: NationId, tile: Tile) -> bool:
        owner = self.world.land.owner[tile]
        if owner in (NOBODY, nation):
            return False
        return self.stance(nation, owner) is Stance.PEACE and (owner, nation) not in self._passage

    def welcomes(self, column: Column, tile: Tile) -> bool:
        """Whether the army can stand on a tile, with none but friends on it."""
        nation, city = column.army.owner, self.world.cities.get(tile)
        return (
            self.footing(column).can_enter(tile)
            and (city is None or self.allied(nation, city.owner))
            and all(self.allied(nation, other.army.owner) for other in self.on(tile))
        )

    def lift(self, column: Column) -> None:
        """Take an army off its tile until it is put somewhere or removed."""
        stack = self._stacks[column.army.tile]
        if column in stack:
            stack.remove(column)

    def put(self, column: Column, tile: Tile) -> None:
        army = column.army
        self.lift(column)
        self._stacks[tile].append(column)
        self.turn.vantages[army.owner].update(((army.tile, column.sight), (tile, column.sight)))
        army.tile, army.fortified = tile, False
        army.arrived = self.clock
        for carried in self.cargo_of(army):
            carried.army.tile = tile
            if carried.army.route:
                stand_down(carried.army)
                self.report(carried, "could not go ashore, because its fleet was driven off.")

    def remove(self, column: Column) -> None:
        self.lift(column)
        self.turn.vantages[column.army.owner].add((column.army.tile, column.sight))
        del self.world.nations[column.army.owner].armies[column.army.id]
        column.gone = column.spent = True

    def report(self, column: Column, news: str) -> None:
        """Tell an army's nation what became of it, in a sentence that goes on from the army's name."""
        if column.army.owner != FREE:
            self.turn.fail(column.army.owner, f"{army_name(self.rules, column.army)} {news}")

    def name(self, nation: NationId) -> str:
        return self.turn.people(nation)


def stand_down(army: Army) -> None:
    """Drop whatever the army was doing."""
    army.task, army.target, army.subject, army.route, army.points, army.labour = Task.HOLD, None, "", (), 0, 0
    army.post = army.boarding = None
