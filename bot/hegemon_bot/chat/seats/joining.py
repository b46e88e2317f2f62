"""Joining and leaving a campaign that has started."""

import contextlib
from datetime import datetime

from discord import ButtonStyle
from discord.utils import format_dt

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.seats import newcomers
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.failures import FAILURES
from hegemon_bot.chat.hosting.card import WAYS_IN, council_row
from hegemon_bot.chat.hosting.groups import campaign_pressed
from hegemon_bot.chat.hosting.standings import places
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import MOST_OPTIONS, Page, Part, button, menu, option, page, row, section
from hegemon_bot.chat.replies import reply, show
from hegemon_bot.chat.routes import SUBSTITUTE, Route, chosen
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import Place
from hegemon_engine.core.numbers import divide_up
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.game import Entrant
from hegemon_engine.view import View
from hegemon_renderer.words.standings import ordinal

TAKE = Route[int, int]("take-seat")
TAKE_OVER = Route[int]("take-over")
FOUND = Route[int]("found-nation")
DECIDE = Route[int, int, bool]("admit")
"""The campaign, the request, and whether it is approved."""
GIVE_UP = Route[int]("leave-seat")

OFFERS_A_LEAF = 5


async def ask_to_join(
    interaction: Interaction,
    campaign: Campaign,
    *,
    civilization: str | None = None,
    biome: str | None = None,
    name: str | None = None,
) -> None:
    """Whoever describes a nation asks to found it. Anybody else is shown the ways in."""
    if civilization or biome or name:
        await _apply(
            interaction, campaign, NOBODY, Entrant(civilization or "", biome or "", name=" ".join((name or "").split()))
        )
    else:
        await show(interaction, await _ways_in(interaction, campaign, 0))


async def ask_to_leave(interaction: Interaction, campaign: Campaign) -> None:
    """Only giving up a seat, or a stay in one, is confirmed first."""
    user_id, name = interaction.user.id, escape(campaign.name)
    if not campaign.seat_of(user_id) and campaign.follower(user_id, *Place):
        await _give_up(interaction, campaign.id)
        return
    seat, held = guards.require_seat(campaign, user_id), campaign.held_by(user_id)
    warning = (
        f"A rival will lead your nation{'s' * (len(held) > 1)}, and the seat is offered to others. You can take it "
        "back until somebody else does, but you can take no other.\n-# If it is only for a while, `/campaign away` "
        "and `/campaign delegate` keep it for you."
    )
    if not held:
        warning = f"The seat stays {escape(seat.player)}’s, and you can play it no longer."
    elif all(each.fallen for each in held):
        warning = "Your fallen nation can then no longer start over."
    confirm = button("Give up my seat", GIVE_UP.id(campaign.id), ButtonStyle.danger)
    await show(interaction, page(f"### Leave {name}?\n{warning}", row(confirm)))


def standing_of(public: View, nation: NationId) -> str:
    return f"{ordinal(places(public)[nation])} of {len(public.standings)} · {public.standings[nation].score:,} points"


async def _ways_in(interaction: Interaction, campaign: Campaign, leaf: int) -> Page:
    """Only those that are open to this person."""
    guards.require_unfinished(campaign)
    campaigns, user_id = interaction.client.campaigns, interaction.user.id
    if campaign.follower(user_id, Place.APPLICANT) and not campaign.offered:
        raise CampaignError("The host has yet to answer your request. /campaign leave withdraws it.")
    public = await campaigns.archive.view(campaign, NOBODY)
    barred, seating = await campaigns.seating.bar(campaign, user_id, NOBODY), campaigns.seating
    open_to_them = [
        nation
        for nation in [*campaign.offered, *newcomers.rivals(campaign, public)]
        if not barred or not await seating.bar(campaign, user_id, nation)
    ]
    if barred and not open_to_them:
        way_on = "/play opens your council" if campaign.seat_of(user_id) else "/campaign watch follows it"
        raise CampaignError(f"You {barred}, so no seat is open to you. {way_on}.")
    offered = [nation for nation in open_to_them if nation in campaign.offered]
    rivals = [nation for nation in places(public) if nation in open_to_them and nation not in offered]
    leaves = max(divide_up(len(offered), OFFERS_A_LEAF), divide_up(len(rivals), MOST_OPTIONS), 1)
    leaf %= leaves
    reserved = {nation: each.reserved_until for nation, each in (await seating.on_offer(campaign)).items()}
    may_found = not barred and not newcomers.founding_fault(campaign, public)
    return page(
        f"## Join {escape(campaign.name)}\nIt is in turn {campaign.turn} of {campaign.last_turn}.",
        "### On offer" if offered[leaf * OFFERS_A_LEAF :] else None,
        *(
            _offer_part(campaign, public, nation, reserved.get(nation), campaigns.clock())
            for nation in offered[leaf * OFFERS_A_LEAF :][:OFFERS_A_LEAF]
        ),
        "### If the host agrees\nFor five turns your nation is protected, and can give nothing away."
        if rivals or may_found
        else "No seat is open now. A substitute is called when one comes free." * (not offered),
        menu(
            "Take over a rival…",
            TAKE_OVER.id(campaign.id),
            (
                option(public.standings[nation].name, str(nation), standing_of(public, nation))
                for nation in rivals[leaf * MOST_OPTIONS :][:MOST_OPTIONS]
            ),
        ),
        row(
            button("Found a new nation", FOUND.id(campaign.id)) if may_found else None,
            None if barred or offered else button("Be a substitute", SUBSTITUTE.id(campaign.id)),
            button(f"More ({leaf + 1} of {leaves})", WAYS_IN.id(campaign.id, leaf + 1)) if leaves > 1 else None,
        ),
        "-# A new nation starts with a grant to catch up. The options of `/campaign join` choose its people and name."
        * may_found,
        "-# Taking a seat gives up your fallen nation." * bool(campaign.held_by(user_id)),
    )


async def offers_page(campaigns: Campaigns, campaign: Campaign, public: View) -> Page | None:
    if not (offered := campaign.offered):
        return None
    reserved = {nation: each.reserved_until for nation, each in (await campaigns.seating.on_offer(campaign)).items()}
    return page(
        f"### 🪑 {f'{len(offered)} seats are' if offered[1:] else 'A seat is'} on offer in {escape(campaign.name)}",
        *(
            _offer_part(campaign, public, each, reserved.get(each), campaigns.clock())
            for each in offered[:OFFERS_A_LEAF]
        ),
        row(button("See them all", WAYS_IN.id(campaign.id, 0))) if offered[OFFERS_A_LEAF:] else None,
    )


def _offer_part(campaign: Campaign, public: View, nation: NationId, reserved: datetime | None, now: datetime) -> Part:
    about = f"**{escape(public.standings[nation].name)}** · {standing_of(public, nation)}"
    if seat := campaign.seat_at(nation):
        about += f"\n-# {escape(seat.player)} has missed {seat.missed} turns, and can still come back to it."
    if reserved and reserved > now:
        about += f"\n-# Substitutes have the first claim until {format_dt(reserved, 'f')}."
    return section(about, button("Take the seat", TAKE.id(campaign.id, nation), ButtonStyle.success))


@WAYS_IN.handler
async def _show_ways_in(interaction: Interaction, campaign_id: int, leaf: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    guards.require_started(campaign)
    await show(interaction, await _ways_in(interaction, campaign, leaf))


@TAKE.handler
async def _take(interaction: Interaction, campaign_id: int, nation: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    try:
        await interaction.client.campaigns.seating.take(campaign_id, person(interaction), nation)
    finally:
        await _correct_offer(interaction, campaign_id, nation)
    name = (await interaction.client.campaigns.archive.view(campaign, NOBODY)).standings[nation].name
    await show(interaction, page(f"You now lead the **{escape(name)}**.", council_row(campaign)))


async def _correct_offer(interaction: Interaction, campaign_id: int, nation: NationId) -> None:
    """The channel's post that was pressed, if that seat has gone. It may be too old for the outbox to find."""
    campaigns, post = interaction.client.campaigns, interaction.message
    if post is None or post.flags.ephemeral or post.author != interaction.client.user:
        return
    campaign = await campaigns.ledger.get(campaign_id)
    if not (campaign.under_way and nation in campaign.offered):
        with contextlib.suppress(*FAILURES):
            await post.edit(view=(await offers_left(campaigns, campaign)).view())


async def offers_left(campaigns: Campaigns, campaign: Campaign) -> Page:
    """What takes the place of a post that offers a seat that has gone."""
    left = campaign.under_way and await offers_page(campaigns, campaign, await campaigns.archive.view(campaign, NOBODY))
    return left or page("🪑 This seat is no longer on offer.", colour=None)


@TAKE_OVER.handler
async def _take_over(interaction: Interaction, campaign_id: int) -> None:
    await _apply(interaction, await campaign_pressed(interaction, campaign_id), int(chosen(interaction)[0]), Entrant())


@FOUND.handler
async def _found(interaction: Interaction, campaign_id: int) -> None:
    await _apply(interaction, await campaign_pressed(interaction, campaign_id), NOBODY, Entrant())


async def _apply(interaction: Interaction, campaign: Campaign, nation: NationId, wishes: Entrant) -> None:
    await interaction.client.campaigns.seating.apply(campaign.id, person(interaction), nation, wishes)
    await show(interaction, "The host has been asked, and the answer will call you. `/campaign leave` withdraws it.")


@DECIDE.handler
async def _decide(interaction: Interaction, campaign_id: int, request: int, approved: bool) -> None:
    await campaign_pressed(interaction, campaign_id)
    await interaction.client.campaigns.seating.decide(campaign_id, person(interaction), request, approved=approved)
    await settle(interaction, f"You have {'approved' if approved else 'declined'} the request.")


async def settle(interaction: Interaction, answer: Page | str) -> None:
    """Takes away the request that was pressed, since an announcement tells the channel what came of it."""
    await reply(interaction, answer)
    if interaction.message:
        with contextlib.suppress(*FAILURES):
            await interaction.message.delete()


@GIVE_UP.handler
async def _give_up(interaction: Interaction, campaign_id: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    await interaction.client.campaigns.seating.leave(campaign_id, person(interaction))
    await show(interaction, f"You have left **{escape(campaign.name)}**.")
