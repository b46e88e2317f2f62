"""Nuclear strikes."""

from hegemon_engine.core.dice import Dice
from hegemon_engine.model.armies import March, Split, Strike, Task
from hegemon_engine.model.battle import NuclearStrike
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.land import POLLUTED
from hegemon_engine.model.settlers import PeopleSettled
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.strikes import bring_crews_home
from tests.support.scenario import scenario

WAR = ("red", "blue")


def standoff(city="", beside="blue: 300 armor wounded=20"):
    return scenario(
        """
        1  ~ ~ ~ ~ ~ . . .
        2   R ~ ~ ~ B C . F
        3  ~ ~ ~ ~ ~ . . .
        """,
        R="red: city 1000 + 200 nuclear",
        B=beside,
        C=f"blue: city 8000 {city} + 100 riflemen",
        F="blue: 100 armor",
        at_war=WAR,
    )


def polluted(game):
    return [tile for tile, works in enumerate(game.world.land.works) if works & POLLUTED]


def test_a_strike_lands_before_anybody_moves_and_kills_all_armies_on_and_beside_its_target():
    game = standoff()

    turn = game.play(red=[Strike(1, game.at("F2"))], blue=[March(1, game.at("H2"))])

    assert turn.of(NuclearStrike) == [NuclearStrike(1, game.at("F2"), False, 320 + 100 + 4000, to=(1, 2), public=True)]
    assert [game.where("blue", number) for number in (1, 2, 3)] == [None, None, "H2"]
    assert game.city("F2").size == 4
    assert polluted(game)
    assert set(polluted(game)) < set(game.world.grid.neighbours[game.at("F2")])


def test_a_strike_spends_one_unit_whose_crew_goes_home():
    game = standoff()

    turn = game.play(red=[Strike(1, game.at("F2"))])

    assert (game.army("red").soldiers, game.army("red").task) == (100, Task.HOLD)
    assert [(event.city, event.people) for event in turn.of(PeopleSettled)] == [(game.at("A2"), 100)]


def test_a_crew_never_overfills_its_city_but_goes_on_to_the_next_or_scatters():
    game = scenario(
        "1 R . . . D . . B",
        R="red: city 1000 + 100 nuclear home=A1",
        D="red: city 1000",
        B="blue: 100 armor",
        at_war=WAR,
    )
    limit = bonuses_in(game.view("red"), game.city("A1")).value(Stat.SIZE_LIMIT)
    game.city("A1").people, game.city("E1").people = limit - 30, limit - 50
    turn = Turn(game.world, game.world, game.rules, Dice(b"", 1), {}, crews=[game.army("red")])

    bring_crews_home(turn)

    assert (game.city("A1").people, game.city("E1").people) == (limit, limit)
    assert turn.events[-1].reason == "No city had room for 20 of a missile's crew, and they have scattered."


def test_a_crew_split_up_after_the_order_cannot_fire():
    game = standoff()

    turn = game.play(red=[Strike(1, game.at("F2")), Split(1, 2, (("nuclear", 199),))])

    assert not turn.of(NuclearStrike)
    assert "Army 1 held its fire. A weapon takes a crew of 100, and there are 1. Merge them with more." in turn.failures


def test_part_of_a_unit_cannot_strike():
    game = standoff()

    turn = game.play(red=[Split(1, 2, (("nuclear", 1),)), Strike(2, game.at("F2"))])

    assert "A weapon takes a crew of 100, and there are 1. Merge them with more." in turn.failures
    assert not turn.of(NuclearStrike)


def test_sdi_defense_stops_a_strike_beside_its_city():
    game = standoff("sdi_defense")

    (strike,) = game.play(red=[Strike(1, game.at("E2"))]).of(NuclearStrike)

    assert (strike.stopped, strike.deaths, polluted(game)) == (True, 0, [])
    assert (game.where("blue"), game.army("red").soldiers) == ("E2", 100)


def test_a_strike_spares_nations_at_peace_with_the_striker():
    game = scenario("1 R . . . B C . .", R="red: 100 nuclear", B="blue: 100 armor", C="green: city 8000", at_war=WAR)

    (strike,) = game.play(red=[Strike(1, game.at("E1"))]).of(NuclearStrike)

    assert (strike.deaths, polluted(game)) == (100, [])


def test_a_peace_calls_a_strike_off_and_keeps_the_weapon():
    game = standoff()

    turn = game.play(
        red=[Strike(1, game.at("F2")), Propose(2, Deal(Stance.PEACE))], blue=[Propose(1, Deal(Stance.PEACE))]
    )

    assert (turn.of(NuclearStrike), game.army("red").soldiers) == ([], 200)


def test_strikes_at_each_others_missiles_both_land():
    game = scenario("1 R . . B", R="red: 200 nuclear", B="blue: 200 nuclear", at_war=WAR)

    turn = game.play(red=[Strike(1, game.at("D1"))], blue=[Strike(1, game.at("A1"))])

    assert [strike.deaths for strike in turn.of(NuclearStrike)] == [100, 100]
