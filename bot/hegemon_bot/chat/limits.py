"""Counts an interaction against the limits of its user and its server."""

from hegemon_bot.campaigns.limits import Pace
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.page_files import medium_of
from hegemon_bot.chat.replies import wishes_of
from hegemon_renderer.media import Medium
from hegemon_renderer.scene.look import Layer


def spend(interaction: Interaction, pace: Pace) -> None:
    """Once, however often it is called. Raises `LimitError`."""
    if pace not in interaction.extras:
        interaction.client.campaigns.ledger.limits.spend(pace, interaction.user.id, interaction.guild_id)
        interaction.extras[pace] = True


async def medium_for(interaction: Interaction, layer: Layer = Layer.ALL) -> Medium:
    """As the presser's settings ask. Raises `LimitError`, so it is not for a page that follows an order."""
    wanted = medium_of(await wishes_of(interaction), layer)
    if not wanted.text_only:
        spend(interaction, Pace.PICTURES)
    return wanted
