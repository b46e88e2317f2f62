"""The grave steps, each confirmed on a page that shows its price, and calls between allies."""

from discord import ButtonStyle

from hegemon_bot.chat.council.foreign.common import obstacle, others, page_of, remarks, the
from hegemon_bot.chat.council.ordering import order_of, ordering
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import Step, deed, screen
from hegemon_bot.chat.pages import Page, Part, row
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import CallAlly, DeclareWar, Renounce
from hegemon_engine.model.orders import Order
from hegemon_engine.model.subjects import Liberate, Rebel, Sue
from hegemon_engine.rules.diplomacy import counterpart, is_defence, nation_name

Resolve = DeclareWar | Renounce | Sue | Rebel | Liberate

_WORDS: dict[type[Order], tuple[str, str, str, str]] = {
    DeclareWar: (
        "Declare war on {}?",
        "Once it has begun, peace needs their consent.",
        "Declare war",
        "Keep the peace",
    ),
    Renounce: ("Leave your alliance with {}?", "You will be at peace with them.", "Leave the alliance", "Stay allied"),
    Sue: ("Sue {} for terms?", "They cannot refuse, and the war ends.", "Accept their terms", "Fight on"),
    Rebel: ("Rise against {}?", "You pay and obey them no more.", "Rebel", "Bide your time"),
    Liberate: ("Set {} free?", "They will owe you nothing more.", "Set them free", "Keep them"),
}
"""The question, what follows, and the two answers."""


def weighing(order: Resolve) -> Step:
    return _weigh(str(order.__struct_config__.tag), order.nation)


@screen("resolve")
async def _weigh(council: Council, kind: str, nation: NationId) -> Page:
    view, order = council.view, order_of(kind, str(nation))
    counterpart(view, nation)
    refusal = council.sitting.mail.refusal((*council.draft.orders, order))
    if reason := obstacle(view, order) or (refusal and refusal.reason):
        council.refuse(reason)
        return council.page(back=page_of(nation))
    question, sequel, yes, no = _WORDS[type(order)]
    return council.page(
        f"## {question.format(the(view, nation))}",
        remarks(view, order),
        f"{sequel}\n-# Everyone learns of it when this turn resolves. Until then you can take it back.",
        row(council.button(yes, _resolve(kind, nation), ButtonStyle.danger), council.button(no, page_of(nation))),
        back=None,
    )


@deed("resolved")
async def _resolve(council: Council, kind: str, nation: NationId) -> Step:
    await council.give(order_of(kind, str(nation)))
    return page_of(nation)


def calls(council: Council, nation: NationId) -> Part:
    """A menu of the calls that can be made on this nation, or against it."""
    view, entries = council.view, []
    for third in others(view):
        for call in (CallAlly(nation, third), CallAlly(third, nation)):
            if call not in council.draft.orders and not obstacle(view, call):
                label = f"The {nation_name(view, call.nation)} against the {nation_name(view, call.enemy)}"
                defence = is_defence(view.relations, view.nation.id, call.enemy)
                cause = "To your defence" if defence else "To attack, which they may ignore without blame"
                entries.append(Entry(label, ordering(call), cause, "📣"))
    return council.menu("Call an ally to war…", entries)
