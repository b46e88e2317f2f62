"""/host export, and the Export button of a solo game."""

from discord import ButtonStyle

from hegemon_bot.campaigns.hosting.votes import voters
from hegemon_bot.campaigns.saves.exports import EXPORT
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.groups import campaign_here, campaign_pressed, host_group
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Part, RawFile, button, page, row
from hegemon_bot.chat.replies import acknowledge, reply, show
from hegemon_bot.chat.routes import Route
from hegemon_bot.chat.votes.posts import called
from hegemon_bot.storage.rows.campaigns import Campaign

ASK = Route[int, int]("ask-to-export")
DOWNLOAD = Route[int]("download")
"""For the chronicle of a campaign or a solo game."""


async def exported(interaction: Interaction, campaign: Campaign) -> list[Part]:
    await acknowledge(interaction)
    file = await interaction.client.campaigns.exports.export(
        campaign.id, person(interaction), interaction.filesize_limit
    )
    span = f"up to turn {campaign.turn}" if campaign.under_way else "to its end"
    return [
        f"### {escape(campaign.name)}\nThe whole game, {span}. "
        "Download it now: only you can see this message, and it does not last.",
        RawFile(file.filename, file.data),
        f"-# `hegemon game verify {file.filename}` replays every turn. `/import` opens it as a solo game, and "
        "`/host import` as a campaign.",
    ]


@host_group.command()
async def export(interaction: Interaction) -> None:
    """Get the whole game as a file. Anybody may, once it has ended."""
    campaign, host = await campaign_here(interaction), person(interaction)
    if await interaction.client.campaigns.exports.may_export(campaign, host):
        await reply(interaction, page(*await exported(interaction, campaign)))
        return
    voted = bool(voters(campaign, EXPORT, host.id))
    await reply(
        interaction,
        page(
            f"### Export {escape(campaign.name)} while it runs?\nThe file holds every nation's secrets and the dice, "
            f"so {'every other active player must agree, and ' * voted}it is announced. "
            "Afterwards you can take no new seat in this campaign.",
            row(
                button(
                    "Call the vote" if voted else "Export", ASK.id(campaign.id, campaign.revision), ButtonStyle.danger
                )
            ),
        ),
    )


@ASK.handler
async def _ask(interaction: Interaction, campaign_id: int, revision: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    vote = await interaction.client.campaigns.exports.ask_to_export(campaign_id, person(interaction), revision)
    await show(interaction, page(*await exported(interaction, campaign)) if vote.result else called(vote))


@DOWNLOAD.handler
async def _download(interaction: Interaction, campaign_id: int) -> None:
    await acknowledge(interaction, anew=True)
    campaign = await interaction.client.campaigns.ledger.get(campaign_id)
    if not campaign.solo:
        await campaign_pressed(interaction, campaign_id)
    await reply(interaction, page(*await exported(interaction, campaign)))
