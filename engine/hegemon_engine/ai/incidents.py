"""Random events: the choice that is worth most, with its cost and its risk."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.statecraft.prices import gain_from, loss_from
from hegemon_engine.core.numbers import UNIT, Milli, milli, percent
from hegemon_engine.model.incidents import Decide, Dilemma
from hegemon_engine.rules.incidents import reckoned
from hegemon_engine.ruleset.incidents import Option, Outcome

_PEOPLE, _HOUSING, _HEALTH, _LOYALTY, _FAVOUR = 1500, 200, 250, 400, 50
"""What a point of each is worth for each size of the city, in thousandths of gold."""
_REPUTATION, _SOLDIER, _MARAUDERS, _BUILDING, _FORTUNE = 4000, 300, 40_000, 80_000, 150


def decide_incident(counsel: Counsel) -> None:
    view, dilemma = counsel.view, counsel.view.nation.dilemma
    if not dilemma or dilemma.option is not None:
        return
    incident = view.rules.incidents[dilemma.incident]
    title = f"{incident.name} in {view.cities[dilemma.city].name}"
    for at, option in sorted(enumerate(incident.options), key=lambda each: -_worth(counsel, dilemma, each[1])):
        costs = reckoned(view.rules, dilemma, option.cost).items()
        reason = f'"{option.name}" looks the best choice for what it costs and risks.'
        affordable = all(amount <= counsel.in_hand(good) for good, amount in costs)
        if affordable and counsel.propose(Topic.INCIDENT, title, reason, Decide(at), city=dilemma.city):
            return


def _worth(counsel: Counsel, dilemma: Dilemma, option: Option) -> Milli:
    """The fiercer the leader, the less it minds a risk."""
    risk = min(100, percent(option.risk, 125 - counsel.temper.aggression // 2))
    good, bad = (_outcome(counsel, dilemma, each) for each in (option.outcome, option.otherwise))
    cost = _goods(counsel, dilemma, {key: -amount for key, amount in option.cost.items()})
    return percent(good, 100 - risk) + percent(bad, risk) + cost


def _goods(counsel: Counsel, dilemma: Dilemma, printed: dict[str, float]) -> Milli:
    view, total = counsel.view, 0
    for good, amount in reckoned(view.rules, dilemma, printed).items():
        held = view.nation.stocks.get(good, 0)
        total += gain_from(view, good, held, amount) if amount > 0 else -loss_from(view, good, held, min(held, -amount))
    return total


def _outcome(counsel: Counsel, dilemma: Dilemma, outcome: Outcome) -> Milli:
    loyalty = _LOYALTY * (4 if dilemma.city in counsel.restless else 1)
    a_size = (
        percent(milli(outcome.science), 50 + counsel.temper.learning)
        + 2 * milli(outcome.work)
        + _PEOPLE * outcome.people
        + _HOUSING * outcome.housing
        + _HEALTH * outcome.health
        + loyalty * outcome.loyalty
        + _FAVOUR * outcome.favour
    )
    return (
        _goods(counsel, dilemma, outcome.stocks)
        + a_size * dilemma.size
        + _REPUTATION * outcome.reputation
        + _SOLDIER * outcome.soldiers * (1 + bool(counsel.enemies))
        - _MARAUDERS * outcome.marauders
        - _BUILDING * outcome.razes
        + _fortune(counsel, outcome.fortune)
    )


def _fortune(counsel: Counsel, key: str) -> Milli:
    if not key:
        return 0
    fortune, people = counsel.view.rules.fortunes[key], sum(city.people for city in counsel.view.cities.values())
    points = sum(
        each.percent + (milli(each.amount) + 10 * (milli(each.times) - UNIT)) // UNIT for each in fortune.effects
    )
    return _FORTUNE * points * fortune.turns * people // (10 * UNIT)
