import re

import msgspec
import pytest

from hegemon_engine.model.game import Entrant, Setup
from hegemon_engine.ruleset.loading import RulesetError, load_ruleset
from hegemon_engine.ruleset.optional import SYSTEMS, optional_systems, without_systems
from hegemon_engine.ruleset.validation import faults_of
from hegemon_engine.saves.games import seeded_game
from hegemon_engine.systems.invariants import check_invariants
from hegemon_renderer.words.encyclopedia import article, topics
from hegemon_renderer.words.spans import plain
from tests.support.optional import MENTIONS


@pytest.mark.parametrize("name", ["epochs", "realms"])
@pytest.mark.parametrize("off", [*([key] for key in SYSTEMS), list(SYSTEMS)], ids="+".join)
def test_a_ruleset_is_sound_plays_and_explains_itself_without_any_system(name, off):
    rules = without_systems(load_ruleset(name), off)
    assert optional_systems(rules).keys() == SYSTEMS.keys() - set(off)
    assert faults_of(msgspec.json.decode(msgspec.json.encode(rules))) == []
    game = seeded_game(rules, Setup((Entrant(),) * 2, 8 if off[1:] else 2), 1)
    while not game.world.victory:
        game.play()
    check_invariants(game.world, rules)
    pages = [article(rules, topic.key) for topic in topics(rules)]
    lines = [line for page in pages for line in (page.title, *map(plain, page.lines))]
    assert [line for line in lines for key in off if re.search(MENTIONS[key], line, re.IGNORECASE)] == []


def test_only_what_a_ruleset_has_is_offered_and_a_stray_key_is_refused():
    conqueror = load_ruleset("conqueror")
    assert optional_systems(conqueror) == {}
    assert without_systems(conqueror, ["spies"]) is conqueror
    with pytest.raises(RulesetError, match=r"no optional system called 'spys'\. Choose from kits, "):
        without_systems(load_ruleset("epochs"), ["spys"])


def test_what_serves_only_a_missing_system_goes_with_it():
    rules = without_systems(load_ruleset("epochs"), ["barbarians", "kits"])
    assert not {"great_wall", "company", "wardens", "free_company"} & {*rules.items, *rules.ambitions, *rules.incidents}
