"""Random events, as data."""

from hegemon_engine.ruleset.effects import Amount, Count, Data, Effect, Percent, Positive
from hegemon_engine.ruleset.statecraft import Points


class Outcome(Data, frozen=True):
    """Stocks, science and work are for every 1,000 people of the city."""

    stocks: dict[str, Amount] = {}
    science: Amount = 0
    work: Amount = 0
    people: Points = 0
    """A percentage of the city's people."""
    housing: Points = 0
    """A percentage of the city's people."""
    health: Points = 0
    loyalty: Points = 0
    favour: Points = 0
    """With each of the city's families."""
    reputation: Points = 0
    soldiers: Count = 0
    """Volunteers, of the kind that guards free cities."""
    marauders: bool = False
    """A band appears in the city's land."""
    razes: bool = False
    """One of its buildings is lost."""
    fortune: str = ""
    """A key of `fortunes`."""


class Option(Data, frozen=True):
    name: str
    outcome: Outcome = Outcome()
    cost: dict[str, Amount] = {}
    """For every 1,000 people of the city. It is paid when the option is chosen."""
    risk: Percent = 0
    """The chance that `otherwise` happens in place of `outcome`."""
    otherwise: Outcome = Outcome()
    """What happens instead if the risk comes true."""


class Incident(Data, frozen=True):
    """A random event. One that needs a technology, a building or a good that the ruleset lacks is passed over."""

    name: str
    text: str
    """In which {city} stands for the city's name."""
    options: tuple[Option, ...]
    """The first is the default, and costs nothing."""
    weight: Positive = 10
    """How often it is drawn, beside the others."""
    least_size: Count = 0
    """Of the city that it befalls."""
    coast: bool = False
    """It befalls only a city on the coast."""
    river: bool = False
    """It befalls only a city on a river."""
    winter: bool = False
    """It arises only when it will be decided in winter."""
    at_war: bool = False
    """It befalls only a nation at war."""
    tech: str = ""
    """A technology that the nation must know."""
    before: str = ""
    """A technology that makes it a thing of the past."""
    building: str = ""
    """A building that the city must have."""
    unless: str = ""
    """A building that prevents it."""


class Fortune(Data, frozen=True):
    """Effects that an incident leaves on the whole nation for a time."""

    name: str
    turns: Positive
    effects: tuple[Effect, ...]


class ChanceRules(Data, frozen=True):
    first_turn: Positive
    chance: Percent
    """That something befalls a nation in a turn."""
    worth: dict[str, Amount] = {}
    """What an incident's printed amounts of a resource are multiplied by, so that rulesets can share incidents."""
