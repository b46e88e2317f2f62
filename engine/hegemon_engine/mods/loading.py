"""From a stranger's file to a mod that a ruleset may carry."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from hegemon_engine.core.player_text import name_fault, one_line
from hegemon_engine.mods.limits import KIB, LARGEST_MODULE, LARGEST_SOURCE, LONGEST_NAME, MOST_MODS, ModError
from hegemon_engine.ruleset.mods import Mod
from hegemon_engine.ruleset.schema import Ruleset

__all__ = ["LARGEST_SOURCE", "MOST_MODS", "ModError", "check_mods", "read_mod", "with_mods"]

_MOST_PARAGRAPHS = 12


def read_mod(filename: str, data: bytes) -> Mod:
    """Check a .wasm or a .wat file, whichever its bytes are. Compiling may take a second, so call it in a worker.

    Raises `ModError`, whose message names the file and may quote from it.
    """
    stem = re.sub(r"\.(wasm|wat)$", "", filename.lower())
    name = "-".join(re.findall(r"[a-z0-9]+", stem))[:LONGEST_NAME].strip("-") or "mod"
    try:
        return _described(name, _binary(data))
    except ModError as error:
        raise ModError(f"{one_line(filename[:60])} cannot be used as a mod. {error}") from None


def _binary(data: bytes) -> bytes:
    from hegemon_engine.mods import sandbox

    if not data.startswith(b"\0asm"):
        if len(data) > LARGEST_SOURCE:
            raise ModError(f"It is larger than {LARGEST_SOURCE // KIB} KiB, the most that a .wat file may be.")
        try:
            source = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise ModError("It is neither binary WebAssembly nor its text format in UTF-8.") from None
        if not source.strip():
            raise ModError("It is empty.")
        data = sandbox.assembled(source)
    if len(data) > LARGEST_MODULE:
        way_out = "Compile it for size, and strip its debugging information."
        raise ModError(f"It is larger than {LARGEST_MODULE // KIB} KiB, the most that a module may be. {way_out}")
    return data


def _described(name: str, code: bytes) -> Mod:
    from hegemon_engine.mods import sandbox

    title, *lines = map(one_line, sandbox.about(code).split("\n"))
    if fault := name_fault(title, LONGEST_NAME):
        raise ModError(f"Its title, the first line of what about gives, {fault}.")
    if not 1 <= len(paragraphs := tuple(filter(None, lines))) <= _MOST_PARAGRAPHS:
        raise ModError(f"After its title, about must give 1 to {_MOST_PARAGRAPHS} lines that tell players its rules.")
    return Mod(name, title, paragraphs, code)


def with_mods(rules: Ruleset, mods: Iterable[Mod]) -> Ruleset:
    """The ruleset with these mods after those that it has. Raises `ModError` if they cannot go together."""
    together = (*rules.mods, *mods)
    _check_company(together)
    return rules if together == rules.mods else replace(rules, mods=together)


def _check_company(mods: tuple[Mod, ...]) -> None:
    if len(mods) > MOST_MODS:
        raise ModError(f"A game takes at most {MOST_MODS} mods, and that would make {len(mods)}. Remove one first.")
    for at, mod in enumerate(mods):
        if any(mod.name == other.name or mod.title == other.title for other in mods[:at]):
            called = one_line(mod.title[:LONGEST_NAME])
            raise ModError(f"The game has a mod with the file name or the title of {called} already. Remove it first.")


def check_mods(rules: Ruleset) -> None:
    """Check again the mods of a ruleset that came from elsewhere, as if each were uploaded. Raises `ModError`."""
    _check_company(rules.mods)
    for mod in rules.mods:
        if read_mod(mod.name, mod.code) != mod:
            raise ModError(f"The mod {one_line(mod.name[:LONGEST_NAME])} is not what its code says it is.")
