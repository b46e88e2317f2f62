"""The lesson at the top of the council, the list of them all, and the guided game's ending."""

import asyncio
from typing import NamedTuple

from discord import ButtonStyle

from hegemon_bot.campaigns.guided import is_guided
from hegemon_bot.chat.council.guide.lessons import LESSONS, Chore, Lesson, Progress, Story, Wait, progress_of
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.pages import Page, Part, button, divider, row, section
from hegemon_bot.chat.routes import Route
from hegemon_engine.model.events import Event
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.changes import RefusedError

GUIDED = Route[()]("guided")
"""Resumes the player's guided game, or starts one."""
FULL_GAME = Route[()]("full-game")

QUIET_TURNS = 3
WHAT_NEXT = (
    "A full game has 60 turns, five rivals and six eras, with barbarians, quests and wars. A quiet turn needs only "
    "**Accept all** and **End turn**.\n-# `/campaign new` starts one with friends. `/help` has the rest."
)


class Guidance(NamedTuple):
    """What the guide puts on the home page."""

    parts: list[Part]
    ends_turn: bool = False
    """It has the End turn button."""
    alone: bool = False
    """The advisors keep quiet, so that a beginner has one thing to do."""


async def progress(council: Council) -> Progress | None:
    """None in any other game."""
    if not is_guided(council.view):
        return None
    archive, campaign, nation = council.campaigns.archive, council.sitting.campaign, council.sitting.seat.nation
    events: list[Event] = []
    orders: list[Order] = []
    for revision in (await council.campaigns.ledger.lineage(campaign))[1:]:
        events += await archive.events(campaign, nation, revision)
        orders += await archive.orders(campaign, nation, revision)
    story = Story(council.draft, events, [*orders, *council.draft.orders], council.sitting.mail)
    return await asyncio.to_thread(progress_of, story)


async def guidance(council: Council) -> Guidance | None:
    """At most 6 components."""
    if (made := await progress(council)) is None:
        return None
    listed, lesson = council.button("Lessons", lessons()), made.current
    if lesson is None:
        title = "No lesson can be done now" if made.states else "You have learnt it all"
        text = f"### 🎓 {title}\nPlay on to the end of turn {council.view.terms.last_turn}, or start a full game now."
        start = button("Start a full game", FULL_GAME.id(), ButtonStyle.primary)
        return Guidance([f"{text}\n{_ticks(made)}", row(start, listed), divider()])
    state = made.states[lesson]
    assert state
    head, skip = f"### 🎓 {LESSONS.index(lesson) + 1}. {lesson.title}", button("Skip", FULL_GAME.id())
    if isinstance(state, Wait):
        meanwhile = "Press" if state.fresh else "Take any advice below, and press"
        text = f"{head}\n{state.text} {meanwhile} **End turn**."
        onward = council.button("End turn", go("ready", True), ButtonStyle.success)
    else:
        text = f"{head}\n{state.text}" + " **Council** brings you back." * (not made.learnt)
        onward = council.button(state.label, state.step, ButtonStyle.success)
    parts: list[Part] = [f"{text}\n{_ticks(made)}", row(onward, listed, None if made.learnt else skip), divider()]
    alone = council.view.turn <= QUIET_TURNS and (isinstance(state, Chore) or state.fresh)
    return Guidance(parts, isinstance(state, Wait), alone)


@screen("lessons")
async def lessons(council: Council) -> Page:
    if (made := await progress(council)) is None:
        raise RefusedError("This game has no lessons. /solo guided:True opens the one that has.")
    entries: list[Part] = []
    for lesson in LESSONS:
        state, line = made.states.get(lesson), _line(made, lesson)
        entries.append(section(line, council.button("Go", state.step)) if isinstance(state, Chore) else line)
    return council.page(
        f"## 🎓 Lessons\n-# {len(made.learnt)} of {len(LESSONS)} learnt. They can be taken in any order.",
        *entries,
        divider(),
        "-# If you leave, this game is kept. `/solo guided:True` brings you back.",
        beside=[button("Leave for a full game", FULL_GAME.id())],
    )


def graduation(made: Progress) -> list[Part]:
    """For the page of a finished game."""
    whole = not made.states
    again = button("Play the guide again", GUIDED.id())
    return [
        f"### 🎓 {'All' if whole else f'{len(made.learnt)} of'} {len(LESSONS)} lessons learnt\n"
        + "\n".join(f"{'✅' if each in made.learnt else '⬜'} {each.title}" for each in LESSONS),
        f"### What next\n{WHAT_NEXT}",
        row(button("Start a full game", FULL_GAME.id(), ButtonStyle.success), again),
    ]


def _ticks(made: Progress) -> str:
    return "-# " + " ".join(_mark(made, each) for each in LESSONS) + f" · {len(made.learnt)} of {len(LESSONS)} learnt"


def _mark(made: Progress, lesson: Lesson) -> str:
    return "✅" if lesson in made.learnt else "⏳" if isinstance(made.states[lesson], Wait) else "⬜"


def _line(made: Progress, lesson: Lesson) -> str:
    state = made.states.get(lesson)
    about = lesson.moral if lesson in made.learnt else state.text if state else "Not possible as things stand."
    return f"{_mark(made, lesson)} **{lesson.title}**\n-# {about}"
