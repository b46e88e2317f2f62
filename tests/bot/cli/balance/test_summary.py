import pytest

from hegemon_bot.cli.balance.estimates import mean_of, share
from hegemon_bot.cli.balance.outcomes import Fault, Options, Outcome, Seat
from hegemon_bot.cli.balance.report import as_html
from hegemon_bot.cli.balance.sections import as_text
from hegemon_bot.cli.balance.summary import summarize
from hegemon_engine.model.game import Victory
from hegemon_engine.ruleset.loading import load_ruleset

RULES = load_ruleset("epochs")


def game(*seats, placings, kind="score", turns=3, eras=None, **tallies):
    """Each seat is its kind of rival and its score after each turn."""
    table = {
        number: Seat(rival, f"People {number}", "Hills", scores, (eras or {}).get(number, [0] * len(scores)))
        for number, (rival, scores) in enumerate(seats, 1)
    }
    victory = Victory(kind, () if kind == "draw" else placings[0], placings)
    return Outcome(Options(turns=turns), 1, "", table, victory, cpu_ms=[10] * len(seats[0][1]), **tallies)


DUEL = (("hard", [1, 2, 9]), ("easy", [2, 3, 4]))


@pytest.mark.parametrize(("count", "of", "ends"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (0, 0, (0, 1))])
def test_a_share_has_wilsons_interval(count, of, ends):
    assert (share(count, of).low, share(count, of).high) == pytest.approx(ends, abs=1e-4)


def test_a_mean_has_students_interval_and_one_game_has_none():
    assert (mean_of([1, 2, 3]).margin, mean_of([0, 10] * 10).margin, mean_of([4]).margin) == (2.48, 2.4, None)


def test_wins_are_held_against_the_share_of_seats_and_a_draw_is_left_out():
    seats = (*DUEL, ("easy", [0, 0, 0]), ("easy", [0, 0, 0]))
    alone, shared, drawn = ((1,), (2, 3, 4)), ((1, 2), (3, 4)), ((1, 2, 3, 4),)
    games = [game(*seats, placings=alone), game(*seats, placings=shared), game(*seats, placings=drawn, kind="draw")]
    summary = summarize(games, RULES)
    wins = {kind: (each.won.count, each.won.of, each.fair) for kind, each in summary.wins["rival"].items()}
    assert wins == {"easy": (0.5, 2, 0.75), "hard": (1.5, 2, 0.25)}
    assert {kind: each.count for kind, each in summary.victories.items() if each.count} == {"score": 2, "draw": 1}
    assert summary.rivals["hard"].placing.mean == round((1 + 1.5 + 2.5) / 3, 2)
    assert "3.00×" in as_text(summary)


def test_a_game_is_one_trial_of_outscoring_and_a_victory_outranks_a_score():
    played = game(("hard", [5]), ("easy", [9]), ("easy", [1]), placings=((1,), (2,), (3,)), kind="space")
    hard = summarize([played], RULES).rivals["hard"]
    assert (hard.outscores["easy"].count, hard.outscores["easy"].of, hard.places_above["easy"].count) == (0.5, 1, 1)


def test_a_tie_is_no_change_of_lead_and_the_third_is_of_the_last_turn():
    played = game(("hard", [2, 2, 3, 4, 9]), ("easy", [1, 2, 2, 5, 6]), placings=((1,), (2,)), turns=12)
    lead = summarize([played], RULES).lead
    assert (lead.changes.mean, lead.changes_after_third.mean, lead.leader_at_third_wins.count) == (2, 1, 0)


def test_a_leader_who_skips_an_era_has_reached_it_and_an_ended_game_keeps_its_eras():
    long = game(*DUEL, placings=((1,), (2,)), eras={1: [0, 2, 2], 2: [0, 0, 3]})
    short = game(("hard", [2]), ("easy", [1]), placings=((1,), (2,)), kind="conquest")
    first, second, _, fourth, *_ = summarize([long, short], RULES).eras.values()
    assert (second.leader_reached.count, second.leader_turn.mean, fourth.leader_reached.count) == (1, 2, 0)
    assert first.nations_by_turn == [1, 0.75, 0.5]


def test_what_never_happened_is_listed_and_refusals_are_not_counted_again_as_failures():
    tallies = {"orders": {"march": 100}, "built": {"temple": 2}, "events": {"battle": 1}, "failures": {"No.": 5}}
    summary = summarize([game(*DUEL, placings=((1,), (2,)), refused=2, **tallies)], RULES)
    assert set(summary.built.never) == RULES.items.keys() - {"temple"}
    assert {"march", "rename"} & set(summary.orders.never) == {"rename"}
    assert {"battle", "ship_lost"} & set(summary.events.never) == {"ship_lost"}
    assert (summary.refused.share, summary.failed_later.share) == (0.02, 0.03)


def test_a_report_of_nothing_but_faults_shows_their_words_as_text():
    page = as_html(summarize([Outcome(Options(), 4, fault=Fault(4, 2, "KeyError: <script>", "again"))], RULES))
    assert "Seed 4, turn 2" in page
    assert "KeyError: &lt;script&gt;" in page
