"""Watching a campaign, and standing by as a substitute."""

from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.card import WAYS_IN
from hegemon_bot.chat.hosting.groups import campaign_group, campaign_here, campaign_pressed
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import button, page, row
from hegemon_bot.chat.replies import show
from hegemon_bot.chat.routes import SUBSTITUTE, WATCH
from hegemon_bot.chat.seats.public_view import STAND_DOWN, gallery
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import Place


@campaign_group.command()
async def watch(interaction: Interaction) -> None:
    """Follow the campaign without playing: its public map, scores and news."""
    await _watch(interaction, await campaign_here(interaction))


@WATCH.handler
async def _watch_pressed(interaction: Interaction, campaign_id: int) -> None:
    await _watch(interaction, await campaign_pressed(interaction, campaign_id))


async def _watch(interaction: Interaction, campaign: Campaign) -> None:
    """Players and substitutes are shown the gallery and stay what they are."""
    user_id, note = interaction.user.id, ""
    placed = campaign.seat_of(user_id) or campaign.follower(user_id, Place.SUBSTITUTE)
    if not campaign.revision or (campaign.under_way and not placed):
        campaign = await interaction.client.campaigns.seating.follow(campaign.id, person(interaction), Place.WATCHER)
        note = f"👀 You are watching **{escape(campaign.name)}**."
    if campaign.revision:
        await show(interaction, await gallery(interaction, campaign, note=note))
    else:
        note += " Once it starts, **Council** shows you its public map, scores and news."
        await show(interaction, page(note, row(button("Stop watching", STAND_DOWN.id(campaign.id, Place.WATCHER)))))


@SUBSTITUTE.handler
async def _stand_by(interaction: Interaction, campaign_id: int) -> None:
    await campaign_pressed(interaction, campaign_id)
    campaign = await interaction.client.campaigns.seating.follow(campaign_id, person(interaction), Place.SUBSTITUTE)
    await show(
        interaction,
        page(
            f"You are a substitute in **{escape(campaign.name)}**. When a seat comes free you are called, and have "
            "the first claim to it." + " One is on offer now." * bool(campaign.offered),
            row(
                button("Take a seat", WAYS_IN.id(campaign_id, 0)) if campaign.offered else None,
                button("Stand down", STAND_DOWN.id(campaign_id, Place.SUBSTITUTE)),
            ),
        ),
    )


@STAND_DOWN.handler
async def _stand_down(interaction: Interaction, campaign_id: int, place: Place) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    place, what = (place, "a substitute in") if place is Place.SUBSTITUTE else (Place.WATCHER, "watching")
    await interaction.client.campaigns.seating.follow(campaign_id, person(interaction), place, on=False)
    await show(interaction, f"You are no longer {what} **{escape(campaign.name)}**.")
