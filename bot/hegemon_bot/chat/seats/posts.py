"""What the channel is sent."""

from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.pages import Page, page
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post


def called_by(campaign: Campaign, post: Post) -> list[int]:
    return []  # TODO(seats)


async def seat_post(campaigns: Campaigns, campaign: Campaign, post: Post) -> Page:
    return page("A seat is on offer.")  # TODO(seats)
