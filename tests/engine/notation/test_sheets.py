import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hegemon_engine.model.armies import Fortify, March, Split
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.cities import Rename, SetFocus, SetJobs
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.settlers import Found, Join
from hegemon_engine.notation.sheets import LARGEST_SHEET, MOST_LINES, Accepted, apply_sheet, decode, write_sheet
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import add, draft_of
from tests.support.samples import ANTIUM, F7, K12, ORDERS, ROME, sample_view

EMPTY = draft_of(sample_view())

FRAGMENTS = (
    "to|as|in|with|at|the|revolt|city|nothing|here|Rome|granary|force|K12|2|army|#|:|,|'|’|-|.|%|é|東京|ß|🔥| | "
)
NAMES = st.lists(st.sampled_from(FRAGMENTS.split("|")), min_size=1, max_size=4).map("".join) | st.text(max_size=8)
CITIES = st.sampled_from([ROME, ANTIUM])
RENAMES = st.builds(Rename, CITIES, NAMES)
ANY_ORDER = st.one_of(
    st.sampled_from(ORDERS),
    RENAMES,
    st.builds(Found, st.just(3), st.just(F7), NAMES),
    st.builds(March, st.integers(1, 4), CITIES),
    st.builds(Join, st.just(3), CITIES),
    st.builds(Build, CITIES, st.lists(st.sampled_from(["granary", "warrior", "city_walls"]), max_size=3).map(tuple)),
    st.builds(Buy, CITIES, st.just("warrior")),
    st.builds(SetFocus, CITIES, st.sampled_from(["", "wealth"])),
    st.builds(SetJobs, CITIES, st.just(())),
)


@settings(max_examples=150)
@given(st.tuples(RENAMES, RENAMES).map(list), st.lists(ANY_ORDER, max_size=12))
@example([Rename(ROME, "Rome: Granary"), Rename(ANTIUM, "Rome")], [Build(ANTIUM, ("granary",)), Join(3, ROME)])
def test_a_sheet_of_accepted_orders_reads_back_as_written(renames, orders):
    draft = EMPTY
    for order in renames + orders:
        draft = draft if isinstance(after := add(draft, order), Refusal) else after
    again, answers = apply_sheet(EMPTY, write_sheet(draft))
    assert tuple(answer.order if isinstance(answer, Accepted) else answer for answer in answers) == draft.orders
    assert again.view == draft.view


def test_each_line_is_answered_on_its_own_and_the_good_ones_stand():
    draft, answers = apply_sheet(EMPTY, "# turn 10\r\nfortify 1\r\nmrach 2 to K12\r\n\r\nfortify 3\r\nmove 2 K12\r\n")
    assert draft.orders == (Fortify(1), March(2, K12))
    assert [(answer.line, answer.text) for answer in answers if not isinstance(answer, Accepted)] == [
        (3, "mrach 2 to K12"),
        (5, "fortify 3"),
    ]
    assert answers[2].reason.startswith("Only soldiers fortify")


def test_a_line_may_use_the_army_that_an_earlier_one_made():
    draft, _ = apply_sheet(EMPTY, "split 1: 100 warrior\nfortify 4")
    assert draft.orders == (Split(1, 4, (("warrior", 100),)), Fortify(4))


def test_a_city_renamed_in_the_sheet_answers_to_both_names_and_is_written_by_the_new():
    draft, _ = apply_sheet(EMPTY, "rename Rome to Nova\nfocus Rome: growth\nbuild Nova: warrior")
    assert write_sheet(draft) == 'rename Rome to "Nova"\nfocus Nova: growth\nbuild Nova: warrior'


@pytest.mark.parametrize("text", ["halt 1\n" * (MOST_LINES + 1), "halt 1" + " " * LARGEST_SHEET], ids=["long", "large"])
def test_a_sheet_past_a_limit_is_refused_whole(text):
    draft, (answer,) = apply_sheet(EMPTY, text)
    assert draft is EMPTY
    assert "at most 1,000 lines" in answer.reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("sheet", ["found 3 at F7 as “Orléans”\r\nresearch writing\r\n", "b 3 F7 as Lübeck", "f 1"])
def test_a_files_encoding_makes_no_difference(sheet, encoding):
    assert apply_sheet(EMPTY, decode(sheet.encode(encoding)))[0].orders == apply_sheet(EMPTY, sheet)[0].orders != ()


@pytest.mark.parametrize(
    ("data", "reason"),
    [(bytes(range(256)) * 4, "not plain text"), (b"x" * (LARGEST_SHEET + 1), "at most")],
    ids=["binary", "large"],
)
def test_a_file_that_is_no_sheet_is_refused(data, reason):
    with pytest.raises(RefusedError, match=reason):
        decode(data)
