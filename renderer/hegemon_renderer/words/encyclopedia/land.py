"""Articles on terrains, resources, improvements, biomes and drawn maps."""

from collections import Counter, defaultdict

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.land import Landscape
from hegemon_engine.ruleset.warfare import Domain
from hegemon_renderer.words.encyclopedia.armies import troops_of
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.encyclopedia.page import Page, amounts, number
from hegemon_renderer.words.names import counted

_MOST_CITIES = 16


def terrain(page: Page, key: str) -> None:
    rules, kind = page.rules, page.rules.terrains[key]
    page.fact("Yields", amounts(kind.yields) or "nothing", rules.jobs)
    page.fact("With a river", amounts(rules.map.river_yields, signed=True), not kind.is_water)
    if kind.is_water and not troops_of(rules, Domain.SEA):
        page.say("No army can cross it.")
    else:
        page.fact("Move cost", f"{kind.move_cost}{', for ships only' if kind.is_water else ''}")
    page.fact("Defence", f"+{kind.defence}%", kind.defence)
    specials = (name for name, special in rules.specials.items() if key in special.terrains)
    page.fact("Resources", page.named("resource", *specials))
    works = (name for name, work in rules.improvements.items() if key in work.turns)
    page.fact("Improvements", page.named("improvement", *works))
    page.see("plots", "marching")


def resource(page: Page, key: str) -> None:
    special = page.rules.specials[key]
    page.fact("Adds", amounts(special.yields))
    climates = listing((climate.name.lower() for climate in special.climates), "or")
    where = page.named("terrain", *special.terrains) + (f", in {climates} lands" if climates else "")
    page.fact("Found on", f"about {special.frequency}% of {where}")
    page.say("It gives a city clean water, as a river does.", special.fresh_water and page.rules.health)
    page.see("plots")


def improvement(page: Page, key: str) -> None:
    rules, work = page.rules, page.rules.improvements[key]
    page.fact("Gives", effects_text(rules, work.effects))
    page.fact("Turns the tile into", page.named("terrain", work.becomes))
    page.say("It rids a tile of pollution.", work.cleans)
    page.fact("Move cost", f"{number(work.move_cost or 0)} between two tiles that have it", work.move_cost is not None)
    page.fact("Defence", f"+{work.defence}%", work.defence)
    page.say("The wounded heal here, as in a city.", work.heals)
    page.say(f"It is built on nobody's land, and claims that within {counted(work.claims, 'tile')}.", work.claims)
    needs = (
        page.named("technology", work.tech),
        work.river_tech and f"{page.named('technology', work.river_tech)}, on a river",
        work.needs and f"{page.named('improvement', work.needs)} on the tile",
        "water, a river or more of the same on or beside the tile" * work.needs_water,
    )
    page.fact("Needs", "; ".join(filter(None, needs)))
    by_turns: defaultdict[int, list[str]] = defaultdict(list)
    for name, turns in work.turns.items():
        by_turns[turns].append(name)
    times = (f"{counted(turns, 'turn')} on {page.named('terrain', *on, last='or')}" for turns, on in by_turns.items())
    page.fact("1,000 settlers at pace 1 take", "; ".join(times))
    page.related[:0] = ["concept:settlers", "concept:pace"]


def drawn_map(page: Page, key: str) -> None:
    rules, drawn = page.rules, page.rules.maps[key]
    page.say(drawn.summary)
    page.fact("Turns", str(drawn.turns))
    if drawn.cities:
        page.say("Each city that nobody chooses is held by a garrison:")
    page.see("victory")
    for city in list(drawn.cities.values())[:_MOST_CITIES]:
        roles: Counter[str] = Counter()
        for name, units in city.garrison.items():
            troop = rules.troops[name]
            roles[(rules.roles[troop.role] if troop.role else troop).name.lower()] += units * troop.size
        held = listing(f"{n:,} {role}" for role, n in roles.items())
        usual = "as any free city's" if rules.free_cities and not city.owner else "none"
        page.fact(f"{city.name or ('A start' if city.start else 'A city')}, {city.at}", held or usual)
        if city.civilization:
            page.named("civilization", city.civilization)
    if (more := len(drawn.cities) - _MOST_CITIES) > 0:
        page.say(f"And {more} more.")


def biome(page: Page, key: str) -> None:
    rules, start = page.rules, page.rules.biomes[key]
    home = next(name for name, kind in rules.terrains.items() if start.landscape in kind.landscapes)
    where = "on a coast and a river" if start.landscape is Landscape.SEA else f"amid {page.named('terrain', home)}"
    page.say(f"Your capital stands {where}, in a {start.climate.name.lower()} land.")
    page.fact(start.skill, effects_text(rules, start.effects))
    page.fact("Extra stocks at the start", amounts(start.stocks))
    page.named("biome", *rules.biomes)
