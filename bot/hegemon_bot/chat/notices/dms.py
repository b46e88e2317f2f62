"""Direct messages, and the bare mentions that stand in for them."""

import logging

import discord
from discord import ButtonStyle
from discord.utils import format_dt

from hegemon_bot.campaigns.posts.outbox import ClosedError, UndeliverableError
from hegemon_bot.campaigns.service import Campaigns
from hegemon_bot.chat import worker_jobs
from hegemon_bot.chat.client import Bot
from hegemon_bot.chat.failures import is_final, refuses_dms
from hegemon_bot.chat.markdown import escape, moment
from hegemon_bot.chat.notices.sending import composing, fetch, find_marked
from hegemon_bot.chat.notices.settings import SETTINGS
from hegemon_bot.chat.page_files import USUAL_LIMIT, as_wished, within
from hegemon_bot.chat.pages import MOST_TEXT, Page, Part, TextFile, button, fit_lines, page, row
from hegemon_bot.chat.reports import report_lines
from hegemon_bot.chat.routes import COUNCIL
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.posts import Direct, DirectKind, Post, PostKind
from hegemon_engine.rules.pace import year_label
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.reports import report
from hegemon_renderer.words.spans import plain

REPORT_TEXT = MOST_TEXT - 700

log = logging.getLogger(__name__)


async def send_direct(bot: Bot, campaign: Campaign, direct: Direct, *, silent: bool) -> None:
    await fetch(bot, campaign, direct.revision)
    composers = {DirectKind.REMINDER: _reminder, DirectKind.CALL: _call, DirectKind.REPORT: _report}
    with composing(campaign):
        shown = await composers[direct.kind](bot.campaigns, campaign, direct)
    if shown is None:
        return
    shown = await within(as_wished(shown, await bot.campaigns.notifier.preferences(direct.user_id)), USUAL_LIMIT)
    try:
        channel = await bot.create_dm(discord.Object(direct.user_id))
        if not (direct.tried_at and await find_marked(bot, channel, direct.mark, direct.tried_at)):
            await channel.send(view=shown.view(direct.mark), files=shown.files(), nonce=direct.nonce, silent=silent)
    except discord.HTTPException as error:
        if not is_final(error):
            raise
        raise (ClosedError if refuses_dms(error) else UndeliverableError)(error.text) from error


async def bare_mention(_: Campaigns, campaign: Campaign, post: Post) -> Page:
    """The channel reads it, so it says nothing of what waits."""
    if post.kind is PostKind.REMINDER and campaign.deadline:
        text = f"Turn {campaign.turn} ends {format_dt(campaign.deadline, 'R')}."
    else:
        text = "News waits."
    return page(text, row(_council(campaign)), colour=None)


async def _call(_: Campaigns, campaign: Campaign, __: Direct) -> Page:
    return page(f"News waits in **{escape(campaign.name)}** (<#{campaign.channel_id}>).", row(_council(campaign)))


async def _reminder(campaigns: Campaigns, campaign: Campaign, direct: Direct) -> Page:
    """Nobody asked for it, so it counts what waits and tells no secret."""
    assert campaign.deadline
    sitting = await campaigns.desk.sit(campaign.id, direct.user_id, direct.nation)
    draft = sitting.draft
    try:
        briefing = await campaigns.archive.study(
            campaign,
            direct.nation,
            worker_jobs.briefing,
            orders=draft.orders,
            offers=draft.opening.proposals,
            batch=True,
        )
        matters, warnings = len(briefing.advice), len(briefing.warnings)
    except Exception:
        log.exception("A reminder of campaign %d goes without the advisor's count.", campaign.id)
        matters = warnings = 0
    waiting = (
        ("⚠️", warnings, "warning", "from your advisor"),
        ("🏛️", matters, "matter", "to decide"),
        ("✉️", len(sitting.mail.received), "offer", "to answer"),
        ("📬", (await campaigns.correspondence.unread(sitting)).total(), "letter", "to read"),
    )
    given = f"You have given {counted(len(draft.orders), 'order')}" if draft.orders else "You have given no orders"
    return page(
        f"{_heading(campaign)}\n## Turn {campaign.turn} ends {format_dt(campaign.deadline, 'R')}",
        f"{given}. When you are done, press **Ready** in your council.",
        "\n".join(f"{emoji} {counted(count, noun)} {rest}" for emoji, count, noun, rest in waiting if count),
        f"-# {format_dt(campaign.deadline, 'F')}",
        _buttons(campaign),
    )


async def _report(campaigns: Campaigns, campaign: Campaign, direct: Direct) -> Page | None:
    """One that is too long for a message is attached whole. A rollback plays no turn, and has none."""
    archive, revision = campaigns.archive, direct.revision
    if await campaigns.records.is_replay(campaign, revision):
        return None
    view = await archive.view(campaign, direct.nation, revision)
    sitting = await campaigns.desk.sit(campaign.id, direct.user_id, direct.nation)
    news = report(view, await campaigns.desk.events(sitting, revision))
    if sitting.seat.fallen and not view.cities:
        began = await campaigns.records.revision_of(campaign, view.turn - 1)
        if not (await archive.view(campaign, direct.nation, began)).cities:
            return None
    turn = view.turn - 1
    lines = report_lines(news)
    text = fit_lines(lines, REPORT_TEXT)
    whole = TextFile(f"report-{turn}.txt", "".join(f"{plain(each.text)}\n" for each in news))
    deadline = campaign.deadline if campaign.revision == revision else None
    return page(
        f"{_heading(campaign)}\n## Report of turn {turn} · {year_label(view, turn)}",
        text,
        whole if text != "\n".join(lines) else None,
        f"Turn {campaign.turn} ends {moment(deadline)}." if deadline else None,
        _buttons(campaign),
    )


def _heading(campaign: Campaign) -> str:
    return f"-# {escape(campaign.name)} · <#{campaign.channel_id}>"


def _council(campaign: Campaign) -> "discord.ui.Button[discord.ui.LayoutView]":
    return button("Council", COUNCIL.id(campaign.id), ButtonStyle.primary)


def _buttons(campaign: Campaign) -> Part:
    return row(_council(campaign), button("Settings", SETTINGS.id()))
