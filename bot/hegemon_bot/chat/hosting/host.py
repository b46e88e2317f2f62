"""/host. Anyone may see it: who is the host is checked as each command runs."""

from discord import ButtonStyle

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.turns import require_resolvable
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.hosting.groups import campaign_here, host_group
from hegemon_bot.chat.hosting.lobby_card import START
from hegemon_bot.chat.hosting.permissions import require_permissions
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import button, page, row
from hegemon_bot.chat.replies import reply, show
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.campaigns import Pause

RESOLVE = Route[int, int]("resolve-turn")
END = Route[int, int]("end-campaign")


@host_group.command()
async def start(interaction: Interaction) -> None:
    """Start the campaign, with rivals in the empty seats."""
    await _start(interaction, (await campaign_here(interaction)).id)


@host_group.command()
async def resolve(interaction: Interaction) -> None:
    """Resolve the turn now, or get a paused campaign going again."""
    campaign, host = await campaign_here(interaction), person(interaction)
    guards.require_host(campaign, host)
    guards.require_open_turn(campaign, campaign.revision)
    if campaign.pause in (Pause.UNHEARD, Pause.FAILED):
        await _resolve(interaction, campaign.id, campaign.revision, if_paused=True)
        return
    require_resolvable(campaign, host, campaign.revision)
    ready = f"{sum(seat.ready for seat in campaign.active_seats)} of {len(campaign.active_seats)} ready"
    question = f"Resolve **turn {campaign.turn}** of **{escape(campaign.name)}** now? {ready}."
    confirm = button(f"Resolve turn {campaign.turn}", RESOLVE.id(campaign.id, campaign.revision), ButtonStyle.danger)
    await reply(interaction, page(question, deadline_line(campaign), row(confirm)))


@host_group.command()
async def end(interaction: Interaction) -> None:
    """End the campaign for everyone, with no winner."""
    campaign = await campaign_here(interaction)
    guards.require_host(campaign, person(interaction))
    guards.require_unfinished(campaign)
    warning = f"End **{escape(campaign.name)}** for everyone? Nobody wins, and it cannot be undone."
    confirm = button("End the campaign", END.id(campaign.id, campaign.revision), ButtonStyle.danger)
    await reply(interaction, page(warning, row(confirm), colour=RED))


@START.handler
async def _start(interaction: Interaction, campaign_id: int) -> None:
    campaigns = interaction.client.campaigns
    guards.require_host(await campaigns.ledger.get(campaign_id), person(interaction))
    require_permissions(interaction)
    campaign = await campaigns.lobby.start(campaign_id, person(interaction))
    await reply(interaction, f"**{escape(campaign.name)}** has started. The first gazette is on its way.")


@RESOLVE.handler
async def _resolve_as_asked(interaction: Interaction, campaign_id: int, revision: int) -> None:
    await _resolve(interaction, campaign_id, revision, if_paused=False)


async def _resolve(interaction: Interaction, campaign_id: int, revision: int, *, if_paused: bool) -> None:
    campaigns = interaction.client.campaigns
    turns, before = campaigns.turns, await campaigns.ledger.get(campaign_id)
    if before.pause is Pause.UNHEARD:
        require_permissions(interaction)
    after = await turns.finished(await turns.resolve_now(before.id, person(interaction), revision))
    done = "is running again" if after.revision == revision else f"has resolved turn {before.turn}"
    await show(interaction, f"**{escape(after.name)}** {done}. The gazette is on its way.")


@END.handler
async def _end(interaction: Interaction, campaign_id: int, revision: int) -> None:
    campaign = await interaction.client.campaigns.lobby.end(campaign_id, person(interaction), revision)
    await show(interaction, f"**{escape(campaign.name)}** has ended. `/campaign new` makes another.")
