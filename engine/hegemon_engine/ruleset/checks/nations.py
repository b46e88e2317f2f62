"""Checks on a game's frame, its start, its nations and what they learn."""

import re
from itertools import pairwise

from hegemon_engine.ruleset.checks.common import Faults, circles, in_a_circle, known, unless
from hegemon_engine.ruleset.cities import FOOD, GOLD, WOOD
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault
from hegemon_engine.ruleset.warfare import Domain


def _frame(rules: Ruleset) -> Faults:
    for stock in (GOLD, FOOD, *([WOOD] if rules.tools or rules.health else [])):
        yield from unless(stock in rules.stocks, ("stocks",), f'The rules use "{stock}". Add it to the list.')
    turns = [length.turns for length in rules.lengths]
    rising = turns and all(shorter < longer for shorter, longer in pairwise(turns))
    yield from unless(rising, ("lengths",), "List at least one length, from the fewest turns to the most.")
    for at, length in enumerate(rules.lengths):
        yield from unless(length.pace > 0, ("lengths", at, "pace"), "It must be above 0.")
        if rules.technologies and not length.research_step:
            yield Fault(("lengths", at, "research_step"), "Technologies would cost nothing. Set it above 0.")
    yield from unless(rules.calendar.spans, ("calendar", "spans"), "List at least one span.")
    yield from unless(rules.health or not rules.revolt, ("revolt",), "Revolts come of poor health. Add [health].")


def _start(rules: Ruleset) -> Faults:
    start = rules.start
    yield from known(("start", "troops"), start.troops, "troop", rules.troops)
    yield from known(("start", "stocks"), start.stocks, "stock", rules.stocks)
    yield from known(("start", "focus"), [start.focus], "focus", rules.focuses)
    yield from known(("start", "buildings"), start.buildings, "building", rules.buildings)
    yield from known(("start", "government"), start.government, "government", rules.governments)
    yield from unless(start.government or not rules.governments, ("start", "government"), "Name the first government.")


def _latecomers(rules: Ruleset) -> Faults:
    if law := rules.latecomers:
        yield from known(("latecomers", "stocks"), law.stocks, "stock", rules.stocks)
        yield from known(("latecomers", "guards"), law.guards, "troop", rules.troops)
        for name in law.guards:
            if (troop := rules.troops.get(name)) and (troop.domain is not Domain.LAND or troop.settles):
                yield Fault(
                    ("latecomers", "guards"), f'"{name}" cannot guard a city. Choose soldiers who fight on land.'
                )


def _learning(rules: Ruleset) -> Faults:
    for name, technology in rules.technologies.items():
        yield from known(("technologies", name, "era"), [technology.era], "era", rules.eras)
        yield from known(("technologies", name, "requires"), technology.requires, "technology", rules.technologies)
    for circle in circles({name: technology.requires for name, technology in rules.technologies.items()}):
        yield in_a_circle(("technologies", circle[0], "requires"), circle, "learned")


def _nations(rules: Ruleset) -> Faults:
    fewest, most = rules.contest.nations
    enough = len(rules.civilizations) >= fewest
    yield from unless(enough, ("civilizations",), f"Each nation takes one, and a game has at least {fewest}. Add more.")
    yield from unless(fewest <= most, ("contest", "nations"), "Put the lesser figure first.")
    if fewest == 1 and not rules.contest.every_city:
        yield Fault(("contest", "every_city"), "A nation on its own would win at once. Set this to true.")
    for name, civilization in rules.civilizations.items():
        key = ("civilizations", name)
        yield from unless(re.fullmatch("#[0-9a-fA-F]{6}", civilization.colour), (*key, "colour"), 'Write "#rrggbb".')
        yield from unless(civilization.cities, (*key, "cities"), "List at least one name, for the capital.")
    for name, government in rules.governments.items():
        yield from known(("governments", name, "tech"), government.tech, "technology", rules.technologies)


CHECKS = (
    _frame,
    _start,
    _latecomers,
    _learning,
    _nations,
)
