"""Yields, upkeep and production: each nation's forecast comes true."""

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli
from hegemon_engine.model.cities import (
    Accounts,
    BuildingSold,
    City,
    CityGrew,
    Disorder,
    Polluted,
    Suffered,
    TroopsUnsupported,
)
from hegemon_engine.model.land import POLLUTED
from hegemon_engine.model.nations import Nation, RatesChanged
from hegemon_engine.rules.armies import combined
from hegemon_engine.rules.forecast import CityForecast, Forecast, forecast
from hegemon_engine.rules.garrisons import units
from hegemon_engine.rules.growth import housed_after, pollution_of
from hegemon_engine.rules.nations import stewards_rates
from hegemon_engine.rules.production import work_cost
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.fog import view_for_cities
from hegemon_engine.systems.production import deliver, race_for_wonders
from hegemon_engine.systems.supply import wear_down
from hegemon_engine.systems.survey import Survey
from hegemon_engine.view import View


def live_a_turn(turn: Turn) -> None:
    """Every forecast is made before any is applied."""
    world, survey = turn.world, Survey(turn.world, turn.rules)
    working = {tile: posting for tile, posting in turn.postings.items() if tile not in turn.captured}
    views = [
        _without_conquests(turn, view_for_cities(survey, each.id))
        for each in world.players()
        if survey.holdings[each.id]
    ]
    outlooks = [(view, forecast(view, working, turn.upkeep[view.nation.id])) for view in views]
    race_for_wonders(turn, outlooks)
    for view, outlook in outlooks:
        _keep_accounts(turn, view, outlook)
        for city in outlook.cities.values():
            _live(turn, city)
        wear_down(turn, view.nation, outlook.unfed, outlook.unpaid)
        deliver(turn, view, outlook)
        for tile, city in outlook.cities.items():
            # Only now, because what was raised this turn was priced by the staff that the turn began with.
            world.cities[tile].militia = city.output.jobs.get(turn.rules.militia.job, 0) if turn.rules.militia else 0


def _without_conquests(turn: Turn, view: View) -> View:
    """A city taken this turn was not in the forecast, so it shares no tools and adds no sprawl until the next."""
    return replace(view, cities={tile: city for tile, city in view.cities.items() if tile not in turn.captured})


def _keep_accounts(turn: Turn, view: View, outlook: Forecast) -> None:
    nation, cities = view.nation, outlook.cities.values()
    if (
        turn.rules.trades
        and nation.policies.steward == "on"
        and (rates := stewards_rates(view, outlook)) != nation.rates
    ):
        nation.rates = rates
        turn.tell(RatesChanged(rates, to=(nation.id,)))
    changes = {resource: change.total for resource, change in outlook.stocks.items()}
    nation.stocks = {resource: held + changes[resource] for resource, held in nation.stocks.items()}
    nation.former_doctrine = ""
    nation.tools += outlook.tools.total
    nation.science += outlook.science.total
    turn.insight[nation.id] = outlook.insight.total
    born, died = (
        sum(city.growth.births.total for city in cities),
        sum(sum(city.health.deaths.values()) for city in cities),
    )
    turn.tell(Accounts(changes, outlook.science.total, born, died, to=(nation.id,)))
    for tile, key in outlook.sold:
        city = view.cities[tile]
        city.buildings = tuple(built for built in city.buildings if built != key)
        turn.tell(BuildingSold(tile, city.name, key, work_cost(view, key), to=(nation.id,)))


def _live(turn: Turn, outlook: CityForecast) -> None:
    facts, output = outlook.facts, outlook.output
    city, size, to = facts.city, facts.city.size, (facts.city.owner,)
    if turn.dice.happens(pollution_of(facts, output).total, "pollution", city.tile, out_of=100 * UNIT):
        _pollute(turn, city)
    city.housed, city.health = housed_after(facts, output), outlook.health.after
    if militia := turn.rules.militia:
        city.fallen = city.fallen * (100 - militia.replaced) // 100
    city.people += outlook.growth.births.total - sum(outlook.health.deaths.values())
    if city.size > size:
        turn.tell(CityGrew(city.tile, city.name, city.size, to=to))
    for want, deaths in outlook.health.deaths.items():
        turn.tell(Suffered(city.tile, city.name, want, deaths, to=to))
    if output.disorder:
        turn.tell(Disorder(city.tile, city.name, to=to))
    if outlook.health.revolts:
        turn.rising.add(city.tile)
    if output.excess:
        _lose_unsupported(turn, outlook)


def _pollute(turn: Turn, city: City) -> None:
    land = turn.world.land
    clean = [
        tile
        for tile in city.land
        if tile != city.tile
        and not land.works[tile] & POLLUTED
        and not turn.rules.terrain_list[land.terrain[tile]].is_water
    ]
    if clean:
        tile = min(clean, key=lambda tile: turn.dice.lot("polluted tile", tile))
        land.works[tile] |= POLLUTED
        turn.tell(Polluted(city.tile, city.name, tile, to=(city.owner,)))


def _lose_unsupported(turn: Turn, outlook: CityForecast) -> None:
    """Units go until the rest can be supported. Those that fell this turn count, and those taken in are free."""
    facts, nation, home = outlook.facts, outlook.facts.view.nation, outlook.facts.city.tile

    def supported() -> Milli:
        regiments = (regiment for army in nation.armies.values() for regiment in army.regiments)
        return sum(units(turn.rules, regiment) for regiment in regiments if regiment.home == home)

    kept = max(supported(), facts.posting.supported) - outlook.output.excess
    while supported() > max(0, kept):
        _lose_farthest_unit(turn, nation, facts.city)


def _lose_farthest_unit(turn: Turn, nation: Nation, city: City) -> None:
    grid = turn.world.grid
    ranked = [
        (
            -grid.distance(army.tile, city.tile),
            turn.dice.lot("unsupported", army.tile, regiment.troop),
            army.id,
            position,
        )
        for army in nation.armies.values()
        for position, regiment in enumerate(army.regiments)
        if regiment.home == city.tile
    ]
    *_, number, position = min(ranked)
    army = nation.armies[number]
    regiments = list(army.regiments)
    regiment = regiments[position]
    lost = min(regiment.soldiers, turn.rules.troops[regiment.troop].size)
    regiments[position] = replace(regiment, soldiers=regiment.soldiers - lost)
    army.regiments = combined(regiments)
    lost += regiment.wounded if lost == regiment.soldiers else 0
    turn.tell(TroopsUnsupported(city.tile, city.name, regiment.troop, lost, army.tile, to=(nation.id,)))
    if not army.regiments:
        del nation.armies[number]
