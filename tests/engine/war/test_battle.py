"""Ratings, losses and what a battle leaves behind."""

import pytest
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Healed, March, Regiment, Task
from hegemon_engine.rules.odds import matchup
from hegemon_engine.rules.ratings import attack_rating, defence_rating
from tests.support.battles import EPOCHS, REALMS, WAR, assault, charge, sides, staged
from tests.support.scenario import scenario


@pytest.mark.parametrize(
    ("defender", "rating"),
    [
        ("100 phalanx", 200),
        ("100 phalanx on forest", 300),
        ("100 phalanx on hills", 400),
        ("100 phalanx on mountains", 600),
        ("100 phalanx fortified", 300),
        ("100 phalanx veteran", 300),
        ("city 1000 city_walls + 100 phalanx", 600),
        ("city 1000 city_walls + 100 phalanx veteran fortified on hills", 2700),
        ("1000 settler", 100),
        ("100 warrior + 100 nuclear", 100),
    ],
)
def test_a_defenders_rating_multiplies_every_advantage(defender, rating):
    assert assault("100 legion", defender)[2].rating == rating


def test_in_realms_defence_adds_to_attack():
    _, attacker, defender = assault("100 pikemen", "100 pikemen", ruleset="realms")

    assert (attacker.rating, defender.rating) == (500, 1500)


def test_plain_ratings_count_experience_and_units():
    regiments = [Regiment("legion", 100, veteran=True), Regiment("settler", 1000), Regiment("nuclear", 100)]

    assert (attack_rating(EPOCHS, regiments), defence_rating(EPOCHS, regiments)) == (600, 400)
    assert defence_rating(REALMS, [Regiment("archer", 100)]) == 500


@pytest.mark.parametrize("work", ["city_walls", "moat", "city_towers", "castle"])
def test_each_of_realms_city_works_adds_five_and_turns_an_assault(work):
    _, _, bare = assault("60 swordsmen", "city 1000 + 100 levy", ruleset="realms")
    _, _, sheltered = assault("60 swordsmen", f"city 1000 {work} + 100 levy", ruleset="realms")

    assert (bare.rating, bare.fate) == (400, "retreated")
    assert (sheltered.rating, sheltered.fate) == (900, "won")


def test_a_fortress_doubles_the_defence_and_turns_an_attack():
    _, _, bare = assault("75 legion", "100 phalanx")
    _, _, sheltered = assault("75 legion", "100 phalanx", works={"fortress": "B1"})

    assert (bare.fate, sheltered.rating, sheltered.fate) == ("retreated", 400, "won")


@pytest.mark.parametrize(("attackers", "rating"), [("100 artillery", 200), ("50 artillery, 150 legion", 400)])
def test_artillery_breaches_walls_by_its_share_of_the_attack(attackers, rating):
    assert assault(attackers, "city 1000 city_walls + 100 phalanx")[2].rating == rating


def test_a_nations_attack_bonus_raises_its_rating():
    game = scenario("1 R B", R="red: 100 swordsmen", B="blue: 100 levy", at_war=WAR, ruleset="realms")
    game.nation("red").breakthroughs = ("runed_steel",)

    (battle,) = game.play(red=[March(1, game.at("B1"))]).battles

    assert battle.sides[0].rating == 1100


@pytest.mark.parametrize(
    ("attacker", "rating"),
    [
        ("100 legion", 400),
        ("100 legion fortified on hills", 400),
        ("100 legion veteran", 600),
        ("100 legion elite", 500),
        ("100 legion tactics=5", 460),
        ("100 legion elite tactics=4", 590),
        ("100 legion armour=heavy", 448),
        ("100 legion veteran elite armour=heavy tactics=4", 991),
    ],
)
def test_an_attackers_rating_multiplies_experience_training_kit_and_commander(attacker, rating):
    assert assault(attacker, "100 phalanx")[1].rating == rating


def test_a_commanders_tactics_raise_the_defence_too():
    assert assault("100 legion", "100 phalanx tactics=10")[2].rating == 260


def test_a_report_explains_each_rating_line_by_line():
    _, _, defender = assault("100 legion", "city 1000 city_walls + 100 phalanx veteran fortified on hills")

    assert [amount for _, amount in defender.lines] == [200, 400, 600, 600, 900]
    assert [label.split()[0] for label, _ in defender.lines] == ["Phalanx", "City", "Hills", "Fortified", "Veteran"]


def test_a_report_lists_the_troops_before_what_helps_them():
    _, attacker, _ = assault("100 legion veteran, 100 warrior", "100 phalanx")

    assert attacker.lines == (("Legion", 400), ("Warrior", 100), ("Veteran +50%", 200))


@pytest.mark.parametrize(("raider", "rating"), [("free", 400), ("red", 200)])
def test_the_great_wall_doubles_the_defence_against_barbarians_alone(raider, rating):
    game = scenario(
        "1 R B . . . . C",
        R=f"{raider}: 100 legion",
        B="blue: 100 phalanx",
        C="blue: city 1000 great_wall",
        at_war=WAR,
    )
    raiders = game.army(raider)
    raiders.task, raiders.target, raiders.route = Task.MARCH, game.at("B1"), (game.at("B1"),)

    assert game.play().battles[0].sides[1].rating == rating


def test_ships_in_port_get_nothing_from_walls_or_hills():
    assert assault("100 legion", "city 1000 city_walls + 100 frigate on hills")[2].rating == 200


@pytest.mark.parametrize(
    ("machines", "rating"), [("100 ram", 552), ("300 ram", 456), ("100 siege_tower", 500), ("900 trebuchet", 280)]
)
def test_war_machines_cut_the_bonus_of_walls_up_to_a_limit(machines, rating):
    assert assault(machines, "city 1000 city_walls + 100 phalanx")[2].rating == rating


def test_war_machines_do_nothing_to_hills():
    assert assault("300 ram", "100 phalanx on hills")[2].rating == 400


@pytest.mark.parametrize(("machine", "rating"), [("crossbow", 1970), ("catapult", 1925), ("swordsmen", 2000)])
def test_realms_siege_machines_cut_the_bonus_of_walls(machine, rating):
    assert assault(f"100 {machine}", "city 1000 city_walls + 100 pikemen", ruleset="realms")[2].rating == rating


@pytest.mark.parametrize(
    ("army", "rating"),
    [
        ("100 swordsmen, 10 enchanter", 1000 + 50 + 10 * 20),
        ("100 swordsmen, 100 enchanter", 1000 + 500 + 100 * 20),
        ("100 swordsmen, 300 enchanter", 1000 + 1500 + 100 * 20),
        ("100 enchanter", 500),
    ],
)
def test_one_enchanter_boosts_one_other_soldier_by_twenty(army, rating):
    _, attacker, defender = assault(army, army, ruleset="realms")

    assert attacker.rating == defender.rating == rating


def test_clerics_save_some_of_the_fallen_but_never_all():
    def saved(clerics):
        _, _, side = assault("1500 swordsmen", f"1000 swordsmen, {clerics} cleric", ruleset="realms")
        return side.wounded / (side.wounded + side.killed)

    assert 0.19 < saved(1) < saved(100) - 0.05 < saved(1000) - 0.3
    assert saved(1500) == pytest.approx(0.7, abs=0.01)


def test_each_battle_spends_a_volley_and_an_empty_quiver_looses_none():
    game, _, shot = assault("200 archer loosed=2", "150 swordsmen", ruleset="realms")
    _, _, spared = assault("200 archer loosed=3", "150 swordsmen", ruleset="realms")

    assert shot.fell[0] > 0 == spared.fell[0]
    assert game.army("red").regiments[0].loosed == 3


def test_wizards_never_run_out():
    game, _, shot = assault("100 wizard", "150 swordsmen", ruleset="realms")

    assert shot.fell[0] > 0 == game.army("red").regiments[0].loosed


@pytest.mark.parametrize(("marker", "loosed"), [("city 1000 + ", 0), ("", 3)])
def test_quivers_are_filled_only_in_the_nations_own_land(marker, loosed):
    game = scenario("1 R .", R=f"red: {marker}100 archer loosed=3", ruleset="realms")

    game.play()

    assert game.army("red").regiments[0].loosed == loosed


def test_archers_volley_with_their_attack_value_when_they_defend():
    _, against_archers, archers = assault("100 swordsmen", "200 archer", ruleset="realms")
    _, against_swords, swords = assault("100 swordsmen", "100 swordsmen", ruleset="realms")

    assert archers.rating == swords.rating
    assert archers.killed / 200 < swords.killed / 100
    assert against_archers.killed > against_swords.killed


def test_a_beaten_defender_retreats_and_the_winner_takes_its_tile():
    game, attacker, defender = assault("100 legion", "100 warrior")

    assert (attacker.fate, defender.fate) == ("won", "retreated")
    assert (game.where("red"), game.where("blue")) == ("B1", "C1")


def test_a_beaten_attacker_goes_back_the_way_it_came():
    game, attacker, _ = assault("100 warrior", "150 phalanx")

    assert (attacker.fate, game.where("red"), game.where("blue")) == ("retreated", "A1", "B1")


def test_a_beaten_army_with_nowhere_to_go_surrenders():
    game = scenario("1 R B ~", R="red: 100 legion", B="blue: 100 warrior", at_war=WAR)

    (battle,) = game.play(red=charge(game)).battles

    assert (battle.sides[1].fate, battle.sides[1].killed, game.where("blue")) == ("surrendered", 100, None)


@pytest.mark.parametrize(("warriors", "overrun", "reached"), [(80, True, "D1"), (81, False, "B1")])
def test_odds_of_five_to_one_overrun_without_halting_the_march(warriors, overrun, reached):
    game = scenario("1 R B . .", R="red: 100 legion", B=f"blue: {warriors} warrior", at_war=WAR)
    army = game.army("red")
    army.task, army.target, army.route = Task.MARCH, game.at("D1"), tuple(map(game.at, ("B1", "C1", "D1")))

    (battle,) = game.play().battles

    assert (battle.rounds == 0, game.where("blue") is None, game.where("red")) == (overrun, overrun, reached)
    assert battle.sides[0].killed > 0


def test_after_a_draw_the_defender_stands_and_can_be_reinforced():
    brief = replace(EPOCHS, battle=replace(EPOCHS.battle, rounds=1))
    game = scenario(
        "1 R B H", R="red: 100 legion", B="blue: 200 phalanx", H="blue: 300 phalanx", at_war=WAR, ruleset=brief
    )

    (first,) = game.play(red=charge(game)).battles
    left = game.army("blue").soldiers
    (second,) = game.play(red=charge(game), blue=[March(2, game.at("B1"))]).battles

    assert [side.fate for side in first.sides] == ["stood", "stood"]
    assert second.sides[1].troops == (("phalanx", left + 300),)


@pytest.mark.parametrize(("siege", "sally"), [(1, [200]), (0, [])])
def test_a_besieged_garrison_sallies_to_help_an_allys_relief_and_the_odds_count_it(siege, sally):
    game = scenario(
        "1 R B G",
        R="red: 100 legion",
        B="blue: 300 phalanx",
        G="green: city 1000 + 50 legion",
        at_war=[WAR, ("blue", "green")],
        allied=("red", "green"),
    )
    game.city("C1").siege = siege
    shown, _ = matchup(game.view("red"), game.army("red"), game.at("B1"))

    (battle,) = game.play(red=charge(game)).battles

    assert sorted(side.rating for side in battle.sides if side.attacking) == [*sally, 400]
    assert shown.rating == (400 + sum(sally)) * UNIT
    assert game.where("green") == "C1"


def test_help_that_arrives_with_the_attacker_defends_unfortified():
    game = scenario("1 R B H", R="red: 100 legion", B="blue: 100 phalanx fortified", H="blue: 100 phalanx", at_war=WAR)

    (battle,) = game.play(red=charge(game), blue=[March(2, game.at("B1"))]).battles

    assert battle.sides[1].rating == 300 + 200


@pytest.mark.parametrize(
    ("warriors", "defender", "engaged"),
    [
        (2400, "600 legion", 100),
        (4800, "600 legion", 50),
        (4800, "600 legion on hills", 25),
        (4800, "2400 warrior on hills", 100),
    ],
)
def test_the_ground_limits_how_many_fight_unless_the_enemy_is_half_as_many(warriors, defender, engaged):
    assert assault(f"{warriors} warrior", defender)[1].engaged == engaged


def test_a_giant_army_cannot_overrun_a_pass():
    _, giant, few = assault("20000 warrior", "300 phalanx on mountains")

    assert (giant.fate, few.fate) == ("stood", "stood")


def test_training_steadies_morale():
    morale = [assault(f"100 legion {tier}", "100 phalanx")[1].morale for tier in ("levy", "professional", "elite")]

    assert morale == [32, 35, 43]


def test_a_commanders_reputation_steadies_his_side_and_shakes_the_enemy():
    _, led, awed = assault("100 legion reputation=30", "100 phalanx")

    assert (led.morale, awed.morale) == (35, 29)


def test_a_plan_to_withdraw_gives_ground_early_and_saves_lives():
    _, _, stubborn = assault("150 legion", "200 phalanx")
    _, _, wary = assault("150 legion", "200 phalanx withdraw=5")

    assert (wary.fate, len(wary.fell)) == ("retreated", 2)
    assert wary.killed < stubborn.killed


def test_a_plan_to_strike_a_role_first_shifts_the_enemys_losses_onto_it():
    def left(plan):
        game, *_ = assault(f"150 legion {plan}", "200 phalanx, 200 catapult")
        return {each.troop: each.soldiers for each in game.army("blue").regiments}

    even, aimed = left(""), left("first=machine")

    assert even["catapult"] == even["phalanx"]
    assert aimed["catapult"] < even["catapult"] - 20
    assert aimed["phalanx"] > even["phalanx"]


def test_a_report_names_the_counters():
    game = staged("100 horsemen", "100 pikemen")

    assert game.play(red=charge(game)).battles[0].counters == (("Pikemen", "Horsemen", 200),)


@pytest.mark.parametrize("seed", range(5))
def test_dividing_regiments_differently_changes_nothing(seed):
    whole = assault("100 legion", "170 phalanx", secret=bytes([seed]))
    divided = assault(
        "1 legion + 33 legion + 66 legion", "1 phalanx home=G1, 2 phalanx + 167 phalanx", secret=bytes([seed])
    )

    assert whole[1:] == divided[1:]


@pytest.mark.parametrize("seed", range(3))
def test_dividing_archers_and_magicians_differently_changes_nothing(seed):
    terms = {"ruleset": "realms", "secret": bytes([seed])}
    whole = assault(
        "200 archer, 30 enchanter, 150 catapult", "city 900 moat + 300 pikemen, 40 mage, 90 cleric", **terms
    )
    divided = assault(
        "1 archer, 75 catapult + 199 archer, 29 enchanter + 1 enchanter, 75 catapult",
        "city 900 moat + 7 pikemen, 39 mage, 45 cleric + 293 pikemen + 1 mage, 45 cleric",
        **terms,
    )

    assert whole[1:] == divided[1:]


def test_winners_become_veterans_and_losers_do_not():
    game, winner, loser = assault("100 legion", "100 warrior")

    assert game.army("red").regiments[0].veteran
    assert not game.army("blue").regiments[0].veteran
    assert (winner.promoted, loser.promoted) == (game.army("red").soldiers, 0)


def test_the_wounded_of_earlier_battles_are_lost_with_their_regiment_but_never_counted_among_its_dead():
    *_, defender = assault("900 legion", "167 warrior wounded=129")

    assert (defender.troops, defender.killed, defender.abandoned) == ((("warrior", 167),), 167, 129)


def test_an_overrun_makes_no_veterans():
    game, *_ = assault("100 legion", "1 warrior")

    assert not game.army("red").regiments[0].veteran


def test_missiles_alone_are_overrun_without_a_blow():
    _, attacker, defender = assault("1 warrior", "100 nuclear")

    assert (attacker.killed, defender.fate, defender.killed) == (0, "destroyed", 100)


def test_some_of_the_fallen_are_only_wounded():
    game, _, defender = assault("1000 legion", "1000 phalanx")

    (regiment,) = game.army("blue").regiments
    assert regiment.wounded == defender.wounded == (1000 - regiment.soldiers) // 5
    assert regiment.soldiers + defender.wounded + defender.killed == 1000


def test_a_hospital_saves_more_of_its_defenders():
    _, _, bare = assault("300 swordsmen", "city 1000 + 300 pikemen", ruleset="realms")
    _, _, nursed = assault("300 swordsmen", "city 1000 hospital + 300 pikemen", ruleset="realms")

    assert nursed.killed < bare.killed
    assert nursed.killed + nursed.wounded == bare.killed + bare.wounded


@pytest.mark.parametrize(
    ("marker", "works", "healed"),
    [("city 1000 + ", {}, True), ("", {"fortress": "A1"}, True), ("", {}, False)],
)
def test_the_wounded_heal_in_a_city_or_a_fortress(marker, works, healed):
    game = scenario("1 R .", R=f"red: {marker}80 warrior wounded=20", works=works)

    turn = game.play()

    assert [event.soldiers for event in turn.of(Healed)] == [20] * healed
    assert game.army("red").soldiers == 80 + 20 * healed


def test_healing_takes_a_whole_turn_in_the_city():
    game = scenario("1 R C", R="red: 80 warrior wounded=20", C="red: city 1000")

    assert not game.play(red=[March(1, game.at("B1"))]).of(Healed)
    assert game.play().of(Healed)


def test_nobody_heals_in_the_turn_of_a_battle():
    game, _, defender = assault("100 legion", "city 1000 + 400 phalanx")

    assert game.army("blue").regiments[0].wounded == defender.wounded > 0


def test_the_wounded_of_a_regiment_that_is_wiped_out_are_counted_once():
    game, _, defender = assault("200 legion", "199 phalanx, 1 phalanx wounded=50")

    (regiment,) = game.army("blue").regiments
    assert regiment.wounded == defender.wounded + 50


@pytest.mark.parametrize(
    ("soldiers", "fog", "news"), [(900, "rumour", True), (90, "rumour", False), (900, "dark", False)]
)
def test_a_bloody_battle_is_news_unless_the_world_is_dark(soldiers, fog, news):
    game = staged(f"{soldiers} legion", f"{soldiers} phalanx", fog=fog)

    assert game.play(red=charge(game)).battles[0].public == news


def test_a_line_that_only_some_of_a_side_have_names_its_troops():
    def labels(force):
        return [label.rpartition(" ")[0] for label, _ in sides(force, "100 warrior")[0].lines if "%" in label]

    assert labels("100 company bowmen") == ["Levy training", "Kit"]
    assert labels("100 company spearmen, 100 company bowmen") == [
        f"{cause} of {weapon} Company" for weapon in ("Spear", "Bow") for cause in ("Levy training", "Kit")
    ]
