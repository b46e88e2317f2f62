"""Seats that come free: who leaves them, what they leave behind, and the offer to others."""

from datetime import timedelta

from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.storage import campaigns, seats
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Follower, Place, Seat
from hegemon_bot.storage.seats import Vacancy

HEAD_START = timedelta(hours=12)
"""For substitutes, unless the deadline comes sooner."""


async def offer(change: Change, freed: list[Seat]) -> None:
    """One post offers them all."""
    campaign = change.campaign
    fresh = [seat for seat in freed if not seat.fallen and seat.nation not in campaign.offered]
    if not fresh:
        return
    reserved_until = change.now
    if campaign.following(Place.SUBSTITUTE):
        reserved_until = min(filter(None, (change.now + HEAD_START, campaign.deadline)))
    for seat in fresh:
        await seats.offer(change.connection, campaign.id, seat.nation, Vacancy(seat.user_id, reserved_until))
    await change.reload()
    await change.post(PostKind.SEAT)


async def unseat(change: Change, seat: Seat) -> None:
    """Its guests go with its holder, and all of them still know what they knew."""
    campaign = change.campaign
    for guest in campaign.following(Place.GUEST, Place.INVITED):
        if guest.nation == seat.nation:
            await dismiss(change, guest)
    await campaigns.remove_seat(change.connection, campaign.id, seat.nation)
    if campaign.revision:
        await seats.add_insider(change.connection, campaign.id, seat.user_id, seat.nation)
    await change.reload()


async def dismiss(change: Change, guest: Follower) -> None:
    """Ends a stay, or withdraws an invitation."""
    await seats.unfollow(change.connection, change.campaign.id, guest.user_id, guest.place)
    if guest.place is Place.GUEST:
        await seats.add_insider(change.connection, change.campaign.id, guest.user_id, guest.nation)
    await change.reload()
