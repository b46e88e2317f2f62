"""Takes a campaign to another channel of its server."""

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger, require_free_channel
from hegemon_bot.campaigns.turns.lifecycle import resume
from hegemon_bot.storage import campaigns, posts, votes
from hegemon_bot.storage.rows.campaigns import Campaign, Pause
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Place


async def move(ledger: Ledger, campaign_id: int, host: Person, channel_id: int) -> Campaign:
    """To a channel of the same server. Whatever waits or is still open follows. Returns the campaign as it was."""
    async with ledger.changing(campaign_id) as change:
        before = change.campaign
        guards.require_host(before, host)
        guards.require_unfinished(before)
        if before.channel_id == channel_id:
            raise CampaignError(f"{before.name} is already here. Type /host move in the channel that it should go to.")
        await require_free_channel(change.connection, channel_id)
        await change.update(channel_id=channel_id, card_id=None)
        await campaigns.reclaim_channel(change.connection, change.campaign)
        waiting = await posts.readdress(change.connection, campaign_id, change.now)
        if unheard := before.pause is Pause.UNHEARD:
            await resume(change)
        await change.announce(f"{host.name} moved {before.name} to this channel.{' It is running again.' * unheard}")
        for kind, subject in await _open_business(change):
            if (kind, subject) not in waiting:
                await change.post(kind, subject=subject)
    return before


async def _open_business(change: Change) -> list[tuple[PostKind, int | None]]:
    """The posts whose buttons somebody has yet to press: votes, seats on offer, requests and invitations."""
    campaign = change.campaign
    business: list[tuple[PostKind, int | None]] = [(PostKind.SEAT, None)] * bool(campaign.offered)
    business += [(PostKind.SEAT, each.id) for each in campaign.following(Place.APPLICANT, Place.INVITED)]
    return business + [(PostKind.VOTE, each) for each in await votes.unpost(change.connection, campaign.id)]
