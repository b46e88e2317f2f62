"""What holds between any two turns of any game. Tests and `hegemon simulate` check it; a campaign does not."""

from collections.abc import Iterator
from itertools import pairwise

from hegemon_engine.model.armies import Army
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.transport import room_on
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.world import World

Checks = Iterator[tuple[bool, str]]
"""Whether each holds, and what is wrong if it does not. Each may rest on those before it."""


class InvariantError(AssertionError):
    """The rules have made a world that should not be possible."""


def check_invariants(world: World, rules: Ruleset) -> None:
    _require(_of_world(world), "The world")
    for tile, city in world.cities.items():
        _require(_of_city(world, tile), f"{city.name} at {world.grid.label(tile)}")
    for nation in world.nations.values():
        _require(_of_nation(world, nation), f"Nation {nation.id}")
        for number, army in nation.armies.items():
            name = f"Army {number} of nation {nation.id} at {world.grid.label(army.tile)}"
            _require(_of_army(world, rules, nation, number, army), name)


def _require(checks: Checks, subject: str) -> None:
    for holds, fault in checks:
        if not holds:
            raise InvariantError(f"{subject} {fault}.")


def _of_world(world: World) -> Checks:
    yield world.copy() == world, "changes when it is saved and read"
    yield list(world.cities) == sorted(world.cities), "has its cities out of order"
    claimed = [tile for city in world.cities.values() for tile in city.land]
    yield len(claimed) == len(set(claimed)), "has a tile that two cities claim"
    free = world.cities_of(FREE)
    yield all(tile in free for tile in world.quests), "has a quest that no free city gives"


def _of_city(world: World, tile: int) -> Checks:
    city = world.cities[tile]
    yield city.tile == tile, "is listed under another tile"
    yield city.people > 0, "is empty"
    yield {world.land.owner[each] for each in city.land} <= {city.owner}, "claims foreign land"
    yield city.leaning != city.owner, "leans toward its own owner"
    yield len({family.name for family in city.families}) == len(city.families), "has two families of one name"
    for family in city.families:
        yield 0 <= family.favour <= 100, f"has a family with favour {family.favour}"
        yield (family.patron == NOBODY) == (family.favour == 0), "has a family with only one of patron and favour"


def _of_nation(world: World, nation: Nation) -> Checks:
    own = world.cities_of(nation.id)
    yield all(tile in world.cities for tile in nation.loyalty), "has the loyalty of a city that is gone"
    yield all(-100 <= each <= 100 for each in nation.loyalty.values()), "has loyalty beyond 100 either way"
    yield not any((nation.bribed, nation.aided, nation.gifts, nation.missions)), "has errands that outlived their turn"
    ends = (*nation.propaganda.values(), *nation.fortunes.values())
    yield all(until >= world.turn for until in ends), "has propaganda or a fortune that should have ended"
    yield not nation.dilemma or nation.dilemma.city in own, "has a dilemma in a city that it does not hold"
    yield all(held >= 0 for held in nation.stocks.values()), f"has an overdrawn store: {nation.stocks}"
    yield nation.capital is None or nation.capital in own, "does not hold its capital"
    chain = [nation.id]
    while yoke := world.nations[chain[-1]].subjection:
        yield yoke.overlord not in chain, "has overlords that go round in a loop"
        yield bool(world.cities_of(yoke.overlord)), "is the subject of a fallen nation"
        chain.append(yoke.overlord)


def _of_army(world: World, rules: Ruleset, nation: Nation, number: int, army: Army) -> Checks:
    yield (army.id, army.owner) == (number, nation.id), "is listed under another number or nation"
    yield number < nation.next_army, "has a number that is not yet given out"
    yield bool(army.regiments), "is empty"
    yield all(each.soldiers > 0 and each.wounded >= 0 for each in army.regiments), "has an empty or negative regiment"
    if army.aboard is None:
        afloat = rules.troops[army.regiments[0].troop].domain is Domain.SEA
        wet = rules.terrain_list[world.land.terrain[army.tile]].is_water
        yield wet == afloat or (afloat and army.tile in world.cities), "cannot stand there"
    else:
        yield army.aboard in nation.armies, "is aboard a fleet that is gone"
        fleet = nation.armies[army.aboard]
        yield army.tile == fleet.tile, "is not with its fleet"
        yield (
            room_on(rules, nation.armies.values(), fleet, domain_of(rules, army)) >= 0,
            "is on a fleet that is too full",
        )
    yield all(world.grid.distance(a, b) == 1 for a, b in pairwise((army.tile, *army.route))), "has a gap in its route"
