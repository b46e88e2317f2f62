"""Stories of what nations build, learn and win without fighting."""

from hegemon_engine.model.loyalty import CityWentOver
from hegemon_engine.model.nations import GovernmentChanged
from hegemon_engine.model.production import WonderBuilt
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.settlers import CityFounded
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_renderer.words.gazette.phrasing import Pen, Story, few
from hegemon_renderer.words.names import people
from hegemon_renderer.words.spans import clauses, strong, text


def foundings(pen: Pen, *events: CityFounded) -> Story:
    view, first = pen.view, events[0]
    if all(event.nation == first.nation for event in events):
        cities = few(strong(event.name) for event in events)
        titles = "{nation} spread out|the first stones of {first}|{first} is on the map"
        phrases = (
            "{nation} found {cities}|settlers of {nation} raise the first roofs of {cities}"
            "|{nation} put {cities} on the map|{nation} mark out the streets of {cities}"
            "|{nation} make a new home at {cities}"
        )
    else:
        cities = few(text(strong(event.name), " (", nation_name(view, event.nation), ")") for event in events)
        titles = "a rush for land|{count} new cities|the map fills in|settlers on every road|the frontier moves"
        phrases = (
            "new cities rise: {cities}|settlers found {cities}|the mapmakers add {cities}"
            "|first stones are laid at {cities}|smoke rises from new hearths at {cities}"
        )
    return pen.story(
        "🏘️",
        16 + min(len(events), 8),
        titles,
        phrases,
        None if events[1:] else first.city,
        nation=people(view, first.nation),
        cities=cities,
        first=strong(first.name),
        count=str(len(events)),
    )


def era(pen: Pen, *events: EraReached) -> Story:
    """To be the first is news, and to follow is not."""
    view, eras, entrants = pen.view, list(pen.view.rules.eras), [event.nation for event in events]
    later = eras[eras.index(events[0].era) :]
    first = all(nation in entrants for nation, standing in view.standings.items() if standing.era in later)
    return pen.story(
        "⏳",
        54 if first else 25,
        "the {era} era dawns|a new age begins|the world enters the {era} era"
        if first
        else "the {era} era spreads|catching up|the old ways fade",
        "{nations} are the first to enter the {era} era|{nations} lead the world into the {era} era"
        "|the {era} era begins among {nations}"
        if first
        else "{nations} enter the {era} era|the {era} era comes to {nations}|{nations} follow into the {era} era",
        nations=few(people(view, nation) for nation in entrants),
        era=view.rules.eras[events[0].era],
    )


def governments(pen: Pen, *events: GovernmentChanged) -> Story:
    view, changes = pen.view, []
    for key in dict.fromkeys(event.government for event in events):
        government = view.rules.governments[key]
        changes.append(
            pen.phrase(
                "{nations} fall into {government}"
                if government.interim
                else "{nations} adopt {government}|{nations} turn to {government}|{nations} proclaim {government}",
                nations=few(people(view, event.nation) for event in events if event.government == key),
                government=government.name,
            )
        )
    return pen.story("👑", 22, "a new order|the old rule ends|a change at the top", "{all}", all=clauses(changes))


def wonder(pen: Pen, event: WonderBuilt) -> Story:
    return pen.story(
        "🏛️",
        52,
        "a wonder of the world|the envy of the world|{nation} astonish the world",
        "{nation} complete a wonder: {wonder}|{nation} win the race for a wonder: {wonder}"
        "|the world has a new wonder, {wonder}, and it belongs to {nation}",
        nation=people(pen.view, event.nation),
        wonder=strong(pen.view.rules.wonders[event.wonder].name),
    )


def joinings(pen: Pen, *events: CityWentOver) -> Story:
    """Of free cities, by their own will."""
    joined = []
    for taker in dict.fromkeys(event.taker for event in events):
        names = [strong(event.name) for event in events if event.taker == taker]
        joined.append(
            pen.phrase(
                "the free {city} of {names} join{s} {nation}|{nation} win over the free {city} of {names}"
                "|{names} open{s} {its} gates to {nation}|{nation} gain {names} without a blow"
                "|{names} throw{s} in {its} lot with {nation}",
                city="cities" if names[1:] else "city",
                s="" if names[1:] else "s",
                its="their" if names[1:] else "its",
                names=few(names),
                nation=people(pen.view, taker),
            )
        )
    return pen.story(
        "🏳️",
        36 + 2 * min(len(events), 5),
        "won without a blow|{first} chooses a side|open gates at {first}",
        "{all}",
        events[0].city,
        first=strong(events[0].name),
        all=clauses(joined),
    )
