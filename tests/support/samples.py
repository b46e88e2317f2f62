"""One of every order and every event, set in a small game of Romans, Greeks and Zulus."""

from functools import cache

from msgspec.structs import replace

from hegemon_engine.core.grid import Shape
from hegemon_engine.model import (
    ambitions,
    armies,
    battle,
    captives,
    cities,
    commanders,
    deals,
    diplomacy,
    edicts,
    game,
    incidents,
    loyalty,
    mods,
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
    supply,
    transport,
)
from hegemon_engine.model.armies import Army, Commander, Plan, Regiment
from hegemon_engine.model.cities import City, CitySighting, Family, Post
from hegemon_engine.model.deals import Deal, Grant, Pledge
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.land import Land
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.view import View

SIDE = 16
ROME, ANTIUM, ATHENS, F7, K12 = 34, 39, 220, 101, 186


@cache
def sample_view(ruleset="epochs", civilizations=("romans", "greeks", "zulus")):
    """Turn 10 on open grass. The viewer has Rome (C3), Antium (H3), armies 1 and 2 and settler 3."""
    rules, size = load_ruleset(ruleset), SIDE * SIDE
    land = Land(Shape.HEX, SIDE, SIDE, *(bytearray(size) for _ in range(6)))
    own = {
        tile: City(tile, name, 1, 6000, land.grid.within(tile, rules.cities.radius))
        for tile, name in ((ROME, "Rome"), (ANTIUM, "Antium"))
    }
    for city in own.values():
        for tile in city.land:
            land.owner[tile] = 1
    settler, soldier = list(rules.troops)[:2]
    forces = {1: Regiment(soldier, 200, ROME), 2: Regiment(soldier, 100, ROME), 3: Regiment(settler, 1000, ROME)}
    families = (Family("Alcmaeon", "peace", 2, 50),) if rules.nobles else ()
    return View(
        rules=rules,
        terms=game.Terms(60, game.Fog.RUMOUR, 5000, 10_000),
        turn=10,
        nation=nations.Nation(
            1,
            civilizations[0],
            "plains",
            ROME,
            stocks=dict.fromkeys(rules.stocks, 900_000),
            armies={number: Army(number, 1, ROME, (regiment,)) for number, regiment in forces.items()},
            next_army=4,
            government=rules.start.government,
            policies=nations.Policies(focus=rules.start.focus),
            technologies=tuple(rules.technologies)[:7],
        ),
        cities=own,
        land=land,
        visible=b"\1" * size,
        foreign_cities={ATHENS: CitySighting(ATHENS, "Athens", 2, 4, seen=9, families=families)},
        foreign_armies=(),
        standings={n: game.Standing(rules.civilizations[key].name, key) for n, key in enumerate(civilizations, 1)},
        relations=(),
        held={},
        proposals=(),
        wonders={},
        victory=None,
    )


def renamed(view, *names):
    """The view with its own cities called by these names."""
    own = {tile: replace(city, name=name) for (tile, city), name in zip(view.cities.items(), names, strict=True)}
    return replace(view, cities=own)


DEAL = Deal(
    Stance.PEACE,
    Pledge(goods=(("gold", 50_000),), grants=(Grant.MAPS,)),
    Pledge(technologies=("writing",), cities=(ATHENS,)),
)

ORDERS = (
    armies.March(2, K12),
    armies.Pursue(2, K12),
    armies.Strike(2, ATHENS),
    armies.Fortify(1),
    armies.Halt(1),
    armies.Explore(2),
    armies.Split(1, 4, (("warrior", 100),)),
    armies.Merge(2, 1),
    armies.Disband(2),
    armies.Sentry(1),
    armies.Patrol(2, F7),
    armies.Pillage(2, K12),
    armies.SetPlan(1, Plan("horse", 20)),
    sieges.Besiege(2, ATHENS),
    transport.Board(2, 1),
    transport.Disembark(1, K12),
    transport.Sortie(2, ATHENS),
    recruiting.Refill(1),
    recruiting.Upgrade(1),
    commanders.Appoint(1),
    commanders.Entrench(1),
    recruiting.SetArmoury(ROME, Kit("axe", "light", shield="regular", look="kite")),
    recruiting.Rally(ROME, F7),
    recruiting.Commission(ROME, "barracks"),
    captives.Release(2),
    captives.Ransom(3),
    settlers.Found(3, F7, "New Rome"),
    settlers.Improve(3, ROME + 1, "irrigation"),
    settlers.Automate(3),
    settlers.Join(3, ANTIUM),
    settlers.Gather(3, 1500),
    production.Build(ROME, ("granary", "phalanx")),
    production.Buy(ROME, "temple"),
    cities.SetFocus(ROME, "growth"),
    cities.SetJobs(ROME, (Post("scholars", 20, share=True), Post("peasants", 1000))),
    cities.Rename(ANTIUM, "Ostia"),
    razing.Raze(ANTIUM),
    revolts.Quell(ROME, revolts.Remedy.FORCE),
    research.Research("writing"),
    nations.SetRates(nations.Rates(30, 60, 10)),
    nations.SetPolicy("improving", "on"),
    nations.ChangeGovernment("monarchy"),
    nations.Launch(),
    revolts.StartOver(),
    diplomacy.DeclareWar(2),
    deals.Propose(2, DEAL),
    deals.Decline(3),
    diplomacy.Renounce(3),
    diplomacy.CallAlly(3, 2),
    subjects.Sue(2),
    subjects.Rebel(2),
    subjects.Liberate(3),
    subjects.Decree(3, "goods", good="gold", amount=50_000),
    loyalty.Bribe(ATHENS),
    loyalty.Propaganda(ATHENS),
    loyalty.Court(ATHENS, "Alcmaeon"),
    loyalty.Aid(ATHENS),
    spies.Spy(Mission.SABOTAGE, ATHENS),
    incidents.Decide(1),
)

_SIDES = (
    battle.Combatant(1, True, (("legion", 200),), 800, 30, 8, "won"),
    battle.Combatant(2, False, (("phalanx", 100), ("warrior", 50)), 400, 60, 0, "retreated"),
)

RAGNA = Commander("Ragna", "Thornwick", tactics=3, reputation=12)

_CALL = diplomacy.Summons(3, 1, 2, True, 12)
_QUEST = loyalty.Quest("goods", 16, 40, "food")
_DECREE = subjects.Decree(1, "army")

EVENTS = (
    game.OrderFailed("Army 2 found its way barred."),
    game.GameEnded(game.Victory("score", (1,))),
    armies.Arrived(2, K12),
    armies.LostAtSea(7, K12, "trireme", 100),
    armies.Healed(1, ROME, 12),
    armies.Alerted(1, F7, 2),
    armies.Glimpsed(K12, 2, 300),
    armies.Pillaged(F7, "road", 2, 15_000),
    transport.Boarded(2, 7, K12),
    supply.Attrition("hunger", 45),
    recruiting.Refilled(1, ROME, 38),
    recruiting.Upgraded(1, ROME, "musketeer", 200),
    sieges.Besieged(ATHENS, "Athens", 2, (1,), 1, ((2, 40),)),
    sieges.SiegeLifted(ROME, "Rome"),
    captives.CaptivesTaken(ATHENS, "Athens", 1, 2, 600),
    captives.CaptivesReturned(1, 2, 600, 2, 60_000),
    commanders.CommanderAppointed(RAGNA, 1, ROME),
    commanders.CommanderPromoted(RAGNA, 1, K12),
    commanders.CommanderFell(RAGNA, 1, K12),
    battle.Battle(K12, _SIDES, 3),
    battle.CityCaptured(ATHENS, "Athens", 1, 2, 42_000),
    battle.NuclearStrike(2, ROME, False, 3000),
    battle.BarbariansSighted(F7),
    battle.BountyPaid(F7, 25_000),
    razing.CityRazed(ANTIUM, "Antium", 1, 2_000, 30_000),
    battle.CitySacked(ANTIUM, "Antium", 18_500),
    settlers.CityFounded(F7, "Cumae", 1),
    settlers.PeopleSettled(ROME, "Rome", 1000),
    settlers.WorkDone(F7, "road"),
    cities.Accounts({"gold": 12_500, "food": -3000, "wood": 0}, 40_000, 900, 20),
    cities.CityGrew(ROME, "Rome", 7),
    cities.Disorder(ROME, "Rome"),
    cities.Suffered(ROME, "Rome", "cold", 140),
    cities.Polluted(ROME, "Rome", ROME + 1),
    cities.BuildingSold(ROME, "Rome", "temple", 20_000),
    cities.TroopsUnsupported(ROME, "Rome", "legion", 100, K12),
    production.Built(ROME, "Rome", "granary"),
    production.WonderBuilt(1, "pyramids"),
    production.WonderLost(ROME, "Rome", "oracle", 2),
    revolts.Revolted(ANTIUM, "Antium", 2),
    revolts.RevoltEnded(ANTIUM, "Antium", revolts.Remedy.FORCE, 480),
    revolts.BrokeAway(ANTIUM, "Antium", 1),
    revolts.NationFell(1, "conquest"),
    revolts.StartedOver(1),
    research.Discovered("writing"),
    research.FutureDiscovered(2),
    research.EraReached(1, "classical"),
    research.BrokeThrough(next(iter(load_ruleset("epochs").breakthroughs))),
    nations.GovernmentChanged(1, "monarchy"),
    nations.RatesChanged(nations.Rates(40, 60, 0)),
    nations.ShipLaunched(1, 15),
    nations.ShipLost(1),
    diplomacy.WarDeclared(2, 1, 11),
    diplomacy.SenateRefused(3),
    deals.DealProposed(deals.Proposal(2, 1, Deal(Stance.PEACE), 12)),
    diplomacy.TreatySigned((1, 3), Stance.ALLIANCE),
    diplomacy.AllianceRenounced(3, 1),
    diplomacy.CeaseFireEnding((1, 2)),
    diplomacy.WarResumed((1, 2)),
    diplomacy.AllyCalled(_CALL),
    diplomacy.CallEnded(_CALL, False),
    diplomacy.ReputationChanged(1, "desertion", -15),
    deals.DealDeclined(deals.Proposal(1, 2, DEAL, 12)),
    deals.DealMade(1, 2, DEAL),
    deals.Paid(1, 2, (("gold", 12_500), ("wood", 3000)), True),
    deals.PactEnded(deals.Pact(2, 1, Grant.PASSAGE, until=9), False),
    subjects.Subjugated(1, 2, subjects.Bond.TRIBUTE),
    subjects.Decreed(2, _DECREE),
    subjects.DecreeObeyed(2, _DECREE, 80),
    subjects.Rebelled(1, 2, 14),
    subjects.Freed(1, 2, "war"),
    loyalty.CityWavers(ANTIUM, "Antium", 1, 2, "loyalty"),
    loyalty.CitySteadied(ANTIUM, "Antium", 1, 2),
    loyalty.CityWentOver(ANTIUM, "Antium", 2, 1, "loyalty"),
    loyalty.FamilyTurned(ROME, "Rome", "Varro", 2, 1),
    loyalty.QuestOffered(ATHENS, "Athens", _QUEST),
    loyalty.QuestEnded(ATHENS, "Athens", _QUEST, (1,), 30),
    loyalty.ServiceNoticed(ATHENS, "Athens", 12),
    spies.Spied(ATHENS, "Athens", Mission.STEAL, 2, "writing"),
    spies.Investigated(ATHENS, "Athens", 2, 4200, ("temple",), ("granary",), (Regiment("phalanx", 100),), 48, 95),
    spies.SpyCaught(ROME, "Rome", Mission.INCITE, 2, 1),
    spies.Undermined(ROME, "Rome", Mission.SABOTAGE, "temple"),
    incidents.IncidentArose(ROME, "Rome", "fever"),
    incidents.IncidentEnded(ROME, "Rome", "fever", 0, False, {}, people=-360),
    incidents.FortuneEnded(next(iter(load_ruleset("epochs").fortunes))),
    incidents.Uprising(ANTIUM, 3),
    ambitions.AmbitionsSet((ambitions.Challenge("founders", 10, (1, 2, 3)), ambitions.Challenge("glory", 10, (2, 3)))),
    ambitions.Honoured((1,), 12, "founders"),
    edicts.Admitted(1, 14, 7),
    edicts.TurnedAway("There is no free land left for a new nation.", 8),
    edicts.Sheltered(1, 13),
    edicts.ShelterEnded(1),
    edicts.NationRetitled(2),
    edicts.CityRetitled(ROME, "Rome"),
    edicts.Concluded(),
    mods.ModTold("plague", "the plague has come to Rome.", mods.Tone.BAD, ROME),
    mods.ModFailed("plague", "turn_ends", "It divided by zero.", 1),
)


def standings_of(draft):
    """A study for a worker."""
    return draft.view.standings
