"""/campaign vote, and the buttons of every vote."""

from discord import app_commands
from discord.app_commands import Choice, Range

from hegemon_bot.campaigns.hosting.votes import MOTIONS
from hegemon_bot.campaigns.schedules.durations import read_duration
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.hosting.groups import campaign_group, campaign_here, campaign_pressed
from hegemon_bot.chat.replies import reply
from hegemon_bot.chat.votes.posts import BALLOT, called
from hegemon_bot.storage.rows.votes import Result

CHOICES = {"extend": "extend this turn", "pause": "pause", "resume": "resume", "end": "end on score"}
OUTCOMES = {
    None: "You can change that until the vote is decided.",
    Result.CARRIED: "The vote is carried.",
    Result.LOST: "The vote has failed.",
    Result.VOID: "The vote is void, and the channel is told why.",
}


@campaign_group.command()
@app_commands.describe(to="What the players are asked", time="To extend or pause: for how long, such as 3h or 2 days")
@app_commands.choices(to=[Choice(name=name, value=key) for key, name in CHOICES.items()])
async def vote(interaction: Interaction, to: str, time: Range[str, 1, 40] | None = None) -> None:
    """Ask the other players to extend the turn, pause, resume or end."""
    campaign, length = await campaign_here(interaction), read_duration(time) if time else None
    moved = await interaction.client.campaigns.motions.move(campaign.id, person(interaction), MOTIONS[to], length)
    await reply(interaction, called(moved))


@BALLOT.handler
async def _cast(interaction: Interaction, vote_id: int, yes: bool) -> None:
    votes = interaction.client.campaigns.votes
    await campaign_pressed(interaction, (await votes.get(vote_id)).campaign_id)
    counted = await votes.cast(vote_id, interaction.user.id, yes=yes)
    await reply(interaction, f"You voted **{'Yes' if yes else 'No'}**. {OUTCOMES[counted.result]}")
