"""Armies and their marches. Settlers are an army too, of a troop type that settles."""

from collections.abc import Hashable
from enum import StrEnum

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import BaseEvent, BaseOrder, NationId, Record, State, written
from hegemon_engine.ruleset.kits import Kit

ArmyId = int
"""Counts within a nation, and is never shown to another."""


class Regiment(Record, frozen=True, cache_hash=True):
    troop: str
    soldiers: int
    home: Tile | None = None
    """The city that supports it."""
    veteran: bool = False
    wounded: int = 0
    """Not counted among its soldiers until they heal."""
    tier: int = 0
    """Its training, if that is above what its troop is printed for."""
    kit: Kit = written(Kit())
    """Whatever differs from its troop's standard kit."""
    loosed: int = 0
    """The volleys it has spent."""
    number: int = 0
    """Where battles are duels, each regiment has one, and stays apart from its like."""


class Commander(Record, frozen=True):
    name: str
    family: str
    tactics: int = 0
    reputation: int = 0
    administration: int = 0

    def seniority(self) -> tuple[int, int, str, str, int]:
        """Administration comes last: strangers see who ranks highest on a tile, and must not learn it."""
        return self.reputation, self.tactics, self.family, self.name, self.administration


class Plan(Record, frozen=True):
    """How an army fights. Armies in one battle follow the plan of their nation's largest."""

    first: str = ""
    """The role to strike first."""
    withdraw: int = 0
    """The percentage of its rating lost at which it gives ground. With 0 it fights until its morale breaks."""
    by_hand: bool = False
    """Its player commands each strike or round. Only a turn that keeps nobody else waiting stops for that."""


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
    SENTRY = "sentry"
    PATROL = "patrol"
    PILLAGE = "pillage"
    RALLY = "rally"
    BESIEGE = "besiege"
    STORM = "storm"
    BOARD = "board"
    LAND = "land"
    SORTIE = "sortie"
    FLY = "fly"


AT_REST = (Task.HOLD, Task.FORTIFY, Task.SENTRY)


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
    post: Tile | None = None
    """The other end of its patrol, or the shore that it lands its cargo on."""
    aboard: ArmyId | None = None
    """The fleet that carries it."""
    boarding: ArmyId | None = None
    """The fleet that it is on its way to."""
    commander: Commander | None = None
    plan: Plan = written(Plan())

    @property
    def soldiers(self) -> int:
        return sum([regiment.soldiers for regiment in self.regiments])


class ArmySighting(Record, frozen=True):
    """All of one foreign nation's troops on a tile in sight, without their numbers, homes or orders."""

    owner: NationId
    tile: Tile
    regiments: tuple[Regiment, ...]
    fortified: bool = False
    """Some of them are."""
    commander: Commander | None = None
    parted: tuple[tuple[Regiment, ...], tuple[Regiment, ...]] | None = None
    """Where only some are fortified: those who are not, and those who are."""

    def ranks(self) -> tuple[tuple[Regiment, ...], tuple[Regiment, ...]]:
        """The unfortified and the fortified."""
        return self.parted or (((), self.regiments) if self.fortified else (self.regiments, ()))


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


class Sentry(TaskOrder, frozen=True):
    """Rest until a stranger's army comes in sight."""


class Patrol(TaskOrder, frozen=True):
    """Go to and fro between here and a tile, and fall on any enemy nearby that the army would surely beat."""

    tile: Tile


class Pillage(TaskOrder, frozen=True):
    """Go to a tile and destroy its improvements, one a turn."""

    tile: Tile


class SetPlan(ArmyOrder, frozen=True):
    plan: Plan

    @property
    def slot(self) -> Hashable:
        return "plan", self.army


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


class Alerted(BaseEvent, frozen=True):
    """A sentry has woken."""

    army: ArmyId
    tile: Tile
    nation: NationId


class Glimpsed(BaseEvent, frozen=True):
    """An enemy was seen on the march, and is out of sight again."""

    tile: Tile
    nation: NationId
    soldiers: int


class Pillaged(BaseEvent, frozen=True):
    tile: Tile
    improvement: str
    nation: NationId
    gold: Milli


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
