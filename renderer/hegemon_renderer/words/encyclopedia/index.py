"""Every topic of a ruleset, and the article on each."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hegemon_engine.notation import names
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_renderer.words.encyclopedia import (
    campaigning,
    city_life,
    fighting,
    gear,
    items,
    land,
    people,
    soldiering,
    statecraft,
    troops,
)
from hegemon_renderer.words.encyclopedia.page import Page, is_paced, shelves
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
    exists: Callable[[Ruleset], object] = lambda rules: True
    """Whether a ruleset has this system."""


def _in_rounds(rules: Ruleset) -> bool:
    return not rules.duel


def _has_support(rules: Ruleset) -> bool:
    return bool(Page(rules).base(Stat.SUPPORT) or Page(rules).sources(Stat.SUPPORT))


_PEACE = {
    "victory": _Concept("Victory", statecraft.victory),
    "pace": _Concept("Pace", statecraft.pace, is_paced),
    "plots": _Concept("Plots and jobs", city_life.plots, lambda rules: rules.jobs),
    "growth": _Concept("Growth", city_life.growth, lambda rules: rules.growth.food_box or rules.growth.rate),
    "building": _Concept("Queues", city_life.building, lambda rules: not rules.actions),
    "actions": _Concept("Building and recruiting", city_life.actions, lambda rules: rules.actions),
    "buying": _Concept("Buying", city_life.buying, lambda rules: rules.buying),
    "settlers": _Concept(
        "Founding and improving", city_life.settlers, lambda rules: any(t.settles for t in rules.troops.values())
    ),
    "research": _Concept("Research", statecraft.research, lambda rules: rules.technologies),
    "breakthroughs": _Concept("Breakthroughs", statecraft.breakthroughs, lambda rules: rules.breakthroughs),
    "trade": _Concept("Trade and corruption", city_life.trade, lambda rules: rules.trades),
    "mood": _Concept("Mood", city_life.mood, lambda rules: rules.mood),
    "health": _Concept("Health", city_life.health, lambda rules: rules.health),
    "revolt": _Concept("Revolt", city_life.revolt, lambda rules: rules.revolt),
    "tools": _Concept("Tools", city_life.tools, lambda rules: rules.tools),
    "infrastructure": _Concept("Infrastructure", city_life.infrastructure, lambda rules: rules.infrastructure),
    "pollution": _Concept("Pollution", city_life.pollution, lambda rules: rules.pollution),
    "diplomacy": _Concept("Diplomacy", statecraft.diplomacy, campaigning.has_rivals),
    "fog": _Concept("Fog", statecraft.fog, lambda rules: rules.contest.fog),
    "policies": _Concept("Policies", statecraft.policies, lambda rules: not rules.actions),
    "score": _Concept("Score", statecraft.score),
}
_WAR = {
    "marching": _Concept("Marching", campaigning.marching),
    "orders": _Concept("Standing orders", campaigning.orders),
    "battle": _Concept("Battle", fighting.battle, _in_rounds),
    "duels": _Concept("Battles and duels", fighting.duels, lambda rules: rules.duel),
    "ratings": _Concept("Ratings", fighting.ratings, _in_rounds),
    "counters": _Concept("Counters", fighting.counters, lambda rules: any(r.against for r in rules.roles.values())),
    "volleys": _Concept(
        "Volleys",
        fighting.volleys,
        lambda rules: any(t.volley for t in rules.troops.values()) or any(w.volley for w in rules.weapons.values()),
    ),
    "plans": _Concept("Plans", fighting.plans, _in_rounds),
    "sieges": _Concept("Sieges", campaigning.sieges, lambda rules: rules.siege),
    "supply": _Concept("Supply and wages", soldiering.supply, lambda rules: rules.supply),
    "support": _Concept("Support", city_life.support, _has_support),
    "training": _Concept("Training", soldiering.training, lambda rules: rules.tiers),
    "refit": _Concept("Refilling and upgrading", soldiering.refit, lambda rules: rules.refit),
    "kits": _Concept("Kits and armouries", gear.kits, lambda rules: rules.kits),
    "militia": _Concept("Doctrines and militia", soldiering.militia, lambda rules: rules.militia),
    "captives": _Concept("Captives", soldiering.captives, lambda rules: rules.captives),
    "commanders": _Concept("Commanders and fortifications", soldiering.commanders, lambda rules: rules.commanders),
    "ships": _Concept("Ships and cargo", campaigning.ships, lambda rules: campaigning.troops_of(rules, Domain.SEA)),
    "aircraft": _Concept(
        "Aircraft and sorties", campaigning.aircraft, lambda rules: campaigning.troops_of(rules, Domain.AIR)
    ),
    "strikes": _Concept(
        "Nuclear strikes", campaigning.strikes, lambda rules: any(t.strike_range for t in rules.troops.values())
    ),
    "barbarians": _Concept("Barbarians", statecraft.barbarians, lambda rules: rules.barbarians),
}
_CONCEPTS = _PEACE | _WAR
WAR_TOPICS = frozenset(f"concept:{key}" for key in _WAR)
_WRITERS: dict[str, Callable[[Page, str], None]] = {
    "concept": lambda page, key: _CONCEPTS[key].write(page),
    "building": items.building,
    "wonder": items.building,
    "troop": troops.troop,
    "fortification": soldiering.fortification,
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
    "map": land.drawn_map,
    "weapon": gear.weapon,
    "armour": gear.armour,
    "headgear": gear.headgear,
    "shield": gear.shield,
    "mount": gear.mount,
    "preset": gear.preset,
}


@lru_cache(maxsize=16)
def topics(rules: Ruleset) -> tuple[Topic, ...]:
    """The concepts first, in the order in which a newcomer needs them."""
    titles = [("concept", key, each.title) for key, each in _CONCEPTS.items() if each.exists(rules)]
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
