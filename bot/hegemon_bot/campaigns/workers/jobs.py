"""What runs in a worker. Games come and go as the bytes that the database holds."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar, TypeVarTuple

from msgspec.structs import replace

from hegemon_bot.campaigns.workers import caches
from hegemon_engine.ai.caretaker import StandIn
from hegemon_engine.ai.statecraft.answers import Answer, answer
from hegemon_engine.model.base import NationId
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.model.deals import Decline, Proposal, Propose
from hegemon_engine.model.edicts import Admitted, Edict, Retitle, TurnedAway
from hegemon_engine.model.game import Setup, Skill, Standing, Victory
from hegemon_engine.model.mods import ModFailed
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.deals import offer_from
from hegemon_engine.rules.draft import Draft, draft_of
from hegemon_engine.rules.mail import Sheets, with_mail
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import Excerpt, pack, unpack
from hegemon_engine.saves.record import first_link, play_turn
from hegemon_engine.systems.edicts import under_edicts
from hegemon_engine.systems.fog import view_for
from hegemon_engine.systems.names import retitled_world
from hegemon_engine.view import View
from hegemon_engine.world import World
from hegemon_engine.worldgen.game import new_game

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Outcome(NamedTuple):
    """A packed world and the record that led to it, with the little that the bot must know of them."""

    link: str
    world: bytes
    record: bytes | None
    turn: int
    fallen: tuple[NationId, ...]
    over: bool
    admitted: tuple[Admitted, ...] = ()
    turned_away: tuple[TurnedAway, ...] = ()
    """Both name latecomers by the tickets of their edicts."""
    discharged: tuple[int, ...] = ()
    """The tickets of the edicts that are done with."""
    mod_failures: tuple[tuple[str, ModFailed], ...] = ()
    """Each with its mod's title."""


class Summary(Excerpt):
    """The head of a packed world. Reading only this is quick enough for the event loop, and inside a transaction."""

    whole = World
    standings: dict[NationId, Standing]
    turn: int = 1
    victory: Victory | None = None


@lru_cache(maxsize=16)
def rules_in(ruleset: bytes) -> Ruleset:
    caches.make_room()
    return unpack(ruleset, Ruleset)


def orders_in(orders: bytes | None) -> tuple[Order, ...]:
    return unpack(orders, tuple[Order, ...]) if orders else ()


def strikes_in(strikes: bytes | None) -> tuple[Choice, ...]:
    return unpack(strikes, tuple[Choice, ...]) if strikes else ()


def battle_in(battle: bytes | None) -> NeedsChoice | None:
    return unpack(battle, NeedsChoice) if battle else None


def view_in(ruleset: bytes, world: bytes, nation: NationId, edicts: tuple[Edict, ...] = ()) -> View:
    caches.make_room()
    rules = rules_in(ruleset)
    return view_for(under_edicts(unpack(world, World), rules, edicts), nation, rules)


def coast_in(ruleset: bytes, world: bytes) -> str:
    """As a landmass's sketch: only sea and land, with nothing that lives on it."""
    land, kinds = unpack(world, World).land, rules_in(ruleset).terrain_list
    signs = "".join("~" if kinds[terrain].is_water else "." for terrain in land.terrain)
    return "\n".join(signs[start : start + land.width] for start in range(0, len(signs), land.width))


def make_world(ruleset: bytes, setup: Setup, secret: bytes) -> Outcome:
    rules = rules_in(ruleset)
    world = new_game(rules, setup, secret)
    return outcome_of(world, first_link(world, rules), None)


def resolve_turn(
    ruleset: bytes,
    world: bytes,
    link: str,
    orders: dict[NationId, bytes],
    rivals: dict[NationId, Skill | StandIn],
    strikes: tuple[Choice, ...] | None,
    edicts: dict[int, Edict] | None = None,
) -> Outcome | NeedsChoice:
    """With None for `strikes`, every battle finishes itself. Of a rival's sheet only offers and answers count."""
    caches.make_room()
    given = {
        nation: [order for order in orders_in(sheet) if nation not in rivals or isinstance(order, Propose | Decline)]
        for nation, sheet in orders.items()
    }
    before, edicts = unpack(world, World), edicts or {}
    due = [
        each
        for each in edicts.values()
        if not isinstance(each, Retitle) or retitled_world(before, [each]) is not before
    ]
    played = play_turn(before, rules_in(ruleset), given, rivals, link, strikes, edicts=due)
    if isinstance(played, NeedsChoice):
        return played
    after, record = played
    return outcome_of(after, record.link, pack(record))._replace(
        admitted=tuple(event for event in record.events if isinstance(event, Admitted)),
        turned_away=tuple(event for event in record.events if isinstance(event, TurnedAway)),
        discharged=tuple(ticket for ticket, edict in edicts.items() if not isinstance(edict, Retitle)),
        mod_failures=tuple(
            (rules_in(ruleset).mod_titles[event.mod], event) for event in record.events if isinstance(event, ModFailed)
        ),
    )


def study(
    ruleset: bytes,
    world: bytes,
    nation: NationId,
    orders: bytes | None,
    offers: tuple[Proposal, ...] | None,
    job: Callable[[Draft, *Arguments], T],
    arguments: tuple[*Arguments],
    edicts: tuple[Edict, ...] = (),
) -> T:
    view = _recent_view(ruleset, world, nation, edicts)
    return job(draft_of(view if offers is None else replace(view, proposals=offers), orders_in(orders)), *arguments)


def rivals_answer(draft: Draft, post: Sheets, sender: NationId) -> Answer:
    """A study of the rival's, to the offer that the sender has in the post."""
    view = with_mail(draft.opening, post)
    offer = offer_from(view, sender)
    assert offer
    return answer(view, offer, post.get(view.nation.id, ()))


_recent_view = lru_cache(maxsize=8)(view_in)


def outcome_of(world: World, link: str, record: bytes | None) -> Outcome:
    return summed_up(Summary(world.standings, world.turn, world.victory), link, pack(world), record)


def summed_up(summary: Summary, link: str, world: bytes, record: bytes | None) -> Outcome:
    fallen = tuple(nation for nation, standing in summary.standings.items() if standing.fallen)
    return Outcome(link, world, record, summary.turn, fallen, over=summary.victory is not None)
