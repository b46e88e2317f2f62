"""Cities that change hands without a battle."""

from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.cities import City
from hegemon_engine.model.game import Fog
from hegemon_engine.model.loyalty import CityWentOver, Claim
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.score import score_of
from hegemon_engine.systems.borders import part_strangers
from hegemon_engine.systems.capture import rehome, take_over
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import Field
from hegemon_engine.systems.founding import seat_families
from hegemon_engine.systems.free_cities import garrison_of


class Transfer(NamedTuple):
    city: Tile
    to: NationId
    claim: Claim


def pass_cities(turn: Turn, transfers: list[Transfer]) -> None:
    """A free city's garrison goes over with it. A nation's troops stay loyal, and are shown out."""
    world, lost = turn.world, []
    for tile, to, claim in sorted(transfers):
        city, taker = world.cities[tile], world.nations[to]
        loser, told = world.nations[city.owner], tuple(each for each in (to, city.owner) if each != FREE)
        public = world.terms.fog is not Fog.DARK
        turn.tell(CityWentOver(tile, city.name, to, loser.id, claim, to=told, public=public))
        before, occupied = _score(turn, taker), claim == "command" or (claim == "cession" and city.occupied)
        take_over(turn, city, taker)
        city.occupied = occupied
        if claim == "command":
            seat_families(world, turn.rules, city, NOBODY)
        turn.rising.discard(tile)
        if claim == "cession" and turn.rules.loyalty:
            taker.loyalty[tile], loser.loyalty[tile] = max(taker.loyalty[tile], loser.loyalty[tile] // 2), 0
        if claim == "cession" and turn.gifts_score_nothing:
            taker.unscored += _score(turn, taker) - before
        if loser.id == FREE:
            _enlist(loser, taker, city)
        turn.captured.add(tile)
        lost.append((loser, tile))
    if lost:
        part_strangers(field := Field(turn))
        for loser, tile in lost:
            rehome(field, loser, tile)


def _score(turn: Turn, nation: Nation) -> int:
    return score_of(turn.rules, turn.world.land, nation, turn.world.cities_of(nation.id).values()).total


def _enlist(free: Nation, taker: Nation, city: City) -> None:
    for army in garrison_of(free, city):
        del free.armies[army.id]
        regiments = tuple(replace(regiment, home=city.tile) for regiment in army.regiments)
        number, taker.next_army = taker.next_army, taker.next_army + 1
        taker.armies[number] = Army(number, taker.id, city.tile, regiments, Task.FORTIFY, fortified=True)
