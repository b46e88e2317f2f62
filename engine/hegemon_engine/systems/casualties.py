"""A side's losses, dealt out among its regiments."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli, share
from hegemon_engine.model.armies import Army, Regiment
from hegemon_engine.rules.armies import combined
from hegemon_engine.rules.battle import WHOLE, attack_value
from hegemon_engine.ruleset.schema import Ruleset


def bleed(rules: Ruleset, armies: Sequence[Army], lost: int, recovery: Milli) -> int:
    """Take `lost` parts of `WHOLE` from each kind of soldier, and return how many of the fallen are only wounded.

    Each kind is pooled, so the way it is divided into regiments changes no total. An army may be left with none.
    """
    armies = sorted(armies, key=_likeness)
    ranks = [list(army.regiments) for army in armies]
    kinds: defaultdict[tuple[str, bool], list[tuple[list[Regiment], int]]] = defaultdict(list)
    for rank in ranks:
        for place, regiment in enumerate(rank):
            if lost == WHOLE or not rules.troops[regiment.troop].strike_range:
                kinds[regiment.troop, regiment.veteran].append((rank, place))
    wounded = 0
    for (troop, _), places in kinds.items():
        regiments = [rank[place] for rank, place in places]
        fallen = share(sum(regiment.soldiers for regiment in regiments), lost, WHOLE)
        saved = 0 if lost == WHOLE or rules.troops[troop].settles else min(fallen, share(fallen, recovery, 100 * UNIT))
        wounded += saved
        for (rank, place), regiment in zip(places, _thinned(regiments, fallen, saved), strict=True):
            rank[place] = regiment
    for army, rank in zip(armies, ranks, strict=True):
        army.regiments = combined(rank)
    return wounded


def promote(rules: Ruleset, army: Army) -> None:
    army.regiments = combined(
        replace(regiment, veteran=True) if attack_value(rules.troops[regiment.troop]) else regiment
        for regiment in army.regiments
    )


def _likeness(army: Army) -> bytes:
    """An order for armies that owes nothing to their numbers."""
    return msgspec.msgpack.encode(replace(army, id=0, owner=0))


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
