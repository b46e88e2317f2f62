"""The commands that open the council."""

from discord import app_commands

from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.commands.typed import open_screen
from hegemon_bot.chat.council.home import home


@app_commands.command()
async def play(interaction: Interaction) -> None:
    """Open your council: your map, your news and whatever needs you."""
    await open_screen(interaction, home())
