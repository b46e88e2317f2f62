"""What a ruleset says about cultures, free cities, loyalty and noble families."""

from typing import Literal

from hegemon_engine.ruleset.effects import Amount, Count, Data, Percent, Positive
from hegemon_engine.ruleset.statecraft import Points


class Culture(Data, frozen=True):
    """It sets names and looks only."""

    name: str
    quarter: Literal["north", "east", "south", "west"]
    """Of the world."""
    cities: tuple[str, ...]
    """Names for cities."""
    given: tuple[str, ...]
    """First names for commanders."""
    families: tuple[str, ...]
    """Names for noble families."""


class Causes(Data, frozen=True):
    """The most that each cause adds to the level toward which a city's loyalty to its owner moves."""

    rule: Points
    long_rule: Count
    """One point for each turn that it has been held."""
    capital: Points
    garrison: Points
    """For one strong enough to hold it."""
    infrastructure: Points
    militia: Points
    """With a tenth of the people in the job."""
    sickness: Points
    revolt: Points
    levies: Points
    """A point for each percent of the nation's people in the levy, beyond `levy_share`."""
    distance: Points
    """A point for each tile from the capital, beyond `near_capital`."""


class LoyaltyRules(Data, frozen=True):
    """Loyalty runs from -100, which is resistance, to 100."""

    causes: Causes
    founded: Points
    """Of a new city, to its owner."""
    resistance: Count
    """Toward every nation but the owner, to begin with."""
    growing: Percent
    """The share of the way to its level that loyalty to the owner moves in a turn."""
    fading: Percent
    """The same for any other nation."""
    reputation: Percent
    """The share of a nation's reputation that is added to its levels."""
    levy: Count
    """Lost for each unit of levy raised."""
    levy_share: Percent
    """The percentage of a nation's people that may be in the levy at no cost in loyalty."""
    near_capital: Count
    """The tiles from the capital within which distance costs nothing."""
    attack: Count
    """What a battle for a city pulls toward zero."""
    siege: Count
    """What a turn of siege pulls toward zero."""
    near_zero: Positive
    """A city whose loyalty to every nation is under this obeys the ranking commander in its land."""
    devoted: Positive
    """The least loyalty at which a city goes over to another nation."""
    margin: Positive
    """By which it must also prefer that nation to every other."""
    holding: Count
    """The soldiers for every 1,000 people who hold a city against its will."""
    seething: Points
    """At this or below, a city rises against its owner."""
    commanders: Points
    """The least at which a city gives a commander."""
    reach: Positive
    """How far from its nearest city or army a nation can court a city."""
    price: Amount
    """The gold for a bribe, a campaign of propaganda or a gift to a family, for every 1,000 people."""
    inflation: Count
    """The percentage of that price that each quarter of the game after the first adds to it."""
    bribe: Count
    """The loyalty that one buys."""
    propaganda: Count
    """The loyalty that it buys in each of `propaganda_turns`."""
    propaganda_turns: Positive
    service: Count
    """The loyalty won by beating barbarians within `service_reach` tiles of a free city."""
    service_reach: Count


class Wish(Data, frozen=True):
    name: str
    want: Literal["building", "garrison", "peace", "war", "commander", "housing", "health"]
    building: str = ""
    """The one that is wanted, if `want` is a building."""


class NobleRules(Data, frozen=True):
    """A family's favour toward its patron runs from 0 to 100."""

    families: Positive
    """In each city."""
    founded: Percent
    """The favour that a new family has toward the city's owner."""
    pleased: Count
    """The favour that the owner gains in a turn when a wish is met."""
    slighted: Count
    """The favour that it loses when one is not."""
    gift: Count
    """The favour that one is worth."""
    loyalty: Percent
    """The share of its favour that is added to its patron's level of loyalty."""
    intrigue: Percent
    """The share that is taken off the owner's, if its patron is another nation."""


Setting = Literal["forest", "plain", "coast", "upland", "oasis"]
"""Uplands are hills and tundra. An oasis is desert with a spring or a river."""


class Settlement(Data, frozen=True):
    density: Count
    """Cities for every 1,000 such tiles, where there is room."""
    people: tuple[Positive, Positive]
    """The fewest and the most."""


class FreeCityRules(Data, frozen=True):
    settlements: dict[Setting, Settlement]
    clearance: Positive
    """The least distance from a nation's capital."""
    troops: tuple[str, ...]
    """Weakest first. Garrisons are made of later ones as the game goes on."""
    garrison: Count
    """Soldiers for every 1,000 people."""
    recovery: Percent
    """The share of a garrison that is made good in a quiet turn."""
    radius: Count
    """Of its land, until a nation takes it."""
    reach: Positive = 9
    neighbours: Count = 4
    """Every capital has this many free cities within `reach` steps on foot."""
    room: Count = 4
    """The sites that are left clear for each nation's own cities, besides a port."""


class QuestRules(Data, frozen=True):
    first_turn: Positive
    chance: Percent
    """That a free city asks something in a turn."""
    turns: Positive
    """For which a quest stays open."""
    reward: Count
    """In loyalty."""
    goods: dict[str, Positive]
    """For every 1,000 people."""
    guard: Positive
    """The soldiers who must stand in the city's land."""
    marauders: Positive
    """Soldiers."""
    raiding: Percent
    """Of its people, that a city loses to its marauders in a turn."""
