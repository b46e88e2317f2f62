"""Checks on terrains, biomes and improvements."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.checks.common import Faults, circles, in_a_circle, known, resources_of, unless
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.maps import SIGNS
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault

MOST_LASTING = 7
"""A map keeps a tile's improvements in one byte, of which pollution takes a bit."""
MOST_TERRAINS = 250

_LOOKS = ("road", "rail", "field", "mine", "mill", "fort", "tower")


def _land(rules: Ruleset) -> Faults:
    resources = resources_of(rules)
    covered = {landscape for terrain in rules.terrains.values() for landscape in terrain.landscapes}
    drawn = {SIGNS.get(sign) for each in rules.maps.values() for sign in set(each.land)}
    if bare := [each for each in Landscape if each not in covered and (rules.biomes or each in drawn)]:
        yield Fault(("terrains",), f"No terrain stands for {listing(bare, 'or')}. Add to a terrain's landscapes.")
    for table, entries in (("terrains", rules.terrains), ("specials", rules.specials)):
        yield from unless(len(entries) <= MOST_TERRAINS, (table,), f"A map holds at most {MOST_TERRAINS} kinds.")
        for name, entry in entries.items():
            yield from known((table, name, "yields"), entry.yields, "resource", resources)
    for name, terrain in rules.terrains.items():
        yield from unless(terrain.landscapes, ("terrains", name, "landscapes"), "List at least one, to draw it as.")
        yield from unless(terrain.move_cost < 256, ("terrains", name, "move_cost"), "It must be at most 255.")
    for name, special in rules.specials.items():
        yield from known(("specials", name, "terrains"), special.terrains, "terrain", rules.terrains)
    for field in ("river_yields", "essential", "worth"):
        yield from known(("map", field), getattr(rules.map, field), "resource", resources)
    yield from unless(rules.biomes or rules.maps, ("biomes",), "Nations have nowhere to start. Add a biome, or a map.")
    for name, biome in rules.biomes.items():
        yield from known(("biomes", name, "stocks"), biome.stocks, "stock", rules.stocks)


def _improvements(rules: Ruleset) -> Faults:
    if (lasting := len(rules.improvement_bits)) > MOST_LASTING:
        yield Fault(("improvements",), f"A map holds {MOST_LASTING} lasting improvements, not {lasting}. Remove some.")
    for name, work in rules.improvements.items():
        key = ("improvements", name)
        yield from known((*key, "turns"), work.turns, "terrain", rules.terrains)
        yield from unless(work.turns, (*key, "turns"), "It can never be made. Name a terrain that takes it.")
        yield from known((*key, "look"), work.look, "look", _LOOKS)
        yield from known((*key, "tech"), work.tech, "technology", rules.technologies)
        yield from known((*key, "river_tech"), work.river_tech, "technology", rules.technologies)
        yield from known((*key, "needs"), work.needs, "lasting improvement", rules.improvement_bits)
        yield from known((*key, "becomes"), work.becomes, "terrain", rules.terrains)
        if (first := rules.improvements.get(work.needs)) and work.turns and not work.turns.keys() & first.turns:
            yield Fault((*key, "needs"), f"It can never be made: it shares no terrain with {work.needs}.")
    for circle in circles({name: [work.needs] for name, work in rules.improvements.items()}):
        yield in_a_circle(("improvements", circle[0], "needs"), circle, "made")


CHECKS = (
    _land,
    _improvements,
)
