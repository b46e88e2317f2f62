"""Acts of the table, not of a nation. A turn carries them out, and its record keeps them."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import NOBODY, BaseEvent, NationId, Record, kind_of_class
from hegemon_engine.model.cities import CityEvent


class BaseEdict(Record, frozen=True, tag=kind_of_class, tag_field="kind"):
    pass


class Admit(BaseEdict, frozen=True):
    """Found a latecomer's nation as the turn ends, sheltered and with the next free number.

    What is left empty, or has been taken meanwhile, is drawn by lot.
    """

    civilization: str = ""
    biome: str = ""
    name: str = ""
    ticket: int = 0
    """It comes back in `Admitted` or `TurnedAway`, to tell one latecomer from another."""


class Shelter(BaseEdict, frozen=True):
    """For some turns, from this one, the nation neither makes nor suffers war, and gives nothing away."""

    nation: NationId


class Retitle(BaseEdict, frozen=True):
    """Replace the name of a nation, or else of the city on a tile, wherever it is still `old`."""

    old: str
    name: str
    nation: NationId = NOBODY
    city: Tile | None = None


class Conclude(BaseEdict, frozen=True):
    """This turn is the last."""


Edict = Admit | Shelter | Retitle | Conclude


class Admitted(BaseEvent, frozen=True):
    nation: NationId
    until: int
    """The last turn of its shelter."""
    ticket: int = 0


class TurnedAway(BaseEvent, frozen=True):
    """`reason` is a whole sentence of plain text."""

    reason: str
    ticket: int = 0


class Sheltered(BaseEvent, frozen=True):
    nation: NationId
    until: int


class ShelterEnded(BaseEvent, frozen=True):
    nation: NationId


class NationRetitled(BaseEvent, frozen=True):
    nation: NationId


class CityRetitled(CityEvent, frozen=True):
    pass


class Concluded(BaseEvent, frozen=True):
    """The players chose to end the game before its time."""
