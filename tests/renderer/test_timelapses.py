from collections import Counter
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.battle import Battle, CityCaptured, Combatant
from hegemon_engine.model.diplomacy import WarDeclared
from hegemon_engine.model.game import Entrant, Fog, Setup
from hegemon_engine.model.research import Discovered, EraReached
from hegemon_engine.model.revolts import NationFell
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.systems.fog import view_for
from hegemon_engine.worldgen.game import new_game
from hegemon_renderer import timelapses
from hegemon_renderer.scene.timelapse import Still, change_between
from hegemon_renderer.words.awards import awards, tally
from hegemon_renderer.words.chronicle import MOST_IN_A_CHAPTER, chapters, moments_of
from hegemon_renderer.words.spans import plain


@pytest.fixture(scope="module")
def view():
    rules = load_ruleset("epochs")
    world = new_game(rules, Setup((Entrant(),) * 3, 650, Fog.OPEN), b"history")
    return replace(view_for(world, NOBODY, rules), turn=651)


def test_a_story_is_told_by_era_and_a_fall_outranks_any_number_of_foundings(view):
    events = {turn: [CityFounded(9, f"Town {turn}", 1, public=True)] for turn in range(1, 651)}
    events[100] += [EraReached(2, "classical", public=True)]
    events[120] += [EraReached(1, "classical", public=True)]
    events[300] += [WarDeclared(1, 3, 301, public=True), CityFounded(9, "Hidden", 2, to=(2,))]
    events[400] += [NationFell(3, "conquest", public=True)]
    moments = [moment for turn, happened in events.items() for moment in moments_of(turn, happened)]
    assert not any(getattr(moment.event, "name", "") == "Hidden" for moment in moments)
    ancient, classical = chapters(view, moments)
    assert (ancient.title, classical.title) == ("The Ancient era", "The Classical era")
    assert [line.turn for line in classical.lines[:3]] == [400, 300, 100]
    assert [line.turn for line in classical.told(20)] == [100, 300, 400]
    assert "lead the world" in plain(classical.lines[2].text)
    assert len(classical.lines) == MOST_IN_A_CHAPTER


def test_a_battle_in_the_field_is_known_by_the_nearest_city(view):
    tile, city = next(iter(view.foreign_cities.items()))
    sides = Combatant(1, True, (), 0, 5, 0, "won"), Combatant(2, False, (), 0, 7, 0, "retreated")
    [chapter] = chapters(replace(view, turn=3), moments_of(2, [Battle(tile + 1, sides, 1, public=True)]))
    assert plain(chapter.lines[0].text).endswith(f" near {city.name}, with 12 fallen.")


def test_awards_go_round_but_never_for_little_or_nothing():
    done = Counter({("captures", 1): 9, ("attacks", 1): 9, ("wonders", 1): 9, ("attacks", 2): 5, ("wonders", 3): 4})
    done["deals", 4] = 3
    assert [(each.feat, each.nation) for each in awards(done, (1, 2, 3))] == [
        ("captures", 1),
        ("attacks", 2),
        ("wonders", 1),
    ]


def test_feats_are_counted_for_whoever_did_them(view):
    events = [CityCaptured(9, "Ur", 2, 1, 0), *(Discovered("pottery", way, to=(3,)) for way in ("research", "spy"))]
    assert tally(view.rules, events) == {("captures", 2): 1, ("discoveries", 3): 1}


def test_a_time_lapse_keeps_to_its_frames_and_bytes_and_takes_in_a_latecomer(view, monkeypatch):
    early = {nation: standing for nation, standing in view.standings.items() if nation != 3}
    owner = bytes(view.land.owner)
    stills = [Still(turn, owner.replace(b"\3", b"\0"), {}, (), early) for turn in range(1, 651)]
    stills.append(Still(651, owner, {}, (), view.standings))
    monkeypatch.setattr(timelapses, "MOST_FRAMES", 8)
    whole = timelapses.draw_timelapse(view, stills).data
    assert Image.open(BytesIO(whole)).n_frames == 8
    monkeypatch.setattr(timelapses, "LARGEST_TIMELAPSE", len(whole) - 1)
    assert Image.open(BytesIO(timelapses.draw_timelapse(view, stills).data)).n_frames == 4


def test_a_time_lapse_is_captioned_with_the_greatest_change(view):
    first, second, third = (each.name for each in view.standings.values())
    old = Still(1, b"\1\2\2", {5: 1, 6: 2, 7: 2, 8: 3}, (5, 6, 8), view.standings)

    def change(**new):
        return change_between(view, old, replace(old, **new))

    assert change() == ([], f"The {second} hold the most land", False)
    assert change(cities=old.cities | {7: 1, 9: 3}) == ([7], f"The {first} take a city", False)
    assert change(cities=old.cities | {6: 1}) == ([6], f"The {second} lose their capital to the {first}", True)
    fallen = view.standings | {3: replace(view.standings[3], fallen=True)}
    assert change(cities=old.cities | {8: 1}, standings=fallen).caption == f"The {third} fall"
