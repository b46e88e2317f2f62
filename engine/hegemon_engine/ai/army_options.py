"""The orders that one army could be given, each checked and previewed, for a player to pick from."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from hegemon_engine.ai.sites import outpost_sites
from hegemon_engine.ai.targets import targets
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import (
    Army,
    ArmyId,
    Explore,
    Fortify,
    Halt,
    March,
    Merge,
    Patrol,
    Pillage,
    Pursue,
    Sentry,
    Strike,
    Task,
)
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.orders import Order
from hegemon_engine.model.recruiting import Refill, Upgrade
from hegemon_engine.model.settlers import Automate, Found, Improve, Join
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Board, Disembark, Sortie
from hegemon_engine.rules.armies import enemies_at, is_settler, strike_range
from hegemon_engine.rules.draft import Draft, Preview, check, making_room
from hegemon_engine.rules.improvements import best_works
from hegemon_engine.rules.production import modern_form
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.settlers import work_obstacle
from hegemon_engine.rules.transport import berths
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

_WORK_RANGE = 8
_SITES_TRIED = 3
_FLEETS_TRIED = 3
_QUAYSIDE = 3
"""A fleet further off is not mentioned unless it can be boarded."""


class Prospect(NamedTuple):
    order: Order
    tile: Tile
    preview: Preview
    label: str = ""
    """The planner's words for it, if it has any."""


class Prospects:
    """For one army of a draft. Each is reckoned as if it took the place of the task given this turn."""

    def __init__(self, draft: Draft, number: ArmyId) -> None:
        self._task = draft.view.armies[number].task
        self._draft = making_room(draft, Halt(number))
        self._view = self._draft.view
        self._army = self._view.armies[number]

    def sensible(self) -> list[Prospect]:
        """The planner's targets, best first."""
        found = targets(self._view, self._army)
        return [each for target in found for each in self._possible([target.order], target.tile, target.label)]

    def on_the_spot(self) -> list[Prospect]:
        """What takes no choice of place, less what the army is already doing."""
        view, army = self._view, self._army
        standing: dict[Task, Order] = {
            Task.FORTIFY: Fortify(army.id),
            Task.HOLD: Halt(army.id),
            Task.AUTOMATE: Automate(army.id),
            Task.EXPLORE: Explore(army.id),
            Task.SENTRY: Sentry(army.id),
        }
        orders = [order for task, order in standing.items() if task is not self._task]
        orders += [Merge(army.id, other.id) for other in view.armies.values() if other.tile == army.tile]
        return [*self.at(army.tile), *self._possible([*orders, *_needs(view, army)], army.tile)]

    def hindered(self) -> list[tuple[Order, str]]:
        """What it has a use for and cannot do yet, with the reason."""
        view, army = self._view, self._army
        near = {each.id for each in view.armies.values() if view.grid.distance(each.tile, army.tile) <= _QUAYSIDE}
        wanted = (order for order in _needs(view, army) if not isinstance(order, Board) or order.fleet in near)
        outcomes = ((order, check(self._draft, order)) for order in wanted)
        return [(order, outcome.reason) for order, outcome in outcomes if isinstance(outcome, Refusal)]

    def at(self, tile: Tile) -> list[Prospect]:
        """All that it could do at a tile, the likeliest first."""
        return list(self._possible(_aimed_at(self._view, self._army, tile), tile))

    def obstacle(self, tile: Tile) -> str:
        """Why it cannot do at a tile what it is chiefly for, or cannot go there; empty if it can."""
        view, army = self._view, self._army
        chief: list[Order] = [March(army.id, tile)] if tile != army.tile else []
        if strike_range(view.rules, army) and tile != army.tile and view.land.owner[tile] != army.owner:
            chief = [Strike(army.id, tile)]
        elif domain_of(view.rules, army) is Domain.AIR and enemies_at(view, tile):
            chief = [Sortie(army.id, tile)]
        elif not isinstance(check(self._draft, Disembark(army.id, tile)), Refusal):
            chief = []
        elif is_settler(view.rules, army) and tile not in view.cities:
            chief.append(Found(army.id, tile))
        for order in chief:
            if isinstance(outcome := check(self._draft, order), Refusal):
                return f"No city can be founded here. {outcome.reason}" if isinstance(order, Found) else outcome.reason
        return ""

    def works(self) -> list[Prospect]:
        """For each improvement that settlers could make nearby, its most useful site or else its nearest."""
        view, army = self._view, self._army
        useful, found = [*best_works(view, army), *outpost_sites(view, army)], list[Prospect]()
        near = [tile for tile in view.grid.within(army.tile, _WORK_RANGE) if tile not in view.cities]
        near.sort(key=lambda tile: view.land.owner[tile] != army.owner)
        for key in view.rules.improvements:
            sites = [work.tile for work in useful if work.improvement == key] + near
            suited = [tile for tile in sites if not work_obstacle(view.rules, view.land, view.nation, tile, key)]
            tried = (self._possible([Improve(army.id, tile, key)], tile) for tile in suited[:_SITES_TRIED])
            found += islice((prospect for each in tried for prospect in each), 1)
        return found

    def _possible(self, orders: Iterable[Order], tile: Tile, label: str = "") -> Iterator[Prospect]:
        for order in orders:
            if not isinstance(outcome := check(self._draft, order), Refusal):
                yield Prospect(order, tile, outcome[0], label)


def gaps_in(view: View, army: Army) -> int:
    """The soldiers that would bring its regiments up to whole units."""
    units = ((view.rules.troops[each.troop], each.soldiers + each.wounded) for each in army.regiments)
    return sum(-heads % troop.size for troop, heads in units if not troop.settles)


def is_outdated(view: View, army: Army) -> bool:
    return any(modern_form(view, each.troop) != each.troop for each in army.regiments)


def _needs(view: View, army: Army) -> Iterator[Order]:
    """Fresh soldiers or newer arms, if it lacks them, and the nearest fleets that are built to carry it."""
    rules = view.rules
    if rules.refit and gaps_in(view, army):
        yield Refill(army.id)
    if rules.refit and is_outdated(view, army):
        yield Upgrade(army.id)
    if domain_of(rules, army) is Domain.LAND and army.aboard is None:
        fleets = [fleet for fleet in view.armies.values() if berths(rules, fleet, Domain.LAND)]
        fleets.sort(key=lambda fleet: view.grid.distance(army.tile, fleet.tile))
        yield from (Board(army.id, fleet.id) for fleet in fleets[:_FLEETS_TRIED])


def _aimed_at(view: View, army: Army, tile: Tile) -> list[Order]:
    if not is_settler(view.rules, army):
        chase = Besiege if tile in view.foreign_cities else Pursue
        return [kind(army.id, tile) for kind in (Strike, Sortie, Disembark, March, chase, Pillage, Patrol)]
    works = (Improve(army.id, tile, key) for key in view.rules.improvements)
    return [Found(army.id, tile), Join(army.id, tile), March(army.id, tile), *works]
