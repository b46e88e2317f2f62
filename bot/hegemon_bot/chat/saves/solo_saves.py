"""A solo game's saves and its export, in the council."""

from collections.abc import Iterator
from contextlib import contextmanager

from discord import ButtonStyle, ui
from discord.utils import format_dt

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.saves.solo_saves import LONGEST_NAME, MOST_SAVES, QUICK, among
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import HOME, Step, deed, go, screen
from hegemon_bot.chat.forms import text_field
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, row, section
from hegemon_bot.chat.saves.exporting import exported
from hegemon_bot.storage.saves import Save
from hegemon_engine.rules.changes import RefusedError

PER_LEAF = 6
GAMES = go("games")


@screen("saves")
async def saves(council: Council) -> Page:
    game, kept = council.sitting.campaign, await _kept(council)
    shown, leaves = council.paged(kept, PER_LEAF)
    return council.page(
        f"## Saves\n-# {escape(game.name)} · {sum(bool(each.name) for each in kept)} of {MOST_SAVES} named saves",
        *(section(f"**{_title(each)}**\n-# {_when(each)}", council.button("Load…", _save(each.id))) for each in shown),
        leaves,
        "-# **Load…** asks first, and is also where a save is deleted."
        if kept
        else "There are none. The game keeps itself as you play: a save is a point to come back to.",
        row(
            council.button("Quick save", _quick_save(), emoji="💾"),
            council.button("Save as…", _ask_name(), ButtonStyle.primary),
        )
        if game.under_way
        else None,
        back=GAMES,
    )


@screen("save")
async def _save(council: Council, save_id: int) -> Page:
    game = council.sitting.campaign
    with _refusing():
        save = among(await _kept(council), save_id)
    lost = (
        f"Where you are now, in turn {game.turn}, is lost unless you have saved it"
        if game.under_way
        else "Loading it undoes the game's ending"
    )
    return council.page(
        f"## {_title(save)}\n-# {_when(save)}\n{lost}. Your other saves are kept.",
        row(
            council.button(f"Load turn {save.turn}", _load(save_id), ButtonStyle.primary),
            council.button("Delete this save", _delete(save_id), ButtonStyle.danger),
        ),
        back=saves(),
    )


@deed("quick-save")
async def _quick_save(council: Council) -> None:
    await _keep(council, QUICK)


@deed("name-save")
async def _ask_name(council: Council) -> ui.Modal:
    field = text_field("Name", "name", f"Turn {council.sitting.campaign.turn}", longest=LONGEST_NAME)
    return council.form("Save the game", _save_as(), field)


@deed("save-as")
async def _save_as(council: Council) -> None:
    if not (name := " ".join(council.answers.text("name").split())):
        raise RefusedError("A save needs a name, unless it is the quick save.")
    await _keep(council, name)


@deed("load")
async def _load(council: Council, save_id: int) -> Step:
    game = council.sitting.campaign
    with _refusing():
        save = await council.campaigns.saves.load(game.id, council.sitting.user_id, game.revision, save_id)
    await council.refresh()
    council.tell(f"💾 Loaded **{_title(save)}**.")
    return HOME


@deed("delete-save")
async def _delete(council: Council, save_id: int) -> Step:
    with _refusing():
        save = await council.campaigns.saves.delete(council.sitting.campaign.id, council.sitting.user_id, save_id)
    council.tell(f"🗑️ Deleted **{_title(save)}**.")
    return saves()


@deed("export")
async def _export(council: Council) -> Page:
    with _refusing():
        return council.page(*await exported(council.interaction, council.sitting.campaign), back=GAMES)


async def _keep(council: Council, name: str) -> None:
    game = council.sitting.campaign
    with _refusing():
        await council.campaigns.saves.save(game.id, council.sitting.user_id, game.revision, name)
    council.tell(f"💾 Turn {game.turn} is saved as {f'**{escape(name)}**' if name else 'the quick save'}.")


async def _kept(council: Council) -> list[Save]:
    with _refusing():
        return await council.campaigns.saves.of_game(council.sitting.campaign, council.sitting.user_id)


@contextmanager
def _refusing() -> Iterator[None]:
    """On the council's own page."""
    try:
        yield
    except CampaignError as error:
        raise RefusedError(str(error)) from None


def _title(save: Save) -> str:
    return escape(save.name) or "Quick save"


def _when(save: Save) -> str:
    return f"Turn {save.turn} · saved {format_dt(save.saved_at, 'R')}"
