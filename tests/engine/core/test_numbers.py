import pytest

from hegemon_engine.core.numbers import Breakdown, divide_up, figure, listing, milli, percent, share


def test_gains_and_losses_both_round_toward_zero():
    assert (share(10, 1, 3), share(-10, 1, 3), share(10, -1, 3), share(-10, -1, 3)) == (3, -3, -3, 3)
    assert (percent(199, 50), percent(-199, 50)) == (99, -99)


def test_dividing_up_adds_one_only_for_a_remainder():
    assert [divide_up(amount, 5) for amount in (0, 1, 5, 6)] == [0, 1, 1, 2]


def test_every_printed_figure_of_three_decimals_is_held_exactly():
    assert [milli(amount / 1000) for amount in range(-3000, 3000)] == list(range(-3000, 3000))


@pytest.mark.parametrize(
    ("amount", "shown"),
    [(0, "0"), (1, "0.001"), (40, "0.04"), (999, "0.9"), (2050, "2"), (99_999, "99.9"), (1_234_900, "1,234")],
)
def test_a_figure_is_cut_and_never_rounded_up(amount, shown):
    assert (figure(amount), figure(amount, signed=True)) == (shown, f"+{shown}")
    assert figure(-amount) == "−" * (amount > 0) + shown


def test_names_are_listed_as_in_a_sentence():
    assert [listing("ABC"[:count], "or") for count in range(4)] == ["", "A", "A or B", "A, B or C"]


def test_a_breakdown_is_the_sum_of_its_lines_and_lists_nothing_that_made_no_difference():
    gold = Breakdown("Taxes", 1001)
    gold.add("Tribute", 0)
    gold.scale("Market", 150)
    gold.scale("Pace", 1, 1)
    gold.add("Upkeep", -2000)
    assert gold.lines == [("Taxes", 1001), ("Market", 500), ("Upkeep", -2000)]
    assert gold.total == -499
