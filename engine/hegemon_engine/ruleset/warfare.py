"""What a ruleset says about troops, marching, battle and war."""

from enum import StrEnum

from hegemon_engine.ruleset.building import Item
from hegemon_engine.ruleset.effects import Count, Data, Percent, Positive


class Domain(StrEnum):
    LAND = "land"
    SEA = "sea"


class Troop(Item, frozen=True, kw_only=True):
    attack: Count
    defence: int
    move: Positive
    icon: str
    """The name of a Material Design icon."""
    domain: Domain = Domain.LAND
    size: Positive = 100
    """The people that one printed cost buys: a unit. A unit of any size fights as 100 soldiers."""
    settles: bool = False
    volley: Percent = 0
    """The share of its attack rating that it deals before the melee."""
    ignores_walls: bool = False
    sea_risk: Percent = 0
    """The chance that it sinks when it ends a turn away from the coast."""
    strike_range: Count = 0
    """A nuclear weapon: it is spent in one strike within this many tiles."""
    replaced_by: str = ""


class MovementRules(Data, frozen=True):
    ticks: Positive
    factor: Positive
    """Printed moves are multiplied by this."""
    sight: Positive


class BattleRules(Data, frozen=True):
    melee: Percent
    """The share of its rating that a side deals each round."""
    rounds: Positive
    luck: Percent
    morale: Percent
    """A side breaks when it has lost this share of its rating."""
    overrun: Positive
    """Odds at which the defender is destroyed without halting the march."""
    fortified: Count
    veteran: Count
    fallout: Percent = 0
    """The chance that a nuclear strike pollutes each tile of land that it reaches."""
    defence_adds_attack: bool = False
    """The defence value is the printed attack plus the printed defence."""


class DiplomacyRules(Data, frozen=True):
    protection: Count
    """No nation can be attacked in this many first turns."""
    truce: Count
    """Turns after a peace in which war cannot be declared again."""
    proposal_turns: Positive
    withdrawal: Count
    """The turns that an army has to leave land that was closed around it."""


class BarbarianRules(Data, frozen=True):
    first_turn: Positive
    chance: Percent
    """That a band rises near a nation in a turn."""
    troops: tuple[str, ...]
    """Weakest first. Bands are made of later ones as the game goes on."""
    strength: tuple[Positive, Positive]
    """The least and the most that a band attacks with, as percentages of one unit of its prey's best defenders."""
    reach: Positive
    """A band rises within this many tiles of a city, and disperses if it finds itself further from any."""
    bounty: Count
    """Gold for every 100 killed."""
