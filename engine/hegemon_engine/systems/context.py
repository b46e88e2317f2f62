"""The turn being resolved, as each phase sees it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import Milli
from hegemon_engine.model.armies import Army, Regiment
from hegemon_engine.model.base import NationId
from hegemon_engine.model.battle import Choice
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.edicts import Conclude, Edict
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.model.mods import Claim
from hegemon_engine.model.orders import Order
from hegemon_engine.model.research import Source
from hegemon_engine.rules.active_effects import heritage_of
from hegemon_engine.rules.diplomacy import people_of, stance_between
from hegemon_engine.rules.garrisons import Posting
from hegemon_engine.rules.loyalty import Allegiance
from hegemon_engine.rules.supply import Upkeep
from hegemon_engine.ruleset.bonuses import Bonuses, bonuses_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.survey import Survey
from hegemon_engine.view import View
from hegemon_engine.world import World

Views = Callable[[NationId], View]
"""Of the world as the turn opened."""


@dataclass(slots=True)
class Turn:
    world: World
    """A private copy, changed in place."""
    opening: World
    """As the turn began. It is never changed."""
    rules: Ruleset
    dice: Dice
    orders: dict[NationId, tuple[Order, ...]]
    """Once they are carried out, only those that were accepted."""
    events: list[Event] = field(default_factory=list)
    choices: Iterator[Choice] | None = None
    """The strikes not yet played of battles commanded by hand. With None, every battle finishes itself."""
    commanded: list[Army] = field(default_factory=list)
    """The armies that had commanders once orders were given."""
    postings: dict[Tile, Posting] = field(default_factory=dict)
    """Where each city's troops stood once orders were given."""
    upkeep: dict[NationId, Upkeep] = field(default_factory=dict)
    """What each nation's troops were due at the same moment."""
    insight: dict[NationId, Milli] = field(default_factory=dict)
    """The chance of a breakthrough, for each nation that has cities."""
    rising: set[Tile] = field(default_factory=set)
    """Cities whose health has just sunk to revolt."""
    captured: set[Tile] = field(default_factory=set)
    """Cities that changed hands this turn. They yield nothing to either side."""
    crews: list[Army] = field(default_factory=list)
    """Those who launched a missile this turn, and are on their way home."""
    vantages: defaultdict[NationId, set[tuple[Tile, int]]] = field(default_factory=lambda: defaultdict(set))
    """Tiles that each nation held at some moment of the turn, and how far it saw from them."""
    receipts: list[tuple[NationId, str, Milli]] = field(default_factory=list)
    """Goods on their way, which arrive once this turn's spending is over."""
    contingents: list[tuple[NationId, Tile, tuple[Regiment, ...]]] = field(default_factory=list)
    """Vassals' troops, who join their overlord once its own orders have numbered its new armies."""
    lessons: list[tuple[NationId, str, Source]] = field(default_factory=list)
    maps: list[tuple[NationId, NationId]] = field(default_factory=list)
    """Technologies, and givers' maps, which arrive at the end of the turn."""
    stormed: dict[Tile, NationId] = field(default_factory=dict)
    """Who held each city that has been taken by force."""
    allegiances: dict[Tile, Allegiance] = field(default_factory=dict)
    """How each city stood toward its owner once orders were given."""
    sway: Counter[tuple[NationId, Tile]] = field(default_factory=Counter)
    repute: Counter[NationId] = field(default_factory=Counter)
    """Changes of loyalty and of reputation, each applied as one sum."""
    edicts: tuple[Edict, ...] = ()
    claims: list[Claim] = field(default_factory=list)
    """The victories that mods have given."""
    surveyed: Survey | None = None

    @property
    def opening_survey(self) -> Survey:
        self.surveyed = self.surveyed or Survey(self.opening, self.rules)
        return self.surveyed

    @property
    def turns_left(self) -> int:
        """After this one."""
        return 0 if Conclude() in self.edicts else self.world.terms.last_turn - self.number

    @property
    def gifts_score_nothing(self) -> bool:
        return bool(self.rules.deals and self.turns_left < self.rules.deals.last_turns)

    def shelter(self, *nations: NationId) -> int:
        """The last turn in which any of them is sheltered; 0 if none is."""
        return max(self.world.nations[nation].sheltered for nation in nations)

    def banner(self, nation: NationId) -> str:
        """What dice know a nation by."""
        return self.world.nations[nation].civilization

    def people(self, nation: NationId) -> str:
        return people_of(self.rules, self.world.standings.get(nation))

    def send(self, payer: NationId, receiver: NationId, goods: Iterable[tuple[str, Milli]]) -> None:
        for good, amount in goods:
            self.world.nations[payer].stocks[good] -= amount
            self.receipts.append((receiver, good, amount))

    @property
    def number(self) -> int:
        return self.world.turn

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def fail(self, nation: NationId, reason: str) -> None:
        self.tell(OrderFailed(reason, to=(nation,)))

    def adopt(self, view: View) -> None:
        """Make the changes that rules made to a nation's own affairs, in its view, true of the world."""
        self.world.nations[view.nation.id] = view.nation
        self.world.cities |= view.cities

    def stance(self, a: NationId, b: NationId) -> Stance:
        return stance_between(self.world.relations, self.number, a, b)

    def bonuses(self, nation: NationId, city: Tile | None = None) -> Bonuses:
        """What is in force for a nation as a whole, or in one of its cities."""
        heritage = heritage_of(self.rules, self.world.nations[nation], self.world.cities_of(nation).values())
        return bonuses_of(self.rules, heritage, frozenset(() if city is None else self.world.cities[city].buildings))
