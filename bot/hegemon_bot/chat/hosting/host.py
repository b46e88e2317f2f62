"""/host. Anyone may see it: who is the host is checked as each command runs."""

from discord import ButtonStyle

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.turns.resolution import require_resolvable
from hegemon_bot.chat.client import Interaction, person
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.hosting.deadlines import deadline_line
from hegemon_bot.chat.hosting.groups import campaign_here, campaign_pressed, host_group
from hegemon_bot.chat.hosting.lobby_card import START
from hegemon_bot.chat.hosting.permissions import require_permissions
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import button, page, row
from hegemon_bot.chat.replies import reply, show
from hegemon_bot.chat.routes import Route

RESOLVE = Route[int, int]("resolve-turn")
END = Route[int, int]("end-campaign")


@host_group.command()
async def start(interaction: Interaction) -> None:
    """Start the campaign, with rivals in the empty seats."""
    await _start(interaction, (await campaign_here(interaction)).id)


@host_group.command()
async def resolve(interaction: Interaction) -> None:
    """Resolve the turn now, without waiting for its deadline."""
    campaign, host = await campaign_here(interaction), person(interaction)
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
    on_score = "-# To end it with a winner on score, a player can call `/campaign vote`." * campaign.under_way
    confirm = button("End the campaign", END.id(campaign.id, campaign.revision), ButtonStyle.danger)
    await reply(interaction, page(warning, on_score, row(confirm), colour=RED))


@START.handler
async def _start(interaction: Interaction, campaign_id: int) -> None:
    campaigns = interaction.client.campaigns
    guards.require_host(await campaign_pressed(interaction, campaign_id), person(interaction))
    require_permissions(interaction)
    campaign = await campaigns.lobby.start(campaign_id, person(interaction))
    await reply(interaction, f"**{escape(campaign.name)}** has started. The first gazette is on its way.")


@RESOLVE.handler
async def _resolve(interaction: Interaction, campaign_id: int, revision: int) -> None:
    turns, before = interaction.client.campaigns.turns, await campaign_pressed(interaction, campaign_id)
    after = await turns.finished(await turns.resolve_now(campaign_id, person(interaction), revision))
    await show(interaction, f"**{escape(after.name)}** has resolved turn {before.turn}. The gazette is on its way.")


@END.handler
async def _end(interaction: Interaction, campaign_id: int, revision: int) -> None:
    await campaign_pressed(interaction, campaign_id)
    campaign = await interaction.client.campaigns.lobby.end(campaign_id, person(interaction), revision)
    await show(interaction, f"**{escape(campaign.name)}** has ended. `/campaign new` makes another.")
