"""The role that each gazette pings, which anybody in the server may take or drop."""

import contextlib
from collections.abc import Iterator

import discord
from discord import ButtonStyle, app_commands

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.chat.channels import count_hidden, name_of
from hegemon_bot.chat.client import Bot, Interaction, person
from hegemon_bot.chat.failures import FAILURES, Code
from hegemon_bot.chat.hosting.groups import campaign_here, campaign_pressed, host_group
from hegemon_bot.chat.pages import Page, button, clip, page, row
from hegemon_bot.chat.replies import reply, show
from hegemon_bot.chat.routes import PING_ME, Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_renderer.words.names import counted

MAKE = Route[int]("make-role")
DROP = Route[int]("drop-role")
ADOPT = Route[int, int]("adopt-role")
"""The campaign, and a role that the host vouches for."""

DELETED = "The role that the gazette pinged has been deleted. The host can set another with /host role."
CANNOT_MANAGE = "The bot lacks the Manage Roles permission: grant it to the bot's role under Server Settings, Roles."
ANOTHER = "The host can name another with /host role, or have the bot make one there."
REFUSALS: dict[int, str] = {
    Code.UNKNOWN_ROLE: DELETED,
    Code.TOO_MANY_ROLES: f"The server has all the roles that Discord allows. {ANOTHER}",
    Code.TWO_FACTOR_REQUIRED: "This server requires two-factor authentication to manage roles: whoever runs the bot "
    "must switch it on for the Discord account that owns it.",
}


@host_group.command(name="role")
@app_commands.describe(role="An existing role without permissions. Leave it out to have one made, or to stop the ping")
async def choose_role(interaction: Interaction, role: discord.Role | None = None) -> None:
    """Have each gazette ping a role, which people give themselves with a button."""
    campaign = _hosted(interaction, await campaign_here(interaction))
    if role is None:
        await reply(interaction, _page(campaign, _role_of(interaction.client, campaign)))
    elif hidden := count_hidden(role.guild):
        _vet(interaction, role)
        await reply(interaction, _doubt(campaign, role, hidden))
    else:
        await _adopt(interaction, campaign, role)


@ADOPT.handler
async def _vouch(interaction: Interaction, campaign_id: int, role_id: int) -> None:
    campaign = _hosted(interaction, await campaign_pressed(interaction, campaign_id))
    if (role := _giver(interaction).guild.get_role(role_id)) is None:
        raise CampaignError(f"That role has been deleted. {ANOTHER}")
    await _adopt(interaction, campaign, role)


@MAKE.handler
async def _make(interaction: Interaction, campaign_id: int) -> None:
    """Campaigns that follow one another in a channel share a role, and pressing twice makes one."""
    campaign = _hosted(interaction, await campaign_pressed(interaction, campaign_id))
    guild = _giver(interaction).guild
    name = f"{clip(name_of(guild, campaign.channel_id) or campaign.name, 80)} gazette"
    role = next((each for each in guild.roles if each.name == name and not _objection(each)), None)
    if role is None:
        with _refusals():
            role = await guild.create_role(name=name, permissions=discord.Permissions.none(), mentionable=True)
        await interaction.client.campaigns.notifier.set_role(campaign.id, person(interaction), role.id, role.name)
        await show(interaction, _page(campaign, role))
    else:
        await _adopt(interaction, campaign, role)


@DROP.handler
async def _drop(interaction: Interaction, campaign_id: int) -> None:
    campaign = await campaign_pressed(interaction, campaign_id)
    await interaction.client.campaigns.notifier.set_role(campaign.id, person(interaction), None)
    await show(interaction, _page(campaign, None))


@PING_ME.handler
async def _toggle(interaction: Interaction, campaign_id: int) -> None:
    """The role is checked at every press, since it may have been given powers after it was chosen."""
    campaign, member = await campaign_pressed(interaction, campaign_id), interaction.user
    assert isinstance(member, discord.Member)
    if campaign.role_id is None:
        raise CampaignError("This campaign's gazette pings no role. Its host can set one with /host role.")
    if (role := await role_to_ping(interaction.client, campaign)) is None:
        raise CampaignError(DELETED)
    if objection := _objection(role):
        raise CampaignError(objection)
    with _refusals():
        if member.get_role(role.id):
            await member.remove_roles(role, reason="Pressed Ping me")
            answer = f"🔕 You no longer have {role.mention}, so gazettes will not ping you."
        else:
            guards.require_unfinished(campaign)
            await member.add_roles(role, reason="Pressed Ping me")
            answer = f"🔔 You now have {role.mention}, so each gazette will ping you. Press again to stop."
    await reply(interaction, answer)


async def role_to_ping(bot: Bot, campaign: Campaign) -> discord.Role | None:
    """One that has been deleted is forgotten, and the channel is told once."""
    role, guild = _role_of(bot, campaign), bot.get_guild(campaign.guild_id or 0)
    if role or not campaign.role_id or not guild:
        return role
    try:
        # The cache learns of a new role a moment after it is made.
        role = discord.utils.get(await guild.fetch_roles(), id=campaign.role_id)
    except FAILURES:
        return None
    if role is None:
        await bot.campaigns.notifier.lose_role(campaign.id, campaign.role_id)
    return role


def _role_of(bot: Bot, campaign: Campaign) -> discord.Role | None:
    guild = bot.get_guild(campaign.guild_id or 0)
    return guild.get_role(campaign.role_id) if guild and campaign.role_id else None


def _hosted(interaction: Interaction, campaign: Campaign) -> Campaign:
    guards.require_host(campaign, person(interaction))
    guards.require_unfinished(campaign)
    return campaign


def _giver(interaction: Interaction) -> discord.Member:
    """By the server's permission: in a channel, the same bit only lets one edit that channel."""
    host = interaction.user
    if not isinstance(host, discord.Member) or not host.guild_permissions.manage_roles:
        raise CampaignError(
            "The bot hands out only a role that you could give yourself, and you lack the Manage Roles permission. "
            "Somebody with that and Manage Server can run /host role for you."
        )
    if not host.guild.me.guild_permissions.manage_roles:
        raise CampaignError(CANNOT_MANAGE)
    return host


async def _adopt(interaction: Interaction, campaign: Campaign, role: discord.Role) -> None:
    _vet(interaction, role)
    await interaction.client.campaigns.notifier.set_role(campaign.id, person(interaction), role.id, role.name)
    await show(interaction, _page(campaign, role))


def _vet(interaction: Interaction, role: discord.Role) -> None:
    host = _giver(interaction)
    if host.id != host.guild.owner_id and role >= host.top_role:
        raise CampaignError(f"“{role.name}” is not below your highest role, so you could not give it. {ANOTHER}")
    if objection := _objection(role):
        raise CampaignError(objection)
    if not role.mentionable and not interaction.app_permissions.mention_everyone:
        raise CampaignError(
            f"The bot cannot ping “{role.name}”. Switch on “Allow anyone to @mention this role” in its settings."
        )


def _objection(role: discord.Role) -> str:
    """Why the bot will not give or take the role. A role that only forbids is no safer: dropping it is an escape."""
    guild, name = role.guild, f"“{role.name}”"
    if role.is_default() or role.managed:
        return f"Nobody can be given {name}. {ANOTHER}"
    if role.permissions.value or any(not channel.overwrites_for(role).is_empty() for channel in guild.channels):
        return f"{name} carries permissions, in the server or in a channel, so the bot will not hand it out. {ANOTHER}"
    if not guild.me.guild_permissions.manage_roles:
        return CANNOT_MANAGE
    if role >= guild.me.top_role:
        return f"{name} is not below the bot's own role: drag it lower under Server Settings, Roles."
    return ""


@contextlib.contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if reason := REFUSALS.get(error.code, CANNOT_MANAGE * isinstance(error, discord.Forbidden)):
            raise CampaignError(reason) from error
        raise


def _doubt(campaign: Campaign, role: discord.Role, hidden: int) -> Page:
    return page(
        f"### Does {role.mention} open a private channel?\nThe bot cannot see {counted(hidden, 'channel')} of this "
        "server, so it cannot tell. Anybody could take or drop the role with **Ping me**. A new role is safe.",
        row(
            button("Make a role", MAKE.id(campaign.id), ButtonStyle.primary),
            button("Use this one", ADOPT.id(campaign.id, role.id), ButtonStyle.danger),
        ),
    )


def _page(campaign: Campaign, role: discord.Role | None) -> Page:
    if role:
        return page(
            f"### The gazette's ping\nEach gazette pings {role.mention}. Anybody can take or drop the role with "
            "**Ping me**, on the card or a gazette.",
            row(button("Ping me", PING_ME.id(campaign.id), emoji="🔔"), button("Stop pinging", DROP.id(campaign.id))),
        )
    return page(
        "### The gazette's ping\nThe gazette pings nobody. It can ping a role that people give themselves with a "
        "button: have the bot make one, or name your own with `/host role role:`.",
        row(button("Make a role", MAKE.id(campaign.id), ButtonStyle.primary)),
    )
