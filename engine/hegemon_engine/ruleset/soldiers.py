"""What a ruleset says about those who fight: their training, keep, commanders, militia and captives."""

from hegemon_engine.ruleset.effects import Amount, Count, Data, Percent, Positive


class Tier(Data, frozen=True):
    """A degree of training. A city raises the highest that it can."""

    name: str
    rating: Positive = 100
    """A percentage of the printed figures."""
    morale: int = 0
    """Added to the share of its rating that a side can lose before it breaks."""
    wage: Count = 100
    """A percentage of the usual wage."""
    tactics: Count = 100
    """The percentage of a commander's tactics that it gains."""
    drill: Count = 100
    """The percentage of a kit's training time that it is given."""
    work: Positive = 100
    """The percentage of the printed work that it takes to raise."""
    schools: tuple[str, ...] = ()
    """The city must have one of these."""
    staff: Count = 0
    """The militia that the city must keep."""


class SupplyRules(Data, frozen=True):
    """Figures are for 1,000 heads at pace 1."""

    rations: tuple[Amount, Amount, Amount]
    """Idle, marching and besieging."""
    wage: Amount
    """In gold."""
    starvation: Percent
    """Those who die in a turn with no food at all. A partial want kills its share."""
    desertion: Percent
    """Those who leave in a turn with no wages at all."""
    crowd: Count = 0
    """The soldiers that one tile outside a city supports. Each of those beyond it eats `crowding` percent more."""
    crowding: Count = 0


class RefitRules(Data, frozen=True):
    refill: Amount
    """The gold for each unit of work that fresh soldiers would have taken."""
    upgrade: Amount
    """The gold for each unit of work by which the new troop is dearer, counting at least a quarter of its cost."""
    square: Count = 0
    """Refilling a whole unit also costs its work squared, over this. So it is no cheaper than buying one."""


class Rank(Data, frozen=True):
    name: str
    reputation: Count
    """The least that it takes."""


class CommanderRules(Data, frozen=True):
    cost: Count
    """In gold."""
    tactics: Count
    """The percentage added to ratings by each point of tactics. Every battle teaches one."""
    most_tactics: Positive
    fame: Count
    """The reputation gained by a victory. A defeat halves it."""
    awe: Positive
    """Each time this much reputation steadies his own side, and shakes the enemy, by one point of morale."""
    most_awe: Count
    """In points of morale."""
    administration: Count
    """The percentage added to a city's work by each point of administration. Every turn in a city teaches one."""
    most_administration: Positive
    ranks: tuple[Rank, ...]
    """Lowest first. An army with no commander has a captain of the first."""


class Doctrine(Data, frozen=True):
    name: str
    trained: Amount
    """The percentage of the people who turn out when their city is attacked."""
    skill: Amount
    """The defence value of each."""
    wage: Amount = 0
    """For 1,000 of them."""
    drill: Percent = 0
    """The share of a city's work that their exercises take."""


class MilitiaRules(Data, frozen=True):
    job: str
    """Those who hold it turn out under any doctrine."""
    skill: Amount
    """The defence value of each who holds the job."""
    doctrines: dict[str, Doctrine]
    replaced: Percent = 100
    """The share of a city's fallen in whose place others are trained, at the end of each turn."""


class CaptiveRules(Data, frozen=True):
    """Figures are for 1,000 captives, who are held in the capital."""

    share: Percent
    """Of a stormed city's untrained people."""
    most: Positive
    """In one attack."""
    work: Amount
    rations: Amount
    """The food that they eat."""
    ransom: Count
    """In gold."""
    unrest: Amount = 0
    """Thousands made unhappy."""
    harm: Count = 0
    """How far they pull the capital's health down."""
