"""What an army's page offers besides its lettered targets.

A new kind of order needs a line in `_FACES`, and `Prospects` to offer it. One that asks a question first needs a
function in `_SOURCES` that leads to its own screen or form.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from hegemon_bot.chat.council.military import regrouping, settling
from hegemon_bot.chat.council.military.commanding import commanding
from hegemon_bot.chat.council.session import Entry
from hegemon_bot.chat.council.steps import go
from hegemon_engine.ai.prospects import Prospect
from hegemon_engine.model import armies, settlers
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.armies import enemies_at, is_settler
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View
from hegemon_renderer.words.armies import outlook
from hegemon_renderer.words.names import army_called, place
from hegemon_renderer.words.orders import troops


class Action(NamedTuple):
    entry: Entry
    quick: bool = False
    """It is wanted often enough for a button. The rest go in a menu, as do quick ones that find no room."""


class Face(NamedTuple):
    """How an order is shown as a choice."""

    emoji: str
    label: str
    hint: str = ""
    quick: bool = False


def _march(view: View, order: armies.March) -> Face:
    if enemies_at(view, order.tile):
        return Face(
            "⚔️",
            "Attack",
        )
    afloat = domain_of(view.rules, view.armies[order.army]) is Domain.SEA
    return Face("⛵", "Sail here") if afloat else Face("👣", "March here")


def _merge(view: View, order: armies.Merge) -> Face:
    host = view.armies[order.into]
    return Face("🔗", f"Merge into {army_called(view, host.id)}", troops(view.rules, host.regiments))


_FACES: dict[type[Order], Callable[[View, Any], Face]] = {
    armies.March: _march,
    armies.Pursue: lambda *_: Face("🐎", "Pursue", "follows them if they move"),
    armies.Strike: lambda *_: Face("☢️", "Strike"),
    armies.Fortify: lambda view, _: Face("🛡️", "Fortify", f"+{view.rules.battle.fortified}% defence", quick=True),
    armies.Halt: lambda *_: Face("✋", "Halt", "drops its task", quick=True),
    armies.Explore: lambda *_: Face("🔭", "Explore", "until nothing is left in reach", quick=True),
    armies.Merge: _merge,
    settlers.Found: lambda *_: Face("🏠", "Found here", quick=True),
    settlers.Improve: lambda view, order: Face("⛏️", view.rules.improvements[order.improvement].name),
    settlers.Automate: lambda *_: Face("⚙️", "Automate", "improves your land until told otherwise", quick=True),
    settlers.Join: lambda view, order: Face("🏘️", f"Join {place(view, order.city)}", "adds to its people"),
}


def action_for(view: View, prospect: Prospect) -> Action:
    face = _FACES[type(prospect.order)](view, prospect.order)
    about = " · ".join(filter(None, [outlook(view, prospect), face.hint]))
    return Action(Entry(face.label, commanding(prospect.order), about, face.emoji), face.quick)


def actions(view: View, army: Army, on_the_spot: list[Prospect]) -> list[Action]:
    """Only those that apply."""
    direct = [action_for(view, each) for each in on_the_spot if not _is_under_way(army, each.order)]
    return [*_settling(view, army), *direct, *(action for source in _SOURCES for action in source(view, army))]


def _is_under_way(army: Army, order: Order) -> bool:
    if army.target != army.tile:
        return False
    if isinstance(order, settlers.Improve):
        return (army.task, army.subject) == (Task.IMPROVE, order.improvement)
    return (type(order), army.task) in ((settlers.Found, Task.FOUND), (settlers.Join, Task.JOIN))


def _settling(view: View, army: Army) -> Iterator[Action]:
    if army.task is Task.FOUND:
        yield Action(Entry("Name it", settling.ask_name(army.id), "the new city", "✏️"), quick=True)
    if is_settler(view.rules, army):
        yield Action(Entry("Works", go("works", army.id), "a site for each improvement", "⛏️"), quick=True)


def _gathering(view: View, army: Army) -> Iterator[Action]:
    if spare := settling.spare_people(view, army):
        hint = f"{place(view, army.tile)} can spare {spare:,}"
        yield Action(Entry("Take on people…", settling.ask_people(army.id), hint, "👪"))


def _rating(view: View, army: Army) -> Iterator[Action]:
    yield Action(Entry("Regiments and rating", go("rating", army.id), "where its numbers come from", "📊"))


def _regrouping(view: View, army: Army) -> Iterator[Action]:
    if army.soldiers > 1 and not is_settler(view.rules, army):
        yield Action(Entry("Split…", regrouping.split(army.id), "sends some off under a number of their own", "✂️"))
    yield Action(Entry("Disband…", regrouping.disband(army.id), "you are asked first", "🏳️"))


_SOURCES: tuple[Callable[[View, Army], Iterator[Action]], ...] = (_gathering, _rating, _regrouping)
