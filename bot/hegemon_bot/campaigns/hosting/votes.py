"""Puts motions to the players, counts their ballots, and does what is carried.

ROLL_BACK = motion("rollback", Need.MAJORITY, _roll_back, by_host=True)

async with ledger.changing(campaign_id) as change:
    vote = await propose(change, ROLL_BACK, host, "go back to turn 4", revision)
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from fractions import Fraction

from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.duties import Serves, on_its_own
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.storage import notices, votes
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_bot.storage.rows.votes import Result, Vote

SHORTEST_VOTE = timedelta(hours=12)
"""A vote is open for half a period if that is longer, and never past the end of its turn."""

Carry = Callable[[Change, Vote], Awaitable[None]]


class Need(Enum):
    MAJORITY = auto()
    THREE_QUARTERS = auto()
    ALL = auto()

    def of(self, voters: int) -> int:
        """How many must say yes."""
        shares = {Need.MAJORITY: voters // 2 + 1, Need.THREE_QUARTERS: voters - voters // 4, Need.ALL: voters}
        return min(shares[self], voters)


@dataclass(frozen=True, slots=True)
class Motion:
    key: str
    need: Need
    carry: Carry
    """Does it and announces it, in a turn that is still open. A `CampaignError` undoes that and voids the vote."""
    by_host: bool
    """The proposer has no ballot, and needs no majority if they do not play."""
    quorum: Fraction | None
    """If given, silence abstains: at the close it is enough that this share said yes, and fewer said no."""


MOTIONS: dict[str, Motion] = {}


def motion(key: str, need: Need, carry: Carry, *, by_host: bool = False, quorum: Fraction | None = None) -> Motion:
    """Registers it, so that a vote can be carried after a restart. Call it at the top level of a module."""
    MOTIONS[key] = Motion(key, need, carry, by_host, quorum)
    return MOTIONS[key]


def voters(campaign: Campaign, motion: Motion, proposer_id: int) -> set[int]:
    """The holders of active seats, even if away for some days. A guest has no ballot, so sharing a seat buys none."""
    if motion.by_host and motion.need is Need.MAJORITY and not campaign.seat_of(proposer_id):
        return set()
    active = {seat.user_id for seat in campaign.voting_seats}
    return active - {proposer_id} if motion.by_host else active


async def propose(change: Change, motion: Motion, proposer: Person, question: str, detail: int = 0) -> Vote:
    """Opens a vote, or returns one already carried if nobody else has a say. The caller checks who may propose.

    `question` is plain text that follows "a vote to", and holds no name.
    """
    campaign = change.campaign
    guards.require_open_turn(campaign, campaign.revision)
    await _refuse_repeat(change, motion, proposer)
    answers = {each: True if each == proposer.id else None for each in voters(campaign, motion, proposer.id)}
    unopposed = all(answers.values())
    vote_id = await votes.add(
        change.connection,
        answers,
        campaign_id=campaign.id,
        revision=campaign.revision,
        motion=motion.key,
        question=question,
        detail=detail,
        proposer_id=proposer.id,
        closes_at=_closing(campaign, motion, change.now),
        result=Result.CARRIED if unopposed else None,
    )
    vote = await _found(change.connection, vote_id)
    if unopposed:
        await motion.carry(change, vote)
    else:
        await notices.add(change.connection, campaign, change.now, f"{proposer.name} called a vote to {question}.")
        await change.post(PostKind.VOTE, subject=vote_id)
    return vote


def _closing(campaign: Campaign, motion: Motion, now: datetime) -> datetime:
    """One that silence can carry is counted at the deadline, if that leaves a tenth of a period to object."""
    period = read_schedule(campaign.schedule).period
    closes = now + max(SHORTEST_VOTE, period / 2)
    if motion.quorum is not None and campaign.deadline and campaign.deadline - now >= period / 10:
        return min(closes, campaign.deadline)
    return closes


async def carried(connection: AsyncConnection, campaign: Campaign, motion: Motion) -> Vote | None:
    """The last vote that carried the motion in the present revision."""
    held = await votes.of_turn(connection, campaign, motion.key)
    return next((vote for vote in reversed(held) if vote.result is Result.CARRIED), None)


class Votes:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def get(self, vote_id: int) -> Vote:
        async with self._ledger.database.read() as connection:
            return await _found(connection, vote_id)

    async def cast(self, vote_id: int, user_id: int, *, yes: bool) -> Vote:
        """A ballot can be changed until the vote is decided."""
        async with self._ledger.changing((await self.get(vote_id)).campaign_id) as change:
            vote = await _without_leavers(change, vote_id)
            if user_id not in vote.ballots:
                raise CampaignError(_no_ballot(vote, user_id))
            if vote.result or vote.closes_at <= change.now:
                raise CampaignError("That vote has closed. /campaign log says how it went.")
            guards.require_open_turn(change.campaign, vote.revision)
            if vote.ballots[user_id] is not yes:
                await votes.cast(change.connection, vote_id, user_id, yes)
                await change.post(PostKind.VOTE, subject=vote_id)
            vote = replace(vote, ballots=vote.ballots | {user_id: yes})
            if result := _result(vote, closing=False):
                vote = await _close(change, vote, result)
        return vote

    async def attend(self, serves: Serves) -> datetime | None:
        now = self._ledger.clock()
        async with self._ledger.database.read() as connection:
            due, next_due = await votes.due(connection, now), await votes.next_due(connection, now)
        for vote_id, campaign_id, guild_id in due:
            if serves(guild_id):
                with on_its_own(f"Vote {vote_id}"):
                    await self._expire(campaign_id, vote_id)
        return next_due

    async def _expire(self, campaign_id: int, vote_id: int) -> None:
        async with self._ledger.changing(campaign_id) as change:
            campaign, vote = change.campaign, await _without_leavers(change, vote_id)
            if vote.result:
                return
            if vote.revision != campaign.revision or campaign.sealed or not campaign.under_way:
                await _close(change, vote, Result.VOID)
                return
            if vote.closes_at <= change.now:
                await _close(change, vote, _result(vote, closing=True) or Result.LOST)


def _result(vote: Vote, *, closing: bool) -> Result | None:
    motion, count = MOTIONS[vote.motion], len(vote.ballots)
    needed = max(motion.need.of(count), 1)
    by_silence = closing and motion.quorum is not None and vote.yes > vote.no and vote.yes >= motion.quorum * count
    if vote.yes >= needed or by_silence:
        return Result.CARRIED
    return Result.LOST if count - vote.no < needed else None


async def _close(change: Change, vote: Vote, result: Result, why: str = "") -> Vote:
    verdict = {
        Result.CARRIED: f"was carried, {vote.yes} to {vote.no}.",
        Result.LOST: f"failed, with {vote.yes} of {len(vote.ballots)} in favour.",
        Result.VOID: f"is void. {why or 'Its turn ended or was rolled back.'}",
    }[result]
    vote, news = replace(vote, result=result), f"The vote to {vote.question} {verdict}"
    try:
        async with change.connection.begin_nested():
            await votes.change(change.connection, vote.id, result=result)
            await change.post(PostKind.VOTE, subject=vote.id)
            if result is Result.LOST or why:
                await change.announce(news)
            else:  # The channel hears of the act, or of the new turn.
                await notices.add(change.connection, change.campaign, change.now, news)
            if result is Result.CARRIED:
                await MOTIONS[vote.motion].carry(change, vote)
    except CampaignError as error:
        await change.reload()
        return await _close(change, vote, Result.VOID, str(error))
    return vote


async def _refuse_repeat(change: Change, motion: Motion, proposer: Person) -> None:
    for vote in await votes.of_turn(change.connection, change.campaign, motion.key):
        if vote.result is None:
            raise CampaignError(f"A vote to {vote.question} is already open in the channel. It must be decided first.")
        if vote.result is Result.LOST and vote.proposer_id == proposer.id and change.now < vote.closes_at:
            raise CampaignError(f"Your vote to {vote.question} has just failed. You can ask again later, or next turn.")


async def _without_leavers(change: Change, vote_id: int) -> Vote:
    """Nobody joins the voters once a vote is open, but whoever gives up their seat gives up their ballot."""
    if (await _found(change.connection, vote_id)).result is None:
        await votes.keep_voters(change.connection, vote_id, [seat.user_id for seat in change.campaign.seats])
    return await _found(change.connection, vote_id)


def _no_ballot(vote: Vote, user_id: int) -> str:
    if user_id == vote.proposer_id and MOTIONS[vote.motion].by_host:
        return "You called this vote as host, so it is for the other players to decide."
    return "Only those who held an active seat when this vote was called have a say in it."


async def _found(connection: AsyncConnection, vote_id: int) -> Vote:
    if (vote := await votes.get(connection, vote_id)) is None:
        raise CampaignError("That vote no longer exists. /campaign vote calls another.")
    return vote
