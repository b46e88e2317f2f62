"""Barracks where troops are raised, and one academy with its staff."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.model.cities import City, Post, SetJobs
from hegemon_engine.rules.production import materials, obstacle, standing_in, work_cost
from hegemon_engine.ruleset.soldiers import Tier

_PEOPLE_A_TEACHER = 15
_LONGEST_WAIT = 2
"""The turns that a city spends on a school, for each tier above the levy."""
_MARTIAL = 50
"""The least aggression of a leader who trains elites."""


def _school(counsel: Counsel, city: City, tier: Tier) -> tuple[str, ...]:
    """The tier's school, if the city has none and could soon build one."""
    view, standing = counsel.view, standing_in(counsel.view, city)
    for key in tier.schools if counsel.talent.foresight and standing.isdisjoint(tier.schools) else ():
        if key in view.rules.buildings and not obstacle(view, city, key, standing):
            paid = all(view.nation.stocks[each] >= amount for each, amount in materials(view, key).items())
            wait = _LONGEST_WAIT * view.rules.tiers.index(tier)
            if paid and work_cost(view, key) <= city.progress + wait * counsel.work_rate(city):
                return (key,)
    return ()


def first_school(counsel: Counsel, city: City) -> tuple[str, ...]:
    """What to build ahead of the recruits, so that they are more than a levy."""
    tiers = counsel.view.rules.tiers
    return _school(counsel, city, tiers[1]) if len(tiers) > 1 else ()


def train_elites(counsel: Counsel) -> None:
    view, rules = counsel.view, counsel.view.rules
    if not (rules.militia and rules.tiers and (tier := rules.tiers[-1]).staff):
        return
    staff = (Post(rules.militia.job, tier.staff),)
    schools = [city for city in view.cities.values() if not set(tier.schools).isdisjoint(city.buildings)]
    for city in schools if counsel.is_timely() else ():
        needed = bool(counsel.enemies) and city.people >= _PEOPLE_A_TEACHER * tier.staff and city.health == 100
        if needed and not city.posts and city.militia < tier.staff:
            reason = f"With {tier.staff} militia as its staff, {city.name} raises {tier.name} troops."
            counsel.propose(Topic.REFIT, f"{city.name} needs teachers", reason, SetJobs(city.tile, staff))
        elif not counsel.enemies and city.posts == staff and (counsel.ruling or counsel.tide_turned):
            reason = "In peace they are of more use at other work."
            counsel.propose(Topic.REFIT, f"{city.name} has idle teachers", reason, SetJobs(city.tile, ()))
    if schools or not (counsel.enemies and counsel.is_timely()) or counsel.temper.aggression < _MARTIAL:
        return
    for city in counsel.open_cities()[:1] if set(tier.schools).isdisjoint(counsel.queued()) else ():
        if city.people >= _PEOPLE_A_TEACHER * tier.staff and (school := _school(counsel, city, tier)):
            counsel.queue(Topic.LEVIES, city, f"{city.name} could then raise {tier.name} troops.", *school)
