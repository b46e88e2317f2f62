from itertools import combinations, cycle

import pytest
from msgspec.structs import replace

from hegemon_engine.model.events import events_for
from hegemon_engine.model.mods import Icon, MapMark, Tint
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.saves.games import SavedGame
from hegemon_engine.systems.fog import view_for
from hegemon_renderer.maps import Camera
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.labels import place_labels
from hegemon_renderer.pillow.layout import NEAR, Box, Layout, Space
from hegemon_renderer.pillow.player_map import map_area
from hegemon_renderer.scene.battles import battle_marks
from hegemon_renderer.scene.camera import window_of
from hegemon_renderer.scene.look import Layer, Look
from hegemon_renderer.scene.model import Banner, Mark, Town
from hegemon_renderer.scene.staging import stage
from tests.support.golden import GOLDEN
from tests.support.scenario import scenario

NAMES = ("Constantinople", "Київ", "Αθήνα", "القاهرة الجديدة", "ירושלים", "नई दिल्ली", "กรุงเทพ", "北京", "👑 Kings")


def placed(view, camera, marks=(), layer=Layer.ALL):
    """Checks that nothing collides, leaves the picture, covers a city or is lost."""
    area = map_area((1600, 1200))
    window = window_of(view.grid, camera, area.width / area.height)
    layout, scene = Layout(view.grid, window, area), stage(view, window, marks, Look(layer))
    labels = place_labels(layout, scene, Space(layout.shown))
    boxes, width = [label.box for label in labels], layout.cell.width
    assert [pair for pair in combinations(boxes, 2) if Box.overlaps(*pair)] == []
    if width >= NEAR:
        hearts = [Box.around(layout.centre(town.tile), (width * 0.9, width * 0.7)) for town in scene.towns if town.size]
        assert not any(box.overlaps(heart) for box in boxes for heart in hearts)
        for box in (label.box for label in labels if not isinstance(label.subject, Banner)):
            assert all(map(layout.shown.holds, [(box.left + 1, box.top + 1), (box.right - 2, box.bottom - 2)]))
        assert {label.subject for label in labels if isinstance(label.subject, Banner)} == set(scene.banners)
    return scene, labels


@pytest.mark.parametrize("path", GOLDEN.values(), ids=GOLDEN)
def test_no_labels_collide_at_any_zoom_of_a_played_game(path):
    game = unpack(path.read_bytes(), SavedGame)
    nation = max(game.world.standings, key=lambda nation: len(game.world.nations[nation].armies))
    view, marks = (
        view_for(game.world, nation, game.rules),
        battle_marks(events_for(game.turns[-1].events, nation), nation),
    )
    home = min(view.cities or [army.tile for army in view.armies.values()])
    for level in range(9):
        assert placed(view, Camera(home, level), marks)[1]


@pytest.mark.parametrize(("ruleset", "troop"), [("epochs", "legion"), ("realms", "swordsmen")])
def test_no_labels_collide_on_a_crowded_front_in_any_script(ruleset, troop):
    def piece(row, column):
        return "C" if row % 3 == column % 4 == 1 else "B" if row % 3 == 0 and column % 2 else "."

    rows = [f"{row + 1} " + " ".join(piece(row, column) for column in range(50)) for row in range(9)]
    game = scenario(
        "\n".join(rows), ruleset=ruleset, C=f"red: city 9000 + 1200 {troop}", B=f"blue: 300 {troop}", fog="open"
    )
    for city, name in zip(game.world.cities.values(), cycle(NAMES)):
        city.name = name
    signs = [MapMark(game.at("J5"), icon, "W" * 24, tint) for icon, tint in zip(Icon, Tint, strict=True)]
    view, battles = replace(game.view("red"), marks=tuple(signs[:3])), [Mark(game.at("J4"), battle="lost")]
    for level, layer in (*((level, Layer.ALL) for level in range(1, 8)), (3, Layer.MILITARY)):
        scene, labels = placed(view, Camera(game.at("J5"), level), battles, layer)
        subjects = [label.subject for label in labels]
        if level <= 3:
            assert sum(isinstance(subject, Town) for subject in subjects) >= len(scene.towns) * 0.9
            assert battles[0] in subjects


@pytest.mark.parametrize("name", ["กรุงเทพที่นี่", "Hồ Chí Minh", "თბილისი", "می\u200cخانه"])
def test_marks_and_joiners_are_kept(name):
    assert lettering.spelling(name)[1] == name


@pytest.mark.parametrize("name", ["ঢাকা", "சென்னை"])
def test_a_script_that_no_font_has_is_spelled_whole_with_its_vowel_signs(name):
    assert lettering.spelling(name)[1].isascii()


def test_scripts_that_need_shaping_are_spelled_where_pillow_cannot_shape(monkeypatch):
    monkeypatch.setattr(lettering.features, "check", lambda feature: False)
    assert [lettering.spelling(name)[1].isascii() for name in ("القاهرة", "ירושלים", "दिल्ली", "Київ")] == [1, 1, 1, 0]


def test_an_emoji_is_drawn_as_its_icon_and_one_without_is_spelled_only_if_alone():
    crown, heart = lettering.MDI7.crown[-1], lettering.MDI7.heart[-1]
    spelled = [lettering.spelling(name)[1] for name in ("👑 Kings: II", "❤️", "🦩 Bay", "🦩", "👩\u200d🦰")]
    assert spelled[:4] == [f"{crown} Kings: II", heart, "Bay", "flamingo"]
    assert spelled[4].startswith("woman")
