"""A system is off when a ruleset leaves its section out, and the rest of the game goes on."""

from random import Random

import pytest
from msgspec.structs import replace

from hegemon_engine.model.game import Entrant, Setup
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.saves.games import seeded_game
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import resolve
from hegemon_renderer.words.reports import report
from tests.support.games import sheets
from tests.support.ledger import unexplained
from tests.support.random_orders import one_of_each
from tests.support.scenario import check_invariants
from tests.support.stirring import eventful, introduce

SECTIONS = ("free_cities", "loyalty", "nobles", "quests", "deals", "reputation", "spies", "subjects", "ages", "chance")
TABLES = ("cultures", "wishes", "ambitions", "incidents", "fortunes", "landmasses")
ABSENCES = {key: {key: None} for key in (*SECTIONS, "barbarians")} | {
    "all": dict.fromkeys((*SECTIONS, "commanders")) | {key: {} for key in (*TABLES, "fortifications")}
}


@pytest.mark.parametrize("absent", ABSENCES)
def test_a_game_is_made_played_and_reported_without_a_section(absent):
    rules, random = replace(eventful(load_ruleset("epochs")), **ABSENCES[absent]), Random(absent)
    rules = replace(rules, civilizations=rules.playable)
    world = seeded_game(rules, Setup((Entrant(),) * 2, 30), 1).first
    introduce(world, rules, random)
    for played in range(3):
        draft = draft_of(view_for(world, 1, rules))
        for order in one_of_each(draft.view, random):
            check(draft, order)
        orders = sheets("entangled", played + 2, world, rules, random)
        before, (world, events) = world, resolve(world, orders, rules)
        check_invariants(world, rules)
        assert not unexplained(rules, before, orders, world, events)
        assert report(view_for(world, 1, rules), events)
