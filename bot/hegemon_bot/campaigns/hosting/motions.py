"""What a player can put to the vote: more time, a pause, its end, or the end of the campaign."""

from datetime import timedelta
from fractions import Fraction

from hegemon_bot.campaigns import edicts, guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.hosting import controls
from hegemon_bot.campaigns.hosting.votes import Motion, Need, motion, propose, voters
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.schedules.durations import write_duration
from hegemon_bot.storage.rows.campaigns import Pause
from hegemon_bot.storage.rows.votes import RESUMING, Vote
from hegemon_engine.model.edicts import Conclude

PLAYERS = "The players"


async def _extend(change: Change, vote: Vote) -> None:
    await controls.extend(change, PLAYERS, timedelta(seconds=vote.detail))


async def _pause(change: Change, vote: Vote) -> None:
    await controls.pause(change, PLAYERS, timedelta(seconds=vote.detail))


async def _resume(change: Change, _: Vote) -> None:
    await controls.resume(change, PLAYERS)


async def _end(change: Change, _: Vote) -> None:
    await edicts.decree(change, Conclude())
    await change.announce(f"Turn {change.campaign.turn} is the last. When it resolves, the best score wins.")


EXTEND = motion("extend", Need.MAJORITY, _extend, quorum=Fraction(1, 3))
PAUSE = motion("pause", Need.MAJORITY, _pause, quorum=Fraction(1, 3))
# Nobody misses a turn in a pause, so those who have vanished would otherwise count for ever.
RESUME = motion(RESUMING, Need.MAJORITY, _resume, quorum=Fraction(0))
END = motion("end", Need.THREE_QUARTERS, _end)


class Motions:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def move(self, campaign_id: int, player: Person, motion: Motion, length: timedelta | None = None) -> Vote:
        """The player's own ballot is a Yes."""
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            guards.require_open_turn(campaign, campaign.revision)
            seat = guards.require_holder(campaign, player.id)
            if player.id not in voters(campaign, motion, player.id):
                why = "Your nation has fallen" if seat.fallen else "A rival plays for you until you open /play"
                raise CampaignError(f"{why}, so you cannot call a vote.")
            question = await _question(change, motion, length)
            return await propose(change, motion, player, question, int(length.total_seconds()) if length else 0)


async def _question(change: Change, motion: Motion, length: timedelta | None) -> str:
    """Refuses now what could not be done if it were carried."""
    campaign = change.campaign
    if (motion in (EXTEND, PAUSE)) != bool(length):
        advice = "takes no time. Leave that out" if length else "needs a time. Add one, such as time:2 days"
        raise CampaignError(f"A vote to {motion.key} {advice}.")
    if length and motion is EXTEND:
        controls.require_deadline(campaign)
        return f"extend turn {campaign.turn} by {write_duration(length)}"
    if length:
        controls.require_pausable(campaign, length)
        return f"pause for {write_duration(length)}"
    if motion is RESUME:
        controls.require_resumable(campaign)
        if campaign.pause is Pause.UNHEARD:
            raise CampaignError("The bot cannot post here, so there can be no vote. The host can use /host resume.")
        return "resume the campaign"
    if Conclude() in (await edicts.pending(change.connection, campaign.id)).values():
        raise CampaignError(f"The players have already voted to end. Turn {campaign.turn} is the last.")
    return f"end on score after turn {campaign.turn}"
