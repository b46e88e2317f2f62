"""/host rollback."""

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.hosting.votes import voters
from hegemon_bot.campaigns.saves.rollbacks import MOST_TURNS, ROLL_BACK, require_reversible
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.groups import campaign_here, campaign_pressed, host_group
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import button, page, row
from hegemon_bot.chat.replies import reply, show
from hegemon_bot.chat.routes import Route
from hegemon_bot.chat.votes.posts import called

GO_BACK = Route[int, int, int]("roll-back")
"""The campaign, its revision, and how many turns."""


@host_group.command()
@app_commands.describe(turns=f"How many to undo: 1 if not given, and at most {MOST_TURNS}")
async def rollback(interaction: Interaction, turns: Range[int, 1, MOST_TURNS] = 1) -> None:
    """Undo the last turn, and play it again."""
    campaign, host = await campaign_here(interaction), person(interaction)
    guards.require_host(campaign, host)
    require_reversible(campaign, campaign.revision, turns)
    turn, voted = campaign.turn - turns, bool(voters(campaign, ROLL_BACK, host.id))
    label = "Call the vote" if voted else f"Go back to turn {turn}"
    await reply(
        interaction,
        page(
            f"### Take {escape(campaign.name)} back to turn {turn}?\nAll that has happened since is undone, with any "
            f"orders for turn {campaign.turn}. Players get their orders for turn {turn} back, and a new deadline. "
            "They still know what they saw, and the dice are the same.",
            "-# You play, so it needs a majority of the other active players." * voted,
            row(button(label, GO_BACK.id(campaign.id, campaign.revision, turns), ButtonStyle.danger)),
        ),
    )


@GO_BACK.handler
async def _go_back(interaction: Interaction, campaign_id: int, revision: int, turns: int) -> None:
    await campaign_pressed(interaction, campaign_id)
    vote = await interaction.client.campaigns.rollbacks.ask(campaign_id, person(interaction), revision, turns)
    await show(interaction, called(vote))
