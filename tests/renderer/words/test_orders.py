from typing import get_args

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import March, Regiment, Task
from hegemon_engine.model.deals import Deal, Proposal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Buy
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.order_previews import Preview
from hegemon_renderer.words.activity import activity
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.orders import confirmation, describe
from hegemon_renderer.words.spans import plain
from tests.support.samples import F7, K12, ORDERS, ROME, sample_view

VIEW = sample_view()


def test_every_kind_of_order_is_described_in_words_of_its_own():
    assert {type(order) for order in ORDERS} == set(get_args(Order))
    phrases = {plain(describe(VIEW, order)) for order in ORDERS}
    assert len(phrases) == len(ORDERS)
    assert {"Army 2: march to K12", "Rome: build Granary, then Phalanx", "Declare war on the Greeks"} < phrases


def test_proposing_what_was_offered_is_accepting_it():
    view = replace(VIEW, proposals=(Proposal(3, 1, Deal(Stance.ALLIANCE), 12),))
    assert plain(describe(view, Propose(3, Deal(Stance.ALLIANCE)))) == "Accept an alliance with the Zulus"


def test_a_confirmation_gives_the_cost_the_turn_and_the_warning():
    preview = Preview({"gold": 80_500}, 10, "That empties the treasury.")
    assert plain(confirmation(VIEW, Buy(ROME, "temple"), preview)) == (
        "Rome: buy Temple. Costs 80.5 gold. Done this turn. ⚠️ That empties the treasury."
    )


def test_a_confirmation_says_when_the_game_will_end_first():
    assert plain(confirmation(VIEW, March(2, K12), Preview({}, 61))).endswith("Arrives turn 61, after the game ends.")


@pytest.mark.parametrize("odds", [0, 81])
def test_a_confirmation_gives_the_odds(odds):
    assert plain(confirmation(VIEW, March(2, K12), Preview(odds=odds))).endswith(f"Chance of victory: {odds}%.")


def test_a_confirmation_names_the_order_that_it_replaces():
    words = plain(confirmation(VIEW, March(2, K12), Preview(replaces=March(2, F7))))
    assert words == "Army 2: march to K12. Replaces: march to F7."


def test_a_marching_army_says_when_it_arrives():
    view = draft_of(VIEW, [March(2, K12)]).view
    assert activity(view, view.armies[2]) == "marching to K12, arrives turn 14"


def test_every_task_has_words_of_its_own():
    armies = [replace(VIEW.armies[3], task=task, target=F7, subject="road") for task in Task]
    assert len({activity(VIEW, army) for army in armies}) == len(Task)


@pytest.mark.parametrize(
    ("regiments", "words"),
    [
        ([Regiment("warrior", 100, 1), Regiment("warrior", 50, 2)], "150 Warrior"),
        ([Regiment("phalanx", 80, veteran=True, wounded=20)], "80 veteran Phalanx (+20 wounded)"),
        ([Regiment("settler", 1000)], "1,000 Settlers"),
    ],
)
def test_troops_are_counted_by_type(regiments, words):
    assert troops(VIEW.rules, regiments) == words
