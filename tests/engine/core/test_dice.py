from collections import Counter

from hegemon_engine.core.dice import Dice

DICE = Dice(b"secret", turn=3)


def test_a_roll_does_not_depend_on_those_before_it():
    fresh = Dice(b"secret", turn=3).lot("battle", 12)
    DICE.lot("fallout", 12)
    assert DICE.lot("battle", 12) == DICE.lot("battle", 12) == fresh


def test_the_secret_the_turn_the_purpose_and_each_part_of_the_place_all_change_the_roll():
    lots = [DICE.lot("battle", *place) for place in ((), (12,), (1, 2), (2, 1), (12, "ranged"))]
    lots += [Dice(b"Secret", 3).lot("battle"), Dice(b"secret", 4).lot("battle"), DICE.lot("fallout")]
    assert len(set(lots)) == len(lots)


def test_every_side_comes_up_about_as_often():
    counts = Counter(DICE.roll(6, "die", place) for place in range(6000))
    assert sorted(counts) == list(range(6))
    assert all(900 < count < 1100 for count in counts.values())


def test_a_chance_comes_true_that_often_and_the_certain_and_impossible_are_so():
    def times(chance, out_of=100):
        return sum(DICE.happens(chance, "event", place, out_of=out_of) for place in range(2000))

    assert (times(-5), times(0), times(100), times(150)) == (0, 0, 2000, 2000)
    assert 440 < times(25) < 560
    assert 440 < times(250, out_of=1000) < 560
