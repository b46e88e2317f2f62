"""No picture, alt text or text map shows what its viewer may not know."""

import pkgutil
from importlib import import_module
from random import Random

from msgspec.structs import replace

import hegemon_renderer
from hegemon_bot.chat import shared_maps
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.events import events_for
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.systems.fog import view_for
from hegemon_renderer import animations, cards
from hegemon_renderer.maps import camera_on, draw_map, draw_political, home_camera
from hegemon_renderer.media import Medium
from hegemon_renderer.scene.battles import battle_marks
from hegemon_renderer.scene.cards.city import city_card
from hegemon_renderer.scene.cards.trends import Trend, census_of
from hegemon_renderer.scene.look import Look
from hegemon_renderer.scene.overlays import layers_of
from hegemon_renderer.text.maps import write_map, write_political
from tests.support.disguises import with_other_secrets
from tests.support.games import steps

GAMES = ("epochs-dark-stirred-2", "realms-rumour-stirred-4")
SMALL = (400, 300)
NO_SECRETS = {"timelapses", "landmass_previews"}
"""These draw a game that is over, or has not begun."""


def eventful(game):
    """The last turn in which a nation fought, and kept a city."""
    return next(
        (step, side.nation)
        for step in reversed(steps(game))
        for event in step.events
        if isinstance(event, Battle)
        for side in event.sides
        if side.nation in step.after.standings and step.after.cities_of(side.nation)
    )


def maps(view, events=()):
    marks, world, shown = battle_marks(events, view.nation.id), camera_on(view, ()), {}
    for layer in layers_of(view.rules):
        shown["draw_map", layer] = draw_map(view, home_camera(view), marks, SMALL, Look(layer))
        shown["write_map", layer] = [write_map(view, each, marks, Look(layer)) for each in (home_camera(view), world)]
    return shown | {("draw_map", "world"): draw_map(view, world, marks, SMALL)}


def pictures(step, viewer, worlds, events):
    """All that is drawn for a player after a turn, by the function that draws it."""
    before, view = (view_for(world, viewer, step.rules) for world in worlds)
    ordered, known, outlook = draft_of(before, step.orders[viewer]), events_for(events, viewer), forecast(view)
    battle = next(each for each in known if isinstance(each, Battle) and viewer in [s.nation for s in each.sides])
    shown = maps(view, known) | {
        ("draw_political",): (draw_political(view), write_political(view)),
        ("shared",): (
            shared_maps.to_post(ordered, Look(), home_camera(before)),
            shared_maps.preview(ordered, Medium(text_only=True), home_camera(before)),
        ),
        ("draw_city",): cards.draw_city(view, city_card(outlook, next(iter(outlook.cities.values())))),
        ("draw_relations",): cards.draw_relations(view),
        ("draw_battle",): cards.draw_battle(view, battle, before.turn),
        ("draw_trend",): [cards.draw_trend(view, [census_of(before), census_of(view)], trend) for trend in Trend],
        ("draw_replay",): animations.draw_replay(ordered.view, view, known),
        ("draw_fight",): animations.draw_fight(view, battle),
    }
    if view.rules.technologies:
        era = cards.draw_era(view, next(iter(view.rules.eras)), outlook.science.total)
        return shown | {("draw_tree",): cards.draw_tree(view), ("draw_era",): era}
    return shown | {("draw_breakthroughs",): cards.draw_breakthroughs(view)}


def differing(real, other):
    return {name for name in real if real[name] != other[name]}


def test_hidden_things_change_no_byte_of_anything_drawn_for_a_player():
    covered = set()
    for game in GAMES:
        (step, viewer), random = eventful(game), Random(game)
        disguised = [with_other_secrets(world, viewer, step.rules, random) for world in (step.world, step.after)]
        other = pictures(step, viewer, disguised, [event for event in step.events if event.known_to(viewer)])
        # Workers draw for everybody, and keep pieces of what they drew.
        rival = view_for(step.after, next(each for each in step.after.standings if each != viewer), step.rules)
        draw_map(rival, camera_on(rival, ()), size=SMALL)
        real = pictures(step, viewer, (step.world, step.after), step.events)
        assert all(real.values())
        assert not differing(real, other)
        covered |= {name for name, *_ in real}
    modules = (each.name for each in pkgutil.iter_modules(hegemon_renderer.__path__) if each.name not in NO_SECRETS)
    drawers = {name for each in modules for name in vars(import_module(f"hegemon_renderer.{each}"))}
    assert {name for name in drawers if name.startswith("draw_")} <= covered


def test_hidden_things_change_nothing_in_the_chart_that_all_may_see():
    step = steps(GAMES[1])[-1]
    other = with_other_secrets(step.after, NOBODY, step.rules, Random(0))
    real, disguised = (view_for(world, NOBODY, step.rules) for world in (step.after, other))
    assert (draw_political(disguised), write_political(disguised)) == (draw_political(real), write_political(real))


def test_a_view_that_leaked_the_land_would_be_caught_in_every_map():
    step, viewer = eventful(GAMES[0])
    worlds = step.after, with_other_secrets(step.after, viewer, step.rules, Random(0))
    real, other = (maps(replace(view_for(world, viewer, step.rules), land=world.land)) for world in worlds)
    assert differing(real, other) == set(real)
