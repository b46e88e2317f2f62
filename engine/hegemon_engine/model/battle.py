"""Battles, captures and barbarians."""

from typing import Literal, Self

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.base import BaseEvent, NationId, Record, written
from hegemon_engine.model.cities import CityEvent
from hegemon_engine.model.lulls import Lull

Fate = Literal["won", "stood", "retreated", "surrendered", "destroyed"]
Manner = Literal["rounds", "duel", "sortie"]


class Combatant(Record, frozen=True):
    nation: NationId
    attacking: bool
    troops: tuple[tuple[str, int], ...]
    """The soldiers of each type that it brought; in a duel, each of its regiments."""
    rating: int
    killed: int
    """Of those it brought: the dead, and those who surrendered."""
    wounded: int
    fate: Fate
    lines: tuple[tuple[str, int], ...] = ()
    """The rating, explained."""
    luck: int = 0
    """The percentage added to its blows."""
    morale: int = 0
    """The percentage of its side's rating that it could lose before giving ground."""
    engaged: int = 100
    """The percentage of its side that the ground let fight at once."""
    fell: tuple[int, ...] = ()
    """Its soldiers who fell to the volley, and then in each round."""
    militia: int = 0
    militia_killed: int = 0
    """They are a city's people, and not counted in `killed`."""
    commander: str = ""
    companies: tuple[tuple[str, int], ...] = ()
    """Those of its troops that are companies, by the names that their weapons give them."""
    abandoned: int = 0
    """The wounded of earlier battles, who did not fight but were lost with their regiments. They are not `killed`."""
    promoted: int = 0
    """Its soldiers who became veterans."""


class Blow(Record, frozen=True):
    """One strike of a duel. Regiments are known by their positions in their side."""

    attacking: bool
    striker: int
    target: int
    killed: int


class Battle(BaseEvent, frozen=True):
    tile: Tile
    sides: tuple[Combatant, ...]
    rounds: int
    """0 for an overrun."""
    city: str = ""
    """The name of the city fought over, if any."""
    manner: Manner = written("rounds")
    counters: tuple[tuple[str, str, int], ...] = ()
    """Each troop that struck another better or worse than usual, with the percentage of its blows that told."""
    blows: tuple[Blow, ...] = ()

    def as_rumour(self) -> Self:
        sides = tuple(Combatant(each.nation, each.attacking, (), 0, each.killed, 0, each.fate) for each in self.sides)
        return replace(self, sides=sides, rounds=min(1, self.rounds), counters=(), blows=(), to=())


class Choice(Record, frozen=True):
    """What a player does next in a battle commanded by hand. With nothing set, the battle finishes itself."""

    striker: int | None = None
    target: int | None = None
    """In a duel, the positions of the two regiments."""
    first: str | None = None
    """In rounds, the role to strike first; empty for nobody in particular."""
    withdraw: bool = False


class NeedsChoice(Record, frozen=True):
    """A turn that has stopped in the middle of a battle, until its player chooses."""

    nation: NationId
    tile: Tile
    city: str
    attacking: bool
    ours: tuple[tuple[str, int], ...]
    theirs: tuple[tuple[str, int], ...]
    """Each regiment's troop and the soldiers it has left. The destroyed keep their places, with 0.

    In rounds the troops go by their names, since a company's is not its troop's.
    """
    blows: tuple[Blow, ...]
    lull: Lull | None = None
    """None in a duel."""

    def allows(self, choice: Choice) -> bool:
        if choice == Choice():
            return True
        if self.lull and choice == Choice(withdraw=True):
            return self.lull.may_withdraw
        if self.lull:
            return any(choice == Choice(first=aim.role) for aim in self.lull.aims)
        places = ((choice.striker, self.ours), (choice.target, self.theirs))
        return all(at is not None and 0 <= at < len(side) and side[at][1] > 0 for at, side in places)


class CityCaptured(CityEvent, frozen=True):
    taker: NationId
    loser: NationId
    plunder: Milli

    def as_rumour(self) -> Self:
        return replace(self, plunder=0, to=())


class NuclearStrike(BaseEvent, frozen=True):
    nation: NationId
    tile: Tile
    stopped: bool
    deaths: int


class BarbariansSighted(BaseEvent, frozen=True):
    tile: Tile


class BountyPaid(BaseEvent, frozen=True):
    tile: Tile
    gold: Milli


class CitySacked(CityEvent, frozen=True):
    """Barbarians take gold and go; they hold no cities of their own accord."""

    plunder: Milli

    def as_rumour(self) -> Self:
        return replace(self, plunder=0, to=())
