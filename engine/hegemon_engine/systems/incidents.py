"""Random events: last turn's come to their end, and new ones arise."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import percent
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.incidents import Dilemma, FortuneEnded, IncidentArose, IncidentEnded
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.incidents import can_arise, reckoned
from hegemon_engine.rules.nobles import swayed
from hegemon_engine.rules.pace import is_winter
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.incidents import Incident, Outcome
from hegemon_engine.systems.barbarians import band_against
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.free_cities import raise_marauders, troop_of_the_age
from hegemon_engine.systems.ruin import doomed_building


def end_incidents(turn: Turn) -> None:
    world = turn.world
    for nation in sorted(world.players(), key=lambda nation: nation.civilization):
        for key in [key for key, until in nation.fortunes.items() if until <= turn.number]:
            nation.fortunes = {other: until for other, until in nation.fortunes.items() if other != key}
            turn.tell(FortuneEnded(key, to=(nation.id,)))
        dilemma, nation.dilemma = nation.dilemma, None
        if dilemma and (city := world.cities[dilemma.city]).owner == nation.id:
            option = turn.rules.incidents[dilemma.incident].options[dilemma.option or 0]
            wrong = turn.dice.happens(option.risk, "risk", city.tile)
            ended = IncidentEnded(
                city.tile, city.name, dilemma.incident, dilemma.option or 0, wrong, {}, to=(nation.id,)
            )
            outcome = option.otherwise if wrong else option.outcome
            turn.tell(_befall(turn, nation, city, dilemma, outcome, ended))
        elif dilemma:
            turn.fail(
                nation.id,
                f"{city.name} was lost before anything came of {turn.rules.incidents[dilemma.incident].name}.",
            )


def _befall(
    turn: Turn, nation: Nation, city: City, dilemma: Dilemma, outcome: Outcome, ended: IncidentEnded
) -> IncidentEnded:
    rules = turn.rules
    stocks = {key: max(each, -nation.stocks[key]) for key, each in reckoned(rules, dilemma, outcome.stocks).items()}
    nation.stocks = {key: held + stocks.get(key, 0) for key, held in nation.stocks.items()}
    gains = reckoned(rules, dilemma, {"science": outcome.science, "work": outcome.work})
    nation.science += (science := gains["science"] if rules.technologies else 0)
    city.progress = max(0, city.progress + gains["work"])
    room = max(0, turn.bonuses(nation.id, city.tile).value(Stat.SIZE_LIMIT) - city.people)
    city.housed = max(0, city.housed + percent(city.people, outcome.housing))
    city.people += (people := max(1 - city.people, min(room, percent(city.people, outcome.people))))
    city.health = max(0, min(100, city.health + outcome.health))
    city.families = tuple(swayed(family, {nation.id: outcome.favour}) for family in city.families)
    turn.sway[nation.id, city.tile] += outcome.loyalty
    turn.repute[nation.id] += outcome.reputation
    if outcome.fortune:
        nation.fortunes = dict(
            sorted({**nation.fortunes, outcome.fortune: turn.number + rules.fortunes[outcome.fortune].turns}.items())
        )
    if outcome.marauders and rules.barbarians:
        raise_marauders(turn, city, band_against(turn, rules.barbarians, nation, city.tile).soldiers)
    soldiers = _volunteers(turn, nation, city, outcome.soldiers)
    razed = _raze(turn, city) if outcome.razes else ""
    return replace(ended, stocks=stocks, people=people, science=science, soldiers=soldiers, razed=razed)


def _volunteers(turn: Turn, nation: Nation, city: City, soldiers: int) -> int:
    if not soldiers or not (law := turn.rules.free_cities):
        return 0
    regiment = Regiment(troop_of_the_age(turn.world, law.troops), soldiers, city.tile)
    nation.armies[nation.next_army] = Army(nation.next_army, nation.id, city.tile, (regiment,), Task.FORTIFY)
    nation.next_army += 1
    return soldiers


def _raze(turn: Turn, city: City) -> str:
    razed = doomed_building(turn, city, "razed")
    city.buildings = tuple(key for key in city.buildings if key != razed)
    return razed


def stir_incidents(turn: Turn) -> None:
    """None arises in the last turn, or comes again until the nation has met several others."""
    world, law = turn.world, turn.rules.chance
    if not law or turn.number < law.first_turn or turn.turns_left <= 0:
        return
    for nation in world.players():
        if not turn.dice.happens(law.chance, "incident", nation.civilization) or not (
            cities := world.cities_of(nation.id)
        ):
            continue
        city = min(cities.values(), key=lambda city: turn.dice.lot("incident's city", city.tile))
        fitting = [
            key
            for key, incident in turn.rules.incidents.items()
            if key not in nation.befallen and _fits(turn, nation, city, incident)
            for _ in range(incident.weight)
        ]
        if fitting:
            key = fitting[turn.dice.roll(len(fitting), "which incident", city.tile)]
            nation.dilemma = Dilemma(key, city.tile, city.size)
            nation.befallen = (key, *nation.befallen)[: len(turn.rules.incidents) // 2]
            turn.tell(IncidentArose(city.tile, city.name, key, to=(nation.id,)))


def _fits(turn: Turn, nation: Nation, city: City, incident: Incident) -> bool:
    world, rules, land = turn.world, turn.rules, turn.world.land
    shores = (rules.terrain_list[land.terrain[tile]].is_water for tile in world.grid.neighbours[city.tile])
    wars = (each.stance is Stance.WAR and nation.id in each.nations for each in world.relations)
    return (
        can_arise(rules, incident)
        and city.size >= incident.least_size
        and (not incident.coast or any(shores))
        and (not incident.river or bool(land.river[city.tile]))
        and (not incident.winter or is_winter(rules, turn.number + 1))
        and (not incident.at_war or any(wars))
        and incident.tech in ("", *nation.technologies)
        and incident.before not in nation.technologies
        and incident.building in ("", *city.buildings)
        and incident.unless not in city.buildings
    )
