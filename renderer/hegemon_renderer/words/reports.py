"""A nation's report of a turn: everything that it learned, the worst first."""

from collections.abc import Callable, Hashable, Iterable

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
    nations,
    production,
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
from hegemon_renderer.words import army_news, city_news, edict_news, foreign_news, home_news, state_news, war_news
from hegemon_renderer.words.headlines import headline, thread_of
from hegemon_renderer.words.news import News, Severity

__all__ = ["News", "Severity", "report"]

MOST_FOLDED = 8
"""The most events that share a line."""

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
    battle.CitySacked: war_news.sacked,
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
    """Events that the viewer may not know are passed over. Routine ones of a kind share a line that names each."""
    known = sorted(events_for(events, view.nation.id), key=lambda e: _RANKS[type(e)])
    folds: dict[Hashable, list[Event]] = {}
    struck = [{event.nation, event.other} for event in known if isinstance(event, deals.DealMade)]
    for position, event in enumerate(known):
        # A deal's line tells of its treaty.
        if not (isinstance(event, diplomacy.TreatySigned) and set(event.nations) in struck):
            folds.setdefault(_fold(event, view.nation.id) or position, []).append(event)
    lines = [
        _tell(view, fold[start : start + MOST_FOLDED])
        for fold in folds.values()
        for start in range(0, len(fold), MOST_FOLDED)
    ]
    return sorted(lines, key=lambda line: line.severity)


def _tell(view: View, events: list[Event]) -> News:
    teller = _TELLERS[type(events[0])]
    if events[1:] and _is_hearsay(events[0], view.nation.id):
        return teller(view, events[0])._replace(text=headline(view, *events), tile=None)
    return teller(view, *events)


def _is_hearsay(event: Event, viewer: NationId) -> bool:
    """Whether it befell others, and is of a kind that the gazette tells several of at once."""
    match event:
        case research.EraReached() | settlers.CityFounded():
            return event.nation != viewer
        case battle.CityCaptured():
            return viewer not in (event.taker, event.loser)
        case ambitions.Honoured():
            return viewer not in event.nations
    return False


def _fold(event: Event, viewer: NationId) -> Hashable:
    """What the events that share a line have in common; None for one that has a line of its own."""
    if _is_hearsay(event, viewer):
        return thread_of(event)
    match event:
        case production.Built():
            return event.kind, event.city
        case research.Discovered():
            return event.kind, event.source
        case armies.Arrived() | armies.Healed() | cities.CityGrew() | settlers.WorkDone():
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
