"""How a campaign's placings move a rating."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import fmean

from openskill.models import PlackettLuce

from hegemon_bot.storage.rows.records import Part, Rating
from hegemon_engine.model.base import NationId
from hegemon_engine.model.game import Skill

RIVALS = {Skill.EASY: Rating(17.5, 2), Skill.NORMAL: Rating(22.5, 2), Skill.HARD: Rating(27.5, 2)}

_MODEL = PlackettLuce()


def rated(
    own: Rating,
    nation: NationId,
    part: Part,
    field: Mapping[NationId, Rating],
    sides: Mapping[tuple[NationId, ...], int],
) -> Rating:
    """A player's new rating. `field` is each nation's strength, and `sides` the place of each team or lone nation.

    A team is as strong as the mean of its members, as it is scored. Whoever left cannot gain, and whoever came late
    cannot lose.
    """
    ours = next(side for side in sides if nation in side)
    if len(sides) < 2:
        return own
    before = Rating(_mean([own if each == nation else field[each] for each in ours]).mu, own.sigma)
    strengths = tuple(before if side == ours else _mean([field[each] for each in side]) for side in sides)
    after = _rate(strengths, tuple(sides.values()))[list(sides).index(ours)]
    gain = after.mu - before.mu
    if (part is Part.LEFT and gain > 0) or (part is Part.JOINED and gain < 0):
        return own
    return Rating(own.mu + gain, after.sigma)


@lru_cache(maxsize=8)
def _rate(strengths: tuple[Rating, ...], places: tuple[int, ...]) -> list[Rating]:
    """Without teams, every player of a campaign asks the same."""
    ranks: list[float] = list(places)
    teams = _MODEL.rate([[_MODEL.rating(*each)] for each in strengths], ranks=ranks)
    return [Rating(each.mu, each.sigma) for [each] in teams]


def _mean(members: Sequence[Rating]) -> Rating:
    if len(members) == 1:
        return members[0]
    return Rating(fmean(each.mu for each in members), fmean(each.sigma for each in members))
