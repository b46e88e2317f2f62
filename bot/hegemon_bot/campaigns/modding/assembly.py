"""What runs in a worker to make a game's rules from a bundled ruleset and attached files, and to try a new file out."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from hegemon_bot.campaigns.errors import CampaignError, FileRefusedError
from hegemon_bot.campaigns.modding import map_preview, trials
from hegemon_bot.campaigns.modding.custom_content import bundled_key
from hegemon_bot.campaigns.workers import caches, jobs
from hegemon_bot.storage.rows.uploads import MAP, RULESET, Upload, mod_slot
from hegemon_engine.model.game import Entrant, Setup
from hegemon_engine.model.mods import ModFailed
from hegemon_engine.mods.loading import LARGEST_SOURCE, ModError, read_mod, with_mods
from hegemon_engine.ruleset.changes import changes_in
from hegemon_engine.ruleset.custom import read_ruleset
from hegemon_engine.ruleset.loading import Problem, RulesetError, load_ruleset, refusal, tables_of
from hegemon_engine.ruleset.optional import without_systems
from hegemon_engine.ruleset.parsing import LARGEST_FILE
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import dotted
from hegemon_engine.ruleset.validation import faults_of
from hegemon_engine.saves.encoding import pack
from hegemon_engine.saves.games import seeded_game
from hegemon_renderer.pictures import Picture
from hegemon_renderer.png_maps import is_picture

KINDS = "a ruleset (.toml), a map (.txt or .png) or a mod (.wasm or .wat)"
_MODS = (".wasm", ".wat")

log = logging.getLogger(__name__)
_read_mod = lru_cache(maxsize=8)(read_mod)


class Recipe(NamedTuple):
    base: str
    """The bundled ruleset, unless one of the files takes its place."""
    off: tuple[str, ...] = ()
    files: tuple[Upload, ...] = ()

    def file(self, slot: str) -> Upload | None:
        return next((each for each in self.files if each.slot == slot), None)

    def having(self, file: Upload) -> "Recipe":
        """A mod that replaces another keeps its place in the order."""
        return self._replace(files=tuple(({each.slot: each for each in self.files} | {file.slot: file}).values()))

    def lacking(self, slot: str) -> "Recipe":
        return self._replace(files=tuple(each for each in self.files if each.slot != slot))


class Trial(NamedTuple):
    file: Upload
    rules: bytes
    """Packed, as they would be with it."""
    failure: str
    """Why a mod failed in the trial turn, if it did."""


def check_size(filename: str, size: int) -> None:
    """Before anything is downloaded."""
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".hegemon":
        raise CampaignError(f"That is a saved game, which /host import or /import opens. Here, attach {KINDS}.")
    if size > (most := LARGEST_SOURCE if suffix in _MODS else LARGEST_FILE):
        what = "a mod's file" if suffix in _MODS else "a ruleset or a map"
        raise CampaignError(f"{filename} has {size:,} bytes, and {what} takes at most {most:,}. Make it smaller.")


def assemble(recipe: Recipe) -> bytes:
    """Raises `FileRefusedError`."""
    with _refusing():
        return pack(_assembled(recipe))


def try_out(recipe: Recipe, filename: str, data: bytes) -> Trial:
    """Makes the rules with this file too, and has rivals play a turn by them. Raises `FileRefusedError`."""
    with _refusing():
        file = Upload(_slot_of(filename, data), filename, data)
        rules, failure = _assembled(recipe.having(file)), ""
        if file.slot in (RULESET, MAP):
            trials.rehearse(replace(rules, mods=()), filename)
        else:
            alone = replace(rules, mods=(_read_mod(filename, data),))
            turn = seeded_game(alone, Setup((Entrant(),) * rules.nation_counts[0]), seed=1).play()
            failure = next((event.reason for event in turn.events if isinstance(event, ModFailed)), "")
        return Trial(file, pack(rules), failure)


def map_picture(ruleset: bytes) -> Picture:
    return map_preview.preview(jobs.rules_in(ruleset))


def changes(ruleset: bytes) -> list[str]:
    return changes_in(jobs.rules_in(ruleset))


def _slot_of(filename: str, data: bytes) -> str:
    """A phone or a paste may have made any text a .txt, so its words count as well as its name."""
    suffix = PurePath(filename).suffix.lower()
    if suffix in _MODS or data.startswith(b"\0asm") or re.search(rb"(?m)^[ \t]*+\(module\b", data):
        return mod_slot(_read_mod(filename, data).name)
    if suffix == ".toml" or re.search(rb"(?m)^\W{0,8}extends[ \t]*+=", data):
        return RULESET
    if suffix in ("", ".txt", ".map", ".png") or is_picture(data):
        return MAP
    if suffix in (".c", ".h", ".cpp", ".rs", ".zig"):
        raise CampaignError(f"{filename} is source code. Compile it to WebAssembly, and attach the .wasm file.")
    raise CampaignError(f"{filename} is no kind of file that a game takes. Attach {KINDS}.")


def _assembled(recipe: Recipe) -> Ruleset:
    caches.make_room()
    own = recipe.file(RULESET)
    rules = without_systems(_ruleset_in(own) if own else load_ruleset(recipe.base), recipe.off)
    if drawn := recipe.file(MAP):
        rules = _on_map(rules, drawn)
    mods = (_read_mod(each.filename, each.data) for each in recipe.files if each.slot not in (RULESET, MAP))
    return with_mods(rules, mods)


def _ruleset_in(file: Upload) -> Ruleset:
    if not file.filename:
        return jobs.rules_in(file.data)
    if bundled_key(rules := read_ruleset(file.filename, file.data)):
        raise CampaignError(f"{file.filename}: name: A bundled ruleset has that name. Give yours its own.")
    return rules


def _on_map(rules: Ruleset, file: Upload) -> Ruleset:
    if file.filename:
        return trials.with_map_file(rules, file.filename, file.data)
    saved = jobs.rules_in(file.data)
    rules = replace(
        rules,
        map=replace(rules.map, usual=saved.map.usual, shape=saved.map.shape, largest=saved.map.largest),
        maps=saved.maps,
        landmasses=saved.landmasses,
        contest=replace(rules.contest, nations=saved.contest.nations),
    )
    if faults := faults_of(tables_of(rules)):
        raise refusal("The map", [Problem("The map", dotted(key), why) for key, why in faults])
    return rules


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except CampaignError:
        raise
    except RulesetError as error:
        raise FileRefusedError(str(error).partition("\n")[0], error.problems) from None
    except ModError as error:
        raise FileRefusedError(str(error)) from None
    except Exception:
        log.warning("Attached files made a game that could not be played.", exc_info=True)
        raise FileRefusedError(
            "The files pass every check, but the game that they make broke down. Try again with fewer changes. "
            "Whoever runs the bot has the cause in its log."
        ) from None
