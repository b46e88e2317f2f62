"""Openings for generated games, which bring about at once what a short game would never reach."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Army, Commander, Regiment
from hegemon_engine.model.base import FREE
from hegemon_engine.model.deals import Deal, Grant, Pact, Pledge, Proposal
from hegemon_engine.model.diplomacy import Relation, Stance, Summons
from hegemon_engine.model.loyalty import Quest
from hegemon_engine.model.subjects import Bond, Decree, Subjection
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.systems.ending import publish_standings
from hegemon_engine.systems.fog import remember
from hegemon_engine.systems.founding import hand_over
from hegemon_engine.systems.treaties import relate


def stir(world, rules, random):
    """Wars, riches, revolts, fleets, a fall, a spaceship."""
    world.turn = rules.diplomacy.protection + 1
    *players, fallen = world.players()
    hand_over(world, rules, world.cities[fallen.capital], FREE)
    fallen.armies, fallen.capital, fallen.fell = {}, None, 1
    fallen.loyalty = {}
    wars = ((1, 2), (1, 3), (2, 3))
    world.relations = tuple(Relation(pair, Stance.WAR, -rules.diplomacy.truce) for pair in wars)
    troops = [key for key, troop in rules.troops.items() if troop.domain is Domain.LAND]
    for nation in players:
        nation.technologies = tuple(rules.technologies)[: random.randint(0, len(rules.technologies))]
        nation.stocks = dict.fromkeys(nation.stocks, 2000 * UNIT)
        for key in troops:
            if rules.troops[key].settles or rules.troops[key].strike_range:
                for _ in range(3):
                    _muster(world, rules, nation, key, nation.capital, random)
        _arm(world, rules, nation, random)
    fighters = [key for key in troops if rules.troops[key].attack and not rules.troops[key].strike_range]
    for a, b in (*wars, *(pair[::-1] for pair in wars), (FREE, 2), (1, 3), (2, 3)):
        _muster(world, rules, world.nations[a], random.choice(fighters), world.nations[b].capital, random)
    players[0].technologies = tuple(rules.technologies)
    world.cities[players[1].capital].revolt = 1
    world.cities[players[2].capital].revolt = rules.revolt.turns
    if rules.space:
        players[0].parts = {key: part.count for key, part in rules.space.parts.items()}
    publish_standings(world, rules)
    remember(world, rules)


def eventful(rules):
    """Quests and incidents come several times as often, and decrees every turn."""
    return replace(
        rules,
        quests=replace(rules.quests, chance=25, turns=3),
        chance=replace(rules.chance, chance=70),
        subjects=replace(rules.subjects, decree_turns=1, independence=3),
        deals=replace(rules.deals, turns=3),
    )


def entangle(world, rules, random):
    """Five nations bound by every kind of tie, with envoys at each other's gates and cities that are ready to turn.

    The first has the second as a vassal, the third as an ally and the fourth, whom the fifth pays tribute, as an enemy.
    """
    world.turn = turn = rules.diplomacy.protection + rules.subjects.cowed + 2
    players, soldier = world.players(), rules.free_cities.troops[0]
    for subject, overlord, bond in ((2, 1, Bond.VASSALAGE), (5, 4, Bond.TRIBUTE)):
        world.nations[subject].subjection = Subjection(overlord, bond, 1)
        relate(world, (subject, overlord), Stance.ALLIANCE, 1)
    relate(world, (1, 3), Stance.ALLIANCE, 1)
    relate(world, (1, 4), Stance.WAR, 1, aggressor=4)
    relate(world, (3, 5), Stance.CEASE_FIRE, 1, until=turn + 1)
    towns = []
    for nation in players:
        nation.technologies = tuple(rules.technologies)[: random.randint(20, 30)]
        nation.stocks = dict.fromkeys(nation.stocks, 2000 * UNIT)
        nation.policies = replace(nation.policies, victory=random.choice(list(Bond)).value)
        towns.append(town := _nearest_free(world, nation))
        hand_over(world, rules, town, nation.id)
        free = world.nations[FREE]
        free.armies = {number: army for number, army in free.armies.items() if army.tile != town.tile}
        town.taken, nation.loyalty[town.tile] = 0, rules.loyalty.founded
        _place(nation, nation.capital, Regiment(soldier, 300))
        _muster(world, rules, nation, soldier, world.nations[(nation.id + 1) % 5 + 1].capital, random)
    courted, needy = _nearest_free(world, players[0]), _nearest_free(world, players[2])
    for nation, city in ((players[0], courted), (players[2], needy), (players[4], towns[1])):
        _muster(world, rules, nation, soldier, city.tile, random, radius=1)
    players[0].loyalty[courted.tile], players[0].honours = 90, 500
    players[1].loyalty[towns[1].tile], players[4].loyalty[towns[1].tile] = 0, 90
    towns[3].occupied, players[3].loyalty[towns[3].tile] = True, -15
    _place(players[3], towns[3].tile, Regiment(soldier, 300))
    players[1].decree = Decree(2, "army")
    world.quests = {needy.tile: Quest("goods", turn + 3, 5, "gold", asked=(3,))}
    world.summonses = (Summons(1, 3, 4, True, turn + 1),)
    pacts = (
        Pact(3, 2, Grant.EMBASSY),
        Pact(3, 4, gold=9 * UNIT, until=turn + 2),
        Pact(5, 2, gold=9000 * UNIT, until=turn),
    )
    world.pacts = tuple(sorted(pacts, key=Pact.place))
    sale = Deal(give=Pledge(cities=(towns[2].tile,), grants=(Grant.MAPS,)), take=Pledge((("gold", 50 * UNIT),)))
    world.proposals = (Proposal(3, 2, sale, turn + 1),)
    publish_standings(world, rules)
    remember(world, rules)


def introduce(world, rules, random):
    """Two rich and learned nations, each with an army at the other's capital, after the first turns' protection."""
    world.turn = rules.diplomacy.protection + 1
    for nation, other in (world.players(), world.players()[::-1]):
        nation.technologies = tuple(rules.technologies)[: random.randint(20, 30)]
        nation.stocks = dict.fromkeys(nation.stocks, 2000 * UNIT)
        _muster(
            world,
            rules,
            nation,
            next(key for key, troop in rules.troops.items() if troop.attack),
            other.capital,
            random,
            2,
        )
    publish_standings(world, rules)
    remember(world, rules)


def _nearest_free(world, nation):
    return min(world.cities_of(FREE).values(), key=lambda city: world.grid.distance(city.tile, nation.capital))


def _arm(world, rules, nation, random):
    """A commander with a worn guard, captives, roads, a laden fleet on the nearest water, and aircraft."""
    guard = next(army for army in nation.armies.values() if army.fortified)
    guard.commander = Commander("Ada", nation.civilization, *(random.randrange(10) for _ in range(3)))
    troop = guard.regiments[0].troop
    guard.regiments += (Regiment(troop, 30, veteran=True),)
    nation.policies = replace(nation.policies, captives="on")
    nation.captives = {other.id: 100 * random.randint(1, 4) for other in world.players() if other is not nation}
    for tile in world.cities[nation.capital].land:
        if not rules.terrain_list[world.land.terrain[tile]].is_water:
            world.land.works[tile] |= world.land.works[nation.capital]
    wet = (tile for tile in range(world.grid.size) if rules.terrain_list[world.land.terrain[tile]].is_water)
    taken = {army.tile for army in world.armies()}
    berth = min(set(wet) - taken, key=lambda tile: (world.grid.distance(tile, nation.capital), tile))
    ships = [key for key, ship in rules.troops.items() if ship.carries and ship.cargo is Domain.LAND]
    fleet = _place(nation, berth, Regiment(random.choice(ships), 200))
    _place(nation, berth, Regiment(troop, 100)).aboard = fleet.id
    for key in (key for key, wing in rules.troops.items() if wing.domain is Domain.AIR):
        _place(nation, nation.capital, Regiment(key, 100))


def _place(nation, tile, regiment):
    nation.armies[nation.next_army] = army = Army(nation.next_army, nation.id, tile, (regiment,))
    nation.next_army += 1
    return army


def _muster(world, rules, nation, troop, near, random, radius=3):
    held = {army.tile for army in world.armies() if army.owner != nation.id} | world.cities.keys()
    dry = [
        tile for tile in world.grid.within(near, radius) if not rules.terrain_list[world.land.terrain[tile]].is_water
    ]
    soldiers = rules.troops[troop].size * random.randint(1, 3)
    _place(nation, random.choice([tile for tile in dry if tile not in held]), Regiment(troop, soldiers))
