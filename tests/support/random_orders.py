"""Orders of every kind, drawn at random: most make sense for the view, and some are nonsense to be refused.

A new kind of order needs one line in `MAKERS`. If generated games never accept it, let `stirring` make room for it.
"""

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model import (
    armies,
    captives,
    cities,
    commanders,
    deals,
    diplomacy,
    incidents,
    loyalty,
    nations,
    production,
    razing,
    recruiting,
    research,
    revolts,
    settlers,
    sieges,
    spies,
    subjects,
    transport,
)
from hegemon_engine.model.base import Refusal
from hegemon_engine.rules.armies import is_settler, strike_range
from hegemon_engine.rules.deals import acceptance, rejection
from hegemon_engine.rules.diplomacy import treaty_with
from hegemon_engine.rules.draft import add
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.rules.research import available
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.ruleset.warfare import Domain

NAMES = ("Ostia", "Nova Roma", "東京", "Ávila", "K12", "@everyone", "")


class Picker:
    """Draws the parts of an order. One in twenty is something that the nation has not, or that does not exist."""

    def __init__(self, view, random):
        self.view, self.rules, self.random = view, view.rules, random

    def one(self, choices, absurd):
        choices = list(choices)
        return self.random.choice(choices) if choices and self.random.random() > 0.05 else absurd

    def key(self, table):
        return self.one(table, "no_such_thing")

    def some(self, draw, most):
        return tuple(draw() for _ in range(self.random.randint(0, most)))

    def army(self, suits=lambda rules, army: True):
        return self.one((army.id for army in self.view.armies.values() if suits(self.rules, army)), 999)

    def settler(self):
        return self.army(is_settler)

    def soldiers(self, suits=lambda army: True):
        return self.army(lambda rules, army: is_soldier(rules.troops[army.regiments[0].troop]) and suits(army))

    def garrison(self, suits=lambda army: True):
        return self.soldiers(lambda army: army.tile in self.view.cities and suits(army))

    def force(self, domain):
        return self.army(lambda rules, army: domain_of(rules, army) is domain)

    def city(self, suits=lambda city: True):
        return self.one((tile for tile, city in self.view.cities.items() if suits(city)), self.anywhere())

    def nation(self, *treaties):
        others = (each for each in self.view.standings if not treaties or treaty_with(self.view, each) in treaties)
        return self.one(others, self.one(self.view.standings, 77))

    def subject(self):
        return self.one((key for key, each in self.view.standings.items() if each.serves(self.view.nation.id)), 77)

    def offer(self):
        return self.one((offer for offer in self.view.proposals if offer.receiver == self.view.nation.id), None)

    def foreign_city(self, suits=lambda city: True):
        return self.one((tile for tile, city in self.view.foreign_cities.items() if suits(city)), self.anywhere())

    def courted(self):
        return self.city() if self.random.random() < 0.3 else self.foreign_city(lambda city: city.seen)

    def amount(self):
        return self.one((1, 7 * UNIT, 40 * UNIT, 1500 * UNIT), -1)

    def rarely(self, draw, otherwise=(), chance=0.25):
        return draw() if self.random.random() < chance else otherwise

    def anywhere(self):
        return self.random.randrange(-2, self.view.grid.size + 2)

    def near(self, number, radius):
        army = self.view.armies.get(number)
        return self.one(self.view.grid.within(army.tile, radius) if army else (), self.anywhere())

    def foreigner(self, number):
        """One of the foreign armies and cities nearest to an army."""
        army, view = self.view.armies.get(number), self.view
        tiles = sorted({*view.foreign_cities, *(seen.tile for seen in view.foreign_armies)})
        nearest = sorted(tiles, key=lambda tile: view.grid.distance(army.tile, tile))[:2] if army else ()
        return self.one(nearest, self.anywhere())

    def item(self):
        known = ("", *self.view.nation.technologies)
        return self.key(key for key, item in self.rules.items.items() if item.tech in known)

    def post(self):
        share = self.random.random() < 0.5
        return cities.Post(self.key(self.rules.jobs), self.one(range(60 if share else 1500), -1), share)


def _march(pick):
    army = pick.army()
    return armies.March(army, pick.foreigner(army) if pick.random.random() < 0.5 else pick.near(army, 6))


def _split(pick):
    army = pick.view.armies.get(number := pick.army())
    troop = pick.key(regiment.troop for regiment in army.regiments) if army else "no_such_thing"
    return armies.Split(number, pick.one([pick.view.nation.next_army], 1), ((troop, pick.one(range(1, 100), 0)),))


def _merge(pick):
    army = pick.view.armies.get(number := pick.army())
    return armies.Merge(number, pick.army(lambda _, other: army and other.tile == army.tile and other is not army))


def _pillage(pick):
    view, army = pick.view, pick.view.armies.get(number := pick.soldiers())
    near = view.grid.within(army.tile, 4) if army else ()
    worked = (tile for tile in near if view.land.works[tile] and view.land.owner[tile] != view.nation.id)
    return armies.Pillage(number, pick.one(worked, pick.anywhere()))


def _plan(pick):
    first, withdraw = pick.key(["", *pick.rules.roles]), pick.one(range(0, 50, 10), 100)
    return armies.SetPlan(pick.army(), armies.Plan(first, withdraw, by_hand=pick.one([False], True)))


def _disembark(pick):
    laden = {army.aboard for army in pick.view.armies.values()}
    return transport.Disembark(fleet := pick.army(lambda _, army: army.id in laden), pick.near(fleet, 2))


def _armoury(pick):
    """Half are presets, because few kits drawn part by part can be borne."""
    kit = Kit(**{part: pick.key(["", "", *table]) for part, table in pick.rules.gear.items()})
    presets = [preset.kit for preset in pick.rules.presets.values()]
    return recruiting.SetArmoury(pick.city(), pick.one(presets, kit) if pick.random.random() < 0.5 else kit)


def _rally(pick):
    return recruiting.Rally(pick.random.choice([None, pick.city()]), pick.one([pick.near(pick.army(), 2)], None))


def _rates(pick):
    tax = pick.random.randrange(0, 101, 10)
    luxury = pick.random.randrange(0, 101 - tax, 10)
    return nations.SetRates(nations.Rates(tax, pick.one([100 - tax - luxury], -10), luxury))


def _policy(pick):
    choices = policy_choices(pick.rules)
    return nations.SetPolicy(policy := pick.key(choices), pick.key(choices.get(policy, ())))


def _pledge(pick, technologies, towns):
    return deals.Pledge(
        goods=pick.rarely(lambda: ((pick.key(pick.rules.stocks), pick.amount()),), chance=0.5),
        gold_each_turn=pick.rarely(pick.amount, 0),
        technologies=pick.rarely(lambda: (pick.key(technologies),)) if technologies else (),
        cities=pick.rarely(lambda: (pick.one(towns, pick.anywhere()),), chance=0.15),
        grants=pick.rarely(lambda: tuple(pick.random.sample(list(deals.Grant), 2))),
        submits=pick.rarely(lambda: pick.random.choice(list(subjects.Bond)), None, chance=0.03),
    )


def _proposal(pick):
    """An offer that stands is nearly always accepted."""
    if offer := pick.offer():
        return acceptance(offer)
    view, other = pick.view, pick.nation()
    at_war = treaty_with(view, other) is diplomacy.Stance.WAR
    treaty = pick.rarely(lambda: pick.random.choice(list(diplomacy.Stance)), None, chance=0.9 if at_war else 0.2)
    theirs = [tile for tile, city in view.foreign_cities.items() if city.owner == other]
    give = _pledge(pick, view.nation.technologies, view.cities)
    return deals.Propose(other, deals.Deal(treaty, give, _pledge(pick, available(pick.rules, view.nation), theirs)))


def _decree(pick):
    vassal, enemy = pick.subject(), pick.nation(diplomacy.Stance.WAR)
    goods = subjects.Decree(vassal, "goods", good=pick.key(pick.rules.stocks), amount=pick.amount())
    return pick.random.choice([goods, subjects.Decree(vassal, "army"), subjects.Decree(vassal, "war", enemy)])


def _rebel(pick):
    yoke = pick.view.nation.subjection
    return subjects.Rebel(yoke.overlord if yoke else pick.nation())


def _court(pick):
    city = (pick.view.cities | pick.view.foreign_cities).get(tile := pick.courted())
    return loyalty.Court(tile, pick.key(family.name for family in (city.families if city else ())))


def _spy(pick):
    target = pick.foreign_city(lambda city: city.seen and city.owner in pick.view.standings)
    return spies.Spy(pick.random.choice(list(Mission)), target)


MAKERS = {
    armies.March: _march,
    armies.Pursue: lambda pick: armies.Pursue(army := pick.army(), pick.foreigner(army)),
    armies.Strike: lambda pick: armies.Strike(army := pick.army(strike_range), pick.foreigner(army)),
    armies.Fortify: lambda pick: armies.Fortify(pick.army()),
    armies.Halt: lambda pick: armies.Halt(pick.army()),
    armies.Explore: lambda pick: armies.Explore(pick.army()),
    armies.Split: _split,
    armies.Merge: _merge,
    armies.Disband: lambda pick: armies.Disband(pick.army()),
    armies.Sentry: lambda pick: armies.Sentry(pick.army()),
    armies.Patrol: lambda pick: armies.Patrol(army := pick.army(), pick.near(army, 4)),
    armies.Pillage: _pillage,
    armies.SetPlan: _plan,
    sieges.Besiege: lambda pick: sieges.Besiege(pick.soldiers(), pick.one(pick.view.foreign_cities, pick.anywhere())),
    transport.Board: lambda pick: transport.Board(pick.army(), pick.force(Domain.SEA)),
    transport.Disembark: _disembark,
    transport.Sortie: lambda pick: transport.Sortie(wing := pick.force(Domain.AIR), pick.foreigner(wing)),
    recruiting.Refill: lambda pick: recruiting.Refill(pick.garrison(lambda army: army.soldiers % 100)),
    recruiting.Upgrade: lambda pick: recruiting.Upgrade(pick.garrison()),
    recruiting.SetArmoury: _armoury,
    recruiting.Rally: _rally,
    recruiting.Commission: lambda pick: recruiting.Commission(pick.city(), pick.item()),
    commanders.Appoint: lambda pick: commanders.Appoint(pick.garrison()),
    commanders.Entrench: lambda pick: commanders.Entrench(pick.soldiers(lambda army: army.commander)),
    captives.Release: lambda pick: captives.Release(pick.one(pick.view.nation.captives, pick.nation())),
    captives.Ransom: lambda pick: captives.Ransom(pick.one(pick.view.held, pick.nation())),
    settlers.Found: lambda pick: settlers.Found(army := pick.settler(), pick.near(army, 4), pick.one(NAMES, "")),
    settlers.Improve: lambda pick: settlers.Improve(
        army := pick.settler(), pick.near(army, 2), pick.key(pick.rules.improvements)
    ),
    settlers.Automate: lambda pick: settlers.Automate(pick.settler()),
    settlers.Join: lambda pick: settlers.Join(pick.settler(), pick.city()),
    settlers.Gather: lambda pick: settlers.Gather(pick.settler(), pick.one(range(1, 1500), -5)),
    production.Build: lambda pick: production.Build(pick.city(), pick.some(pick.item, 3)),
    production.Buy: lambda pick: production.Buy(pick.city(), pick.item()),
    cities.SetFocus: lambda pick: cities.SetFocus(pick.city(), pick.key(["", *pick.rules.focuses])),
    cities.SetJobs: lambda pick: cities.SetJobs(pick.city(), pick.some(pick.post, 2)),
    cities.Rename: lambda pick: cities.Rename(pick.city(), pick.one(NAMES, "x" * 30)),
    revolts.Quell: lambda pick: revolts.Quell(
        pick.city(lambda city: city.revolt), pick.random.choice(list(revolts.Remedy))
    ),
    razing.Raze: lambda pick: razing.Raze(pick.city(lambda city: city.occupied)),
    revolts.StartOver: lambda pick: revolts.StartOver(),
    research.Research: lambda pick: research.Research(pick.key(pick.rules.technologies)),
    nations.SetRates: _rates,
    nations.SetPolicy: _policy,
    nations.ChangeGovernment: lambda pick: nations.ChangeGovernment(pick.key(pick.rules.governments)),
    nations.Launch: lambda pick: nations.Launch(),
    diplomacy.DeclareWar: lambda pick: diplomacy.DeclareWar(pick.nation()),
    diplomacy.Renounce: lambda pick: diplomacy.Renounce(pick.nation(diplomacy.Stance.ALLIANCE)),
    diplomacy.CallAlly: lambda pick: diplomacy.CallAlly(
        pick.nation(diplomacy.Stance.ALLIANCE), pick.nation(diplomacy.Stance.WAR)
    ),
    deals.Propose: _proposal,
    deals.Decline: lambda pick: rejection(offer) if (offer := pick.offer()) else deals.Decline(pick.nation()),
    subjects.Sue: lambda pick: subjects.Sue(pick.nation(diplomacy.Stance.WAR)),
    subjects.Rebel: _rebel,
    subjects.Liberate: lambda pick: subjects.Liberate(pick.subject()),
    subjects.Decree: _decree,
    loyalty.Bribe: lambda pick: loyalty.Bribe(pick.courted()),
    loyalty.Propaganda: lambda pick: loyalty.Propaganda(pick.courted()),
    loyalty.Court: _court,
    loyalty.Aid: lambda pick: loyalty.Aid(pick.one(pick.view.quests, pick.anywhere())),
    spies.Spy: _spy,
    incidents.Decide: lambda pick: incidents.Decide(pick.one(range(3), -1)),
}


def one_of_each(view, random):
    return [make(Picker(view, random)) for make in MAKERS.values()]


def random_sheet(draft, random, kinds, tries=1):
    """The draft's orders, and one more of each kind. One still refused after its tries is left in."""
    sheet = list(draft.orders)
    for make in map(MAKERS.get, kinds):
        for _ in range(tries):
            if not isinstance(after := add(draft, order := make(Picker(draft.view, random))), Refusal):
                draft = after
                break
        sheet.append(order)
    return tuple(sheet)
