"""Every topic of a ruleset, and the article on each."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hegemon_engine.notation import names
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.encyclopedia import city_life, items, land, people, statecraft
from hegemon_renderer.words.encyclopedia.page import Page, shelves
from hegemon_renderer.words.spans import Text

MOST_RELATED = 25
"""What a menu has room for."""


class Topic(NamedTuple):
    key: str
    """As in "technology:monarchy". Titles are not unique: Monarchy is a government too."""
    title: str
    kind: str


class Article(NamedTuple):
    title: str
    kind: str
    lines: tuple[Text, ...]
    related: tuple[Topic, ...]


class _Concept(NamedTuple):
    title: str
    write: Callable[[Page], None]
    section: str = "cities"
    """It is a topic if the ruleset has this section."""


_CONCEPTS = {
    "victory": _Concept("Victory", statecraft.victory),
    "pace": _Concept("Pace", statecraft.pace),
    "plots": _Concept("Plots and jobs", city_life.plots),
    "growth": _Concept("Growth", city_life.growth),
    "building": _Concept("Queues", city_life.building),
    "buying": _Concept("Buying", city_life.buying, "buying"),
    "settlers": _Concept("Founding and improving", city_life.settlers),
    "research": _Concept("Research", statecraft.research, "technologies"),
    "breakthroughs": _Concept("Breakthroughs", statecraft.breakthroughs, "breakthroughs"),
    "trade": _Concept("Trade and corruption", city_life.trade, "trades"),
    "mood": _Concept("Mood", city_life.mood, "mood"),
    "health": _Concept("Health", city_life.health, "health"),
    "revolt": _Concept("Revolt", city_life.revolt, "revolt"),
    "tools": _Concept("Tools", city_life.tools, "tools"),
    "infrastructure": _Concept("Infrastructure", city_life.infrastructure, "infrastructure"),
    "pollution": _Concept("Pollution", city_life.pollution, "pollution"),
    "support": _Concept("Support", city_life.support),
    "marching": _Concept("Marching", statecraft.marching),
    "battle": _Concept("Battle", statecraft.battle),
    "diplomacy": _Concept("Diplomacy", statecraft.diplomacy),
    "fog": _Concept("Fog", statecraft.fog),
    "barbarians": _Concept("Barbarians", statecraft.barbarians, "barbarians"),
    "policies": _Concept("Policies", statecraft.policies),
    "score": _Concept("Score", statecraft.score),
}
_WRITERS: dict[str, Callable[[Page, str], None]] = {
    "concept": lambda page, key: _CONCEPTS[key].write(page),
    "building": items.building,
    "wonder": items.building,
    "troop": items.troop,
    "part": items.part,
    "government": people.government,
    "improvement": land.improvement,
    "technology": people.technology,
    "breakthrough": people.breakthrough,
    "terrain": land.terrain,
    "resource": land.resource,
    "job": people.job,
    "focus": people.focus,
    "biome": land.biome,
    "civilization": people.civilization,
}


@lru_cache(maxsize=16)
def topics(rules: Ruleset) -> tuple[Topic, ...]:
    """The concepts first, in the order in which a newcomer needs them."""
    titles = [("concept", key, each.title) for key, each in _CONCEPTS.items() if getattr(rules, each.section)]
    titles += [(kind, key, each.name) for kind, table in shelves(rules).items() for key, each in table.items()]
    return tuple(Topic(f"{kind}:{key}", title, kind) for kind, key, title in titles)


def article(rules: Ruleset, topic: str) -> Article:
    """The article on a topic, given its key or what a player typed. Others of the same title lead its related topics.

    Raises `RefusedError`, with a suggestion, if there is no such topic.
    """
    known = {each.key: each for each in topics(rules)}
    found = find_topic(rules, topic)
    _WRITERS[found.kind](page := Page(rules), found.key.partition(":")[2])
    namesakes = [each.key for each in known.values() if each.title == found.title]
    related = [known[key] for key in dict.fromkeys(namesakes + page.related) if key in known and key != found.key]
    return Article(found.title, found.kind, tuple(page.lines), tuple(related[:MOST_RELATED]))


def find_topic(rules: Ruleset, typed: str) -> Topic:
    """By key, title, title with kind as in "Monarchy (technology)", or half of a title such as "corruption"."""
    if keyed := [topic for topic in topics(rules) if topic.key == typed]:
        return keyed[0]
    spellings: dict[str, Topic] = {}
    for topic in topics(rules):
        halves = topic.title.split(" and ") if topic.kind == "concept" else []
        for spelling in (topic.title, *halves):
            spellings.setdefault(spelling, topic)
    kinds = ((f"{topic.title} {topic.kind}", topic) for topic in topics(rules))
    return next(iter(names.matches(typed, kinds)), None) or names.choice(typed, "topic", spellings)
