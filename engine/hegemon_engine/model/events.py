"""Every event."""

from hegemon_engine.model.armies import Arrived, Healed, LostAtSea
from hegemon_engine.model.battle import BarbariansSighted, Battle, BountyPaid, CityCaptured, CitySacked, NuclearStrike
from hegemon_engine.model.cities import (
    Accounts,
    BuildingSold,
    CityGrew,
    Disorder,
    Polluted,
    Suffered,
    TroopsUnsupported,
)
from hegemon_engine.model.diplomacy import SenateRefused, TreatyProposed, TreatySigned, WarDeclared
from hegemon_engine.model.game import GameEnded, OrderFailed
from hegemon_engine.model.nations import GovernmentChanged, RatesChanged, ShipLaunched, ShipLost
from hegemon_engine.model.production import Built, WonderBuilt, WonderLost
from hegemon_engine.model.research import BrokeThrough, Discovered, EraReached, FutureDiscovered
from hegemon_engine.model.revolts import BrokeAway, NationFell, Revolted, RevoltEnded, StartedOver
from hegemon_engine.model.settlers import CityFounded, PeopleSettled, WorkDone

# fmt: off
Event = (
    OrderFailed | GameEnded
    | Arrived | LostAtSea | Healed
    | Battle | CityCaptured | NuclearStrike | BarbariansSighted | BountyPaid | CitySacked
    | CityFounded | PeopleSettled | WorkDone
    | Accounts | CityGrew | Disorder | Suffered | Polluted | BuildingSold | TroopsUnsupported
    | Built | WonderBuilt | WonderLost
    | Revolted | RevoltEnded | BrokeAway | NationFell | StartedOver
    | Discovered | FutureDiscovered | EraReached | BrokeThrough
    | GovernmentChanged | RatesChanged | ShipLaunched | ShipLost
    | WarDeclared | SenateRefused | TreatyProposed | TreatySigned
)
# fmt: on
