"""The post that shows everybody the map that a host has brought or imported."""

from hegemon_bot.campaigns.modding.custom_content import piece_in
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.chat.hosting.lands import known_land
from hegemon_bot.chat.modding.pages import described
from hegemon_bot.chat.pages import Page, page
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post
from hegemon_bot.storage.rows.uploads import MAP


async def map_post(campaigns: Campaigns, campaign: Campaign, _: Post) -> Page | None:
    if campaign.imported:
        return await known_land(campaigns, campaign)
    packed = await campaigns.archive.packed_rules(campaign)
    if not (piece := piece_in(jobs.rules_in(packed), MAP)):
        return None
    return page(
        *await described(campaigns.file_checker, packed, piece), "-# The host has seen this map, so everybody may."
    )
