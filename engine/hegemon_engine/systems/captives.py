"""Captives are taken from stormed cities, and go home freed or ransomed."""

from hegemon_engine.core.numbers import percent
from hegemon_engine.model.base import FREE
from hegemon_engine.model.captives import CaptivesReturned, CaptivesTaken
from hegemon_engine.model.cities import City
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.captives import ransom_for
from hegemon_engine.rules.militia import muster
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.systems.context import Turn


def take_captives(turn: Turn, city: City, taker: Nation) -> None:
    """Before the city changes hands. Only the untrained are taken."""
    rules, loser = turn.rules, turn.world.nations[city.owner]
    if not rules.captives or taker.policies.captives != "on":
        return
    untrained = city.people - muster(rules, loser, city).people
    people = min(percent(untrained, rules.captives.share), rules.captives.most, city.people - rules.cities.smallest)
    if people > 0:
        city.people -= people
        taker.captives = dict(sorted((taker.captives | {loser.id: taker.captives.get(loser.id, 0) + people}).items()))
        told = tuple(each for each in (taker.id, loser.id) if each != FREE)
        turn.tell(CaptivesTaken(city.tile, city.name, taker.id, loser.id, people, to=told))


def return_captives(turn: Turn) -> None:
    """After the cities' turn, whose forecast left them out. Those of a captor with no city left walk home."""
    world = turn.world
    nations = sorted(world.nations.values(), key=lambda nation: nation.civilization)
    for captor in (nation for nation in nations if nation.captives or nation.freed):
        for kin in nations:
            _settle_with(turn, captor, kin)
        captor.freed = {}
    for nation in nations:
        # Nobody pays for people who were freed anyway, or who have no home left to go to.
        for people in nation.ransomed.values():
            nation.stocks[GOLD] += ransom_for(turn.rules, people)
        nation.ransomed = {}


def _settle_with(turn: Turn, captor: Nation, kin: Nation) -> None:
    held, people, gold = captor.captives.get(kin.id, 0), captor.freed.get(kin.id, 0), 0
    if not held and not people:
        return
    home, prison = _home_of(turn, kin), _home_of(turn, captor)
    if not prison:
        held, people = 0, people + held
    elif home and not people and captor.id in kin.ransomed:
        people = kin.ransomed.pop(captor.id)
        held, gold = held - people, ransom_for(turn.rules, people)
        captor.stocks[GOLD] += gold
    if people and (city := home or prison):
        city.people += people
        told = tuple(each for each in (captor.id, kin.id) if each != FREE)
        turn.tell(CaptivesReturned(captor.id, kin.id, people, city.owner, gold, to=told))
    else:
        held += people
    captor.captives = {nation: count for nation, count in sorted((captor.captives | {kin.id: held}).items()) if count}


def _home_of(turn: Turn, nation: Nation) -> City | None:
    """Its capital, or if that fell this turn its largest city. Those taken from free cities have no home."""
    cities = turn.world.cities_of(nation.id).values() if nation.id != FREE else ()
    return max(cities, key=lambda city: (city.tile == nation.capital, city.people), default=None)
