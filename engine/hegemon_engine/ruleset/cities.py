"""What a ruleset says about life in a city."""

from typing import Literal

from hegemon_engine.ruleset.effects import Amount, Count, Data, Percent, Positive

FOOD, GOLD, WOOD = "food", "gold", "wood"
TRADE, SCIENCE, LUXURY = "trade", "science", "luxury"


class Job(Data, frozen=True):
    """Figures are for 1,000 people in the job."""

    name: str
    harvests: str = ""
    """They fill the plots that give the most of this resource."""
    yields: dict[str, Amount] = {}
    boosts: dict[str, Count] = {}
    """Percentages added to the city's output."""
    wage: Amount = 0
    """In gold."""
    order: Amount = 0
    """Thousands of people kept content."""
    drill: Count = 0
    """The percentage by which troops are raised faster."""
    insight: Amount = 0
    """The percent chance of a breakthrough in a turn, at pace 1."""
    least_size: Count = 0
    """Of a city that offers it."""
    most: Percent = 100
    """The largest share of a city that may hold it."""


class Focus(Data, frozen=True):
    """A governor's priorities."""

    name: str
    surplus: Percent
    """How much of the largest possible food surplus it aims for."""
    likes: dict[str, Count]
    """What a unit of each resource is worth to it; `growth` and `defence` may be named too."""
    shares: dict[str, Percent] = {}
    """Jobs off the land, filled when the city is large enough and can spare the hands."""


class CityRules(Data, frozen=True):
    work: str
    """The resource that builds what is in the queue."""
    radius: Positive
    """Of the land that a city works."""
    spacing: Positive
    """The least distance between two cities."""
    plot: Literal["tile", "resource"]
    """A plot is a whole tile with all its yields, or one resource of a tile."""
    plot_people: Positive
    """The people that a whole tile takes, or one unit of a resource."""
    appetite: Amount
    """The food that 1,000 people eat."""
    smallest: Positive
    """Recruiting never takes a city below this many people."""
    goods_gold: Amount
    """The gold that each unit of work earns on the side."""
    idle_gold: Amount
    """The gold for each unit of work when there is nothing to build."""
    levies: bool = True
    """Troops come out of a city's people, and return to them."""
    free_centre: tuple[str, ...] = ()
    """If any are named, the centre is worked free and gives at least 1 of each."""


class GrowthRules(Data, frozen=True):
    """A city grows from its food surplus if there is a food box, and otherwise by a percentage while it is fed."""

    food_box: Count = 0
    """1,000 more people take this much food times one more than the city's size."""
    kept: Percent = 0
    """The share of the surplus that becomes people. The rest goes to the national store."""
    rate: Amount = 0
    """The percentage by which a fed city grows in a turn, at pace 1."""


class InfrastructureRules(Data, frozen=True):
    housed_per_work: Amount
    """The people that one unit of work provides for."""
    growth: Count
    """The percentage added to growth when everybody is provided for."""


class MoodRules(Data, frozen=True):
    luxury: Positive
    """The luxury that lifts 1,000 people one step: from unhappy to content, or from content to happy."""
    sprawl_unhappy: Amount
    """Thousands made unhappy in every city for each city past the government's limit."""
    sprawl_corruption: Count
    """The percentage of trade that each such city loses them all."""


class Hardship(Data, frozen=True):
    """What a want does to a city that lacks everything it needs. A partial want does its share."""

    harm: Count
    """How far it pulls health below 100."""
    deaths: Percent
    """The share of the people that it kills in a turn."""


class HealthRules(Data, frozen=True):
    hunger: Hardship
    cold: Hardship
    bad_water: Hardship
    step: Positive
    """The most that health moves in a turn."""
    revolt: Percent
    """At or below this health a city revolts."""
    year: Positive
    """Its length in turns."""
    winter: Count
    """The last `winter` turns of every `year` turns are winter."""
    firewood: tuple[Amount, Amount, Amount]
    """What 1,000 people burn in a winter turn in the cold, temperate and hot climates."""
    wells: Positive
    """The size that a city can water without a river, an oasis or an aqueduct."""


class RevoltRules(Data, frozen=True):
    turns: Positive
    """A city left in revolt this long breaks away."""
    soldiers: Positive
    """Force takes this many soldiers in the city for every 1,000 people."""
    deaths: Percent
    """The share of the people that force kills."""
    cowed: Positive
    """The turns after force in which the city cannot revolt."""
    concessions: Positive
    """The turns that an agreement runs. The city cannot revolt in them."""
    conceded: Percent
    """The share of its work, gold and science that the city keeps back while they run."""
    trust: Positive
    """A city makes no second agreement within this many turns of the first."""


class ToolRules(Data, frozen=True):
    """One tool equips 1,000 people."""

    wood: Amount
    """What one takes to make."""
    harvest: Count
    """The percentage added to harvests when everybody has tools."""
    wear: Percent
    """The share that wears out in a turn."""


class PollutionRules(Data, frozen=True):
    tolerance: Count
    """Taken off a city's percent chance of fouling a tile."""
