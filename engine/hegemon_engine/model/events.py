"""Every event, and the gate through which a nation learns of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from hegemon_engine.model.ambitions import AmbitionsSet, Honoured
from hegemon_engine.model.armies import Alerted, Arrived, Glimpsed, Healed, LostAtSea, Pillaged
from hegemon_engine.model.base import NationId
from hegemon_engine.model.battle import BarbariansSighted, Battle, BountyPaid, CityCaptured, CitySacked, NuclearStrike
from hegemon_engine.model.captives import CaptivesReturned, CaptivesTaken
from hegemon_engine.model.cities import (
    Accounts,
    BuildingSold,
    CityGrew,
    Disorder,
    Polluted,
    Suffered,
    TroopsUnsupported,
)
from hegemon_engine.model.commanders import CommanderAppointed, CommanderFell, CommanderPromoted
from hegemon_engine.model.deals import DealDeclined, DealMade, DealProposed, PactEnded, Paid
from hegemon_engine.model.diplomacy import (
    AllianceRenounced,
    AllyCalled,
    CallEnded,
    CeaseFireEnding,
    ReputationChanged,
    SenateRefused,
    TreatySigned,
    WarDeclared,
    WarResumed,
)
from hegemon_engine.model.edicts import (
    Admitted,
    CityRetitled,
    Concluded,
    NationRetitled,
    Sheltered,
    ShelterEnded,
    TurnedAway,
)
from hegemon_engine.model.game import GameEnded, OrderFailed
from hegemon_engine.model.incidents import FortuneEnded, IncidentArose, IncidentEnded, Uprising
from hegemon_engine.model.loyalty import (
    CitySteadied,
    CityWavers,
    CityWentOver,
    FamilyTurned,
    QuestEnded,
    QuestOffered,
    ServiceNoticed,
)
from hegemon_engine.model.mods import ModFailed, ModTold
from hegemon_engine.model.nations import GovernmentChanged, RatesChanged, ShipLaunched, ShipLost
from hegemon_engine.model.production import Built, WonderBuilt, WonderLost
from hegemon_engine.model.razing import CityRazed
from hegemon_engine.model.recruiting import Refilled, Upgraded
from hegemon_engine.model.research import BrokeThrough, Discovered, EraReached, FutureDiscovered
from hegemon_engine.model.revolts import BrokeAway, NationFell, Revolted, RevoltEnded, StartedOver
from hegemon_engine.model.settlers import CityFounded, PeopleSettled, WorkDone
from hegemon_engine.model.sieges import Besieged, SiegeLifted
from hegemon_engine.model.spies import Investigated, Spied, SpyCaught, Undermined
from hegemon_engine.model.subjects import Decreed, DecreeObeyed, Freed, Rebelled, Subjugated
from hegemon_engine.model.supply import Attrition
from hegemon_engine.model.transport import Boarded

# fmt: off
Event = (
    OrderFailed | GameEnded
    | Arrived | Alerted | Glimpsed | Pillaged | Boarded | LostAtSea | Healed | Attrition | Refilled | Upgraded
    | Besieged | SiegeLifted | CaptivesTaken | CaptivesReturned
    | CommanderAppointed | CommanderPromoted | CommanderFell
    | Battle | CityCaptured | NuclearStrike | BarbariansSighted | BountyPaid | CitySacked | CityRazed
    | CityFounded | PeopleSettled | WorkDone
    | Accounts | CityGrew | Disorder | Suffered | Polluted | BuildingSold | TroopsUnsupported
    | Built | WonderBuilt | WonderLost
    | Revolted | RevoltEnded | BrokeAway | NationFell | StartedOver
    | Discovered | FutureDiscovered | EraReached | BrokeThrough
    | GovernmentChanged | RatesChanged | ShipLaunched | ShipLost
    | WarDeclared | SenateRefused | TreatySigned
    | AllianceRenounced | AllyCalled | CallEnded | CeaseFireEnding | WarResumed | ReputationChanged
    | DealProposed | DealDeclined | DealMade | Paid | PactEnded
    | Subjugated | Decreed | DecreeObeyed | Rebelled | Freed
    | CityWavers | CitySteadied | CityWentOver | FamilyTurned | QuestOffered | QuestEnded | ServiceNoticed
    | Spied | Investigated | SpyCaught | Undermined
    | IncidentArose | IncidentEnded | FortuneEnded | Uprising
    | AmbitionsSet | Honoured
    | Admitted | TurnedAway | Sheltered | ShelterEnded | NationRetitled | CityRetitled | Concluded
    | ModTold | ModFailed
)
# fmt: on


def events_for(events: Iterable[Event], nation: NationId) -> list[Event]:
    """What a nation learns of a turn, which is never who else was told. For `NOBODY`, what everybody does."""
    known = (event for event in events if event.known_to(nation))
    return [replace(event, to=(nation,)) if nation in event.to else event.as_rumour() for event in known]
