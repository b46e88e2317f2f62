"""Every topic of a ruleset, and the article on each."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hegemon_engine.notation import names
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_renderer.words.encyclopedia import (
    armies,
    battles,
    city_life,
    diplomacy,
    endings,
    gear,
    incidents,
    items,
    land,
    loyalty,
    mods,
    nations,
    people,
    soldiers,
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
    also: tuple[str, ...] = ()
    """Other words that find it."""


def _in_rounds(rules: Ruleset) -> bool:
    return not rules.duel


def _has_support(rules: Ruleset) -> bool:
    return bool(Page(rules).base(Stat.SUPPORT) or Page(rules).sources(Stat.SUPPORT))


_PEACE = {
    "victory": _Concept("Victory", endings.victory),
    "pace": _Concept("Pace", nations.pace, is_paced),
    "plots": _Concept("Plots and jobs", city_life.plots, lambda rules: rules.jobs),
    "growth": _Concept("Growth", city_life.growth, lambda rules: rules.growth.food_box or rules.growth.rate),
    "building": _Concept("Queues", city_life.building, lambda rules: not rules.actions),
    "actions": _Concept("Building and recruiting", city_life.actions, lambda rules: rules.actions),
    "buying": _Concept("Buying", city_life.buying, lambda rules: rules.buying),
    "settlers": _Concept(
        "Founding and improving", city_life.settlers, lambda rules: any(t.settles for t in rules.troops.values())
    ),
    "research": _Concept("Research", nations.research, lambda rules: rules.technologies),
    "breakthroughs": _Concept("Breakthroughs", nations.breakthroughs, lambda rules: rules.breakthroughs),
    "trade": _Concept("Trade and corruption", city_life.trade, lambda rules: rules.trades),
    "mood": _Concept("Mood", city_life.mood, lambda rules: rules.mood),
    "health": _Concept("Health", city_life.health, lambda rules: rules.health),
    "revolt": _Concept("Revolt", city_life.revolt, lambda rules: rules.revolt),
    "tools": _Concept("Tools", city_life.tools, lambda rules: rules.tools),
    "infrastructure": _Concept("Infrastructure", city_life.infrastructure, lambda rules: rules.infrastructure),
    "pollution": _Concept("Pollution", city_life.pollution, lambda rules: rules.pollution),
    "fog": _Concept("Fog", nations.fog, lambda rules: rules.contest.fog),
    "policies": _Concept("Policies", nations.policies, lambda rules: not rules.actions),
    "score": _Concept("Score", endings.score),
}
_WAR = {
    "marching": _Concept("Marching", armies.marching),
    "orders": _Concept("Standing orders", armies.orders),
    "battle": _Concept("Battle", battles.battle, _in_rounds, ("war", "morale", "veterans", "retreat", "odds")),
    "duels": _Concept("Battles and duels", battles.duels, lambda rules: rules.duel, ("war", "odds")),
    "ratings": _Concept("Ratings", battles.ratings, _in_rounds),
    "counters": _Concept("Counters", battles.counters, lambda rules: any(r.against for r in rules.roles.values())),
    "volleys": _Concept(
        "Volleys",
        battles.volleys,
        lambda rules: any(t.volley for t in rules.troops.values()) or any(w.volley for w in rules.weapons.values()),
    ),
    "plans": _Concept("Plans", battles.plans, _in_rounds),
    "sieges": _Concept("Sieges", armies.sieges, lambda rules: rules.siege),
    "razing": _Concept("Razing", armies.razing, lambda rules: rules.razing and rules.loyalty, ("destroying cities",)),
    "supply": _Concept("Supply and wages", soldiers.supply, lambda rules: rules.supply),
    "support": _Concept("Support", city_life.support, _has_support),
    "training": _Concept("Training", soldiers.training, lambda rules: rules.tiers),
    "refit": _Concept("Refilling and upgrading", soldiers.refit, lambda rules: rules.refit),
    "kits": _Concept("Kits and armouries", gear.kits, lambda rules: rules.kits),
    "militia": _Concept("Doctrines and militia", soldiers.militia, lambda rules: rules.militia),
    "captives": _Concept("Captives", soldiers.captives, lambda rules: rules.captives),
    "commanders": _Concept("Commanders and fortifications", soldiers.commanders, lambda rules: rules.commanders),
    "ships": _Concept("Ships and cargo", armies.ships, lambda rules: armies.troops_of(rules, Domain.SEA)),
    "aircraft": _Concept("Aircraft and sorties", armies.aircraft, lambda rules: armies.troops_of(rules, Domain.AIR)),
    "strikes": _Concept(
        "Nuclear strikes", armies.strikes, lambda rules: any(t.strike_range for t in rules.troops.values())
    ),
    "barbarians": _Concept("Barbarians", incidents.barbarians, lambda rules: rules.barbarians, ("uprisings", "bounty")),
}
_WORLD = {
    "diplomacy": _Concept(
        "Diplomacy", diplomacy.diplomacy, armies.has_rivals, ("relations", "treaties", "cease-fire", "alliance")
    ),
    "deals": _Concept("Deals", diplomacy.deals, lambda rules: rules.deals, ("passage", "embassy", "offers")),
    "allies": _Concept("Calling allies", diplomacy.allies, armies.has_rivals, ("allies",)),
    "senates": _Concept("Senates", diplomacy.senates, lambda rules: Page(rules).sources(Stat.SENATE)),
    "reputation": _Concept("Reputation", diplomacy.reputation, lambda rules: rules.reputation, ("betrayal",)),
    "spies": _Concept("Spies", diplomacy.spies, lambda rules: rules.spies, ("sabotage", "incite")),
    "free-cities": _Concept("Free cities", loyalty.free_cities, lambda rules: rules.free_cities, ("neutral cities",)),
    "loyalty": _Concept("Loyalty", loyalty.loyalty, lambda rules: rules.loyalty, ("resistance",)),
    "control": _Concept("Control of cities", loyalty.control, lambda rules: rules.loyalty, ("wavering",)),
    "courting": _Concept("Courting", loyalty.courting, lambda rules: rules.loyalty, ("bribes", "propaganda")),
    "nobles": _Concept("Noble families and wishes", loyalty.nobles, lambda rules: rules.nobles, ("nobles", "favour")),
    "quests": _Concept("Quests", loyalty.quests, lambda rules: rules.quests and rules.loyalty, ("marauders",)),
    "cultures": _Concept("Cultures", loyalty.cultures, lambda rules: rules.cultures),
    "events": _Concept("Random events", incidents.events, lambda rules: rules.chance, ("events", "incidents")),
    "fortunes": _Concept("Fortunes", incidents.fortunes, incidents.fortunes_in),
    "subjects": _Concept("Defeat and subjects", endings.subjects, lambda rules: rules.subjects, ("tribute", "terms")),
    "decrees": _Concept("Vassals and decrees", endings.decrees, lambda rules: rules.subjects, ("vassalage",)),
    "independence": _Concept("Independence", endings.independence, lambda rules: rules.subjects, ("rebellion",)),
    "ambitions": _Concept("Ambitions and honours", endings.ambitions, lambda rules: rules.ages, ("ages",)),
    "teams": _Concept("Teams", endings.teams, lambda rules: rules.nation_counts[-1] > 2),
    "latecomers": _Concept("Latecomers and shelter", diplomacy.latecomers, armies.has_rivals, ("newcomers",)),
    "fair-play": _Concept("Fair play", diplomacy.fair_play, lambda rules: rules.deals, ("rigging",)),
}
_CONCEPTS = _PEACE | _WAR | _WORLD
CHAPTERS = {
    title: frozenset(f"concept:{key}" for key in concepts)
    for title, concepts in (
        ("How the game works", _PEACE),
        ("How war works", _WAR),
        ("Other nations and cities", _WORLD),
    )
}
"""The keys of the concepts, in groups that each fit a menu."""
_WRITERS: dict[str, Callable[[Page, str], None]] = {
    "concept": lambda page, key: _CONCEPTS[key].write(page),
    "building": items.building,
    "wonder": items.building,
    "troop": troops.troop,
    "fortification": soldiers.fortification,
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
    "mod": mods.mod,
}


@lru_cache(maxsize=16)
def topics(rules: Ruleset) -> tuple[Topic, ...]:
    """The concepts first, in the order in which a newcomer needs them."""
    titles = [("concept", key, each.title) for key, each in _CONCEPTS.items() if each.exists(rules)]
    titles += [("mod", name, title) for name, title in rules.mod_titles.items()]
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
    """By key, title, title with kind as in "Monarchy (technology)", or a part of a concept such as "corruption"."""
    if keyed := [topic for topic in topics(rules) if topic.key == typed]:
        return keyed[0]
    spellings: dict[str, Topic] = {}
    for topic in topics(rules):
        concept = _CONCEPTS[topic.key.partition(":")[2]] if topic.kind == "concept" else None
        for spelling in (topic.title, *((*concept.title.split(" and "), *concept.also) if concept else ())):
            spellings.setdefault(spelling, topic)
    kinds = ((f"{topic.title} {topic.kind}", topic) for topic in topics(rules))
    return next(iter(names.matches(typed, kinds)), None) or names.choice(typed, "topic", spellings)
