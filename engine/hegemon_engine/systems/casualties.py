"""A side's losses, dealt out among its regiments."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli, divide_up
from hegemon_engine.model.armies import Army, Regiment
from hegemon_engine.rules.armies import combined, heads
from hegemon_engine.rules.losses import Toll, toll_of
from hegemon_engine.rules.melee import Losses
from hegemon_engine.rules.soldiers import Kind, kind_of
from hegemon_engine.ruleset.schema import Ruleset


def bleed(rules: Ruleset, armies: Sequence[Army], lost: Losses, recovery: Milli) -> int:
    """Take a battle's losses, and return how many of the fallen are only wounded. An army may be left with none."""
    regiments = [regiment for army in armies for regiment in army.regiments]
    return _deal_out(armies, toll_of(rules, regiments, lost, recovery))


def waste(armies: Sequence[Army], part: Milli, *, round_up: bool = False) -> int:
    """Take a share of each kind of soldier, and return the heads lost. An army may be left with none."""
    if not part:
        return 0
    before = sum(heads(army.regiments) for army in armies)
    _deal_out(
        armies,
        lambda _, soldiers: (
            min(soldiers, divide_up(soldiers * part, UNIT) if round_up else soldiers * part // UNIT),
            0,
        ),
    )
    return before - sum(heads(army.regiments) for army in armies)


def _deal_out(armies: Sequence[Army], toll: Toll) -> int:
    """Returns the wounded. Each kind is pooled, so the way it is divided into regiments changes no total."""
    armies = sorted(armies, key=likeness)
    ranks = [list(army.regiments) for army in armies]
    kinds: defaultdict[tuple[Kind, int], list[tuple[list[Regiment], int]]] = defaultdict(list)
    for rank in ranks:
        for place, regiment in enumerate(rank):
            kinds[kind_of(regiment), regiment.number].append((rank, place))
    wounded = 0
    for (kind, _), places in kinds.items():
        regiments = [rank[place] for rank, place in places]
        fallen, saved = toll(kind, sum(regiment.soldiers for regiment in regiments))
        wounded += saved
        for (rank, place), regiment in zip(places, _thinned(regiments, fallen, saved), strict=True):
            rank[place] = regiment
    for army, rank in zip(armies, ranks, strict=True):
        army.regiments = combined(rank)
    return wounded


def likeness(army: Army) -> bytes:
    """An order for armies that owes nothing to their numbers."""
    return msgspec.msgpack.encode(replace(army, id=0, owner=0, aboard=None, boarding=None))


def _thinned(regiments: list[Regiment], fallen: int, saved: int) -> list[Regiment]:
    """The wounded of a regiment that is wiped out pass to those that are left."""
    losses = _apportion(fallen, [regiment.soldiers for regiment in regiments])
    left = [regiment.soldiers - loss for regiment, loss in zip(regiments, losses, strict=True)]
    saved += sum(regiment.wounded for regiment, soldiers in zip(regiments, left, strict=True) if not soldiers)
    return [
        replace(regiment, soldiers=soldiers, wounded=regiment.wounded + wounded if soldiers else 0)
        for regiment, soldiers, wounded in zip(regiments, left, _apportion(saved, left), strict=True)
    ]


def _apportion(amount: int, weights: list[int]) -> list[int]:
    """Whole shares in proportion to the weights, which add up to the amount unless every weight is 0."""
    total, running, given, shares = sum(weights) or 1, 0, 0, []
    for weight in weights:
        running += weight
        shares.append(amount * running // total - given)
        given += shares[-1]
    return shares
