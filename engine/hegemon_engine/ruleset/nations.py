"""What a ruleset says about nations: who they are, what they learn, how they are ruled, timed and scored."""

from hegemon_engine.ruleset.effects import Amount, Count, Data, Effect, Percent, Positive

SHORTEST_GAME, USUAL_GAME, LONGEST_GAME = 2, 60, 650


class Temper(Data, frozen=True):
    """How a leader leans when the planner plays the nation. 50 is middling."""

    aggression: Percent = 50
    expansion: Percent = 50
    learning: Percent = 50


class Civilization(Data, frozen=True):
    name: str
    adjective: str
    leader: str
    colour: str
    """As "#rrggbb"."""
    cities: tuple[str, ...]
    """The names of its cities, the capital first."""
    temper: Temper = Temper()
    people: str = ""
    """What follows "the" in a sentence, always plural. Needed only where the name is a realm's, not a people's."""
    culture: str = ""
    """Set for the peoples who make up the numbers in a large game. They are not offered to players."""


class Technology(Data, frozen=True):
    name: str
    era: str
    """A key of `eras`."""
    requires: tuple[str, ...] = ()
    """The technologies that come before it."""
    effects: tuple[Effect, ...] = ()


class Breakthrough(Data, frozen=True):
    name: str
    effects: tuple[Effect, ...]


class Government(Data, frozen=True):
    name: str
    tech: str = ""
    """The technology that it needs."""
    effects: tuple[Effect, ...] = ()
    interim: bool = False
    """It cannot be chosen: it rules for the turn that a change takes."""


class Start(Data, frozen=True):
    """What every nation begins with."""

    people: Positive
    """Of the capital."""
    troops: dict[str, Positive]
    """Soldiers of each type. Each unit is an army of its own, and the first guards the capital."""
    stocks: dict[str, Count]
    focus: str
    """The national focus."""
    buildings: tuple[str, ...] = ()
    """In the capital."""
    government: str = ""
    doctrine: str = ""
    """The militia's."""


class LatecomerRules(Data, frozen=True):
    """A latecomer's grant, beyond any nation's start. It rests on scores, which are public, and so betrays nothing."""

    step: Positive
    """It is given once for every this many points by which the middle nation leads, and in proportion."""
    most_steps: Positive
    """The most times that it is given."""
    people: Count
    """Added to the capital."""
    stocks: dict[str, Count]
    settlers: Count
    """A head count. They come in whole units."""
    soldiers: Count
    """A head count."""
    guards: tuple[str, ...]
    """The soldiers are of the last of these whose technology the nation is given."""
    room: Positive
    """The fewest unclaimed tiles of land that a site must have in reach."""


class Contest(Data, frozen=True):
    """Who plays, and what for."""

    nations: tuple[Positive, Positive] = (2, 64)
    """The fewest and the most. There are never more than there are civilizations."""
    every_city: bool = False
    """It is won only by holding every city, and lost if nobody does by the last turn."""
    fog: bool = True
    """Without it the whole map is in sight, whatever a game asks for."""
    free_peoples: str = "Barbarians"
    """What follows "the" for those who belong to no nation."""


class Length(Data, frozen=True):
    """The pace of a campaign of this many turns. Lengths in between are interpolated."""

    turns: Positive
    pace: Amount
    research_step: Count = 0
    """A technology costs this much times one more than the number already known."""


class Calendar(Data, frozen=True):
    first_year: int
    """Below zero it is BC."""
    spans: tuple[tuple[Positive, Positive], ...]
    """Years a turn, and for how many turns, in a campaign of full length. Other lengths stretch it to fit."""


class ScoreRules(Data, frozen=True):
    """Points for each that a nation has."""

    people: Count
    """For every 1,000."""
    tile: Count
    city: Count
    peace: Count
    """For each turn at war with no nation."""
    technology: Count = 0
    future_technology: Count = 0
    breakthrough: Count = 0
    wonder: Count = 0
    building: Count = 0
    pollution: Count = 0
    """Lost for each polluted tile."""
