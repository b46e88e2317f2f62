"""What a ruleset says about weapons, armour and horses."""

from typing import Literal

from hegemon_engine.ruleset.effects import Amount, Count, Data, Percent, Positive

NONE = "none"
"""The key of going without, in every table of gear but the weapons."""


class Kit(Data, frozen=True, order=True, cache_hash=True):
    """A key in each table of gear. What is left empty is as the troop's standard kit has it."""

    weapon: str = ""
    armour: str = ""
    headgear: str = ""
    shield: str = ""
    mount: str = ""
    look: str = ""
    """One of the shield's looks."""


class Gear(Data, frozen=True, kw_only=True):
    """Figures are for one unit."""

    name: str
    summary: str = ""
    cost: Count = 0
    """In points, which `KitRules.price` turns into resources."""
    training: Count = 0
    """The time it takes to learn, in points, which `KitRules.training_work` turns into work."""
    weight: Percent = 0
    """The share of its speed that a regiment loses."""


class Weapon(Gear, frozen=True, kw_only=True):
    """Its strength, skill and counters are a company's. A named troop's printed figures take their place."""

    role: str
    attack: Positive
    """A percentage of the company's printed value."""
    defence: Positive
    """A percentage of the company's printed value."""
    skill: tuple[Positive, ...]
    """The percentage of its rating that each tier of training gets from it."""
    grip: Literal["one hand", "pike", "two hands"] = "one hand"
    """A pike takes both hands, and leaves the forearm free for a formation shield."""
    tactics: Count = 100
    """The percentage of a commander's tactics that it gains."""
    armour: dict[str, Count] = {}
    """The percentage of its blows that tell against each armour."""
    against: dict[str, Count] = {}
    """Counters besides those of its role."""
    cleaves: Count = 0
    """The percentage added against a shield, and again against a helmet."""
    disarms: dict[str, Percent] = {}
    """The percentage that it takes from the melee blows of these roles, by cutting through their weapons."""
    volley: Count = 0
    """The share of its attack rating that it deals before the melee."""
    shots: Count = 0
    """The volleys that it carries."""
    exposed: Count = 100
    """The percentage of a volley that its bearers suffer."""
    wage: Count = 100
    """A percentage of the usual wage."""


class Protection(Gear, frozen=True, kw_only=True):
    rating: Count = 0
    """The percentage added to its wearers' rating."""


class Armour(Protection, frozen=True, kw_only=True):
    untrained_weight: Percent = 0
    """Added to its weight for the lowest tier of training."""


class Headgear(Protection, frozen=True, kw_only=True):
    aim: Percent = 100
    """The share of a volley that is left to its wearers."""
    blinkers: Count = 0
    """The tiles of sight that they lose."""


class Shield(Protection, frozen=True, kw_only=True):
    stops: Percent = 0
    """The share of a volley that it turns."""
    formation: bool = False
    """It is strapped to the forearm, and gives its all only to the best troops under a tactician."""
    looks: tuple[str, ...] = ()
    """The shapes in which it may be drawn."""


class Mount(Protection, frozen=True, kw_only=True):
    move: Count = 0
    """Added to the printed move."""
    role: str = ""
    """The role that its riders fight in."""
    wage: Count = 100
    """A percentage of the usual wage."""


class Preset(Data, frozen=True):
    name: str
    kit: Kit


class KitRules(Data, frozen=True):
    price: dict[str, Amount]
    """What one point of cost takes of each resource."""
    training_work: Amount
    """The work that one point of training takes."""
    skirmishers: Percent
    """Companies that shoot keep out of the melee: they draw this share of its blows, and have this of the morale."""
    formation_tactics: Positive
    """The tactics at which a formation shield gives its all."""
    requires: dict[str, str] = {}
    """Gear that takes a technology, or a building in the city."""
    prices: dict[str, dict[str, Amount]] = {}
    """In place of `price`, for the gear that requires one of these technologies or buildings."""
    breakthroughs: dict[str, Count] = {}
    """Gear that takes so many breakthroughs, of any kind."""
