"""A city's name, and the worst thing about it."""

from collections.abc import Container
from enum import StrEnum

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.cities import Rename
from hegemon_engine.rules.changes import Change, check_city_name, own_city
from hegemon_engine.rules.forecast import CityForecast
from hegemon_engine.view import View


class Status(StrEnum):
    """Worst first."""

    REVOLT = "in revolt"
    RISING = "about to revolt"
    WAVERING = "wavering"
    STARVING = "starving"
    FREEZING = "freezing"
    DISORDER = "in disorder"
    SICK = "short of clean water"
    IDLE = "idle"
    WELL = "well"


def status_of(outlook: CityForecast, wavering: Container[Tile] = ()) -> Status:
    """`wavering` holds the cities that `loyalty_warnings.perils` names."""
    deaths, making = outlook.health.deaths, outlook.making
    troubles = {
        Status.REVOLT: outlook.facts.city.revolt,
        Status.RISING: outlook.health.revolts,
        Status.WAVERING: outlook.facts.city.tile in wavering,
        Status.STARVING: "hunger" in deaths,
        Status.FREEZING: "cold" in deaths,
        Status.DISORDER: outlook.output.disorder,
        Status.SICK: "bad_water" in deaths,
        Status.IDLE: not making.queue and not making.finished and not outlook.facts.view.rules.actions,
    }
    return next((status for status, holds in troubles.items() if holds), Status.WELL)


def rename(view: View, order: Rename) -> Change:
    city = own_city(view, order.city)
    others = {tile: other for tile, other in view.cities.items() if tile != city.tile}
    check_city_name(replace(view, cities=others), order.name)
    return Change(cities=(replace(city, name=order.name),))
