"""One game of many: playing it under watch, and the little that is kept of it."""

import re
import shlex
import traceback
from collections import Counter
from pathlib import Path
from time import process_time

from msgspec import Struct
from msgspec.structs import replace

from hegemon_bot.cli.game_files import make_game
from hegemon_engine.model.base import NationId
from hegemon_engine.model.game import Fog, OrderFailed, Skill, Victory
from hegemon_engine.model.production import Built
from hegemon_engine.saves.encoding import digest
from hegemon_engine.saves.games import SavedGame
from hegemon_engine.saves.record import TurnRecord
from hegemon_engine.systems.invariants import check_invariants
from hegemon_engine.turn import refused_orders
from hegemon_engine.world import World

_PARTICULARS = re.compile(r"\b[A-Z]{1,2}\d+|(?<=[^.] )[A-Z][\w'’-]*( [A-Z0-9][\w'’-]*)*|\d[\d,]*")


class Options(Struct, frozen=True, omit_defaults=True):
    """All that makes a game but its seed. Each field is named as its option is."""

    ruleset: str = "epochs"
    nations: int | None = None
    turns: int | None = None
    fog: Fog = Fog.RUMOUR
    size: str = ""
    rivals: str = "normal"
    land: str = ""
    difficulty: Skill = Skill.NORMAL
    map: str = ""
    city: str = ""
    off: str = ""
    mod: tuple[str, ...] = ()

    def game(self, seed: int) -> SavedGame:
        given = (self.ruleset, self.nations, self.turns, seed, self.fog, self.size, self.rivals)
        return make_game(
            *given,
            drawn=self.map,
            city=self.city,
            land=self.land,
            difficulty=self.difficulty,
            off=self.off,
            mods=[Path(file) for file in self.mod],
            usual_nations=8,
        )

    def rotated(self, seed: int) -> "Options":
        """Every kind of rival moves on one seat with each seed, from seed 1."""
        kinds = self.rivals.split(",")
        seats = [kinds[at % len(kinds)] for at in range(self.nations or len(kinds))]
        cut = -(seed - 1) % len(seats)
        return replace(self, rivals=",".join(seats[cut:] + seats[:cut])) if len(kinds) > 1 else self

    def typed(self) -> str:
        usual = Options(ruleset="")
        changed = (name for name in self.__struct_fields__ if getattr(self, name) != getattr(usual, name))
        given = ((name, each) for name in changed for each in (self.mod if name == "mod" else [getattr(self, name)]))
        return " ".join(f"--{name} {shlex.quote(str(value))}" for name, value in given)


class Seat(Struct):
    rival: str
    civilization: str
    biome: str
    scores: list[int] = []
    eras: list[int] = []
    """Both after each turn. Eras count from 0."""


class Fault(Struct):
    seed: int
    turn: int
    """0 if the world could not be made."""
    error: str
    command: str
    """Plays that game again."""


class Outcome(Struct):
    options: Options
    seed: int
    figures: str = ""
    """The start of the ruleset's digest, which tells games played before a change of figures from those after."""
    seats: dict[NationId, Seat] = {}
    victory: Victory | None = None
    fault: Fault | None = None
    orders: dict[str, int] = {}
    events: dict[str, int] = {}
    built: dict[str, int] = {}
    refused: int = 0
    failures: dict[str, int] = {}
    """The reports of refused and failed orders, with their names and numbers struck out."""
    cpu_ms: list[float] = []


def play_seed(options: Options, seed: int) -> Outcome:
    """Whatever goes wrong in the game is the outcome's fault, and is not raised."""
    outcome, turn, seated = Outcome(options, seed), 0, options.rotated(seed)
    try:
        game = seated.game(seed)
        outcome.figures = digest(game.rules)[:8]
        outcome.seats = {number: _seat(game, number) for number in game.world.standings}
        check_invariants(game.world, game.rules)
        while not (before := game.world).victory:
            turn, began = before.turn, process_time()
            record = game.play()
            outcome.cpu_ms.append(round((process_time() - began) * 1000, 1))
            check_invariants(game.world, game.rules)
            _note(outcome, game, before, record)
        outcome.victory = game.world.victory
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        told = f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})"
        outcome.fault = Fault(seed, turn, told, f"hegemon simulate {seated.typed()} --seed {seed}")
    return outcome


def _seat(game: SavedGame, number: NationId) -> Seat:
    nation, rules = game.world.nations[number], game.rules
    biome = rules.biomes[nation.biome].name if nation.biome else ""
    return Seat(str(game.player_of(number)), rules.civilizations[nation.civilization].name, biome)


def _note(outcome: Outcome, game: SavedGame, before: World, record: TurnRecord) -> None:
    eras = {era: at for at, era in enumerate(game.rules.eras)}
    for number, seat in outcome.seats.items():
        seat.scores.append(game.world.standings[number].score)
        seat.eras.append(eras.get(game.world.standings[number].era, 0))
    failures = [_PARTICULARS.sub("…", each.reason) for each in record.events if isinstance(each, OrderFailed)]
    if failures:
        outcome.refused += refused_orders(before, record.orders, game.rules)
    for tally, names in (
        (outcome.orders, [str(each.__struct_config__.tag) for sheet in record.orders.values() for each in sheet]),
        (outcome.events, [each.kind for each in record.events]),
        (outcome.built, [each.item for each in record.events if isinstance(each, Built)]),
        (outcome.failures, failures),
    ):
        tally |= {name: tally.get(name, 0) + count for name, count in Counter(names).items()}
