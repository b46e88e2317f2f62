"""Levy, professionals and elites, and what the armoury makes them cost."""

import pytest

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.cities import Post, SetJobs
from hegemon_engine.model.production import Build, Built, Buy
from hegemon_engine.model.recruiting import SetArmoury
from hegemon_engine.rules.governor import best_guard
from hegemon_engine.rules.soldiers import tier_of
from hegemon_engine.ruleset.kits import Kit
from tests.support.peace import CALM, CALM_REALMS, PLENTY, accounts, outlook, stock, teach, told, town

LEVY, PROFESSIONAL, ELITE = CALM.tiers
STAFFED = f"barracks academy militia={ELITE.staff}"
HOARD = 100_000 * UNIT


def raised(game, *items, orders=()):
    """The last regiment of a queue that has all the work it needs, and the work and materials that the queue took."""
    game.city("C3").progress = HOARD
    before = outlook(game)
    turn = game.play(red=[*orders, Build(game.at("C3"), items)])
    assert (turn.failures, len(told(turn, Built))) == ([], len(items))
    spent = {key: -accounts(turn).stocks[key] for key in ("iron",) if key in game.rules.stocks}
    work = HOARD + before.output.net[game.rules.cities.work].total - game.city("C3").progress
    return game.army("red").regiments[-1], spent | {"work": work}


def tier(game, regiment):
    return tier_of(game.rules, game.rules.troops[regiment.troop], regiment.tier).name


@pytest.mark.parametrize(("rules", "troop"), [(CALM, "warrior"), (CALM_REALMS, "company")], ids=["epochs", "realms"])
@pytest.mark.parametrize(
    ("has", "training"),
    [
        ("", "Levy"),
        ("camp", "Levy"),
        ("barracks", "Professional"),
        ("fort", "Professional"),
        (f"barracks militia={ELITE.staff}", "Professional"),
        (f"barracks academy militia={ELITE.staff - 1}", "Professional"),
        (STAFFED, "Elite"),
    ],
)
def test_a_city_raises_the_best_that_it_has_a_school_and_a_staff_for(rules, troop, has, training):
    game = town(f"4000 {has}", ruleset=rules)
    assert tier(game, raised(game, troop)[0]) == training


def test_soldiers_come_out_of_the_people():
    raised(game := town(), "warrior", "company")
    assert (game.city("C3").people, game.army("red").soldiers) == (3800, 200)


def test_in_epochs_professionals_start_as_veterans():
    assert [raised(town(f"4000 {has}"), "warrior")[0].veteran for has in ("", "barracks")] == [False, True]


def test_in_realms_the_printed_troops_need_barracks_or_a_commanders_and_levy_is_always_levy():
    game = town("4000 camp", ruleset=CALM_REALMS)
    assert "needs Barracks" in game.play(red=[Build(game.at("C3"), ("pikemen",))]).failures[0]
    game = town("4000 field_barracks", ruleset=CALM_REALMS)
    assert tier(game, raised(game, "pikemen")[0]) == "Professional"
    game = town(f"4000 {STAFFED}", ruleset=CALM_REALMS)
    assert tier(game, raised(game, "levy")[0]) == "Levy"


def test_elites_take_more_work_and_settlers_are_never_elite():
    def work(has, troop):
        return raised(town(f"4000 {has}"), troop)[1]["work"]

    assert work(STAFFED, "warrior") == work("barracks", "warrior") * ELITE.work // 100
    assert work(STAFFED, "settler") == work("", "settler")


def test_troops_that_follow_their_school_in_one_turn_pay_for_its_training():
    school = CALM.buildings["barracks"].cost["production"] * UNIT
    (late, together), (early, alone) = raised(town(), "barracks", "company"), raised(town("4000 barracks"), "company")
    assert (late, together["work"]) == (early, school + alone["work"])


def governed(has, rules=CALM, focus="balanced"):
    game = town(f"4000 {has}", ruleset=rules)
    game.city("C3").posts, game.city("C3").focus = (), focus
    return game


@pytest.mark.parametrize("rules", [CALM, CALM_REALMS], ids=["epochs", "realms"])
@pytest.mark.parametrize("focus", CALM.focuses)
def test_a_governor_of_any_focus_staffs_an_academy_and_its_elites_follow(rules, focus):
    game = governed("barracks academy", rules, focus)
    game.play()
    assert game.city("C3").militia >= ELITE.staff
    game.city("C3").progress = HOARD
    game.play(red=[Build(game.at("C3"), ("company",))])
    assert tier(game, game.army("red").regiments[0]) == "Elite"


def test_a_governor_hires_no_staff_without_an_academy_or_the_gold_for_all_or_against_orders():
    plain, poor, told_not = governed("barracks"), governed("barracks academy"), governed("barracks academy")
    stock(poor, gold=0.2)
    plain.play()
    poor.play()
    told_not.play(red=[SetJobs(told_not.at("C3"), (Post("militia", 0),))])
    assert [game.city("C3").militia for game in (plain, poor, told_not)] == [0, 0, 0]


def points(rules, kit):
    pieces = [table[getattr(kit, part)] for part, table in rules.gear.items()]
    return sum(piece.cost for piece in pieces), sum(piece.training for piece in pieces)


@pytest.mark.parametrize("preset", CALM.presets)
@pytest.mark.parametrize(("has", "training"), [("", LEVY), ("barracks", PROFESSIONAL), (STAFFED, ELITE)])
def test_a_company_costs_its_gear_and_the_time_that_its_training_gives_to_it(preset, has, training):
    game, kit, law = town(f"4000 {has}"), CALM.presets[preset].kit, CALM.kits
    teach(game, "red", *law.requires.values())
    regiment, spent = raised(game, "company", orders=[SetArmoury(game.at("C3"), kit)])
    cost, time = points(CALM, kit)
    men = CALM.troops["company"].cost["production"] * UNIT * training.work // 100
    gear, drill = cost * milli(law.price["production"]), time * milli(law.training_work) * training.drill // 100
    assert (spent["work"], regiment.kit.armour or "none") == (men + gear + drill, kit.armour)


def test_in_realms_gear_takes_iron_from_the_store_and_the_queue_waits_for_it():
    kit = CALM_REALMS.presets["men_at_arms"].kit
    rich, poor = (town("4000 blacksmith", ruleset=CALM_REALMS) for _ in range(2))
    forged = points(CALM_REALMS, kit)[0] - CALM_REALMS.shields[kit.shield].cost
    iron = forged * milli(CALM_REALMS.kits.prices["blacksmith"]["iron"])
    assert raised(rich, "company", orders=[SetArmoury(rich.at("C3"), kit)])[1]["iron"] == iron
    stock(poor, iron=0)
    poor.city("C3").progress = HOARD
    assert not poor.play(red=[SetArmoury(poor.at("C3"), kit), Build(poor.at("C3"), ("company",))]).of(Built)
    assert "more iron" in outlook(poor).making.waiting


def test_a_named_troop_takes_the_armourys_armour_and_keeps_its_own_weapon():
    game = town()
    regiment, spent = raised(game, "warrior", orders=[SetArmoury(game.at("C3"), Kit(weapon="bow", armour="light"))])
    gear = CALM.armours["light"].cost * milli(CALM.kits.price["production"])
    assert (regiment.kit, spent["work"]) == (Kit(armour="light"), raised(town(), "warrior")[1]["work"] + gear)


def test_buying_pays_for_the_kit_too():
    def paid(kit):
        game = town()
        turn = game.play(red=[SetArmoury(game.at("C3"), kit), Buy(game.at("C3"), "company")])
        return PLENTY * UNIT + accounts(turn).stocks["gold"] - game.nation("red").stocks["gold"]

    assert paid(Kit(armour="light")) > paid(Kit())


def test_a_governor_raises_no_guard_whose_kit_the_store_cannot_pay_for():
    game = town("4000 blacksmith", ruleset=CALM_REALMS)
    game.city("C3").armoury = Kit(armour="heavy")
    stock(game, iron=0)
    assert best_guard(game.view("red"), game.city("C3"), {"blacksmith"}) is None


def test_a_besieged_city_recruits_nobody():
    game = town()
    game.city("C3").siege, game.city("C3").progress, game.city("C3").queue = 1, HOARD, ("warrior",)
    assert outlook(game).making.waiting == "the siege to end"
    assert "besieged" in game.play(red=[Buy(game.at("C3"), "company")]).failures[0]
