"""Games in files: the options that make one, and reading and writing without ever losing one."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from tempfile import NamedTemporaryFile
from typing import Annotated

import typer
from msgspec.structs import replace

from hegemon_bot.cli.output import fail
from hegemon_bot.cli.ruleset_options import RULESET_HELP, is_path, on_map, rules_from, with_mod_files
from hegemon_engine.ai.sparring import Partner
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.game import Entrant, Fog, Setup, SetupError, Skill
from hegemon_engine.rules.changes import same_name
from hegemon_engine.ruleset.loading import RulesetError
from hegemon_engine.ruleset.maps import DrawnCity, DrawnMap
from hegemon_engine.ruleset.nations import LONGEST_GAME, SHORTEST_GAME
from hegemon_engine.ruleset.optional import SYSTEMS, without_systems
from hegemon_engine.saves.encoding import LARGEST, SaveError, pack, unpack
from hegemon_engine.saves.games import SavedGame, seeded_game
from hegemon_engine.worldgen.game import settled
from hegemon_engine.worldgen.lands import LandChoice, lands_of

RulesetOption = Annotated[str, typer.Option(help=RULESET_HELP)]
NationsOption = Annotated[int | None, typer.Option(help="How many nations play.", show_default="to suit the ruleset")]
TurnsOption = Annotated[int | None, typer.Option(help="The last turn.", show_default="60, or a drawn map's own")]
MapOption = Annotated[
    str,
    typer.Option("--map", help="A map's text file or PNG, or a drawn map that `rules show` lists.", show_default=False),
]
ModsOption = Annotated[list[Path] | None, typer.Option("--mod", help="A mod's .wasm or .wat file. It may be repeated.")]
LandOption = Annotated[
    str, typer.Option(help="continents, islands, or a landmass that `rules show` lists.", show_default="mainland")
]
DifficultyOption = Annotated[Skill, typer.Option(case_sensitive=False, help="How often barbarians rise.")]
OffOption = Annotated[
    str, typer.Option(help=f"Systems to leave out, with commas between: {listing(SYSTEMS, 'or')}.", show_default=False)
]
CityOption = Annotated[str, typer.Option(help="Nation 1's city on a drawn map.", show_default="by lot")]
SeedOption = Annotated[int, typer.Option(help="The same seed gives the same map and dice.")]
FogOption = Annotated[Fog, typer.Option(case_sensitive=False, help="How much of the map is hidden.")]
SizeOption = Annotated[str, typer.Option(help="The map's size, as in 100x100.", show_default="to suit the nations")]
_KINDS: dict[str, Skill | Partner] = {str(kind): kind for kinds in (Skill, Partner) for kind in kinds}
RivalsOption = Annotated[
    str, typer.Option(help=f"Kinds that go round the nations, as in easy,hard. Any of {listing(_KINDS)}.")
]

_ABSURD = 1000


def make_game(
    ruleset: str,
    nations: int | None,
    turns: int | None,
    seed: int,
    fog: Fog,
    size: str,
    rivals: str,
    *,
    drawn: str = "",
    city: str = "",
    land: str = "",
    difficulty: Skill = Skill.NORMAL,
    off: str = "",
    mods: Sequence[Path] = (),
    usual_nations: int = 4,
) -> SavedGame:
    sides = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", size)
    if size and not sides:
        fail(f"--size cannot read {size!r}. Write a width and a height, as in 100x100.")
    names = [name.strip().lower() for name in rivals.split(",")]
    if unknown := [name for name in names if name not in _KINDS]:
        fail(f"--rivals has no skill called {unknown[0]!r}. Choose from {listing(_KINDS)}, with commas between.")
    if turns == 0:
        fail(f"A game cannot end on turn 0. Choose a last turn from {SHORTEST_GAME} to {LONGEST_GAME}.")
    try:
        rules = without_systems(rules_from(ruleset), off.lower().replace(",", " ").split())
        if _key(drawn, rules.maps) not in rules.maps and is_path(drawn):
            if land:
                fail("--map and --land both choose the land. Leave one of them out.")
            rules, drawn = on_map(rules, Path(drawn)), ""
        rules = with_mod_files(rules, mods)
        if rules.actions and (idle := [name for name in names if name not in (*Skill, Partner.ADVISED)]):
            fail(f"{rules.name} has no sparring partner called {idle[0]}. Choose a skill, or {Partner.ADVISED}.")
        usual = min(rules.nation_counts, key=lambda count: abs(count - usual_nations))
        if not 0 <= (count := usual if nations is None else nations) < _ABSURD:
            fail(f"A game cannot have {count} nations. Try --nations {usual}.")
        setup = Setup((), turns or 0, fog, (int(sides[1]), int(sides[2])) if sides else None, _key(drawn, rules.maps))
        setup = replace(setup, land=_key(land, lands_of(rules)), difficulty=difficulty)
        chosen = rules.maps.get(settled(rules, setup).map)
        entrants = (Entrant(city=_key(city, chosen.cities if chosen else {})), *[Entrant()] * count)[:count]
        return seeded_game(rules, replace(setup, nations=entrants), seed, [_KINDS[name] for name in names])
    except (RulesetError, SetupError) as error:
        fail(str(error))


def _key(typed: str, table: Mapping[str, DrawnMap | DrawnCity | LandChoice]) -> str:
    """The key that was meant by a key or a name, or else what was typed."""
    return next(
        (key for key, each in table.items() if typed and (same_name(typed, key) or same_name(typed, each.name))), typed
    )


def read_game(path: Path) -> SavedGame:
    return _opened(path, stored(path))


@contextmanager
def changing(path: Path) -> Iterator[SavedGame]:
    """The game, written back after the block unless another command has changed the file meanwhile."""
    game = _opened(path, before := stored(path))
    yield game
    if (after := pack(game)) != before:
        write_whole(path, after, over=before)


def stored(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST)
    except FileNotFoundError:
        fail(f"There is no game at {path}. Make one with `hegemon game new`.")
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.")


def _opened(path: Path, data: bytes) -> SavedGame:
    try:
        return unpack(data, SavedGame)
    except SaveError as error:
        fail(f"Cannot open {path}. {error}")


def check_writable(path: Path) -> None:
    """Only a plain file is ever replaced: never a folder, a pipe or a device."""
    try:
        if not S_ISREG(path.stat().st_mode):
            fail(f"Cannot write {path}: it is not a plain file. Choose another name.")
    except FileNotFoundError:
        if not path.parent.is_dir():
            fail(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}. Choose another name.")


def write_whole(path: Path, data: bytes, over: bytes | None = None) -> None:
    """The file is either as it was or wholly new, whenever the program stops. `over` is what it must still hold."""
    check_writable(path)
    target, draft = path.resolve(), None
    try:
        with NamedTemporaryFile(dir=target.parent, prefix=".hegemon-", delete=False) as file:
            draft = Path(file.name)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(target.stat().st_mode if target.exists() else 0o644)
        if over is not None and target.read_bytes() != over:
            fail(f"Another command changed {path} while this one ran, so nothing was saved. Run this one again.")
        draft.replace(target)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}. Choose a file in a folder that you can write to.")
    finally:
        if draft:
            draft.unlink(missing_ok=True)
