"""Takes a campaign to another channel of its server."""

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.turns import resume
from hegemon_bot.storage import campaigns, posts, presence, votes
from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Place


async def movable(ledger: Ledger, host: Person, guild_id: int) -> list[Campaign]:
    """The server's unfinished campaigns that this person may run."""
    async with ledger.database.read() as connection:
        found = [await campaigns.get(connection, each) for each in await presence.unfinished_in(connection, guild_id)]
    return [each for each in found if each and (host.manages_server or each.host_id == host.id)]


async def move(ledger: Ledger, campaign_id: int, host: Person, channel_id: int) -> Campaign:
    """To a channel of the same server. Whatever waits or is still open follows. Returns the campaign as it was."""
    async with ledger.changing(campaign_id) as change:
        before = change.campaign
        guards.require_host(before, host)
        guards.require_unfinished(before)
        if before.channel_id == channel_id:
            raise CampaignError(f"{before.name} is already here. Type /host move in the channel that it should go to.")
        if (here := await campaigns.latest_in(change.connection, channel_id)) and here.phase is not Phase.ENDED:
            raise CampaignError(f"This channel already holds {here.name}. Choose another channel, or a thread.")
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
