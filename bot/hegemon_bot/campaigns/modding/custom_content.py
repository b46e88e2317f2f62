"""What a ruleset holds that did not come with Hegemon. It is read from the rules, so a save lists the same anywhere."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import asdict, replace

from hegemon_bot.storage.rows.uploads import MAP, RULESET, mod_slot
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.ruleset.optional import optional_systems, without_systems
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import digest

HASH_SHOWN = 12
FORBIDDEN = "Whoever runs this bot does not allow rulesets, maps or mods of your own"


class Piece(NamedTuple):
    slot: str
    title: str
    hash: str

    @property
    def kind(self) -> str:
        return self.slot.partition(" ")[0]

    def __str__(self) -> str:
        return f"the {self.kind} {self.title} ({self.hash})"


@lru_cache(maxsize=64)
def pieces_in(rules: Ruleset) -> tuple[Piece, ...]:
    """The ruleset, the map, and then the mods in the order in which they are called."""
    found = [] if bundled_key(rules) else [(RULESET, rules.name, digest(_without_pieces(rules)))]
    if land := rules.maps.get(rules.map.usual) or rules.landmasses.get(rules.map.usual):
        found.append((MAP, land.name, digest((rules.map.shape, land))))
    found += [(mod_slot(mod.name), mod.title, mod.hash) for mod in rules.mods]
    return tuple(Piece(slot, title, hashed[:HASH_SHOWN]) for slot, title, hashed in found)


def piece_in(rules: Ruleset, slot: str) -> Piece | None:
    return next((piece for piece in pieces_in(rules) if piece.slot == slot), None)


def bundled_key(rules: Ruleset) -> str:
    """Of the bundled ruleset that has its name; empty if none has."""
    return next((key for key in ruleset_names() if load_ruleset(key).name == rules.name), "")


def is_as_bundled(rules: Ruleset) -> bool:
    """In every figure, whatever it calls itself. Optional systems may be switched off."""
    key = bundled_key(rules)
    return bool(key) and digest(rules) == digest(without_systems(load_ruleset(key), switched_off(rules)))


@lru_cache(maxsize=16)
def caveat_on(rules: Ruleset) -> str:
    """A save may call its rules by a bundled name and have other figures. Empty if these do not."""
    if not (key := bundled_key(rules)):
        return ""
    own = without_systems(load_ruleset(key), switched_off(rules))
    differs = digest(_without_pieces(rules)) != digest(_without_pieces(own))
    return f"Its rules are called {rules.name}, but their figures are not this bot's: /rules has them." * differs


def switched_off(rules: Ruleset) -> tuple[str, ...]:
    """Compared with the bundled ruleset of that name. What a host's own lacks, it never had."""
    had = optional_systems(load_ruleset(key)) if (key := bundled_key(rules)) else {}
    return tuple(system for system in had if system not in optional_systems(rules))


def _without_pieces(rules: Ruleset) -> object:
    """So that its hash stays the same as maps and mods come and go."""
    figures = {key: each for key, each in asdict(rules.map).items() if key not in ("usual", "shape", "largest")}
    return replace(rules, mods=(), maps={}, landmasses={}, map=figures, contest=replace(rules.contest, nations=()))
