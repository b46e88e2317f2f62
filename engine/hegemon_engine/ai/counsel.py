"""The table that the advisers sit at: the orders so far, and what may still be touched."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from hegemon_engine.ai.advice import Advice, Topic
from hegemon_engine.ai.articles import with_article
from hegemon_engine.ai.off_limits import breaks_faith, overrules
from hegemon_engine.ai.skill_levels import Talent
from hegemon_engine.ai.strength import GUARD, enemies
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, milli
from hegemon_engine.model.armies import Army, ArmyId, Merge, Split, Task, TaskOrder
from hegemon_engine.model.base import FREE, NOBODY, NationId, Refusal
from hegemon_engine.model.cities import City
from hegemon_engine.model.deals import Deal, Pledge, Propose
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Build
from hegemon_engine.model.subjects import Sue
from hegemon_engine.rules.ambitions import gained
from hegemon_engine.rules.city_facts import CityFacts, facts_of
from hegemon_engine.rules.draft import Draft, add
from hegemon_engine.rules.garrisons import postings_of
from hegemon_engine.rules.loyalty import holding_force, loyalty_in
from hegemon_engine.rules.mail import breaks_off_talks
from hegemon_engine.rules.output import support_due
from hegemon_engine.rules.pace import paced
from hegemon_engine.rules.supply import Upkeep, upkeep_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.nations import Temper
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.view import View

_REMINDER = 5
"""A player hears of a matter that can wait once in this many turns."""
_ROUSED = 75
"""A master at war has at least this much aggression, however mild in peace."""
_FRONT = 6
_NEWS = 2
"""A technology is news until this many more have been learnt."""


class Counsel:
    """Advisers speak in turn. Whatever the player or an earlier adviser has settled this turn stays settled."""

    def __init__(self, draft: Draft, talent: Talent, *, ruling: bool, faithful: bool = False) -> None:
        self.draft, self.view, self.talent = draft, draft.view, talent
        self.ruling = ruling
        """The nation is the planner's own, so it may undo standing orders and start wars."""
        self.faithful = faithful
        """It rules for an absent player, so it starts no war and keeps their treaties."""
        self.temper = draft.view.rules.civilizations[draft.view.nation.civilization].temper if ruling else Temper()
        self.matters: list[tuple[Topic, Advice]] = []
        self.postings = postings_of(draft.view)
        self.enemies = enemies(draft.view)
        if ruling and talent.mastery and self.enemies:
            self.temper = replace(self.temper, aggression=max(_ROUSED, self.temper.aggression))
        self.engaged: set[ArmyId] = set()
        """The armies that have their part for this turn."""
        self.saving: Milli = 0
        """Gold that an adviser is putting by for a later turn."""
        self._settled: set[object] = set()
        self._facts: dict[Tile, CityFacts] = {}
        self._note(draft.orders)

    @cached_property
    def front(self) -> set[Tile]:
        """The nation's cities that lie near an enemy's."""
        view, foes = self.view, self.enemies
        theirs = [tile for tile, city in view.foreign_cities.items() if city.owner in foes]
        return {own for own in view.cities if view.grid.near(own, _FRONT, theirs)}

    @cached_property
    def restless(self) -> dict[Tile, int]:
        """The cities that would not stay of their own will, and the soldiers that each needs."""
        view, law, needs = self.view, self.view.rules.loyalty, {}
        for tile, city in view.cities.items():
            if law and tile != view.nation.capital:
                wooed = any(each.hint == "ahead" for each in view.suitors.get(tile, ()))
                if city.leaning not in (None, FREE) or (wooed and loyalty_in(view, city) >= 0):
                    needs[tile] = max(GUARD, holding_force(law, city.people))
                elif city.leaning is not None or loyalty_in(view, city) < law.devoted:
                    needs[tile] = GUARD
        return needs

    @cached_property
    def _ambitions(self) -> set[Measure]:
        view, rules = self.view, self.view.rules
        return {
            rules.ambitions[each.ambition].measure
            for each in view.challenges
            if view.nation.id in each.entrants
            and each.best <= 2 * gained(rules, view.nation, view.cities.values(), each.ambition) + 1
        }

    def chases(self, measure: Measure) -> bool:
        """Whether an ambition of the age is measured so, and the nation has about half of what the leader has."""
        return self.talent.foresight and measure in self._ambitions

    @cached_property
    def upkeep(self) -> Upkeep:
        return upkeep_of(self.view)

    @cached_property
    def tide_turned(self) -> bool:
        """Whether a war or a treaty of the nation's is news."""
        view = self.view
        return any(view.nation.id in each.nations and 0 <= view.turn - each.since <= 1 for each in view.relations)

    def foes(self) -> set[NationId]:
        """The enemies to press: all but those who have agreed to stop, or been offered peace at no price.

        A master presses on until they agree.
        """
        if not self.enemies:
            return set()
        theirs = [offer for offer in self.view.proposals if offer.receiver == self.view.nation.id]
        spared = {order.nation for order in self.draft.orders if isinstance(order, Sue)}
        for other, deal in self._offers().items():
            hopeful = deal.take == Pledge() and not (self.ruling and self.talent.mastery)
            if hopeful or any(each.sender == other and each.deal.answers(deal) for each in theirs):
                spared.add(other)
        return self.enemies - spared

    def _offers(self) -> dict[NationId, Deal]:
        standing = {each.receiver: each.deal for each in self.view.proposals if each.sender == self.view.nation.id}
        return standing | {order.nation: order.deal for order in self.draft.orders if isinstance(order, Propose)}

    def in_hand(self, good: str) -> Milli:
        """The stock, less what has been offered in deals, which are settled before anything is bought."""
        promised = (amount for deal in self._offers().values() for key, amount in deal.give.goods if key == good)
        return self.view.nation.stocks[good] - sum(promised)

    def is_open(self, order: Order) -> bool:
        return order.slot not in self._settled

    def leave(self, order: Order) -> None:
        """Keep later advisers from giving any order in this one's place."""
        self._settled.add(order.slot)

    def _note(self, orders: tuple[Order, ...]) -> None:
        for order in orders:
            if (slot := order.slot) is not None:
                self._settled.add(slot)
            if isinstance(order, (TaskOrder, Split, Merge)):
                self.engaged.add(order.army)
            if isinstance(order, Merge):
                self.engaged.add(order.into)

    def propose(
        self,
        topic: Topic,
        title: str,
        reason: str,
        *orders: Order,
        city: Tile | None = None,
        army: ArmyId | None = None,
    ) -> bool:
        """Put a matter forward, unless any of its orders is refused or would undo another."""
        draft = self.draft
        for order in orders:
            taken = order.slot in self._settled and not (
                self.ruling and not self.faithful and breaks_off_talks(draft.opening, draft.orders, order)
            )
            if taken or isinstance(after := add(draft, order), Refusal):
                return False
            draft = after
        if not self.permits(topic, orders, draft.view):
            return False
        self.draft, self.view = draft, draft.view
        self._note(orders)
        self.matters.append((topic, Advice(title, reason, orders, topic.urgency, city, army)))
        return True

    def permits(self, topic: Topic, orders: Sequence[Order], after: View) -> bool:
        """Whether orders that the rules allow, and that lead to `after`, are the planner's to give."""
        if not self.ruling:
            return not overrules(self.draft, topic, orders, after)
        return not self.faithful or not any(breaks_faith(self.view, order) for order in orders)

    def queue(self, topic: Topic, city: City, reason: str, *items: str, first: Iterable[Order] = ()) -> bool:
        """Propose that a city builds these first. The work that it has gathered goes to them."""
        title = f"{city.name} could build {with_article(self.view.rules.items[items[0]])}"
        rest = () if city.governors_choice else tuple(key for key in city.queue if key not in items)
        return self.propose(topic, title, reason, *first, Build(city.tile, (*items, *rest)), city=city.tile)

    def commands(self, army: Army) -> bool:
        """A player's standing orders are theirs, but garrisons and camps abroad are only waiting to be called on."""
        if army.id in self.engaged or army.aboard is not None:
            return False
        if self.ruling or army.task is Task.HOLD:
            return True
        view, owner = self.view, self.view.land.owner[army.tile]
        abroad = bool(self.enemies) if owner == NOBODY else owner != view.nation.id
        return army.task is Task.FORTIFY and (army.tile in view.cities or abroad)

    def open_cities(self) -> list[City]:
        """The cities whose queues are left to their governors, largest first."""
        if self.view.turn % self.talent.attention:
            return []
        left = (city for city in self.view.cities.values() if city.governors_choice or not city.queue)
        untouched = (city for city in left if not city.revolt and Build(city.tile, ()).slot not in self._settled)
        return sorted(untouched, key=lambda city: -city.people)

    def queued(self) -> list[str]:
        return [key for city in self.view.cities.values() for key in city.queue]

    def is_timely(self) -> bool:
        """Whether to bring up something that can wait."""
        return self.ruling or self.view.turn % _REMINDER == 0

    def is_pressing(self) -> bool:
        """As `is_timely`, but always in war."""
        return self.is_timely() or bool(self.enemies)

    def is_mustering(self) -> bool:
        """Whether to bring up troops and free cities. In peace a player never hears of them two turns running."""
        return self.ruling or bool(self.enemies) or self.view.turn % 2 == 0

    def is_news(self, technology: str) -> bool:
        return technology in self.view.nation.technologies[-_NEWS:]

    def stage(self) -> int:
        """How much of the game has been played, as a percentage."""
        return 100 * self.view.turn // self.view.terms.last_turn

    def facts(self, city: City) -> CityFacts:
        """Gathered only for the few cities that an adviser asks about."""
        if city.tile not in self._facts:
            self._facts |= facts_of(self.view, {city.tile: self.postings[city.tile]})
        return self._facts[city.tile]

    def work_rate(self, city: City) -> Milli:
        """Roughly the work that a city can put into its queue in a turn. A whole forecast would be too slow."""
        return paced(self.view.terms, max(0, self.industry(city) - support_due(self.facts(city))))

    def industry(self, city: City) -> Milli:
        """The work of a city whose people are half farmers and half workers, before support and pace."""
        rules, facts, half = self.view.rules, self.facts(city), city.people // 2
        work = rules.cities.work
        gathered = facts.fields.gathered({key: half for key, job in rules.jobs.items() if job.harvests}, work)
        made = max(half * milli(job.yields.get(work, 0)) // UNIT for job in rules.jobs.values())
        return facts.bonuses.value(Stat.YIELD, work, gathered + made)
