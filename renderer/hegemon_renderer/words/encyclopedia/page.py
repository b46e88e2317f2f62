"""An article while it is being written, and printed figures as words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from hegemon_engine.core.numbers import listing
from hegemon_engine.notation.names import Named
from hegemon_engine.ruleset.buildings import Item
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.kits import NONE
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.spans import Text, strong, text


def number(amount: float, *, signed: bool = False) -> str:
    """A ruleset's figure with all its decimals."""
    digits = f"{abs(amount):,.3f}".rstrip("0").rstrip(".")
    return ("−" if amount < 0 else "+" if signed else "") + digits


def amounts(table: Mapping[str, float], *, signed: bool = False) -> str:
    """As in "2 food and 1 production"; empty if all are nought."""
    return listing(f"{number(amount, signed=signed)} {resource}" for resource, amount in table.items() if amount)


def is_paced(rules: Ruleset) -> bool:
    return any(length.pace != 1 for length in rules.lengths)


@lru_cache(maxsize=16)
def shelves(rules: Ruleset) -> dict[str, Mapping[str, Named]]:
    """The ruleset's tables, by the kind of thing in each."""
    return {
        "building": rules.buildings,
        "wonder": rules.wonders,
        "troop": rules.troops,
        "part": rules.space.parts if rules.space else {},
        "fortification": rules.fortifications,
        "government": rules.governments,
        "improvement": rules.improvements,
        "technology": rules.technologies,
        "breakthrough": rules.breakthroughs,
        "terrain": rules.terrains,
        "resource": rules.specials,
        "job": rules.jobs,
        "focus": rules.focuses if rules.jobs else {},
        "biome": rules.biomes,
        "civilization": rules.civilizations,
        "map": rules.maps,
        **{part: {key: each for key, each in table.items() if key != NONE} for part, table in rules.gear.items()},
        "preset": rules.presets,
    }


@dataclass(slots=True)
class Page:
    rules: Ruleset
    lines: list[Text] = field(default_factory=list)
    related: list[str] = field(default_factory=list)
    """The keys of topics. Those that the ruleset lacks are dropped later."""

    def say(self, words: str, when: object = True) -> None:
        if when:
            self.lines.append(text(words))

    def fact(self, label: str, words: str, when: object = True) -> None:
        """A labelled line, unless there are no words."""
        if words and when:
            self.lines.append(text(strong(f"{label}:"), f" {words}"))

    def see(self, *concepts: str) -> None:
        self.related += [f"concept:{concept}" for concept in concepts]

    def named(self, kind: str, *keys: str, last: str = "and") -> str:
        """The names of things of one kind, each of which becomes a related topic. Empty keys are passed over."""
        table = shelves(self.rules)[kind]
        self.related += [f"{kind}:{key}" for key in keys if key]
        return listing((table[key].name for key in keys if key), last)

    def items(self, keys: Iterable[str]) -> str:
        """As `named`, for anything that a city may queue or a commander raise."""
        tables = shelves(self.rules)
        return listing(self.named(next(kind for kind in tables if key in tables[kind]), key) for key in keys if key)

    def price(self, item: Item, buys: str = "") -> None:
        """What an item costs and needs."""
        self.fact("Cost", amounts(item.cost) + buys)
        needs = (
            self.named("technology", item.tech),
            item.breakthroughs and f"any {counted(item.breakthroughs, 'breakthrough')}",
            item.needs and f"{self.items(item.needs)} in the city",
            item.wonder and f"{self.named('wonder', item.wonder)}, built by any nation",
            item.site and {"coast": "a city on the coast", "river": "a city on a river"}[item.site],
        )
        self.fact("Needs", "; ".join(need for need in needs if need))

    def base(self, stat: Stat, of: str = "") -> float:
        """What every nation has of a stat from the start."""
        return sum(effect.amount for effect in self.rules.effects if (effect.stat, effect.of) == (stat, of))

    def sources(self, *stats: Stat) -> str:
        """The names of whatever has an effect on these stats, each of which becomes a related topic."""
        return listing(
            self.named(kind, key)
            for kind, table in shelves(self.rules).items()
            for key, source in table.items()
            if any(effect.stat in stats for effect in getattr(source, "effects", ()))
        )
