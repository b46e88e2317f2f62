"""Days away and guests: how a player keeps a seat that they cannot always attend to."""

from datetime import datetime, timedelta

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.schedules.deadlines import next_deadline
from hegemon_bot.campaigns.seats import vacancies
from hegemon_bot.campaigns.turns.lifecycle import attend, resume, seal_if_all_ready
from hegemon_bot.storage import campaigns, seats
from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Follower, Place, Seat

MOST_DAYS = 60
MOST_GUESTS = 3


async def wake(change: Change) -> str:
    """Somebody has come, so the clock runs if it stood for want of players. Returns a sentence if it had paused."""
    campaign = change.campaign
    if campaign.pause in (Pause.ABANDONED, Pause.DESERTED):
        await resume(change)
        return f" {campaign.name} is running again."
    if campaign.phase is Phase.RUNNING and campaign.deadline is None:
        await change.update(deadline=next_deadline(campaign, change.now))
    return ""


async def arrive(change: Change, seat: Seat, user_id: int) -> None:
    """`attend`, which also ends the holder's days away and takes back a seat that was on offer."""
    campaign = change.campaign
    if not campaign.under_way:
        return
    if seat.away and seat.user_id == user_id and seat.away_from < campaign.revision:
        await come_back(change, user_id)
    if seat.nation in campaign.offered:
        await vacancies.withdraw(change, seat.nation)
        if campaign.pause is not Pause.ABANDONED:
            await change.announce(f"{seat.player}’s seat is played again, and is no longer on offer.")
    await attend(change, seat)


async def go_away(change: Change, user_id: int, until: datetime) -> None:
    """For every seat that they hold. It wipes out their misses, since they have not vanished after all."""
    campaign = change.campaign
    _require_holder(campaign, user_id)
    guards.require_open_turn(campaign, campaign.revision)
    _require_near(until, change.now)
    for seat in campaign.held_by(user_id):
        marks = {"away_until": until, "away_from": campaign.revision, "missed": 0}
        await campaigns.change_seat(change.connection, campaign.id, seat.nation, **marks)
        await vacancies.withdraw(change, seat.nation)
    await change.post(PostKind.CARD)
    await seal_if_all_ready(change)


async def come_back(change: Change, user_id: int) -> None:
    away = [seat for seat in change.campaign.held_by(user_id) if seat.away]
    for seat in away:
        await campaigns.change_seat(change.connection, change.campaign.id, seat.nation, away_until=None, excused=True)
    if away:
        await change.reload()
        if resumed := await wake(change):
            await change.announce(f"{away[0].player} is back.{resumed}", mentions=[user_id])
        await change.post(PostKind.CARD)


async def invite(change: Change, holder_id: int, guest: Person, until: datetime | None) -> None:
    """To borrow the seat until then, or else to share it."""
    campaign = change.campaign
    seat = _require_holder(campaign, holder_id)
    if until:
        _require_near(until, change.now)
    if guest.id in campaign.users_of(seat.nation):
        raise CampaignError(f"{guest.name} already plays this seat. /campaign delegate alone lists its guests.")
    await vacancies.require_unbarred(change, guest, seat.nation, by_name=True)
    others = [each for each in campaign.following(Place.GUEST, Place.INVITED) if each.nation == seat.nation]
    if campaign.follower(guest.id, Place.INVITED):
        raise CampaignError(f"{guest.name} has an invitation to answer. /campaign delegate alone withdraws yours.")
    if len(others) >= MOST_GUESTS:
        raise CampaignError(f"A seat has at most {MOST_GUESTS} guests. /campaign delegate alone lets you drop one.")
    invited = Follower(guest.id, guest.name, Place.INVITED, change.now, seat.nation, until)
    request = await seats.follow(change.connection, campaign.id, invited)
    await change.reload()
    await change.post(PostKind.SEAT, subject=request, mentions=[guest.id])


async def answer(change: Change, person: Person, request: int, *, accepted: bool) -> None:
    campaign = change.campaign
    guards.require_unfinished(campaign)
    invited = campaign.request(request, Place.INVITED)
    if invited is None or (seat := campaign.seat_at(invited.nation)) is None:
        raise CampaignError("That invitation has been answered or withdrawn, or has run out.")
    if invited.user_id != person.id:
        raise CampaignError(f"That invitation is for {invited.player}. /campaign join asks for a seat of your own.")
    if not accepted:
        await vacancies.dismiss(change, invited)
        await change.announce(f"{person.name} declined {seat.player}’s invitation.", mentions=[seat.user_id])
        return
    await vacancies.require_unbarred(change, person, seat.nation)
    await vacancies.make_room(change, person.id)
    if change.campaign.held_by(person.id):
        raise CampaignError("You hold a seat in this campaign, so you cannot be a guest. /play opens your council.")
    visit = await campaigns.next_visit(change.connection, person.id)
    guest = Follower(
        person.id, person.name, Place.GUEST, change.now, seat.nation, invited.until, seen=seat.seen, visit=visit
    )
    await seats.follow(change.connection, campaign.id, guest)
    if guest.until and seat.away:
        await campaigns.change_seat(change.connection, campaign.id, seat.nation, away_until=None, excused=True)
    await change.reload()
    how = f"has lent their seat to {person.name}" if guest.until else f"now shares their seat with {person.name}"
    await change.announce(f"{seat.player} {how}.{await wake(change)}")


async def revoke(change: Change, holder_id: int, request: int) -> None:
    campaign = change.campaign
    _require_holder(campaign, holder_id)
    guest = campaign.request(request, Place.GUEST) or campaign.request(request, Place.INVITED)
    if guest is None or not any(seat.nation == guest.nation for seat in campaign.held_by(holder_id)):
        raise CampaignError("They are no guest of yours now. /campaign delegate lists those who are.")
    await _end_stay(change, guest)


async def expire(change: Change) -> None:
    """Ends the days away and the loans whose time has come."""
    campaign = change.campaign
    for seat in campaign.seats:
        if seat.away_until and seat.away_until <= change.now:
            await come_back(change, seat.user_id)
    for guest in campaign.following(Place.GUEST, Place.INVITED):
        if guest.until and guest.until <= change.now:
            await _end_stay(change, guest, calls_holder=True)


async def _end_stay(change: Change, guest: Follower, *, calls_holder: bool = False) -> None:
    await vacancies.dismiss(change, guest)
    if guest.place is Place.GUEST and (seat := change.campaign.seat_at(guest.nation)):
        news = f"{guest.player} no longer plays {seat.player}’s seat."
        await change.announce(news, mentions=[seat.user_id] * calls_holder)


def _require_holder(campaign: Campaign, user_id: int) -> Seat:
    seat = guards.require_holder(campaign, user_id)
    guards.require_unfinished(campaign)
    guards.require_started(campaign)
    return seat


def _require_near(until: datetime, now: datetime) -> None:
    if not now < until <= now + timedelta(days=MOST_DAYS):
        raise CampaignError(f"Choose a time within the next {MOST_DAYS} days. For longer, use /campaign leave.")
