"""The caretaker keeps a nation as it was left, and the rival that follows it keeps its word."""

import pytest
from msgspec.structs import replace

from hegemon_engine.ai.caretaker import StandIn, stand_in, take_care
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import March, Pursue, Task
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce, Stance
from hegemon_engine.model.game import Skill
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.revolts import Quell
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.saves.encoding import digest
from hegemon_engine.saves.record import play_turn
from hegemon_engine.systems.ending import publish_standings
from hegemon_engine.turn import resolve
from tests.support.absences import at_peace, leave, stages
from tests.support.planning import planned
from tests.support.scenario import scenario

VALLEY = """
       a b c d e f g h i j k
    1  f f . . . . . . . . .
    2   f R . . . . A B . . .
    3  f f . . . . . . . . .
    """
NEAR = "1  f R A . . . . . . B"
WAR = ("red", "blue")
HOME = "red: city 6000 + 200 phalanx fortified"
WALLED = "blue: city 2000 city_walls + 300 phalanx fortified"


def cared(game, kind=object):
    return [order for order in take_care(game.view("red")) if isinstance(order, kind)]


def as_rival(game, kind):
    return [order for order in stand_in(game.view("red"), StandIn(Skill.NORMAL)) if isinstance(order, kind)]


def test_an_empty_queue_is_filled_and_the_policy_left_alone():
    game = scenario("1  f R .", R="red: city 6000")
    game.nation("red").policies = replace(game.nation("red").policies, building="off")
    assert len(cared(game, Build)) == 1
    assert cared(game, SetPolicy) == []


def test_a_threatened_city_is_armed_but_not_from_savings_or_over_its_players_queue():
    game = scenario(NEAR, R="red: city 6000 + 100 warrior fortified", A="blue: 900 legion", B=WALLED, at_war=WAR)
    game.nation("red").stocks = dict.fromkeys(game.nation("red").stocks, 900 * UNIT)
    assert planned(game, Buy)
    assert [type(order) for order in cared(game)] == [Build]
    game.city("B1").queue, game.city("B1").governors_choice = ("barracks",), False
    assert cared(game) == []


def test_an_intruder_is_attacked():
    game = scenario(NEAR, R=f"{HOME}, 900 legion", A="blue: 100 warrior", B=WALLED, at_war=WAR)
    assert [order.tile for order in cared(game, Pursue)] == [game.at("C1")]


@pytest.mark.parametrize(("troops", "lifted"), [("200 warrior", True), ("1500 catapult", False)])
def test_a_siege_is_lifted_if_hopeless_and_otherwise_left_to_run(troops, lifted):
    game = scenario(VALLEY, R=HOME, A=f"red: {troops}", B=WALLED, at_war=WAR, turn=9)
    game.play(red=[Besiege(2, game.at("H2"))])
    assert cared(game, March) == [March(2, game.at("B2"))] * lifted


def test_a_march_goes_on():
    game = scenario(VALLEY, R="red: city 3000", A="red: 200 phalanx", B=WALLED)
    game.play(red=[March(1, game.at("A3"))])
    game.play(red=cared(game))
    assert (game.army("red").task, game.army("red").target) == (Task.MARCH, game.at("A3"))


def test_a_wavering_city_is_kept():
    wavering = "red: city 4000 red=5 blue=60 + 100 warrior fortified"
    kept = []
    for orders in (cared, lambda _: []):
        game = scenario("1  f R . A . . . . . B", R=f"{HOME}, 400 legion", A=wavering, B=WALLED, turn=10)
        game.play()
        for _ in range(5):
            game.play(red=orders(game))
        kept.append(game.owner("D1"))
    assert kept == ["red", "blue"]


@pytest.mark.parametrize(("policy", "quelled"), [("agreement", True), ("nothing", False)])
def test_a_revolt_is_met_as_the_players_policy_says(policy, quelled):
    game = scenario("1  f R .", R="red: city 3000", ruleset="realms")
    game.city("B1").revolt = 1
    game.nation("red").policies = replace(game.nation("red").policies, revolts=policy)
    assert bool(cared(game, Quell)) == quelled


def test_an_offer_is_left_for_the_player_and_answered_only_by_a_rival():
    game = scenario(NEAR, R=HOME, A="red: 100 warrior fortified", B=WALLED, at_war=WAR)
    game.play(blue=[Propose(game.id("red"), Deal(Stance.PEACE))])
    assert [order for order in cared(game) if hasattr(order, "nation")] == []
    assert [order for order in as_rival(game, object) if hasattr(order, "nation")]


def allies():
    drawing = "1  f R . . . B . . . G"
    return scenario(drawing, R=HOME, B=WALLED, G="green: city 3000", allied=WAR, turn=20)


def test_a_rival_standing_in_answers_no_call_to_war():
    game = allies()
    game.play(green=[DeclareWar(game.id("blue"))])
    game.play(blue=[CallAlly(game.id("red"), game.id("green"))])
    assert planned(game, DeclareWar)
    assert as_rival(game, DeclareWar) == []


def test_a_rival_standing_in_leaves_no_ally():
    game = allies()
    game.nation("blue").repute = -100
    publish_standings(game.world, game.rules)
    assert planned(game, Renounce)
    assert as_rival(game, Renounce) == []


def test_a_turn_replays_from_its_record_without_the_caretaker():
    game = scenario(VALLEY, R=HOME, A="red: 200 warrior", B=WALLED)
    _, record = play_turn(game.world, game.rules, {}, {game.id("red"): StandIn()}, "")
    assert record.orders[game.id("red")] == take_care(game.view("red")) != ()
    assert digest(resolve(game.world, record.orders, game.rules).world) == record.digest


@pytest.mark.parametrize(("ruleset", "seed"), [("epochs", 0), ("realms", 1)])
def test_five_turns_under_the_caretaker_at_peace_lose_no_city(ruleset, seed):
    rules, worlds = stages(ruleset, seed, (4, 12, 20))
    absences = 0
    for world in worlds:
        tally, losses = leave(rules, world, [each for each in world.standings if at_peace(world, each)][:2])
        absences += tally["absences"]
        assert losses == []
    assert absences >= 3
