"""The whole nation in words: its numbers with their breakdowns, its season, its wonders and its spaceship."""

from collections import Counter
from collections.abc import Iterable, Iterator

from hegemon_engine.core.numbers import UNIT, Breakdown, Line, figure, listing
from hegemon_engine.rules.forecast import Forecast
from hegemon_engine.rules.health import firewood
from hegemon_engine.rules.pace import is_winter, paced
from hegemon_engine.rules.score import score_of
from hegemon_engine.ruleset.buildings import SpaceRules
from hegemon_engine.ruleset.cities import FOOD, GOLD, SCIENCE, WOOD, ToolRules
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import Figure, Sum, as_shown, change, footnoted, summed, tally
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.names import counted, people
from hegemon_renderer.words.research import finders
from hegemon_renderer.words.spans import Text, strong, text

_CAUSES = {" upkeep": "Upkeep of buildings", " sold in ": "Buildings sold", "Spare work in ": "Spare work sold"}
"""What a budget calls the lines that hold these words, of which a large nation has dozens."""


def nation_figures(view: View, outlook: Forecast) -> dict[str, Figure]:
    """By key: a stock, or one of science, insight, tools, people and score."""
    return {each.key: footnoted(each) for each in _figures(view, outlook)}


def _figures(view: View, outlook: Forecast) -> Iterator[Figure]:
    yield from (_stock(view, outlook, resource) for resource in view.rules.stocks)
    if view.rules.tools:
        yield _tools(view, outlook, view.rules.tools)
    if view.rules.technologies:
        meaning = "It goes to whatever is being researched. The science rate and scholars raise it most."
        sums = _budget(outlook, SCIENCE, outlook.science)
        yield Figure(SCIENCE, "Science", change(outlook.science.total), sums, meaning, "concept:research")
    if view.rules.breakthroughs:
        yield _insight(view, outlook)
    yield from (_people(view), _score(view))


def _stock(view: View, outlook: Forecast, resource: str) -> Figure:
    held, moving = view.nation.stocks[resource], outlook.stocks[resource]
    rules = view.rules
    meaning, topic = {
        GOLD: (
            f"The treasury pays for {'upkeep, wages and purchases' if rules.buying else 'wages and some items'}."
            + " A higher tax rate fills it." * rules.trades
            + " A focus on gold puts more people to earning it.",
            "trade" if rules.trades else "building",
        ),
        FOOD: (
            "The store feeds troops and any city that grows too little. More peasants and fewer soldiers fill it."
            + " It is running low, so food is rationed." * outlook.rationed,
            "growth",
        ),
        WOOD: (
            f"Wood comes mostly from worked forest. {season(view, outlook)}".strip(),
            "health" if rules.health else "building",
        ),
    }.get(resource, ("It pays for what cities build. Governors gather more of what the queues wait for.", "building"))
    meaning = (
        f"You have {figure(held)} now, and will have about {figure(as_shown(held) + as_shown(moving.total))}. {meaning}"
    )
    sums = _budget(outlook, resource, moving)
    value = f"{figure(held)} ({change(moving.total)})"
    return Figure(resource, resource.capitalize(), value, sums, meaning, f"concept:{topic}")


def _budget(outlook: Forecast, resource: str, moving: Breakdown) -> tuple[Sum, ...]:
    """By cause and then by city. The forecast's own lines are the cities', followed by the nation's."""
    nets = [net for city in outlook.cities.values() if (net := city.output.net[resource]).lines]
    cities = sum(bool(net.total) for net in nets)
    made = _gathered(line for net in nets for line in net.lines)
    made.sort(key=lambda line: (line[0].startswith("Pace"), -line[1]))
    budget = summed("Change this turn", tally(*made, *_gathered(moving.lines[cities:])), signed=True)
    if cities <= 1:
        return (budget,)
    return budget, summed("The cities' part of it", tally(*moving.lines[:cities]), signed=True)


def _gathered(lines: Iterable[Line]) -> list[tuple[str, int]]:
    """Lines of one cause as one."""
    causes: Counter[str] = Counter()
    for label, amount in lines:
        causes[next((cause for mark, cause in _CAUSES.items() if mark in label), label)] += amount
    return list(causes.items())


def _tools(view: View, outlook: Forecast, law: ToolRules) -> Figure:
    held, everybody = view.nation.tools, max(1, sum(city.people for city in view.cities.values()))
    equipped = min(held, everybody) * 100 // everybody
    meaning = (
        f"One tool equips 1,000 people, so {equipped}% of yours have them, and harvests are "
        f"{figure(equipped * law.harvest * UNIT // 100)}% larger. They wear out, and are made from spare wood while "
        "toolmaking is on."
    )
    sums = (summed("Change this turn", outlook.tools, signed=True),)
    return Figure("tools", "Tools", f"{figure(held)} ({change(outlook.tools.total)})", sums, meaning, "concept:tools")


def _insight(view: View, outlook: Forecast) -> Figure:
    meaning = f"A breakthrough cannot be aimed for, and helps the whole nation for good. {finders(view.rules)}"
    sums = (summed("Chance this turn", outlook.insight, suffix="%"),)
    value = f"{figure(outlook.insight.total)}%"
    return Figure(
        "insight",
        "Chance of a breakthrough",
        value,
        sums,
        meaning,
        "concept:breakthroughs",
        quiet=not outlook.insight.total,
    )


def _people(view: View) -> Figure:
    everybody = Breakdown()
    for city in view.cities.values():
        everybody.add(city.name, city.people)
    meaning = "People gather, build and pay taxes, and become your soldiers and settlers. New cities add the most."
    sums = (summed("People in cities", everybody, whole=True),)
    return Figure("people", "People", f"{everybody.total:,}", sums, meaning, "concept:growth")


def _score(view: View) -> Figure:
    score = score_of(view.rules, view.land, view.nation, view.cities.values())
    meaning = f"Unless somebody wins sooner, the best score at the end of turn {view.terms.last_turn} wins."
    return Figure(
        "score", "Score", f"{score.total:,}", (summed("Points", score, whole=True),), meaning, "concept:score"
    )


def season(view: View, outlook: Forecast) -> str:
    """Whether it is winter or when it comes, and the wood that it takes; empty if the game has no more winter."""
    law, turn = view.rules.health, view.turn
    if not law or not law.winter:
        return ""
    turns = range(turn, min(turn + law.year, view.terms.last_turn + 1))
    if (first := next((each for each in turns if is_winter(view.rules, each)), None)) is None:
        return ""
    last = first + law.year - 1 - (first - 1) % law.year
    burnt = paced(view.terms, sum(firewood(city.facts) for city in outlook.cities.values()))
    burning = f"{figure(burnt)} wood a turn" if burnt else "no wood"
    if first == turn:
        return (
            f"It is winter until the end of {'this turn' if last == turn else f'turn {last}'}: cities burn {burning}."
        )
    coming = "next turn" if first == turn + 1 else f"in turn {first}"
    return f"Winter comes {coming}, for {counted(last - first + 1, 'turn')}: cities will burn {burning}."


def homeland(view: View) -> Text:
    """The start biome and its skill; empty for a nation without one."""
    if not (biome := view.rules.biomes.get(view.nation.biome)):
        return ()
    return text(strong(biome.skill), f" ({biome.name}): {effects_text(view.rules, biome.effects)}")


def wonder_lines(view: View) -> dict[str, Text]:
    """By key: those that the viewer is building or could start, then those that stand and whose they are."""
    built, open_to_all = {}, {}
    for key, wonder in view.rules.wonders.items():
        home = next((city for city in view.cities.values() if key in (*city.buildings, *city.queue)), None)
        if key in view.wonders:
            ours = home is not None and key in home.buildings
            holder = f"yours, in {home.name}" if home and ours else text("built by ", people(view, view.wonders[key]))
            built[key] = text(strong(wonder.name), ": ", holder)
        elif not wonder.tech or wonder.tech in view.nation.technologies:
            open_to_all[key] = text(strong(wonder.name), f": queued in {home.name}" if home else ": not yet built")
    return open_to_all | built


def in_space_race(view: View) -> bool:
    """Whether the nation knows how to make any part, or anybody's ship is in flight."""
    parts = view.rules.space.parts.values() if view.rules.space else ()
    return any(part.tech in ("", *view.nation.technologies) for part in parts) or bool(rival_ships(view))


def part_lines(view: View, space: SpaceRules) -> list[Text]:
    lines = []
    for key, part in space.parts.items():
        built, queued = view.nation.parts.get(key, 0), sum(city.queue.count(key) for city in view.cities.values())
        lacks = [view.rules.technologies[part.tech].name] if part.tech not in ("", *view.nation.technologies) else []
        lacks += [view.rules.wonders[part.wonder].name] if part.wonder not in ("", *view.wonders) else []
        notes = [f", {queued} queued" * bool(queued), f", needs {listing(lacks)}" * bool(lacks and built < part.count)]
        lines.append(text(f"{part.name}: ", strong(f"{built} of {part.count}"), *notes))
    return lines


def rival_ships(view: View) -> list[Text]:
    return [
        text("The ship of ", people(view, number), f" wins in turn {each.ship_arrives}, unless their capital falls.")
        for number, each in view.standings.items()
        if each.ship_arrives and number != view.nation.id
    ]
