import pytest
from msgspec.structs import replace

from hegemon_engine.model.game import Skill
from hegemon_engine.model.research import Research
from hegemon_engine.saves import record
from hegemon_engine.saves.encoding import digest, pack, unpack
from hegemon_engine.saves.games import SavedGame, verify
from hegemon_engine.saves.record import first_link, link_of
from tests.support.scenario import scenario


def played(*versions):
    """A game with a turn under each of these versions of the rules, counted from the present one."""
    drawn = scenario("1  R . . . B", R="red: city 3000 + 100 warrior", B="blue: city 3000 + 100 warrior")
    game = SavedGame(drawn.rules, drawn.world, drawn.world, {2: Skill.NORMAL})
    for version in versions:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(record, "RULES_VERSION", record.RULES_VERSION + version)
            game.give(1, [Research("literacy")])
            game.play()
    return unpack(pack(game), SavedGame)


def outcomes(game):
    return [verdict.outcome for verdict in verify(game)]


def forge_links(game):
    link = first_link(game.first, game.rules)
    for position, turn in enumerate(game.turns):
        game.turns[position] = replace(turn, link=(link := link_of(link, turn)))


def test_an_honest_game_replays():
    assert outcomes(played(0, 0, 0)) == ["replayed"] * 3


def test_changed_orders_break_the_chain_and_with_forged_links_give_a_different_result():
    game = played(0, 0, 0)
    game.turns[1] = replace(game.turns[1], orders={1: (Research("pottery"),)})
    assert outcomes(game) == ["replayed", "broken chain"]
    forge_links(game)
    assert outcomes(game) == ["replayed", "different result"]


def test_an_event_struck_from_the_record_is_missed():
    game = played(0)
    game.turns[0] = replace(game.turns[0], events=game.turns[0].events[1:])
    forge_links(game)
    assert outcomes(game) == ["different result"]


@pytest.mark.parametrize("part", ["rules", "first", "turns"])
def test_other_rules_another_start_or_a_missing_turn_break_the_chain(part):
    game = played(0, 0)
    changed = {"rules": replace(game.rules, barbarians=None, tools=None), "first": game.world, "turns": game.turns[1:]}
    assert outcomes(replace(game, **{part: changed[part]})) == ["broken chain"]


def test_a_changed_world_is_caught_even_with_its_digest_forged():
    game = played(0)
    game.world.nations[1].stocks["gold"] += 1
    assert outcomes(game) == ["replayed", "broken chain"]
    game.turns[0] = replace(game.turns[0], digest=digest(game.world))
    forge_links(game)
    assert outcomes(game) == ["different result"]


def test_from_the_first_turn_of_other_rules_only_the_chain_is_checked():
    assert outcomes(played(0, -1, 0)) == ["replayed", "other rules", "other rules"]
