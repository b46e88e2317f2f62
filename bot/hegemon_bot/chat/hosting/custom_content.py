"""How a campaign's card lists the ruleset, map and mods that its host has brought."""

from collections.abc import Collection

from hegemon_bot.campaigns.modding.custom_content import Piece, pieces_in
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.uploads import MAP, RULESET, mod_slot
from hegemon_engine.ruleset.schema import Ruleset

PIECES = Route[int]("pieces")
PIECE = Route[int, str]("piece")
"""With its slot. In place of a campaign, `SHELF` is the presser's own files."""
SHELF = 0

_ICONS = {RULESET: "📜", MAP: "🗺️"}


def icon(piece: Piece) -> str:
    return _ICONS.get(piece.slot, "🧩")


def piece_line(piece: Piece, mods_off: Collection[str] = ()) -> str:
    off = " · switched off" * (piece.slot in map(mod_slot, mods_off))
    return f"{icon(piece)} **{escape(piece.title)}** `{piece.hash}`{off}"


def piece_lines(rules: Ruleset, mods_off: Collection[str] = ()) -> str:
    return "\n".join(piece_line(piece, mods_off) for piece in pieces_in(rules))
