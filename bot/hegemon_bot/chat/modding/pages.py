"""The pages on a game's own ruleset, map and mods: their list, each one, a file on trial, and a file refused."""

import re
from pathlib import PurePath

from discord import ButtonStyle

from hegemon_bot.campaigns.errors import CampaignError, FileRefusedError
from hegemon_bot.campaigns.lobby.option_changes import Fit
from hegemon_bot.campaigns.lobby.uploads import Stock
from hegemon_bot.campaigns.modding.assembly import KINDS, Trial
from hegemon_bot.campaigns.modding.custom_content import FORBIDDEN, Piece, bundled_key, caveat_on, piece_in, pieces_in
from hegemon_bot.campaigns.modding.file_checker import FileChecker
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.hosting.custom_content import PIECE, PIECES, SHELF, icon, piece_line
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import (
    Page,
    Part,
    RawFile,
    TextFile,
    button,
    clip,
    fit_lines,
    menu,
    option,
    page,
    row,
    section,
)
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.uploads import MAP, RULESET, Upload, mod_slot
from hegemon_engine.core.numbers import listing
from hegemon_engine.mods.loading import MOST_MODS
from hegemon_engine.ruleset.changes import map_summary
from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from hegemon_engine.ruleset.schema import Ruleset

ATTACH = Route[int]("piece-attach")
USE = Route[int, str]("piece-use")
"""With the file's mark."""
REMOVE = Route[int, str, str]("piece-remove")
"""With the file's slot and mark."""
BASE = Route[()]("shelf-base")
PLAY = Route[int]("shelf-play")
"""With the attempt that was refused, or 0."""

LIST_TEXT = 1800
"""A longer list goes on in a file."""
ABOUT_TEXT = 2600
MOST_NAMED = 8
TRUST = "-# These are the mod's own words. It cannot harm the bot, but it sees through fog and may favour a nation."


def list_page(stock: Stock, file_checker: FileChecker, *, may_change: bool, news: str = "") -> Page:
    campaign, rules, owner = stock.campaign, stock.rules, _owner(stock)
    pieces, may_attach = pieces_in(rules), may_change and file_checker.allowed
    head = f"Rules, map and mods of {escape(campaign.name)}" if campaign else "Your rules, map and mods"
    plain = f"It is plain {escape(rules.name)}." if campaign else "Here you keep files for your solo games."
    caveat = escape(caveat_on(rules)) if campaign and campaign.imported else ""
    rated = "A campaign with any is unrated." if campaign else "Games under way do not change."
    how = f"-# Attach {KINDS}: up to {MOST_MODS} mods. You see what a file does before it is used. {rated}"
    return page(
        news,
        f"### {head}" + f"\n{plain}" * (not pieces and not caveat),
        caveat,
        *(
            section(
                f"{piece_line(piece)}\n-# {escape(_gist(piece, rules))}", button("See", PIECE.id(owner, piece.slot))
            )
            for piece in pieces
        ),
        _bases(rules) if not campaign and may_attach else None,
        row(
            button("Attach a file", ATTACH.id(owner), ButtonStyle.primary) if may_attach else None,
            button("Play solo", PLAY.id(0), ButtonStyle.success) if may_attach and pieces and not campaign else None,
        ),
        how if may_attach else f"-# {FORBIDDEN}." if may_change else None,
    )


async def piece_page(stock: Stock, file_checker: FileChecker, slot: str, *, may_change: bool) -> Page:
    """Anybody may have the file, or its host would know more of the game than they."""
    if not (piece := piece_in(stock.rules, slot)):
        raise CampaignError("That has been removed since.")
    file, owner = stock.recipe.file(slot), _owner(stock)
    return page(
        *await described(file_checker, stock.packed, piece),
        _download(file) if file and file.filename else None,
        "-# It is part of the ruleset." * (not file and bool(stock.recipe.file(RULESET))),
        row(
            button("Back", PIECES.id(owner), emoji="◀️"),
            button("Remove", REMOVE.id(owner, slot, file.mark), ButtonStyle.danger) if file and may_change else None,
        ),
    )


async def trial_page(stock: Stock, file_checker: FileChecker, trial: Trial, fit: Fit | None) -> Page:
    rules, owner = jobs.rules_in(trial.rules), _owner(stock)
    piece, former = piece_in(rules, trial.file.slot), piece_in(stock.rules, trial.file.slot)
    assert piece
    effects = [f"It takes the place of {piece_line(former)}."] if former else []
    if fit and fit.changed:
        effects.append(f"The campaign changes to: **{escape(' · '.join(fit.changed))}**.")
    if fit and (names := list(dict.fromkeys(escape(seat.player) for seat in fit.losers))):
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"] if names[MOST_NAMED:] else []
        effects.append(f"What {listing(names)} chose no longer fits, and is left open.")
    if fit and not pieces_in(stock.rules):
        effects.append("The campaign becomes unrated.")
    verdict = (
        f"⚠️ **It failed in a trial turn.** {escape(trial.failure)} A game goes on without a mod that fails."
        if trial.failure
        else "✅ It passes every check, and rivals have played a trial turn with it."
    )
    label, style = ("Use it anyway", ButtonStyle.danger) if trial.failure else ("Use it", ButtonStyle.success)
    return page(
        f"-# Preview of {escape(trial.file.filename)} · not in use yet",
        *await described(file_checker, trial.rules, piece),
        "\n".join([verdict, *(f"- {each}" for each in effects)]),
        row(button(label, USE.id(owner, trial.file.mark), style), button("Cancel", PIECES.id(owner))),
    )


def refusal_page(owner: int, error: FileRefusedError, *, of_new_file: str = "") -> Page:
    """A file that the game has already may be the one that no longer fits."""
    problems, culprit = error.problems, error.problems[0].file if error.problems else of_new_file
    lines = [
        f"- {f'**{escape(clip(each.key, 120))}**: ' * bool(each.key)}{escape(clip(each.message, 400))}"
        for each in problems
    ]
    shown = fit_lines(lines, LIST_TEXT)
    way_out = (
        "Mend the file, and attach it again."
        if culprit == of_new_file
        else f"{escape(culprit)} is in use, and would not fit these rules. Remove it first, or keep what it needs."
    )
    return page(
        f"**{escape(str(error))}**\n{shown}" if problems else escape(clip(str(error), LIST_TEXT)),
        TextFile("problems.txt", "\n".join(map(str, problems)) + "\n") if shown != "\n".join(lines) else None,
        f"-# Nothing was changed. {way_out * bool(problems)}",
        row(button("Attach a file", ATTACH.id(owner), ButtonStyle.primary), button("Back", PIECES.id(owner))),
        colour=RED,
    )


async def described(file_checker: FileChecker, packed: bytes, piece: Piece) -> list[Part]:
    rules = jobs.rules_in(packed)
    head = f"### {icon(piece)} {escape(piece.title)}\n-# {piece.kind.capitalize()} · hash `{piece.hash}`"
    if piece.slot == MAP:
        land = rules.maps.get(rules.map.usual) or rules.landmasses[rules.map.usual]
        facts = f"-# {escape(_gist(piece, rules))}"
        return [f"{head}\n{escape(land.summary)}".strip(), await file_checker.picture(packed), facts]
    if piece.slot != RULESET:
        return [head, fit_lines((f"- {escape(line)}" for line in _about(piece, rules)), ABOUT_TEXT), TRUST]
    changes = await file_checker.changes(packed)
    lines = [f"- {escape(clip(line, 600))}" for line in changes]
    shown, base = fit_lines(lines, LIST_TEXT), rules.extends.capitalize()
    is_cut = shown != "\n".join(lines) or any(len(line) > 600 for line in changes)
    told = f"**Changes to {base}**\n{shown}" if changes else f"It changes no figure of {base}."
    return [
        f"{head}\n{escape(rules.summary)}",
        told if rules.extends in ruleset_names() else "It is a whole ruleset. Its players read it with `/rules`.",
        TextFile("changes.txt", "\n".join(changes) + "\n") if is_cut else None,
    ]


def _owner(stock: Stock) -> int:
    return stock.campaign.id if stock.campaign else SHELF


def _about(piece: Piece, rules: Ruleset) -> tuple[str, ...]:
    return next(mod.about for mod in rules.mods if mod_slot(mod.name) == piece.slot)


def _gist(piece: Piece, rules: Ruleset) -> str:
    if piece.slot == MAP:
        said = map_summary(rules).removeprefix(f"{piece.title}: ")
        return said[:1].upper() + said[1:]
    first, *_ = re.split(r"(?<=[.!?]) ", rules.summary if piece.slot == RULESET else _about(piece, rules)[0])
    return clip(first, 120)


def _bases(rules: Ruleset) -> Part:
    installed = {key: load_ruleset(key) for key in ruleset_names()} if (base := bundled_key(rules)) else {}
    listed = (option(f"Rules: {each.name}", key, each.summary, default=key == base) for key, each in installed.items())
    return menu("Rules", BASE.id(), listed)


def _download(file: Upload) -> Part:
    """Discord lets a page refer only to a file with a plain name."""
    name = PurePath(file.filename)
    stem, suffix = (re.sub(r"[^A-Za-z0-9-]+", "_", part).strip("_")[:60] for part in (name.stem, name.suffix))
    return RawFile(f"{stem or 'file'}.{suffix or 'txt'}", file.data)
