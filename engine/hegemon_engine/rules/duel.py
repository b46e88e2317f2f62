"""A duel: the sides take turns at single strikes, the attackers first, until one is destroyed."""

from collections.abc import Callable, Iterable

from hegemon_engine.core.numbers import percent
from hegemon_engine.model.armies import Regiment
from hegemon_engine.model.battle import Blow
from hegemon_engine.ruleset.schema import Ruleset

Line = tuple[tuple[str, int], ...]
"""A side's regiments, each as its troop and its soldiers."""
Roll = Callable[[int], int]
"""Gives a number below its argument."""


def line_of(regiments: Iterable[Regiment]) -> Line:
    return tuple((regiment.troop, regiment.soldiers) for regiment in regiments)


def kills(rules: Ruleset, striker: tuple[str, int], target: tuple[str, int]) -> int:
    """At least one, so that every duel ends."""
    rate = rules.troops[striker[0]].kills.get(rules.troops[target[0]].role, 0)
    return min(target[1], max(1, percent(striker[1], rate)))


class Duel:
    """Sides are indexed by whether they attack."""

    def __init__(self, rules: Ruleset, attackers: Line, defenders: Line) -> None:
        self.rules = rules
        self.sides = list(defenders), list(attackers)
        self.blows: list[Blow] = []
        self._living = [[at for at, (_, soldiers) in enumerate(side) if soldiers] for side in self.sides]

    @property
    def attacking(self) -> bool:
        """Whether the attackers strike next."""
        return len(self.blows) % 2 == 0

    @property
    def over(self) -> bool:
        return not all(self._living)

    @property
    def attackers_won(self) -> bool:
        return not self._living[False]

    def strike(self, striker: int, target: int) -> None:
        ours, theirs = self.sides[self.attacking], self.sides[not self.attacking]
        killed, (troop, soldiers) = kills(self.rules, ours[striker], theirs[target]), theirs[target]
        theirs[target] = troop, soldiers - killed
        if killed == soldiers:
            self._living[not self.attacking].remove(target)
        self.blows.append(Blow(self.attacking, striker, target, killed))

    def strike_at_random(self, roll: Roll) -> None:
        ours, theirs = self._living[self.attacking], self._living[not self.attacking]
        striker, target = divmod(roll(len(ours) * len(theirs)), len(theirs))
        self.strike(ours[striker], theirs[target])
