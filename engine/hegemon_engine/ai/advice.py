"""What the planner puts before a player, and how like matters are bundled."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmyId
from hegemon_engine.model.deals import Decline, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Renounce
from hegemon_engine.model.orders import Order
from hegemon_engine.model.subjects import Decree, Rebel, Sue

_PRONOUN = re.compile(r"(Its?|They|Their|[^A-Z]*\bit)\b")
"""One that comes before any name."""


@dataclass(frozen=True, slots=True)
class Advice:
    """One matter that wants a decision. Its words are plain text, which a front end must escape."""

    title: str
    reason: str
    orders: tuple[Order, ...]
    urgency: int
    """From 0 to 100. The higher, the more urgent."""
    city: Tile | None = None
    army: ArmyId | None = None
    """A bundle names a city or an army only if all of it concerns that one."""
    follows: bool = False
    """It rests on all the rest of the advice, so it cannot be taken alone."""

    @property
    def is_one_tap(self) -> bool:
        """Nothing that makes or ends a war or a treaty, or answers an offer, is done without a look at its own page."""
        return bool(self.orders) and not any(map(_is_grave, self.orders))


def _is_grave(order: Order) -> bool:
    if isinstance(order, Decree):
        return order.duty == "war"
    return isinstance(order, DeclareWar | Propose | Decline | Sue | Rebel | Renounce)


def all_accepted(advice: Iterable[Advice]) -> tuple[Order, ...]:
    """What the council's Accept all gives."""
    return tuple(order for each in advice if each.is_one_tap for order in each.orders)


class Topic(Enum):
    """A kind of matter: its urgency, and the title of a bundle of them. Without such a title they stay apart."""

    FALLEN = 100, ""
    LAUNCH = 95, ""
    REVOLT = 90, "{} cities are in revolt"
    HARDSHIP = 85, "{} hardships are coming"
    RETREAT = 82, "{} steps would take your people out of danger"
    THREAT = 80, "{} steps would meet the enemy at your gates"
    LOYALTY = 78, "{} steps would keep your cities loyal"
    DISORDER = 75, "{} cities will riot"
    TREASURY = 70, ""
    INCIDENT = 66, ""
    PROPOSAL = 65, ""
    SIEGE = 64, "{} steps would settle your sieges"
    PEACE = 63, "{} nations could be asked for peace"
    WAR = 62, "{} armies could take the field"
    TRESPASS = 61, "{} armies must leave closed land"
    GOVERNMENT = 60, ""
    LEVIES = 58, "{} cities could raise troops"
    RESEARCH = 55, ""
    SETTLERS = 50, "{} settlers have no orders"
    ARMIES = 45, "{} armies have no orders"
    COURTING = 42, "{} steps would win over free cities"
    QUEUES = 40, "{} cities could build something better"
    REFIT = 35, "{} steps would improve your forces"
    OFFER = 33, ""
    BUYING = 30, "Spare gold would finish {} things now"
    INTRIGUE = 25, ""
    POLICY = 20, ""

    def __init__(self, urgency: int, several: str) -> None:
        self.urgency, self.several = urgency, several


def bundled(matters: Iterable[tuple[Topic, Advice]]) -> list[Advice]:
    """One item for each topic that bundles, the most urgent first."""
    by_topic: dict[Topic, list[Advice]] = {}
    for topic, advice in matters:
        by_topic.setdefault(topic, []).append(advice)
    items: list[Advice] = []
    for topic, alike in by_topic.items():
        items += [bundle(topic.several.format(len(alike)), alike)] if topic.several and len(alike) > 1 else alike
    return sorted(items, key=lambda advice: -advice.urgency)


def bundle(title: str, alike: Sequence[Advice]) -> Advice:
    """Its reason is the first matter's, with that one's title if it leans on it, and it names the next."""
    first, others = alike[0], [each.title for each in alike if each.reason != alike[0].reason]
    also = f" Also: {others[0]}" + f", and {len(others) - 1} more" * (len(others) > 1) + "." if others else ""
    return Advice(
        title,
        f"{first.title}. " * bool(_PRONOUN.match(first.reason)) + first.reason + also,
        tuple(order for advice in alike for order in advice.orders),
        first.urgency,
        first.city if all(advice.city == first.city for advice in alike) else None,
        first.army if all(advice.army == first.army for advice in alike) else None,
    )
