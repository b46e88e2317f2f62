"""A battle in rounds: an overrun, or a volley and then melee until a side's morale breaks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from hegemon_engine.core.numbers import Milli, percent, share
from hegemon_engine.rules.battle import Contingent, Side
from hegemon_engine.rules.soldiers import Kind, counter
from hegemon_engine.ruleset.schema import Ruleset

WHOLE = 1_000_000
"""All of a contingent, in the parts that its losses are counted in."""

ONE_ON_ONE = ((1,), (0,))
"""The foes of two sides."""

_LEAST_MORALE = 5
_MOST_AIMED = 2
"""A role draws at most this many times its share besides, so that no blows are wasted on a handful."""

Losses = dict[Kind, int]
"""In parts of `WHOLE`."""


class Outcome(NamedTuple):
    """Sides are known by their positions in the list that fought."""

    stages: list[list[Losses]]
    """Each side's losses so far, after the volley and after each round."""
    holding: set[int]
    """The sides that neither broke nor were destroyed."""
    rounds: int
    """0 if it was all an overrun. A volley that ends a battle counts as a round."""

    @property
    def lost(self) -> list[Losses]:
        return self.stages[-1]


def nerve_of(side: Side, awe: int = 0) -> int:
    """The percentage of its rating that a side can lose before it breaks, facing a commander of that awe."""
    own = sum(each.rating * each.profile.morale for each in side.contingents) // (side.rating or 1)
    return max(_LEAST_MORALE, own + side.awe - awe)


class Melee:
    """Sides drawn up against each other. They can be fought out again and again, with other luck.

    `foes` lists each side's enemies, and `frontage` is the soldiers that the ground has room for, or 0 for any number.
    """

    def __init__(
        self, rules: Ruleset, sides: Sequence[Side], foes: Sequence[Collection[int]], frontage: int = 0
    ) -> None:
        self.rules, self.sides, self.foes = rules, sides, foes
        self.engaged = [self._engaged(at, frontage) for at in range(len(sides))]
        """The percentage of each side that can fight at once."""
        self.morale = [self._morale(at) for at in range(len(sides))]
        self._troops = [(at, each) for at, side in enumerate(sides) for each in side.contingents]
        self._ranks = [[place for place, (of, _) in enumerate(self._troops) if of == at] for at in range(len(sides))]
        self._shooters = {at for at, each in self._troops if each.volley}
        self._tells = {
            missile: [
                [self._tell(one, at, other, missile=missile) if at in foes[of] else 0 for at, other in self._troops]
                for of, one in self._troops
            ]
            for missile in ((False, True) if self._shooters else (False,))
        }
        self._ratings = [each.rating for _, each in self._troops]
        self._volleys = [each.volley for _, each in self._troops]
        self._bulks = {False: [each.rating * each.profile.exposure for _, each in self._troops]}
        self._bulks[True] = [rating * 100 for rating in self._ratings]
        """What draws blows, in the melee and in a volley."""
        self._firsts = [self._of_role(side.plan.first) for side in sides]
        self._overrun = [at for at in range(len(sides)) if self._is_overrun(at)]
        self._left: list[int] = []
        self._holding: set[int] = set()

    def _of_role(self, role: str) -> set[int]:
        return {place for place, (_, each) in enumerate(self._troops) if each.profile.role == role} if role else set()

    def _engaged(self, at: int, frontage: int) -> int:
        room = max(frontage, 2 * sum(self.sides[foe].soldiers for foe in self.foes[at]))
        return max(1, 100 * room // self.sides[at].soldiers) if 0 < frontage <= room < self.sides[at].soldiers else 100

    def _morale(self, at: int) -> int:
        side = self.sides[at]
        nerve = nerve_of(side, max((self.sides[foe].awe for foe in self.foes[at]), default=0))
        return min(nerve, side.plan.withdraw or nerve)

    def _tell(self, striker: Contingent, at: int, target: Contingent, *, missile: bool) -> int:
        if missile and not striker.volley:
            return 0
        tells, side = counter(self.rules, striker.profile, target.profile, missile=missile), self.sides[at]
        if missile and side.wards:
            tells -= share(percent(tells, self.rules.battle.warded), min(side.wards, side.soldiers), side.soldiers)
        return tells

    def counters(self) -> list[tuple[str, str, int]]:
        """Who strikes whom better or worse than usual, by name."""
        return [
            (one.profile.name, other.profile.name, tells)
            for striker, (at, one) in enumerate(self._troops)
            for target, (of, other) in enumerate(self._troops)
            if of in self.foes[at] and one.rating and (tells := self._tells[False][striker][target]) != 100
        ]

    def fight(self, luck: Sequence[int], lull: Callable[[int], None] | None = None) -> Outcome:
        """`luck` is the percentage added to all of each side's blows. A side that faces overrun odds strikes once.

        `lull` is called with 0 before any volley, and with each round's number before it. It may `aim` or `withdraw`.
        """
        if not (stages := [self.losses() for _ in self._stages(luck, lull)]):
            return Outcome([self.losses()], self._holding, 0)
        return Outcome(stages, self._holding, max(1, len(stages) - 1))

    def holders(self, luck: Sequence[int]) -> set[int]:
        """Those who would be `holding` after the fight, for whoever has no need of its losses."""
        for _ in self._stages(luck):
            pass
        return self._holding

    def aim(self, at: int, role: str) -> None:
        """From now on the side strikes that role first; with none, its blows fall evenly."""
        self._firsts[at] = self._of_role(role)

    def withdraw(self, at: int) -> None:
        """The side gives ground, as if its plan had named the losses that it has now."""
        self.morale[at] = max(1, 100 * self.lost(at) // WHOLE)
        self._holding.remove(at)

    def facing(self, at: int) -> list[int]:
        """A side's enemies who still hold the field; none if it has left it."""
        return sorted(self._holding.intersection(self.foes[at])) if at in self._holding else []

    def toll(self, at: int, role: str, *, missile: bool) -> Milli:
        """The rating that a side's next blows would take from its enemies, so aimed and with even luck."""
        left, firsts = self._left, self._firsts[at]
        self._left, self._firsts[at] = list(left), self._of_role(role)
        self._strike([at], [0] * len(self.sides), missile=missile)
        taken = sum(rating * (was - now) for rating, was, now in zip(self._ratings, left, self._left, strict=True))
        self._left, self._firsts[at] = left, firsts
        return taken // WHOLE

    def _stages(self, luck: Sequence[int], lull: Callable[[int], None] | None = None) -> Iterator[None]:
        """Fight it out, pausing after the volley and after each round."""
        self._left, self._holding = [WHOLE] * len(self._troops), set(range(len(self.sides)))
        if self._overrun:
            self._strike(self._overrun, luck, missile=False)
            self._destroy(self._overrun)
        if not self._contested():
            return
        if shooters := self._shooters & self._holding:
            if lull:
                lull(0)
            self._strike(shooters, luck, missile=True)
        yield
        if shooters and not self._contested():
            return
        for number in range(1, self.rules.battle.rounds + 1):
            if lull:
                lull(number)
                if not self._contested():
                    return
            self._strike(self._holding, luck, missile=False)
            yield
            if not self._contested():
                return

    def exchange(self, rates: Sequence[int], luck: Sequence[int]) -> Outcome:
        """A single blow, in which each side deals its own percentage of its rating, and nobody gives ground."""
        self._left, self._holding = [WHOLE] * len(self._troops), set(range(len(self.sides)))
        self._strike(self._holding, luck, missile=False, rates=rates)
        self._destroy([at for at in self._holding if not self.sides[at].rating and self._is_overrun(at)])
        return Outcome([self.losses()], {at for at in self._holding if self.lost(at) < WHOLE}, 1)

    def _is_overrun(self, at: int) -> bool:
        enough = max(1, self.rules.battle.overrun * self.sides[at].rating)
        return any(percent(self.sides[foe].rating, self.engaged[foe]) >= enough for foe in self.foes[at])

    def _destroy(self, sides: Iterable[int]) -> None:
        for at in sides:
            for place in self._ranks[at]:
                self._left[place] = 0
            self._holding.remove(at)

    def _strike(
        self, strikers: Iterable[int], luck: Sequence[int], *, missile: bool, rates: Sequence[int] = ()
    ) -> None:
        """All strike at once. Each soldier absorbs his own part of the rating."""
        left, tells, powers = self._left, self._tells[missile], self._volleys if missile else self._ratings
        damage = [0] * len(left)
        for at in strikers:
            rate = 100 if missile else rates[at] if rates else self.rules.battle.melee
            aims, force = self._aims(at, missile=missile), rate * (100 + luck[at]) * self.engaged[at]
            for striker in self._ranks[at]:
                if blow := powers[striker] * left[striker] * force // 100**3:
                    telling = tells[striker]
                    for target, aim in aims:
                        damage[target] += blow * aim * telling[target] // (100 * WHOLE)
        for target, dealt in enumerate(damage):
            if dealt:
                standing = left[target] - dealt // self._ratings[target]
                left[target] = standing if standing > 0 else 0

    def _aims(self, at: int, *, missile: bool) -> list[tuple[int, int]]:
        """How a side's blows are shared among its enemies, in parts of `WHOLE`: by their size, and by its plan."""
        masses: list[tuple[int, Milli]] = []
        total = chosen = 0
        bulks, left, firsts = self._bulks[missile], self._left, self._firsts[at]
        for foe in self.foes[at]:
            for target in self._ranks[foe] if foe in self._holding else ():
                if mass := bulks[target] * left[target]:
                    masses.append((target, mass))
                    total += mass
                    if target in firsts:
                        chosen += mass
        if not chosen:
            return [(target, WHOLE * mass // total) for target, mass in masses]
        aimed = min(percent(WHOLE, self.rules.battle.aimed), _MOST_AIMED * WHOLE * chosen // total)
        return [
            (target, (WHOLE - aimed) * mass // total + (aimed * mass // chosen if target in firsts else 0))
            for target, mass in masses
        ]

    def lost(self, at: int) -> int:
        """The part of a side's rating that is gone."""
        if not self.sides[at].rating:
            return WHOLE - max((self._left[place] for place in self._ranks[at]), default=0)
        kept = 0
        for place in self._ranks[at]:
            kept += self._ratings[place] * self._left[place]
        return WHOLE - kept // self.sides[at].rating

    def _contested(self) -> bool:
        """Drop the sides that break. Of those past their morale, the least shaken holds on."""
        holding, shock = self._holding, {}
        for at in tuple(holding):
            if (lost := self.lost(at)) == WHOLE:
                holding.remove(at)
            else:
                shock[at] = lost * 100 // self.morale[at]
        for at, shaken in shock.items():
            if shaken >= WHOLE and any(shock[foe] < shaken for foe in shock.keys() & self.foes[at]):
                holding.remove(at)
        return len(holding) > 1 and any(not holding.isdisjoint(self.foes[at]) for at in holding)

    def losses(self) -> list[Losses]:
        """Those with no rating, who cannot be struck, share the fate of their side."""
        return [
            {
                each.kind: WHOLE - self._left[place] if each.rating else self.lost(at)
                for place in places
                for each in [self._troops[place][1]]
            }
            for at, places in enumerate(self._ranks)
        ]
