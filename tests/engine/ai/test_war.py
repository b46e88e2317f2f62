"""How rivals begin, wage and end wars."""

from hegemon_engine.ai.planner import advise
from hegemon_engine.model.armies import March, Pursue
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.game import Skill
from hegemon_engine.model.production import Build
from hegemon_engine.rules.draft import draft_of
from tests.support.planning import planned, play
from tests.support.scenario import scenario

BORDER = """
       a b c d e f g h i j k
    1  f f . . . . . . . . .
    2   f R . . A . . B . . .
    3  f f . . . . . . . . .
    """
NO_ARMY = BORDER.replace("A", ".")
WAR = ("red", "blue")
WEAK = "blue: city 2000 + 100 warrior fortified"
STRONG = "blue: city 2000 city_walls + 300 phalanx fortified"
HOME = "red: city 6000 + 200 phalanx fortified"


def armed_neighbour(civilization):
    game = scenario(NO_ARMY, R=f"{HOME}, 400 legion", B=WEAK, turn=21)
    game.nation("red").civilization = civilization
    return game


def test_a_warlike_leader_declares_war_where_a_peaceful_one_does_not():
    assert planned(armed_neighbour("aztecs"), DeclareWar) == [DeclareWar(2)]
    assert planned(armed_neighbour("babylonians"), DeclareWar) == []


def test_a_player_is_never_advised_to_declare_war():
    advice = advise(draft_of(armed_neighbour("aztecs").view("red")))
    assert not [order for item in advice for order in item.orders if isinstance(order, DeclareWar)]


def test_a_rival_raises_troops_before_it_declares_war():
    game = scenario(NO_ARMY, R=HOME, B=STRONG, turn=46)
    game.nation("red").civilization, game.nation("red").technologies = "aztecs", ("iron_working",)
    orders = planned(game)
    game.world.turn += 1
    orders += planned(game)
    assert any("legion" in order.items for order in orders if isinstance(order, Build))
    assert not any(isinstance(order, DeclareWar) for order in orders)


def test_a_rival_takes_a_weak_city_and_leaves_a_guard_at_home():
    game = scenario(NO_ARMY, R=f"{HOME}, 400 legion", B=WEAK, at_war=WAR, turn=9)
    play(game, 2)
    assert game.view("red").standings[game.id("blue")].serves(game.id("red"))
    assert game.where("red") == "B2"
    assert "phalanx" in {regiment.troop for regiment in game.army("red").regiments}


def test_an_army_too_weak_to_storm_a_city_waits_for_the_rest():
    game = scenario(
        BORDER, R=f"{HOME}, 400 legion", A="red: 400 legion", B=STRONG, at_war=WAR, turn=9, victory="destruction"
    )
    assert game.at("H2") not in [order.tile for order in planned(game, March)]
    play(game, 6)
    assert game.view("red").standings[game.id("blue")].serves(game.id("red"))


def test_a_hard_rival_refuses_odds_that_an_easy_one_takes():
    game = scenario(
        BORDER.replace("A . . B", ". A B ."), R=HOME, A="red: 110 warrior", B="blue: 100 warrior", at_war=WAR
    )
    assert planned(game, Pursue, Skill.EASY) == [Pursue(2, game.at("G2"))]
    assert planned(game, Pursue, Skill.HARD) == []


def test_an_outmatched_army_withdraws():
    drawing = BORDER.replace("A . . B", ". A E B")
    game = scenario(drawing, R=HOME, A="red: 100 legion", E="blue: 900 catapult, 600 phalanx", B=STRONG, at_war=WAR)
    assert planned(game, March) == [March(2, game.at("B2"))]


def test_troops_nearby_relieve_a_threatened_city():
    drawing = BORDER.replace("R . . A . . B", "R . E . . A .")
    game = scenario(drawing, R=HOME, E="blue: 300 legion, 500 phalanx", A="red: 400 phalanx fortified", at_war=WAR)
    assert planned(game, March) == [March(2, game.at("B2"))]
    assert advise(draft_of(game.view("red")))[0].reason.startswith("Washington may fall")


def test_peace_is_accepted_by_a_rival_that_can_gain_nothing_and_refused_by_one_that_can():
    for troops, stance in ((HOME, Stance.PEACE), (f"{HOME}, 2000 catapult", Stance.WAR)):
        game = scenario(NO_ARMY, R=troops, B=STRONG, at_war=WAR)
        game.play(blue=[Propose(game.id("red"), Deal(Stance.PEACE))])
        game.play(red=planned(game, Propose))
        assert game.stance("red", "blue") is stance


def test_a_rival_offers_peace_when_a_war_drags_on():
    game = scenario(NO_ARMY, R=HOME, B=STRONG, at_war=WAR, turn=40)
    assert planned(game, Propose) == [Propose(game.id("blue"), Deal(Stance.PEACE))]


def test_an_alliance_against_a_common_enemy_is_accepted():
    game = scenario(NO_ARMY, R=HOME, B=WEAK, at_war=[("red", "green"), ("blue", "green")])
    game.nation("red").civilization = "zulus"
    game.play(blue=[Propose(game.id("red"), Deal(Stance.ALLIANCE))])
    play(game, 1)
    assert game.stance("red", "blue") is Stance.ALLIANCE
