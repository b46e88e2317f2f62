import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hegemon_engine import Skill, pack, resolve, unpack
from hegemon_engine.core.dice import Dice
from hegemon_engine.model.armies import March, Plan, SetPlan
from hegemon_engine.model.battle import Battle, Choice, NeedsChoice
from hegemon_engine.rules.duel import Duel, kills
from hegemon_engine.rules.odds import duel_chance
from hegemon_engine.saves.games import SavedGame, verify
from hegemon_engine.saves.record import first_link, link_of
from tests.support.one_player import RULES, alone

ARMS = ("archer", "infantry", "cavalry")
COUNTERS = [("archer", "infantry"), ("infantry", "cavalry"), ("cavalry", "archer")]
BY_HAND = (SetPlan(1, Plan(by_hand=True)), March(1, 4))


def units(troop, count=1):
    return ((troop, RULES.troops[troop].size),) * count


def gates():
    return alone(
        "1  R . . A F",
        R="red: city 6000",
        A="red: 70 archer_3, 60 cavalry_3, 50 infantry_1",
        F="free: city 6000 + 60 archer_1, 50 infantry_2",
    )


def blows_of(events):
    return next(event.blows for event in events if isinstance(event, Battle))


def first_standing(need):
    return Choice(*(next(at for at, (_, left) in enumerate(side) if left) for side in (need.ours, need.theirs)))


@pytest.mark.parametrize(
    ("arm", "table"),
    [
        ("archer", [[30, 30, 10], [40, 45, 10], [50, 55, 20]]),
        ("infantry", [[30, 10, 30], [40, 20, 40], [50, 30, 70]]),
        ("cavalry", [[50, 30, 20], [60, 40, 20], [70, 50, 30]]),
    ],
)
def test_a_strike_kills_by_the_table_whatever_the_targets_level(arm, table):
    for level in (1, 2, 3):
        struck = [[kills(RULES, (f"{arm}_{n}", 100), (f"{foe}_{level}", 100)) for foe in ARMS] for n in (1, 2, 3)]
        assert struck == table


def test_a_strike_rounds_down_but_kills_at_least_one_and_no_more_than_there_are():
    struck = [kills(RULES, ("infantry_1", ours), ("infantry_1", theirs)) for ours, theirs in ((29, 9), (9, 9), (50, 3))]
    assert struck == [2, 1, 3]


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize(("counter", "prey"), COUNTERS)
def test_ten_regiments_beat_ten_of_the_arm_they_counter_whoever_attacks(counter, prey, level):
    ours, theirs = units(f"{counter}_{level}", 10), units(f"{prey}_{level}", 10)
    assert duel_chance(RULES, ours, theirs) >= 90
    assert duel_chance(RULES, theirs, ours) <= 10


@pytest.mark.parametrize("level", [1, 2, 3])
def test_cavalry_is_best_against_archers_and_worst_against_cavalry(level):
    rates = RULES.troops[f"cavalry_{level}"].kills
    assert rates["archers"] > rates["infantry"] > rates["cavalry"]


sides = st.lists(st.tuples(st.sampled_from(list(RULES.troops)), st.integers(1, 70)), min_size=1, max_size=12)


@settings(max_examples=40)
@given(sides, sides)
def test_every_duel_ends_with_one_side_destroyed_and_only_the_struck_suffer(attackers, defenders):
    duel, roll = Duel(RULES, attackers, defenders), Dice(b"duel", 1).run("duel")
    for _ in range(sum(soldiers for _, soldiers in attackers + defenders)):
        if not duel.over:
            strikers = list(duel.sides[side := duel.attacking])
            duel.strike_at_random(roll)
            assert duel.sides[side] == strikers
    assert [any(left for _, left in side) for side in duel.sides] == [not duel.attackers_won, duel.attackers_won]
    assert [blow.attacking for blow in duel.blows] == [at % 2 == 0 for at in range(len(duel.blows))]


def test_commanding_the_strikes_that_the_dice_chose_gives_the_same_turn():
    world = gates().world
    left_alone = resolve(world, {1: BY_HAND}, RULES)
    choices = [Choice(blow.striker, blow.target) for blow in blows_of(left_alone.events) if blow.attacking]
    assert len(choices) > 2
    assert resolve(world, {1: BY_HAND}, RULES, choices) == left_alone
    assert resolve(world, {1: BY_HAND}, RULES, [*choices[:2], Choice()]) == left_alone


def test_each_strike_is_the_one_chosen_and_no_later_choice_changes_an_earlier_blow():
    world, choices, seen = gates().world, [], ()
    while isinstance(outcome := resolve(world, {1: BY_HAND}, RULES, choices), NeedsChoice):
        assert (outcome.blows[: len(seen)], len(outcome.blows)) == (seen, 2 * len(choices))
        assert resolve(world, {1: BY_HAND}, RULES, choices) == outcome
        seen = outcome.blows
        choices.append(first_standing(outcome))
    blows = blows_of(outcome.events)
    assert blows[: len(seen)] == seen
    assert [Choice(blow.striker, blow.target) for blow in blows if blow.attacking] == choices


def test_only_an_army_told_to_fight_by_hand_stops_the_turn():
    assert resolve(gates().world, {1: BY_HAND[1:]}, RULES, []).world.victory


@pytest.mark.parametrize("choice", [Choice(3, 0), Choice(0, -1), Choice(0, None)])
def test_a_strike_by_or_at_nobody_lets_the_battle_finish_itself_so_that_no_stored_turn_can_stick(choice):
    world = gates().world

    assert resolve(world, {1: BY_HAND}, RULES, [choice]) == resolve(world, {1: BY_HAND}, RULES, [Choice()])


def test_a_saved_game_is_sealed_from_its_first_board_until_the_turn_ends():
    world = gates().world
    game = SavedGame(RULES, world, world, {})
    game.give(1, BY_HAND)

    assert isinstance(game.command(), NeedsChoice)
    assert game.sealed
    game.play()
    assert not game.sealed


def commanded(strikes):
    """A game that is saved and opened again between strikes."""
    world = gates().world
    game = SavedGame(RULES, world, world, {1: Skill.NORMAL})
    game.give(1, BY_HAND)
    for _ in range(strikes):
        game.choices += (first_standing(game.command()),)
        game = unpack(pack(game), SavedGame)
    game.play()
    return unpack(pack(game), SavedGame)


def test_a_turns_record_holds_its_choices_and_replays_with_them():
    game = commanded(2)
    assert game.turns[0].choices == (Choice(0, 0), Choice(0, 0), Choice())
    assert (game.choices, [verdict.outcome for verdict in verify(game)]) == ((), ["replayed"])


@pytest.mark.parametrize("forged", [(Choice(1, 1), Choice()), (Choice(0, 0),), (Choice(9, 9),), None])
def test_a_record_with_other_choices_does_not_verify(forged):
    game = commanded(2)
    game.turns[0] = record = replace(game.turns[0], choices=forged)
    assert [verdict.outcome for verdict in verify(game)] == ["broken chain"]
    game.turns[0] = replace(record, link=link_of(first_link(game.first, game.rules), record))
    assert [verdict.outcome for verdict in verify(game)] == ["different result"]
