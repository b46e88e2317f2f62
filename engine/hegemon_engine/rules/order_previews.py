"""What an accepted order will cost, when it will be done, and what the player may not have thought of."""

from dataclasses import dataclass, field, replace

from hegemon_engine.core.numbers import UNIT, Milli, divide_up, figure, listing
from hegemon_engine.model.armies import Army, Disband, March, Patrol, Pillage, Pursue, SetPlan, Strike, TaskOrder
from hegemon_engine.model.cities import City, Rename, SetFocus, SetJobs
from hegemon_engine.model.diplomacy import DiplomaticOrder
from hegemon_engine.model.loyalty import Aid, Bribe, Court, CourtingOrder, Propaganda
from hegemon_engine.model.nations import ChangeGovernment, Launch, SetPolicy, SetRates
from hegemon_engine.model.orders import Order
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.razing import Raze
from hegemon_engine.model.recruiting import Commission, Rally, SetArmoury
from hegemon_engine.model.research import Research
from hegemon_engine.model.settlers import Found, Improve, Join
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Decree
from hegemon_engine.model.transport import Board, Disembark, Sortie
from hegemon_engine.rules.active_effects import room_in
from hegemon_engine.rules.armies import enemies_at, heads
from hegemon_engine.rules.building_actions import ruin
from hegemon_engine.rules.consequences import consequences
from hegemon_engine.rules.diplomacy import points_for
from hegemon_engine.rules.forecast import CityForecast, forecast
from hegemon_engine.rules.loyalty_warnings import perils
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.production import full_cost
from hegemon_engine.rules.queues import work_needed
from hegemon_engine.rules.razing import loot_of
from hegemon_engine.rules.research import turn_known
from hegemon_engine.rules.routes import arrival
from hegemon_engine.rules.settlers import turns_of_work
from hegemon_engine.rules.war_prospects import (
    landing_prospect,
    march_prospect,
    sea_peril,
    siege_prospect,
    sortie_prospect,
)
from hegemon_engine.rules.warnings import alerts
from hegemon_engine.rules.winning_cities import holding_terms
from hegemon_engine.ruleset.cities import FOOD, GOLD, SCIENCE
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.ruleset.warfare import RazingRules
from hegemon_engine.view import View


@dataclass(frozen=True, slots=True)
class Preview:
    """What an order will cost and when it will be done, if nobody interferes."""

    cost: dict[str, Milli] = field(default_factory=dict)
    done: int | None = None
    """The turn at whose end it is done. None if it never ends, or nothing is being done toward it."""
    warning: str = ""
    odds: int | None = None
    """The percent chance of winning the battle it leads to, by what the player knows.

    For a siege, that is the forced assault; for a sortie, the chance that the enemy comes off worse; for a
    spy, that of success.
    """
    replaces: Order | None = None
    """The earlier order of this turn that it takes the place of."""
    note: str = ""
    """What else follows from it, in whole sentences. Unlike a warning, it does not put the order itself in doubt."""


def queue_dates(outlook: CityForecast) -> list[int | None]:
    """The turn in which each item of the queue is finished: exact for this turn, and at today's rate beyond it."""
    view, making = outlook.facts.view, outlook.making
    queue = outlook.facts.city.queue
    dates: list[int | None] = [view.turn] * min(len(queue), len(making.finished))
    rate, missing = outlook.output.net[view.rules.cities.work].total, -making.progress
    for key in queue[len(dates) :]:
        missing += work_needed(outlook.facts, outlook.output, key)
        dates.append(None if making.waiting or rate <= 0 else view.turn + max(1, divide_up(missing, rate)))
    return dates


def preview(before: View, after: View, order: Order) -> Preview:
    """Given the nation's affairs just before and just after the order."""
    stocks = before.nation.stocks
    cost = {key: spent for key, held in after.nation.stocks.items() if (spent := stocks[key] - held) > 0}
    match order:
        case Build():
            return _queue_preview(after, order)
        case Research():
            return Preview(done=turn_known(after, order.goal, forecast(after).science.total))
        case Disband():
            return Preview(done=after.turn, warning=_disbanding_loss(before, before.armies[order.army]))
        case TaskOrder():
            seen = _task_preview(after, after.armies[order.army], order)
            notes = _city_left(before, after, before.armies[order.army]), _holding(after, order, seen)
            return replace(seen, note=" ".join(filter(None, notes)))
        case Buy() | Commission():
            return Preview(cost, after.turn, _levy(before, after, order) if isinstance(order, Buy) else ruin(after))
        case Raze() if after.rules.razing:
            return _razing_preview(after, after.rules.razing, after.cities[order.city])
        case DiplomaticOrder():
            return _diplomatic_preview(after, order)
        case Spy():
            return _spy_preview(after, order, cost)
        case CourtingOrder():
            return _courting_preview(after, order, cost)
        case Launch() if after.rules.space:
            arrives, last = after.turn + after.rules.space.flight, after.terms.last_turn
            late = f"It arrives too late to win: the game ends on turn {last}." if arrives > last else ""
            return Preview(done=arrives, warning=late)
        case SetJobs() | SetFocus() | SetRates() | SetPolicy() | ChangeGovernment():
            known = alerts(before, forecast(before))
            fresh = [alert for alert in alerts(after, forecast(after)) if alert not in known]
            warnings = [*_interregnum(after, order), *(alert.text for alert in fresh[:1])]
            return Preview(done=after.turn, warning=" ".join(warnings))
    return Preview(cost, None if isinstance(order, Rename | Rally | SetArmoury | SetPlan) else after.turn)


def _razing_preview(view: View, law: RazingRules, city: City) -> Preview:
    shame = -points_for(view.rules, "razing")
    warning = f"{city.name} and its {city.people:,} people will be gone for good"
    warning += f", which costs you {shame} reputation." if shame > 0 else "."
    loot = loot_of(law, city)
    return Preview(done=view.turn, warning=warning, note=f"It yields about {figure(loot)} gold." if loot else "")


def _diplomatic_preview(view: View, order: DiplomaticOrder) -> Preview:
    remarks = list(consequences(view, order))
    warning, note = (" ".join(each.text for each in remarks if each.grave is grave) for grave in (True, False))
    return Preview(done=view.turn + isinstance(order, Decree), warning=warning, note=note)


def _courting_preview(view: View, order: CourtingOrder, cost: dict[str, Milli]) -> Preview:
    rules, done, note = view.rules, view.turn, ""
    match order:
        case Bribe() if rules.loyalty:
            note = f"It adds {rules.loyalty.bribe} loyalty."
        case Propaganda() if rules.loyalty:
            done, note = view.nation.propaganda[order.city], f"It adds {rules.loyalty.propaganda} loyalty a turn."
        case Court() if rules.nobles:
            note = f"It sways the family toward you by {rules.nobles.gift}."
        case Aid() if rules.quests:
            note = f"It adds {rules.quests.reward} loyalty, shared with any who also help."
    return Preview(cost, done, note=note)


def _spy_preview(view: View, order: Spy, cost: dict[str, Milli]) -> Preview:
    chance, shame = dict(view.nation.missions)[order], -points_for(view.rules, "spying")
    warning = f"A spy who fails is caught, which costs you {shame} reputation." if chance < 100 and shame > 0 else ""
    law = view.rules.deals if order.mission is Mission.STEAL else None
    note = f"A stolen technology still costs {law.study}% of its science." if law else ""
    return Preview(cost, view.turn, warning, chance, note=note)


def _city_left(before: View, after: View, army: Army) -> str:
    """What becomes of a city that the army was holding."""
    if after.land.owner[army.tile] != after.nation.id or not (found := list(perils(after))):
        return ""
    known = set(perils(before))
    return next((peril.text for peril in found if peril not in known), "")


def _interregnum(view: View, order: Order) -> list[str]:
    if not isinstance(order, ChangeGovernment) or view.nation.government == order.government:
        return []
    return [f"This turn is spent in {view.rules.governments[view.nation.government].name}."]


def _levy(before: View, after: View, order: Buy) -> str:
    """Bought troops come out of the people."""
    city = before.cities[order.city]
    if (taken := city.people - after.cities[order.city].people) <= 0:
        return ""
    was, now = (forecast(view).cities[order.city].output.net for view in (before, after))
    yields = (key for key in (FOOD, before.rules.cities.work, GOLD, SCIENCE) if key in was and key in now)
    falls = {key: was[key].total - now[key].total for key in yields}
    less = listing(f"{figure(fall)} {key}" for key, fall in falls.items() if fall >= UNIT // 10)
    cut = f", which cuts its output by {less} a turn" if less else ""
    return f"It takes {taken:,} of {city.name}'s {city.people:,} people{cut}."


def _disbanding_loss(view: View, army: Army) -> str:
    if not (city := view.cities.get(army.tile)):
        return "Outside your cities, its people are lost."
    room = room_in(view, city)
    return (
        f"{city.name} has room for {room:,} of its people. The rest are lost." if room < heads(army.regiments) else ""
    )


def _queue_preview(view: View, order: Build) -> Preview:
    if not order.items:
        return Preview()
    outlook, cost = forecast(view).cities[order.city], dict[str, Milli]()
    for key in order.items:
        for resource, amount in full_cost(view, key, outlook.facts.city).items():
            cost[resource] = cost.get(resource, 0) + amount
    making = outlook.making
    waits = making.waiting and not making.governors_choice
    warning = f"{view.rules.items[making.queue[0]].name} waits for {making.waiting}." if waits else ""
    return Preview(cost, queue_dates(outlook)[-1], warning)


def _holding(view: View, order: TaskOrder, seen: Preview) -> str:
    if isinstance(order, March | Besiege | Disembark) and seen.odds != 0 and enemies_at(view, order.tile):
        return holding_terms(view, order.tile)
    return ""


def _task_preview(view: View, army: Army, order: TaskOrder) -> Preview:
    match order:
        case March() | Pursue():
            return Preview({}, *march_prospect(view, army, order.tile))
        case Besiege() if view.rules.siege:
            return Preview({}, *siege_prospect(view, view.rules.siege, army, order.tile))
        case Disembark():
            return Preview({}, *landing_prospect(view, army, order.tile))
        case Sortie():
            return Preview({}, *sortie_prospect(view, order.tile))
        case Pillage():
            return Preview(done=arrival(view, army), odds=odds(view, army, order.tile))
        case Board() if army.aboard is None:
            return Preview(done=max(arrival(view, army), arrival(view, view.armies[order.fleet])))
        case Patrol():
            return Preview(warning=sea_peril(view, army), odds=odds(view, army, order.tile))
        case Found() | Join() | Board() | Strike():
            return Preview(done=arrival(view, army))
        case Improve():
            return Preview(done=arrival(view, army) + turns_of_work(view, army, order.tile, order.improvement) - 1)
    return Preview()
