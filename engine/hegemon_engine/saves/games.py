"""A whole game in one file, and the replay that shows it was played by the rules."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import cycle
from typing import Literal, NamedTuple

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from hegemon_engine.ai.sparring import Partner, spar
from hegemon_engine.model.base import NationId
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.model.edicts import Admitted, Edict
from hegemon_engine.model.game import Setup, Skill
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.mail import with_mail
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import Chained, digest
from hegemon_engine.saves.record import TurnRecord, first_link, link_of, play_turn
from hegemon_engine.systems.edicts import under_edicts
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import RULES_VERSION, resolve
from hegemon_engine.world import World
from hegemon_engine.worldgen.game import new_game


class _Stored(Struct):
    rules: Raw
    first: Raw
    world: Raw
    turns: list[dict[str, Raw]] = []


class SavedGame(Chained):
    rules: Ruleset
    first: World
    """Kept, not made again from the secret, so that a replay does not depend on the map generator's version."""
    world: World
    rivals: dict[NationId, Skill]
    turns: list[TurnRecord] = []
    orders: dict[NationId, tuple[Order, ...]] = {}
    """Those given for the turn not yet resolved."""
    choices: tuple[Choice, ...] = ()
    """The strikes made so far in it."""
    sealed: bool = False
    """The turn has stopped at a battle, so its orders must not change."""
    partners: dict[NationId, Partner] = {}
    """The nations that sparring partners play. To the rivals they are players like any other."""
    edicts: tuple[Edict, ...] = ()
    """For the turn not yet resolved. A rival plays a nation that they admit, until it is given a sheet."""

    def give(self, nation: NationId, orders: Sequence[Order]) -> None:
        """Set a nation's orders for this turn. From now on no rival plays it."""
        self.orders = dict(sorted((self.orders | {nation: tuple(orders)}).items()))
        self.rivals.pop(nation, None)
        self.partners.pop(nation, None)

    def player_of(self, nation: NationId) -> Skill | Partner:
        """Of a nation that has not been given a sheet."""
        return self.partners.get(nation) or self.rivals[nation]

    def play(self) -> TurnRecord:
        """Resolve the turn. Battles finish themselves, from wherever the strikes made so far have left them."""
        while isinstance(outcome := self.command(), NeedsChoice):
            self.choices += (Choice(),)
        return outcome

    def command(self) -> TurnRecord | NeedsChoice:
        """Resolve the turn, unless a battle commanded by hand wants one more strike in `choices`."""
        previous = self.turns[-1].link if self.turns else first_link(self.first, self.rules)
        opening = under_edicts(self.world, self.rules, self.edicts)
        given = self.orders | {
            nation: spar(with_mail(view_for(opening, nation, self.rules), self.orders), partner)
            for nation, partner in self.partners.items()
        }
        outcome = play_turn(self.world, self.rules, given, self.rivals, previous, self.choices, edicts=self.edicts)
        if isinstance(outcome, NeedsChoice):
            self.sealed = True
            return outcome
        self.world, record = outcome
        self.turns.append(record)
        self.orders, self.choices, self.sealed, self.edicts = {}, (), False, ()
        self.rivals |= {event.nation: Skill.NORMAL for event in record.events if isinstance(event, Admitted)}
        return record

    def mend_chain(self, stored: bytes) -> None:
        """Only a chain that was whole, so that an upgrade never makes a false record true.

        Its parts are hashed as the very bytes they were: msgspec would not encode their plain data the same.
        """
        old = msgpack.decode(stored, type=_Stored)
        link, last = digest((old.rules, old.first)), digest(old.first)
        for fields, record in zip(old.turns, self.turns, strict=True):
            if record.link != digest((link, fields | {"link": ""})):
                return
            link, last = record.link, record.digest
        if digest(old.world) == last:
            self.chain_anew()

    def chain_anew(self) -> None:
        """Hash every turn again, as this format encodes it."""
        link = first_link(self.first, self.rules)
        if self.turns:
            self.turns[-1] = replace(self.turns[-1], digest=digest(self.world))
        for at, record in enumerate(self.turns):
            link = link_of(link, record)
            self.turns[at] = replace(record, link=link)


def seeded_game(
    rules: Ruleset, setup: Setup, seed: int, kinds: Sequence[Skill | Partner] = (Skill.NORMAL,)
) -> SavedGame:
    """A game of rivals whose dice follow from a seed. The kinds of rival go round the nations in turn."""
    world = new_game(rules, setup, sha256(f"hegemon seed {seed}".encode()).digest())
    seats = list(zip(world.standings, cycle(kinds), strict=False))
    rivals = {nation: kind for nation, kind in seats if isinstance(kind, Skill)}
    partners = {nation: kind for nation, kind in seats if isinstance(kind, Partner)}
    return SavedGame(rules, world, world, rivals, partners=partners)


class Verdict(NamedTuple):
    turn: int
    outcome: Literal["replayed", "other rules", "broken chain", "different result"]
    """A turn is not replayed if it, or any before it, was played under another version of the rules."""


def replayed(world: World, record: TurnRecord, rules: Ruleset) -> World | None:
    """The world after the turn, if the turn goes as its record says."""
    result = resolve(world, record.orders, rules, record.choices, edicts=record.edicts)
    if isinstance(result, NeedsChoice) or (digest(result.world), result.events) != (record.digest, record.events):
        return None
    return result.world


def verify(game: SavedGame) -> Iterator[Verdict]:
    """A verdict on each turn, stopping at the first that is false."""
    link = first_link(game.first, game.rules)
    world: World | None = game.first
    for record in game.turns:
        if record.link != link_of(link, record):
            yield Verdict(record.turn, "broken chain")
            return
        link = record.link
        if world is None or record.rules_version != RULES_VERSION:
            world = None
            yield Verdict(record.turn, "other rules")
            continue
        if (world := replayed(world, record, game.rules)) is None:
            yield Verdict(record.turn, "different result")
            return
        yield Verdict(record.turn, "replayed")
    if digest(game.world) != (game.turns[-1].digest if game.turns else digest(game.first)):
        yield Verdict(game.world.turn, "broken chain")
