"""The files of each released format open whole, and play on. Later releases must pass these tests unchanged."""

import json
import shutil

import pytest

from hegemon_engine import (
    Accepted,
    Entrant,
    SavedGame,
    Setup,
    apply_sheet,
    draft_of,
    load_ruleset,
    read_mod,
    read_ruleset,
    seeded_game,
    unpack,
    verify,
    view_for,
    with_map,
    with_mods,
)
from tests.formats.reading import assert_whole

RULESETS = ("epochs", "realms", "conqueror")
TWO = Setup((Entrant(), Entrant()))


def opened(path):
    return unpack(path.read_bytes(), SavedGame)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_save_opens_whole_and_plays_on_with_the_orders_that_it_held(folder, expected, hegemon, tmp_path, ruleset):
    held = expected["saves"][ruleset]
    assert_whole(opened(path := shutil.copyfile(folder / f"{ruleset}.hegemon", tmp_path / "game.hegemon")), held)

    assert json.loads(hegemon("game view --nation 1 --json", path))["turn"] == held["world"]["turn"]
    hegemon("game resolve --auto", path)

    game = opened(path)
    assert game.world.turn == held["world"]["turn"] + 1
    assert_whole(game.turns[:-1], held["turns"])
    assert_whole(game.turns[-1].orders[1], held["orders"]["1"])
    assert [verdict.outcome in ("replayed", "other rules") for verdict in verify(game)] == [True] * len(game.turns)


def test_a_sheet_gives_the_same_orders(folder, expected):
    game = opened(folder / "epochs.hegemon")
    sheet = (folder / "sheet.txt").read_text(encoding="utf-8")
    draft, answers = apply_sheet(draft_of(view_for(game.world, 1, game.rules)), sheet)
    assert [answer for answer in answers if not isinstance(answer, Accepted)] == []
    assert_whole(draft.orders, expected["sheet"])


def test_a_hosts_ruleset_and_mods_make_a_game_in_which_no_mod_fails(folder, expected):
    rules = read_ruleset("ruleset.toml", (folder / "ruleset.toml").read_bytes())
    assert {"name": rules.name, "elephants": rules.troops["war_elephants"].cost} == expected["ruleset"]
    rules = with_mods(rules, [read_mod(name, (folder / name).read_bytes()) for name in ("plague.wasm", "hill.wat")])
    assert rules.mods[0].title == expected["mod"]

    game = seeded_game(rules, TWO, seed=1)
    kinds = {event.kind for _ in range(3) for event in game.play().events}
    assert kinds & {"mod_told", "mod_failed"} == {"mod_told"}


def test_a_map_has_its_cities_where_they_were_drawn(folder, expected, hegemon):
    rules = with_map(load_ruleset("realms"), "map.txt", (folder / "map.txt").read_bytes())
    world = seeded_game(rules, TWO, seed=1).world
    assert world.grid.width == expected["map"]["width"]
    assert {city.name: city.tile for city in world.cities.values()} == expected["map"]["cities"]
    hegemon("rules map", folder / "map.png")
