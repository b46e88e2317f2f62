"""The random event that waits for the player's choice."""

from collections.abc import Sequence

from discord import ButtonStyle

from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Part, clip, row, section
from hegemon_engine.ai.advice import Advice
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.incidents import Decide
from hegemon_engine.rules.draft import add
from hegemon_renderer.words.incidents import Choice, choices, dilemma_story

_STORY_TEXT, _CHOICE_TEXT = 350, 260


def is_decision(advice: Advice) -> bool:
    return any(isinstance(order, Decide) for order in advice.orders)


def dilemma_parts(council: Council, advice: Sequence[Advice]) -> list[Part]:
    """Its story and a button for each choice or, once one is made, a line and the way back."""
    view = council.view
    if not (dilemma := view.nation.dilemma):
        return []
    name, offered = escape(view.rules.incidents[dilemma.incident].name), choices(view, dilemma)
    if dilemma.option is not None:
        made = f"🎭 {name}: {_line(offered[dilemma.option], [])}"
        return [section(made, council.button("Undo", undoing(Decide(dilemma.option))))]
    advised = [order for each in advice for order in each.orders]
    lines, buttons = [f"### 🎭 {name}", clip(markdown(dilemma_story(view, dilemma)), _STORY_TEXT)], []
    for number, choice in enumerate(offered):
        order = Decide(number)
        barred = isinstance(add(council.draft, order), Refusal)
        marks = ["default"] * (number == 0) + ["advised"] * (order in advised) + ["you cannot pay"] * barred
        lines.append(_line(choice, marks))
        style = ButtonStyle.primary if order in advised else ButtonStyle.secondary
        buttons.append(council.button(choice.name, ordering(order), style, disabled=barred))
    return ["\n".join(lines), row(*buttons)]


def _line(choice: Choice, marks: list[str]) -> str:
    facts = [f"costs {choice.cost}"] * bool(choice.cost) + marks
    outcome = escape(choice.outcome[:1].upper() + choice.outcome[1:])
    return clip(" · ".join([f"**{escape(choice.name)}**", *map(escape, facts)]) + f"\n-# {outcome}.", _CHOICE_TEXT)
