"""How a seat changes hands: the offer, who may have it, and what its last player leaves behind."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.storage import campaigns, dealings, seats
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Follower, Place, Seat
from hegemon_bot.storage.seats import Vacancy
from hegemon_engine.model.base import NationId

HEAD_START = timedelta(hours=12)
"""For substitutes, unless the deadline comes sooner."""
MOST_CALLED = 25


async def offer(change: Change, freed: list[Seat]) -> None:
    """One post offers them all, and calls the substitutes and the players who could still come back."""
    campaign = change.campaign
    fresh = [seat for seat in freed if not seat.fallen and seat.nation not in campaign.offered]
    if not fresh:
        return
    substitutes = [each.user_id for each in campaign.following(Place.SUBSTITUTE)]
    reserved_until = min(filter(None, (change.now + HEAD_START, campaign.deadline))) if substitutes else change.now
    for seat in fresh:
        await seats.offer(
            change.connection, campaign.id, seat.nation, Vacancy(seat.user_id, change.now, reserved_until)
        )
    await change.reload()
    absent = [seat.user_id for seat in fresh if campaign.seat_at(seat.nation)]
    await change.post(PostKind.SEAT, mentions=dict.fromkeys(substitutes[:MOST_CALLED] + absent[:MOST_CALLED]))


async def withdraw(change: Change, nation: NationId) -> None:
    if nation in change.campaign.offered:
        await change.post(PostKind.WITHDRAWAL)
    await seats.withdraw(change.connection, change.campaign.id, nation)
    await change.reload()


async def bar(connection: AsyncConnection, campaign: Campaign, user_id: int, nation: NationId) -> str:
    """Why they may not have that nation's secrets, as words that follow "you" or "they". Empty if they may.

    Whoever a seat was offered from may have it back, even if they played several in a hot-seat game.
    """
    if campaign.follower(user_id, Place.FOUNDER):
        return "are about to found a nation in this campaign"
    known = await seats.known_to(connection, campaign.id, user_id)
    if seats.EVERY_NATION in known:
        return "have exported this campaign or removed a player from it"
    vacancy = (await seats.on_offer(connection, campaign.id)).get(nation)
    if vacancy and vacancy.former_id == user_id and not campaign.follower(user_id, Place.GUEST):
        return ""
    if any(not seat.fallen or seat.nation == nation for seat in campaign.seats_of(user_id)):
        return "already play in this campaign"
    return "know the secrets of another nation that still stands" if known - {nation} else ""


async def require_unbarred(change: Change, person: Person, nation: NationId, *, by_name: bool = False) -> None:
    if why := await bar(change.connection, change.campaign, person.id, nation):
        raise CampaignError(
            f"That cannot be {person.name}: they {why}. Choose somebody else."
            if by_name
            else f"You {why}, so that seat cannot be yours. /campaign new in another channel starts another."
        )


async def make_room(change: Change, user_id: int) -> None:
    """Before they sit down: they give up every other place, and any fallen nation, which could else start over."""
    if guest := change.campaign.follower(user_id, Place.GUEST):
        await dismiss(change, guest)
    for seat in change.campaign.held_by(user_id):
        if seat.fallen:
            await unseat(change, seat)
    await seats.unfollow(change.connection, change.campaign.id, user_id)
    await change.reload()


async def sit(change: Change, newcomer: Seat) -> None:
    """In place of whoever held it. They cannot miss the turn in which they arrive."""
    campaign, connection, nation = change.campaign, change.connection, newcomer.nation
    vacancy = (await seats.on_offer(connection, campaign.id)).get(nation)
    if former := campaign.seat_at(nation):
        await unseat(change, former)
    if not vacancy or vacancy.former_id != newcomer.user_id:
        await dealings.clear_desk(connection, campaign.id, nation)
    await make_room(change, newcomer.user_id)
    visit = await campaigns.next_visit(connection, newcomer.user_id)
    fresh = replace(newcomer, visit=visit, seen=campaign.revision - 1, excused=True)
    await campaigns.add_seat(connection, campaign.id, fresh)
    await withdraw(change, nation)


async def unseat(change: Change, seat: Seat) -> None:
    """Its guests go with its holder, and all of them still know what they knew."""
    campaign = change.campaign
    for guest in campaign.following(Place.GUEST, Place.INVITED):
        if guest.nation == seat.nation:
            await dismiss(change, guest)
    await campaigns.remove_seat(change.connection, campaign.id, seat.nation)
    if campaign.revision:
        await seats.add_insider(change.connection, campaign.id, seat.user_id, seat.nation, fallen=seat.fallen)
    await change.reload()


async def dismiss(change: Change, guest: Follower) -> None:
    """Ends a stay, or withdraws an invitation."""
    await seats.unfollow(change.connection, change.campaign.id, guest.user_id, guest.place)
    if guest.place is Place.GUEST:
        fallen = any(seat.fallen for seat in change.campaign.seats_of(guest.user_id))
        await seats.add_insider(change.connection, change.campaign.id, guest.user_id, guest.nation, fallen=fallen)
    await change.reload()
