"""News of a nation's cities, land and learning."""

from collections import Counter

from hegemon_engine.core.numbers import figure, listing
from hegemon_engine.model.cities import (
    Accounts,
    BuildingSold,
    CityGrew,
    Disorder,
    Polluted,
    Suffered,
    TroopsUnsupported,
)
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.model.nations import RatesChanged
from hegemon_engine.model.production import Built, WonderBuilt, WonderLost
from hegemon_engine.model.research import BrokeThrough, Discovered, FutureDiscovered
from hegemon_engine.model.revolts import BrokeAway, Remedy, Revolted, RevoltEnded
from hegemon_engine.model.settlers import CityFounded, PeopleSettled, WorkDone
from hegemon_engine.view import View
from hegemon_renderer.words.breakthroughs import opened_by
from hegemon_renderer.words.names import counted, goods, people, persons, soldiers, split_of
from hegemon_renderer.words.news import News, Severity, from_abroad, news
from hegemon_renderer.words.spans import clauses, series, strong, text

_HARDSHIPS = {
    "hunger": ("🍞", "is starving"),
    "cold": ("❄️", "is freezing for want of wood"),
    "bad_water": ("🤢", "is sick from bad water"),
    "marauders": ("🪓", "is raided by marauders"),
}
_TEACHERS = {"research": "you discovered ", "deal": "a deal taught you ", "spy": "stolen secrets taught you "}


def order_failed(view: View, event: OrderFailed) -> News:
    return News("⚠️", Severity.BAD, text(event.reason))


def accounts(view: View, event: Accounts) -> News:
    changes = goods({**event.stocks, "science": event.science}, signed=True) or "no change in the store"
    lives = series(f"{count:,} {what}" for count, what in ((event.born, "born"), (event.died, "died")) if count)
    return news("📒", Severity.ROUTINE, f"the accounts: {changes}", "; " if lives else "", lives)


def grew(view: View, *events: CityGrew) -> News:
    first, *rest = events
    cities = [text(strong(first.name), f" grew to size {first.size}")]
    cities += [text(strong(event.name), f" to {event.size}") for event in rest]
    return news("🌱", Severity.ROUTINE, series(cities), at=None if rest else first.city)


def disorder(view: View, event: Disorder) -> News:
    cure = "Luxury, a garrison or a building that contents its people will restore order"
    return news("😠", Severity.BAD, strong(event.name), f" rioted and produced nothing. {cure}", at=event.city)


def suffered(view: View, event: Suffered) -> News:
    emoji, plight = _HARDSHIPS[event.cause]
    toll = f": {persons(event.deaths)} died" if event.deaths else ""
    return news(emoji, Severity.BAD, strong(event.name), f" {plight}{toll}", at=event.city)


def polluted(view: View, event: Polluted) -> News:
    fouled = f" has polluted {view.grid.label(event.tile)}. Settlers can clean it"
    return news("🏭", Severity.BAD, strong(event.name), fouled, at=event.tile)


def building_sold(view: View, event: BuildingSold) -> News:
    sale = f" sold its {view.rules.structures[event.building].name} for {figure(event.gold)} gold"
    return news("💸", Severity.BAD, "the treasury ran dry, so ", strong(event.name), sale, at=event.city)


def unsupported(view: View, event: TroopsUnsupported) -> News:
    lost = f"{soldiers(view.rules, event.troop, event.soldiers)} at {view.grid.label(event.tile)}"
    return news("🥀", Severity.BAD, strong(event.name), f" could not support {lost}, who are lost", at=event.tile)


def built(view: View, *events: Built) -> News:
    """All in one city."""
    deeds = []
    for verb in dict.fromkeys(_verb_for(view, event) for event in sorted(events, key=lambda event: event.bought)):
        made = (event.item for event in events if _verb_for(view, event) == verb)
        names = [(view.rules.items.get(key) or view.rules.structures[key]).name for key in made]
        items = [name if names.count(name) == 1 else f"{name} ×{names.count(name)}" for name in dict.fromkeys(names)]
        deeds.append(text(f"{verb} ", series(items)))
    return news("🔨", Severity.GOOD, strong(events[0].name), " ", series(deeds, ", and "), at=events[0].city)


def built_widely(view: View, *events: Built) -> News:
    """In many cities: each thing once, with where."""
    made = []
    for key in dict.fromkeys(event.item for event in events):
        counts = Counter(event.name for event in events if event.item == key)
        where = series(text(strong(name), f" ×{count}" * (count > 1)) for name, count in counts.items())
        made.append(text((view.rules.items.get(key) or view.rules.structures[key]).name, " in ", where))
    return news("🔨", Severity.GOOD, "finished: ", clauses(made))


def _verb_for(view: View, event: Built) -> str:
    if event.item in view.rules.fortifications or (view.rules.actions and event.item in view.rules.structures):
        return "built"
    return "recruited" if view.rules.actions else "bought" if event.bought else "finished"


def wonder_built(view: View, event: WonderBuilt) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🏛️")
    return news("🏛️", Severity.NOTABLE, "you completed a wonder: ", strong(view.rules.wonders[event.wonder].name))


def wonder_lost(view: View, event: WonderLost) -> News:
    race = f" lost the race for {view.rules.wonders[event.wonder].name} to "
    winner = people(view, event.winner)
    return news("🏛️", Severity.BAD, strong(event.name), race, winner, ", but keeps its work", at=event.city)


def revolted(view: View, event: Revolted) -> News:
    fate = "your nation falls" if event.city == view.nation.capital else "it breaks away"
    when = f"within {counted(event.turns_left, 'turn')}" if event.turns_left > 1 else "this turn"
    warning = f" is in revolt. Use force or make an agreement {when}, or {fate}"
    return news("🔥", Severity.GRAVE, strong(event.name), warning, at=event.city)


def revolt_ended(view: View, event: RevoltEnded) -> News:
    how = "crushed" if event.remedy is Remedy.FORCE else "settled by agreement"
    toll = f"; {persons(event.deaths)} died" if event.deaths else ""
    return news("🕊️", Severity.NOTABLE, "the revolt in ", strong(event.name), f" was {how}{toll}", at=event.city)


def broke_away(view: View, event: BrokeAway) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🏴", event.city)
    return news("🏴", Severity.GRAVE, strong(event.name), " has broken away from your rule", at=event.city)


def founded(view: View, event: CityFounded) -> News:
    if event.nation != view.nation.id:
        return from_abroad(view, event, "🏘️", event.city)
    where = f" at {view.grid.label(event.city)}"
    return news("🏘️", Severity.GOOD, "you founded ", strong(event.name), where, at=event.city)


def settled(view: View, event: PeopleSettled) -> News:
    return news("🧳", Severity.ROUTINE, f"{persons(event.people)} settled in ", strong(event.name), at=event.city)


def work_done(view: View, *events: WorkDone) -> News:
    works = (f"{view.rules.improvements[event.improvement].name} at {view.grid.label(event.tile)}" for event in events)
    return news("⛏️", Severity.ROUTINE, "settlers finished ", series(works), at=None if events[1:] else events[0].tile)


def discovered(view: View, *events: Discovered) -> News:
    """All from one source."""
    names = series(strong(view.rules.technologies[event.technology].name) for event in events)
    return news("💡", Severity.GOOD, _TEACHERS.get(events[0].source, "a wonder taught you "), names)


def future_discovered(view: View, event: FutureDiscovered) -> News:
    return news("💡", Severity.GOOD, "you discovered ", strong(f"Future Tech {event.count}"))


def broke_through(view: View, event: BrokeThrough) -> News:
    made, name = view.nation.breakthroughs, view.rules.breakthroughs[event.breakthrough].name
    opened = opened_by(view.rules, made.index(event.breakthrough) + 1) if event.breakthrough in made else []
    return news("✨", Severity.GOOD, "a breakthrough: ", strong(name), f". It opens {listing(opened)}" * bool(opened))


def rates_changed(view: View, event: RatesChanged) -> News:
    return news("⚖️", Severity.ROUTINE, f"your steward set the rates to {split_of(event.rates)}")
