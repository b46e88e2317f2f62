"""Captives are taken from stormed cities, and go home freed or ransomed."""

from hegemon_engine.core.numbers import Milli, percent
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.captives import CaptivesReturned, CaptivesTaken, Ransom, Release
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
    """Those of a captor who has fallen walk home. A ransom for people who were being freed anyway is handed back."""
    world = turn.world
    for captor in sorted(world.players(), key=lambda nation: nation.civilization):
        for kin in sorted(captor.captives, key=lambda kin: world.nations[kin].civilization):
            freed = captor.capital is None or Release(kin) in turn.orders.get(captor.id, ())
            gold = ransom_for(turn.rules, captor.captives[kin]) * (Ransom(captor.id) in turn.orders.get(kin, ()))
            if gold:
                (world.nations[kin] if freed else captor).stocks[GOLD] += gold
            if freed or gold:
                _go_home(turn, captor, kin, 0 if freed else gold)


def _go_home(turn: Turn, captor: Nation, kin: NationId, ransom: Milli) -> None:
    world = turn.world
    if (home := next((at for at in (world.nations[kin].capital, captor.capital) if at is not None), None)) is None:
        return
    city, people = world.cities[home], captor.captives[kin]
    captor.captives = {nation: held for nation, held in captor.captives.items() if nation != kin}
    city.people += people
    told = tuple(each for each in (captor.id, kin) if each != FREE)
    turn.tell(CaptivesReturned(captor.id, kin, people, city.owner, ransom, to=told))
