import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hegemon_engine.model.armies import Fortify, Halt, March, Merge, Split
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.cities import CitySighting, Post, Rename, SetFocus, SetJobs
from hegemon_engine.model.deals import Deal, Proposal, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.nations import ChangeGovernment, Rates, SetPolicy, SetRates
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.research import Research
from hegemon_engine.model.revolts import Quell, Remedy
from hegemon_engine.model.settlers import Found, Gather, Improve, Join
from hegemon_engine.notation.reading import read, verbs_of
from hegemon_engine.notation.writing import write
from tests.support.samples import ANTIUM, ATHENS, F7, K12, ORDERS, ROME, renamed, sample_view

VIEW = sample_view()
REALMS = sample_view("realms", ("aldermark", "frosthold"))
REFERENCE = (Path(__file__).parents[3] / "docs" / "orders.md").read_text(encoding="utf-8")

JUMBLE = '2 3 to at as in with Rome K12 : , % " # ² x'

WAYS = {
    March(2, K12): [
        "MOVE Army 2 to k12.",
        "attack K12 with army 2",
        "Army 2: march to K 12",
        "2 go K12",
        "march 2->K12",
        "- march\u00a02\tto K12  # to the front",
        "\ufeff1. march 2 to K12",
        "1: march 2 to K12",
        "> * [x] `march 2 to K12`",
        "```march 2 to K12```",
        "\x1b[32mmarch 2 to K12\x1b[0m",
        "**march 2 to K12**",
        "ｍａｒｃｈ ２ to Ｋ１２",
    ],
    March(2, ATHENS): ["attack 2 athens", "march 2 on “Athéns”"],
    Fortify(2): ["f 2", "army 2 fortify", "2: fortify"],
    Halt(2): ["w 2", "stop fleet 2"],
    Split(1, 4, (("warrior", 100),)): ["split 1: 100 warriors", "split army 1 into army 4 with warrior 100"],
    Merge(2, 1): ["merge 2 with 1", "army 2: merge into army 1"],
    Found(3, ROME): ["b 3", "found city with 3", "build city 3", "settle 3 here", "settler 3: build a city"],
    Found(3, ROME, "Fort #1"): ['found 3 "Fort #1" # first', "found 3 as ‘Fort #1’"],
    Found(3, F7, "New Rome"): [
        "found 3 at F7 as “New Rome”",
        "found 3 F7 named New Rome",
        "found 3 as New Rome at F7",
        "Settler 3: found New Rome at F7",
    ],
    Found(3, F7, "Rome as it was"): ["found 3 at F7 as Rome as it was"],
    Improve(3, ROME, "irrigation"): ["i 3", "irrigate 3", "improve 3: irrigation"],
    Improve(3, ROME, "mine"): ["m 3"],
    Improve(3, F7, "road"): [
        "r 3 F7",
        "build road at F7 with 3",
        "settler 3: build road at F7",
        "improve 3 road at F7",
    ],
    Join(3, ROME): ["join 3", "join 3 to C3"],
    Gather(3, 1500): ["gather 3 1,500"],
    Build(ROME, ("granary", "phalanx", "phalanx")): [
        "build rome granaries, phalanx, phalanx",
        "Rome: build a granary, then 2 phalanxes",
        "queue granary and phalanx x2 in Rome",
        "build in Rome: granary; 2x phalanx",
        "build Rome - granary + phalanx ×2",
    ],
    Buy(ROME, "armor"): ["buy armour in Rome"],
    Buy(ROME, "bachs_cathedral"): ["buy Rome: J.S. Bach’s Cathedral"],
    SetFocus(ROME, "defence"): ["focus Rome on defense", "Rome: set focus to defence"],
    SetJobs(ROME, (Post("scholars", 20, True), Post("peasants", 1000))): ["jobs Rome scholars 20 %, 1,000 peasant"],
    Rename(ANTIUM, "Road to Rome"): ["rename Antium to Road to Rome", "Antium: rename to Road to Rome"],
    Quell(ROME, Remedy.FORCE): ["quell the revolt in Rome by force", "quell Rome: force"],
    Research("wheel"): ["research the wheel", "Research: Wheel"],
    SetRates(Rates(0, 100, 0)): ["rates 0,100,0", "set rates to 0/100/0", "rates science 100%"],
    SetRates(Rates(30, 60, 10)): ["rates 10% luxury, 30% taxes and 60% science", "rates 30 60"],
    SetPolicy("focus", "growth"): ["set policy focus = Growth"],
    SetPolicy("steward", "off"): ["policy Steward no"],
    ChangeGovernment("republic"): ["change government to the Republic"],
    DeclareWar(2): ["declare war on the Greeks", "war greek", "war on Alexander the Great"],
    Propose(2, Deal(Stance.PEACE)): ["make peace with the Greeks", "peace Greeks"],
}


@pytest.mark.parametrize(("line", "order"), [(line, order) for order, lines in WAYS.items() for line in lines])
def test_an_order_is_read_however_people_write_it(line, order):
    assert read(VIEW, line) == order


@pytest.mark.parametrize("line", ["", " \t", "# march 2 to K12", "```", "```text", "---", "- # nothing"])
def test_a_line_with_no_order_is_passed_over(line):
    assert read(VIEW, line) is None


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("mrach 2 to K12", "Did you mean march?"),
        ("Rome: biuld granary", "Did you mean build?"),
        ("Rmoe: build granary", "Did you mean Rome?"),
        ("hello everyone", "Begin with a verb"),
        ("build Rome: granery", "Did you mean Granary?"),
        ("build Rome: walls", "Did you mean City Walls?"),
        ("build Rom granary", "Did you mean Rome?"),
        ("build granary in Antum", "Did you mean Antium?"),
        ("build Athens: granary", "Athens is not yours"),
        ("build Rome", "written like this: build Rome:"),
        ("build Rome: 100 warriors", "not how many soldiers"),
        ("march 2 to Athen", "Did you mean Athens?"),
        ("march 2 to Z99", "Z99 is off the map, which runs from A1 to P16"),
        ("march 9 to K12", "You have Army 1, Army 2 and Settler 3"),
        ("march -2 to K12", "written like this"),
        ("fortify 1 2", "written like this: fortify 2"),
        ("m 3 to K12", "written like this: mine 3 at F7"),
        ("found 3 as Nova at Z99", "off the map"),
        ('found 3 as "Nova', "never closed"),
        ("rename Rome West to Nova", "no city called “Rome West”"),
        ("rename Rome West Nova", "written like this"),
        ("rates 30", "written like this"),
        ("End turn", "press End turn or Ready"),
        ("build warrior", "written like this: build Rome:"),
        ("rates -10 100 10", "written like this"),
        ("rates 30.5 59.5 10", "written like this"),
        ("jobs Rome: 1.000 peasants", "written like this"),
        ("research writting", "Did you mean Writing?"),
        ("policy revolts: forse", "Did you mean force?"),
        ("war on Geeks", "Did you mean Greeks?"),
        ("accept peace from Greeks", "no such offer"),
        ("launch 2 at Athens", "written like this"),
        ("march " + "2" * 600, "at most 500 characters"),
    ],
)
def test_a_wrong_line_gets_its_reason_and_the_way_out(line, reason):
    assert reason in read(VIEW, line).reason


def test_a_nation_with_one_city_need_not_name_it():
    view = replace(VIEW, cities={ROME: VIEW.cities[ROME]})
    orders = [read(view, line) for line in ("build warrior", "focus on growth", "rename to Nova")]
    assert orders == [Build(ROME, ("warrior",)), SetFocus(ROME, "growth"), Rename(ROME, "Nova")]
    assert "Did you mean Rome?" in read(view, "build Rmoe: warrior").reason


def test_a_city_outside_the_view_is_neither_found_nor_suggested():
    unknown = replace(VIEW, foreign_cities={})
    assert read(unknown, "march 2 to Athens").reason == read(unknown, "march 2 to Thebes").reason.replace(
        "Thebes", "Athens"
    )
    assert "Athens" not in read(unknown, "march 2 to Athen").reason


def test_a_name_that_two_cities_bear_is_refused_and_never_written():
    view = replace(VIEW, foreign_cities={ATHENS: CitySighting(ATHENS, "Róme", 2)})
    assert "Write C3 or M14 instead" in read(view, "march 2 to Rome").reason
    assert write(view, March(2, ATHENS)) == "march 2 to M14"


def test_a_name_may_be_typed_without_its_special_letters():
    view = renamed(VIEW, "Tromsø", "Москва")
    assert [read(view, f"join 3 to {name}").city for name in ("tromso", "moskva")] == [ROME, ANTIUM]


def test_verbs_and_nations_come_from_the_ruleset():
    assert read(REALMS, "i 3") == Improve(3, ROME, "fields")
    assert read(REALMS, "sawmill 3") == Improve(3, ROME, "sawmill")
    assert read(REALMS, "war on the Frostborn") == DeclareWar(2)
    assert isinstance(read(REALMS, "r 3"), Refusal)


@pytest.mark.parametrize("order", ORDERS, ids=lambda order: type(order).__name__)
def test_every_kind_of_order_reads_back_as_written(order):
    assert read(VIEW, write(VIEW, order)) == order


@pytest.mark.parametrize("view", [VIEW, REALMS], ids=["epochs", "realms"])
def test_every_entry_of_a_ruleset_reads_back_as_written(view):
    orders = [Build(ROME, (key, key)) for key in view.rules.items]
    orders += [Research(key) for key in view.rules.technologies]
    orders += [Improve(3, F7, key) for key in view.rules.improvements]
    assert [read(view, write(view, order)) for order in orders] == orders


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*verbs_of(VIEW.rules), *JUMBLE.split()]), max_size=7))
def test_any_jumble_of_words_gets_an_answer(words):
    assert isinstance(read(VIEW, " ".join(words)), (*get_args(Order), Refusal, type(None)))


def test_the_reference_shows_every_order_and_its_examples_all_read():
    tables = REFERENCE[REFERENCE.index("## Armies") : REFERENCE.index("## Cities without")]
    examples = [
        code for row in re.findall(r"(?m)^\|.*", tables) for code in re.findall(r"`([^`/]+ [^`]+)`(?= |$)", row)
    ]
    examples += [line for block in REFERENCE.split("```")[1::2] for line in block.splitlines()]
    offered = replace(VIEW, proposals=(Proposal(3, 1, Deal(Stance.ALLIANCE), 12),))
    orders = {line: read(offered, line) for line in examples}
    assert {line: order for line, order in orders.items() if isinstance(order, Refusal)} == {}
    assert {type(order) for order in orders.values() if order} == set(get_args(Order))


def test_the_synonyms_in_the_reference_mean_what_it_says():
    verbs = verbs_of(VIEW.rules)
    rows = re.findall(r"(?m)^\| `((?:declare |start )?[\w-]+)[^|]*\| (\w[^|]*) \| ?[^|\n]*\|", REFERENCE)
    assert len(rows) > 20
    assert all(
        verbs[synonym] is verbs[verb.replace("-", "")] for verb, synonyms in rows for synonym in synonyms.split(", ")
    )
