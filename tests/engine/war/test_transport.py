"""Ships and their cargo."""

import pytest

from hegemon_engine.model.armies import Disband, LostAtSea, March, Merge, Pursue, Split, Task
from hegemon_engine.model.settlers import Found
from hegemon_engine.model.transport import Board, Boarded, Disembark, Sortie
from tests.support.asking import answer, previewed, refused
from tests.support.scenario import scenario

WAR = ("red", "blue")


def laden(game, *cargo, fleet=1):
    """Put red armies aboard a fleet, wherever they were drawn."""
    for number in cargo:
        game.army("red", number).aboard, game.army("red", number).tile = fleet, game.army("red", fleet).tile
    return game


def under_way(army, tile):
    """Have an army take its first step, to a neighbour, in the first tick."""
    army.task, army.target, army.route, army.points = Task.MARCH, tile, (tile,), 2400


def drowned(turn):
    return [(loss.troop, loss.soldiers) for loss in turn.of(LostAtSea)]


@pytest.mark.parametrize(
    ("ruleset", "troop", "ship"),
    [("epochs", "legion", "sail"), ("realms", "swordsmen", "trireme"), ("realms", "swordsmen", "frigate")],
)
def test_an_army_boards_crosses_and_lands_in_one_turn(ruleset, troop, ship):
    game = scenario("1 R S ~ ~ . .", R=f"red: 200 {troop}", S=f"red: 100 {ship}", ruleset=ruleset)

    turn = game.play(red=[Board(1, 2), Disembark(2, game.at("E1"))])

    assert (game.where("red", 1), game.army("red", 1).aboard, game.where("red", 2)) == ("E1", None, "D1")
    assert (len(turn.of(Boarded)), turn.failures, game.army("red", 1).task) == (1, [], Task.HOLD)


@pytest.mark.parametrize("water", [7, 8, 9, 10])
def test_a_landing_is_made_in_the_turn_foretold(water):
    game = scenario("1 R S" + " ~" * water + " .", R="red: 100 legion", S="red: 100 sail")
    orders = [Board(1, 2), Disembark(2, water + 2)]
    foretold = previewed(game, *orders).done

    game.play(red=orders)
    if game.army("red").aboard:
        game.play()

    assert (game.army("red").tile, game.world.turn - 1) == (water + 2, foretold)


def test_an_army_marches_to_the_shore_and_boards_when_its_fleet_comes_in():
    game = scenario("1 R . . ~" + " ~" * 10 + " S", R="red: 100 legion", S="red: 100 sail")
    orders = [March(2, game.at("D1")), Board(1, 2)]

    assert previewed(game, *orders).done == 2
    assert (game.play(red=orders).failures, game.where("red"), game.army("red").aboard) == ([], "C1", None)
    assert game.play().of(Boarded) == [Boarded(1, 2, game.at("D1"), to=(1,))]


def test_boarding_needs_the_ship_to_be_there_when_the_tick_ends():
    game = scenario("1 R . S ~ ~", R="red: 100 legion", S="red: 100 sail")

    turn = game.play(red=[Board(1, 2), March(2, game.at("E1"))])

    assert turn.failures == ["Army 1 could not board: Fleet 2 lies at E1, and not alongside."]


def test_an_army_that_has_outgrown_its_berth_on_the_way_is_told():
    game = scenario("1 Q . . S", Q="red: 200 legion + 100 legion", S="red: 100 trireme")

    turn = game.play(red=[Board(1, 3), Merge(2, 1)])

    assert turn.failures == ["Army 1 could not board: Fleet 3 has no room left. Split the army, or send more ships."]


def test_an_army_on_its_way_to_a_fleet_boards_the_one_that_it_merged_into():
    game = scenario("1 R . S", R="red: 100 legion", S="red: 100 sail + 100 sail")

    game.play(red=[Board(1, 2), Merge(2, 3)])

    assert game.army("red").aboard == 3


def test_troops_sailed_into_their_own_port_go_ashore_there():
    game = laden(scenario("1 S ~ C", S="red: 100 sail", C="red: city 1000 + 100 legion"), 2)

    game.play(red=[Disembark(1, game.at("C1"))])

    assert (game.where("red", 1), game.where("red", 2), game.army("red", 2).aboard) == ("C1", "C1", None)


def test_settlers_sail_and_found_a_city_overseas():
    game = scenario("1 R S ~ . .", R="red: 1000 settler", S="red: 100 sail")

    game.play(red=[Board(1, 2), March(2, game.at("C1"))])
    game.play(red=[Found(1, game.at("E1"), "Overseas")])

    assert game.city("E1").name == "Overseas"


def test_a_fleet_waits_for_its_troops_to_wade_ashore_before_it_sails():
    game = laden(scenario("1 ~ ~ S R", S="red: 100 sail", R="red: 100 legion"), 2)

    game.play(red=[March(1, game.at("A1")), March(2, game.at("D1"))])

    assert (game.where("red", 1), game.where("red", 2)) == ("A1", "D1")


def beach(cargo, defenders):
    game = scenario("1 R ~ S B .", R=f"red: {cargo}", S="red: 100 transport", B=f"blue: {defenders}", at_war=WAR)
    return laden(game, 1, 2, fleet=3)


def test_all_the_troops_of_a_landing_attack_together_and_the_preview_counts_them_all():
    game = beach("100 legion + 100 horsemen", "250 warrior")
    order = Disembark(3, game.at("D1"))
    together = scenario("1 R B", R="red: 100 legion, 100 horsemen", B="blue: 450 warrior", at_war=WAR)

    assert (
        0
        < previewed(beach("100 legion + 100 horsemen", "450 warrior"), order).odds
        == previewed(together, March(1, 1)).odds
        < 100
    )
    (battle,) = game.play(red=[order]).battles
    assert (battle.sides[0].rating, game.where("red", 1), game.where("red", 2)) == (600, "D1", "D1")


def test_a_landing_that_is_thrown_back_returns_to_its_ships():
    game = beach("100 legion + 100 legion", "1000 phalanx")

    (battle,) = game.play(red=[Disembark(3, game.at("D1"))]).battles

    assert (battle.sides[0].fate, game.army("red", 1).aboard, game.where("red", 1)) == ("retreated", 3, "C1")


def test_a_failed_landing_with_no_ship_left_surrenders():
    game = scenario(
        "1 R ~ W S B",
        R="red: 200 legion",
        W="blue: 100 battleship",
        S="red: 100 sail",
        B="blue: 1000 phalanx",
        at_war=WAR,
    )
    under_way(laden(game, 1, fleet=2).army("blue"), game.at("D1"))

    turn = game.play(red=[Disembark(2, game.at("E1"))])

    assert [battle.sides[0].fate for battle in turn.battles] == ["won", "surrendered"]
    assert (game.nation("red").armies, drowned(turn)) == ({}, [])


def convoy(ships):
    game = scenario(
        "1 R ~ S W", R="red: 200 legion wounded=10", S=f"red: {ships}", W="blue: 100 battleship", at_war=WAR
    )
    return laden(game, 1, fleet=2)


def test_cargo_does_not_fight_and_goes_down_with_its_ship():
    game = convoy("100 sail")

    turn = game.play(blue=[March(1, game.at("C1"))])

    assert turn.battles[0].sides[1].troops == (("sail", 100),)
    assert (drowned(turn), game.nation("red").armies) == ([("legion", 210)], {})


@pytest.mark.parametrize(("escort", "carrier", "saved"), [("frigate", 3, 400), ("trireme", 2, 300)])
def test_when_a_ship_is_lost_those_left_on_the_tile_save_the_cargo_they_have_room_for(escort, carrier, saved):
    game = scenario(
        "1 R S W E",
        R="red: 400 legion",
        S="red: 110 sail",
        W="blue: 150 ironclad",
        E=f"red: city 1000 + 100 {escort}",
        at_war=WAR,
    )

    turn = laden(game, 1, fleet=2).play(red=[March(2, game.at("C1")), March(3, game.at("C1"))])

    assert (game.where("red", 2), game.where("red", 3)) == ("B1", "D1")
    assert (game.army("red").aboard, game.where("red")) == (carrier, game.where("red", carrier))
    assert (game.army("red").soldiers, drowned(turn)) == (saved, [("legion", 100)] * (saved < 400))


def test_cargo_whose_ship_is_lost_in_port_goes_ashore():
    game = scenario(
        "1 C ~ ~ D", C="red: city 3000 + 100 sail + 100 riflemen", D="blue: city 1000 + 900 bomber", at_war=WAR
    )

    turn = laden(game, 2).play(blue=[Sortie(1, game.at("A1"))])

    assert (game.where("red", 1), drowned(turn)) == (None, [])
    assert (game.where("red", 2), game.army("red", 2).aboard, game.army("red", 2).soldiers) == ("A1", None, 100)


def test_troops_that_landed_in_an_earlier_tick_are_safe_from_the_sinking():
    game = laden(
        scenario("1 R S ~ W", R="red: 200 legion", S="red: 100 sail", W="blue: 100 battleship", at_war=WAR), 1, fleet=2
    )

    turn = game.play(red=[Disembark(2, game.at("A1"))], blue=[March(1, game.at("B1"))])

    assert (game.where("red", 2), game.where("red", 1), drowned(turn)) == (None, "A1", [])


def test_troops_landing_in_a_port_do_not_fight_the_ships_that_leave_it():
    game = scenario(
        "1 R ~ S C",
        R="red: 100 legion",
        S="red: 100 transport",
        C="blue: city 1000 + 100 sail",
        at_war=WAR,
        victory="destruction",
    )
    under_way(laden(game, 1, fleet=2).army("blue"), game.at("C1"))

    turn = game.play(red=[Disembark(2, game.at("D1"))])

    assert [[side.troops for side in battle.sides] for battle in turn.battles] == [
        [(("sail", 100),), (("transport", 100),)]
    ]
    assert game.city("D1").owner == game.id("red")


def test_a_trireme_lost_far_from_the_coast_takes_its_cargo_with_it():
    games = [
        laden(scenario("1 R ~ S ~", R="red: 100 legion", S="red: 100 trireme", secret=bytes([n])), 1, fleet=2)
        for n in range(8)
    ]

    assert {tuple(drowned(game.play())) for game in games} == {(), (("trireme", 100), ("legion", 100))}


@pytest.mark.parametrize(
    ("ship", "wonder", "goal", "warned"),
    [
        ("trireme", "", "M1", "K1"),
        ("trireme", "", "E1", "E1"),
        ("trireme", "", "A1", ""),
        ("trireme", "lighthouse", "E1", ""),
        ("sail", "", "E1", ""),
    ],
)
def test_a_trireme_is_warned_of_a_turn_that_will_end_far_from_the_coast(ship, wonder, goal, warned):
    game = scenario("1 C S" + " ~" * 11 + " .", C=f"red: city 1000 {wonder}", S=f"red: 100 {ship}")

    warning = previewed(game, March(1, game.at(goal))).warning

    assert warning == (warned and f"It ends a turn at {warned}, with no known land beside it, and may sink (50%).")


def harbour():
    return scenario(
        "1 R S T ~ B",
        R="red: 300 legion + 200 legion + 1000 settler",
        S="red: 100 trireme + 100 ironclad + 200 sail",
        T="red: 100 sail",
        B="blue: 100 phalanx",
        at_war=WAR,
    )


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ([Board(1, 4)], "Fleet 4 has room for 2 units, and Army 1 takes 3. Split it, or add ships."),
        ([Board(2, 4), Board(3, 4)], "Fleet 4 has room for 0 units, and Settler 3 takes 1. Split it, or add ships."),
        (
            [Board(1, 5)],
            "Fleet 5 has no ship that can carry Army 1. It takes one of these: Trireme, Sail, Frigate, Transport.",
        ),
        ([March(1, 1)], "Army 1 cannot go to B1: it is water. Order it to board Fleet 4 instead."),
        (
            [Board(2, 4), March(4, 0)],
            "Fleet 4 cannot go to A1: it is land, and none of your ports. Order a landing to put its troops there.",
        ),
        ([Disembark(4, 0)], "Fleet 4 carries no troops. Have an army board it first."),
        ([Board(2, 4), Disembark(4, 3)], "Fleet 4 has nobody who can go ashore at D1. Name a tile of land."),
        ([Board(3, 4), Disembark(4, 4)], "Nobody aboard Fleet 4 can fight for E1. Name a shore with no enemy on it."),
        ([Board(2, 4), Disband(4)], "Army 2 is aboard that fleet. Put it ashore first."),
        (
            [Board(1, 6), Board(3, 6), Split(6, 8, (("sail", 100),))],
            "Fleet 6 would lack room for 1 unit. Add ships, or land some cargo.",
        ),
        ([Split(6, 8, (("sail", 1),))], "A Sail cannot be cut in two. Send whole ships, of 100 each."),
    ],
)
def test_an_impossible_order_at_sea_is_refused_with_the_way_out(orders, reason):
    assert refused(harbour(), *orders) == reason


def test_troops_cannot_hop_along_a_line_of_ships():
    game = laden(harbour(), 2, fleet=4)

    assert refused(game, Board(2, 7)) == "Troops change ships on one tile. Sail Fleet 7 to B1 first."


def test_nobody_sees_cargo():
    empty, full = convoy("100 transport"), convoy("100 transport")
    del empty.nation("red").armies[1]

    assert full.view("blue").foreign_armies == empty.view("blue").foreign_armies


@pytest.mark.parametrize(
    ("drawing", "seen"),
    [("1 R S ~ ~", True), ("1 R ~ S ~", False), ("1 R ~ S G", True)],
    ids=["beside", "apart", "ally"],
)
def test_a_submarine_is_seen_only_from_beside_it(drawing, seen):
    game = scenario(
        drawing,
        R="red: 100 cruiser",
        S="blue: 100 submarine",
        G="green: 100 sail",
        at_war=WAR,
        allied=("red", "green"),
        fog="dark",
    )

    assert (game.id("blue") in [each.owner for each in game.view("red").foreign_armies]) == seen


def test_allies_see_each_others_submarines():
    game = scenario("1 R ~ ~ S", R="red: 100 cruiser", S="blue: 100 submarine", allied=WAR, fog="dark")

    assert [seen.tile for seen in game.view("red").foreign_armies] == [game.at("D1")]


@pytest.mark.parametrize("order", [March(1, 2), March(1, 3), Pursue(1, 2)])
def test_an_unseen_submarine_changes_no_preview_or_refusal(order):
    games = [
        scenario(f"1 R ~ {tile} ~", R="red: 100 cruiser", S="blue: 100 submarine", at_war=WAR, fog="dark")
        for tile in "S~"
    ]

    assert answer(games[0], order) == answer(games[1], order)


def test_a_submarine_shakes_off_a_pursuer_once_it_is_no_longer_beside_it():
    game = scenario("1 R S" + " ~" * 12, R="red: 100 sail", S="blue: 100 submarine", at_war=WAR, fog="dark")
    under_way(game.army("blue"), game.at("C1"))

    game.play(red=[Pursue(1, game.at("B1"))], blue=[March(1, game.at("F1"))])

    assert (game.where("red"), game.army("red").task, game.where("blue")) == ("B1", Task.HOLD, "F1")


def test_those_on_their_way_to_a_fleet_count_against_its_room():
    game = scenario("1 R . . S", R="red: 100 legion + 100 legion + 100 legion", S="red: 100 trireme")
    booked = Board(1, 4), Board(2, 4)

    assert "keeping room for Army 1 and Army 2, which leaves none" in refused(game, *booked, Board(3, 4))
    assert previewed(game, *booked, March(2, game.at("B1")), Board(3, 4)).done
    assert previewed(game, *booked, Board(1, 4)).done
