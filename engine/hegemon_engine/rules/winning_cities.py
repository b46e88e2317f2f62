"""What it would take to win a foreign city, by what the nation knows: in peace, or to hold it after an assault."""

from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli
from hegemon_engine.model.armies import Army
from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import CitySighting
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.courting import city_in_reach, price_in
from hegemon_engine.rules.loyalty import coming_change, holding_force, loyalty_in, moved, pulled
from hegemon_engine.rules.nobles import swayed
from hegemon_engine.rules.routes import footing_of
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.view import View

_HORIZON = 30
"""The turns that are looked ahead."""


class Wooing(NamedTuple):
    turn: int
    """At whose end the city comes over."""
    gold: Milli
    """Beyond what has been paid."""


class Suit(NamedTuple):
    """A wooing is None if it would not win the city in time."""

    city: CitySighting
    needed: int
    """The loyalty that wins it, with a guess at what other nations have."""
    unaided: Wooing | None
    """With nothing more than has been ordered."""
    keen: Wooing | None
    """With propaganda always running, and a bribe in each turn that needs one."""


def obstacle_to(view: View, law: LoyaltyRules, tile: Tile) -> str:
    """Why a foreign city cannot be courted; empty if it can."""
    try:
        city_in_reach(view, tile, law.reach)
    except RefusedError as refused:
        return str(refused)
    return ""


def suits(view: View) -> list[Suit]:
    """Every foreign city that can be courted, the soonest and cheapest won first."""
    if not (law := view.rules.loyalty):
        return []
    found = [suit_of(view, law, city) for tile, city in view.foreign_cities.items() if not obstacle_to(view, law, tile)]
    return sorted(found, key=lambda suit: _rank(view, suit))


def _rank(view: View, suit: Suit) -> tuple[object, ...]:
    best, city = suit.unaided or suit.keen, suit.city
    far = min((view.grid.distance(city.tile, tile) for tile in view.cities), default=0)
    return not suit.unaided, not best, city.capital, best or (), city.tile not in view.quests, far, city.tile


def suit_of(view: View, law: LoyaltyRules, city: CitySighting) -> Suit:
    needed = max(law.devoted, _best_rival(view, law, city) + law.margin)
    if city.capital:
        return Suit(city, needed, None, None)
    return Suit(city, needed, *(_wooing(view, law, city, needed, keen=keen) for keen in (False, True)))


def _best_rival(view: View, law: LoyaltyRules, city: CitySighting) -> int:
    """From the hints. An owner who is not known to be caught up with is taken to stand as a founder does."""
    now = loyalty_in(view, city)
    hints = {suitor.nation: suitor.hint for suitor in view.suitors.get(city.tile, ())}
    guesses = [now + {"ahead": law.margin, "close": 0, "behind": -law.margin}[hint] for hint in hints.values()]
    if city.owner != FREE and hints.get(city.owner, "ahead") == "ahead":
        guesses.append(law.founded)
    return max([0, *guesses])


def _wooing(view: View, law: LoyaltyRules, city: CitySighting, needed: int, *, keen: bool) -> Wooing | None:
    """The city leans at the first deadline at which it is loyal enough, and comes over at the second running."""
    tile, nation, spent = city.tile, view.nation, 0
    now = loyalty_in(view, city)
    for turn in range(view.turn, min(view.terms.last_turn, view.turn + _HORIZON) + 1):
        price = price_in(view, law, city, turn)
        short = needed - now - coming_change(replace(view, nation=nation), city).total
        if keen and short > 0 and tile not in nation.propaganda:
            nation = replace(nation, propaganda={tile: turn + law.propaganda_turns - 1})
            short, spent = short - law.propaganda, spent + price
        if keen and short > 0 and tile not in nation.bribed:
            nation, spent = replace(nation, bribed=(tile,)), spent + price
        after = now + coming_change(replace(view, nation=nation), city).total
        if min(now, after) >= needed:
            return Wooing(turn, spent)
        if turn == view.turn:
            city, view = _after_gift(view, city), replace(view, quests={})
        running = {at: until for at, until in nation.propaganda.items() if until > turn}
        nation, now = replace(nation, loyalty={tile: after}, bribed=(), aided=(), propaganda=running), after
    return None


def _after_gift(view: View, city: CitySighting) -> CitySighting:
    law, courted = view.rules.nobles, view.nation.gifts.get(city.tile)
    families = (
        swayed(family, {view.nation.id: law.gift}) if law and family.name == courted else family
        for family in city.families
    )
    return replace(city, families=tuple(families))


def holding_terms(view: View, tile: Tile) -> str:
    """What keeping a foreign city will take once it is stormed. Empty if it would be loyal enough at once."""
    law, city = view.rules.loyalty, view.foreign_cities.get(tile)
    if not law or not city or not city.seen:
        return ""
    now, turns = loyalty_in(view, city), 0
    now += pulled(now, law.attack, defending=False)
    while now < law.near_zero and turns < _HORIZON:
        now, turns = now + moved(now, law.causes.rule + law.causes.garrison, law.growing), turns + 1
    if not turns:
        return ""
    garrison, wait = holding_force(law, city.size * UNIT), "a turn" if turns == 1 else f"{turns} turns"
    return (
        f"Once taken, {city.name} obeys only while your soldiers stay, until its loyalty reaches {law.near_zero}: "
        f"about {wait} with {garrison:,} of them in it."
    )


def camps_by(view: View, army: Army, tile: Tile) -> list[Tile]:
    """Where an army could stand in a free city's grounds without a fight, the nearest first."""
    footing, grid = footing_of(view, army), view.grid
    grounds = (near for near in grid.neighbours[tile] if view.land.owner[near] == FREE)
    free = (near for near in grounds if footing.can_enter(near) and not enemies_at(view, near))
    return sorted(free, key=lambda near: (grid.distance(army.tile, near), near))
