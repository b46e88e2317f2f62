"""Every order. Commands, buttons, sheets and the planner all make these."""

import msgspec

from hegemon_engine.model.armies import (
    Disband,
    Explore,
    Fortify,
    Halt,
    March,
    Merge,
    Patrol,
    Pillage,
    Pursue,
    Sentry,
    SetPlan,
    Split,
    Strike,
)
from hegemon_engine.model.captives import Ransom, Release
from hegemon_engine.model.cities import Rename, SetFocus, SetJobs
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.model.deals import Decline, Propose
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce
from hegemon_engine.model.incidents import Decide
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda
from hegemon_engine.model.nations import ChangeGovernment, Launch, SetPolicy, SetRates
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.razing import Raze
from hegemon_engine.model.recruiting import Commission, Rally, Refill, SetArmoury, Upgrade
from hegemon_engine.model.research import Research
from hegemon_engine.model.revolts import Quell, StartOver
from hegemon_engine.model.settlers import Automate, Found, Gather, Improve, Join
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Decree, Liberate, Rebel, Sue
from hegemon_engine.model.transport import Board, Disembark, Sortie

# fmt: off
Order = (
    March | Pursue | Strike | Fortify | Halt | Explore | Split | Merge | Disband
    | Sentry | Patrol | Pillage | SetPlan | Besiege | Board | Disembark | Sortie
    | Refill | Upgrade | Appoint | Entrench | SetArmoury | Rally | Commission | Release | Ransom
    | Found | Improve | Automate | Join | Gather
    | Build | Buy | SetFocus | SetJobs | Rename | Quell | Raze
    | Research | SetRates | SetPolicy | ChangeGovernment | Launch | StartOver
    | DeclareWar | Renounce | CallAlly | Propose | Decline | Sue | Rebel | Liberate | Decree
    | Bribe | Propaganda | Court | Aid | Spy | Decide
)
# fmt: on


def make_order(kind: str, **fields: object) -> Order:
    """As in `make_order("march", army=2, tile=186)`. Raises `ValueError` if no order has that kind and those fields."""
    try:
        order: Order = msgspec.convert({**fields, "kind": kind}, Order)
    except msgspec.ValidationError as error:
        raise ValueError(f"That is no {kind!r} order: {error}.") from None
    return order
