"""Every number of a city, with its breakdown. A number is there only if the ruleset has its system."""

from collections.abc import Iterator

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Breakdown, figure, listing, milli, share
from hegemon_engine.rules.forecast import CityForecast
from hegemon_engine.rules.growth import housed_after, pollution_of, provided, size_limit
from hegemon_engine.rules.happiness import Mood
from hegemon_engine.rules.health import has_clean_water
from hegemon_engine.rules.output import support_due
from hegemon_engine.rules.pace import paced
from hegemon_engine.ruleset.cities import FOOD, GOLD, LUXURY, SCIENCE, TRADE, WOOD, HealthRules, InfrastructureRules
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import Figure, Listing, change, footnoted, head_change, summed, tally
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.names import army_called, counted, goods

_MOST_LISTED = 20


def city_figures(outlook: CityForecast) -> dict[str, Figure]:
    """By key: a resource, or one of people, corruption, mood, health, infrastructure, pollution, jobs and support."""
    return {each.key: footnoted(each) for each in _figures(outlook)}


def outputs(view: View) -> list[str]:
    """What a city hands over each turn, in the order in which it is shown."""
    rules = view.rules
    return list(dict.fromkeys([FOOD, rules.cities.work, GOLD, *[SCIENCE] * bool(rules.technologies), *rules.stocks]))


def garrison(view: View, tile: Tile) -> str:
    """All who stand in a city; empty if nobody does."""
    return troops(view.rules, (each for army in view.armies.values() if army.tile == tile for each in army.regiments))


def _figures(outlook: CityForecast) -> Iterator[Figure]:
    view, mood = outlook.facts.view, outlook.output.mood
    yield _people(outlook)
    yield from (_output(outlook, resource) for resource in outputs(view))
    if view.rules.trades:
        yield from (_trade(outlook), _corruption(outlook))
    if mood:
        yield _mood(outlook, mood)
    if view.rules.health:
        yield _health(outlook, view.rules.health)
    if view.rules.infrastructure:
        yield _infrastructure(outlook, view.rules.infrastructure)
    if view.rules.pollution:
        yield _pollution(outlook)
    yield from (_jobs(outlook), _support(outlook))


def _people(outlook: CityForecast) -> Figure:
    facts, births = outlook.facts, outlook.growth.births
    deaths = ((want.replace("_", " ").capitalize(), -dead) for want, dead in outlook.health.deaths.items())
    growth, people = tally(*births.lines, *deaths), facts.city.people
    held_by = {line.label for line in births.lines}
    if "Size limit" in held_by:
        advice = "It is at its limit, which some buildings raise."
    elif "Held back to keep order" in held_by:
        advice = "The governor stops short of disorder. Lift its mood and it grows again."
    elif facts.view.rules.growth.food_box:
        advice = f"{figure(outlook.growth.food)} of its spare food becomes people. More peasants, more growth."
    else:
        advice = "A city grows by a share of its people in every turn that it is fed."
    meaning = f"Size is thousands of people, and this city can hold {size_limit(facts):,}. {advice}"
    value = f"{people:,} ({head_change(growth.total)})"
    sums = (summed("People gained this turn", growth, whole=True, signed=True),)
    return Figure("people", "People", value, sums, meaning, "concept:growth")


def _output(outlook: CityForecast, resource: str) -> Figure:
    view, net = outlook.facts.view, outlook.output.net[resource]
    work, jobs = view.rules.cities.work, view.rules.jobs.values()
    meaning, topic = {
        FOOD: (
            "The city eats first. What is left "
            + ("mostly becomes people" if view.rules.growth.food_box else "goes to the national store")
            + ", and a shortfall comes out of the store.",
            "growth",
        ),
        work: ("It goes to the head of the queue, and what is left over goes on to the next.", "building"),
        GOLD: ("It goes to the treasury, which pays for any city that runs at a loss.", "trade"),
        SCIENCE: ("It goes to whatever the nation is researching.", "research"),
        WOOD: ("It goes to the national store." + " Winter burns it." * bool(view.rules.health), "health"),
    }.get(resource, ("It goes to the national store, which pays for what cities build.", "building"))
    makers = [job.name.lower() for job in jobs if job.harvests == resource or resource in job.yields]
    levers = [*(f"more {name}" for name in makers), "buildings"]
    if view.rules.trades and resource in (GOLD, SCIENCE):
        levers.append(f"a higher {'tax' if resource == GOLD else resource} rate")
    meaning += f" To raise it: {listing(levers, 'or')}."
    if view.terms.pace != UNIT and net.total:
        meaning += f" Pace multiplies every net figure, to fit the story into {view.terms.last_turn} turns."
    topic = "plots" if topic == "trade" and not view.rules.trades else topic
    sums = (summed(f"{resource.capitalize()} this turn", net, signed=True),)
    harvest = _harvest(outlook, resource)
    return Figure(resource, resource.capitalize(), change(net.total), sums, meaning, f"concept:{topic}", harvest)


def _harvest(outlook: CityForecast, resource: str = "") -> Listing | None:
    """The worked plots that give a resource, or with none named all of them."""
    facts, view = outlook.facts, outlook.facts.view
    gathered = [(facts.city.tile, "worked free", facts.fields.centre)]
    for job, plot, people in outlook.output.shifts:
        yields = {key: share(amount, people, plot.people) for key, amount in plot.yields.items()}
        gathered.append((plot.tile, f"{people:,} {view.rules.jobs[job].name.lower()}", yields))
    lines = [
        f"{_ground(view, tile)}, {hands}: {gives}"
        for tile, hands, yields in gathered
        if (gives := goods({resource: yields.get(resource, 0)} if resource else yields))
    ]
    return Listing("Plots worked", tuple(lines)) if lines else None


def _ground(view: View, tile: Tile) -> str:
    rules, land = view.rules, view.land
    kind = rules.special_list[land.special[tile] - 1] if land.special[tile] else rules.terrain_list[land.terrain[tile]]
    return f"{view.grid.label(tile)} {kind.name}"


def _trade(outlook: CityForecast) -> Figure:
    trade, rates = outlook.output.net[TRADE], outlook.facts.view.nation.rates
    meaning = (
        f"Your rates divide it: {rates.tax}% tax, {rates.science}% science and {rates.luxury}% luxury. "
        "More people, roads, rivers and less corruption raise it."
    )
    sums = (summed("Trade to divide", trade),)
    return Figure(TRADE, "Trade", figure(trade.total), sums, meaning, "concept:trade", _harvest(outlook, TRADE))


def _corruption(outlook: CityForecast) -> Figure:
    lost = outlook.output.corruption
    meaning = "This share of the city's trade is lost. A better government, a nearer capital and some buildings cut it."
    sums = (summed("Trade lost", lost, suffix="%"),)
    return Figure("corruption", "Corruption", f"{figure(lost.total)}%", sums, meaning, "concept:trade")


def _mood(outlook: CityForecast, mood: Mood) -> Figure:
    crowd = zip(mood.crowd, ("happy", "content", "unhappy"), strict=True)
    value = ", ".join(f"{count:,} {feeling}" for count, feeling in crowd if count)
    causes = (("Content by nature" if label == "Base" else label, amount) for label, amount in mood.unrest.lines)
    unrest = tally(*causes, ("Room for more", max(0, -mood.unrest.total)))
    sums = [summed("Unhappy people", unrest, whole=True)]
    if mood.cheer.lines:
        sums.append(summed("Happy people", mood.cheer, whole=True))
    if (luxury := outlook.output.net[LUXURY]).total:
        sums.append(summed("Luxury", luxury))
    margin = mood.balance + UNIT
    state = (
        f"It is {margin:,} unhappy people short of that." if margin > 0 else f"It must win over {1 - margin:,} to stop."
    )
    meaning = (
        f"When the unhappy outnumber the happy by 1,000, the city riots and gives nothing. {state} "
        "Luxury and some buildings help, as do militia and, under some governments, a garrison."
    )
    if mood.crowd[2] != max(0, mood.unrest.total):
        meaning += " Where there is more feeling than people, happy and unhappy cancel out."
    return Figure("mood", "Mood", value, tuple(sums), meaning, "concept:mood")


def _health(outlook: CityForecast, law: HealthRules) -> Figure:
    facts, health, now = outlook.facts, outlook.health, outlook.facts.city.health
    after = tally(*health.target.lines, (f"It moves {law.step} a turn at most", health.after - health.target.total))
    water = "It has clean water." if has_clean_water(facts) else f"Its wells serve {law.wells * UNIT:,} people."
    meaning = f"Hunger, a winter without wood and bad water kill people and pull health down. {water}"
    meaning += f" At {law.revolt} or less a city revolts." * bool(facts.view.rules.revolt)
    value = f"{now}" if health.after == now else f"{now} → {health.after}"
    sums = (summed("Health after this turn", after, whole=True),)
    return Figure("health", "Health", value, sums, meaning, "concept:health", quiet=now == health.after == 100)


def _infrastructure(outlook: CityForecast, law: InfrastructureRules) -> Figure:
    facts, city = outlook.facts, outlook.facts.city
    share_of_city = tally(("All its people", city.people), ("Not yet provided for", min(0, city.housed - city.people)))
    meaning = (
        f"It rises by itself with the city's {facts.view.rules.cities.work}: by "
        f"{housed_after(facts, outlook.output) - city.housed:,} people this turn. At 100% a city grows "
        f"{law.growth}% faster."
    )
    sums = (summed("People provided for", share_of_city, whole=True),)
    return Figure(
        "infrastructure",
        "Infrastructure",
        f"{provided(facts)}%",
        sums,
        meaning,
        "concept:infrastructure",
        quiet=not provided(facts),
    )


def _pollution(outlook: CityForecast) -> Figure:
    chance = pollution_of(outlook.facts, outlook.output)
    meaning = "A fouled tile gives half as much until settlers clean it. Less industry and some buildings cut the risk."
    sums = (summed("Chance of fouling a tile this turn", chance, suffix="%"),)
    return Figure(
        "pollution", "Pollution", f"{figure(chance.total)}%", sums, meaning, "concept:pollution", quiet=not chance.total
    )


def _jobs(outlook: CityForecast) -> Figure:
    facts, jobs = outlook.facts, outlook.output.jobs
    people = tally(*((facts.view.rules.jobs[key].name, count) for key, count in jobs.items()))
    people.add("Without work", facts.city.people - people.total)
    value = ", ".join(f"{count:,} {name.lower()}" for name, count in people.lines)
    meaning = (
        f"The governor places {'the rest' if facts.city.posts else 'them'} for {facts.focus.name}, on the best plots "
        "first. Change the focus, or set any job by hand."
    )
    sums = (summed("People", people, whole=True),)
    return Figure("jobs", "Jobs", value, sums, meaning, "concept:plots", _harvest(outlook))


def _support(outlook: CityForecast) -> Figure:
    facts, view, tile = outlook.facts, outlook.facts.view, outlook.facts.city.tile
    rules, supported = view.rules, facts.posting.supported
    units, each = Breakdown("Units raised here", supported), facts.bonuses.value(Stat.SUPPORT)
    meaning = "A unit is what one printed cost buys."
    if each:
        units.add("Free", -min(supported, facts.bonuses.value(Stat.FREE_SUPPORT), facts.city.size * UNIT))
        meaning += (
            f" Each that is not free costs {figure(each)} {rules.cities.work} a turn before pace, as your government "
            "sets. If the city cannot pay, the farthest are lost."
        )
    if rules.supply and (appetite := milli(rules.supply.rations[0])):
        meaning += f" Every 1,000 idle soldiers eat {figure(appetite)} food from the store, before pace."
    lines = [
        f"{army_called(view, army.id)} at {view.grid.label(army.tile)}: {troops(rules, raised)}"
        for army in view.armies.values()
        if (raised := [regiment for regiment in army.regiments if regiment.home == tile])
    ]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"…and {counted(len(lines) - _MOST_LISTED, 'other')}"]
    value = f"{figure(supported)} unit{'s' * (supported != UNIT)}"
    if due := paced(view.terms, support_due(facts)):
        value += f", costing {figure(due)} {rules.cities.work} a turn"
    sums = (summed("Units to pay for" if each else "Units", units),)
    details = Listing("Where they are", tuple(lines)) if lines else None
    return Figure(
        "support", "Support", value, sums, meaning, "concept:support", details, quiet=not (each and units.total)
    )
