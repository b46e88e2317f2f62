"""What there is to be seen at one moment, worked out once for all who look. `fog` decides who may know what."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hegemon_engine.core.grid import Grid, Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, ArmySighting, Regiment
from hegemon_engine.model.base import NationId
from hegemon_engine.model.cities import City, CitySighting
from hegemon_engine.model.deals import Grant
from hegemon_engine.model.game import Fog
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.spies import Dossier
from hegemon_engine.rules.active_effects import heritage_of
from hegemon_engine.rules.armies import combined, sight_of
from hegemon_engine.rules.commanders import ranking
from hegemon_engine.rules.militia import muster
from hegemon_engine.rules.soldiers import kind_of
from hegemon_engine.ruleset.bonuses import Heritage, bonuses_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.intelligence import Courtiers, confidants, courtiers_of, dossier_of
from hegemon_engine.view import View
from hegemon_engine.world import World

Vantages = Iterable[tuple[Tile, int]]
"""Tiles, and how far is seen from each."""

Place = tuple[Tile, NationId]


class Survey:
    """Good only until the world's cities, armies, land or ties next change."""

    def __init__(self, world: World, rules: Ruleset) -> None:
        self.world, self.rules = world, rules
        self._overlooked: dict[NationId, NDArray[np.intp]] = {}
        self._cities: dict[Tile, CitySighting] = {}
        self._stacks: dict[Place, ArmySighting] = {}
        self._dossiers: dict[NationId, Dossier] = {}
        self.views: dict[NationId, View] = {}
        """Those that `fog` has made from it."""

    def carried_to(self, world: World) -> "Survey":
        """A survey of a changed copy, in the same turn. It keeps what was found of the nations that look the same."""
        later = Survey(world, self.rules)
        same = {
            number
            for number, was in self.world.nations.items()
            if (now := world.nations.get(number)) and replace(now, stocks=was.stocks) == was
            if later.holdings[number] == self.holdings[number]
        }
        later._overlooked = {number: tiles for number, tiles in self._overlooked.items() if number in same}
        later._cities = {tile: seen for tile, seen in self._cities.items() if seen.owner in same}
        later._stacks = {place: seen for place, seen in self._stacks.items() if seen.owner in same}
        return later

    @cached_property
    def holdings(self) -> defaultdict[NationId, dict[Tile, City]]:
        holdings: defaultdict[NationId, dict[Tile, City]] = defaultdict(dict)
        for tile, city in self.world.cities.items():
            holdings[city.owner][tile] = city
        return holdings

    @cached_property
    def wonders(self) -> dict[str, NationId]:
        wonders = self.rules.wonders
        return {key: city.owner for city in self.world.cities.values() for key in city.buildings if key in wonders}

    @cached_property
    def rumours(self) -> dict[Tile, CitySighting]:
        """Every city, as it is known to those who have never seen it."""
        return {tile: CitySighting(tile, city.name, city.owner) for tile, city in self.world.cities.items()}

    @cached_property
    def stacks(self) -> dict[Place, list[Army]]:
        """In order of tile and nation. Cargo is never seen, and is left out."""
        stacks: defaultdict[Place, list[Army]] = defaultdict(list)
        for army in self.world.armies():
            if army.aboard is None:
                stacks[army.tile, army.owner].append(army)
        return {place: stacks[place] for place in sorted(stacks)}

    @cached_property
    def _places(self) -> tuple[list[Place], NDArray[np.intp]]:
        return list(self.stacks), np.array([tile for tile, _ in self.stacks], np.intp)

    @cached_property
    def _sites(self) -> NDArray[np.intp]:
        return np.array(list(self.world.cities), np.intp)

    def stacks_in(self, visible: bytearray) -> list[Place]:
        places, tiles = self._places
        return [places[at] for at in np.frombuffer(visible, np.uint8)[tiles].nonzero()[0].tolist()]

    def cities_in(self, visible: bytearray) -> list[Tile]:
        return list(self._sites[np.frombuffer(visible, np.bool_)[self._sites]].tolist())

    @cached_property
    def courtiers(self) -> Courtiers:
        return courtiers_of(self.world, self.rules)

    @cached_property
    def lurking(self) -> set[Place]:
        """Where there may be hidden armies."""
        hidden = {key for key, troop in self.rules.troops.items() if troop.hidden}
        return {(army.tile, army.owner) for army in self.world.armies() if army.regiments[0].troop in hidden}

    def sight(self, nation: NationId, vantages: Vantages = ()) -> bytearray:
        """1 for each tile owned or seen by the nation, or by one that shares its sight with it."""
        world = self.world
        if world.terms.fog is Fog.OPEN:
            return bytearray(b"\1" * world.grid.size)
        owned, friends = bytearray(256), confidants(world, nation, Grant.SIGHT)
        for friend in friends:
            owned[friend.id] = 1
        visible = world.land.owner.translate(owned)
        marks = np.frombuffer(visible, np.uint8)
        for tiles in (_overlooked(world.grid, frozenset(vantages)), *map(self._overlooked_by, friends)):
            marks[tiles] = 1
        return visible

    def _overlooked_by(self, nation: Nation) -> NDArray[np.intp]:
        if nation.id not in self._overlooked:
            rules, cities = self.rules, self.holdings[nation.id].values()
            heritage = heritage_of(rules, nation, cities)
            lookouts = [(army.tile, sight_of(rules, army)) for army in nation.armies.values()]
            lookouts += [(city.tile, _city_sight(rules, heritage, city.buildings)) for city in cities]
            self._overlooked[nation.id] = _overlooked(self.world.grid, frozenset(lookouts))
        return self._overlooked[nation.id]

    def city_as_seen(self, tile: Tile) -> CitySighting:
        if tile not in self._cities:
            rules, city = self.rules, self.world.cities[tile]
            owner, defences = self.world.nations[city.owner], tuple(filter(rules.defences.__contains__, city.buildings))
            looks = city.size, owner.capital == tile, defences, self.world.turn, city.siege
            people = muster(rules, owner, city).rating, city.culture, city.families, city.starved
            self._cities[tile] = CitySighting(tile, city.name, city.owner, *looks, *people)
        return self._cities[tile]

    def whole_stack(self, place: Place) -> ArmySighting:
        """Hidden armies too."""
        if (seen := self._stacks.get(place)) is None:
            seen = self._stacks[place] = stack_as_seen(self.stacks[place])
        return seen

    def dossier(self, nation: Nation) -> Dossier:
        if nation.id not in self._dossiers:
            self._dossiers[nation.id] = dossier_of(self.world, nation, self.rules)
        return self._dossiers[nation.id]


@lru_cache(maxsize=256)
def _overlooked(grid: Grid, lookouts: frozenset[tuple[Tile, int]]) -> NDArray[np.intp]:
    """A nation's sight is asked for several times between two marches."""
    return np.concatenate([np.empty(0, np.intp), *[_disc(grid, *lookout) for lookout in lookouts]])


@lru_cache(maxsize=4096)
def _city_sight(rules: Ruleset, heritage: Heritage, buildings: tuple[str, ...]) -> int:
    return rules.movement.sight + bonuses_of(rules, heritage, frozenset(buildings)).value(Stat.SIGHT) // UNIT


@lru_cache(maxsize=16384)
def _disc(grid: Grid, tile: Tile, radius: int) -> NDArray[np.intp]:
    return np.array(grid.within(tile, radius), np.intp)


def stack_as_seen(stack: list[Army]) -> ArmySighting:
    if len(stack) == 1 and not (army := stack[0]).commander:
        return ArmySighting(army.owner, army.tile, _anonymous(army.regiments), army.fortified)
    loose, dug_in = [army for army in stack if not army.fortified], [army for army in stack if army.fortified]
    parted = (as_seen(loose), as_seen(dug_in)) if loose and dug_in else None
    commander = (leader := ranking(stack)) and replace(leader, administration=0)
    return ArmySighting(stack[0].owner, stack[0].tile, as_seen(stack), bool(dug_in), commander, parted)


def as_seen(stack: list[Army]) -> tuple[Regiment, ...]:
    return _anonymous(tuple([each for army in stack for each in army.regiments]))


@lru_cache(maxsize=8192)
def _anonymous(present: tuple[Regiment, ...]) -> tuple[Regiment, ...]:
    """Regiments that stay apart are numbered afresh, so that their numbers betray nothing."""
    regiments = sorted(present, key=lambda each: (kind_of(each), each.soldiers))
    return combined(
        Regiment(
            each.troop, each.soldiers, veteran=each.veteran, tier=each.tier, kit=each.kit, number=each.number and at
        )
        for at, each in enumerate(regiments, start=1)
    )
