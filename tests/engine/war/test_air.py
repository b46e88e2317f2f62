"""Sorties, interception, and flights between bases."""

import pytest

from hegemon_engine.model.armies import Arrived, LostAtSea, March, Merge, Regiment, Task
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.transport import Board, Sortie
from hegemon_engine.systems import air
from hegemon_engine.turn import resolve
from tests.support.asking import answer, previewed, refused
from tests.support.battles import LUCKS
from tests.support.scenario import scenario

WAR = ("red", "blue")
TARGET = 3
"""The tile D1."""


def front(wings="100 bomber", target="500 riflemen", base="", far=3, **terms):
    """Red's airfield, the target, and blue's airfield `far` tiles beyond it."""
    return scenario(
        "1 C . . T" + " ." * (far - 1) + " D . . . .",
        C=f"red: city 3000 + {wings}",
        T=f"blue: {target}",
        D=f"blue: city 3000 {base}",
        at_war=WAR,
        **terms,
    )


def losses(battle):
    return [side.killed + side.wounded for side in battle.sides]


def test_a_sortie_strikes_before_anybody_marches_takes_no_ground_and_is_home_again():
    game = front()

    (raid,) = game.play(red=[Sortie(1, TARGET)], blue=[March(1, game.at("E1"))]).battles

    ours, theirs = losses(raid)
    assert (raid.manner, game.where("red"), game.army("red").task, game.where("blue")) == (
        "sortie",
        "A1",
        Task.HOLD,
        "E1",
    )
    assert 0 < ours < theirs < 500


def test_wings_sent_to_one_tile_fly_as_one_raid():
    (raid,) = front("100 bomber + 100 fighter").play(red=[Sortie(1, TARGET), Sortie(2, TARGET)]).battles

    assert raid.sides[0].troops == (("bomber", 100), ("fighter", 100))


def test_bombers_ignore_walls():
    def rating(walls):
        game = front(base=f"{walls} + 100 riflemen")
        return game.play(red=[Sortie(1, game.at("G1"))]).battles[0].sides[1].rating

    assert rating("city_walls") == rating("") == 500


@pytest.mark.parametrize(("far", "busy", "met"), [(10, False, True), (11, False, False), (3, True, False)])
def test_idle_fighters_intercept_a_sortie_within_their_range(far, busy, met):
    game = front(base="+ 100 fighter", far=far)
    (alone,) = front(far=far).play(red=[Sortie(1, TARGET)]).battles

    turn = game.play(red=[Sortie(1, TARGET)], blue=[Sortie(2, 0)] * busy)

    (raid,) = [battle for battle in turn.battles if battle.tile == TARGET]
    assert ((("fighter", 100),) in [side.troops for side in raid.sides]) == met
    assert (losses(raid)[0] > losses(alone)[0] and losses(raid)[1] < losses(alone)[1]) == met


def test_raids_on_each_others_airfields_are_both_flown_at_full_strength():
    game = front(base="+ 100 bomber")

    turn = game.play(red=[Sortie(1, game.at("G1"))], blue=[Sortie(2, 0)])

    assert [raid.sides[0].rating for raid in turn.battles] == [1200, 1200]
    assert game.nation("red").armies == {}


@pytest.mark.parametrize(
    ("wings", "target", "base"),
    [
        ("1000 bomber", "5000 riflemen", ""),
        ("1000 bomber", "6000 riflemen", ""),
        ("1000 bomber", "4000 riflemen fortified", ""),
        ("1000 bomber", "2500 riflemen", "+ 400 fighter"),
        ("1000 bomber", "3000 riflemen", "+ 600 fighter"),
        ("1000 fighter", "2000 riflemen", ""),
    ],
)
def test_a_sorties_odds_are_within_five_points_of_what_happens(wings, target, base, monkeypatch):
    game, raids = front(wings, target, base), []
    preview = previewed(game, Sortie(1, TARGET))
    for luck in LUCKS:
        monkeypatch.setattr(air, "luck_of", lambda _, nation, *__, luck=luck: luck[nation != game.id("red")])
        _, events = resolve(game.world, {game.id("red"): [Sortie(1, TARGET)]}, game.rules)
        raids.append(next(event for event in events if event.kind == "battle"))

    def worn(sides):
        lost = sum(side.rating * (side.killed + side.wounded) / side.troops[0][1] for side in sides)
        return lost / sum(side.rating for side in sides)

    struck, lost = (int(word.strip(",.")) for word in preview.warning.split() if word[0].isdigit())
    assert 5 < preview.odds < 95
    assert preview.odds == pytest.approx(
        100 * sum(worn(raid.sides[1:]) > worn(raid.sides[:1]) for raid in raids) / len(raids), abs=5
    )
    assert lost == pytest.approx(sum(losses(raid)[0] for raid in raids) / len(raids), rel=0.15)
    assert struck == pytest.approx(sum(sum(losses(raid)[1:]) for raid in raids) / len(raids), rel=0.15)
    assert ("Fighters may intercept." in preview.warning) == bool(base)


def test_fighters_out_of_sight_change_no_preview():
    guarded, bare = front(base="+ 300 fighter", fog="dark"), front(fog="dark")

    assert answer(guarded, Sortie(1, TARGET)) == answer(bare, Sortie(1, TARGET))


def test_a_sortie_at_a_city_out_of_sight_has_no_odds_and_reports_an_empty_one():
    game = front(fog="rumour")
    order = Sortie(1, game.at("G1"))

    preview = previewed(game, order)

    assert (preview.odds, preview.warning) == (
        None,
        "Tenochtitlan is out of sight, so its garrison and the odds are unknown.",
    )
    assert game.play(red=[order]).failures == ["Wing 1 found no enemy troops at G1, and flew home."]
    assert game.view("red").land.explored(game.at("G1"))


def test_a_peace_calls_a_sortie_off():
    turn = front().play(red=[Sortie(1, TARGET), Propose(2, Deal(Stance.PEACE))], blue=[Propose(1, Deal(Stance.PEACE))])

    assert (turn.battles, turn.failures) == ([], ["Wing 1 found no enemy troops at D1, and flew home."])


def test_bombers_merged_into_a_fighters_sortie_do_not_gain_its_range():
    game = front("100 fighter + 100 bomber", base="+ 100 riflemen", far=7)

    turn = game.play(red=[Sortie(1, game.at("K1")), Merge(2, 1)])

    assert (turn.battles, turn.failures) == (
        [],
        ["Wing 1 stayed on the ground: K1 is too far for some of its aircraft."],
    )


def task_force(wings="100 bomber"):
    return scenario(
        "1 C ~ S" + " ~" * 12 + " W E F",
        C=f"red: city 3000 + {wings}",
        S="red: 100 carrier",
        W="blue: 300 battleship",
        E="red: 100 riflemen",
        F="red: city 1000",
        at_war=WAR,
    )


def test_aircraft_fly_to_a_carrier_sail_with_it_strike_from_it_and_fly_on_to_a_city():
    game = task_force()

    turn = game.play(red=[March(1, game.at("C1")), March(2, game.at("J1"))])
    assert (game.where("red"), game.army("red").aboard, len(turn.of(Arrived))) == ("J1", 2, 2)

    assert [raid.manner for raid in game.play(red=[Sortie(1, game.at("P1"))]).battles] == ["sortie"]

    game.play(red=[March(1, game.at("R1"))])
    assert (game.where("red"), game.army("red").aboard) == ("R1", None)


def test_aircraft_go_down_with_their_carrier():
    game = task_force()
    game.play(red=[March(1, game.at("C1")), March(2, game.at("O1"))])
    game.army("red", 2).regiments = (Regiment("carrier", 20),)

    turn = game.play(blue=[March(1, game.at("O1"))])

    assert ([loss.troop for loss in turn.of(LostAtSea)], game.where("red")) == (["bomber"], None)


def test_a_wing_that_finds_the_carrier_full_stays_and_is_told():
    game = task_force("500 bomber + 400 bomber")

    turn = game.play(red=[March(1, game.at("C1")), March(2, game.at("C1"))])

    assert {game.where("red", 1), game.where("red", 2)} == {"A1", "C1"}
    assert [failure for failure in turn.failures if "had nowhere to land at C1" in failure]


def test_aircraft_on_the_ground_are_lost_with_their_city():
    game = scenario(
        "1 . C B . . D", C="red: city 1000 + 100 fighter", B="blue: 100 legion", D="red: city 1000", at_war=WAR
    )

    game.play(blue=[March(1, game.at("B1"))])

    assert (game.where("red"), game.city("B1").owner) == (None, game.id("blue"))


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Sortie(1, 15), "P1 is 15 tiles away, and Wing 1 flies sorties of 8. Move it to a nearer base."),
        (Sortie(1, 4), "You know of no enemy at E1. Only those at war with you can be attacked."),
        (Sortie(3, 15), "Army 3 has no aircraft. March to attack."),
        (March(1, 17), "R1 is 17 tiles away, and Wing 1 flies 16 between bases. Go by way of a nearer one."),
        (
            March(1, 1),
            "Aircraft land in your cities, or on a carrier with room, and B1 has neither. To attack it, fly a sortie.",
        ),
        (Board(1, 2), "Aircraft join a carrier by flying to it. Send Wing 1 to C1."),
    ],
)
def test_an_impossible_flight_is_refused_with_the_way_out(order, reason):
    assert refused(task_force(), order) == reason


def test_a_sortie_at_a_city_seen_to_be_empty_is_refused():
    game = front()

    assert (
        refused(game, Sortie(1, game.at("G1"))) == "You see no troops at G1, and aircraft take no city. Send soldiers."
    )


@pytest.mark.parametrize(("target", "veterans"), [("20 warrior", True), ("500 riflemen", False)])
def test_aircraft_that_destroy_their_target_become_veterans(target, veterans):
    game = front(target=target)

    (raid,) = game.play(red=[Sortie(1, TARGET)]).battles

    assert (game.army("red").regiments[0].veteran, bool(raid.sides[0].promoted)) == (veterans, veterans)
