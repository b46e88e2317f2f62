"""The calendar, pace, the score, and the three victories."""

import pytest

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.armies import March
from hegemon_engine.model.game import GameEnded, Setup
from hegemon_engine.model.nations import Launch, ShipLaunched, ShipLost
from hegemon_engine.model.production import Build, Built, Buy
from hegemon_engine.model.revolts import NationFell
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.rules.pace import terms_for, year, year_label
from hegemon_engine.turn import resolve
from tests.support.peace import EPOCHS, REALMS, by_hand, teach, town

PARTS = {key: part.count for key, part in EPOCHS.space.parts.items()}
FLIGHT = 5


def outcome(game):
    return game.world.victory.kind, game.world.victory.winners


@pytest.mark.parametrize("last_turn", [2, 30, 60, 120, 650])
def test_the_calendar_stretches_from_4000_bc_to_2100_ad(last_turn):
    view = town(last_turn=last_turn).view("red")
    years = [year(view, turn) for turn in range(1, last_turn + 1)]
    assert (year_label(view), year_label(view, last_turn)) == ("4000 BC", "2100 AD")
    assert years == sorted(set(years))


def test_a_full_length_campaign_keeps_the_1991_calendar_and_has_no_year_nought():
    view = town(last_turn=650).view("red")
    labels = [year_label(view, turn) for turn in (2, 201, 251, 301, 351, 401)]
    assert labels == ["3980 BC", "1 AD", "1000 AD", "1500 AD", "1750 AD", "1850 AD"]


@pytest.mark.parametrize("rules", [EPOCHS, REALMS], ids=["epochs", "realms"])
def test_a_longer_campaign_is_never_faster_and_the_longest_runs_at_the_printed_rates(rules):
    paces = {turns: terms_for(rules, Setup((), turns)).pace for turns in range(2, 651)}
    assert list(paces.values()) == sorted(paces.values(), reverse=True)
    assert all(paces[length.turns] == milli(length.pace) for length in rules.lengths)
    assert paces[650] == UNIT


def score(game):
    game.play()
    return game.world.standings[game.id("red")].score


def test_the_score_counts_people_land_cities_knowledge_wonders_and_peace_less_pollution():
    game = town("4900 pyramids colossus temple", works={"polluted": "B3 A1"})
    teach(game, "red", "writing")
    game.nation("red").future_technologies = 3
    assert score(game) == 4 + 19 + 5 + 2 * 5 + 3 * 5 + 2 * 20 + EPOCHS.score.peace - EPOCHS.score.pollution


def test_only_turns_of_peace_earn_the_bonus():
    peaceful, warring = town(), town(at_war=("red", "blue"))
    assert [score(peaceful) - score(warring) for _ in range(2)] == [EPOCHS.score.peace, 2 * EPOCHS.score.peace]
    assert EPOCHS.score.peace > 0


@pytest.mark.parametrize(("people", "winners"), [(2000, (1,)), (3000, (1, 2)), (4000, (2,))])
def test_the_best_score_at_the_last_turn_wins_and_a_tie_is_shared(people, winners):
    game = by_hand("1 R . . . . B", R="red: city 3000", B=f"blue: city {people}", turn=59)
    assert not game.play().of(GameEnded)
    assert [(*outcome(game), each.public) for each in game.play().of(GameEnded)] == [("score", winners, True)]
    with pytest.raises(ValueError, match="The game is over"):
        resolve(game.world, {}, game.rules)


def siege(far=".", **options):
    """Red stands before blue's capital."""
    return by_hand(
        f"1 R . . A B . . . {far}",
        R="red: city 1000",
        A="red: 100 legion",
        B="blue: city 9000",
        C="blue: city 1000",
        G="green: city 1000",
        at_war=("red", "blue"),
        **{"turn": 10, "victory": "destruction"} | options,
    )


def storm(game):
    return game.play(red=[March(1, game.at("E1"))])


def test_conquest_is_won_by_taking_the_last_city_of_the_last_rival():
    game = siege()
    assert [(each.nation, each.cause) for each in storm(game).of(NationFell)] == [(2, "conquest")]
    assert outcome(game) == ("conquest", (1,))


@pytest.mark.parametrize("far", ["C", "G"])
def test_conquest_waits_for_every_city_of_every_rival(far):
    assert not storm(siege(far)).of(GameEnded)


def test_a_nation_that_started_over_does_not_hold_up_a_conquest():
    game = siege("G")
    game.nation("green").fell = 3
    storm(game)
    assert outcome(game) == ("conquest", (1,))


def test_conquest_comes_before_a_spaceship_and_the_score():
    game = siege("G", turn=60)
    game.nation("green").fell, game.nation("green").launched = 3, 60 - FLIGHT
    storm(game)
    assert outcome(game) == ("conquest", (1,))


def test_anybodys_apollo_program_lets_everybody_build_a_ship():
    game = by_hand("1 R . . . B", R="red: city 1000", B="blue: city 1000")
    for colour in ("red", "blue"):
        teach(game, colour, "space_flight")
    part = Buy(game.at("A1"), "structural")
    turn = game.play(red=[part], blue=[Buy(game.at("E1"), "apollo_program")])
    assert "until somebody completes the Apollo Program" in turn.failures[0]
    game.play(red=[part])
    assert game.nation("red").parts == {"structural": 1}


def test_two_cities_never_build_more_parts_than_the_ship_takes():
    game = by_hand("1 R . . S", R="red: city 1000 apollo_program", S="red: city 1000", pace=100)
    teach(game, "red", "space_flight")
    game.nation("red").parts = {"structural": PARTS["structural"] - 1}
    turn = game.play(red=[Build(game.at(label), ("structural",)) for label in ("A1", "D1")])
    assert len(turn.of(Built)) == 1
    assert "has every Spaceship Structural" in turn.failures[0]


def test_only_a_whole_ship_can_be_launched_and_only_once():
    game = town()
    game.nation("red").parts = PARTS | {"module": PARTS["module"] - 1}
    assert "still lacks 1 Spaceship Module" in game.play(red=[Launch()]).failures[0]
    game.nation("red").parts = dict(PARTS)
    assert [(each.arrives, each.public) for each in game.play(red=[Launch()]).of(ShipLaunched)] == [(2 + FLIGHT, True)]
    assert "already on its way" in game.play(red=[Launch()]).failures[0]


def test_the_first_ship_launched_wins_after_five_turns_whatever_the_score():
    game = town("9000")
    game.nation("red").parts, game.nation("blue").parts = dict(PARTS), dict(PARTS)
    turns = [game.play(blue=[Launch()]), game.play(red=[Launch()]), *(game.play() for _ in range(FLIGHT - 1))]
    assert [bool(turn.of(GameEnded)) for turn in turns] == [False] * FLIGHT + [True]
    assert outcome(game) == ("space", (2,))


def test_between_ships_that_arrive_together_the_score_decides():
    game = town("9000", turn=20)
    game.nation("red").launched = game.nation("blue").launched = 20 - FLIGHT
    game.play()
    assert outcome(game) == ("space", (1,))


def test_a_ship_is_lost_with_its_capital_even_on_the_turn_of_arrival():
    game = siege("C")
    game.nation("blue").parts, game.nation("blue").launched = dict(PARTS), 10 - FLIGHT
    assert [each.nation for each in storm(game).of(ShipLost)] == [2]
    assert (game.world.victory, game.nation("blue").parts, game.nation("blue").capital) == (None, {}, game.at("I1"))


@pytest.mark.parametrize(("turn", "late"), [(60 - FLIGHT, False), (61 - FLIGHT, True)])
def test_a_launch_too_late_to_arrive_is_warned_of(turn, late):
    game = town(turn=turn)
    game.nation("red").parts = dict(PARTS)
    assert ("too late" in check(draft_of(game.view("red")), Launch())[0].warning) is late
