"""/host import, which makes a campaign of a file, and /import, which makes a solo game of one."""

import re

import discord
from discord import app_commands
from discord.app_commands import Range

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.lobby.options import LONGEST_NAME
from hegemon_bot.campaigns.saves.file_jobs import LARGEST_FILE, WAY_OUT
from hegemon_bot.campaigns.schedules.reading import MAX_LENGTH, read_schedule
from hegemon_bot.chat.attachments import fetched
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.council.presses import take
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import HOME
from hegemon_bot.chat.hosting.creation import DAILY
from hegemon_bot.chat.hosting.groups import channel_of, host_group
from hegemon_bot.chat.hosting.permissions import require_permissions
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.replies import reply

FILE = "As /host export, a solo game's Export or hegemon game wrote it"


@host_group.command(name="import")
@app_commands.describe(file=FILE, name="What to call it, if not after the file", schedule=f"{DAILY} if not given")
async def import_campaign(
    interaction: Interaction,
    file: discord.Attachment,
    name: Range[str, 1, LONGEST_NAME] = "",
    schedule: Range[str, 1, MAX_LENGTH] = DAILY,
) -> None:
    """Make a campaign in this channel from a game's file."""
    campaigns, channel_id = interaction.client.campaigns, channel_of(interaction)
    assert interaction.guild_id
    require_permissions(interaction)
    await campaigns.lobby.require_free(channel_id)
    data, host = await _read(interaction, file), person(interaction)
    schedule = str(read_schedule(schedule, await campaigns.notifier.zone_of(host.id)))
    made = await campaigns.imports.as_campaign(
        data, host, interaction.guild_id, channel_id, name or _name(file), schedule
    )
    way_on = (
        f"It is paused in turn {made.turn} while players take their seats. `/host resume` starts the clock."
        if made.under_way
        else "It is over, and its chronicle is on its way."
    )
    await reply(interaction, f"**{escape(made.name)}** is imported. {way_on}")


@app_commands.command(name="import")
@app_commands.describe(file=FILE, nation="The one that you play, by name. If not given, all that people played")
async def import_solo(interaction: Interaction, file: discord.Attachment, nation: Range[str, 1, 100] = "") -> None:
    """Play on alone from a game's file."""
    campaigns = interaction.client.campaigns
    game = await campaigns.imports.as_solo(await _read(interaction, file), person(interaction), _name(file), nation)
    council = Council(interaction, await campaigns.desk.sit(game.id, interaction.user.id))
    several = f" You have {len(game.seats)} seats: to play just one, import it with `nation:`." * game.hot_seat
    council.tell(f"📥 **{escape(game.name)}** is imported, as a new solo game.{several}")
    await take(council, HOME)


async def _read(interaction: Interaction, file: discord.Attachment) -> bytes:
    if file.size > LARGEST_FILE:
        raise CampaignError(f"That file is larger than {LARGEST_FILE // 2**20} MiB. {WAY_OUT}")
    return await fetched(interaction, file)


def _name(file: discord.Attachment) -> str:
    """spring-war-turn-5.hegemon is Spring war."""
    stem = re.sub(r"(-turn-\d+)?(\.\w*)?$", "", file.filename)
    return re.sub(r"[-_]+", " ", stem).strip().capitalize()[:LONGEST_NAME]
