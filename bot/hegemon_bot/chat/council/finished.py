"""The council's first page once the game is over."""

from hegemon_bot.campaigns.modding.custom_content import pieces_in
from hegemon_bot.chat.council.fanfares import last_fanfare
from hegemon_bot.chat.council.guide.pages import graduation, progress
from hegemon_bot.chat.council.pictures import world_picture
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import go
from hegemon_bot.chat.hosting.card import chronicle_button, dice_line, verdict
from hegemon_bot.chat.hosting.standings import ranking
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, clip, in_leaves, row
from hegemon_engine.core.numbers import listing
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.words.names import counted

PLACINGS_TEXT = 1200


async def finished(council: Council) -> Page:
    campaign, view = council.sitting.campaign, council.view
    won = view.victory is not None and view.victory.kind != "draw" and view.nation.id in view.victory.winners
    ending = verdict(campaign, view) if view.victory or not campaign.solo else f"You gave it up in turn {view.turn}."
    lost = view.victory is not None and view.victory.kind == "defeat"
    title = "You have won" if won else "You have lost" if lost else "The game is over"
    if made := await progress(council):
        head = f"-# {escape(campaign.name)} · {year_label(view)}\n## The guided game is over\n{ending}"
        return council.page(head, await world_picture(council), *graduation(made), records_row(council), back=None)
    (placings,), leaves = council.paged(in_leaves(ranking(campaign, view).values(), PLACINGS_TEXT), 1)
    again = (
        "`/campaign new`"
        if not campaign.solo
        else "`/mods`"
        if pieces_in(view.rules)
        else f"`/solo ruleset:{view.rules.name}`"
        if not view.rules.biomes
        else "`/solo`"
    )
    return council.page(
        f"-# {escape(campaign.name)} · {year_label(view)}\n## {title}\n{ending}",
        await world_picture(council),
        _reckoning(view) if view.rules.contest.every_city else f"### Final standings\n{placings}",
        leaves,
        await last_fanfare(council),
        row(chronicle_button(campaign)),
        records_row(council),
        f"-# {again} starts another." + ("" if view.rules.duel else f"\n{dice_line(campaign)}"),
        back=None,
    )


def _reckoning(view: View) -> str:
    """Of a game that is won by holding every city."""
    played, held = view.turn - 1, len(view.cities)
    if view.foreign_cities:
        left = clip(listing(city.name for city in view.foreign_cities.values()), 600)
        return f"You held **{held} of {held + len(view.foreign_cities)} cities**. Never taken: {escape(left)}."
    spare = view.terms.last_turn - played
    margin = f"with {counted(spare, 'turn')} to spare" if spare else "on the very last"
    return f"You held **all {held} cities** after {counted(played, 'turn')}, {margin}."


def records_row(council: Council) -> Part:
    names = ["map", "report", "scores", "games", *["seats"] * bool(council.seats[1:])]
    return row(*(council.button(name.title(), go(name)) for name in names))
