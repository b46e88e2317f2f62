"""A vote's message in the channel, which is edited at every ballot."""

from math import ceil

from discord import ButtonStyle
from discord.utils import format_dt

from hegemon_bot.campaigns.hosting.votes import MOTIONS, Need
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, button, page, row
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Post
from hegemon_bot.storage.rows.votes import Result, Vote
from hegemon_engine.core.numbers import listing

BALLOT = Route[int, bool]("ballot")

MOST_NAMED = 8
BLUE, GREEN, GREY = 0x5865F2, 0x248046, 0x80848E
NEEDS = {Need.MAJORITY: "a majority of", Need.THREE_QUARTERS: "three quarters of", Need.ALL: "all of"}
VERDICTS = {Result.CARRIED: "Carried", Result.LOST: "Failed", Result.VOID: "Void"}


async def vote_post(campaigns: Campaigns, campaign: Campaign, post: Post) -> Page:
    assert post.subject
    vote = await campaigns.votes.get(post.subject)
    motion, names = MOTIONS[vote.motion], {seat.user_id: escape(seat.player) for seat in campaign.seats}
    caller = f" · called by {names[vote.proposer_id]}" if vote.proposer_id in names else ""
    head = f"-# Vote{caller}\n### {escape(vote.question[:1].upper() + vote.question[1:])}?"
    tally = f"Yes **{vote.yes}** · No **{vote.no}**"
    if vote.result:
        colour = GREEN if vote.result is Result.CARRIED else GREY
        return page(f"{head}\n**{VERDICTS[vote.result]}.** {tally}", colour=colour)
    silent = [name for user_id, name in names.items() if vote.ballots.get(user_id, True) is None]
    if len(silent) > MOST_NAMED:
        silent[MOST_NAMED - 1 :] = [f"{len(silent) - MOST_NAMED + 1} more"]
    terms = f"It needs {NEEDS[motion.need]} the {'other ' * motion.by_host}active players."
    if campaign.deadline and campaign.deadline <= vote.closes_at:
        terms += " It is void if the turn ends first."
    else:
        terms += f" It closes {format_dt(vote.closes_at, 'R')}, or with the turn."
        if motion.quorum is not None:
            least = max(ceil(motion.quorum * len(vote.ballots)), 1)
            terms += f" If time runs out, it passes if Yes leads{f' and has at least {least}' * (least > 1)}."
    return page(
        f"{head}\n{tally} · {motion.need.of(len(vote.ballots))} of {len(vote.ballots)} needed",
        f"Yet to vote: {listing(silent)}" if silent else None,
        row(
            button("Yes", BALLOT.id(vote.id, True), ButtonStyle.success),
            button("No", BALLOT.id(vote.id, False), ButtonStyle.danger),
        ),
        f"-# {terms}",
        colour=BLUE,
    )


def called(vote: Vote) -> str:
    """What its proposer is told."""
    if vote.result:
        return f"No vote was needed to {escape(vote.question)}. It is announced in the channel."
    return f"The vote to {escape(vote.question)} is open in the channel."
