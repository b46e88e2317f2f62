"""Keeping the nation's own cities: troops and gold for the disloyal, and favours for their families."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.buying import spare_gold
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, move, trimmed
from hegemon_engine.ai.strength import garrison_of
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.cities import City
from hegemon_engine.model.loyalty import Bribe, Court, Propaganda
from hegemon_engine.rules.courting import price_in
from hegemon_engine.rules.loyalty import loyalty_in
from hegemon_engine.rules.production import materials, obstacle, standing_in
from hegemon_engine.ruleset.loyalty import LoyaltyRules

_NEAR = 10
_REVIEW = 6
"""The turns between two looks at a city's families."""
_CONTENT = 60
"""A city this loyal needs no help from its families."""


def hold_cities(counsel: Counsel) -> None:
    if law := counsel.view.rules.loyalty:
        for tile, wanted in counsel.restless.items():
            city = counsel.view.cities[tile]
            manned = _man(counsel, city, wanted)
            if counsel.talent.foresight and (
                city.leaning is not None
                or (not manned and counsel.is_timely())
                or loyalty_in(counsel.view, city) <= law.seething
            ):
                _win_back(counsel, law, city)


def _man(counsel: Counsel, city: City, wanted: int) -> bool:
    """Whether enough soldiers are there. The nearest spare troops are sent if the city wavers or is empty."""
    view = counsel.view
    present = sum(army.soldiers for army in garrison_of(view, city.tile))
    coming = sum(army.soldiers for army in view.armies.values() if (army.task, army.target) == (Task.MARCH, city.tile))
    if present >= wanted or (present and city.leaning is None):
        return bool(present)
    forces = (force for force in forces_of(counsel) if 0 < view.grid.distance(force.tile, city.tile) <= _NEAR)
    for force in sorted(forces, key=lambda f: (f.army.target != city.tile, view.grid.distance(f.tile, city.tile)))[:2]:
        bound = force.army.target == city.tile
        if bound or present + coming < wanted:
            party = force if bound else trimmed(view, force, wanted - present - coming + 20)
            reason = f"{city.name} is not yet loyal, and {wanted:,} soldiers would hold it."
            if move(counsel, Topic.LOYALTY, party, city.tile, reason) and not bound:
                coming += party.army.soldiers
    return False


def _win_back(counsel: Counsel, law: LoyaltyRules, city: City) -> None:
    price, wavers = price_in(counsel.view, law, city), city.leaning is not None
    title = f"{city.name} {'is wavering' if wavers else 'is disloyal'}"
    stands = f"The loyalty of {city.name} is {loyalty_in(counsel.view, city)}"
    for order, gain in (
        (Bribe(city.tile), f"a bribe of {figure(price)} gold adds {law.bribe}"),
        (Propaganda(city.tile), f"propaganda, for {figure(price)} gold, adds {law.propaganda} a turn"),
    ):
        if spare_gold(counsel, urgent=wavers) >= price:
            counsel.propose(Topic.LOYALTY, title, f"{stands}, and {gain}.", order, city=city.tile)


def please_families(counsel: Counsel) -> None:
    """A gift for a house that has a foreign patron, and in a cool city the building that a house wishes for."""
    view, law = counsel.view, counsel.view.rules.loyalty
    if not law or not counsel.talent.foresight or not counsel.is_timely():
        return
    for city in view.cities.values():
        if (counsel.ruling and (view.turn + city.tile) % _REVIEW) or loyalty_in(view, city) >= _CONTENT:
            continue
        for family in city.families:
            key, house = view.rules.wishes[family.wish].building, f"House {family.name}"
            if family.patron not in (NOBODY, view.nation.id) and spare_gold(counsel) >= price_in(view, law, city):
                reason = f"{house} works for a foreign patron in {city.name}, and a gift would help to win it back."
                counsel.propose(Topic.INTRIGUE, f"Court {house}", reason, Court(city.tile, family.name), city=city.tile)
            elif key and key not in city.queue and _can_build(counsel, city, key):
                reason = f"{house} wishes for it, and would make {city.name} more loyal."
                counsel.queue(Topic.QUEUES, city, reason, key)


def _can_build(counsel: Counsel, city: City, key: str) -> bool:
    view = counsel.view
    free = counsel.postings[city.tile].garrison > 0 and city in counsel.open_cities()
    paid = all(counsel.in_hand(good) >= amount for good, amount in materials(view, key).items())
    return free and paid and not obstacle(view, city, key, standing_in(view, city))
