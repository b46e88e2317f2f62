"""What a ruleset says about troops, marching, battle and war."""

from enum import StrEnum

from hegemon_engine.ruleset.buildings import Item
from hegemon_engine.ruleset.effects import Amount, Count, Data, Percent, Positive
from hegemon_engine.ruleset.kits import Kit


class Domain(StrEnum):
    LAND = "land"
    SEA = "sea"
    AIR = "air"
    """Aircraft stay in a city or on a carrier, and fly sorties as far as their move."""


class Role(Data, frozen=True):
    """A way of fighting, which counters and battle plans name."""

    name: str
    against: dict[str, Count] = {}
    """The percentage of its blows that tell against each role, where it is not 100."""


class Troop(Item, frozen=True, kw_only=True):
    attack: Count
    defence: int
    move: Positive
    """Multiplied by `movement.factor`, but for aircraft, whose range it is."""
    icon: str
    """The name of a Material Design icon."""
    domain: Domain = Domain.LAND
    size: Positive = 100
    """The people that one printed cost buys: a unit. A unit of any size fights as 100 soldiers."""
    settles: bool = False
    """It founds cities, improves land and carries people."""
    volley: Percent = 0
    """The share of its attack rating that it deals before the melee."""
    shots: Count = 0
    """The volleys it carries, if they can run out. It gets more in its own land."""
    role: str = ""
    """A key of `roles`."""
    kit: Kit | None = None
    """Its standard kit, in which it has its printed figures. Without one it cannot be equipped."""
    company: bool = False
    """Its whole kit is the armoury's, and makes its figures."""
    tiers: tuple[Count, Count] | None = None
    """The tier of training that its figures are printed for, and the highest it takes. By default, all of them."""
    rations: tuple[Amount, Amount, Amount] | None = None
    """In place of the ruleset's."""
    kills: dict[str, Percent] = {}
    """In a duel: the enemies of each role that 100 of it kill in a strike."""
    ignores_walls: bool = False
    breach: Percent = 0
    """The share of the walls' bonus that each unit cuts in an assault, and again for each turn of siege."""
    scouts: bool = False
    """100 of them see a tile further, 1,000 two and 10,000 three."""
    saves: Count = 0
    """How many of the fallen 100 of them save."""
    wards: Count = 0
    """How many soldiers each of them shields from a volley."""
    enchants: Count = 0
    """What each of them adds to the value of one other soldier."""
    carries: Count = 0
    """The units of the domain `cargo` that each unit has room for."""
    cargo: Domain = Domain.LAND
    intercepts: bool = False
    """An aircraft that meets enemy sorties within its range."""
    hidden: bool = False
    """It is seen only from the tile beside it."""
    sea_risk: Percent = 0
    """The chance that it sinks when it ends a turn away from the coast."""
    strike_range: Count = 0
    """A nuclear weapon: it is spent in one strike within this many tiles."""
    replaced_by: str = ""
    """The troop that makes it outdated, and that it is upgraded to."""


class MovementRules(Data, frozen=True):
    ticks: Positive
    """The most steps that an army takes in a turn."""
    factor: Positive
    """Printed moves are multiplied by this."""
    sight: Positive
    """In tiles."""


class BattleRules(Data, frozen=True):
    melee: Percent
    """The share of its rating that a side deals each round."""
    rounds: Positive
    """Of melee, at most."""
    luck: Percent
    """The most that it adds to a side's blows, or takes from them."""
    morale: Percent
    """A side breaks when it has lost this share of its rating."""
    overrun: Positive
    """Odds at which the defender is destroyed without halting the march."""
    fortified: Count
    """The percentage added to a fortified defender's rating."""
    veteran: Count
    """The percentage added to a veteran's rating."""
    fallout: Percent = 0
    """The chance that a nuclear strike pollutes each tile of land that it reaches."""
    defence_adds_attack: bool = False
    """The defence value is the printed attack plus the printed defence."""
    frontage: Count = 0
    """The soldiers who can fight at once on a tile, divided by its move cost; or twice the enemy, if that is more."""
    aimed: Percent = 0
    """The share of its blows that a side aims at the role that its plan names."""
    warded: Percent = 0
    """The share of a volley that is stopped for those whom a mage shields."""
    most_saved: Percent = 100
    """The largest share of the fallen who are only wounded."""
    sortie: Percent = 0
    """The share of their attack rating that aircraft deal in a sortie."""
    interception: Percent = 0
    """The share of their attack rating that fighters deal against one."""
    flak: Percent = 0
    """The share of its rating that the target of a sortie deals back."""
    pillage: Count = 0
    """The gold got by destroying an improvement."""
    renown: Count = 0
    """The dead that make a battle between nations news for the gazette. With 0 none is."""


class DuelRules(Data, frozen=True):
    """Battles are duels: whole regiments strike in turn, without luck, until one side is destroyed."""

    regiments: Positive
    """The most in one army."""


class SiegeRules(Data, frozen=True):
    turns: Positive
    """After this many, the besiegers must assault or leave."""
    starvation: Percent
    """The share of the garrison lost each turn."""
    least: Count = 0
    """The besiegers must number this percentage of the garrison."""
    ring: Count = 0
    """And this many for every 1,000 people of the city."""
    restocking: Count = 0
    """The turns of quiet before a garrison can be starved for the whole of another siege."""
    most_breach: Percent = 0
    """The largest share of the walls' bonus that war machines cut."""
    binding: bool = False
    """Besiegers may leave only while the siege lasts. Once it has run its turns, they must assault."""


class RazingRules(Data, frozen=True):
    """A city won by arms may be destroyed, until its loyalty has grown. Figures are for 1,000 of its people."""

    soldiers: Positive
    """The soldiers that it takes, in the city."""
    loot: Count
    """The gold that it gives."""


class DiplomacyRules(Data, frozen=True):
    protection: Count
    """No nation can be attacked in this many first turns."""
    truce: Count
    """For this many turns after a treaty, war is a betrayal."""
    proposal_turns: Positive
    """The turns for which an offer or a call stands, after the one in which it is made."""
    withdrawal: Count
    """The turns that an army has to leave land that was closed around it."""
    shelter: Positive = 5
    """The turns for which a latecomer's nation is sheltered."""


class BarbarianRules(Data, frozen=True):
    first_turn: Positive
    chance: Percent
    """That a band rises near a nation in a turn."""
    difficulty: tuple[Count, Count, Count]
    """The percentage of that chance in an easy, a normal and a hard game."""
    uprising: Percent
    """That a rising is of a whole horde."""
    horde: Positive
    """Its bands."""
    troops: tuple[str, ...]
    """Weakest first. Bands are made of later ones as the game goes on."""
    strength: tuple[Positive, Positive]
    """The least and the most that a band attacks with, as percentages of one unit of its prey's best defenders."""
    reach: Positive
    """A band rises within this many tiles of a city, and disperses if it finds itself further from any."""
    bounty: Count
    """Gold for every 100 killed."""
    prowl: Count = 0
    """A band turns aside for troops in the open within this many tiles, if they are weaker and nearer than any city."""
