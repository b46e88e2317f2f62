"""A campaign's card: its lobby, which lives on as its status."""

from typing import Any

from discord import ButtonStyle, ui
from discord.utils import format_dt

from hegemon_bot.campaigns import edicts
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.hosting.custom_content import piece_lines
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.hosting.lobby_card import SEATS_TEXT, coast_button, host_buttons, lobby_card, terms
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, button, clip, divider, fit_lines, page, row, section
from hegemon_bot.chat.routes import CHRONICLE, COUNCIL, PING_ME, SUBSTITUTE, WATCH, Route
from hegemon_bot.storage.rows.campaigns import Campaign, Phase
from hegemon_bot.storage.rows.seats import Place, Seat
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.edicts import Conclude
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View

GREY = 0x80848E
MOST_WINNERS = 4
MOST_NAMED = 3
FOLLOWERS = {
    Place.FOUNDER: "Founding a nation",
    Place.APPLICANT: "Asking to join",
    Place.SUBSTITUTE: "Substitutes",
    Place.WATCHER: "Watching",
}

WAYS_IN = Route[int, int]("ways-in")
"""The campaign, and which leaf of its open seats to show."""


async def card(campaigns: Campaigns, campaign: Campaign) -> Page:
    """It holds only what everyone may know."""
    if campaign.revision:
        return _status(campaign, await campaigns.archive.view(campaign, NOBODY), await which_turn(campaigns, campaign))
    if campaign.phase is Phase.ENDED:
        return page(f"## {escape(campaign.name)}\nCalled off before it began.", colour=GREY)
    return lobby_card(campaign, await campaigns.archive.rules(campaign))


async def which_turn(campaigns: Campaigns, campaign: Campaign) -> str:
    """As in "turn 3 of 60", unless the players have voted to end."""
    if not campaign.solo:
        async with campaigns.ledger.database.read() as connection:
            if Conclude() in (await edicts.pending(connection, campaign.id)).values():
                return f"turn {campaign.turn}, **the last turn** by vote"
    return f"turn {campaign.turn} of {campaign.last_turn}"


def council_row(campaign: Campaign) -> Part:
    return row(button("Council", COUNCIL.id(campaign.id), ButtonStyle.primary))


def chronicle_button(campaign: Campaign) -> ui.Button[Any]:
    return button("Chronicle", CHRONICLE.id(campaign.id), ButtonStyle.primary, emoji="📜")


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
    if claim := public.victory.claim:
        how = f"by {escape(public.rules.mod_titles[claim.mod])} ({escape(claim.feat)})"
    else:
        how = {"conquest": "by conquest", "space": "in the space race", "score": "on score"}[public.victory.kind]
    teams = {public.standings[nation].team for nation in public.victory.winners}
    team = f" for team {min(teams)}" if len(teams) == 1 and min(teams) else ""
    return f"🏆 Victory {how}{team}: {winners}"


def dice_line(campaign: Campaign) -> str:
    sealed = f"-# SHA-256 of the dice's secret: {campaign.commitment}"
    return f"{sealed}\n-# The secret: {campaign.revealed_secret}" if campaign.revealed_secret else sealed


def _status(campaign: Campaign, public: View, turn: str) -> Page:
    title, small_print = f"## {escape(campaign.name)}", f"{terms(campaign, public.rules)}\n{dice_line(campaign)}"
    council = button("Council", COUNCIL.id(campaign.id), ButtonStyle.primary)
    own, brought = piece_lines(public.rules, public.mods_off), row(*host_buttons(campaign, public.rules))
    if campaign.phase is Phase.ENDED:
        ways = row(council, chronicle_button(campaign))
        return page(f"{title}\n{verdict(campaign, public)}", own, brought, small_print, ways, colour=GREY)
    seats, active = [_seat_line(campaign, public, seat) for seat in campaign.seats], campaign.active_seats
    ready = f"{sum(seat.ready for seat in active)} of {len(active)} ready" if active else "Nobody is playing"
    return page(
        f"{title}\n**{year_label(public)}** · {turn}\n{deadline_line(campaign)}",
        divider(),
        f"### {ready}\n{fit_lines(seats, SEATS_TEXT - len(own))}" if seats else None,
        _offers(campaign, public),
        _followers(campaign),
        row(
            council,
            button("Watch", WATCH.id(campaign.id)),
            button("Substitute", SUBSTITUTE.id(campaign.id)),
            button("Ping me", PING_ME.id(campaign.id), emoji="🔔") if campaign.role_id else None,
            coast_button(campaign, public.rules),
        ),
        own,
        brought,
        small_print,
    )


def _seat_line(campaign: Campaign, public: View, seat: Seat) -> str:
    sign, notes = "⏳", []
    if seat.away_until and not seat.fallen:
        sign, notes = "🌴", [f"away until {format_dt(seat.away_until, 'd')}"]
    elif seat.absent:
        sign, notes = ("🤖", ["a rival plays"]) if seat.with_rival else ("💤", ["caretaker"])
    for guest in campaign.guests_of(seat.nation):
        notes.append(f"{'lent to' if guest.until else 'shared with'} {escape(guest.player)}")
    sign = "💀" if seat.fallen else "✅" if seat.ready else sign
    return " · ".join([f"{sign} {nation_and_player(campaign, public, seat.nation)}", *notes])


def _offers(campaign: Campaign, public: View) -> Part:
    if not campaign.offered:
        return None
    names = _few([f"**{escape(public.standings[nation].name)}**" for nation in campaign.offered])
    return section(f"🪑 On offer: {names}", button("Take a seat", WAYS_IN.id(campaign.id, 0), ButtonStyle.success))


def _followers(campaign: Campaign) -> str:
    return "\n".join(
        f"-# {title}: {_few([escape(clip(each.player, 20)) for each in people])}"
        for place, title in FOLLOWERS.items()
        if (people := campaign.following(place))
    )


def _few(names: list[str]) -> str:
    return listing([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"] if names[MOST_NAMED:] else names)
