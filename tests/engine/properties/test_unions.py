import importlib
import pkgutil
from typing import get_args

import pytest
from msgspec.structs import asdict, replace

import hegemon_engine
from hegemon_engine.model.base import BaseEvent, BaseOrder, Refusal
from hegemon_engine.model.events import Event
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.draft import CHECKS, check, draft_of, replay
from hegemon_engine.saves.encoding import pack, unpack
from hegemon_engine.systems.fog import view_for
from tests.support.games import WITH_SOLO, steps
from tests.support.random_orders import MAKERS
from tests.support.samples import EVENTS, ORDERS, sample_view


def kinds_of(base):
    """Every class of the engine that derives from it and has none below itself."""
    for module in pkgutil.walk_packages(hegemon_engine.__path__, "hegemon_engine."):
        importlib.import_module(module.name)
    return set(_leaves(base))


def _leaves(kind):
    below = [each for each in kind.__subclasses__() if each.__module__.startswith("hegemon_engine.")]
    return [leaf for each in below for leaf in _leaves(each)] or [kind]


@pytest.mark.parametrize(("base", "union", "samples"), [(BaseOrder, Order, ORDERS), (BaseEvent, Event, EVENTS)])
def test_every_kind_is_in_its_union_and_reads_back_from_a_save(base, union, samples):
    assert set(get_args(union)) == kinds_of(base) == set(map(type, samples))
    assert unpack(pack(samples), tuple[union, ...]) == samples


def test_every_kind_of_order_has_a_check_and_a_generator():
    assert CHECKS.keys() == MAKERS.keys() == kinds_of(BaseOrder)


@pytest.mark.parametrize("absurd", [0, -1, 10**9])
def test_an_absurd_number_in_any_order_is_answered_and_raises_nothing(absurd):
    draft = draft_of(sample_view())
    for order in ORDERS:
        for field in (name for name, value in asdict(order).items() if isinstance(value, int)):
            answer = check(draft, replace(order, **{field: absurd}))
            assert isinstance(answer, Refusal) or absurd == 0, (order, field)


def test_the_generated_games_carry_out_every_kind_of_order():
    accepted = {
        type(order)
        for game in WITH_SOLO
        for step in steps(game)
        for nation, sheet in step.orders.items()
        for order in replay(view_for(step.world, nation, step.rules), sheet)[0].orders
    }
    assert accepted == kinds_of(BaseOrder)


def test_the_generated_games_see_deals_subjects_wavering_cities_spies_quests_and_incidents():
    events = [event for game in WITH_SOLO for step in steps(game) for event in step.events]
    expected = {
        *("deal_made", "deal_declined", "paid", "pact_ended", "treaty_signed", "ally_called", "call_ended"),
        *("subjugated", "decreed", "decree_obeyed", "rebelled", "freed", "war_resumed", "honoured"),
        *("city_wavers", "family_turned", "quest_offered", "quest_ended", "incident_arose", "incident_ended"),
        *("spied", "investigated", "undermined", "spy_caught"),
    }
    assert not expected - {event.kind for event in events}
    assert {event.claim for event in events if event.kind == "city_went_over"} >= {"loyalty", "cession"}
    assert any(event.heroes for event in events if event.kind == "quest_ended")
