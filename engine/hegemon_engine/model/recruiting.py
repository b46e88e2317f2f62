"""Equipping, gathering and renewing troops, and what cities order outright."""

from collections.abc import Hashable

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmyId, ArmyOrder
from hegemon_engine.model.base import BaseEvent, BaseOrder
from hegemon_engine.ruleset.kits import Kit


class SetArmoury(BaseOrder, frozen=True):
    """Choose what a city's new soldiers bear. Named troops take only its armour, headgear and shield."""

    city: Tile
    kit: Kit

    @property
    def slot(self) -> Hashable:
        return "armoury", self.city


class Rally(BaseOrder, frozen=True):
    """Set where a city's new soldiers march, or with no city the nation's. With no tile, clear it."""

    city: Tile | None = None
    tile: Tile | None = None

    @property
    def slot(self) -> Hashable:
        return "rally", self.city


class Commission(BaseOrder, frozen=True):
    """Where cities have no queues: pay for a building, its next level or one unit of troops, and have it at once."""

    city: Tile
    item: str


class Refill(ArmyOrder, frozen=True):
    """Bring every regiment up to whole units."""


class Upgrade(ArmyOrder, frozen=True):
    """Turn outdated troops into those that replace them."""


class Refilled(BaseEvent, frozen=True):
    army: ArmyId
    tile: Tile
    soldiers: int


class Upgraded(BaseEvent, frozen=True):
    army: ArmyId
    tile: Tile
    troop: str
    soldiers: int
