import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from hegemon_engine.model.base import Refusal
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.notation.reading import read
from hegemon_engine.notation.sheets import apply_sheet, write_sheet
from hegemon_engine.notation.writing import write
from hegemon_engine.rules.draft import draft_of
from tests.support.samples import ROME, sample_view


def rome(*buildings, gold=50_000):
    view = sample_view("conqueror", ("romans", "spartans"))
    cities = view.cities | {ROME: replace(view.cities[ROME], buildings=buildings)}
    return replace(view, cities=cities, nation=replace(view.nation, stocks=view.nation.stocks | {"gold": gold * 1000}))


@pytest.mark.parametrize(
    ("standing", "line", "items"),
    [
        ("", "build Rome: market", "market_1"),
        ("market_1", "build Rome: market", "market_2"),
        ("market_2", "upgrade the market in Rome", "market_3"),
        ("market_1", "upgrade Rome: market level 1", "market_2"),
        ("market_1", "upgrade Rome: market to level 2", "market_2"),
        ("", "Rome: build archery range and a farm", "archery_range_1 farm_1"),
        ("", "buy Rome stables", "stable_1"),
        ("archery_range_2", "recruit Rome: 3 archers", "archer_2 archer_2 archer_2"),
        ("barracks_3", "train infantry x2 in Rome", "infantry_3 infantry_3"),
        ("stable_1", "recruit 2 level 1 cavalry in Rome", "cavalry_1 cavalry_1"),
    ],
)
def test_a_city_without_a_queue_is_given_the_level_that_applies(standing, line, items):
    _, answers = apply_sheet(draft_of(rome(*standing.split())), line)
    assert [getattr(answer, "order", answer) for answer in answers] == [Commission(ROME, key) for key in items.split()]


@pytest.mark.parametrize(
    ("standing", "line", "reason"),
    [
        ("", "upgrade Rome: market", "no Market to upgrade. Write: build Rome: market"),
        ("market_3", "upgrade Rome: market", "already has Market Level 3"),
        ("", "build Rome: markte", "Did you mean Market?"),
        ("", "build Rome: market level 4", "The highest is 3"),
        ("", "build Rome: 2 farms", "one of each building"),
        ("", "recruit Rome: archers", "needs Archery Range Level 1"),
        ("archery_range_1", "recruit Rome: 60 archers", "units, not soldiers"),
        ("archery_range_1", "upgrade Rome: archers", "Troops keep their level"),
        ("", "recruit Rome", "written like this: recruit Rome: 3 archers"),
    ],
)
def test_a_wrong_commission_gets_its_reason(standing, line, reason):
    _, (answer,) = apply_sheet(draft_of(rome(*standing.split())), line)
    assert reason in answer.reason


def test_a_line_that_cannot_all_be_paid_for_orders_nothing():
    draft, (answer,) = apply_sheet(draft_of(rome("archery_range_1", gold=900)), "recruit Rome: 3 archers")
    assert draft.orders == ()
    assert "first 2 of these 3" in answer.reason


def test_every_level_reads_back_as_written():
    view = rome("market_1", "archery_range_2")
    orders = [Commission(ROME, key) for key in view.rules.items]
    assert [read(view, write(view, order)) for order in orders] == orders


def test_a_sheet_of_commissions_reads_back_as_written():
    empty = draft_of(rome("market_1", "archery_range_2"))
    draft, _ = apply_sheet(empty, "upgrade Rome: market\nrecruit Rome: 2 archers")
    assert len(draft.orders) == 3
    assert apply_sheet(empty, write_sheet(draft))[0].orders == draft.orders


def test_the_examples_in_the_reference_all_read():
    reference = (Path(__file__).parents[3] / "docs" / "orders.md").read_text(encoding="utf-8")
    examples = re.findall(r"`([^`]+)`", reference[reference.index("## Cities without") : reference.index("## Other")])
    assert examples
    assert [line for line in examples if isinstance(read(rome("archery_range_1"), line), Refusal)] == []
