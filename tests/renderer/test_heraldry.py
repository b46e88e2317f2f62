from functools import cache
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from hegemon_engine.model.game import Standing
from hegemon_renderer.pillow import lettering
from hegemon_renderer.pillow.heraldry import arms, pattern_mask, tincture
from hegemon_renderer.pillow.layout import Box
from hegemon_renderer.pillow.palette import CHART_LAND
from hegemon_renderer.scene.heraldry import DISTINCT, EMBLEMS, PATTERNS
from hegemon_renderer.scene.look import Colours
from hegemon_renderer.scene.map_pieces import powers_of
from tests.support.scenario import scenario

# Machado, Oliveira and Fernandes's model at full severity, in linear RGB.
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    "deuteranopia": [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen_by(eye, colours):
    """In CIELAB, where a distance of about 2 can just be told."""
    levels = np.asarray(colours) / 255
    light = np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    xyz = np.clip(light @ np.transpose(EYES[eye]), 0, 1) @ XYZ.T / XYZ.sum(axis=1)
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


@cache
def plain_view(ruleset):
    return scenario("1 C . .", C="red: city 1000", ruleset=ruleset).view("red")


def powers(colours, ruleset="epochs", civilizations=None):
    view = plain_view(ruleset)
    standings = {seat: Standing(key, key) for seat, key in enumerate(civilizations or view.rules.civilizations, 1)}
    everybody = powers_of(replace(view, standings=standings), colours)
    return [everybody[seat] for seat in standings]


@pytest.mark.parametrize("eye", EYES)
def test_the_distinct_colours_stay_apart_from_each_other_and_from_parchment(eye):
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen_by(eye, [*DISTINCT, CHART_LAND]), 2)) > 30


@pytest.mark.parametrize("eye", EYES)
def test_a_pattern_shows_on_every_colour(eye):
    colours = [*DISTINCT, *(power.colour for power in powers(Colours.USUAL))]
    contrast = seen_by(eye, colours) - seen_by(eye, [tincture(colour) for colour in colours])
    assert np.abs(contrast[:, 0]).min() > 10


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
@pytest.mark.parametrize("colours", Colours)
def test_no_two_of_64_nations_share_an_emblem_or_a_colour_and_pattern(ruleset, colours):
    nations = powers(colours, ruleset)
    assert len({power.emblem for power in nations}) == len({(power.colour, power.pattern) for power in nations}) == 64


@pytest.mark.parametrize("eye", EYES)
def test_any_two_arms_differ_plainly_over_a_tenth_of_the_shield(eye):
    images = np.array([np.asarray(arms(power, 32)) for power in powers(Colours.DISTINCT)])
    shields = seen_by(eye, images[:, images[0, ..., 3] == 255, :3])
    assert min((np.linalg.norm(a - b, axis=-1) > 15).mean() for a, b in combinations(shields, 2)) > 0.1


def test_a_latecomer_changes_nobodys_arms_even_with_the_same_civilization():
    before = powers(Colours.DISTINCT, civilizations=["zulus", "romans"])
    *after, late = powers(Colours.DISTINCT, civilizations=["zulus", "romans", "zulus"])
    assert after == before
    assert late.emblem not in {power.emblem for power in before}


def test_every_emblem_is_in_the_font():
    drawn = {lettering.icon(name, 24).tobytes() for name in (*EMBLEMS, "no-such-icon")}
    assert len(drawn) == 65


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_runs_on_from_one_part_of_a_picture_to_the_next(pattern):
    whole = pattern_mask(pattern, Box(-20, -20, 40, 40), 11)
    assert whole.crop((27, 15, 60, 60)).tobytes() == pattern_mask(pattern, Box(7, -5, 40, 40), 11).tobytes()
