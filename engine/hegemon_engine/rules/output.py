"""What a city gathers and what it spends, for a given set of jobs."""

from collections import defaultdict

from msgspec import Struct

from hegemon_engine.core.numbers import UNIT, Breakdown, Milli, divide_up, milli, percent, share
from hegemon_engine.rules.city_facts import CityFacts
from hegemon_engine.rules.happiness import Mood, mood_of
from hegemon_engine.rules.health import firewood
from hegemon_engine.rules.jobs import Jobs
from hegemon_engine.rules.militia import doctrine_of, trained_by
from hegemon_engine.rules.pace import apply_pace, is_winter
from hegemon_engine.rules.plots import Shift
from hegemon_engine.ruleset.cities import FOOD, GOLD, LUXURY, SCIENCE, TRADE, WOOD
from hegemon_engine.ruleset.effects import Stat

Tallies = defaultdict[str, Breakdown]

_MOST_CORRUPTION = 90 * UNIT


class Output(Struct, frozen=True):
    jobs: Jobs
    shifts: list[Shift]
    net: Tallies
    """By resource. Work, science and the stocks are net and paced; trade and luxury are neither."""
    gross: dict[str, Milli]
    """Before disorder, costs and pace."""
    corruption: Breakdown
    """The percentage of trade lost, in thousandths."""
    mood: Mood | None
    excess: Milli
    """The units that its work cannot support."""

    @property
    def unsupported(self) -> int:
        """The same in whole units, a part counting as one."""
        return divide_up(self.excess, UNIT)

    @property
    def disorder(self) -> bool:
        return self.mood is not None and self.mood.disorder


def output_of(facts: CityFacts, jobs: Jobs) -> Output:
    view, rules = facts.view, facts.view.rules
    work = rules.cities.work
    shifts = facts.fields.shifts(jobs)
    net = _gather(facts, jobs, shifts)
    for resource in dict.fromkeys((work, TRADE, *rules.stocks)):
        if resource != GOLD:
            _refine(facts, jobs, net, resource)
    _under_arms(facts, net[work])
    corruption = _spend_trade(facts, net)
    net[GOLD].add("Goods", net[work].total * milli(rules.cities.goods_gold) // UNIT)
    for resource in (GOLD, SCIENCE, LUXURY):
        _refine(facts, jobs, net, resource)
    gross = {resource: tally.total for resource, tally in net.items()}
    mood = mood_of(facts, rules.mood, jobs, gross[LUXURY]) if rules.mood else None
    net[FOOD].add("Eaten", -facts.appetite)
    excess = _support_troops(facts, net[work])
    _lose_to_unrest(facts, net, mood)
    _pay_bills(facts, jobs, net)
    for resource in (work, SCIENCE, *rules.stocks):
        apply_pace(view.terms, net[resource])
    return Output(jobs, shifts, net, gross, corruption, mood, excess)


def _gather(facts: CityFacts, jobs: Jobs, shifts: list[Shift]) -> Tallies:
    rules, net = facts.view.rules, Tallies(Breakdown)
    for resource, amount in facts.fields.centre.items():
        net[resource].add("City centre", amount)
    harvests: defaultdict[tuple[str, str], Milli] = defaultdict(int)
    for job, (_, room, yields), people in shifts:
        for resource, amount in yields.items():
            harvests[job, resource] += amount * people // room
    for (job, resource), amount in harvests.items():
        net[resource].add(rules.jobs[job].name, amount)
    for resource, tally in net.items() if facts.tools else ():
        if resource != TRADE:
            tally.add("Tools", share(tally.total, facts.tools, UNIT))
    for key, people in jobs.items():
        for resource, each in rules.jobs[key].yields.items():
            net[resource].add(rules.jobs[key].name, people * milli(each) // UNIT)
    return net


def _refine(facts: CityFacts, jobs: Jobs, net: Tallies, resource: str) -> None:
    """Buildings and trades multiply what is gathered. What townsfolk give comes on top."""
    tally = facts.bonuses.apply(Stat.YIELD, net[resource], resource)
    for key, job in facts.view.rules.jobs.items():
        if resource in job.boosts:
            tally.add(f"{job.name}' dealings", share(tally.total, job.boosts[resource] * jobs[key], 100 * UNIT))
    if facts.bonuses.value(Stat.TOWNSFOLK, resource):
        for label, each in facts.bonuses.lines(Stat.TOWNSFOLK, resource):
            tally.add("Townsfolk" if label == "Base" else label, facts.city.people * each // UNIT)


def _under_arms(facts: CityFacts, work: Breakdown) -> None:
    """What captives and a commander add to the work, and what the militia's exercises take."""
    rules, commander = facts.view.rules, facts.posting.commander
    if rules.captives:
        work.add("Captives", facts.posting.captives * milli(rules.captives.work) // UNIT)
    if rules.commanders and commander:
        work.scale("Commander's administration", 100 + commander.administration * rules.commanders.administration)
    if doctrine := doctrine_of(rules, facts.view.nation):
        work.scale("Militia exercises", 100 - doctrine.drill)


def _spend_trade(facts: CityFacts, net: Tallies) -> Breakdown:
    view, trade, rates = facts.view, net[TRADE], facts.view.nation.rates
    corruption = Breakdown()
    if trade.total:
        capital = view.nation.capital
        distance = view.grid.distance(facts.city.tile, facts.city.tile if capital is None else capital)
        corruption.add("Distance from the capital", distance * facts.bonuses.value(Stat.DISTANCE_CORRUPTION))
        corruption.add(
            "Too many cities", facts.sprawl * view.rules.mood.sprawl_corruption * UNIT if view.rules.mood else 0
        )
        facts.bonuses.apply(Stat.CORRUPTION, corruption)
        corruption.add("Limit", min(0, _MOST_CORRUPTION - corruption.total))
        trade.add("Corruption", -share(trade.total, corruption.total, 100 * UNIT))
        science, luxury = percent(trade.total, rates.science), percent(trade.total, rates.luxury)
        net[SCIENCE].add(f"Trade at {rates.science}%", science)
        net[LUXURY].add(f"Trade at {rates.luxury}%", luxury)
        net[GOLD].add(f"Tax at {rates.tax}%", trade.total - science - luxury)
    return corruption


def support_due(facts: CityFacts) -> Milli:
    """The work that the city's troops take, before pace."""
    free = min(facts.bonuses.value(Stat.FREE_SUPPORT), facts.city.size * UNIT)
    return max(0, facts.posting.supported - free) * facts.bonuses.value(Stat.SUPPORT) // UNIT


def _support_troops(facts: CityFacts, work: Breakdown) -> Milli:
    due, each = support_due(facts), facts.bonuses.value(Stat.SUPPORT)
    lacking = max(0, due - work.total)
    work.add("Unit support", lacking - due)
    return divide_up(lacking * UNIT, each) if lacking else 0


def conceding(facts: CityFacts) -> bool:
    """Whether the concessions that settled a revolt are running."""
    law, agreed = facts.view.rules.revolt, facts.city.agreed
    return law is not None and agreed > 0 and facts.view.turn < agreed + law.concessions


def _lose_to_unrest(facts: CityFacts, net: Tallies, mood: Mood | None) -> None:
    """A city in revolt or disorder feeds itself and its troops, and gives nothing more."""
    rules = facts.view.rules
    if facts.city.revolt or (mood and mood.disorder):
        for resource in (rules.cities.work, SCIENCE, *rules.stocks):
            net[resource].add("Revolt" if facts.city.revolt else "Disorder", -max(0, net[resource].total))
    elif rules.revolt and conceding(facts):
        for resource in (rules.cities.work, SCIENCE, GOLD):
            net[resource].scale("Concessions", 100 - rules.revolt.conceded)


def _pay_bills(facts: CityFacts, jobs: Jobs, net: Tallies) -> None:
    rules = facts.view.rules
    for key in facts.city.buildings:
        if (building := rules.structures[key]).upkeep and key in facts.bonuses.buildings:
            net[GOLD].add(f"{building.name} upkeep", -building.upkeep * UNIT)
    for key, job in rules.jobs.items():
        if job.wage and jobs[key]:
            net[GOLD].add(f"Wages of {job.name.lower()}", -(jobs[key] * milli(job.wage) // UNIT))
    if doctrine := doctrine_of(rules, facts.view.nation):
        net[GOLD].add("Wages of the trained", -(trained_by(doctrine, facts.city) * milli(doctrine.wage) // UNIT))
    if is_winter(rules, facts.view.turn):
        net[WOOD].add("Firewood", -firewood(facts))
