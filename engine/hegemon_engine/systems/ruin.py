"""Which building a saboteur or a mishap destroys."""

from hegemon_engine.model.cities import City
from hegemon_engine.systems.context import Turn


def doomed_building(turn: Turn, city: City, purpose: str) -> str:
    """By lot, and never a wonder or a palace. Empty if the city has no other."""
    buildings = [key for key in city.buildings if key in turn.rules.buildings and not turn.rules.buildings[key].capital]
    return min(buildings, key=lambda key: turn.dice.lot(purpose, city.tile, key), default="")
