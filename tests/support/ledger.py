"""The books of one turn: every stock, head and plot that a nation gains or loses must be explained by a stated rule.

A new rule is one line in `EVENT_RULES`, or in `ORDER_RULES` if an order does it unreported.
Rations and wages are part of a nation's `Accounts`.

The free peoples keep no stocks, but their cities' people, garrisons and land are followed.
"""

import re
from collections import Counter, defaultdict

from msgspec.structs import replace

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.numbers import UNIT, divide_up
from hegemon_engine.model.armies import Disband, LostAtSea, Pillaged, Task
from hegemon_engine.model.base import FREE, NOBODY
from hegemon_engine.model.battle import Battle, BountyPaid, CityCaptured, CitySacked, NuclearStrike
from hegemon_engine.model.captives import CaptivesReturned, CaptivesTaken
from hegemon_engine.model.cities import Accounts, Suffered, TroopsUnsupported
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.model.deals import DealMade, Paid
from hegemon_engine.model.edicts import Admitted
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.model.incidents import Decide, IncidentEnded
from hegemon_engine.model.loyalty import Aid, Bribe, CityWentOver, Court, Propaganda
from hegemon_engine.model.production import Built, Buy
from hegemon_engine.model.razing import CityRazed
from hegemon_engine.model.recruiting import Commission, Refill, Refilled, Upgrade
from hegemon_engine.model.revolts import BrokeAway, NationFell, RevoltEnded, StartedOver
from hegemon_engine.model.settlers import CityFounded, Gather, PeopleSettled, WorkDone
from hegemon_engine.model.sieges import Besieged
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import DecreeObeyed
from hegemon_engine.model.supply import Attrition
from hegemon_engine.rules.armies import heads
from hegemon_engine.rules.commanders import grounds_of, next_fortification
from hegemon_engine.rules.courting import price_in
from hegemon_engine.rules.draft import replay
from hegemon_engine.rules.incidents import reckoned
from hegemon_engine.rules.production import materials, price
from hegemon_engine.rules.recruiting import refill_cost, upgrade_cost
from hegemon_engine.rules.spies import price_of
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.diplomacy import settle_affairs
from hegemon_engine.systems.fog import view_for

HEADS = ("people", "troops")


def holdings(world):
    """Each nation's stocks, the people in its cities, its captives, and its troops with their wounded."""
    held = Counter()
    for nation in world.players():
        held.update({(nation.id, key): amount for key, amount in nation.stocks.items()})
        held[nation.id, "people"] = sum(city.people for city in world.cities_of(nation.id).values())
        held[nation.id, "captives"] = sum(nation.captives.values())
        held[nation.id, "troops"] = sum(heads(army.regiments) for army in nation.armies.values())
    return held


def _garrison(world, tile):
    """Barbarians who are passing through are no part of it."""
    armies = world.nations[FREE].armies.values()
    return sum(heads(army.regiments) for army in armies if army.tile == tile and army.task is Task.FORTIFY)


class Books:
    """What each nation should hold, as the rules are entered one by one."""

    def __init__(self, rules, before, after):
        self.rules, self.before, self.after = rules, before, after
        self.due = holdings(before)
        self.cities = dict(before.cities)
        """As the turn's orders, battles and captives have left them."""
        self.owners = defaultdict(set)
        """Who may have come to own each tile."""
        self.unnamed_dead = None
        """Those who died with no word of whose they were. Heads are then counted for all nations together."""
        self.blasted = set()
        self.garrisons = {tile: _garrison(before, tile) for tile in before.cities_of(FREE)}
        self.shared_dead = Counter()
        """Of a garrison that fought beside barbarians, or whoever took it over: the dead who may have been theirs."""
        self.disturbed = set()
        """Where there has been a battle or a siege."""
        self.widened = set()
        """The cities that changed hands, and may claim more land."""
        self.marched = False
        """Whether the turn's diplomacy, which comes before all else, is over."""

    def add(self, nation, **changes):
        if nation != FREE:
            self.due.update({(nation, key): amount for key, amount in changes.items()})

    def reset(self, nation, **amounts):
        for key, amount in amounts.items():
            self.due[nation, key] = amount

    def enlist(self, nation, people):
        self.add(nation, people=-people * self.rules.cities.levies, troops=people)

    def pay(self, nation, cost):
        self.add(nation, **{key: -amount for key, amount in cost.items()})

    def settle(self, tile, people):
        """Before a city can change hands, so that the right number go with it."""
        self.cities[tile] = city = replace(self.cities[tile], people=self.cities[tile].people + people)
        self.add(city.owner, people=people)

    def hand_over(self, city, loser, taker):
        self.add(loser, people=-city.people)
        self.add(taker, people=city.people)
        for tile in city.land:
            self.owners[tile].add(taker)
        self.cities[city.tile] = replace(city, owner=taker)
        if taker == FREE:
            self.garrisons[city.tile] = 0
        if self.rules.free_cities:
            self.widened.add(city.tile)
            self.claim(taker, city.tile, self.rules.cities.radius)

    def send(self, payer, receiver, goods):
        for good, amount in goods:
            self.add(payer, **{good: -amount})
            self.add(receiver, **{good: amount})

    def thin(self, tile, dead):
        """A free city's garrison."""
        self.disturbed.add(tile)
        if tile in self.garrisons:
            self.garrisons[tile] -= dead

    def claim(self, nation, centre, radius):
        for tile in self.before.grid.within(centre, radius):
            if self.before.land.owner[tile] == NOBODY or NOBODY in self.owners[tile]:
                self.owners[tile].add(nation)

    def found(self, nation, tile):
        self.cities[tile] = self.after.cities[tile]
        self.claim(nation, tile, self.rules.cities.radius)


def _captured(books, event):
    books.hand_over(books.cities[event.city], event.loser, event.taker)
    books.garrisons.pop(event.city, None)
    books.add(event.loser, gold=-event.plunder)
    books.add(event.taker, gold=event.plunder)


def _razed(books, event):
    """In the dark, those who knew the city are told apart, and of no figures."""
    if event.people:
        books.add(event.nation, people=-event.people, gold=event.loot)
        city = books.cities.pop(event.city)
        for tile in city.land:
            books.owners[tile].add(NOBODY)


def _went_over(books, event):
    """A free city's garrison goes with it."""
    books.hand_over((books.after.cities if books.marched else books.cities)[event.city], event.loser, event.taker)
    if event.loser == FREE:
        books.add(event.taker, troops=books.garrisons.pop(event.city))
        books.shared_dead[event.taker, "troops"] += books.shared_dead[event.city]


def _besieged(books, event):
    books.thin(event.city, dict(event.starved).get(FREE, 0))
    for nation, dead in event.starved:
        books.add(nation, troops=-dead)


def _raided(books, event):
    """Every other cause is in the owner's `Accounts`."""
    if event.cause == "marauders":
        books.settle(event.city, -event.deaths)


def _obeyed(books, event):
    books.add(event.decree.nation, troops=-event.soldiers)
    books.add(event.overlord, troops=event.soldiers)


def _fought(books, event):
    for side in event.sides:
        if side.nation == FREE and sum(dict(side.troops).values()) > books.garrisons.get(event.tile, 0):
            books.shared_dead[event.tile] += side.killed + side.abandoned
    books.thin(event.tile, sum(side.killed + side.abandoned for side in event.sides if side.nation == FREE))
    for side in event.sides:
        books.add(side.nation, troops=-side.killed - side.abandoned, people=-side.militia_killed)
        near = sorted(books.cities, key=lambda tile: books.before.grid.distance(tile, event.tile))
        if side.militia_killed:
            town = next(books.cities[tile] for tile in near if books.cities[tile].owner == side.nation)
            books.cities[town.tile] = replace(town, people=town.people - side.militia_killed)


def _enslaved(books, event):
    """They are told of after the capture, so they are taken from the captor's new city."""
    books.settle(event.city, -event.people)
    books.add(event.captor, captives=event.people)


def _returned(books, event):
    books.add(event.host, people=event.people)
    theirs = [tile for tile, city in books.cities.items() if city.owner == event.host]
    if books.before.cities.keys().isdisjoint(theirs):
        books.enlist(event.host, event.people)  # Its only city is new, and they were taken for its founders.
    books.add(event.captor, captives=-event.people, gold=event.ransom)
    books.add(event.nation, gold=-event.ransom)


def _founded(books, event):
    books.found(event.nation, event.city)
    books.enlist(event.nation, -books.after.cities[event.city].people)


def _struck(books, event):
    blast = set() if event.stopped else set(books.before.grid.within(event.tile, 1))
    free = sum(
        heads(army.regiments)
        for army in books.before.nations[FREE].armies.values()
        if army.tile in blast - books.blasted
    )
    victims = {*event.to, FREE} - {event.nation}
    townsfolk = {
        tile: city.people // 2 for tile, city in books.cities.items() if tile in blast and city.owner in victims
    }
    for tile, dead in townsfolk.items():
        books.settle(tile, -dead)
    books.blasted |= blast
    books.garrisons |= dict.fromkeys(blast & books.garrisons.keys(), 0)
    books.unnamed_dead = (books.unnamed_dead or 0) + event.deaths - free - sum(townsfolk.values())


def _scattered(books, event):
    if crew := re.match(r"No city had room for ([\d,]+) of a missile's crew", event.reason):
        books.add(*event.to, troops=-int(crew[1].replace(",", "")))


def _fell(books, event):
    """Its armies are lost, and its outposts' land is nobody's."""
    books.reset(event.nation, troops=0)
    for tile, owner in enumerate(books.before.land.owner):
        if owner == event.nation:
            books.owners[tile].add(NOBODY)


def _started_over(books, event):
    rules, nation = books.rules, books.after.nations[event.nation]
    gifts = rules.biomes[nation.biome].stocks if nation.biome else {}
    stocks = {key: (rules.start.stocks.get(key, 0) + gifts.get(key, 0)) * UNIT for key in rules.stocks}
    books.reset(nation.id, people=rules.start.people, troops=sum(rules.start.troops.values()), **stocks)
    books.found(nation.id, nation.capital)


def _admitted(books, event):
    """Any nation's start, and of each thing no more than the fullest grant."""
    _started_over(books, event)
    law, held = books.rules.latecomers, holdings(books.after)
    step = {key: amount * UNIT for key, amount in law.stocks.items()}
    for key, amount in (step | {"people": law.people, "troops": law.settlers + law.soldiers}).items():
        granted = held[event.nation, key] - books.due[event.nation, key]
        books.add(event.nation, **{key: max(0, min(granted, law.most_steps * amount))})


def _outpost(books, event):
    if radius := books.rules.improvements[event.improvement].claims:
        books.claim(*event.to, event.tile, radius)


EVENT_RULES = {
    Accounts: lambda books, e: books.add(*e.to, people=e.born - e.died, **e.stocks),
    Built: lambda books, e: books.enlist(*e.to, getattr(books.rules.items.get(e.item), "size", 0)),
    PeopleSettled: lambda books, e: books.enlist(*e.to, -e.people),
    TroopsUnsupported: lambda books, e: books.add(*e.to, troops=-e.soldiers),
    LostAtSea: lambda books, e: books.add(*e.to, troops=-e.soldiers),
    Attrition: lambda books, e: books.add(*e.to, troops=-e.soldiers),
    Refilled: lambda books, e: books.enlist(*e.to, e.soldiers),
    Besieged: _besieged,
    Suffered: _raided,
    Paid: lambda books, e: books.send(e.payer, e.receiver, e.goods),
    DealMade: lambda books, e: books.send(e.nation, e.other, e.deal.give.goods),
    DecreeObeyed: _obeyed,
    CityWentOver: _went_over,
    IncidentEnded: lambda books, e: books.add(*e.to, people=e.people, troops=e.soldiers, **e.stocks),
    Pillaged: lambda books, e: books.add(e.nation, gold=e.gold),
    Battle: _fought,
    CaptivesTaken: _enslaved,
    CaptivesReturned: _returned,
    BountyPaid: lambda books, e: books.add(*e.to, gold=e.gold),
    CitySacked: lambda books, e: books.add(*e.to, gold=-e.plunder),
    RevoltEnded: lambda books, e: books.add(*e.to, people=-e.deaths),
    BrokeAway: lambda books, e: books.hand_over(books.after.cities[e.city], e.nation, FREE),
    CityCaptured: _captured,
    CityRazed: _razed,
    CityFounded: _founded,
    WorkDone: _outpost,
    NuclearStrike: _struck,
    OrderFailed: _scattered,
    NationFell: _fell,
    StartedOver: _started_over,
    Admitted: _admitted,
}


def _bought(books, view, order, events):
    city = view.cities[order.city]
    cost = Counter({} if order.item in books.rules.wonders else materials(view, order.item, city))
    cost["gold"] += price(view, city, order.item)
    books.pay(view.nation.id, cost)


def _printed(item):
    return {key: amount * UNIT for key, amount in item.cost.items()}


def _next_tier(view, order):
    return view.rules.fortifications[next_fortification(view.rules, grounds_of(view, view.armies[order.army]))]


def _courting(view, order):
    city = (view.cities | view.foreign_cities)[order.city]
    return {"gold": price_in(view, view.rules.loyalty, city)}


def _chosen(view, order):
    dilemma = view.nation.dilemma
    return reckoned(view.rules, dilemma, view.rules.incidents[dilemma.incident].options[order.option].cost)


def _paying(cost):
    return lambda books, view, order, events: books.pay(view.nation.id, cost(view, order))


def _disbanded(books, view, order, events):
    """Those who do not settle are lost."""
    books.add(view.nation.id, troops=sum(each.people for each in events) - heads(view.armies[order.army].regiments))


ORDER_RULES = {
    Gather: lambda books, view, order, events: books.enlist(view.nation.id, order.people),
    Buy: _bought,
    Disband: _disbanded,
    Refill: _paying(lambda view, order: refill_cost(view, view.armies[order.army])),
    Upgrade: _paying(lambda view, order: upgrade_cost(view, view.armies[order.army])),
    Appoint: _paying(lambda view, _: {"gold": 0 if view.nation.reserve else view.rules.commanders.cost * UNIT}),
    Entrench: _paying(lambda view, order: _printed(_next_tier(view, order))),
    Commission: _paying(lambda view, order: _printed(view.rules.items[order.item])),
    **dict.fromkeys((Bribe, Propaganda, Court), _paying(_courting)),
    Aid: _paying(lambda view, order: {view.quests[order.city].good: view.quests[order.city].amount * UNIT}),
    Spy: _paying(lambda view, order: {"gold": price_of(view, view.rules.spies, order.mission)}),
    Decide: _paying(_chosen),
}
"""Each is given the view just before the order, and the events that the order alone caused."""


def unexplained(rules, before, orders, after, events):
    """Whatever changed in a turn by no stated rule, in words. Empty if the books balance."""
    books, given = Books(rules, before, after), {nation: tuple(sheet) for nation, sheet in orders.items()}
    settle_affairs(dawn := Turn(before.copy(), before, rules, Dice(before.secret, before.turn), given))
    _enter(books, events[: len(dawn.events)])
    books.marched = True
    for nation in before.players():
        view = replace(view_for(dawn.world, nation.id, rules), relations=before.relations)
        for order in dawn.orders.get(nation.id, ()):
            draft, refused = replay(view, [order], dues_paid=True)
            if not refused and type(order) in ORDER_RULES:
                ORDER_RULES[type(order)](books, view, order, draft.events)
            view = draft.view
        books.cities |= view.cities
    _enter(books, events[len(dawn.events) :])
    return [*_miscounts(books, events), *_stray_plots(books), *_free_cities(books)]


def _enter(books, events):
    for event in events:
        if type(event) in EVENT_RULES:
            EVENT_RULES[type(event)](books, event)


def _free_cities(books):
    """They do not grow. One newly free raises a whole garrison, and others make good a share in a quiet turn."""
    law, label = books.rules.free_cities, books.before.grid.label
    occupied = {army.tile for army in books.after.armies() if army.owner != FREE}
    for tile in (books.garrisons.keys() & books.after.cities.keys()) - books.blasted:
        people, due = books.after.cities[tile].people, books.garrisons[tile]
        if error := people - books.cities[tile].people:
            yield f"the free city at {label(tile)}: people {error:+}"
        new = books.after.cities[tile].taken == books.before.turn
        if law and tile not in occupied and (new or tile not in books.disturbed):
            full = divide_up(people * law.garrison, UNIT)
            due = max(due, min(full, due + (full if new else divide_up(full * law.recovery, 100))))
        if not 0 <= (error := _garrison(books.after, tile) - due) <= books.shared_dead[tile]:
            yield f"the free city at {label(tile)}: troops {error:+}"


def _miscounts(books, events):
    errors = holdings(books.after)
    errors.subtract(books.due)
    if books.unnamed_dead is not None:
        error = sum(errors.pop(key) for key in list(errors) if key[1] in HEADS) + books.unnamed_dead
        # A fall writes off the nation's troops, among whom some of the dead may already be counted.
        written_off = any(isinstance(event, NationFell) for event in events) and 0 < error <= books.unnamed_dead
        errors["all", "heads"] = 0 if written_off else error
    wrong = {key: error for key, error in errors.items() if not 0 <= error <= books.shared_dead[key]}
    return [f"nation {nation}: {key} {error:+}" for (nation, key), error in wrong.items()]


def _stray_plots(books):
    before, after, label = books.before, books.after, books.before.grid.label
    for tile, (was, now) in enumerate(zip(before.land.owner, after.land.owner, strict=True)):
        if now != was and now not in books.owners[tile]:
            yield f"{label(tile)} passed from {was} to {now}"
    for tile in books.cities.keys() ^ after.cities.keys():
        yield f"a city came or went at {label(tile)}"
    for tile in before.cities.keys() & after.cities.keys():
        was, now = set(before.cities[tile].land), set(after.cities[tile].land)
        if was - now or (now - was and tile not in books.widened):
            yield f"the plots of {label(tile)} changed"
