"""/settings. Its buttons name nobody: each acts for whoever presses it."""

from datetime import datetime

from discord import ButtonStyle, app_commands

from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.posts.quiet_hours import read_zone
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.forms import Answers, form, text_field
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, button, divider, menu, option, page, row, section
from hegemon_bot.chat.replies import ask, show
from hegemon_bot.chat.routes import FORGET_ME, Route, chosen
from hegemon_bot.storage.rows.posts import Preferences
from hegemon_renderer.scene.look import Colours

SETTINGS = Route[()]("settings")
WARNING = Route[()]("set-warning")
QUIET_FROM = Route[()]("set-quiet-from")
QUIET_UNTIL = Route[()]("set-quiet-until")
ASK_ZONE = Route[()]("ask-zone")
ZONE = Route[()]("set-zone")
REPORTS = Route[bool]("set-reports")
COLOURS = Route[Colours]("set-colours")
TEXT_ONLY = Route[bool]("set-text-only")
SOUND = Route[bool]("set-sound")
TRY_AGAIN = Route[()]("try-directs")

WARNINGS: dict[int | None, str] = {
    None: "Remind me in good time",
    5: "5 minutes before",
    15: "15 minutes before",
    60: "1 hour before",
    180: "3 hours before",
    360: "6 hours before",
    720: "12 hours before",
    1440: "1 day before",
    0: "No reminders",
}
HOURS = range(24)
NIGHT = 8
"""Hours that it lasts, if quiet is made to begin at the hour when it used to end."""


@app_commands.command()
async def settings(interaction: Interaction) -> None:
    """Your reminders, time zone, reports by direct message, colours, text-only maps, sound and data."""
    await _open(interaction)


@SETTINGS.handler
async def _open(interaction: Interaction) -> None:
    campaigns = interaction.client.campaigns
    await show(interaction, _page(await campaigns.notifier.preferences(interaction.user.id), campaigns.clock()))


@WARNING.handler
async def _set_warning(interaction: Interaction) -> None:
    await _prefer(interaction, warning=_picked(interaction, *WARNINGS))


@QUIET_FROM.handler
async def _set_quiet_from(interaction: Interaction) -> None:
    hour = _picked(interaction, None, *HOURS)
    until = (await interaction.client.campaigns.notifier.preferences(interaction.user.id)).quiet_until
    await _prefer(interaction, quiet_from=hour, quiet_until=(until + NIGHT * (hour == until)) % len(HOURS))


@QUIET_UNTIL.handler
async def _set_quiet_until(interaction: Interaction) -> None:
    await _prefer(interaction, quiet_until=_picked(interaction, *HOURS))


@ASK_ZONE.handler
async def _ask_zone(interaction: Interaction) -> None:
    wishes = await interaction.client.campaigns.notifier.preferences(interaction.user.id)
    hint = "Such as Europe/Berlin, New York, PST or UTC+2"
    await ask(
        interaction, form("Time zone", ZONE.id(), text_field("Where", "zone", wishes.zone, hint=hint, longest=60))
    )


@ZONE.handler
async def _set_zone(interaction: Interaction) -> None:
    await _prefer(interaction, zone=str(read_zone(Answers(interaction).text("zone"))))


@REPORTS.handler
async def _set_reports(interaction: Interaction, wanted: bool) -> None:
    await _prefer(interaction, reports=wanted)


@COLOURS.handler
async def _set_colours(interaction: Interaction, colours: Colours) -> None:
    await _prefer(interaction, colours=colours.value)


@TEXT_ONLY.handler
async def _set_text_only(interaction: Interaction, wanted: bool) -> None:
    await _prefer(interaction, text_only=wanted)


@SOUND.handler
async def _set_sound(interaction: Interaction, wanted: bool) -> None:
    await _prefer(interaction, sound=wanted)


@TRY_AGAIN.handler
async def _try_again(interaction: Interaction) -> None:
    await _prefer(interaction)


async def _prefer(interaction: Interaction, **wishes: object) -> None:
    campaigns = interaction.client.campaigns
    await show(interaction, _page(await campaigns.notifier.prefer(interaction.user.id, **wishes), campaigns.clock()))


def _picked(interaction: Interaction, *offered: int | None) -> int | None:
    for value in offered:
        if chosen(interaction) == [str(value)]:
            return value
    raise CampaignError("That is not one of the choices. /settings shows them afresh.")


def _page(wishes: Preferences, now: datetime) -> Page:
    closed = (
        "⚠️ **Your direct messages are closed**\nYou get no reports, and are mentioned in the channel instead of "
        "reminded in private. Allow direct messages in the server's Privacy Settings, then try again."
    )
    warnings = (option(label, str(value), default=value == wishes.warning) for value, label in WARNINGS.items())
    local = f"{escape(wishes.zone)}, where it is {now.astimezone(read_zone(wishes.zone)):%H:%M}"
    reports = "On: your report comes after each turn." if wishes.reports else "Off: read them in your council."
    return page(
        "## Settings\n-# They are yours, in every server.",
        section(closed, button("Try again", TRY_AGAIN.id(), ButtonStyle.primary)) if wishes.closed else None,
        f"⏰ **Reminders**\n{_reminders(wishes)}",
        menu("Reminders", WARNING.id(), warnings),
        *_quiet_hours(wishes),
        section(f"🌍 **Time zone**\n{local}", button("Change", ASK_ZONE.id())),
        section(
            f"📰 **Reports by direct message**\n{reports}",
            button("Turn off" if wishes.reports else "Turn on", REPORTS.id(not wishes.reports)),
        ),
        divider(),
        *_senses(wishes),
        divider(),
        row(button("Delete my data…", FORGET_ME.id())),
    )


def _senses(wishes: Preferences) -> list[Part]:
    distinct = wishes.colours == Colours.DISTINCT
    colours = "Chosen for colour-blind eyes." if distinct else "Each nation has its own."
    maps = "In characters and words. You are sent no pictures." if wishes.text_only else "As pictures."
    sound = "On: a short fanfare for a new era, a wonder and victory." if wishes.sound else "Off: no fanfares."
    other = Colours.USUAL if distinct else Colours.DISTINCT
    return [
        section(
            f"🗺️ **Maps**\n{maps}",
            button("Pictures" if wishes.text_only else "Text only", TEXT_ONLY.id(not wishes.text_only)),
        ),
        section(
            f"🎨 **Colours**\n{colours}", button("Usual colours" if distinct else "Colour-blind", COLOURS.id(other))
        ),
        section(f"🎺 **Sound**\n{sound}", button("Mute" if wishes.sound else "Unmute", SOUND.id(not wishes.sound))),
    ]


def _reminders(wishes: Preferences) -> str:
    if wishes.warning == 0:
        return "You are not reminded of deadlines."
    if wishes.warning is None:
        return "Once a turn, if you are not ready: 3 hours before a daily deadline, and less in quick games."
    return "Once a turn, if you are not ready. In a short turn it comes halfway through."


def _quiet_hours(wishes: Preferences) -> list[Part]:
    off = wishes.quiet_from is None
    evening_first = [*HOURS[18:], *HOURS[:18]]
    starts = (option(f"From {hour:02}:00", str(hour), default=hour == wishes.quiet_from) for hour in evening_first)
    ends = (
        option(f"Until {hour:02}:00", str(hour), default=hour == wishes.quiet_until)
        for hour in HOURS
        if hour != wishes.quiet_from
    )
    effect = "Reminders come before them, word of letters and offers after them, and reports without a sound."
    return [
        f"🌙 **Quiet hours**\n{'The bot may message you at any hour.' if off else effect}",
        menu("Quiet hours begin", QUIET_FROM.id(), [option("No quiet hours", str(None), default=off), *starts]),
        None if off else menu("Quiet hours end", QUIET_UNTIL.id(), ends),
    ]
