"""What checking an order gives: the change it makes to its giver's own affairs, or the reason it cannot be given."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli, figure
from hegemon_engine.core.player_text import name_fault
from hegemon_engine.model.armies import Army, ArmyId
from hegemon_engine.model.cities import LONGEST_NAME, City
from hegemon_engine.model.events import Event
from hegemon_engine.model.nations import Nation
from hegemon_engine.view import View

T = TypeVar("T")


class RefusedError(Exception):
    """Raised by a check. Its message is the reason, and may use only what is in the view."""


class Change(Struct, frozen=True):
    """Changed copies of the giver's own things, which take the place of the old ones."""

    nation: Nation | None = None
    cities: tuple[City, ...] = ()
    armies: tuple[Army, ...] = ()
    removed: tuple[ArmyId, ...] = ()
    cost: Mapping[str, Milli] = {}
    events: tuple[Event, ...] = ()
    """What the turn's report will say of it."""

    def applied_to(self, view: View) -> View:
        nation = self.nation or view.nation
        if self.armies or self.removed:
            armies = nation.armies | {army.id: army for army in self.armies}
            for number in self.removed:
                armies.pop(number, None)
            nation = replace(nation, armies=armies)
        if self.cost:
            nation = replace(nation, stocks={key: held - self.cost.get(key, 0) for key, held in nation.stocks.items()})
        cities = {**view.cities, **{city.tile: city for city in self.cities}} if self.cities else view.cities
        return replace(view, nation=nation, cities=cities)


def on_map(view: View, tile: Tile) -> Tile:
    if not 0 <= tile < view.grid.size:
        raise RefusedError(f"That is off the map, which runs from A1 to {view.grid.label(view.grid.size - 1)}.")
    return tile


def own_city(view: View, tile: Tile) -> City:
    if tile not in view.cities:
        raise RefusedError(f"You have no city at {view.grid.label(on_map(view, tile))}.")
    return view.cities[tile]


def own_army(view: View, number: ArmyId) -> Army:
    if number not in view.armies:
        raise RefusedError(f"You have no army or settler with the number {number}.")
    return view.armies[number]


def entry(table: Mapping[str, T], key: str, what: str) -> T:
    if key not in table:
        raise RefusedError(f"This game has no {what} called {key}.")
    return table[key]


def afford(view: View, cost: Mapping[str, Milli], what: str) -> dict[str, Milli]:
    """The cost, if the store holds it."""
    for resource, amount in cost.items():
        if amount > (held := view.nation.stocks.get(resource, 0)):
            raise RefusedError(f"{what} costs {figure(amount)} {resource}, and you have {figure(held)}.")
    return {resource: amount for resource, amount in cost.items() if amount}


def need_technology(view: View, key: str, what: str) -> None:
    if key and key not in view.nation.technologies:
        raise RefusedError(f"{what} needs {view.rules.technologies[key].name}. Research that first.")


def check_city_name(view: View, name: str) -> None:
    """A name must be visible, fit on a map, and pick out one of the nation's cities in an order sheet."""
    if fault := name_fault(name, LONGEST_NAME):
        raise RefusedError(f"A city's name {fault}.")
    if view.grid.find(name) is not None:
        raise RefusedError(f"{name} would be mistaken for coordinates. Choose another name.")
    if any(same_name(name, city.name) for city in view.cities.values()):
        raise RefusedError(f"You already have a city called {name}. Choose another name.")


def same_name(one: str, other: str) -> bool:
    """Case, accents, spaces and punctuation do not tell two cities apart."""
    return bare(one) == bare(other)


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", name).casefold() if letter.isalnum())
