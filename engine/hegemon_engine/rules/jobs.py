"""Who does what in a city: first those the player placed, then the rest as the governor sees fit."""

from bisect import bisect_left

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, Milli, divide_up, milli, percent, share
from hegemon_engine.model.cities import Post, SetFocus, SetJobs
from hegemon_engine.rules.changes import Change, RefusedError, entry, own_city
from hegemon_engine.rules.city_facts import CityFacts, facts_of
from hegemon_engine.rules.pace import paced
from hegemon_engine.rules.production import work_cost
from hegemon_engine.ruleset.cities import FOOD, GOLD
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.view import View

Jobs = dict[str, int]

_GANG = 100
"""Governors move people in hundreds."""
_COMFORTABLE = 50 * UNIT
"""A stock of this size makes a governor half as keen on more."""


class Aims(Struct, frozen=True):
    """What a governor is trying to do this turn."""

    surplus: int
    """The percentage of the largest possible food surplus."""
    order: int = 0
    """How many unhappy people the militia must calm."""
    rationed: bool = False
    """Food comes before any school's staff."""


def openings(facts: CityFacts, key: str) -> int:
    """The most people that can hold a job. A paid job takes only as many as the treasury can pay for a turn."""
    view, city, job = facts.view, facts.city, facts.view.rules.jobs[key]
    if city.size < job.least_size:
        return 0
    most = percent(city.people, job.most)
    if job.harvests:
        most = min(most, facts.fields.room(key))
    if job.wage:
        most = min(most, view.nation.stocks[GOLD] * UNIT // paced(view.terms, milli(job.wage)))
    return most


def _wanted(post: Post, people: int) -> int:
    return percent(people, post.amount) if post.share else post.amount


class _Roster:
    """Jobs being filled. The governor leaves alone any that the player set."""

    def __init__(self, facts: CityFacts) -> None:
        self.facts, self.free = facts, facts.city.people
        self.jobs = dict.fromkeys(facts.view.rules.jobs, 0)
        self.open = dict(facts.view.rules.jobs)
        for post in facts.city.posts:
            self.hire(post.job, _wanted(post, facts.city.people))
            del self.open[post.job]

    def hire(self, key: str, people: int) -> None:
        if people > 0 and self.free and key in self.open:
            people = max(0, min(people, self.free, openings(self.facts, key) - self.jobs[key]))
            self.jobs[key] += people
            self.free -= people


def staff(facts: CityFacts, aims: Aims) -> Jobs:
    """The people in each job. Any not counted have nothing to do."""
    roster, rules = _Roster(facts), facts.view.rules
    for key, job in rules.jobs.items():
        if job.order and aims.order:
            roster.hire(key, divide_up(aims.order * UNIT, milli(job.order)) + _GANG)
    if not aims.rationed:
        _staff_schools(roster)
    for key, job in rules.jobs.items():
        if job.harvests == FOOD and key in roster.open:
            roster.hire(key, _farmers(roster, key, aims.surplus))
    _staff_schools(roster)
    for key, part in facts.focus.shares.items():
        roster.hire(key, percent(facts.city.people, part) - roster.jobs[key])
    _hire_labour(roster)
    return roster.jobs


def _staff_schools(roster: _Roster) -> None:
    """A school is staffed in full or not at all, since half a staff trains nobody."""
    facts, rules = roster.facts, roster.facts.view.rules
    for tier in rules.tiers:
        if tier.staff and rules.militia and not facts.bonuses.buildings.isdisjoint(tier.schools):
            lacking = tier.staff - roster.jobs[job := rules.militia.job]
            if lacking <= roster.free and tier.staff <= openings(facts, job):
                roster.hire(job, lacking)


def _farmers(roster: _Roster, farming: str, surplus: int) -> int:
    """The fewest who reach the aim, counting the food that those on other plots bring in by the way."""
    facts, free = roster.facts, roster.free
    specialists = sum(
        min(percent(facts.city.people, part), openings(facts, key)) for key, part in facts.focus.shares.items()
    )
    labour = next((key for key, job in roster.open.items() if job.harvests and key != farming), farming)

    jobs, gathered, boosted, stat = dict(roster.jobs), facts.fields.gathered, facts.bonuses.value, Stat.YIELD

    def food(farmers: int) -> Milli:
        jobs[labour] = max(0, free - farmers - specialists)
        jobs[farming] = farmers
        harvest = gathered(jobs, FOOD)
        return boosted(stat, FOOD, harvest + share(harvest, facts.tools, UNIT))

    most, appetite = food(free), facts.appetite
    aim = min(most, appetite + percent(most - appetite, surplus)) if most > appetite else most
    choices = [*range(0, free, _GANG), free]
    return choices[min(bisect_left(choices, aim, key=food), len(choices) - 1)]


def _hire_labour(roster: _Roster) -> None:
    """Hands go to the queue, then to what is scarce and liked, then to any trade that has room."""
    facts = roster.facts
    view, rules = facts.view, facts.view.rules
    work = sum([work_cost(view, key, facts.city) for key in facts.city.queue]) - facts.city.progress
    for key, job in roster.open.items() if work > 0 else ():
        if rules.cities.work in job.yields and (each := paced(view.terms, milli(job.yields[rules.cities.work]))):
            roster.hire(key, min(divide_up(work * UNIT, each), percent(roster.free, 70)))

    def keenness(resource: str) -> int:
        spare = max(0, view.nation.stocks.get(resource, 0) - facts.earmarked()[resource])
        return 1 + facts.focus.likes.get(resource, 0) * UNIT * _COMFORTABLE // (_COMFORTABLE + spare)

    gatherers = {key: job.harvests for key, job in roster.open.items() if job.harvests not in ("", FOOD)}
    keen = {key: keenness(resource) if len(gatherers) > 1 else 1 for key, resource in gatherers.items()}
    ranked = sorted(keen, key=lambda key: -keen[key])
    for position, key in enumerate(ranked):
        roster.hire(key, share(roster.free, keen[key], sum(keen[later] for later in ranked[position:])))
    for key in ranked:
        roster.hire(key, roster.free)
    _release_the_plotless(roster)
    for key, job in roster.open.items():
        if not job.harvests and not job.wage:
            roster.hire(key, roster.free)


def _release_the_plotless(roster: _Roster) -> None:
    """Where jobs share plots, the later may find none left."""
    placed = dict.fromkeys(roster.jobs, 0)
    for key, _, people in roster.facts.fields.shifts(roster.jobs):
        placed[key] += people
    for key, job in roster.facts.view.rules.jobs.items():
        if job.harvests:
            roster.free += roster.jobs[key] - placed[key]
            roster.jobs[key] = placed[key]


def set_focus(view: View, order: SetFocus) -> Change:
    city = own_city(view, order.city)
    if order.focus:
        entry(view.rules.focuses, order.focus, "focus")
    return Change(cities=(replace(city, focus=order.focus),))


def set_jobs(view: View, order: SetJobs) -> Change:
    city = own_city(view, order.city)
    facts = facts_of(view)[city.tile]
    for post in order.posts:
        job, people = entry(view.rules.jobs, post.job, "job"), _wanted(post, city.people)
        if post.amount < 0 or [other.job for other in order.posts].count(post.job) > 1:
            raise RefusedError(f"Give {job.name} one number, of 0 or more.")
        if people and city.size < job.least_size:
            raise RefusedError(f"{job.name} need a city of size {job.least_size}, and {city.name} is size {city.size}.")
        if people > (most := openings(facts, post.job)) and not (post.share and job.harvests):
            why = f"{job.most}% of its people is the limit"
            if most < percent(city.people, job.most):
                why = "its land has room for no more" if job.harvests else "the treasury can pay no more"
            raise RefusedError(f"{city.name} can have {most:,} {job.name}, not {people:,}: {why}.")
    if (total := sum(_wanted(post, city.people) for post in order.posts)) > city.people:
        raise RefusedError(f"That places {total:,} people, and {city.name} has {city.people:,}.")
    return Change(cities=(replace(city, posts=order.posts),))
