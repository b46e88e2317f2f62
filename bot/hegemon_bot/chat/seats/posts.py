"""What the channel is sent: seats on offer, a latecomer's request, and an invitation to a guest."""

import contextlib

import discord
from discord import ButtonStyle, ui

from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.markdown import escape, moment
from hegemon_bot.chat.notices.sending import MESSAGES_SEARCHED, channel_for
from hegemon_bot.chat.pages import Page, button, page, row
from hegemon_bot.chat.seats.covering import ANSWER
from hegemon_bot.chat.seats.joining import DECIDE, TAKE, offers_left, offers_page, standing_of
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post
from hegemon_bot.storage.rows.seats import Follower, Place
from hegemon_engine.model.base import NOBODY
from hegemon_engine.view import View


async def seat_post(campaigns: Campaigns, campaign: Campaign, post: Post) -> Page | None:
    """Its subject is a request, if it has one. None if the matter has been settled meanwhile."""
    if not campaign.under_way:
        return None
    public = await campaigns.archive.view(campaign, NOBODY)
    if post.subject is None:
        return await offers_page(campaigns, campaign, public)
    if applicant := campaign.request(post.subject, Place.APPLICANT):
        return _application(campaign, public, applicant)
    invited = campaign.request(post.subject, Place.INVITED)
    return _invitation(campaign, public, invited) if invited else None


async def correct_offers(bot: Bot, campaign: Campaign) -> None:
    """Rewrites each recent post that offers a seat that has gone. An older one is corrected when it is pressed."""
    public = await bot.campaigns.archive.view(campaign, NOBODY)
    left, standing = await offers_left(bot.campaigns, campaign), campaign.offered if campaign.under_way else ()
    gone = {TAKE.id(campaign.id, nation) for nation in public.standings if nation not in standing}
    with contextlib.suppress(discord.Forbidden, discord.NotFound):
        async for message in channel_for(bot, campaign).history(limit=MESSAGES_SEARCHED):
            if message.author == bot.user and not gone.isdisjoint(_custom_ids(message)):
                await message.edit(view=left.view(), allowed_mentions=discord.AllowedMentions.none())


def _custom_ids(message: discord.Message) -> list[str | None]:
    return [getattr(item, "custom_id", None) for item in ui.LayoutView.from_message(message).walk_children()]


def _application(campaign: Campaign, public: View, applicant: Follower) -> Page:
    if standing := public.standings.get(applicant.nation):
        wish = f"take over the **{escape(standing.name)}** from a rival ({standing_of(public, applicant.nation)})"
    else:
        wish = "found a new nation" + f", the **{escape(applicant.name)}**" * bool(applicant.name)
    return page(
        f"### {escape(applicant.player)} asks to join\nThey would {wish}.\n"
        "-# The host decides. For five turns the nation would be protected, and could give nothing away.",
        row(
            button("Approve", DECIDE.id(campaign.id, applicant.id, True), ButtonStyle.success),
            button("Decline", DECIDE.id(campaign.id, applicant.id, False)),
        ),
    )


def _invitation(campaign: Campaign, public: View, invited: Follower) -> Page | None:
    if (seat := campaign.seat_at(invited.nation)) is None:
        return None
    name, holder = escape(public.standings[seat.nation].name), escape(seat.player)
    offer = f"play the **{name}** until {moment(invited.until)}" if invited.until else f"share the **{name}**"
    return page(
        f"{holder} invites {escape(invited.player)} to {offer}.\n"
        "-# A guest learns the nation's secrets, and so can play no other in this campaign while it stands."
        + " Accepting gives up your fallen nation."
        * bool(campaign.held_by(invited.user_id)),
        row(
            button("Accept", ANSWER.id(campaign.id, invited.id, True), ButtonStyle.success),
            button("Decline", ANSWER.id(campaign.id, invited.id, False)),
        ),
    )
