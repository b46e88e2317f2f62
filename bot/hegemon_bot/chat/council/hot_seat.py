"""Switching between the seats of one person. The page holds no secret, so the screen can be handed on with it."""

from discord import ButtonStyle

from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, section
from hegemon_bot.storage.rows.seats import Seat

PER_LEAF = 8


@screen("seats")
async def seats(council: Council) -> Page:
    """Those that are not ready come first."""
    campaign, standings = council.sitting.campaign, council.view.standings
    ordered = sorted(council.seats, key=lambda seat: (seat.ready or seat.fallen, seat.nation))
    shown, leaves = council.paged(ordered, PER_LEAF)
    return council.page(
        f"-# {escape(campaign.name)} · turn {campaign.turn}\n## Your seats",
        *(
            section(
                f"**{escape(standings[seat.nation].name)}** · {_state(seat)}",
                council.switch(
                    "Open", seat.nation, ButtonStyle.primary if seat is ordered[0] else ButtonStyle.secondary
                ),
            )
            for seat in shown
        ),
        leaves,
        "-# Each seat is made ready by itself. Typed commands go to the one that you opened last.",
        back=None,
    )


def waiting(council: Council) -> bool:
    """Whether the player has several seats, and some have yet to be played."""
    unready = any(not seat.ready and not seat.fallen for seat in council.seats)
    return unready and bool(council.seats[1:]) and council.sitting.campaign.under_way


def _state(seat: Seat) -> str:
    return "💀 fallen" if seat.fallen else "✅ ready" if seat.ready else "⏳ to play"
