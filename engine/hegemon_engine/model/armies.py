"""Armies and their marches. Settlers are an army too, of a troop type that settles."""

from collections.abc import Hashable
from enum import StrEnum

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import BaseEvent, BaseOrder, NationId, Record, State

ArmyId = int
"""Counts within a nation, and is never shown to another."""


class Regiment(Record, frozen=True):
    troop: str
    soldiers: int
    home: Tile | None = None
    """The city that supports it."""
    veteran: bool = False
    wounded: int = 0
    """Not counted among its soldiers until they heal."""


class Task(StrEnum):
    """What an army does until it is done or told otherwise."""

    HOLD = "hold"
    FORTIFY = "fortify"
    MARCH = "march"
    EXPLORE = "explore"
    PURSUE = "pursue"
    STRIKE = "strike"
    FOUND = "found"
    IMPROVE = "improve"
    AUTOMATE = "automate"
    JOIN = "join"


class Army(State):
    id: ArmyId
    owner: NationId
    tile: Tile
    regiments: tuple[Regiment, ...]
    task: Task = Task.HOLD
    target: Tile | None = None
    """Where the task takes it."""
    subject: str = ""
    """The name of the city to found, or the improvement to make."""
    route: tuple[Tile, ...] = ()
    """The steps still to take, without the tile it stands on."""
    points: int = 0
    """Movement gathered toward the next step."""
    labour: Milli = 0
    """Turns of work done on the improvement."""
    fortified: bool = False
    arrived: int = 0
    """When it reached its tile, in ticks since the game began."""
    trespass: int = 0
    """How many turns running it has ended in land that is closed to it."""

    @property
    def soldiers(self) -> int:
        return sum(regiment.soldiers for regiment in self.regiments)


class ArmySighting(Record, frozen=True):
    """All of one foreign nation's troops on a tile in sight, without their numbers, homes or orders."""

    owner: NationId
    tile: Tile
    regiments: tuple[Regiment, ...]
    fortified: bool = False


class ArmyOrder(BaseOrder, frozen=True):
    army: ArmyId


class TaskOrder(ArmyOrder, frozen=True):
    """The base of orders that give an army its task, of which it has one at a time."""

    @property
    def slot(self) -> Hashable:
        return "task", self.army


class March(TaskOrder, frozen=True):
    """Go to a tile, attacking any enemy there or in the way."""

    tile: Tile


class Pursue(TaskOrder, frozen=True):
    """Follow and attack the enemy now seen on a tile."""

    tile: Tile


class Strike(TaskOrder, frozen=True):
    """Launch a nuclear weapon."""

    tile: Tile


class Fortify(TaskOrder, frozen=True):
    pass


class Halt(TaskOrder, frozen=True):
    pass


class Explore(TaskOrder, frozen=True):
    pass


class Split(ArmyOrder, frozen=True):
    """Detach soldiers as a new army, whose number is named so that a later order can use it."""

    into: ArmyId
    troops: tuple[tuple[str, int], ...]


class Merge(ArmyOrder, frozen=True):
    """Join another army on the same tile."""

    into: ArmyId


class Disband(TaskOrder, frozen=True):
    """In one of the nation's cities the soldiers join its people, as far as it has room. All others are lost."""


class Arrived(BaseEvent, frozen=True):
    army: ArmyId
    tile: Tile


class LostAtSea(BaseEvent, frozen=True):
    army: ArmyId
    tile: Tile
    troop: str
    soldiers: int
    """The wounded too."""


class Healed(BaseEvent, frozen=True):
    army: ArmyId
    tile: Tile
    soldiers: int
