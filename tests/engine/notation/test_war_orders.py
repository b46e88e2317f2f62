import re

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import Army, March, Patrol, Pillage, Plan, Regiment, Sentry, SetPlan
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.model.commanders import Appoint
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.recruiting import Rally, Refill, SetArmoury, Upgrade
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Board, Disembark, Sortie
from hegemon_engine.notation.reading import read
from hegemon_engine.notation.writing import write
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.ruleset.kits import Kit
from tests.support.samples import ATHENS, F7, K12, ROME, renamed, sample_view
from tests.support.scenario import scenario

VIEW = sample_view()
REALMS = sample_view("realms", ("aldermark", "frosthold"))
SPEARMEN = VIEW.rules.presets["spearmen"].kit

WAYS = {
    Sentry(2): ["s 2", "Army 2: sentry"],
    Patrol(2, F7): ["patrol 2 F7", "patrol 2 between Rome and F7", "patrol 2 from F7 to C3"],
    Pillage(2, ROME): ["pillage 2", "raid here with 2"],
    SetPlan(1, Plan("horse", 20)): [
        "plan 1: horse first, retreat at 20%",
        "set battle plan for army 1: withdraw after 20% losses and attack the knights first",
    ],
    SetPlan(1, Plan(by_hand=True)): ["plan 1 by hand", "army 1: plan manual"],
    SetPlan(1, Plan()): ["plan 1: none", "plan 1: fight to the end"],
    Besiege(2, ATHENS): ["besiege Athens with 2", "lay siege to Athens with army 2", "Army 2: siege Athens"],
    March(2, ATHENS): ["assault Athens with 2"],
    Board(2, 1): ["embark 2 onto 1", "Army 2: board fleet 1", "load fleet 1 with army 2"],
    Disembark(1, K12): ["land fleet 1 at K12", "Fleet 1: unload on K12"],
    Sortie(2, ATHENS): ["bomb Athens with 2", "sortie 2 against Athens"],
    Refill(1): ["reinforce army 1"],
    Upgrade(1): ["Army 1: upgrade"],
    Appoint(1): ["appoint 1", "appoint commander for army 1", "Army 1: appoint a general"],
    SetArmoury(ROME, SPEARMEN): ["armory Rome spearmen", "equip Rome with Spearmen", "Rome: set armoury to spearmen"],
    SetArmoury(ROME, VIEW.rules.presets["men_at_arms"].kit): ["armoury Rome: men at arms"],
    SetArmoury(ROME, replace(SPEARMEN, headgear="helmet")): ["armoury Rome: spearmen with helmets"],
    SetArmoury(ROME, Kit("sword", "heavy", "none", "formation", look="oval")): [
        "armoury Rome: swords, heavy armor, no helmet and oval shields",
        "kit Rome: oval, formation shield, heavy, sword, bare heads",
    ],
    Rally(ROME, F7): ["rally Rome: F7", "Rome: rally at F7", "set rally point for Rome to F7", "rally Rome F7"],
    Rally(None, F7): ["rally F7", "rally at F7", "set rally point to F7"],
    Rally(None, ROME): ["rally Rome", "rally to Rome"],
    Rally(ROME): ["rally Rome: clear"],
    Rally(): ["rally none"],
    Release(2): ["free the Greek captives", "release Greeks", "release prisoners taken from the Greeks"],
    Ransom(3): ["ransom our people from the Zulus"],
    SetPolicy("doctrine", "chosen"): ["doctrine chosen group", "set policy doctrine to A Chosen Group"],
    SetPolicy("captives", "on"): ["captives yes"],
}


@pytest.mark.parametrize(("line", "order"), [(line, order) for order, lines in WAYS.items() for line in lines])
def test_an_order_of_war_is_read_however_people_write_it(line, order):
    assert read(VIEW, line) == order


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("beseige 2 at Athens", "Did you mean besiege?"),
        ("patrol 2 between F7 and K12", "begins where Army 2 stands, at C3"),
        ("plan 1: strike hrose first", "Did you mean Horse?"),
        ("plan 1: horse first, bows first", "one kind of troops"),
        ("plan 1: withdraw", "written like this"),
        ("plan 1: withdraw at 2.5%", "written like this"),
        ("plan 1: withdraw at -20%", "written like this"),
        ("board 2", "written like this: board 2 on fleet 5"),
        ("armoury Rome: bowmne", "Did you mean Bowmen?"),
        ("armoury Rome: sword, helmut", "Did you mean Helmet?"),
        ("armoury Rome: sword, axe", "one weapon"),
        ("armoury Rome: bowmen, raiders", "one preset"),
        ("rally Rmoe to F7", "Did you mean Rome?"),
        ("doctrine specalists", "Did you mean Paid Specialists?"),
        ("ransom captives", "written like this"),
    ],
)
def test_a_wrong_order_of_war_gets_its_reason_and_the_way_out(line, reason):
    assert reason in read(VIEW, line).reason


@pytest.mark.parametrize("view", [VIEW, REALMS], ids=["epochs", "realms"])
def test_every_kit_plan_and_policy_reads_back_as_written(view):
    rules = view.rules
    kits = [Kit(), *(preset.kit for preset in rules.presets.values())]
    kits += [Kit(**{part: key}) for part, table in rules.gear.items() for key in table]
    kits += [Kit(shield=s, look=look) for key, each in rules.shields.items() for look in each.looks for s in (key, "")]
    orders = [SetArmoury(ROME, kit) for kit in kits]
    orders += [SetPlan(1, plan) for plan in (Plan(), Plan(withdraw=10, by_hand=True), *map(Plan, rules.roles))]
    orders += [SetPolicy(policy, value) for policy, values in policy_choices(rules).items() for value in values]
    assert [read(view, write(view, order)) for order in orders] == orders


@pytest.mark.parametrize("name", ["Rome", "All", "Point", "From", "None", "Standard", "Road to Rome", "Against"])
def test_a_city_of_any_name_reads_back_in_an_order_of_war(name):
    view = renamed(VIEW, name, "Antium")
    orders = [Rally(city, tile) for city in (None, ROME) for tile in (None, ROME, F7)]
    orders += [Patrol(2, ROME), SetArmoury(ROME, SPEARMEN), Disembark(1, ROME)]
    assert [read(view, write(view, order)) for order in orders] == orders


def test_an_army_aboard_speaks_for_its_fleet():
    armies = {1: Army(1, 1, F7, (Regiment("trireme", 100),)), 2: replace(VIEW.armies[2], tile=F7, aboard=1)}
    assert read(replace(VIEW, nation=replace(VIEW.nation, armies=armies)), "land 2 at K12") == Disembark(1, K12)


def test_aircraft_told_to_attack_fly_a_sortie_and_otherwise_change_base():
    game = scenario(
        """
           a b c
        1  R . B
        """,
        R="red: city 3000 + 100 bomber",
        B="blue: 100 riflemen",
        at_war=("red", "blue"),
    )
    orders = [read(game.view("red"), line) for line in ("attack C1 with 1", "strike 1 at C1", "fly 1 to B1")]
    assert orders == [Sortie(1, game.at("C1")), Sortie(1, game.at("C1")), March(1, game.at("B1"))]


@pytest.mark.parametrize(
    ("typed", "role"), [("archers", "bow"), ("bowmen", "bow"), ("sarissas", "pike"), ("horse archers", "horse")]
)
def test_a_plan_takes_any_name_for_troops_as_their_role(typed, role):
    assert read(VIEW, f"plan 2: strike {typed} first") == SetPlan(2, Plan(role))


def test_building_a_preset_is_refused_with_two_lines_that_work():
    armoury, build = re.findall("“(.+?)”", read(VIEW, "build Rome: 2 raiders").reason)

    assert read(VIEW, armoury) == SetArmoury(ROME, VIEW.rules.presets["raiders"].kit)
    assert read(VIEW, build).items == ("company",)
