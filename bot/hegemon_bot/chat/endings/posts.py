"""What the channel is sent."""

from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.pages import Page
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post


async def chronicle_post(campaigns: Campaigns, campaign: Campaign, post: Post) -> Page:
    raise NotImplementedError  # TODO(after)
