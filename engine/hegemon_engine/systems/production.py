"""Finished items are delivered, and races for wonders decided."""

from collections import defaultdict

from hegemon_engine.model.production import Built, WonderBuilt, WonderLost
from hegemon_engine.rules.forecast import CityForecast, Forecast
from hegemon_engine.rules.production import completion, materials, work_cost
from hegemon_engine.rules.queues import Finished
from hegemon_engine.systems.context import Turn
from hegemon_engine.view import View


def race_for_wonders(turn: Turn, outlooks: list[tuple[View, Forecast]]) -> None:
    """The larger surplus wins, then the longer effort, then the lot. All who lose keep every bit of their work."""
    cities = [(city, outlook) for _, outlook in outlooks for city in outlook.cities.values()]
    entries: defaultdict[str, list[tuple[int, int, int, CityForecast]]] = defaultdict(list)
    for city, _ in cities:
        for key, surplus in city.making.finished:
            if key in turn.rules.wonders:
                lot = turn.dice.lot("wonder", key, city.facts.city.tile)
                entries[key].append((-surplus, city.facts.city.started, lot, city))
    for key in sorted(entries):
        winner = min(entries[key], key=lambda entry: entry[:3])[-1]
        for city, outlook in cities:
            if city is not winner and _withdraw(city, outlook, key):
                loser = city.facts.city
                turn.tell(WonderLost(loser.tile, loser.name, key, winner.facts.city.owner, to=(loser.owner,)))


def _withdraw(city: CityForecast, outlook: Forecast, key: str) -> bool:
    """Take a wonder off a city's queue, or undo its finishing. False if the city was not building it."""
    making, view = city.making, city.facts.view
    finished: list[Finished] = [done for done in making.finished if done.item == key]
    if finished:
        making.finished.remove(finished[0])
        making.progress += work_cost(view, key)
        for resource, amount in materials(view, key).items():
            outlook.stocks[resource].add("Returned", amount)
    elif key in making.queue:
        making.queue.remove(key)
    else:
        return False
    return True


def deliver(turn: Turn, view: View, outlook: Forecast) -> None:
    number = view.nation.id
    for tile, each in outlook.cities.items():
        city, making = view.cities[tile], each.making
        if making.finished or making.queue[:1] != list(city.queue[:1]):
            city.started = turn.number
        city.queue, city.progress = tuple(making.queue), making.progress
        city.governors_choice = making.governors_choice and bool(making.queue)
        for reason in making.dropped:
            turn.fail(number, f"{city.name} took something off its queue. {reason}")
        for key, _ in making.finished:
            view = completion(view, view.cities[tile], key).applied_to(view)
            turn.tell(Built(tile, city.name, key, to=(number,)))
            if key in turn.rules.wonders:
                turn.tell(WonderBuilt(number, key, public=True))
    turn.adopt(view)
