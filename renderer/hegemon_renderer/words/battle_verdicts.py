"""Who won a battle and why, in one sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.rules.battle import BREACHED, IGNORED
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.combatants import cause_of, troop_lines, who
from hegemon_renderer.words.names import counted, points
from hegemon_renderer.words.spans import Text, sentence, text

_TELLING = 1.1
"""A smaller edge than this is not worth a word."""
_TROOPS = "Troops"

Camp = Sequence[Combatant]


class Edge(NamedTuple):
    """Something that was not equal between the winners and the losers."""

    weight: float
    """How many times sooner it brought the losers to break than the winners."""
    having: str
    lacking: str


def reasons(edges: Iterable[Edge]) -> str:
    """The two that helped most and the one that hindered most: " through A and B, despite C"."""
    ranked = sorted(edges, key=lambda edge: -edge.weight)
    helped = [edge.having for edge in ranked[:2] if edge.weight >= _TELLING]
    hindered = [f", despite {edge.lacking}" for edge in ranked[-1:] if edge.weight * _TELLING <= 1]
    return (f" through {listing(helped)}" if helped else " by a narrow margin") + "".join(hindered)


def verdict(view: View, battle: Battle) -> Text:
    """Of a battle in rounds."""
    winners = [side for side in battle.sides if side.fate == "won"]
    losers = [side for side in battle.sides if side.fate not in ("won", "stood")]
    if not (winners and losers):
        return _undecided(battle)
    if not battle.rounds:
        odds = f", with a rating of {_rating(winners):,} against {_rating(losers):,}"
        rule = f": odds of {view.rules.battle.overrun} to 1 end a battle at once"
        return sentence(who(view, battle, winners), " overran ", who(view, battle, losers), odds, rule)
    melee = any(side.fell[1:] for side in battle.sides) or not any(side.fell for side in battle.sides)
    length = f" in {counted(battle.rounds, 'round')}" if melee else " before the lines met,"
    why = reasons(_edges(view.rules, battle, winners, losers))
    return sentence(who(view, battle, winners), " beat ", who(view, battle, losers), length, why)


def _undecided(battle: Battle) -> Text:
    if not (standing := [side for side in battle.sides if side.fate == "stood"]):
        return text("Nobody was left to hold the field.")
    held = "the attack failed" if not all(side.attacking for side in standing) else "nobody gained ground"
    return sentence(f"no side could break its enemy in {counted(battle.rounds, 'round')}, so {held}")


def _rating(camp: Camp) -> int:
    return sum(side.rating for side in camp)


def _edges(rules: Ruleset, battle: Battle, winners: Camp, losers: Camp) -> Iterator[Edge]:
    """A rating counts twice over, since it both deals blows and absorbs them."""
    won, lost = (max(camp, key=lambda side: side.rating) for camp in (winners, losers))
    ours, theirs = _rating(winners), _rating(losers)
    ratings, luck = f"{ours:,} against {theirs:,}", f"({points(won.luck)}% against {points(lost.luck)}%)"
    yield Edge(
        ((ours or 1) / (theirs or 1)) ** 2,
        f"a higher rating ({ratings}{_source(rules, winners, losers)})",
        f"a lower rating ({ratings})",
    )
    yield Edge((100 + won.luck) / max(1, 100 + lost.luck), f"better luck {luck}", f"worse luck {luck}")
    yield Edge(_bite(rules, battle, won, lost) / _bite(rules, battle, lost, won), "better counters", "worse counters")
    yield Edge(_nerve_left(won) / _nerve_left(lost), "a deadlier volley", "losses to the volley")
    yield Edge((won.morale or 1) / (lost.morale or 1), "standing firm for longer", "giving way sooner")
    yield Edge(won.engaged / lost.engaged, "the narrow ground", "too little room to fight")


def _source(rules: Ruleset, winners: Camp, losers: Camp) -> str:
    """What gave most of the lead in rating, and any breach that told."""
    ours, theirs = _worth(rules, winners), _worth(rules, losers)
    leads = {cause: ours[cause] - theirs[cause] for cause in (*ours, *theirs)}
    breached = -theirs[BREACHED] >= (_TELLING - 1) * max(1, _rating(losers))
    walls = [each.name for each in rules.structures.values() if ours[each.name] > 0]
    if walls:
        leads[max(walls, key=ours.__getitem__)] += ours[BREACHED] + ours[IGNORED]
    if leads[cause := max(leads, key=leads.__getitem__)] <= 0:
        return ""
    words = {
        _TROOPS: "greater numbers" if _heads(winners) >= _TELLING * _heads(losers) else "stronger troops",
        BREACHED: "the machines' breach",
        IGNORED: "troops that ignore walls",
    }
    words |= {"Veteran": "veteran troops", "Fortified": "a fortified position"} if ours[cause] > 0 else {}
    greatest = words.get(cause) or (cause if ours[cause] > 0 else f"the losers' {cause}")
    return f", thanks to {listing(dict.fromkeys([greatest, *[words[BREACHED]] * breached]))}"


def _worth(rules: Ruleset, camp: Camp) -> Counter[str]:
    """A rating by its causes, with the plain worth of all its troops as one."""
    worth = Counter({_TROOPS: 0})
    for side in camp:
        troops = troop_lines(rules, side)
        for label, amount in side.lines:
            worth[_TROOPS if label in troops else cause_of(label)[0]] += amount
    return worth


def _heads(camp: Camp) -> int:
    return sum(side.militia + sum(count for _, count in side.troops) for side in camp)


def _bite(rules: Ruleset, battle: Battle, side: Combatant, foe: Combatant) -> float:
    """The percentage of a side's blows that told, over all pairs of troops."""
    tells = {(striker, target): rate for striker, target, rate in battle.counters}
    pairs = [
        (weight * mass, tells.get((striker, target), 100))
        for striker, weight in troop_lines(rules, side).items()
        for target, mass in troop_lines(rules, foe).items()
    ]
    total = sum(weight for weight, _ in pairs)
    return max(1, sum(weight * rate for weight, rate in pairs) / total) if total else 100


def _nerve_left(side: Combatant) -> float:
    """The share of the losses that it could bear which was left after the volley."""
    bearable = _heads([side]) * side.morale / 100
    return max(0.05, 1 - sum(side.fell[:1]) / bearable) if bearable else 1
