"""Advice keeps to what the player has chosen, in that turn and the next, unless a city is in danger."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.planner import advise
from hegemon_engine.model.armies import Fortify, March, Task, TaskOrder
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.deals import Deal, Decline, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.nations import SetPolicy, SetRates
from hegemon_engine.model.production import Build
from hegemon_engine.model.research import Research
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.draft import add, draft_of
from hegemon_engine.rules.production import options
from hegemon_engine.rules.research import available
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import resolve
from tests.support.absences import stages
from tests.support.planning import advised
from tests.support.scenario import scenario

DANGERS = {each.urgency for each in (Topic.REVOLT, Topic.HARDSHIP, Topic.THREAT, Topic.LOYALTY, Topic.DISORDER)}
HOME = "red: city 6000 + 200 phalanx fortified"


def choices(view, random):
    """One or more of each kind. Some may be refused."""
    rules, nation = view.rules, view.nation
    for city in view.cities.values():
        yield Build(city.tile, tuple(random.sample(list(options(view, city)), 1)))
    for army in view.armies.values():
        yield March(army.id, random.choice(view.grid.neighbours[army.tile]))
    yield from map(Research, list(available(rules, nation))[-1:])
    yield SetRates(nation.rates)
    yield from (SetPolicy("steward", "off"), SetPolicy("focus", rules.start.focus))
    yield from (Decline(offer.sender) for offer in view.proposals if offer.receiver == nation.id)


def contradicts(view, order, choice):
    match choice, order:
        case Build(), Build():
            city = view.cities[order.city]
            return choice.city == order.city and city.queue == choice.items and not city.governors_choice
        case Research(), Research():
            return view.nation.goal == choice.goal
        case March(), March() if choice.army == order.army:
            attacks = order.tile in view.foreign_cities or enemies_at(view, order.tile)
            return order.tile != choice.tile and not attacks
        case March(), TaskOrder() if choice.army == order.army:
            return view.armies[order.army].task is Task.MARCH
        case Decline(), Propose():
            return choice.nation == order.nation
    return isinstance(choice, SetPolicy | SetRates) and choice.slot == order.slot


@pytest.mark.parametrize(("ruleset", "seed"), [("epochs", 0), ("realms", 1)])
def test_advice_is_in_order_and_keeps_to_choices_in_generated_games(ruleset, seed):
    (rules, worlds), random, tried = stages(ruleset, seed, (4, 12, 20)), Random(seed), Counter()
    for stage, me in product(worlds, worlds[0].standings):
        others = [each for each in stage.standings if each != me]
        world = resolve(stage, {each: [Propose(me, Deal(Stance.ALLIANCE))] for each in others}, rules).world
        draft = draft_of(view_for(world, me, rules))
        for choice in choices(draft.view, random):
            draft = draft if isinstance(after := add(draft, choice), Refusal) else after
        tried.update(type(order) for order in draft.orders)
        for now in (draft, draft_of(view_for(resolve(world, {me: draft.orders}, rules).world, me, rules))):
            advice = advise(now)
            assert [each.urgency for each in advice] == sorted((each.urgency for each in advice), reverse=True)
            assert all(each.orders and each.reason and "\n" not in each.reason for each in advice)
            calm = [
                order for each in advice if each.urgency not in DANGERS and not each.follows for order in each.orders
            ]
            assert [(a, b) for a in calm for b in draft.orders if contradicts(now.view, a, b)] == []
    assert tried.keys() >= {Build, March, SetPolicy, Decline}


def test_troops_who_have_just_arrived_are_not_sent_home():
    game = scenario("1  f R . A . .", R=HOME, A="red: 200 legion")
    assert advised(game, March) == [March(2, game.at("B1"))]
    game.play(red=[March(2, game.at("E1"))])
    assert advised(game, March) == []
    assert advised(game, Fortify) == [Fortify(2)]


def test_a_focus_chosen_last_turn_is_not_questioned():
    for chosen in (False, True):
        game = scenario("1  f R .", R=HOME, turn=49)
        game.play(red=[SetPolicy("focus", game.rules.start.focus)] * chosen)
        assert bool(advised(game, SetPolicy)) != chosen


def test_peace_is_not_proposed_the_turn_after_it_was_declined():
    for declined in (False, True):
        game = scenario("1  R . . . . . . . . B", R=HOME, B="blue: city 9000 + 900 legion", at_war=("red", "blue"))
        game.world.turn = 38
        game.play(blue=[Propose(game.id("red"), Deal(Stance.PEACE))])
        game.play(red=[Decline(game.id("blue"))] * declined, blue=[Decline(game.id("red"))] * (not declined))
        assert bool(advised(game, Propose)) != declined
