"""A player's games: switching between them, and saving or giving up a solo game."""

from discord import ButtonStyle

from hegemon_bot.campaigns import guards
from hegemon_bot.chat.client import person
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import HOME, Step, deed, go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, button, row, section
from hegemon_bot.chat.routes import COUNCIL
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_engine.rules.changes import RefusedError

PER_LEAF = 6


@screen("games")
async def games(council: Council) -> Page:
    """Those under way first, each kind with the last opened first."""
    this = council.sitting.campaign
    started = [game for game in await council.campaigns.ledger.of_user(council.interaction.user.id) if game.revision]
    shown, leaves = council.paged(sorted(started, key=lambda game: not game.under_way), PER_LEAF)
    return council.page(
        "## Your games",
        *[await _entry(council, game) for game in shown],
        leaves,
        "-# Commands go to the game that you last opened in a channel. `/solo new:True` starts another.",
        row(
            council.button("Quick save", go("quick-save"), emoji="💾") if this.under_way else None,
            council.button("Saves", go("saves")),
            council.button("Export", go("export")),
        )
        if this.solo
        else None,
        beside=[council.button("Give up this game", giving_up()) if this.solo and this.under_way else None],
    )


@screen("giving-up")
async def giving_up(council: Council) -> Page:
    return council.page(
        "### Give up this game?\nIt ends for good. Its map and reports can still be read.",
        row(council.button("Give up", _give_up(), ButtonStyle.danger), council.button("Play on", HOME)),
        back=None,
    )


@deed("give-up")
async def _give_up(council: Council) -> Step:
    if not council.sitting.campaign.solo:
        raise RefusedError("Only a solo game can be given up here. /campaign leave gives up a seat.")
    await council.campaigns.lobby.give_up(council.sitting.campaign.id, person(council.interaction))
    await council.refresh()
    return HOME


async def _entry(council: Council, game: Campaign) -> Part:
    view = await council.campaigns.archive.view(game, guards.require_seat(game, council.interaction.user.id).nation)
    title = f"**{escape(game.name)}** · {escape(view.standings[view.nation.id].name)}"
    state = f"turn {game.turn} of {game.last_turn}" if game.under_way else "over"
    where = "" if game.solo else f"<#{game.channel_id}> · "
    current = " · this one" if game.id == council.sitting.campaign.id else ""
    about = f"{title}\n-# {where}{escape(view.rules.name)} · {state}{current}"
    return section(about, button("Open", COUNCIL.id(game.id)))
