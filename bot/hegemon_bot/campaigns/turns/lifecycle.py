"""What a transaction can do to a campaign's turn: open it, resume it, seal it, or end the campaign."""

import secrets
from datetime import timedelta

from hegemon_bot.campaigns import edicts
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.posts import reminders
from hegemon_bot.campaigns.records import results
from hegemon_bot.campaigns.schedules.deadlines import next_deadline
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.campaigns.turns import absence
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage import campaigns, games, posts, votes
from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.seats import Seat
from hegemon_bot.storage.rows.votes import RESUMING

LEASE = timedelta(seconds=30)
"""How long after a process dies another takes up its turn. A living one renews its leases."""


async def open_turn(change: Change, outcome: jobs.Outcome, follows: int | None = None) -> None:
    """Stores a new revision with its deadline and its gazette. Only a rollback says which revision it `follows`."""
    before, connection = change.campaign, change.connection
    revision = before.revision + before.leap + 1
    stored = games.StoredTurn(outcome.link, outcome.world, outcome.record)
    await games.add_turn(connection, before.id, revision, stored, before.revision if follows is None else follows)
    if before.solo or outcome.over:
        await games.drop_orders(connection, before.id)
    await edicts.discharge(change, outcome.discharged)
    await campaigns.reset_seats(connection, before.id, outcome.fallen)
    await campaigns.reclaim_channel(connection, before)
    pause = Pause.DESERTED if not before.people else Pause.ABANDONED if await absence.is_abandoned(change) else None
    pause = Pause.CALLED if before.pause is Pause.CALLED else pause
    phase = Phase.ENDED if outcome.over else Phase.PAUSED if pause else Phase.RUNNING
    early = follows is None and before.deadline is not None and change.now < before.deadline
    await change.update(
        revision=revision,
        leap=0,
        turn=outcome.turn,
        nations=before.nations + len(outcome.admitted),
        opened_at=change.now,
        ended_at=change.now if outcome.over else None,
        phase=phase,
        pause=pause if phase is Phase.PAUSED else None,
        deadline=next_deadline(before, change.now, early=early) if phase is Phase.RUNNING else None,
        lease=None,
        lease_until=None,
        overdue=False,
        extended=False,
        graces=0,
        seconds_left=None,
        battle=None,
        strikes=None,
    )
    await posts.release(connection, before.id, change.now)
    await change.post(PostKind.GAZETTE)
    await change.post(PostKind.CARD)
    await absence.begin_turn(change, outcome)
    await reminders.begin_turn(change)
    await results.begin_turn(change)
    if outcome.over:
        await results.conclude(change, outcome)


async def attend(change: Change, seat: Seat) -> None:
    """The player is here, and has their nation back. A campaign that waited for anybody resumes."""
    campaign = change.campaign
    if seat.present or not campaign.under_way:
        return
    await campaigns.change_seat(change.connection, campaign.id, seat.nation, present=True)
    await change.reload()
    if campaign.pause is Pause.ABANDONED:
        await resume(change)
        await change.announce(f"{seat.player} is back, so {campaign.name} is running again.")
    elif seat.absent:
        await change.post(PostKind.CARD)


async def resume(change: Change) -> None:
    """Starts the clock again with the time that was left, but at least a quarter of a period. Announce it after."""
    campaign = change.campaign
    deadline = next_deadline(campaign, change.now)
    if deadline and campaign.seconds_left is not None:
        least = read_schedule(campaign.schedule).period / 4
        deadline = change.now + max(timedelta(seconds=campaign.seconds_left), least)
    await change.update(phase=Phase.RUNNING, pause=None, deadline=deadline, seconds_left=None, resumes_at=None)
    await posts.release(change.connection, campaign.id, change.now)
    for vote_id in await votes.void(change.connection, campaign.id, RESUMING):
        await change.post(PostKind.VOTE, subject=vote_id)


async def seal_if_all_ready(change: Change) -> None:
    campaign = change.campaign
    # Or a few could play the whole campaign while the rest were away.
    most_are_here = 2 * len(campaign.active_seats) > len(campaign.voting_seats)
    may_end = campaign.early and campaign.phase is Phase.RUNNING and most_are_here and not campaign.extended
    if campaign.all_ready and (may_end or campaign.solo) and not campaign.sealed:
        await seal(change)


async def call(change: Change, news: str) -> None:
    """Seals the turn before its time, and says so."""
    await posts.release(change.connection, change.campaign.id, change.now)
    await seal(change)
    await change.announce(news)


async def seal(change: Change) -> None:
    """Takes a new lease, under which no order is accepted. The turn is resolved once the change is committed."""
    change.seals = True
    await change.update(lease=secrets.token_hex(8), lease_until=change.now + LEASE)


async def close(change: Change, news: str = "") -> None:
    """Ends a campaign with no winner. If it had started, its chronicle follows the news."""
    stopped = dict.fromkeys(("pause", "deadline", "starts_at", "lease", "lease_until", "battle", "strikes"))
    await change.update(phase=Phase.ENDED, ended_at=change.now, **stopped)
    await campaigns.reclaim_channel(change.connection, change.campaign)
    await games.drop_orders(change.connection, change.campaign.id)
    await posts.release(change.connection, change.campaign.id, change.now)
    if news:
        await change.announce(news)
    if change.campaign.revision:
        await results.cut_short(change)
