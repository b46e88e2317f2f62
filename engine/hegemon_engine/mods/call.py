"""One call of a mod: its arguments as the game checks them, and all that it has asked for so far."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from struct import Struct
from typing import TypeVar

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.player_text import cut_to, one_line
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.events import Event
from hegemon_engine.model.mods import EVERYBODY, WITNESSES, ModState
from hegemon_engine.mods import limits
from hegemon_engine.mods.effects import Effect
from hegemon_engine.mods.limits import ModError
from hegemon_engine.rules.diplomacy import people_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.world import World

T = TypeVar("T")

RECORD = Struct("<8i")
LARGEST_WORD = 2**31 - 1

_BLANK = re.compile(r"\{(nation|place|number)\}")
_LONGEST_KEY = 64


def text_at(memory: memoryview, address: int, longest: int) -> str:
    """UTF-8, up to a zero byte."""
    if not 0 <= address < len(memory):
        raise ModError("It gave a text that lies outside its memory.")
    data, ended, _ = bytes(memory[address : address + 4 * longest + 1]).partition(b"\0")
    try:
        if ended and len(text := data.decode()) <= longest:
            return text
    except UnicodeDecodeError:
        raise ModError("It gave a text that is not UTF-8.") from None
    raise ModError(f"It gave a text of more than {longest:,} characters, or without a zero byte at its end.")


def packed(records: Iterable[Sequence[int]]) -> bytes:
    return b"".join(RECORD.pack(*record) for record in records)


def word(value: int) -> int:
    return max(-LARGEST_WORD, min(LARGEST_WORD, value))


@dataclass(slots=True)
class Call:
    """Nothing here changes the world, so a call that fails is discarded by forgetting it."""

    world: World
    opening: World
    rules: Ruleset
    dice: Dice
    events: Sequence[Event]
    mod: str
    hook: str
    state: ModState
    """With what it has saved and drawn in this call."""
    effects: list[Effect] = field(default_factory=list)
    memory: memoryview = field(default_factory=lambda: memoryview(b""))
    """The mod's own. The sandbox sets it for each request, and it may be used for no longer."""
    requests: int = 0
    lists: dict[str, bytes] = field(default_factory=dict)
    """Those made already."""

    def charge(self, requests: int) -> None:
        self.requests += requests
        if self.requests > limits.MOST_REQUESTS:
            raise ModError(f"It made more than {limits.MOST_REQUESTS:,} requests of the game.")

    def ask(self, effect: Effect) -> None:
        self.effects.append(effect)
        if len(self.effects) > limits.MOST_EFFECTS:
            raise ModError(f"It asked for more than {limits.MOST_EFFECTS} effects.")

    def span(self, address: int, size: int) -> memoryview:
        if address < 0 or size < 0 or address + size > len(self.memory):
            raise ModError("It gave a buffer that lies outside its memory.")
        return self.memory[address : address + size]

    def write(self, records: bytes, address: int, room: int) -> int:
        """As many records as there is room for. Returns how many that was."""
        count = min(room, len(records) // RECORD.size)
        self.span(address, room * RECORD.size)[: count * RECORD.size] = records[: count * RECORD.size]
        return count

    def key(self, address: int) -> str:
        return text_at(self.memory, address, _LONGEST_KEY)

    def text(self, address: int, longest: int, *values: int) -> str:
        """With its blanks filled from the values, in order, and cut short if that made it too long."""
        left = list(values)

        def fill(blank: re.Match[str]) -> str:
            if not left:
                raise ModError(f"It gave a text with more blanks than the {len(values)} that can be filled.")
            return self._spelt(blank[1], left.pop(0))

        return cut_to(one_line(_BLANK.sub(fill, text_at(self.memory, address, longest))), longest)

    def _spelt(self, kind: str, value: int) -> str:
        if kind == "nation":
            return f"the {people_of(self.rules, self.world.standings.get(self.owner(value)))}"
        if kind == "place":
            city = self.world.cities.get(self.tile(value))
            return city.name if city else self.world.grid.label(value)
        return f"{value:,}"

    def within(self, value: int, least: int, most: int, what: str) -> int:
        if not least <= value <= most:
            raise ModError(f"It gave {value:,} for {what}, which must be from {least:,} to {most:,}.")
        return value

    def amount(self, value: int) -> int:
        return self.within(value, -limits.LARGEST_AMOUNT, limits.LARGEST_AMOUNT, "an amount")

    def one_of(self, kinds: Iterable[T], position: int, what: str) -> T:
        listed = list(kinds)
        return listed[self.within(position, 0, len(listed) - 1, what)]

    def tile(self, value: int) -> Tile:
        return self.within(value, 0, self.world.grid.size - 1, "a tile")

    def city(self, value: int) -> Tile:
        if value not in self.world.cities:
            raise ModError("It named a city on a tile that has none.")
        return value

    def nation(self, value: int) -> NationId:
        return self.within(value, 1, len(self.world.standings), "a nation")

    def owner(self, value: int) -> NationId:
        """A nation, or the free peoples."""
        return value if value == FREE else self.nation(value)

    def audience(self, value: int) -> int:
        return value if value in (EVERYBODY, WITNESSES) else self.nation(value)
