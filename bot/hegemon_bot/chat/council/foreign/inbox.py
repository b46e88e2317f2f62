"""What waits for the player from abroad: offers, letters, calls and decrees."""

from typing import NamedTuple

from discord import ButtonStyle

from hegemon_bot.chat.council.foreign import offers
from hegemon_bot.chat.council.foreign.common import RELATIONS, page_of
from hegemon_bot.chat.council.foreign.letters import letters
from hegemon_bot.chat.council.foreign.subjects import overlord
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Step
from hegemon_bot.chat.markdown import markdown
from hegemon_bot.chat.pages import Part, clip, row
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import DeclareWar, Summons
from hegemon_engine.model.subjects import Rebel
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_renderer.words.deals import duty_of, offer_line, summons_line
from hegemon_renderer.words.names import counted, people
from hegemon_renderer.words.spans import Text, plain, sentence

MOST_SHOWN = 3
OFFER_TEXT, LINE_TEXT = 300, 130
_READ_OFFER = "Read the offer"


class Matter(NamedTuple):
    emoji: str
    text: Text
    step: Step
    label: str
    """For a button that takes the step."""
    nation: NationId


def open_calls(council: Council) -> list[Summons]:
    """Those on the player that no order answers."""
    view, orders = council.view, council.draft.orders
    return [call for call in view.summonses if call.ally == view.nation.id and DeclareWar(call.enemy) not in orders]


async def matters(council: Council) -> list[Matter]:
    """Calls and decrees first, and last what needs no answer."""
    view, mail, found = council.view, council.sitting.mail, []
    for call in open_calls(council):
        found.append(Matter("📣", summons_line(view, call), page_of(call.caller), "Hear the call", call.caller))
    yoke, decree = view.nation.subjection, view.nation.decree
    if yoke and decree and Rebel(yoke.overlord) not in council.draft.orders:
        line = sentence(people(view, yoke.overlord), " decree that you ", duty_of(view, decree))
        found.append(Matter("📜", line, overlord(), "See the decree", yoke.overlord))
    for nation, offer in mail.received.items():
        found.append(Matter("✉️", offer_line(view, offer), page_of(nation), _READ_OFFER, nation))
    for nation, count in (await council.campaigns.correspondence.unread(council.sitting)).items():
        line = sentence(counted(count, "new letter"), " from ", people(view, nation))
        found.append(Matter("📬", line, letters(nation), "Read letters", nation))
    for nation in mail.declined:
        line = sentence(people(view, nation), " declined your offer")
        found.append(Matter("✋", line, page_of(nation), "See your offer", nation))
    for nation in mail.agreed:
        line = sentence("your deal with ", people(view, nation), " is agreed")
        found.append(Matter("🔒", line, page_of(nation), "See the deal", nation))
    return found


async def tidings(council: Council) -> list[Part]:
    """For the home page: at most 7 components and 650 characters.

    A lone offer can be answered there, if no call or decree waits and all of it and of its warnings can be shown.
    """
    if not (waiting := await matters(council)):
        return []
    first, received = waiting[0], council.sitting.mail.received
    offer = received.get(first.nation) if len(received) == 1 and first.label == _READ_OFFER else None
    caveat = offers.caveat(council.view, offer) if offer else ""
    whole = f"{first.emoji} {markdown(first.text)}\n{caveat}".strip()
    lines = [_brief(each) for each in waiting[:MOST_SHOWN]]
    lines += [f"-# Diplomacy has {len(waiting) - MOST_SHOWN} more."] * (len(waiting) > MOST_SHOWN)
    if offer and len(whole) <= OFFER_TEXT:
        lines = [*lines[1:], whole, "-# Accepting is final: it cannot be undone."]
        buttons = offers.answers(council, offer)
        if len(waiting) == 2:
            return ["\n".join(lines), row(*buttons, council.button(waiting[1].label, waiting[1].step))]
    elif len(waiting) == 1:
        buttons = [council.button(first.label, first.step, ButtonStyle.primary)]
    else:
        buttons = [
            council.button(nation_name(council.view, each.nation), each.step, ButtonStyle.primary, emoji=each.emoji)
            for each in waiting[:MOST_SHOWN]
        ]
    rest = council.button("Diplomacy", RELATIONS) if len(waiting) > 1 else None
    return ["\n".join(lines), row(*buttons, rest)]


def _brief(matter: Matter) -> str:
    """One too long for its line is cut as plain text, so that no markup is left open."""
    line, most = markdown(matter.text), LINE_TEXT
    while len(line) > LINE_TEXT:
        line, most = markdown(sentence(clip(plain(matter.text), most), end="")), most - 10
    return f"{matter.emoji} {line}"
