"""All that a screen or a deed works with: the presser's draft, and the parts that a page is made of."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from discord import ButtonStyle, ui

from hegemon_bot.campaigns.orders.desk import Reading, Sitting
from hegemon_bot.chat import forms, pages
from hegemon_bot.chat.client import Interaction
from hegemon_bot.chat.council.fitting import MOST_COMPONENTS, components_in
from hegemon_bot.chat.council.steps import HOME, Step, go
from hegemon_bot.chat.council.undo import Orders, fingerprint, note_change
from hegemon_bot.chat.errors import RED
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import GOLD, MOST_OPTIONS, Page, Part
from hegemon_bot.chat.replies import acknowledge
from hegemon_bot.chat.routes import Route
from hegemon_bot.storage.rows.campaigns import Phase
from hegemon_bot.storage.rows.seats import Seat
from hegemon_engine.core.numbers import divide_up
from hegemon_engine.model.base import NationId, Refusal
from hegemon_engine.model.deals import Propose
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.draft import Draft
from hegemon_engine.view import View
from hegemon_renderer.words.armies import naming_view
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.orders import confirmation

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

PRESS = Route[int, int, int, int, str, str]("c")
"""The campaign, its revision, the seat, a serial number, the screen on show and the step, or a menu's value."""

NOTES_TEXT = 800
PAGE_TEXT = pages.MOST_TEXT - NOTES_TEXT
"""The characters that a screen may fill."""


class Entry(NamedTuple):
    """One option of a menu, in plain text. The steps of one menu must differ."""

    label: str
    step: Step
    description: str = ""
    emoji: str | None = None
    chosen: bool = False


class Council:
    """One player's council for the length of one interaction."""

    def __init__(self, interaction: Interaction, sitting: Sitting, here: Step = HOME) -> None:
        self.interaction = interaction
        self.campaigns = interaction.client.campaigns
        self.sitting = sitting
        self.here = here
        self.notes: list[str] = []
        self.refused = False
        self.undoable: Orders = ()
        """What was given in this interaction, for the Undo beside its confirmation."""
        self._serials = itertools.count()
        self._offered: set[Step] = set()
        self._opened = sitting

    @property
    def draft(self) -> Draft:
        return self.sitting.draft

    @property
    def view(self) -> View:
        """With the player's orders applied."""
        return self.sitting.view

    @property
    def seats(self) -> list[Seat]:
        """All that the player has in this campaign: several in a hot-seat game."""
        return self.sitting.campaign.seats_of(self.sitting.user_id)

    @property
    def answers(self) -> forms.Answers:
        """For a deed that a form submits to."""
        return forms.Answers(self.interaction)

    async def study(self, job: Callable[[Draft, *Arguments], T], *arguments: *Arguments) -> T:
        """`job(draft, *arguments)` in a worker: for whatever is slow."""
        await acknowledge(self.interaction)
        return await self.campaigns.desk.study(self.sitting, job, *arguments)

    async def refresh(self) -> None:
        """Reads the campaign again, whose turn may have moved on."""
        self.sitting = await self.campaigns.desk.sit(
            self.sitting.campaign.id, self.sitting.user_id, self.sitting.seat.nation
        )

    async def await_turn(self) -> None:
        """`refresh`, after waiting for any turn that is being resolved. It may stop at a battle."""
        await self.campaigns.turns.finished(await self.campaigns.ledger.get(self.sitting.campaign.id))
        await self.refresh()

    async def mark_seen(self) -> None:
        self.sitting = await self.campaigns.desk.mark_seen(self.sitting, self.interaction.channel_id)

    async def give(self, *orders: Order) -> bool:
        """Stores the good orders and notes an answer to each. True if none was refused."""
        return await self.give_from(lambda _: orders) is not None

    async def give_from(self, read: Reading) -> list[Order] | None:
        """`give`, for orders that depend on those already given. Returns them, or None if any was refused."""
        earlier, before = self.sitting, self.view
        answers, self.sitting = await self.campaigns.desk.give(self.sitting, read)
        good = [order for order, answer in answers if not isinstance(answer, Refusal)]
        self.undoable = note_change(earlier, self.sitting, good)
        for order, answer in answers:
            if isinstance(answer, Refusal):
                self.refuse(answer.reason)
            else:
                if isinstance(order, Propose) and order.nation in self.sitting.answers:
                    answer = replace(answer, note="")
                self.tell(f"✅ {markdown(confirmation(naming_view(before, self.view, order), order, answer))}")
        return None if any(isinstance(each.outcome, Refusal) for each in answers) else [each.order for each in answers]

    def tell(self, note: str) -> None:
        """A line of Markdown for the top of the next page."""
        self.notes.append(note)

    def refuse(self, reason: str) -> None:
        """`reason` is plain text."""
        if (note := f"⛔ {escape(pages.clip(reason, NOTES_TEXT // 2 - 20))}") not in self.notes:
            self.notes.insert(0, note)
        self.refused = True

    def page(self, *parts: Part, back: Step | None = HOME, beside: Iterable[ui.Button[Any] | None] = ()) -> Page:
        """The parts under any notes, over a row with the way back, the way home and up to three buttons `beside` them.

        That leaves the parts `PAGE_TEXT` characters and 34 components, less those beside. New orders get an Undo.
        """
        way_back = self.button("Back", back, emoji="◀️") if back and back != HOME else None
        way_home = self.button("Council", HOME, emoji="🏛️") if back else None
        told = (note + f" (×{times})" * (times > 1) for note, times in Counter(self.notes).items())
        notes = pages.fit_lines(
            [*self._standing_notes(inner=back is not None), *told, *self._rivals_answers()], NOTES_TEXT
        )
        undo, more = self.undo_button() if notes else None, list(beside)
        head = pages.section(notes, undo) if undo else notes
        rest = [*parts, pages.row(way_back, way_home, *more)]
        if components_in([head, *rest]) > MOST_COMPONENTS:
            rest = [*parts, pages.row(way_home, *more)]
        rule = pages.divider() if notes and components_in([head, *rest]) < MOST_COMPONENTS else None
        return pages.page(head, rule, *rest, colour=RED if self.refused else GOLD)

    def undo_button(self) -> ui.Button[Any] | None:
        """For what was just given, unless the page has made its own for that."""
        mark = fingerprint(self.undoable)
        if not self.undoable or self._offered & {go("undo", mark), go("countermand", mark)}:
            return None
        return self.button("Undo", go("take-back", len(self.undoable), mark))

    def button(
        self,
        label: str | None,
        step: Step,
        style: ButtonStyle = ButtonStyle.secondary,
        *,
        emoji: str | None = None,
        disabled: bool = False,
    ) -> ui.Button[Any]:
        self._offered.add(step)
        return pages.button(label, self._id(str(step)), style, emoji=emoji, disabled=disabled)

    def switch(self, label: str, nation: NationId, style: ButtonStyle = ButtonStyle.secondary) -> ui.Button[Any]:
        """To the council of another of the player's seats."""
        return pages.button(label, self._id(str(HOME), nation), style)

    def menu(self, placeholder: str, entries: Iterable[Entry]) -> Part:
        """For any number of entries: past 25 it turns its own leaves. With none there is no menu."""
        listed = list(entries)
        if len(listed) > MOST_OPTIONS:
            size, total = MOST_OPTIONS - 2, len(listed)
            leaf = min(self.here.leaf, (total - 1) // size)
            turns = [
                Entry(f"{word}: {to * size + 1}–{min(total, to * size + size)} of {total}", self._leaf(to), "", emoji)
                for word, to, emoji in (("Earlier", leaf - 1, "⏪"), ("More", leaf + 1, "⏩"))
                if 0 <= to * size < total
            ]
            listed = listed[leaf * size : (leaf + 1) * size] + turns
        options = (
            pages.option(each.label, str(each.step), each.description, default=each.chosen, emoji=each.emoji)
            for each in listed
        )
        return pages.menu(placeholder, self._id(""), options)

    def paged(self, items: Sequence[T], size: int) -> tuple[Sequence[T], Part]:
        """The items on this leaf of a long list, and the row that turns its leaves if it has several."""
        count = divide_up(len(items), size)
        if count <= 1:
            return items, None
        leaf = min(self.here.leaf, count - 1)
        return items[leaf * size : (leaf + 1) * size], pages.row(
            self.button(None, self._leaf((leaf - 1) % count), emoji="⏪"),
            self.button(f"{leaf + 1} of {count}", self.here, disabled=True),
            self.button(None, self._leaf((leaf + 1) % count), emoji="⏩"),
        )

    def form(self, title: str, submit: Step, *fields: ui.Item[Any]) -> ui.Modal:
        """For a deed to return. `submit` is the deed that reads `answers`."""
        return forms.form(title, self._id(str(submit)), *fields)

    def _standing_notes(self, *, inner: bool) -> Iterator[str]:
        campaign, lapsed = self.sitting.campaign, self._opened.lapsed
        if campaign.phase is Phase.ENDED and inner:
            yield f"🏁 **{escape(campaign.name)}** is over, and can only be read."
        if inner and self.seats[1:]:
            yield f"-# 🪑 Playing the {escape(nation_name(self.view, self.sitting.seat.nation))}"
        if lapsed and campaign.revision == self._opened.campaign.revision:
            reasons = pages.clip(" ".join(dict.fromkeys(each.reason for each in lapsed)), NOTES_TEXT // 4)
            yield f"⚠️ {counted(len(lapsed), 'order')} that you gave can no longer be carried out. {escape(reasons)}"

    def _rivals_answers(self) -> Iterator[str]:
        """A nation's own page has them in their place."""
        for rival, answer in self.sitting.answers.items():
            if self.here != go("dealings", rival):
                verdict = {"accept": "accept", "counter": "make a counter-offer", "decline": "decline"}[answer.verdict]
                yield f"💬 The **{escape(nation_name(self.view, rival))}** {verdict}: “{escape(answer.reason)}”"

    def _leaf(self, leaf: int) -> Step:
        return replace(self.here, leaf=leaf)

    def _id(self, step: str, nation: NationId | None = None) -> str:
        campaign, seat = self.sitting.campaign, nation or self.sitting.seat.nation
        return PRESS.id(campaign.id, campaign.revision, seat, next(self._serials), str(self.here), step)
