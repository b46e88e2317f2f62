from random import Random

import pytest
from msgspec.structs import asdict, replace

from hegemon_engine.ai.planner import advise, plan
from hegemon_engine.ai.targets import targets
from hegemon_engine.model.armies import March
from hegemon_engine.model.base import FREE, NOBODY, Refusal
from hegemon_engine.model.battle import Battle, CityCaptured
from hegemon_engine.model.events import events_for
from hegemon_engine.model.game import Fog, Skill
from hegemon_engine.notation.sheets import apply_sheet, write_sheet
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.saves.encoding import digest
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import resolve
from hegemon_renderer.maps import camera_on, draw_map, draw_political
from hegemon_renderer.words.headlines import headlines
from hegemon_renderer.words.orders import confirmation
from hegemon_renderer.words.reports import report
from hegemon_renderer.words.spans import plain
from tests.support.disguises import with_other_secrets
from tests.support.games import GAMES, steps
from tests.support.random_orders import one_of_each
from tests.support.scenario import scenario

every_game = pytest.mark.parametrize("game", GAMES)


def answers(draft, orders):
    for order in orders:
        outcome = check(draft, order)
        yield outcome if isinstance(outcome, Refusal) else (outcome[0], confirmation(draft.view, order, outcome[0]))


def shown(view, sheet, events):
    """All that a player can be shown."""
    draft = draft_of(view, sheet)
    return {
        "previews and refusals": list(answers(draft, one_of_each(view, Random(view.turn)))),
        "sheet": [type(answer) for answer in apply_sheet(draft_of(view), write_sheet(draft))[1]],
        "advice": advise(draft),
        "plan": plan(view, Skill.HARD),
        "targets": [targets(view, army) for army in list(view.armies.values())[:3]],
        "report": report(view, events),
        "headlines": headlines(view, events),
        "picture": draw_map(draft.view, camera_on(view, ()), size=(400, 300)),
    }


@every_game
def test_hidden_things_change_no_view(game):
    random = Random(game)
    for step in steps(game):
        for viewer in step.world.standings:
            other = with_other_secrets(step.world, viewer, step.rules, random)
            assert asdict(view_for(other, viewer, step.rules)) == asdict(view_for(step.world, viewer, step.rules))


@every_game
def test_hidden_things_and_others_news_change_nothing_that_a_player_is_shown(game):
    random, played = Random(game), steps(game)
    for last, step in (played[:2], played[-2:]):
        viewer = random.choice(list(step.world.standings))
        other = with_other_secrets(step.world, viewer, step.rules, random)
        own_news = [event for event in last.events if event.known_to(viewer)]
        assert len(own_news) < len(last.events)
        real = shown(view_for(step.world, viewer, step.rules), step.orders[viewer], last.events)
        assert shown(view_for(other, viewer, step.rules), step.orders[viewer], own_news) == real


@pytest.mark.parametrize("game", [game for game in GAMES if "entangled" in game])
def test_hidden_things_change_nothing_in_the_gazette(game):
    step = steps(game)[-1]
    other = with_other_secrets(step.after, NOBODY, step.rules, Random(game))
    real, disguised = (view_for(world, NOBODY, step.rules) for world in (step.after, other))
    assert draw_political(disguised) == draw_political(real)
    assert headlines(disguised, [event for event in step.events if event.public]) == headlines(real, step.events)


def recruited_in_secret(world, orders, viewer):
    """The same turn, had every other nation raised and lost fifty armies before these."""
    world = world.copy()
    for nation in world.nations.values():
        if nation.id != viewer:
            for army in nation.armies.values():
                army.id, army.aboard, army.boarding = (
                    each and each + 50 for each in (army.id, army.aboard, army.boarding)
                )
            nation.armies = {army.id: army for army in nation.armies.values()}
            nation.next_army += 50

    def shifted(order):
        fields = {"army", "into", "fleet"} & set(order.__struct_fields__)
        return replace(order, **{field: getattr(order, field) + 50 for field in fields})

    return world, {nation: sheet if nation == viewer else [*map(shifted, sheet)] for nation, sheet in orders.items()}


@every_game
def test_foreign_armies_numbers_show_in_no_event_and_no_later_view(game):
    random = Random(game)
    for step in steps(game):
        viewer = random.choice(list(step.world.standings))
        after, events = resolve(*recruited_in_secret(step.world, step.orders, viewer), step.rules)
        assert [each for each in events if each.known_to(viewer)] == [e for e in step.events if e.known_to(viewer)]
        assert digest(view_for(after, viewer, step.rules)) == digest(view_for(step.after, viewer, step.rules))


@every_game
def test_a_nations_own_news_is_only_of_places_that_it_has_seen(game):
    for step in steps(game):
        lands = {nation: view_for(step.after, nation, step.rules).land for nation in step.after.standings}
        for event in (event for event in step.events if not event.public):
            places = [getattr(event, field, None) for field in ("tile", "city")]
            for nation in set(event.to) - {FREE}:
                assert all(lands[nation].explored(tile) for tile in places if isinstance(tile, int)), event


@pytest.mark.parametrize("game", [game for game in GAMES if "dark" in game])
def test_in_the_dark_no_news_gives_the_place_of_anything_unexplored(game):
    for step in steps(game):
        for nation in (NOBODY, *step.after.standings):
            view = view_for(step.after, nation, step.rules)
            told = [event for event in step.events if nation not in event.to]
            lines = [news.text for news in report(view, told)] + headlines(view, told)
            words = " ".join(map(plain, lines)).replace(".", " ").replace(",", " ").split()
            tiles = [tile for word in words if word.isupper() and (tile := view.grid.find(word)) is not None]
            assert all(map(view.land.explored, tiles)), lines


def test_onlookers_learn_who_fought_and_fell_but_not_with_what_or_for_how_much_gold():
    game = scenario(
        """
           a b c
        1  R B .
        """,
        R="red: 900 legion",
        B="blue: city 3000 + 300 warrior",
        at_war=("red", "blue"),
        fog=Fog.RUMOUR,
    )
    game.nation("blue").stocks["gold"] = 100_000
    events = game.play(red=[March(1, game.at("B1"))]).events

    def seen_by(nation):
        news = {type(event): event for event in events_for(events, nation)}
        return [side.troops for side in news[Battle].sides], news[CityCaptured].plunder

    assert seen_by(NOBODY) == ([(), ()], 0)
    assert seen_by(game.id("red")) == ([(("legion", 900),), (("warrior", 300),)], 100_000)
