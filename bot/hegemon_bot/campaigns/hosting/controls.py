"""A campaign's time and its host: pausing, extending, rescheduling and handing over. Each act is announced."""

from datetime import datetime, timedelta

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.schedules.deadlines import next_deadline
from hegemon_bot.campaigns.schedules.durations import write_duration
from hegemon_bot.campaigns.schedules.reading import read_schedule
from hegemon_bot.campaigns.schedules.schedule import Schedule, WhenReady
from hegemon_bot.campaigns.turns import lifecycle
from hegemon_bot.storage import timing
from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase


class Hosting:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def pause(self, campaign_id: int, host: Person, length: timedelta | None = None) -> Campaign:
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            await pause(change, host.name, length)
        return change.campaign

    async def resume(self, campaign_id: int, host: Person) -> Campaign:
        """Ends a pause of any kind. It comes back sealed if the turn had failed, or if everybody is ready."""
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            await resume(change, host.name)
        return change.campaign

    async def extend(self, campaign_id: int, host: Person, revision: int, length: timedelta) -> Campaign:
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_open_turn(change.campaign, revision)
            await extend(change, host.name, length)
        return change.campaign

    async def reschedule(
        self, campaign_id: int, host: Person, schedule: Schedule | None, *, early: bool | None = None
    ) -> Campaign:
        """None keeps what there is, but a clock that replaces "when ready" resolves early only if asked to."""
        async with self._ledger.changing(campaign_id) as change:
            before = change.campaign
            guards.require_host(before, host)
            guards.require_unfinished(before)
            if before.under_way:
                guards.require_open_turn(before, before.revision)
            old = read_schedule(before.schedule)
            new = schedule or old
            early = _resolves_early(new, before.early and not isinstance(old, WhenReady), asked=early)
            if (str(new), early) == (before.schedule, before.early):
                return before
            await change.update(schedule=str(new), early=early)
            acts = [f"set the schedule to “{new}”"] * (str(new) != before.schedule)
            if acts and before.phase is Phase.RUNNING:
                await change.update(deadline=_fair_deadline(change.campaign, new, change.now))
            if early != before.early and not isinstance(new, WhenReady):
                acts.append(f"turned early resolution {'on' if early else 'off'}")
            await change.announce(f"{host.name} {' and '.join(acts)}.{_time_left(change)}")
            await lifecycle.seal_if_all_ready(change)
        return change.campaign

    async def hand_over(self, campaign_id: int, host: Person, heir: Person) -> Campaign:
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_unfinished(change.campaign)
            if heir.id == change.campaign.host_id:
                raise CampaignError(f"{heir.name} is already the host. Name somebody else.")
            await change.update(host_id=heir.id)
            act = "took over as host" if heir.id == host.id else f"made {heir.name} the host"
            await change.announce(f"{host.name} {act}.", calls_host=heir.id != host.id)
        return change.campaign

    async def attend(self, serves: Serves) -> datetime | None:
        """Ends the pauses whose time is up."""
        now = self._ledger.clock()
        async with self._ledger.database.read() as connection:
            pauses = await timing.timed_pauses(connection)
        for campaign_id, guild_id, resumes_at in pauses:
            if resumes_at <= now and serves(guild_id):
                await self._wake(campaign_id)
        return min((resumes_at for *_, resumes_at in pauses if resumes_at > now), default=None)

    async def _wake(self, campaign_id: int) -> None:
        async with self._ledger.changing(campaign_id) as change:
            campaign = change.campaign
            is_over = campaign.pause is Pause.CALLED and campaign.resumes_at and campaign.resumes_at <= change.now
            if campaign.sealed or not is_over:
                return
            await _restart(change, "The pause is over.")


def require_pausable(campaign: Campaign, length: timedelta | None) -> None:
    """A pause that was called can be given another end, or none."""
    guards.require_open_turn(campaign, campaign.revision)
    if campaign.pause and (campaign.pause is not Pause.CALLED or not (length or campaign.resumes_at)):
        raise CampaignError(f"{campaign.name} is already paused. /host resume ends the pause.")


def require_resumable(campaign: Campaign) -> None:
    guards.require_open_turn(campaign, campaign.revision)
    if not campaign.pause:
        raise CampaignError(f"{campaign.name} is already running. /campaign status shows its deadline.")
    if not campaign.people:
        raise CampaignError("Nobody holds a seat. /campaign join takes one, and /host end frees the channel.")


def require_deadline(campaign: Campaign) -> datetime:
    guards.require_open_turn(campaign, campaign.revision)
    if campaign.deadline is None:
        why = "is paused" if campaign.pause else "waits for its only player"
        raise CampaignError(f"{campaign.name} {why}, so there is no deadline to extend.")
    return campaign.deadline


async def pause(change: Change, who: str, length: timedelta | None) -> None:
    """With no length it lasts until somebody ends it."""
    campaign = change.campaign
    require_pausable(campaign, length)
    left = int((campaign.deadline - change.now).total_seconds()) if campaign.deadline else campaign.seconds_left
    resumes_at = change.now + length if length else None
    await change.update(phase=Phase.PAUSED, pause=Pause.CALLED, deadline=None, seconds_left=left, resumes_at=resumes_at)
    until = f"for {write_duration(length)}" if length else "until further notice"
    await change.announce(f"{who} paused {campaign.name} {until}. Orders can still be given.")


async def resume(change: Change, who: str) -> None:
    require_resumable(change.campaign)
    if change.campaign.pause is Pause.FAILED:
        await lifecycle.call(change, f"{who} asked for turn {change.campaign.turn} to be tried again.")
    else:
        await _restart(change, f"{who} resumed {change.campaign.name}.")


async def extend(change: Change, who: str, length: timedelta) -> None:
    """The time is then certain: a last Ready that comes a moment later does not take it away again."""
    campaign = change.campaign
    await change.update(deadline=max(require_deadline(campaign), change.now) + length, extended=True)
    waits = " It will not resolve early." * campaign.early
    await change.announce(f"{who} extended the turn by {write_duration(length)}.{_time_left(change)}{waits}")


async def _restart(change: Change, news: str) -> None:
    await lifecycle.resume(change)
    await lifecycle.seal_if_all_ready(change)
    await change.announce(news + _time_left(change))


def _time_left(change: Change) -> str:
    campaign = change.campaign
    if campaign.deadline is None or campaign.sealed:
        return ""
    return f" Turn {campaign.turn} ends in {write_duration(campaign.deadline - change.now)}."


def _resolves_early(schedule: Schedule, so_far: bool, *, asked: bool | None) -> bool:
    if not isinstance(schedule, WhenReady):
        return so_far if asked is None else asked
    if asked is False:
        raise CampaignError("“When ready” always resolves early. To stop that, give a schedule such as “every 2d” too.")
    return True


def _fair_deadline(campaign: Campaign, schedule: Schedule, now: datetime) -> datetime | None:
    """The open turn never gets shorter. It ends at one of the new times only if that is soon after the old one."""
    promised = campaign.deadline
    if promised is None:
        return next_deadline(campaign, now)
    first = next(schedule.deadlines(promised - timedelta.resolution, campaign.started_at or now))
    return first if first - promised <= schedule.period / 2 else promised
