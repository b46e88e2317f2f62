from typing import get_args

import pytest
from msgspec.structs import replace

from hegemon_engine.model.ambitions import Honoured
from hegemon_engine.model.armies import Pillaged
from hegemon_engine.model.battle import Battle, CityCaptured
from hegemon_engine.model.cities import CityGrew, Suffered
from hegemon_engine.model.diplomacy import WarDeclared
from hegemon_engine.model.events import Event
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.production import Built
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.model.sieges import Besieged
from hegemon_renderer.words.headlines import headlines
from hegemon_renderer.words.reports import Severity, report
from hegemon_renderer.words.spans import Span, plain
from tests.support.samples import ATHENS, EVENTS, ROME, sample_view

VIEW = sample_view()


def seen_by(nation):
    return VIEW if nation == 1 else replace(VIEW, nation=Nation(nation), cities={})


def told(*events, nation=1):
    return [plain(line.text) for line in report(seen_by(nation), [replace(event, to=(nation,)) for event in events])]


def gazette(*events, view=VIEW):
    return [plain(line) for line in headlines(view, [replace(event, public=True) for event in events])]


def test_a_city_that_changes_hands_again_in_one_turn_is_told_once_with_who_holds_it():
    lost, regained = CityCaptured(ROME, "Rome", 2, 1, 0), CityCaptured(ROME, "Rome", 1, 2, 0)
    assert told(lost, regained) == ["Rome changed hands twice, and you hold it."]
    assert told(lost, regained, lost) == ["Rome changed hands 3 times, and the Greeks hold it."]


def test_every_kind_of_event_has_a_sample():
    assert {type(event) for event in EVENTS} == set(get_args(Event))


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event.kind)
@pytest.mark.parametrize("nation", [1, 2, 3])
def test_every_event_is_told_in_a_whole_sentence_to_whoever_knows_it(event, nation):
    (line,) = report(seen_by(nation), [replace(event, to=(nation,))])
    words = plain(line.text)
    assert line.emoji
    assert line.text[0].strong or not words[0].islower()
    assert words.endswith(".")
    assert not set(words) & set("_*{}")


def test_what_the_viewer_may_not_know_is_left_out():
    assert report(VIEW, [replace(event, to=(2,)) for event in EVENTS]) == []


def test_the_worst_news_comes_first():
    lines = report(VIEW, [replace(event, to=(1,)) for event in EVENTS])
    assert plain(lines[0].text).startswith("Your nation has fallen")
    assert [line.severity for line in lines] == sorted(line.severity for line in lines)
    assert lines[-1].severity is Severity.ROUTINE


def test_routine_news_is_folded_and_none_of_it_is_lost():
    lines = told(*(CityGrew(tile, f"Town{tile}x", tile) for tile in range(2, 22)))
    assert len(lines) == 3
    assert lines[0].startswith("Town2x grew to size 2, Town3x to 3")
    assert all(f"Town{tile}x" in " ".join(lines) for tile in range(2, 22))


def test_what_one_city_made_shares_a_line():
    made = [Built(ROME, "Rome", "warrior"), Built(ROME, "Rome", "warrior"), Built(ROME, "Rome", "temple", bought=True)]
    assert told(*made) == ["Rome finished Warrior ×2, and bought Temple."]


def test_each_side_reads_a_capture_its_own_way_and_onlookers_learn_no_plunder():
    capture = CityCaptured(ATHENS, "Athens", 1, 2, 42_000)
    assert told(capture) == ["You took Athens from the Greeks and plundered 42 gold."]
    assert told(capture, nation=2) == ["The Romans took Athens and plundered 42 gold."]
    assert told(capture, nation=3) == ["The Romans take Athens from the Greeks."]


def test_a_battle_gives_both_sides_forces_and_losses():
    assert told(next(event for event in EVENTS if isinstance(event, Battle))) == [
        "Victory at K12. Your 200 Legion held the field, with 30 lost and 8 wounded. "
        "The Greeks (100 Phalanx and 50 Warrior) retreated, with 60 lost."
    ]


def test_a_battle_has_a_gist_for_the_council():
    battle = next(event for event in EVENTS if isinstance(event, Battle))
    (line,) = report(seen_by(1), [replace(battle, to=(1,))])
    assert plain(line.gist) == "Victory at K12: you lost 30, they lost 60."


def test_one_nations_honours_are_added_up():
    (line,) = gazette(Honoured((2,), 12, "founders"), Honoured((2,), 15, "glory"))
    assert line == "The Greeks earn 27 honours for Founders and Glory in Battle."


def test_each_side_reads_a_siege_its_own_way_and_onlookers_learn_no_hunger():
    siege = Besieged(ATHENS, "Athens", 2, (1,), 1, ((2, 40),))
    assert told(siege) == ["You besiege Athens (turn 1 of 3): 40 of its garrison starved."]
    assert told(siege, nation=2)[0].startswith("The Romans besiege Athens (turn 1 of 3): 40 of your garrison starved.")
    assert told(siege, nation=3) == gazette(siege) == ["Athens, held by the Greeks, is ringed by the Romans."]


def test_pillage_is_folded_by_who_did_it_and_the_harm_comes_first():
    raids = [Pillaged(0, "road", 1, 15_000), Pillaged(1, "mine", 2, 15_000), Pillaged(2, "road", 1, 15_000)]
    assert told(*raids) == [
        "The Greeks pillaged your Mine at B1.",
        "You pillaged Road at A1 and Road at C1, for 30 gold.",
    ]


def test_a_fortification_is_told_as_built():
    assert told(Built(ROME, "Rome", "camp", bought=True)) == ["Rome built Camp."]


def test_a_players_name_stays_as_it_was_written():
    (line,) = report(VIEW, [Suffered(ROME, "e**x** @everyone", "hunger", 1, to=(1,))])
    assert line.text == (Span("e**x** @everyone", strong=True), Span(" is starving: 1 person died."))


def test_headlines_come_from_public_events_alone():
    assert headlines(VIEW, [replace(event, to=(1,)) for event in EVENTS]) == []


def test_headlines_are_ranked_and_alike_ones_are_joined():
    assert gazette(
        CityFounded(5, "Cumae", 1),
        EraReached(1, "classical"),
        CityFounded(9, "Capua", 1),
        EraReached(3, "classical"),
        WarDeclared(2, 1, 11),
    ) == [
        "The Greeks declare war on the Romans; fighting begins on turn 11.",
        "The Romans and the Zulus lead the world into the Classical era.",
        "The Romans found Cumae and Capua.",
    ]


def test_a_realm_is_spoken_of_as_its_people():
    realms = sample_view("realms", ("aldermark", "frosthold"))
    assert gazette(CityCaptured(ATHENS, "Skarn", 1, 2, 0), view=realms) == [
        "The Aldermarkers take Skarn from the Frostborn."
    ]
