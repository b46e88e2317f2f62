"""/host mods, for this channel's campaign, and /mods, for solo games. Their pages share these buttons."""

from collections.abc import Awaitable

import discord
from discord import app_commands

from hegemon_bot.campaigns.errors import CampaignError, FileRefusedError
from hegemon_bot.campaigns.lobby.uploads import Stock, require_open
from hegemon_bot.campaigns.modding.assembly import KINDS, check_size
from hegemon_bot.chat.attachments import fetched
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.forms import Answers, file_field, form
from hegemon_bot.chat.hosting.custom_content import PIECE, PIECES, SHELF
from hegemon_bot.chat.hosting.groups import campaign_here, campaign_pressed, host_group
from hegemon_bot.chat.modding.pages import ATTACH, BASE, REMOVE, USE, list_page, piece_page, refusal_page, trial_page
from hegemon_bot.chat.replies import acknowledge, ask, show
from hegemon_bot.chat.routes import Route, chosen

ATTACHED = Route[int]("piece-attached")
FILE = KINDS.capitalize()


@host_group.command()
@app_commands.describe(file=FILE)
async def mods(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """Bring your own ruleset, map or mods before the start, or see what this campaign has."""
    campaign = await campaign_here(interaction)
    await (_try_out(interaction, campaign.id, file) if file else _list(interaction, campaign.id))


@app_commands.command(name="mods")
@app_commands.describe(file=FILE)
async def own_mods(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """Play solo with your own ruleset, map or mods. For a campaign, use /host mods."""
    await (_try_out(interaction, SHELF, file) if file else _list(interaction, SHELF))


@PIECES.handler
async def _list(interaction: Interaction, campaign_id: int) -> None:
    await _show_list(interaction, campaign_id)


@PIECE.handler
async def _see(interaction: Interaction, campaign_id: int, slot: str) -> None:
    stock, file_checker = await _stock(interaction, campaign_id), interaction.client.campaigns.file_checker
    await acknowledge(interaction)
    await show(interaction, await piece_page(stock, file_checker, slot, may_change=_may_change(interaction, stock)))


@ATTACH.handler
async def _ask_for_file(interaction: Interaction, campaign_id: int) -> None:
    await _require_welcome(interaction, campaign_id)
    await ask(interaction, form("Attach a file", ATTACHED.id(campaign_id), file_field("File", "file", hint=FILE)))


@ATTACHED.handler
async def _attached(interaction: Interaction, campaign_id: int) -> None:
    if not (file := Answers(interaction).file("file")):
        raise CampaignError(f"The form had no file. Attach {KINDS}.")
    await _try_out(interaction, campaign_id, file)


@USE.handler
async def _use(interaction: Interaction, campaign_id: int, mark: str) -> None:
    campaigns, who = interaction.client.campaigns, person(interaction)
    await _require_welcome(interaction, campaign_id)
    using = campaigns.uploads.use(campaign_id, who, mark) if campaign_id else campaigns.solo_uploads.use(who.id, mark)
    await _change(interaction, campaign_id, using, "✅ It is in use" + ", and the channel is told" * bool(campaign_id))


@REMOVE.handler
async def _remove(interaction: Interaction, campaign_id: int, slot: str, mark: str) -> None:
    campaigns, who = interaction.client.campaigns, person(interaction)
    await _stock(interaction, campaign_id)
    removing = (
        campaigns.uploads.remove(campaign_id, who, slot, mark)
        if campaign_id
        else campaigns.solo_uploads.remove(who.id, slot, mark)
    )
    await _change(interaction, campaign_id, removing, "It is removed")


@BASE.handler
async def _choose_base(interaction: Interaction) -> None:
    choosing = interaction.client.campaigns.solo_uploads.rest_on(interaction.user.id, chosen(interaction)[0])
    await _change(interaction, SHELF, choosing)


async def _try_out(interaction: Interaction, campaign_id: int, file: discord.Attachment) -> None:
    campaigns, who = interaction.client.campaigns, person(interaction)
    stock = await _require_welcome(interaction, campaign_id)
    name, fit = file.filename[-80:], None
    check_size(name, file.size)
    data = await fetched(interaction, file)
    try:
        if campaign_id:
            trial, fit = await campaigns.uploads.try_out(campaign_id, who, name, data)
        else:
            trial = await campaigns.solo_uploads.try_out(who.id, name, data)
    except FileRefusedError as error:
        await show(interaction, refusal_page(campaign_id, error, of_new_file=name))
    else:
        await show(interaction, await trial_page(stock, campaigns.file_checker, trial, fit))


async def _change(interaction: Interaction, campaign_id: int, act: Awaitable[None], news: str = "") -> None:
    try:
        await act
    except FileRefusedError as error:
        await show(interaction, refusal_page(campaign_id, error))
    else:
        await _show_list(interaction, campaign_id, news and f"{news}.")


async def _show_list(interaction: Interaction, campaign_id: int, news: str = "") -> None:
    stock, file_checker = await _stock(interaction, campaign_id), interaction.client.campaigns.file_checker
    await show(interaction, list_page(stock, file_checker, may_change=_may_change(interaction, stock), news=news))


async def _stock(interaction: Interaction, campaign_id: int) -> Stock:
    campaigns = interaction.client.campaigns
    if campaign_id == SHELF:
        return await campaigns.solo_uploads.stock(interaction.user.id)
    return await campaigns.uploads.stock((await campaign_pressed(interaction, campaign_id)).id)


async def _require_welcome(interaction: Interaction, campaign_id: int) -> Stock:
    """Says first whatever would make attaching a file a waste."""
    interaction.client.campaigns.file_checker.require_allowed()
    if (stock := await _stock(interaction, campaign_id)).campaign:
        require_open(stock.campaign, person(interaction))
    return stock


def _may_change(interaction: Interaction, stock: Stock) -> bool:
    try:
        if stock.campaign:
            require_open(stock.campaign, person(interaction))
    except CampaignError:
        return False
    return True
