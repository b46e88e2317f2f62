"""What each piece of gear is good and bad for, as the rules of battle, marching and cost have it."""

import pytest

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import March, Regiment
from hegemon_engine.model.recruiting import SetArmoury
from hegemon_engine.notation.forces import read_force
from hegemon_engine.rules.armies import sight_of
from hegemon_engine.rules.kits import cost_of, recruit_of
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.rules.soldiers import counter, kind_of, worn
from hegemon_engine.ruleset.gear_fit import misfit
from hegemon_engine.ruleset.kits import Kit
from tests.support.armoury import refusal, score
from tests.support.battles import EPOCHS, assault, felled, fought, odds_of, sides
from tests.support.scenario import scenario

MELEE = ("sword", "great_sword", "axe", "mace", "great_axe", "spear", "sarissa")
RANGED = ("javelin", "bow", "composite_bow", "crossbow")
TIERS = ("levy", "professional", "elite")


def force(kit, soldiers=100):
    """A company, of professionals unless told."""
    return f"{soldiers} company {kit}" + ("" if any(tier in kit for tier in TIERS) else " professional")


def kind(kit):
    return kind_of(read_force(EPOCHS, force(kit)).regiments[0])


def profile(kit):
    return sides(force(kit), "1 warrior")[0].contingents[0].profile


def attack(kit):
    return sides(force(kit), "1 warrior")[0].rating


def defence(kit):
    return sides("1 warrior", force(kit))[1].rating


def slain(kit, target):
    """The soldiers whom 100 fell in the first round of melee."""
    return 2 * (felled(force(kit), force(target, 200), stage=1) - felled(force(kit), force(target, 200), stage=0))


def shot(kit, target):
    """The soldiers whom 100 fell with one volley."""
    return 2 * felled(force(kit), force(target, 200), stage=0)


def price(kit):
    """Levy get no drill, so theirs is the cost of the gear alone."""
    return cost_of(EPOCHS, kind(f"{kit} levy"))["production"] - EPOCHS.troops["company"].cost["production"] * UNIT


def drill(kit):
    return cost_of(EPOCHS, kind(kit))["production"] - cost_of(EPOCHS, kind(f"{kit} levy"))["production"]


def gain(weapon, more, less="professional"):
    return attack(f"{weapon} {more}") / attack(f"{weapon} {less}")


def fits(**kit):
    return not misfit(EPOCHS, worn(EPOCHS.troops["company"], Kit(**kit)))


def marched(kit):
    game = scenario("1 R" + " ." * 12, R=f"red: 100 company {kit}")
    game.play(red=[March(1, game.at("M1"))])
    game.play()
    return game.army("red").tile


def test_weapons_and_armour_are_chosen_city_by_city():
    game = scenario("1 A . . . B", A="red: city 3000", B="red: city 3000")

    game.play(red=[SetArmoury(game.at("A1"), Kit("axe", "light")), SetArmoury(game.at("E1"), Kit("bow"))])

    assert [recruit_of(EPOCHS, game.city(at), "company").kit for at in ("A1", "E1")] == [
        Kit("axe", "light"),
        Kit("bow"),
    ]


def test_weight_reduces_walking_speed():
    assert marched("weapon=bow") > marched("professional weapon=sarissa armour=heavy shield=formation")


def test_different_equipment_takes_different_time_to_train():
    assert drill("axe") < drill("sword") < drill("sword heavy armour") < drill("sword heavy armour formation shield")


def test_swords_axes_and_spears_have_bigger_two_handed_versions():
    for small, big in (("sword", "great_sword"), ("axe", "great_axe"), ("spear", "sarissa")):
        assert fits(weapon=small, shield="regular")
        assert not fits(weapon=big, shield="regular")
        assert profile(big).move < profile(small).move


def test_swords_are_fast():
    assert max(MELEE, key=lambda weapon: profile(weapon).move) == "sword"


@pytest.mark.parametrize("armour", ["no armour", "light armour"])
def test_swords_are_lethal_against_the_lightly_armoured(armour):
    assert slain("sword", armour) > 1.3 * max(slain(other, armour) for other in ("axe", "mace", "spear"))


def test_swords_are_easily_trained_and_still_gain_from_higher_training():
    assert drill("sword") < min(drill("great_sword"), drill("sarissa"), drill("bow"))
    assert gain("sword", "levy") >= 0.9
    assert gain("sword", "elite") >= 1.25


def test_large_swords_are_slow_but_even_more_lethal():
    assert profile("great_sword").move < profile("sword").move
    assert slain("great_sword", "axe") > 1.3 * slain("sword", "axe")


def test_large_swords_perform_well_against_armour():
    assert max(MELEE, key=lambda weapon: slain(weapon, "axe heavy armour")) == "great_sword"


@pytest.mark.parametrize("spears", ["spear", "sarissa"])
def test_large_swords_cut_through_spears(spears):
    great = profile("great_sword")

    assert counter(EPOCHS, great, profile(spears), missile=False) >= 1.5 * counter(EPOCHS, great, great, missile=False)
    assert odds_of(force("great_sword"), force(spears)) > 90


@pytest.mark.parametrize("spears", ["spear", "sarissa"])
def test_large_swords_disarm_spearmen(spears):
    great, plain = (counter(EPOCHS, profile(spears), profile(each), missile=False) for each in ("great_sword", "sword"))
    assert great < plain


@pytest.mark.parametrize("weapon", ["great_sword", "great_axe"])
def test_large_swords_and_axes_cannot_be_used_with_shields(weapon):
    assert not fits(weapon=weapon, shield="regular")
    assert not fits(weapon=weapon, shield="formation")


@pytest.mark.parametrize(("large", "small"), [("great_sword", "sword"), ("great_axe", "axe")])
def test_large_swords_and_axes_are_poor_at_parrying(large, small):
    assert defence(large) < defence(small)


def test_large_swords_require_great_training_time():
    assert drill("great_sword") > 2 * max(drill(other) for other in MELEE if other != "great_sword")


@pytest.mark.parametrize("weapon", ["axe", "mace"])
def test_axes_and_maces_are_cheap_and_dangerous_even_to_heavy_armour(weapon):
    assert price(weapon) < price("sword") / 2
    assert slain(weapon, "heavy armour") > 1.5 * max(slain(other, "heavy armour") for other in ("sword", "spear"))


@pytest.mark.parametrize("weapon", ["axe", "mace"])
def test_axes_and_maces_are_easy_to_master_but_not_versatile(weapon):
    assert (gain(weapon, "levy"), drill(weapon)) == (1, min(map(drill, MELEE)))
    assert gain(weapon, "elite tactics 10") < min(gain(other, "elite tactics 10") for other in ("sword", "spear"))
    assert defence(weapon) < min(defence("sword"), defence("spear"))


def test_large_axes_are_cheap_tools():
    assert price("great_axe") < price("sword")


@pytest.mark.parametrize("cover", ["shield", "formation shield", "helmet"])
def test_large_axes_cleave_shields_and_helmets(cover):
    assert slain("great_axe", f"elite {cover}") > slain("great_axe", "elite")
    assert slain("axe", f"elite {cover}") < slain("axe", "elite")


def test_large_axes_are_slow_and_unwieldy():
    assert profile("great_axe").move < profile("great_sword").move


def test_large_axes_take_little_training_to_learn_everything():
    assert (gain("great_axe", "levy"), drill("great_axe")) == (1, min(map(drill, MELEE)))
    assert gain("great_axe", "elite") <= 1.05


def test_spears_are_simple_and_soon_passable():
    assert price("spear") == min(map(price, MELEE))
    assert gain("spear", "levy") >= 0.95
    assert drill("spear") < drill("sword")


def test_spears_benefit_more_from_a_tactician():
    assert gain("spear", "tactics 10") > max(gain(other, "tactics 10") for other in MELEE[:5]) + 0.15


def test_spears_benefit_greatly_from_elite_training():
    assert gain("spear", "elite") > max(gain(other, "elite") for other in MELEE[:5]) + 0.1


def test_sarissas_keep_the_enemy_at_bay():
    assert max(MELEE, key=defence) == "sarissa"
    assert odds_of(force("sword horse"), force("sarissa")) < odds_of(force("sword horse"), force("spear"))


def test_sarissas_benefit_even_more_from_elite_training_and_a_tactician():
    assert gain("sarissa", "elite") > gain("spear", "elite")
    assert gain("sarissa", "tactics 10") > gain("spear", "tactics 10")


def test_sarissas_are_crippled_without_them_and_devastating_with_them():
    assert odds_of(force("sarissa levy"), force("spear levy")) == 0
    for other in ("sword", "axe", "mace", "spear"):
        assert odds_of(force(f"{other} elite tactics 10"), force("sarissa elite tactics 10")) < 15


def test_sarissas_require_a_little_more_training():
    assert drill("spear") < drill("sarissa") < drill("great_sword")


def test_sarissas_are_heavy_and_prey_to_skirmishers():
    assert min(MELEE + RANGED, key=lambda weapon: profile(weapon).move) == "sarissa"
    assert shot("javelin", "sarissa") > 1.3 * shot("javelin", "spear")


@pytest.mark.parametrize("weapon", RANGED[:3])
def test_ranged_weapons_require_more_serious_training(weapon):
    assert drill(weapon) > max(drill(other) for other in ("sword", "axe", "spear"))


@pytest.mark.parametrize("weapon", RANGED)
def test_ranged_soldiers_are_cheap_to_maintain(weapon):
    assert profile(weapon).wage < min(profile(other).wage for other in MELEE)


@pytest.mark.parametrize("weapon", RANGED)
def test_ranged_soldiers_have_limited_ammunition(weapon):
    last = profile(weapon).shots - 1
    volleys = [assault(f"300 company weapon={weapon} loosed={n}", "200 warrior")[2].fell[0] for n in (last, last + 1)]

    assert volleys[0] > 0 == volleys[1]


@pytest.mark.parametrize("weapon", RANGED)
def test_ranged_soldiers_are_useless_in_close_combat(weapon):
    _, spent, _ = assault(f"100 company professional weapon={weapon} loosed=9", "100 company professional")

    assert spent.fate == "retreated"
    assert attack(weapon) <= attack("axe") / 2


def test_ranged_soldiers_retreat_early_and_live_longer():
    lost = fought("100 legion", f"{force('bow')}, {force('axe')}").lost[1]

    assert profile("bow").morale < profile("axe").morale
    assert lost[kind("bow")] < 0.7 * lost[kind("axe")]


def test_javelins_do_not_fly_far_so_their_volley_is_the_smallest():
    assert min(RANGED, key=lambda weapon: sides(force(weapon), "1 warrior")[0].contingents[0].volley) == "javelin"


def test_javelins_are_too_heavy_to_carry_many():
    assert profile("javelin").shots < min(profile(other).shots for other in RANGED[1:])
    assert profile("javelin").move < min(profile(other).move for other in RANGED[1:])


def test_javelins_are_cheap_and_wound_and_pierce_more_than_arrows():
    assert price("javelin") <= price("axe")
    for armour in ("no armour", "light armour", "medium armour", "heavy armour"):
        tells = [counter(EPOCHS, profile(each), profile(armour), missile=True) for each in ("javelin", "bow")]
        assert tells[0] > tells[1]
    assert shot("javelin", "heavy armour") > 3 * shot("bow", "heavy armour")


def test_javelins_take_some_training_but_unskilled_hands_score_hits():
    assert gain("bow", "levy") < 0.8 < gain("javelin", "levy") < 1


def test_bows_range_from_cheap_enough_for_a_horde_to_costly_and_deadly():
    assert price("bow") == min(map(price, MELEE + RANGED))
    assert price("composite_bow") > 5 * price("bow")
    assert shot("composite_bow", "axe") > 1.25 * shot("bow", "axe")


def test_bows_are_hard_to_learn_and_a_lifetime_to_master():
    assert gain("composite_bow", "levy") < gain("bow", "levy") < 0.7
    assert 1.3 < gain("bow", "elite") < gain("composite_bow", "elite")
    assert drill("composite_bow") == max(map(drill, MELEE + RANGED))


def test_elite_sharpshooters_are_a_tacticians_delight_expensive_and_fragile():
    assert gain("composite_bow", "elite tactics 10") == max(gain(each, "elite tactics 10") for each in RANGED)
    assert max(RANGED, key=lambda each: cost_of(EPOCHS, kind(f"{each} elite"))["production"]) == "composite_bow"
    assert odds_of(force("composite_bow elite tactics 5"), force("sword elite tactics 5")) > 80
    assert min(MELEE + RANGED, key=defence) == "composite_bow"


def test_crossbows_make_sharpshooters_of_peasants():
    assert (gain("crossbow", "levy"), drill("crossbow")) == (1, min(map(drill, MELEE + RANGED)))
    assert shot("crossbow levy", "medium armour") > shot("bow", "medium armour")


def test_crossbows_pierce_armour():
    def kept(weapon):
        return shot(weapon, "heavy armour") / shot(weapon, "no armour")

    assert max(RANGED, key=lambda weapon: shot(weapon, "heavy armour")) == "crossbow"
    assert kept("crossbow") > 2 * max(map(kept, RANGED[:3]))


def test_crossbows_are_expensive_and_slow_to_fire():
    assert max(MELEE + RANGED, key=price) == "crossbow"
    assert shot("crossbow", "no armour") < shot("bow", "no armour")


def test_crossbows_require_technology():
    assert refusal(Kit("crossbow"), ()) == "Crossbow needs Engineering. Research that first."
    assert refusal(Kit("crossbow")) is None


def test_there_are_four_classes_of_armour_each_dearer_heavier_and_safer():
    classes = ["no armour", "light armour", "medium armour", "heavy armour"]

    assert len(EPOCHS.armours) == 4
    for measure in (price, lambda each: -profile(each).move, lambda each: -slain("spear", each)):
        assert [measure(each) for each in classes] == sorted({measure(each) for each in classes})


def test_light_armour_is_better_than_nothing_but_not_especially_effective():
    for weapon in MELEE:
        assert 0.75 < slain(weapon, "light armour") / slain(weapon, "no armour") < 1
    assert profile("light armour").move > 0.97 * profile("no armour").move


def test_medium_armour_gives_the_most_protection_for_the_least_encumbrance():
    def worth(armour):
        return (defence(armour) - defence("no armour")) / (profile("no armour").move - profile(armour).move)

    assert max(("light armour", "medium armour", "heavy armour"), key=worth) == "medium armour"


def test_heavy_armour_is_very_expensive():
    assert price("heavy armour") > 2 * price("medium armour")


def test_heavy_armour_severely_limits_the_untrained():
    assert profile("heavy armour levy").move < 0.75 * profile("heavy armour").move
    assert profile("medium armour levy").move == profile("medium armour").move


def test_heavy_armour_is_virtually_impenetrable_to_arrows_and_swords():
    assert shot("bow", "heavy armour") < 0.06 * shot("bow", "no armour")
    assert slain("sword", "heavy armour") < 0.12 * slain("sword", "no armour")


def test_caps_protect_less_than_helmets():
    assert slain("axe", "bare heads") > slain("axe", "cap") > slain("axe", "helmet")


def test_helmets_limit_sight():
    game = scenario("1 R", R="red: 100 company headgear=cap + 100 company headgear=helmet")

    assert [sight_of(EPOCHS, game.army("red", number)) for number in (1, 2)] == [3, 2]


def test_helmets_limit_ranged_accuracy():
    assert shot("bow helmet", "axe") < shot("bow", "axe") <= shot("bow cap", "axe")


def test_there_are_two_kinds_of_shield_with_two_looks_each():
    looks = {key: shield.looks for key, shield in EPOCHS.shields.items() if key != "none"}

    assert [len(each) for each in looks.values()] == [2, 2]
    assert not any(refusal(Kit(shield=key, look=look)) for key, each in looks.items() for look in each)
    assert attack_rating(EPOCHS, [Regiment("company", 100, kit=Kit(shield="regular", look="kite"))]) == attack_rating(
        EPOCHS, [Regiment("company", 100, kit=Kit(shield="regular", look="round"))]
    )


def test_regular_shields_give_some_protection_from_missiles_and_in_the_melee():
    assert (
        0.5 < shot("bow", "shield") / shot("bow", "no shield") < slain("axe", "shield") / slain("axe", "no shield") < 1
    )


def test_regular_shields_take_a_hand():
    assert {each for each in EPOCHS.weapons if fits(weapon=each, shield="regular")} == {
        "sword",
        "axe",
        "mace",
        "spear",
        "javelin",
    }


def test_formation_shields_give_excellent_protection_from_missiles():
    assert shot("bow", "formation shield elite tactics 5") < 0.25 * shot("bow", "elite tactics 5")


def test_formation_shields_go_with_two_handed_spears():
    assert refusal(Kit("sarissa", shield="formation")) is None


def test_formation_shields_make_the_march_slow():
    assert profile("formation shield").move < profile("shield").move * 0.93


def test_formation_shields_need_a_tactician_and_elite_training():
    def advantage(drilled):
        return shot("bow", f"shield {drilled}") / shot("bow", f"formation shield {drilled}")

    assert advantage("professional") <= 1 < advantage("elite") < advantage("elite tactics 5") / 2
    assert advantage("professional tactics 5") < advantage("elite tactics 5") / 2


def test_horses_are_fast_and_ride_down_archers_but_fear_spears():
    assert marched("mount=horse") >= 2 * marched("")
    assert score(EPOCHS, 1, Kit("axe", mount="horse"), Kit("bow")) > 60 > 40 > score(EPOCHS, 1, Kit("axe"), Kit("bow"))
    assert slain("spear", "axe horse") > slain("spear", "axe")


def test_war_machines_come_with_technology():
    assert all(EPOCHS.troops[key].tech for key in ("catapult", "trebuchet", "siege_tower", "ram", "ballista"))
