"""Sieges: hunger, the city's clock, assaults, relief and war machines."""

import pytest

from hegemon_engine.model.armies import Halt, March, Merge, Task
from hegemon_engine.model.battle import CityCaptured
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.model.production import Build, Built, Buy
from hegemon_engine.model.recruiting import Refill
from hegemon_engine.model.sieges import Besiege, Besieged, SiegeLifted
from hegemon_engine.rules.draft import draft_of
from tests.support.asking import previewed, refused
from tests.support.scenario import scenario

WAR = ("red", "blue")
CITY = 2
"""The tile C1."""


def gates(besiegers="400 legion", city="city 3000 city_walls + 200 phalanx fortified", **terms):
    """Both sides have the stores to keep their troops, so only the siege thins them."""
    game = scenario(
        "1 . R C . . . . D", R=f"red: {besiegers}", C=f"blue: {city}", D="blue: city 1000", **{"at_war": WAR} | terms
    )
    return provisioned(game)


def provisioned(game):
    for nation in game.world.players():
        nation.stocks |= {"food": 900_000, "gold": 900_000}
    return game


def besieged_for(turns, game, *armies):
    game.play(red=[Besiege(number, CITY) for number in armies or (1,)])
    for _ in range(turns - 1):
        game.play()
    return game


def test_a_siege_starves_a_fifth_of_the_garrison_each_turn_and_both_sides_are_told():
    game = gates()

    turns = [game.play(red=[Besiege(1, CITY)]), game.play(), game.play()]

    assert [(event.turns, event.starved, set(event.to)) for turn in turns for event in turn.of(Besieged)] == [
        (1, ((2, 40),), {1, 2}),
        (2, ((2, 32),), {1, 2}),
        (3, ((2, 25),), {1, 2}),
    ]
    assert (game.army("blue").soldiers, game.where("red")) == (103, "B1")
    assert not any(turn.battles for turn in turns)


@pytest.mark.parametrize(("fog", "public"), [("rumour", True), ("dark", False)])
def test_the_start_and_the_lifting_of_a_siege_are_public_except_in_the_dark(fog, public):
    game = gates(fog=fog)

    turns = [game.play(red=[Besiege(1, CITY)]), game.play(), game.play(red=[Halt(1)])]

    news = [event for turn in turns for event in turn.of(Besieged | SiegeLifted)]
    assert [event.public for event in news] == [public, False, public]


def test_besiegers_march_up_to_the_city_and_assault_it_in_the_turn_foretold():
    game = scenario("1 R . . . . . C", R="red: 400 legion", C="blue: city 3000 + 100 phalanx", at_war=WAR)
    order = Besiege(1, game.at("G1"))
    foretold = previewed(provisioned(game), order).done

    turns = [game.play(red=[order]), *(game.play() for _ in range(4))]

    assert [number for number, turn in enumerate(turns, start=1) if turn.battles] == [foretold] == [5]


def test_after_three_turns_the_assault_is_automatic():
    game = besieged_for(3, gates("900 legion"))

    turn = game.play()

    assert (len(turn.battles), game.city("C1").owner, game.city("C1").siege) == (1, game.id("red"), 0)
    assert (game.where("red"), game.army("red").task) == ("C1", Task.HOLD)


def test_a_siege_cannot_be_drawn_out_past_its_three_turns():
    game = besieged_for(3, gates())

    assert (
        refused(game, Besiege(1, CITY)) == "The siege of Tenochtitlan has run its 3 turns. Assault it, or march away."
    )


@pytest.mark.parametrize("turns", [1, 3])
def test_besiegers_ordered_away_make_no_assault_and_the_siege_is_lifted(turns):
    game = besieged_for(turns, gates())

    turn = game.play(red=[March(1, game.at("A1"))])

    assert (turn.battles, len(turn.of(SiegeLifted)), game.city("C1").siege) == ([], 1, 0)


def test_a_failed_assault_ends_the_siege():
    game = besieged_for(1, gates("100 legion"))

    turn = game.play(red=[March(1, CITY)])

    assert (len(turn.battles), len(turn.of(SiegeLifted)), game.city("C1").owner) == (1, 1, game.id("blue"))


def test_an_early_assault_is_one_battle_for_all_sent_in_from_beside_the_city_whatever_their_speed():
    game = besieged_for(1, gates("300 legion + 100 ram + 200 horsemen"), 1, 2)

    (battle,) = game.play(red=[March(number, CITY) for number in (1, 2, 3)]).battles

    assert battle.sides[0].troops == (("horsemen", 200), ("legion", 300), ("ram", 100))


def test_the_clock_belongs_to_the_city_so_changing_besiegers_does_not_reset_it():
    game = besieged_for(2, gates("400 legion + 900 legion"))

    assert previewed(game, Besiege(2, CITY)).done == 4
    (event,) = game.play(red=[March(1, game.at("A1")), Besiege(2, CITY)]).of(Besieged)

    assert event.turns == 3
    assert game.play().of(CityCaptured)


def test_an_army_that_comes_up_when_the_clock_has_run_joins_the_assault():
    game = besieged_for(3, gates("200 legion + 300 legion"))

    (battle,) = game.play(red=[Besiege(2, CITY)]).battles

    assert battle.sides[0].troops == (("legion", 500),)


def test_besiegers_merged_into_an_idle_army_keep_up_the_siege():
    game = besieged_for(1, gates("400 legion + 100 ram"))

    game.play(red=[Merge(1, 2)])

    assert game.city("C1").siege == 2


def test_too_few_cannot_shut_a_city_in_and_are_warned_before_and_told_after():
    game = gates("99 legion")

    warning = previewed(game, Besiege(1, CITY)).warning
    turn = game.play(red=[Besiege(1, CITY)])

    assert warning == "It takes 100 soldiers to shut Tenochtitlan in, and you are sending 99."
    assert turn.failures == ["Army 1 is too weak to shut Tenochtitlan in. Send 1 more."]
    assert (game.city("C1").siege, game.army("blue").soldiers) == (0, 200)


def test_a_guest_at_peace_with_the_besiegers_is_neither_counted_nor_starved():
    game = gates("100 legion", "city 3000 + 100 phalanx + green: 900 phalanx", allied=("blue", "green"))

    besieged_for(1, game)

    assert (game.army("blue").soldiers, game.army("green").soldiers) == (80, 900)


def test_a_besieged_city_neither_buys_nor_recruits_nor_refills_until_the_siege_is_lifted():
    game = besieged_for(1, gates())
    game.city("C1").progress = 50_000

    def raised(turn):
        return [event.item for event in turn.of(Built) if event.city == CITY and event.item in game.rules.troops]

    assert "is besieged" in refused(game, Buy(CITY, "barracks"), colour="blue")
    assert "is besieged" in refused(game, Refill(1), colour="blue")
    assert raised(game.play(blue=[Build(CITY, ("warrior",))])) == []
    assert "warrior" in raised(game.play(red=[Halt(1)]))


def test_relief_fights_before_the_assault_and_the_garrison_sallies_to_help_it():
    game = scenario(
        """
        1  . R C . . . . D
        2   H ~ ~ ~ ~ ~ ~ ~
        """,
        R="red: 800 legion",
        C="blue: city 3000 + 500 legion fortified",
        D="blue: city 1000",
        H="blue: 600 legion",
        at_war=WAR,
    )
    besieged_for(3, provisioned(game))

    turn = game.play(blue=[March(2, game.at("B1"))])

    (battle,) = turn.battles
    assert (battle.tile, battle.sides[0].troops) == (game.at("B1"), (("legion", 600 + 256),))
    assert (game.where("blue", 1), game.where("blue", 2), len(turn.of(SiegeLifted))) == ("C1", "B1", 1)


def test_a_garrison_sallies_for_an_allys_relief_too_and_stays_in_its_city():
    game = scenario(
        "1 G R C . . . . D",
        G="green: 300 legion",
        R="red: 800 legion",
        C="blue: city 3000 + 100 legion fortified",
        D="blue: city 1000",
        at_war=[WAR, ("red", "green")],
        allied=("blue", "green"),
    )
    besieged_for(1, provisioned(game))

    (battle,) = game.play(green=[March(1, game.at("B1"))]).battles

    attackers = {game.colour(side.nation): side.troops for side in battle.sides if side.attacking}
    assert (attackers, game.where("blue")) == ({"green": (("legion", 300),), "blue": (("legion", 80),)}, "C1")


def test_besiegers_who_beat_off_relief_must_still_assault_when_the_clock_has_run():
    game = scenario(
        "1 H R C . . . . D",
        H="blue: 150 legion",
        R="red: 800 legion",
        C="blue: city 3000 + 100 phalanx fortified",
        D="blue: city 1000",
        at_war=WAR,
    )
    besieged_for(3, provisioned(game))

    relief, assault = game.play(blue=[March(1, game.at("B1"))]).battles

    assert (relief.tile, relief.rounds > 0, assault.tile) == (game.at("B1"), True, CITY)


def test_a_peace_ends_a_siege_and_stops_its_assault_and_both_are_told():
    game = besieged_for(1, gates())

    turn = game.play(red=[March(1, CITY), Propose(2, Deal(Stance.PEACE))], blue=[Propose(1, Deal(Stance.PEACE))])

    assert (turn.battles, game.army("red").task, game.city("C1").siege) == ([], Task.HOLD, 0)
    assert "Army 1 gave up the siege of Tenochtitlan: the Aztecs are not your enemies." in turn.failures
    assert {event.to for event in turn.of(OrderFailed)} == {(1,), (2,)}


def test_equal_allies_leave_a_city_to_the_one_that_besieged_it_longer():
    for secret in range(6):
        game = scenario(
            "1 . R C . G . . D",
            R="red: 100 legion",
            C="blue: city 3000",
            G="green: 100 legion",
            D="blue: city 1000",
            at_war=[WAR, ("green", "blue")],
            allied=("red", "green"),
            secret=bytes([secret]),
        )
        game.city("C1").siege = 2
        provisioned(game).play(red=[Besiege(1, CITY)], green=[Besiege(1, CITY)])

        (capture,) = game.play().of(CityCaptured)

        assert capture.taker == game.id("red")


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
@pytest.mark.parametrize("machine", ["ram", "ballista", "catapult", "siege_tower", "trebuchet"])
def test_each_war_machine_cuts_the_walls_and_cuts_deeper_after_a_siege(ruleset, machine):
    def cut(turns):
        game = gates(f"100 {machine}", "city 3000 city_walls + 1000 pikemen", ruleset=ruleset)
        game.city("C1").siege = turns
        (battle,) = game.play(red=[March(1, CITY)]).battles
        return -dict(battle.sides[1].lines)["Walls breached by machines"]

    assert 0 < cut(0) < cut(1) == pytest.approx(2 * cut(0), rel=0.02)


def hill_fort(army, secret=0):
    city = "city 3000 city_walls + 200 phalanx fortified on hills"
    return gates(army, city, secret=bytes([secret]), doctrine="chosen")


def takings(army, order, secrets=40):
    taken = 0
    for secret in range(secrets):
        game = hill_fort(army, secret)
        turn = game.play(red=[order(1, CITY)])
        while not turn.battles:
            turn = game.play()
        taken += game.city("C1").owner == game.id("red")
    return 100 * taken // secrets


def test_an_ancient_army_takes_a_walled_hill_city_by_siege_and_ram_and_not_by_a_rush():
    troops = hill_fort("100 legion").rules.troops
    assert 2 * troops["ram"].cost["production"] == troops["legion"].cost["production"], "the two armies cost the same"

    assert takings("400 legion, 200 ram", Besiege) >= 90
    assert takings("500 legion", March) == takings("400 legion, 200 ram", March) == 0


@pytest.mark.parametrize("army", ["500 legion", "200 legion, 200 ram"])
def test_a_sieges_preview_gives_the_odds_of_the_assault_that_will_end_it(army):
    game = hill_fort(army)
    foretold = previewed(game, Besiege(1, CITY)).odds

    on_the_day = previewed(besieged_for(3, game), March(1, CITY)).odds

    assert 10 < on_the_day < 90
    assert foretold == pytest.approx(on_the_day, abs=5)


def test_the_odds_of_the_forced_assault_count_the_whole_camp():
    apart, together = hill_fort("200 legion + 200 ram"), hill_fort("200 legion, 200 ram")

    shown = [previewed(game, March(1, CITY)).odds for game in (besieged_for(3, apart, 1, 2), besieged_for(3, together))]

    assert shown[0] == shown[1] > 0


@pytest.mark.parametrize(
    ("army", "label", "reason"),
    [
        ("100 legion", "D1", "You know of no foreign city at D1. Only a city can be besieged: march on an army."),
        ("100 legion", "A9", "Washington is your own city. March there instead."),
        ("1000 settler", "C1", "Only soldiers lay a siege, and Settler 1 has none."),
    ],
)
def test_an_impossible_siege_is_refused(army, label, reason):
    game = gates(army)

    assert refused(game, Besiege(1, game.at(label))) == reason


def test_a_siege_needs_a_war():
    assert refused(gates(at_war=()), Besiege(1, CITY)).endswith("who hold Tenochtitlan. A siege needs a war.")


@pytest.mark.parametrize(("pause", "starves"), [(1, False), (7, False), (8, True)])
def test_a_siege_lifted_and_laid_again_starves_nobody_until_the_city_has_restocked(pause, starves):
    game = besieged_for(3, gates())
    for _ in range(pause):
        game.play(red=[Halt(1)])

    (event,) = game.play(red=[Besiege(1, CITY)]).of(Besieged)

    assert bool(dict(event.starved)[game.id("blue")]) == starves


def test_a_handful_cannot_shut_in_a_great_city_though_it_has_no_garrison():
    game = gates("199 warrior", "city 8000")

    assert "It takes 200 soldiers" in previewed(game, Besiege(1, CITY)).warning
    assert not game.play(red=[Besiege(1, CITY)]).of(Besieged)


def test_the_odds_count_the_armies_whose_marches_end_in_the_same_tick_and_no_others():
    game = scenario(
        "1 F R . B",
        F="red: 900 legion",
        R="red: 100 legion + 100 legion + 100 legion",
        B="blue: 300 phalanx",
        at_war=WAR,
    )
    late, *together = (March(number, game.at("D1")) for number in (1, 2, 3, 4))

    assert previewed(game, late, together[0]).odds < 5
    assert previewed(game, *together).odds > 95
    assert game.play(red=together).battles[0].sides[0].fate == "won"


@pytest.mark.parametrize(("newcomers", "fortified"), [(100, True), (300, False)])
def test_a_garrison_stays_fortified_unless_the_newcomers_merged_into_it_outnumber_it(newcomers, fortified):
    game = scenario("1 R . .", R=f"red: city 3000 + 200 phalanx fortified + {newcomers} phalanx")

    assert draft_of(game.view("red"), [Merge(2, 1)]).view.armies[1].fortified is fortified


def test_troops_still_aboard_beside_the_city_lay_no_siege():
    game = scenario("1 . S C . . . . D", S="red: 400 transport", C="blue: city 3000", D="blue: city 1000", at_war=WAR)
    troops = gates().army("red")
    troops.id, troops.aboard, troops.task, troops.target = 2, 1, Task.BESIEGE, CITY
    game.nation("red").armies[2], game.nation("red").next_army = troops, 3

    turn = provisioned(game).play()

    assert (turn.of(Besieged), game.city("C1").siege, game.army("red", 2).aboard) == ([], 0, 1)
    assert ["A siege is laid from the land" in reason for reason in turn.failures] == [True]
