"""What rivals raise, and how they lead, renew and keep it."""

from msgspec.structs import replace

from hegemon_engine.model.armies import Disband, Task
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.model.cities import Post, SetJobs
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.production import Build
from hegemon_engine.model.recruiting import Rally, Refill, SetArmoury, Upgrade
from tests.support.planning import advised, planned, play
from tests.support.scenario import scenario

BORDER = """
       a b c d e f g h i j k l m
    1  f f . . f f . . . . . . .
    2   f . . . f R . . . . B . .
    3  f f . . f f . . . . . . .
    """
WAR = ("red", "blue")
HOME = "red: city 6000 barracks + 200 phalanx fortified"
OPEN = "blue: city 2000 + 600 phalanx fortified"
WALLED = "blue: city 2000 city_walls + 300 phalanx fortified"


def at_war(home=HOME, enemy=OPEN, *known, gold=0, drawing=BORDER, **options):
    """Late enough that no settler is wanted, in a war that has just begun."""
    game = scenario(drawing, R=home, B=enemy, at_war=WAR, turn=49, **options)
    game.world.relations = tuple(replace(each, since=49) for each in game.world.relations)
    game.nation("red").technologies = known
    game.nation("red").stocks["gold"] += gold * 1000
    return game


def in_two_turns(game, kind):
    """A rival's cities recruit by turns."""
    orders = planned(game, kind)
    game.world.turn += 1
    return orders + planned(game, kind)


def queued(game):
    return [key for order in in_two_turns(game, Build) for key in order.items]


def test_machines_are_raised_only_against_walls_and_the_better_once_it_is_known():
    assert "ram" not in queued(at_war(HOME, OPEN, "masonry", "iron_working"))
    assert "ram" in queued(at_war(HOME, WALLED, "masonry", "iron_working"))
    assert "siege_tower" in queued(at_war(HOME, WALLED, "masonry", "construction"))


def test_horse_are_not_raised_against_pikes():
    known = ("iron_working", "chivalry")
    assert "knights" in queued(at_war(HOME, "blue: city 2000 + 600 legion fortified", *known))
    assert set(queued(at_war(HOME, "blue: city 2000 + 600 pikemen fortified", *known))) == {"legion"}


def test_frail_machines_are_given_an_escort():
    home = f"{HOME}, 1500 catapult"
    enemy = "blue: city 2000 + 2500 phalanx fortified"
    assert "phalanx" in queued(at_war(home, enemy, "bronze_working", "mathematics"))


def test_a_city_with_no_better_troops_arms_companies_from_a_preset():
    game = at_war("red: city 6000 + 200 levy fortified", "blue: city 2000 + 600 swordsmen fortified", ruleset="realms")
    game.nation("red").stocks["wood"] = 50_000
    [order] = set(in_two_turns(game, SetArmoury))
    assert order.kit in [preset.kit for preset in game.rules.presets.values()]
    assert "company" in queued(game)


def test_barracks_are_built_ahead_of_the_recruits():
    game = at_war(HOME.replace(" barracks", ""), OPEN, "iron_working")
    assert queued(game)[:2] == ["barracks", "legion"]


def test_a_warlike_leader_builds_an_academy_and_staffs_it():
    game = at_war(HOME.replace("6000", "8000"), "blue: city 2000", "philosophy")
    game.nation("red").civilization = "aztecs"
    assert "academy" in queued(game)
    game.city("F2").buildings += ("academy",)
    assert planned(game, SetJobs) == [SetJobs(game.at("F2"), (Post("militia", 300),))]


def test_a_city_in_the_rear_rallies_its_recruits_at_the_front_until_the_war_ends():
    game = at_war(HOME, OPEN, "iron_working", drawing=BORDER.replace("f . . . f R", "f C . . f R"), C=HOME)
    assert set(in_two_turns(game, Rally)) == {Rally(game.at("B2"), game.at("F2"))}
    game.city("B2").rally, game.world.relations, game.world.turn = game.at("F2"), (), 58
    assert planned(game, Rally) == [Rally(game.at("B2"))]


def test_spare_gold_upgrades_and_refills():
    for kind, troops, known in ((Upgrade, "200 phalanx", ["gunpowder"]), (Refill, "130 phalanx", [])):
        home = f"red: city 6000 + {troops} fortified"
        assert planned(at_war(home, OPEN, *known, gold=500), kind) == [kind(1)]
        assert planned(at_war(home, OPEN, *known), kind) == []


def test_a_commander_is_appointed_and_fortifies_the_front():
    assert planned(at_war(gold=500), Appoint | Entrench) == [Appoint(1), Entrench(1)]
    assert planned(at_war(), Appoint | Entrench) == []


def test_a_commander_marches_with_the_host_and_the_guard_stays():
    game = at_war(f"{HOME}, 1500 legion tactics=3")
    play(game, 1)
    armies = game.nation("red").armies.values()
    assert [(army.task, army.soldiers) for army in armies if not army.commander] == [(Task.FORTIFY, 200)]
    assert game.army("red").tile != game.at("F2")


def test_doctrine_and_captives_follow_the_temper():
    chosen = {}
    for leader in ("aztecs", "babylonians"):
        game = at_war(doctrine="chosen")
        game.nation("red").civilization = leader
        chosen[leader] = {order.policy: order.value for order in planned(game, SetPolicy) if order.policy != "focus"}
    assert chosen == {
        "aztecs": {"doctrine": "specialists", "captives": "on", "victory": "vassalage"},
        "babylonians": {"doctrine": "everyone"},
    }


def test_a_mild_leader_frees_captives_in_peace_and_a_harsh_one_keeps_them():
    for leader, freed in (("babylonians", [Release(2)]), ("aztecs", [])):
        game = scenario(BORDER, R=HOME, B=OPEN)
        game.nation("red").civilization, game.nation("red").captives = leader, {2: 500}
        assert planned(game, Release) == freed


def test_people_are_ransomed_with_gold_that_can_be_spared():
    for gold, orders in ((500, [Ransom(2)]), (0, [])):
        game = at_war("red: city 6000 + 100 phalanx fortified", gold=gold)
        game.nation("blue").captives = {1: 1000}
        assert planned(game, Ransom) == orders


def test_no_troops_are_raised_without_a_turns_wages_in_the_store():
    game = at_war(HOME, OPEN, "iron_working")
    assert "legion" in queued(game)
    game.nation("red").stocks["gold"] = 0
    assert "legion" not in queued(game)


def test_troops_who_cannot_be_paid_are_disbanded_before_they_desert():
    game = scenario(BORDER, R="red: city 1000 + 6000 legion elite fortified", B=OPEN, turn=50)
    game.nation("red").stocks["gold"] = 500_000
    assert planned(game, Disband) == []
    game.nation("red").stocks["gold"] = 0
    assert planned(game, Disband) == advised(game, Disband) == [Disband(2)]


def test_a_nation_that_has_offered_peace_goes_on_arming():
    game = at_war(HOME, OPEN, "iron_working")
    game.play(red=[Propose(game.id("blue"), Deal(Stance.PEACE))])
    assert "legion" in queued(game)
