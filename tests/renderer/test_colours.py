from math import dist

import pytest

from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_renderer.pillow.palette import CHART_LAND


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_every_nations_colour_stands_out_from_the_parchment(ruleset):
    colours = {key: bytes.fromhex(each.colour[1:]) for key, each in load_ruleset(ruleset).civilizations.items()}
    assert [key for key, colour in colours.items() if dist(colour, CHART_LAND) < 60] == []
