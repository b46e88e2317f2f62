"""What every check is made of."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.cities import LUXURY, SCIENCE, TRADE
from hegemon_engine.ruleset.effects import Effect
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault, Key, suggestion

Faults = Iterator[Fault]

STRUCTURES = ("buildings", "wonders", "fortifications")


def known(key: Key, names: str | Iterable[str], what: str, table: Collection[str]) -> Faults:
    """An empty name on its own means none."""
    for name in filter(None, [names]) if isinstance(names, str) else names:
        if name not in table:
            yield Fault(key, f'There is no {what} "{name[:40]}".{suggestion(name, table)}')


def unless(holds: object, key: Key, message: str) -> Faults:
    if not holds:
        yield Fault(key, message)


def circles(needs: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """Each group of things that need one another."""
    behind: dict[str, set[str]] = {}
    for start in needs:
        seen, frontier = behind.setdefault(start, set()), list(needs[start])
        while frontier:
            if (name := frontier.pop()) in needs and name not in seen:
                seen.add(name)
                frontier += needs[name]
    for start in needs:
        circle = [name for name in needs if name in behind[start] and start in behind[name]]
        if circle[:1] == [start]:
            yield circle


def in_a_circle(key: Key, circle: list[str], verb: str) -> Fault:
    how = f"{listing(circle)} need each other" if circle[1:] else f"{circle[0]} needs itself"
    return Fault(key, f"It can never be {verb}: {how}. Take one of these needs away.")


def resources_of(rules: Ruleset) -> list[str]:
    return list(dict.fromkeys((*rules.stocks, rules.cities.work, TRADE, SCIENCE, LUXURY)))


def sourced(rules: Ruleset) -> Iterator[tuple[Key, Effect]]:
    yield from ((("effects", at), effect) for at, effect in enumerate(rules.effects))
    for table in ("improvements", "biomes", *STRUCTURES, "technologies", "breakthroughs", "governments", "fortunes"):
        for name, source in getattr(rules, table).items():
            yield from (((table, name, "effects", at), effect) for at, effect in enumerate(source.effects))


def within_learning(rules: Ruleset, key: Key, breakthroughs: int) -> Faults:
    most = len(rules.breakthroughs)
    yield from unless(breakthroughs <= most, key, f"The ruleset has only {most} breakthroughs. Ask for no more.")
