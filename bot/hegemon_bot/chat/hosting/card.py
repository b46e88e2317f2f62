"""A campaign's card: its lobby, which lives on as its status."""

from discord import ButtonStyle

from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.hosting.lobby_card import SEATS_TEXT, lobby_card, terms
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, button, divider, fit_lines, page, row
from hegemon_bot.chat.routes import COUNCIL
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_bot.storage.rows.seats import Seat
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View

GREY = 0x80848E
MOST_WINNERS = 4


async def card(campaigns: Campaigns, campaign: Campaign) -> Page:
    """It holds only what everyone may know."""
    if campaign.revision:
        return _status(campaign, await campaigns.archive.view(campaign, NOBODY))
    if campaign.phase is Phase.ENDED:
        return page(f"## {escape(campaign.name)}\nCalled off before it began.", colour=GREY)
    return lobby_card(campaign, await campaigns.archive.rules(campaign))


def council_row(campaign: Campaign) -> Part:
    return row(button("Council", COUNCIL.id(campaign.id), ButtonStyle.primary))


def nation_and_player(campaign: Campaign, public: View, nation: NationId) -> str:
    player = next((seat.player for seat in campaign.seats if seat.nation == nation), "rival")
    return f"**{escape(public.standings[nation].name)}** ({escape(player)})"


def verdict(campaign: Campaign, public: View) -> str:
    if public.victory is None:
        return f"Ended by the host in turn {campaign.turn}."
    named = [nation_and_player(campaign, public, nation) for nation in public.victory.winners]
    if len(named) > MOST_WINNERS:
        named[MOST_WINNERS - 1 :] = [f"{len(named) - MOST_WINNERS + 1} more"]
    winners = listing(named)
    if public.victory.kind == "defeat":
        return "Time ran out." if campaign.turn > campaign.last_turn else "No nation is left."
    if public.victory.kind == "draw":
        return f"It ends in a draw between {winners}." if winners else "It ends in a draw."
    how = {"conquest": "by conquest", "space": "in the space race", "score": "on score"}[public.victory.kind]
    teams = {public.standings[nation].team for nation in public.victory.winners}
    team = f" for team {min(teams)}" if len(teams) == 1 and min(teams) else ""
    return f"🏆 Victory {how}{team}: {winners}"


def dice_line(campaign: Campaign) -> str:
    sealed = f"-# SHA-256 of the dice's secret: {campaign.commitment}"
    return f"{sealed}\n-# The secret: {campaign.revealed_secret}" if campaign.revealed_secret else sealed


def _status(campaign: Campaign, public: View) -> Page:
    title, small_print = f"## {escape(campaign.name)}", f"{terms(campaign, public.rules)}\n{dice_line(campaign)}"
    if campaign.phase is Phase.ENDED:
        return page(f"{title}\n{verdict(campaign, public)}", small_print, council_row(campaign), colour=GREY)
    seats, active = [_seat_line(campaign, public, seat) for seat in campaign.seats], campaign.active_seats
    ready = f"{sum(seat.ready for seat in active)} of {len(active)} ready" if active else "Nobody is playing"
    return page(
        f"{title}\n**{year_label(public)}** · turn {campaign.turn} of {campaign.last_turn}\n{deadline_line(campaign)}",
        divider(),
        f"### {ready}\n{fit_lines(seats, SEATS_TEXT)}" if seats else None,
        council_row(campaign),
        small_print,
    )


def _seat_line(campaign: Campaign, public: View, seat: Seat) -> str:
    sign = "💀" if seat.fallen else "✅" if seat.ready else "🤖" if seat.with_rival else "💤" if seat.absent else "⏳"
    hands = " · a rival plays" if seat.with_rival else " · caretaker" if seat.absent else ""
    return f"{sign} {nation_and_player(campaign, public, seat.nation)}{hands}"
