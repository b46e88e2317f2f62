"""What a capital's land is worth, on land simple enough to reckon by hand."""

from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.worldgen.start_worth import Appraiser

CENTRE = 12


def appraise(ruleset, biome, terrain, **layers):
    rules = load_ruleset(ruleset)
    land = Land(rules.map.shape, 5, 5, *(bytearray(25) for _ in range(6)))
    land.terrain[:] = [rules.terrain_keys.index(terrain)] * 25
    for layer, value in layers.items():
        getattr(land, layer)[CENTRE + 1] = value
    return Appraiser(rules, biome).appraise(land, CENTRE)


def test_land_that_cannot_feed_a_grown_city_is_short_by_the_difference():
    assert appraise("epochs", "hills", "grassland").hunger == 0
    assert appraise("epochs", "hills", "tundra").hunger == 16_000 - 9_000


def test_a_biomes_skill_counts():
    assert appraise("epochs", "tundra", "tundra").hunger == 16_000 - 9 * 1_750
    assert appraise("realms", "forest", "forest").worth > appraise("realms", "plains", "forest").worth


def test_rivers_and_specials_add_worth():
    bare = appraise("epochs", "plains", "grassland").worth
    assert appraise("epochs", "plains", "grassland", river=1).worth > bare
    assert appraise("epochs", "plains", "grassland", special=1).worth > bare


def test_missing_essentials_are_named():
    assert appraise("realms", "hills", "mountain").lacks == {"food", "wood", "iron"}
