"""What a ruleset says about deals, reputation, spies, subjects and ambitions."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from hegemon_engine.ruleset.effects import Count, Data, Percent, Positive

Points = Annotated[int, Meta(ge=-100, le=100)]


class DealRules(Data, frozen=True):
    turns: Positive
    """For which passage, shared sight and gold each turn run."""
    cease_fire: Positive
    """Its turns, counting the one in which it is signed."""
    technologies: Positive
    """The most that its deals teach a nation in one turn."""
    study: Percent
    """The share of a technology's science that it still costs whoever is given it, or steals it."""
    common: Percent
    """Taken off the cost of a technology that most nations know."""
    settled: Count
    """A city cannot be ceded for this many turns after it changed hands."""
    threat: Count
    """Nor with an enemy within this many tiles."""
    last_turns: Count
    """What is given in this many last turns scores nothing."""


class Deeds(Data, frozen=True):
    war: Points
    """Declaring one."""
    betrayal: Points
    """War on an ally, or in breach of a fresh treaty or a cease-fire."""
    renouncing: Points
    """Leaving an alliance while it is fresh."""
    desertion: Points
    """Ignoring an ally's call to its defence."""
    rescue: Points
    """Answering an ally's call to its defence."""
    default: Points
    """Failing to pay a deal's gold."""
    spying: Points
    """A spy who is caught."""
    quest: Points
    """A free city's quest done."""
    liberation: Points
    """Freeing a subject."""
    razing: Points = 0
    """Destroying a conquered city."""


class ReputationRules(Data, frozen=True):
    deeds: Deeds
    fading: Count
    """What deeds fade by in a turn."""
    troops: Positive
    """Each time this many elites add a point, and this many more levies than professionals take one."""
    most_for_troops: Count
    """The most points that they add or take."""


class Mission(StrEnum):
    EMBASSY = "embassy"
    INVESTIGATE = "investigate"
    STEAL = "steal"
    SABOTAGE = "sabotage"
    INCITE = "incite"


class MissionTerms(Data, frozen=True):
    cost: Count
    """In gold."""
    chance: Percent


class SpyRules(Data, frozen=True):
    missions: dict[Mission, MissionTerms]
    a_turn: Positive
    """How many a nation can send."""
    reach: Positive
    """How far from the nation's nearest city or army."""
    capital: Percent
    """Taken off the chance in a capital, of any mission that can fail."""
    incitement: Count
    """The loyalty that a city's owner loses."""
    tech: str = ""
    """The technology that spies need."""
    inflation: Count = 0
    """The percentage of a mission's cost that each quarter of the game after the first adds to it."""


class SubjectRules(Data, frozen=True):
    tribute: Percent
    """Of each stock with which a turn opens."""
    decree_turns: Positive
    """Between two decrees."""
    most_goods: Percent
    """Of a stock, that a decree can take."""
    soldiers: Percent
    """Of the vassal's largest army, that a decree takes."""
    cowed: Count
    """The turns before a new subject can rebel."""
    independence: Positive
    """The turns of war for which a rebel must hold its capital."""
    hopeless: Positive
    """A nation may sue or submit only to one that besieges its capital, or has this percentage of its score."""
    honours: Count
    """For a nation's first war of independence won."""


class Measure(StrEnum):
    PEOPLE = "people"
    LAND = "land"
    BUILDINGS = "buildings"
    WONDERS = "wonders"
    KNOWLEDGE = "knowledge"
    FOUNDED = "founded"
    IMPROVED = "improved"
    SLAIN = "slain"
    BARBARIANS = "barbarians"
    STORMED = "stormed"
    WON_OVER = "won_over"
    QUESTS = "quests"


class Ambition(Data, frozen=True):
    """It goes to whoever gains most of its measure during an age."""

    name: str
    measure: Measure
    honours: Positive


class AgeRules(Data, frozen=True):
    ambitions: Positive
    """Set by each age. The last is open only to the trailing half."""
    shortest: Positive
    """The fewest turns of an age."""
    parts: Positive
    """Where there are no eras, the game is cut into this many ages."""
