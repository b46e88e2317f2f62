"""Articles on jobs, focuses, knowledge, governments and civilizations."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.encyclopedia.effects import effect_text, effects_text
from hegemon_renderer.words.encyclopedia.gear import gear_needing
from hegemon_renderer.words.encyclopedia.page import Page, amounts, number


def job(page: Page, key: str) -> None:
    kind = page.rules.jobs[key]
    page.say(f"They fill the free plots that give the most {kind.harvests}.", kind.harvests)
    gives = (
        amounts(kind.yields),
        listing(f"+{rate}% to the city's {resource}" for resource, rate in kind.boosts.items()),
        kind.order and f"{number(kind.order * 1000)} content people",
        kind.drill and f"troops raised {kind.drill}% faster",
        kind.insight and f"a {number(kind.insight)}% chance of a breakthrough each turn, at pace 1",
    )
    page.fact("Every 1,000 give", "; ".join(each for each in gives if each))
    page.fact("Every 1,000 are paid", f"{number(kind.wage)} gold", kind.wage)
    page.fact("Needs", f"a city of size {kind.least_size}", kind.least_size)
    page.say(f"At most {kind.most}% of a city may hold this job.", kind.most < 100)
    page.see("plots", *["militia", "training"] * bool(page.rules.militia and page.rules.militia.job == key))
    page.named("job", *page.rules.jobs)


def focus(page: Page, key: str) -> None:
    kind = page.rules.focuses[key]
    page.say(f"The governor aims for {kind.surplus}% of the largest food surplus that the city could have.")
    liked = sorted(kind.likes, key=lambda name: -kind.likes[name])
    page.fact("Values", ", ".join(f"{name} {kind.likes[name]}" for name in liked))
    shares = listing(f"{share}% {page.named('job', name)}" for name, share in kind.shares.items())
    page.fact("Employs, when the city can spare them", shares)
    page.see("policies")
    page.named("focus", *page.rules.focuses)


def _behind(rules: Ruleset, key: str) -> set[str]:
    found, frontier = set[str](), list(rules.technologies[key].requires)
    while frontier:
        if (required := frontier.pop()) not in found:
            found.add(required)
            frontier += rules.technologies[required].requires
    return found


def technology(page: Page, key: str) -> None:
    rules, kind = page.rules, page.rules.technologies[key]
    page.fact("Era", rules.eras[kind.era])
    depth = f" ({behind} technologies in all)" if (behind := len(_behind(rules, key))) > len(kind.requires) else ""
    page.fact("Needs", page.named("technology", *kind.requires) + depth or "nothing")
    page.fact("Gives", effects_text(rules, kind.effects))
    opens = (
        *(page.items([name]) for name, item in rules.items.items() if item.tech == key),
        *(f"{page.named('government', name)} (government)" for name, g in rules.governments.items() if g.tech == key),
        *(page.named("improvement", name) for name, work in rules.improvements.items() if work.tech == key),
        *(
            f"{page.named('improvement', name)} on rivers"
            for name, w in rules.improvements.items()
            if w.river_tech == key
        ),
        *gear_needing(page, key),
    )
    page.fact("Opens", listing(opens))
    later = (name for name, other in rules.technologies.items() if key in other.requires)
    page.fact("Leads to", page.named("technology", *later))
    page.see("research")


def breakthrough(page: Page, key: str) -> None:
    page.fact("Gives the whole nation", effects_text(page.rules, page.rules.breakthroughs[key].effects))
    finders = (name for name, each in page.rules.jobs.items() if each.insight)
    page.fact("Found by chance, by", page.named("job", *finders))
    page.see("breakthroughs")


def government(page: Page, key: str) -> None:
    kind = page.rules.governments[key]
    page.say("It cannot be chosen: it rules for the turn that a change of government takes.", kind.interim)
    page.say("Every nation starts with it.", key == page.rules.start.government)
    page.fact("Needs", page.named("technology", kind.tech))
    for effect in kind.effects:
        page.say(effect_text(page.rules, effect))
    page.see("trade", "support", "mood", *["senates"] * any(effect.stat is Stat.SENATE for effect in kind.effects))
    page.named("government", *page.rules.governments)


def civilization(page: Page, key: str) -> None:
    kind = page.rules.civilizations[key]
    page.fact("Leader", kind.leader)
    if not page.rules.biomes:
        homes = {
            name: city.name
            for name, drawn in page.rules.maps.items()
            for city in drawn.cities.values()
            if city.civilization == key
        }
        page.fact("City", "; ".join(f"{city} on {page.named('map', name)}" for name, city in homes.items()))
        page.say("Every civilization plays alike. Only its city's place on the map differs.")
        page.see("victory")
        return
    if culture := page.rules.cultures.get(kind.culture):
        page.say(f"A people of the {culture.name} culture, who appear only in games with many nations.")
        page.see("cultures")
    page.fact("First cities", listing(kind.cities[:5]))
    leanings = (
        (kind.temper.aggression, "peaceful", "warlike"),
        (kind.temper.expansion, "homebound", "land-hungry"),
        (kind.temper.learning, "incurious", "studious"),
    )
    temper = listing(high if figure > 50 else low for figure, low, high in leanings if abs(figure - 50) >= 10)
    page.fact("As a rival", temper or "even-tempered")
    page.say("In a player's hands every civilization plays alike. The start biome is what gives a skill.")
    page.named("biome", *page.rules.biomes)
