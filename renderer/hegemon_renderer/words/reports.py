"""A nation's report of a turn: everything that it learned, the worst first."""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter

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
from hegemon_engine.model.base import NationId
from hegemon_engine.model.events import Event, events_for
from hegemon_engine.view import View
from hegemon_renderer.words import (
    army_news,
    city_news,
    edict_news,
    foreign_news,
    home_news,
    mod_news,
    state_news,
    war_news,
)
from hegemon_renderer.words.headlines import stories
from hegemon_renderer.words.news import News, Severity

__all__ = ["News", "Severity", "report"]

MOST_FOLDED = 8
"""The most events that share a line."""
_FEW_CITIES = 3

# Within one severity, lines come in this order.
_TELLERS: dict[type[Event], Callable[..., News]] = {
    game.GameEnded: state_news.game_ended,
    edicts.Concluded: edict_news.proclaimed,
    edicts.Admitted: edict_news.admitted,
    edicts.Sheltered: edict_news.sheltered,
    revolts.NationFell: state_news.fell,
    subjects.Subjugated: foreign_news.subjugated,
    battle.NuclearStrike: war_news.nuclear_strike,
    battle.CityCaptured: war_news.captured,
    loyalty.CityWentOver: city_news.went_over,
    revolts.BrokeAway: home_news.broke_away,
    nations.ShipLost: state_news.ship_lost,
    nations.ShipLaunched: state_news.ship_launched,
    revolts.Revolted: home_news.revolted,
    loyalty.CityWavers: city_news.wavers,
    subjects.Rebelled: foreign_news.rebelled,
    subjects.Freed: foreign_news.freed,
    diplomacy.WarDeclared: state_news.war_declared,
    diplomacy.WarResumed: foreign_news.war_resumed,
    incidents.Uprising: city_news.uprising,
    mods.ModTold: mod_news.told,
    battle.CitySacked: war_news.sacked,
    razing.CityRazed: war_news.razed,
    sieges.Besieged: war_news.besieged,
    battle.Battle: war_news.battle,
    commanders.CommanderFell: army_news.commander_fell,
    captives.CaptivesTaken: war_news.captives_taken,
    sieges.SiegeLifted: war_news.siege_lifted,
    diplomacy.AllianceRenounced: foreign_news.renounced,
    diplomacy.CeaseFireEnding: foreign_news.cease_fire_ending,
    diplomacy.AllyCalled: foreign_news.ally_called,
    subjects.Decreed: foreign_news.decreed,
    incidents.IncidentArose: city_news.incident_arose,
    spies.Undermined: city_news.undermined,
    spies.SpyCaught: city_news.spy_caught,
    supply.Attrition: army_news.attrition,
    cities.Suffered: home_news.suffered,
    cities.Disorder: home_news.disorder,
    cities.TroopsUnsupported: home_news.unsupported,
    cities.BuildingSold: home_news.building_sold,
    armies.LostAtSea: army_news.lost_at_sea,
    armies.Pillaged: army_news.pillaged,
    battle.BarbariansSighted: war_news.barbarians_sighted,
    armies.Alerted: army_news.alerted,
    armies.Glimpsed: army_news.glimpsed,
    production.WonderLost: home_news.wonder_lost,
    diplomacy.SenateRefused: state_news.senate_refused,
    game.OrderFailed: home_news.order_failed,
    mods.ModFailed: mod_news.failed,
    cities.Polluted: home_news.polluted,
    revolts.StartedOver: state_news.started_over,
    edicts.ShelterEnded: edict_news.shelter_ended,
    edicts.NationRetitled: edict_news.proclaimed,
    edicts.CityRetitled: edict_news.proclaimed,
    edicts.TurnedAway: edict_news.proclaimed,
    deals.DealMade: foreign_news.deal_made,
    diplomacy.TreatySigned: foreign_news.treaty_signed,
    deals.DealProposed: foreign_news.proposed,
    deals.DealDeclined: foreign_news.declined,
    deals.PactEnded: foreign_news.pact_ended,
    diplomacy.CallEnded: foreign_news.call_ended,
    subjects.DecreeObeyed: foreign_news.decree_obeyed,
    incidents.IncidentEnded: city_news.incident_ended,
    spies.Spied: city_news.spied,
    spies.Investigated: city_news.investigated,
    loyalty.CitySteadied: city_news.steadied,
    ambitions.Honoured: foreign_news.honoured,
    ambitions.AmbitionsSet: foreign_news.ambitions_set,
    loyalty.QuestOffered: city_news.quest_offered,
    revolts.RevoltEnded: home_news.revolt_ended,
    production.WonderBuilt: home_news.wonder_built,
    research.EraReached: state_news.era_reached,
    nations.GovernmentChanged: state_news.government_changed,
    settlers.CityFounded: home_news.founded,
    research.Discovered: home_news.discovered,
    research.FutureDiscovered: home_news.future_discovered,
    research.BrokeThrough: home_news.broke_through,
    production.Built: home_news.built,
    battle.BountyPaid: war_news.bounty_paid,
    loyalty.QuestEnded: city_news.quest_ended,
    loyalty.ServiceNoticed: city_news.service_noticed,
    loyalty.FamilyTurned: city_news.families_turned,
    diplomacy.ReputationChanged: foreign_news.reputation_changed,
    captives.CaptivesReturned: war_news.captives_returned,
    commanders.CommanderPromoted: army_news.commander_promoted,
    commanders.CommanderAppointed: army_news.commander_appointed,
    armies.Arrived: army_news.arrived,
    transport.Boarded: army_news.boarded,
    recruiting.Upgraded: army_news.upgraded,
    recruiting.Refilled: army_news.refilled,
    cities.CityGrew: home_news.grew,
    settlers.WorkDone: home_news.work_done,
    settlers.PeopleSettled: home_news.settled,
    armies.Healed: army_news.healed,
    incidents.FortuneEnded: city_news.fortune_ended,
    deals.Paid: foreign_news.paid,
    nations.RatesChanged: home_news.rates_changed,
    cities.Accounts: home_news.accounts,
}
_RANKS = {kind: rank for rank, kind in enumerate(_TELLERS)}


def report(view: View, events: Iterable[Event]) -> list[News]:
    """Events that the viewer may not know are passed over. Routine ones of a kind share a line that names each.

    What befell others is told as the gazette would, between the good news and the routine.
    """
    known = events_for(events, view.nation.id)
    struck = [{event.nation, event.other} for event in known if isinstance(event, deals.DealMade)]
    own: list[Event] = []
    hearsay: list[Event] = []
    for event in known:
        # A deal's line tells of its treaty.
        if not (isinstance(event, diplomacy.TreatySigned) and set(event.nations) in struck):
            line = _TELLERS[type(event)](view, event)
            (hearsay if line.abroad and line.severity is Severity.ROUTINE else own).append(event)
    own.sort(key=lambda event: (_RANKS[type(event)], -war_news.cost(view, event)))
    lines = [
        tell(view, *fold[start : start + MOST_FOLDED])._replace(abroad=False)
        for (tell, _), fold in _folds(view, own).items()
        for start in range(0, len(fold), MOST_FOLDED)
    ]
    lines += [News(each.emoji, Severity.ROUTINE, each.text, each.tile, True) for each in stories(view, hearsay)]
    return sorted(lines, key=lambda line: (line.severity, not line.abroad))


def _folds(view: View, events: list[Event]) -> dict[tuple[Callable[..., News], Hashable], list[Event]]:
    """The events of each line, by who tells it. A busy turn's lesser battles, and its building, are summed up."""
    lesser = war_news.lesser_battles(view, events)
    busy = len({event.city for event in events if isinstance(event, production.Built)}) > _FEW_CITIES
    folds: dict[tuple[Callable[..., News], Hashable], list[Event]] = {}
    for position, event in enumerate(events):
        if isinstance(event, battle.Battle) and position in lesser:
            folds.setdefault((war_news.skirmishes, lesser[position]), []).append(event)
        elif isinstance(event, production.Built) and busy:
            folds.setdefault((home_news.built_widely, None), []).append(event)
        else:
            folds.setdefault((_TELLERS[type(event)], _fold(event, view.nation.id) or position), []).append(event)
    folds.get((home_news.built_widely, None), []).sort(key=attrgetter("item"))
    return folds


def _fold(event: Event, viewer: NationId) -> Hashable:
    """What the events that share a line have in common; None for one that has a line of its own."""
    match event:
        case production.Built() | battle.CityCaptured():
            return event.kind, event.city
        case research.Discovered():
            return event.kind, event.source
        case battle.BountyPaid() | armies.Arrived() | armies.Healed() | cities.CityGrew() | settlers.WorkDone():
            return event.kind
        case transport.Boarded() | recruiting.Refilled() | recruiting.Upgraded() | incidents.FortuneEnded():
            return event.kind
        case armies.Glimpsed() | armies.Pillaged():
            return event.kind, event.nation
        case loyalty.FamilyTurned():
            return event.kind, event.patron, None if event.patron else event.former
        case loyalty.CityWentOver():
            return event.kind, event.taker, event.loser, event.claim
        case deals.Paid():
            return event.kind, event.payer == viewer
        case diplomacy.ReputationChanged():
            return event.kind, event.points > 0
        case loyalty.QuestEnded(heroes=()) | deals.PactEnded(broken=False) | loyalty.ServiceNoticed():
            return event.kind, isinstance(event, deals.PactEnded) and event.by_war
    return None
