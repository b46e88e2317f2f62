"""How a deadline, or the lack of one, is told."""

from discord.utils import format_dt

from hegemon_bot.storage.rows.campaigns import Campaign, Pause

PAUSES = {
    Pause.CALLED: "Orders can still be given. `/host resume` or `/campaign vote` starts the clock again.",
    Pause.FAILED: "The turn could not be resolved. The host can try again with `/host resume`.",
    Pause.UNHEARD: (
        "The gazette could not be posted. Once the cause is mended, `/host resume` posts it. "
        "`/host move` takes the campaign to another channel."
    ),
    Pause.ABANDONED: "Every player is away. It resumes when one is back and opens the **Council**.",
    Pause.DESERTED: "Every player has left. It resumes when somebody takes a seat, and `/host end` frees the channel.",
}


def deadline_line(campaign: Campaign, *, dated: bool = True) -> str:
    """Unless `dated`, a deadline that has not moved is told only by the time left."""
    if campaign.pause is Pause.CALLED and (until := campaign.resumes_at):
        return f"**Paused.** It resumes {format_dt(until, 'R')}. Orders can still be given.\n-# {format_dt(until, 'F')}"
    if campaign.pause:
        return f"**Paused.** {PAUSES[campaign.pause]}"
    if campaign.deadline is None:
        return "The turn resolves on **Ready**."
    sooner = ", or once all are ready" if campaign.early and not campaign.extended else ""
    why = " · after an outage" if campaign.graces else " · extended" if campaign.extended else ""
    date = f"\n-# {format_dt(campaign.deadline, 'F')}{why}" if dated or why else ""
    return f"**Deadline** {format_dt(campaign.deadline, 'R')}{sooner}{date}"
