"""A lobby's free seats, and the line of those who wait for one."""

from dataclasses import replace

from hegemon_bot.campaigns.errors import NotSeatedError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.storage import campaigns, seats
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Follower, Place, Seat
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.base import NationId

MOST_NAMED = 10


def free_nations(campaign: Campaign) -> list[NationId]:
    return [nation for nation in range(1, campaign.nations + 1) if not campaign.seat_at(nation)]


async def seat(change: Change, taken: Seat) -> None:
    """Its player stops watching or waiting, and their commands are now for this seat."""
    visit = await campaigns.next_visit(change.connection, taken.user_id)
    await seats.unfollow(change.connection, change.campaign.id, taken.user_id)
    await campaigns.add_seat(change.connection, change.campaign.id, replace(taken, visit=visit))
    await change.reload()


async def enlist(change: Change, person: Person) -> None:
    """One who is waiting already keeps their place."""
    if not change.campaign.follower(person.id, Place.WAITING):
        follower = Follower(person.id, person.name, Place.WAITING, change.now)
        await seats.follow(change.connection, change.campaign.id, follower)
        await change.reload()
        await change.post(PostKind.CARD)


async def withdraw(change: Change, user_id: int) -> None:
    """From the seat that they took last, or from watching or waiting."""
    campaign = change.campaign
    if held := campaign.seat_of(user_id):
        await campaigns.remove_seat(change.connection, campaign.id, held.nation)
    elif campaign.follower(user_id, *Place):
        await seats.unfollow(change.connection, campaign.id, user_id)
    else:
        raise NotSeatedError("You have no seat in this campaign. /campaign join takes one.")
    await change.reload()
    await change.post(PostKind.CARD)
    await promote(change)


async def promote(change: Change) -> None:
    """Those who have waited longest take the free seats, and are told."""
    promoted = list(zip(free_nations(change.campaign), change.campaign.following(Place.WAITING), strict=False))
    for nation, follower in promoted:
        await seat(change, Seat(nation, follower.user_id, follower.player))
    if names := [follower.player for _, follower in promoted]:
        who = listing(names) if len(names) <= MOST_NAMED else f"{len(names)} players"
        await change.announce(
            f"{who} moved up from the waiting list to play in {change.campaign.name}.",
            mentions=[follower.user_id for _, follower in promoted],
        )


async def bench(change: Change) -> bool:
    """At the start, whoever still waits becomes a substitute. Says whether anybody did."""
    waiting = change.campaign.following(Place.WAITING)
    for follower in waiting:
        await seats.follow(change.connection, change.campaign.id, replace(follower, place=Place.SUBSTITUTE))
    await change.reload()
    return bool(waiting)
