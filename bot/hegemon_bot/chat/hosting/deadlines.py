"""How a deadline, or the lack of one, is told."""

from discord.utils import format_dt

from hegemon_bot.storage.rows.campaigns import Campaign, Pause

PAUSES = {
    Pause.CALLED: "",
    Pause.FAILED: "The turn could not be resolved. The host can try again with `/host resolve`.",
    Pause.UNHEARD: "The gazette could not be posted. Once the cause is mended, `/host resolve` resumes.",
    Pause.ABANDONED: "Every player has been away for three turns. It resumes when one opens the **Council**.",
    Pause.DESERTED: "Every player has left. `/host end` frees the channel.",
}


def deadline_line(campaign: Campaign) -> str:
    if campaign.pause:
        return f"**Paused.** {PAUSES[campaign.pause]}"
    if campaign.deadline is None:
        return "The turn resolves on **Ready**."
    sooner = ", or once all are ready" if campaign.early else ""
    return f"**Deadline** {format_dt(campaign.deadline, 'R')}{sooner}\n-# {format_dt(campaign.deadline, 'F')}"
