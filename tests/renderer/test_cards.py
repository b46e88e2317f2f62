from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.research import available, path_to
from hegemon_engine.systems.fog import view_for
from hegemon_renderer import cards
from hegemon_renderer.pillow.cards.paper import WIDTH, Paper, fitted
from hegemon_renderer.pillow.layout import Box
from hegemon_renderer.scene.cards.battle import clash_of
from hegemon_renderer.scene.cards.city import city_card
from hegemon_renderer.scene.cards.relations import MOST_OTHERS, web_of
from hegemon_renderer.scene.cards.research import MOST_ROWS, era_card, tree_of
from hegemon_renderer.scene.cards.trends import MOST_NAMED, Trend, census_of, chart_of
from hegemon_renderer.scene.look import USUAL
from tests.support.battles import assault
from tests.support.crowds import NAMES, crowded, past_of
from tests.support.disguises import with_other_secrets
from tests.support.scenario import scenario


def neighbours(**options):
    drawing = "1 R B" + " ." * 40 + " G"
    red, blue, green = "red: city 3400 + 100 warrior", "blue: city 5600 + 250 warrior", "green: city 7800 + 300 warrior"
    return scenario(drawing, R=red, B=blue, G=green, **options)


def knowing(view, goal="", known=()):
    return replace(view, nation=replace(view.nation, goal=goal, technologies=tuple(known)))


@pytest.fixture(autouse=True)
def no_words_collide(monkeypatch):
    """Whatever card a test here draws, its lettering stays on the paper and clear of all other lettering."""
    write, finished = Paper.write, Paper.finished
    boxes = []

    def writing(paper, at, words, *style, **more):
        if width := write(paper, at, words, *style, **more):
            centre, mask, _ = paper._prints[-1]
            corner, ink = Box.around(centre, mask.size), Box(*mask.getbbox())
            boxes.append(
                (
                    words,
                    Box(
                        corner.left + ink.left,
                        corner.top + ink.top + 4,
                        corner.left + ink.right,
                        corner.top + ink.bottom - 4,
                    ),
                )
            )
        return width

    def finishing(paper):
        assert not [words for words, box in boxes if min(box.left, WIDTH - box.right, paper.height - box.bottom) < 20]
        assert not [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]
        boxes.clear()
        return finished(paper)

    monkeypatch.setattr(Paper, "write", writing)
    monkeypatch.setattr(Paper, "finished", finishing)


@pytest.mark.parametrize("name", NAMES)
def test_any_name_fits_any_room(name):
    assert all(fitted(name, 44, room).width <= room for room in (120, 300))


@pytest.mark.parametrize(
    ("ruleset", "shown"),
    [
        ("epochs", {"food", "production", "gold", "science", "mood", "loyalty"}),
        ("realms", {"food", "work", "gold", "wood", "iron", "stone", "loyalty", "health"}),
        ("conqueror", {"food", "gold"}),
    ],
)
def test_a_city_card_has_the_figures_of_its_ruleset_even_at_the_edge_of_the_world(ruleset, shown):
    game = scenario("1 R . f", ruleset=ruleset, R="red: city 9000")
    game.city("A1").name = NAMES[0]
    view = game.view("red")
    outlook = forecast(view)
    card = city_card(outlook, outlook.cities[0])
    assert card.shown >= shown
    assert all(f"{each.amount} {each.resource}" in cards.draw_city(view, card).alt for each in card.yields[:1])


def test_the_tree_never_shows_a_technology_without_what_it_still_needs():
    view, known = neighbours().view("red"), []
    for key in [*path_to(view.rules, view.nation, "fusion_power"), *view.rules.technologies]:
        tree, before = tree_of(knowing(view, "flight", known)), set(known)
        for _, column in tree.columns:
            assert all(before.issuperset(node.requires) for node in column)
            assert len({tree.rows[node.key] for node in column}) == len(column) <= MOST_ROWS
            before |= {node.key for node in column}
        ready = available(view.rules, knowing(view, "", known).nation)
        assert len(tree.columns[0][1] if ready else ()) == min(MOST_ROWS, len(ready))
        known += [key] * (key not in known)


def test_the_tree_marks_the_way_to_the_goal_and_has_an_end():
    view = knowing(neighbours().view("red"), "literacy")
    states = {node.key: node.state for _, column in tree_of(view).columns for node in column}
    assert [states[key] for key in ("alphabet", "writing", "literacy", "pottery", "currency")] == [
        *("learning", "planned", "planned", "open", "locked")
    ]
    assert "Literacy (the goal)" in cards.draw_tree(view).alt
    assert cards.draw_tree(knowing(view, "", view.rules.technologies)).alt.endswith("known.")


def test_an_era_lists_each_technology_after_those_it_requires():
    view = knowing(neighbours().view("red"), "flight")
    nodes = era_card(view, "industrial", 9000).nodes
    assert not [b.key for a, b in combinations(nodes, 2) if b.key in a.requires]
    assert "Flight (the goal): " in cards.draw_era(view, "industrial", 0).alt


def test_breakthroughs_that_are_found_come_first():
    view = scenario("1 R", ruleset="realms", R="red: city 3000").view("red")
    view = replace(view, nation=replace(view.nation, breakthroughs=("alchemy",)))
    assert "found. Alchemy (found): +25% gold; Three Fields:" in cards.draw_breakthroughs(view).alt


def test_of_64_nations_the_diagram_seats_those_who_matter_to_the_viewer():
    view = crowded(neighbours().view("red"))
    web = web_of(view, USUAL)
    standings = {party.nation: party.standing for party in web.others}
    assert len(standings) == MOST_OTHERS
    assert [standings.get(at) for at in (40, 50, 60, 3, 64, 2, 20)] == [
        *("at war", "allied", "your subjects", "at peace", "at peace", None, None)
    ]
    assert "12 of the 62 other nations" in cards.draw_relations(view).alt


@pytest.mark.parametrize("others", [1, 2, 3, 11])
def test_the_diagram_seats_any_few(others):
    view = crowded(neighbours().view("red"))
    standings = {at: view.standings[at] for at in (1, *range(40, 40 + others))}
    assert f"and {others} other nation" in cards.draw_relations(replace(view, standings=standings)).alt


def test_a_battle_puts_the_viewer_on_the_left_with_its_true_losses():
    game, red, blue = assault("300 legion", "200 phalanx")
    battle = Battle(1, (red, blue), 3)
    clash = clash_of(game.view("blue"), battle, 1, USUAL)
    assert (clash.ours.part, clash.ours.brought, clash.ours.dead) == ("defending", 200, blue.killed)
    assert (clash.theirs.rating, clash.theirs.wounded) == (red.rating, red.wounded)
    assert f"attacking: 300 Legion, rated {red.rating:,}" in cards.draw_battle(game.view("red"), battle, 1).alt


def test_armies_that_met_on_the_march_both_attack_with_the_viewer_on_the_left():
    sides = [Combatant(at, True, (("legion", 100 * at),), 400, 10, 2, "stood") for at in (2, 1, 3)]
    clash = clash_of(neighbours(allied=("red", "green")).view("red"), Battle(1, tuple(sides), 3), 1, USUAL)
    assert (clash.ours.part, clash.ours.brought) == ("attacking with 1 other", 400)
    assert (clash.theirs.part, clash.theirs.brought) == ("attacking", 200)


def test_a_great_battle_joins_allies_and_folds_their_lesser_troops():
    view = crowded(neighbours().view("red"))
    troops = tuple((key, 40_000) for key in ("legion", "phalanx", "catapult", "warrior"))
    sides = [Combatant(at, at != 1, troops, 900_000, 120_000, 30_000, "stood") for at in (1, 12, 13)]
    battle = Battle(1, tuple(sides), 3, NAMES[0])
    theirs = clash_of(view, battle, 1, USUAL).theirs
    assert (theirs.brought, theirs.dead, theirs.bodies[-1].name) == (320_000, 240_000, "others")
    assert "attacking with 1 other: " in cards.draw_battle(view, battle, 650).alt


def test_under_fog_only_allies_are_counted_though_a_stranger_be_in_plain_sight():
    counts = census_of(neighbours(fog="rumour", allied=("red", "green")).view("red")).counts
    assert counts[Trend.PEOPLE] == {1: 3400, 3: 7800}
    assert counts[Trend.POWER] == {1: 100, 3: 300}
    assert counts[Trend.SCORES].keys() == {1, 2, 3}


def test_under_open_fog_strangers_are_reckoned_by_what_the_map_shows():
    view = neighbours().view("red")
    counts = census_of(view).counts
    assert counts[Trend.PEOPLE] == {1: 3400, 2: 5000, 3: 7000}
    assert counts[Trend.POWER] == {1: 100, 2: 250, 3: 300}
    assert "size of their cities" in chart_of(view, [census_of(view)], Trend.PEOPLE, (), USUAL).note


def test_no_secret_changes_a_census():
    game = neighbours(fog="rumour", at_war=("blue", "yellow"))
    other = with_other_secrets(game.world, 1, game.rules, Random(1))
    assert census_of(view_for(other, 1, game.rules)) == census_of(game.view("red"))


def test_a_line_breaks_while_an_embassy_is_shut_and_its_end_is_dated():
    allied, parted = neighbours(fog="dark", allied=("red", "green")).view("red"), neighbours(fog="dark").view("red")
    views = [replace(view, turn=turn) for turn, view in enumerate((allied, allied, parted, allied, parted), start=1)]
    past = [census_of(view) for view in views]
    own, ally = chart_of(views[-1], past, Trend.POWER, (), USUAL).series
    assert (own.own, own.current, ally.current) == (True, True, False)
    assert ally.runs == (((1, 300), (2, 300)), ((4, 300),))
    assert "to 300 in turn 4. 2 unknown" in cards.draw_trend(views[-1], past, Trend.POWER).alt


def test_of_64_lines_the_viewer_the_leaders_and_the_players_are_named():
    view = crowded(neighbours(last_turn=650).view("red"))
    past = past_of(view, range(1, 651, 32))
    named = [
        each.power.score // 300 for each in chart_of(view, past, Trend.SCORES, (2, 30), USUAL).series if each.named
    ]
    assert len(named) == MOST_NAMED
    assert {64, 30, 2, 1} < set(named)
    picture = cards.draw_trend(view, past, Trend.SCORES, (2, 30))
    assert "before they fell" in picture.alt
    assert Image.open(BytesIO(picture.data)).height < WIDTH
