from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import Arrived, March, Strike
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.battle import CityCaptured, NuclearStrike
from hegemon_engine.model.cities import Accounts, Disorder
from hegemon_engine.model.game import Fog
from hegemon_engine.model.incidents import IncidentEnded
from hegemon_engine.model.production import Built
from hegemon_engine.model.research import Discovered
from hegemon_engine.model.settlers import CityFounded, Found, Improve, Join, PeopleSettled, WorkDone
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.research import turn_known
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import resolve
from tests.support.games import GAMES, WITH_SOLO, steps
from tests.support.random_orders import MAKERS, Picker
from tests.support.scenario import scenario

every_game = pytest.mark.parametrize("game", GAMES)


def undisturbed(step, nation):
    """The world and rules with nobody to interfere: no wars, sieges, foreign armies or building, or barbarians.

    Nobody deals with the nation or pays it. What it owes, it still pays.
    """
    owed = tuple(pact for pact in step.world.pacts if pact.giver == nation)
    world = replace(step.world.copy(), relations=(), proposals=(), pacts=owed)
    for other in world.nations.values():
        if other.id != nation:
            other.armies, other.policies = {}, replace(other.policies, building="off")
            other.subjection = other.decree = None
        elif other.decree and other.decree.duty != "goods":
            other.decree = None
    for city in world.cities.values():
        city.siege = 0
        if city.owner != nation:
            city.queue = ()
    return world, replace(step.rules, barbarians=None)


def standing(step):
    return [nation for nation in step.world.standings if step.world.cities_of(nation)]


@pytest.mark.parametrize("game", WITH_SOLO)
def test_the_forecast_is_the_outcome_when_nobody_interferes(game):
    for step, nation in [(each, number) for each in steps(game)[::2] for number in standing(each)]:
        world, rules = undisturbed(step, nation)
        draft = draft_of(view_for(world, nation, rules), step.orders[nation])
        view, outlook = draft.view, forecast(draft.view)
        after, events = resolve(world, {nation: draft.orders}, rules)
        news = [event for event in events if nation in event.to and event not in draft.events]

        (accounts,) = (event for event in news if isinstance(event, Accounts))
        assert accounts.stocks == {key: change.total for key, change in outlook.stocks.items()}
        assert accounts.science == outlook.science.total
        assert accounts.born == sum(city.growth.births.total for city in outlook.cities.values())
        assert accounts.died == sum(sum(city.health.deaths.values()) for city in outlook.cities.values())
        assert Counter((event.city, event.item) for event in news if isinstance(event, Built)) == Counter(
            (tile, done.item) for tile, city in outlook.cities.items() for done in city.making.finished
        )
        assert [event.city for event in news if isinstance(event, Disorder)] == [
            tile for tile, city in outlook.cities.items() if city.output.disorder
        ]
        luck = next((event.stocks for event in news if isinstance(event, IncidentEnded)), {})
        held = {key: view.nation.stocks[key] + change + luck.get(key, 0) for key, change in accounts.stocks.items()}
        assert after.nations[nation].stocks == held
        if goal := view.nation.goal:
            learnt = Discovered(goal, to=(nation,)) in news
            assert learnt == (turn_known(view, goal, outlook.science.total) == world.turn)


@pytest.mark.parametrize(("troops", "attack"), [("500 legion", March), ("100 nuclear", Strike)])
def test_a_nations_own_attack_does_not_change_what_its_cities_were_forecast_to_yield(troops, attack):
    game = scenario("1  R . A . B", R="red: city 3000", A=f"red: {troops}", B="free: city 5000")
    game.nation("red").tools = 3000
    order = attack(1, game.at("E1"))
    outlook = forecast(draft_of(game.view("red"), [order]).view)
    turn = game.play(red=[order])
    assert turn.of(CityCaptured | NuclearStrike)
    assert turn.of(Accounts)[0].stocks == {key: change.total for key, change in outlook.stocks.items()}


ENDINGS = {March: Arrived, Found: CityFounded, Join: PeopleSettled, Improve: WorkDone}


@every_game
@pytest.mark.parametrize("kind", ENDINGS)
def test_a_task_on_known_ground_is_done_in_the_turn_that_its_preview_names(game, kind):
    random, step = Random(game), steps(game)[0]
    nation = random.choice(standing(step))
    world, rules = undisturbed(step, nation)
    world.terms = replace(world.terms, fog=Fog.OPEN)
    for city in world.cities.values():
        city.revolt = 0
    draft = draft_of(view_for(world, nation, rules))
    tried = ((order := MAKERS[kind](Picker(draft.view, random)), check(draft, order)) for _ in range(500))
    order, done = next((order, answer[0].done) for order, answer in tried if not isinstance(answer, Refusal))
    orders, turns = {nation: [order]}, []
    while world.turn <= done:
        turn, (world, events), orders = world.turn, resolve(world, orders, rules), {}
        turns += [turn for event in events if isinstance(event, ENDINGS[kind]) and nation in event.to]
    assert turns == [done], order
