"""What the channel is sent."""

from discord import ButtonStyle

from hegemon_bot.campaigns.records.chronicles import Plate
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.endings.chronicle import FOG_LIFTED, MOST_AWARDS, Chronicle
from hegemon_bot.chat.pages import MOST_TEXT, Page, button, divider, fit_lines, page, row
from hegemon_bot.chat.routes import CHRONICLE, REMATCH
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post
from hegemon_renderer.pictures import Picture


async def chronicle_post(campaigns: Campaigns, campaign: Campaign, post: Post) -> Page:
    """Whatever cannot be written or drawn is left out."""
    chronicle = await Chronicle.of(campaigns, campaign)
    plates = Plate.TIMELAPSE, Plate.SCORES, Plate.MAP
    return front_page(chronicle, {plate: await campaigns.records.plate(campaign, plate) for plate in plates})


def front_page(chronicle: Chronicle, plates: dict[Plate, Picture | None]) -> Page:
    campaign, head, dice = chronicle.campaign, chronicle.masthead(), chronicle.dice_in_brief()
    honoured = len({award.nation for award in chronicle.story.awards}) if chronicle.story else 0
    awards = fit_lines(chronicle.award_lines()[: max(MOST_AWARDS, honoured)], 950)
    ratings = fit_lines(chronicle.rating_lines(), 550)
    if awards:
        awards = f"### Awards\n{awards}"
    if chronicle.ending and not chronicle.ending.unrated:
        ratings = f"### Ratings\n{ratings}"
    return page(
        head,
        plates[Plate.TIMELAPSE],
        chronicle.in_brief(MOST_TEXT - len(head + awards + FOG_LIFTED + ratings + dice)),
        plates[Plate.SCORES],
        awards,
        plates[Plate.MAP] and FOG_LIFTED,
        plates[Plate.MAP],
        ratings,
        divider(),
        row(
            button("Full chronicle", CHRONICLE.id(campaign.id), ButtonStyle.primary, emoji="📜"),
            button("Rematch", REMATCH.id(campaign.id), ButtonStyle.success, emoji="⚔️"),
        ),
        dice,
    )
