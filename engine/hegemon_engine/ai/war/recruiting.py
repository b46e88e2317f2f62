"""Raising troops for an offensive, as far as cities can keep them."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.war.objectives import Objective
from hegemon_engine.core.numbers import UNIT, divide_up, percent
from hegemon_engine.model.cities import City
from hegemon_engine.rules.armies import arm_of
from hegemon_engine.rules.production import materials, obstacle, standing_in, work_cost
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.view import View

_LEAST_SIZE = 3
_UNDER_ARMS = 15
"""The largest percentage of its people that a city keeps as soldiers."""
_LARGEST_BATCH = 3


def recruit(counsel: Counsel, lacking: int, objective: Objective) -> None:
    """Queue attackers until they make up the rating that is lacking."""
    view, troops = counsel.view, counsel.view.rules.troops
    lacking -= sum(100 * troops[key].attack for key in counsel.queued() if key in troops)
    for city in counsel.open_cities() if counsel.is_timely() else ():
        if lacking <= 0 or city.size < _LEAST_SIZE:
            return
        if not _is_due(counsel, city):
            continue
        if (key := best_attacker(view, city)) and (room := room_for(counsel, city, key)) > 0:
            soon = max(1, (city.progress + 2 * counsel.work_rate(city)) // max(1, work_cost(view, key)))
            count = min(room, soon, _LARGEST_BATCH, divide_up(lacking, 100 * troops[key].attack))
            if counsel.queue(Topic.QUEUES, city, f"Taking {objective.city.name} needs more troops.", *[key] * count):
                lacking -= 100 * troops[key].attack * count


def _is_due(counsel: Counsel, city: City) -> bool:
    """A rival's cities take turns, so that their governors get some building done."""
    return not counsel.ruling or (counsel.view.turn // counsel.talent.attention + city.tile) % 2 == 0


def best_attacker(view: View, city: City) -> str | None:
    """The hardest hitters for their cost that the city can raise and the store can pay for."""
    standing, known = standing_in(view, city), ("", *view.nation.technologies)
    ranked = sorted(
        (-UNIT * troop.attack**2 * (3 + troop.move) // sum(troop.cost.values(), 1), key)
        for key, troop in view.rules.troops.items()
        if troop.attack and arm_of(troop) == "Soldiers" and troop.tech in known and standing.issuperset(troop.needs)
    )
    return next((key for _, key in ranked if _affordable(view, key) and not obstacle(view, city, key, standing)), None)


def _affordable(view: View, key: str) -> int:
    stocks = view.nation.stocks
    return min((stocks[each] // amount for each, amount in materials(view, key).items() if amount), default=UNIT)


def room_for(counsel: Counsel, city: City, key: str) -> int:
    """How many more units the city has the people for, and can support with half its work."""
    view, bonuses = counsel.view, counsel.facts(city).bonuses
    most = percent(city.people, _UNDER_ARMS) * UNIT // view.rules.troops[key].size
    if (each := bonuses.value(Stat.SUPPORT)) and most > counsel.postings[city.tile].supported:
        work = counsel.industry(city)
        most = min(most, min(bonuses.value(Stat.FREE_SUPPORT), city.size * UNIT) + work * UNIT // (2 * each))
    return min(_affordable(view, key), (most - counsel.postings[city.tile].supported) // UNIT)
