"""Who is sent a reminder, a call or a report. `messenger` sends them."""

from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.posts.quiet_hours import quiet_spell, reminder_time
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.storage import direct_messages, preferences
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import DirectKind, Post
from hegemon_engine.model.base import NationId


async def begin_turn(change: Change) -> None:
    campaign, connection = change.campaign, change.connection
    if campaign.solo:
        return
    await direct_messages.remove(connection, campaign_id=campaign.id, kind=DirectKind.REMINDER)
    readers = [(seat.nation, user_id) for seat in campaign.seats for user_id in campaign.users_of(seat.nation)]
    wishes = await preferences.of_users(connection, [user_id for _, user_id in readers])
    for nation, user_id in readers if campaign.turn > 1 else ():
        if wishes[user_id].reports and not wishes[user_id].closed:
            await direct_messages.queue(connection, campaign, DirectKind.REPORT, nation, user_id, change.now)
    await plan(change)


async def call(change: Change, nation: NationId) -> None:
    """Tells those who play the nation that news waits, and nothing more."""
    campaign, connection = change.campaign, change.connection
    await direct_messages.remove(connection, campaign_id=campaign.id, kind=DirectKind.CALL, nation=nation, tries=0)
    for user_id in () if campaign.solo else campaign.minders_of(nation):
        await direct_messages.queue(connection, campaign, DirectKind.CALL, nation, user_id, change.now)
    change.wakes = True


async def plan(change: Change) -> None:
    """Queues the reminders whose time has come, and notes when the next falls. It can be called at any time."""
    campaign, connection = change.campaign, change.connection
    if campaign.solo or not campaign.deadline or not campaign.opened_at or campaign.deadline <= change.now:
        return
    if await direct_messages.planned_deadline(connection, campaign.id) != campaign.deadline:
        await direct_messages.remove(connection, campaign_id=campaign.id, kind=DirectKind.REMINDER, tries=0)
    awaited, period, later = _awaited(campaign), read_schedule(campaign.schedule).period, []
    nations = sorted((seat.nation for seat in campaign.seats), key=awaited.__contains__)
    players = {user_id: nation for nation in nations for user_id in campaign.minders_of(nation)}
    for done in await direct_messages.matching(connection, campaign_id=campaign.id, kind=DirectKind.REMINDER):
        players.pop(done.user_id, None)
    for user_id, wishes in (await preferences.of_users(connection, players)).items():
        if wishes.warning == 0:
            continue
        if (at := reminder_time(wishes, campaign.opened_at, campaign.deadline, period)) > change.now:
            later.append(at)
        else:
            # Somebody who is ready now needs no reminder at the moment when they take that back.
            due_at = change.now if players[user_id] in awaited else None
            await direct_messages.queue(connection, campaign, DirectKind.REMINDER, players[user_id], user_id, due_at)
    await direct_messages.put_plan(connection, campaign, min(later, default=None))
    change.wakes = True


def has_a_point(change: Change, kind: DirectKind, user_id: int, revision: int, nation: NationId | None = None) -> bool:
    """Whether a message of that kind, queued in that revision, should still go to the person."""
    campaign = change.campaign
    seats = [seat for seat in campaign.seats_of(user_id) if nation in (None, seat.nation)]
    if kind is DirectKind.REPORT:
        return bool(seats)
    minded = [seat.nation for seat in seats if user_id in campaign.minders_of(seat.nation)]
    if kind is DirectKind.CALL:
        return campaign.under_way and any(seat.called and seat.nation in minded for seat in seats)
    in_time = campaign.deadline is not None and change.now < campaign.deadline and not campaign.sealed
    return in_time and revision == campaign.revision and not _awaited(campaign).isdisjoint(minded)


async def still_mentioned(change: Change, post: Post) -> tuple[int, ...]:
    """Of a reminder or a call in the channel, which may have waited behind other posts."""
    return tuple(
        user_id
        for user_id, wishes in (await preferences.of_users(change.connection, post.mentions)).items()
        if has_a_point(change, DirectKind(post.kind), user_id, post.revision) and not quiet_spell(wishes, change.now)
    )


def _awaited(campaign: Campaign) -> set[NationId]:
    return {seat.nation for seat in campaign.active_seats if not seat.ready}
