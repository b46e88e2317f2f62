"""Loyalty shifts all at once, and then each city decides whom it obeys."""

from collections import Counter
from collections.abc import Iterable

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.loyalty import CitySteadied, CityWavers, Claim
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.sieges import Besieged
from hegemon_engine.rules.commanders import rank_of
from hegemon_engine.rules.loyalty import efforts, holding_force, loyalty_to, moved, stranger_level
from hegemon_engine.rules.reputation import within_bounds
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.transfers import Transfer, pass_cities


def shift_loyalty(turn: Turn) -> None:
    """Every change is reckoned from the figure as it stood, and they are applied as one sum."""
    if not (law := turn.rules.loyalty):
        return
    world, pulls = turn.world, _pulls(turn, law)
    for nation in world.players():
        touched = {tile for number, tile in (*pulls, *turn.sway) if number == nation.id}
        touched |= {*nation.loyalty, *nation.bribed, *nation.propaganda}
        touched |= {
            tile
            for tile, city in world.cities.items()
            if city.owner == nation.id or any(family.patron == nation.id for family in city.families)
        }
        shifted = {
            tile: _shifted(turn, law, nation, world.cities[tile], pulls[nation.id, tile])
            for tile in sorted(touched & world.cities.keys())
        }
        nation.loyalty = {tile: loyalty for tile, loyalty in shifted.items() if loyalty is not None}
        nation.propaganda = {tile: until for tile, until in nation.propaganda.items() if until > turn.number}
        nation.bribed = ()


def _pulls(turn: Turn, law: LoyaltyRules) -> Counter[tuple[NationId, Tile]]:
    """Toward zero: the standing of a city's owner and of its attackers, and nobody else's."""
    pulls: Counter[tuple[NationId, Tile]] = Counter()
    for event in turn.events:
        if isinstance(event, Besieged):
            pulls.update({(nation, event.city): law.siege for nation in (event.owner, *event.besiegers)})
        elif isinstance(event, Battle) and event.city and (city := turn.world.cities.get(event.tile)):
            owner = turn.stormed.get(event.tile, city.owner)
            attackers = {side.nation for side in event.sides if side.attacking} - {FREE}
            if enemies := {nation for nation in attackers if turn.stance(nation, owner) is Stance.WAR}:
                pulls.update({(nation, event.tile): law.attack for nation in (owner, *enemies)})
    for tile, loser in turn.stormed.items():
        pulls[loser, tile] = max(pulls[loser, tile], law.attack)
    return pulls


def _shifted(turn: Turn, law: LoyaltyRules, nation: Nation, city: City, pull: int) -> int | None:
    """None if the city is left with no opinion of its own about a stranger."""
    reputation, owns = turn.world.standings[nation.id].reputation, city.owner == nation.id
    now = loyalty_to(law, nation, reputation, city)
    change = efforts(law, nation, city.tile).total + turn.sway[nation.id, city.tile]
    if pull:
        defended = turn.stormed.get(city.tile, city.owner) == nation.id
        change += -min(pull, max(0, now)) if defended else min(pull, max(0, -now))
    elif not owns:
        change += moved(now, stranger_level(turn.rules, law, nation.id, reputation, city.families).total, law.fading)
    elif city.tile not in turn.captured and (allegiance := turn.allegiances.get(city.tile)):
        change += moved(now, allegiance.level.total, law.growing)
    after = within_bounds(now + change)
    return after if owns or after != stranger_level(turn.rules, law, nation.id, reputation, ()).total else None


def settle_control(turn: Turn) -> None:
    """A city goes over only if it leant the same way last turn. A capital never does."""
    if not (law := turn.rules.loyalty):
        return
    world, transfers = turn.world, []
    nations = [nation for nation in world.players() if nation.capital is not None]
    minds: dict[Tile, dict[NationId, int]] = {tile: {} for tile in world.cities}
    for nation in nations:
        for tile, loyalty in nation.loyalty.items():
            minds[tile][nation.id] = loyalty
    soldiers = [
        army
        for army in world.armies()
        if army.aboard is None and is_soldier(turn.rules.troops[army.regiments[0].troop])
    ]
    for tile, city in world.cities.items():
        owner = world.nations[city.owner]
        verdict = None
        if owner.capital != tile and tile not in turn.captured:
            verdict = _verdict(turn, law, city, minds[tile], soldiers)
        if verdict and verdict[0] == city.leaning:
            transfers.append(Transfer(tile, *verdict))
            continue
        if city.leaning is not None and not verdict:
            turn.tell(CitySteadied(tile, city.name, city.owner, city.leaning, to=_nations(city.owner, city.leaning)))
        city.leaning = verdict[0] if verdict else None
        if verdict:
            turn.tell(CityWavers(tile, city.name, city.owner, *verdict, to=_nations(city.owner, verdict[0])))
        if city.owner != FREE and minds[tile].get(city.owner, 0) <= law.seething and turn.number >= city.calm_until:
            turn.rising.add(tile)
    pass_cities(turn, transfers)


def _nations(*nations: NationId) -> tuple[NationId, ...]:
    return tuple(nation for nation in nations if nation != FREE)


def _verdict(
    turn: Turn, law: LoyaltyRules, city: City, mind: dict[NationId, int], soldiers: list[Army]
) -> tuple[NationId, Claim] | None:
    """Whom the city would rather obey than its owner, if anybody."""
    best, second, *_ = *sorted(mind.values(), reverse=True), -100, -100
    if (best >= law.near_zero and mind.get(city.owner) == best) or (not mind and city.owner == FREE):
        return None
    present = [army for army in soldiers if army.tile in city.land]
    garrison = sum(army.soldiers for army in present if (army.owner, army.tile) == (city.owner, city.tile))
    if best >= law.near_zero:
        held = city.owner != FREE and garrison >= holding_force(law, city.people)
        if held or best < law.devoted or best < max(0, second) + law.margin:
            return None
        return next(nation for nation, loyalty in mind.items() if loyalty == best), "loyalty"
    if city.owner != FREE and any(army.owner == city.owner for army in present):
        return None
    tolerated = [nation for nation, loyalty in mind.items() if loyalty > -law.near_zero and nation != city.owner]
    forces = {nation: [army for army in present if army.owner == nation] for nation in tolerated}
    ranks = {
        nation: _rank(turn, armies)
        for nation, armies in forces.items()
        if armies and sum(army.soldiers for army in armies) >= garrison
    }
    if len(first := [nation for nation, rank in ranks.items() if rank == max(ranks.values())]) == 1:
        return first[0], "command"
    return None if city.owner == FREE else (FREE, "neglect")


def _rank(turn: Turn, armies: Iterable[Army]) -> int:
    law = turn.rules.commanders
    return max(rank_of(law, army.commander).reputation for army in armies) if law else 0
