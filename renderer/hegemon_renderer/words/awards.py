"""A finished game's awards, each for something that its events record."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from hegemon_engine.model.armies import Pillaged
from hegemon_engine.model.base import NationId
from hegemon_engine.model.battle import Battle, CityCaptured
from hegemon_engine.model.cities import CityGrew
from hegemon_engine.model.deals import DealMade
from hegemon_engine.model.diplomacy import CallEnded, TreatySigned
from hegemon_engine.model.events import Event
from hegemon_engine.model.loyalty import CityWentOver, QuestEnded
from hegemon_engine.model.production import Built, WonderBuilt
from hegemon_engine.model.research import BrokeThrough, Discovered, FutureDiscovered
from hegemon_engine.model.revolts import StartedOver
from hegemon_engine.model.settlers import CityFounded, WorkDone
from hegemon_engine.model.spies import Spied
from hegemon_engine.model.subjects import Freed
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_renderer.words.names import counted

Tally = Counter[tuple[str, NationId]]
"""How often each nation did each feat."""


class Feat(NamedTuple):
    emoji: str
    title: str
    verb: str
    one: str
    many: str = ""


FEATS = {
    "captures": Feat("🏰", "Conqueror", "took", "city", "cities"),
    "attacks": Feat("⚔️", "Warlord", "won", "attack"),
    "defences": Feat("🛡️", "Bulwark", "withstood", "attack"),
    "comebacks": Feat("🔥", "Phoenix", "came back from", "defeat"),
    "wonders": Feat("🗿", "Wonder-worker", "completed", "wonder"),
    "discoveries": Feat("📚", "Sage", "made", "discovery", "discoveries"),
    "foundings": Feat("🧭", "Pioneer", "founded", "city", "cities"),
    "courtships": Feat("💛", "Silver tongue", "won over", "city", "cities"),
    "treaties": Feat("🕊️", "Peacemaker", "signed", "treaty", "treaties"),
    "calls": Feat("🤝", "True friend", "answered", "call to arms", "calls to arms"),
    "deals": Feat("⚖️", "Broker", "struck", "deal"),
    "missions": Feat("🗝️", "Spymaster", "brought off", "mission"),
    "quests": Feat("🐉", "Champion", "fulfilled", "quest"),
    "buildings": Feat("🏛️", "Master builder", "raised", "building"),
    "works": Feat("🛤️", "Engineer", "made", "improvement"),
    "growth": Feat("🌾", "Provider", "saw a city grow", "time"),
    "raids": Feat("🐎", "Raider", "pillaged", "improvement"),
}


class Award(Struct, frozen=True):
    feat: str
    nation: NationId
    count: int

    @property
    def citation(self) -> str:
        feat = FEATS[self.feat]
        return f"{feat.verb} {counted(self.count, feat.one, feat.many)}"


def tally(rules: Ruleset, events: Iterable[Event]) -> Tally:
    return Counter(feat for event in events for feat in (*_abroad(event), *_at_home(rules, event)))


def awards(done: Tally, contenders: Collection[NationId]) -> list[Award]:
    """First each nation gets the one at which it did best, if it did at least half as much as the leader.

    The rest go to their leaders. Nobody is given one for a thing that they never did.
    """
    entries = [Award(feat, nation, count) for (feat, nation), count in done.items() if count and nation in contenders]
    best = {feat: max((each.count for each in entries if each.feat == feat), default=0) for feat in FEATS}
    entries.sort(key=lambda each: (-each.count / best[each.feat], list(FEATS).index(each.feat), each.nation))
    given: dict[str, Award] = {}
    held: Counter[NationId] = Counter()
    for each in entries:
        if each.feat not in given and not held[each.nation] and 2 * each.count >= best[each.feat]:
            given[each.feat] = each
            held[each.nation] += 1
    for feat in FEATS:
        if feat not in given and (rivals := [each for each in entries if each.feat == feat]):
            given[feat] = max(rivals, key=lambda each: (each.count, -held[each.nation]))
            held[given[feat].nation] += 1
    return list(given.values())


def _abroad(event: Event) -> Iterator[tuple[str, NationId]]:
    match event:
        case Battle():
            yield from {("attacks", side.nation) for side in event.sides if side.attacking and side.fate == "won"}
            held = (side for side in event.sides if not side.attacking and side.fate in ("won", "stood"))
            yield from {("defences", side.nation) for side in held}
        case CityCaptured():
            yield "captures", event.taker
        case CityWentOver() if event.claim == "loyalty":
            yield "courtships", event.taker
        case TreatySigned():
            yield from (("treaties", nation) for nation in event.nations)
        case CallEnded() if event.answered:
            yield "calls", event.summons.ally
        case DealMade():
            yield "deals", event.nation
        case Spied():
            yield "missions", event.to[0]
        case QuestEnded():
            yield from (("quests", hero) for hero in event.heroes)
        case Pillaged():
            yield "raids", event.nation


def _at_home(rules: Ruleset, event: Event) -> Iterator[tuple[str, NationId]]:
    match event:
        case StartedOver() | Freed(cause="war"):
            yield "comebacks", event.nation
        case WonderBuilt():
            yield "wonders", event.nation
        case Discovered(source="research") | FutureDiscovered() | BrokeThrough():
            yield "discoveries", event.to[0]
        case CityFounded():
            yield "foundings", event.nation
        case Built() if event.item in rules.buildings:
            yield "buildings", event.to[0]
        case WorkDone():
            yield "works", event.to[0]
        case CityGrew():
            yield from (("growth", nation) for nation in event.to)
