"""Which troops a city should raise, given what the enemy is seen to have."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, percent
from hegemon_engine.model.armies import Regiment
from hegemon_engine.model.cities import City
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.kits import check_kit, cost_of, recruit_of
from hegemon_engine.rules.production import lacks_people, materials, obstacle, standing_in
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.rules.soldiers import Kind, counter, is_soldier, kind_of, profile_of
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Troop
from hegemon_engine.view import View

Mix = tuple[tuple[Kind, int], ...]
"""The chief kinds among some troops, each with its share in tenths."""

_KINDS = 3


class Pick(NamedTuple):
    troop: str
    armoury: Kit


def mix_of(regiments: Iterable[Regiment]) -> Mix:
    heads: defaultdict[Kind, int] = defaultdict(int)
    for regiment in regiments:
        heads[kind_of(regiment)] += regiment.soldiers
    chief = sorted(heads, key=lambda kind: (-heads[kind], kind))[:_KINDS]
    total = sum(heads.values())
    return tuple([(kind, max(1, 10 * heads[kind] // total)) for kind in chief])


@lru_cache(maxsize=2048)
def edge(rules: Ruleset, strikers: Mix, targets: Mix) -> int:
    """The percentage of their blows that tells."""
    pairs = [
        (some * others, counter(rules, profile_of(rules, striker), profile_of(rules, target), missile=False))
        for striker, some in strikers
        for target, others in targets
    ]
    return sum(weight * tells for weight, tells in pairs) // sum(weight for weight, _ in pairs) if pairs else 100


def affordable(view: View, key: str, city: City) -> int:
    """How many units the store can pay for."""
    stocks, cost = view.nation.stocks, materials(view, key, city)
    return min((stocks[each] // amount for each, amount in cost.items() if amount), default=UNIT)


def known_troops(view: View, suits: Callable[[Troop], object]) -> list[str]:
    known = {"", *view.nation.technologies}
    troops, made = view.rules.troops.items(), len(view.nation.breakthroughs)
    return [key for key, troop in troops if troop.tech in known and troop.breakthroughs <= made and suits(troop)]


def _can_raise(view: View, city: City, key: str, standing: Collection[str]) -> bool:
    possible = not obstacle(view, city, key, standing) and not lacks_people(view, city.people, key)
    return possible and affordable(view, key, city) > 0


def best_troop(view: View, city: City, merit: Callable[[Troop], int]) -> str | None:
    """Of those with any merit that the city can raise and the store pay for, the best for its cost."""
    troops, keys = view.rules.troops, known_troops(view, merit)
    keys.sort(key=lambda key: -UNIT * merit(troops[key]) ** 2 // sum(troops[key].cost.values(), 1))
    standing = standing_in(view, city) if keys else set()
    return next((key for key in keys if _can_raise(view, city, key, standing)), None)


def best_attacker(view: View, city: City, foes: Mix, *, walled: bool, rearm: bool) -> Pick | None:
    """The hardest hitters for their cost against these foes. With `rearm`, companies of every preset are weighed."""
    rules, standing = view.rules, standing_in(view, city)
    keys = known_troops(view, lambda troop: troop.attack and is_soldier(troop) and standing.issuperset(troop.needs))
    raised = [key for key in keys if not obstacle(view, city, key, standing)]
    offers = [(key, city) for key in raised]
    for key in raised if rearm else ():
        offers += [(key, each) for each in _rearmed(view, city)] if rules.troops[key].company else []
    offers.sort(key=lambda offer: -_worth(rules, recruit_of(rules, offer[1], offer[0]), foes, walled=walled))
    return next((Pick(key, each.armoury) for key, each in offers if _can_raise(view, each, key, standing)), None)


def _rearmed(view: View, city: City) -> Iterator[City]:
    for preset in view.rules.presets.values():
        try:
            check_kit(view, city, preset.kit)
        except RefusedError:
            continue
        yield replace(city, armoury=preset.kit)


@lru_cache(maxsize=4096)
def _worth(rules: Ruleset, kind: Kind, foes: Mix, *, walled: bool) -> int:
    """Strength counts twice against cost, because every soldier takes a place, a ration and a wage."""
    troop, profile, own = rules.troops[kind.troop], profile_of(rules, kind), ((kind, 1),)
    rating = attack_rating(rules, [Regiment(kind.troop, troop.size, tier=kind.tier, kit=kind.kit)])
    rating = percent(rating, 100 + 2 * profile.volley + walled * (100 * troop.ignores_walls + troop.breach))
    countered = rating * rating * edge(rules, own, foes) // edge(rules, foes, own)
    return UNIT * countered * (3 * UNIT + profile.move) // sum(cost_of(rules, kind).values(), 1)
