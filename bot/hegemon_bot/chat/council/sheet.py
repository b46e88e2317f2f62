"""This turn's orders as a sheet: reading it, cancelling from it and writing more."""

from collections import Counter
from functools import partial
from itertools import dropwhile

import discord
from discord import ButtonStyle, ui

from hegemon_bot.campaigns.errors import SealedError, TurnPassedError
from hegemon_bot.campaigns.orders.desk import PromiseError
from hegemon_bot.chat import forms, worker_jobs
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.council.by_hand import plays_alone
from hegemon_bot.chat.council.held_input import ask_first, hold
from hegemon_bot.chat.council.ordering import undoing
from hegemon_bot.chat.council.presses import perform
from hegemon_bot.chat.council.session import PAGE_TEXT, Council
from hegemon_bot.chat.council.steps import Sequel, Step, deed, screen
from hegemon_bot.chat.council.undo import Orders, fingerprint, is_locked, note_change
from hegemon_bot.chat.failures import FAILURES
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, TextFile, clip, fit_lines, row, section
from hegemon_bot.chat.replies import acknowledge
from hegemon_bot.chat.routes import Route
from hegemon_bot.chat.worker_jobs import Verdict
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.deals import Propose
from hegemon_engine.model.orders import Order
from hegemon_engine.notation.sheets import LARGEST_SHEET, decode, write_sheet
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import Draft, draft_of
from hegemon_engine.rules.mail import agreed_deals
from hegemon_renderer.words.armies import naming_view
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.orders import describe
from hegemon_renderer.words.spans import plain

SHEET = Route[int, int, int]("sheet")
"""The form, with its campaign and revision. Unlike a stale press, a stale sheet is kept and asked about."""

LONGEST_TYPED = 4000
SHEET_TEXT = PAGE_TEXT - 300
ON_A_LEAF, ORDER_TEXT = 7, 140
EXAMPLE = "One order a line, like: march 2 to K12 · build Rome: granary · research writing"


@screen("orders")
async def orders(council: Council) -> Page:
    given, title = council.draft.orders, f"## Orders for turn {council.view.turn}"
    write_button = council.button("Write orders", write(), ButtonStyle.primary)
    if not given:
        rules = council.view.rules
        lasting = listing(["Marches", *["queues"] * (not rules.actions), *["research"] * bool(rules.technologies)])
        standing = f"You have given none this turn. {lasting} from earlier turns carry on."
        return council.page(title, standing, row(write_button))
    sheet = await council.study(write_sheet)
    shown, leaves = council.paged(list(Counter(reversed(given)).items()), ON_A_LEAF)
    fits = len(sheet) <= SHEET_TEXT - ON_A_LEAF * (ORDER_TEXT + 60) and "`" not in sheet
    return council.page(
        f"{title}\n-# {counted(len(given), 'order')}" + ", the latest first" * (len(given) > 1),
        *(_listed(council, order, times) for order, times in shown),
        leaves,
        f"-# As a sheet\n```\n{sheet}\n```" if fits else TextFile("orders.txt", sheet + "\n"),
        row(write_button, council.button("Cancel all", clearing(), ButtonStyle.danger)),
    )


def _listed(council: Council, order: Order, times: int) -> Part:
    view = naming_view(council.draft.opening, council.view, order)
    words = clip(escape(plain(describe(view, order))), ORDER_TEXT) + f" (×{times})" * (times > 1)
    if is_locked(council.sitting, order):
        return f"🔒 {words}\n-# Both sides have accepted, so it is final."
    return section(words, council.button("Undo", undoing(order)))


def labelled(draft: Draft) -> dict[Order, str]:
    """Each different order in plain words."""
    return {order: plain(describe(naming_view(draft.opening, draft.view, order), order)) for order in draft.orders}


@screen("clearing")
async def clearing(council: Council) -> Page:
    if not (given := council.draft.orders):
        return council.page("You have given no orders this turn, so there is nothing to cancel.", back=orders())
    return council.page(
        f"### Cancel this turn's {counted(len(given), 'order')}?\nWhat you ordered in earlier turns carries on.",
        row(
            council.button("Cancel all", _clear(fingerprint(given)), ButtonStyle.danger),
            council.button("Keep", orders()),
        ),
        back=None,
    )


@deed("clear")
async def _clear(council: Council, mark: int) -> Step:
    def clear(draft: Draft) -> tuple[int, Draft]:
        if fingerprint(draft.orders) != mark:
            raise RefusedError("Your orders have changed since you asked, so none was cancelled.")
        agreed = agreed_deals(draft.opening, {draft.view.nation.id: draft.orders})
        locked = [order for order in draft.orders if isinstance(order, Propose) and order.nation in agreed]
        return len(draft.orders) - len(locked), draft_of(draft.opening, locked)

    count, council.sitting = await council.campaigns.desk.amend(council.sitting, clear)
    council.tell(f"↩️ Cancelled {counted(count, 'order')}.")
    if council.draft.orders:
        council.tell("🔒 A deal that both sides have accepted is locked, and stands.")
    return orders()


@deed("write")
async def write(council: Council) -> ui.Modal:
    return await open_form(council)


async def open_form(council: Council, text: str = "") -> ui.Modal:
    campaign = council.sitting.campaign
    return forms.form(
        f"Orders for turn {campaign.turn}",
        SHEET.id(campaign.id, campaign.revision, council.sitting.seat.nation),
        forms.text_field("Orders", "sheet", text, hint=EXAMPLE, longest=LONGEST_TYPED, required=False),
        forms.file_field("Or a text file", "file"),
    )


@SHEET.handler
async def _submit(interaction: Interaction, campaign_id: int, revision: int, seat: int) -> None:
    answers = forms.Answers(interaction)

    async def hand_in(council: Council) -> Sequel:
        return await give_sheet(council, answers.text("sheet"), answers.file("file"))

    async def ask(council: Council) -> Sequel:
        return ask_first(council, "> Your sheet of orders", hand_in)

    sitting = await interaction.client.campaigns.desk.sit(campaign_id, interaction.user.id, seat)
    await perform(Council(interaction, sitting, orders()), hand_in if revision == sitting.campaign.revision else ask)


async def give_sheet(council: Council, typed: str = "", file: discord.Attachment | None = None) -> Page:
    """Adds the typed lines and then the file's. A file that cannot be read does not cost the typed lines."""
    await acknowledge(council.interaction)
    council.here, parts = orders(), [typed]
    try:
        parts += [await _text_of(file)] if file else []
    except RefusedError as refused:
        if not typed.strip():
            raise
        council.refuse(str(refused))
    sheet = "\n".join(filter(None, parts))
    try:
        return _answers(council, await _apply(council, sheet))
    except PromiseError as refused:
        council.refuse(str(refused))
        again = hold(council, partial(open_form, text=sheet)) if len(sheet) <= LONGEST_TYPED else write()
        correct = council.button("Correct", again, ButtonStyle.primary)
        return council.page("None of the sheet was given. Take out that line, and send it again.", beside=[correct])
    except (TurnPassedError, SealedError):
        await council.await_turn()
        return ask_first(council, "> Your sheet of orders", partial(give_sheet, typed=sheet))


async def _text_of(file: discord.Attachment) -> str:
    if file.size > LARGEST_SHEET:
        raise RefusedError(f"A sheet takes at most {LARGEST_SHEET:,} bytes. Send only the orders, as a .txt file.")
    try:
        return decode(await file.read())
    except FAILURES:
        raise RefusedError("Discord did not hand over that file. Please attach it again.") from None


async def _apply(council: Council, sheet: str) -> list[Verdict]:
    """It is read in a worker, and read again if other orders were given meanwhile."""
    while True:
        earlier, before = council.sitting, council.draft.orders
        after, verdicts = await council.study(worker_jobs.read_sheet, sheet, earlier.mail.post, plays_alone(council))
        stored, council.sitting = await council.campaigns.desk.amend(council.sitting, partial(_swap, before, after))
        if stored:
            council.undoable = note_change(earlier, council.sitting, _added(before, after))
            return verdicts


def _added(before: Orders, after: Orders) -> Orders:
    """Those that stay keep their order, and come first."""
    rest = iter(before)
    return tuple(dropwhile(lambda order: order in rest, after))


def _swap(before: Orders, after: Orders, draft: Draft) -> tuple[bool, Draft]:
    return (True, draft_of(draft.opening, after)) if draft.orders == before else (False, draft)


def _answers(council: Council, verdicts: list[Verdict]) -> Page:
    """The refused lines come first. Answers that do not all fit are attached as well."""
    if not verdicts:
        raise RefusedError(f"That sheet holds no orders. {EXAMPLE}")
    if not verdicts[0].line:
        raise RefusedError(plain(verdicts[0].answer))
    refused = [each for each in verdicts if not each.stands]
    lines = [f"⛔ Line {each.line}: {escape(each.written)}\n-# {markdown(each.answer)}" for each in refused]
    lines += [f"✅ {markdown(each.answer)}" for each in verdicts if each.stands]
    in_full = (
        f"{each.line}. {each.written}\n   {'OK' if each.stands else 'REFUSED'}: {plain(each.answer)}\n"
        for each in verdicts
    )
    wrong = "\n".join(each.written for each in refused)
    correct = hold(council, partial(open_form, text=wrong)) if 0 < len(wrong) <= LONGEST_TYPED else None
    council.refused |= bool(refused)
    return council.page(
        f"### {counted(len(verdicts) - len(refused), 'order')} given" + f", {len(refused):,} refused" * bool(refused),
        fit_lines(lines, SHEET_TEXT),
        TextFile("answers.txt", "".join(in_full)) if len("\n".join(lines)) > SHEET_TEXT else None,
        beside=(
            council.undo_button(),
            council.button("All orders", orders()),
            council.button("Correct", correct, ButtonStyle.primary) if correct else None,
        ),
    )
