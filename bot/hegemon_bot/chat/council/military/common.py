"""What all of an army's pages share: giving it an order, taking one back, and finding who has none."""

from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.chat.council.ordering import cancel, order_of, ordering
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Step, deed, go
from hegemon_bot.chat.council.undo import fingerprint
from hegemon_engine.model.armies import Army, ArmyId, ArmyOrder, Merge, Split, Task, TaskOrder
from hegemon_engine.model.orders import Order
from hegemon_engine.model.transport import Board
from hegemon_engine.rules.armies import arm_of, army_name
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.draft import Draft
from hegemon_engine.view import View

ARMIES = go("armies")
_EMOJI = {"Soldiers": "⚔️", "Settlers": "⛺", "Ships": "⛵", "Aircraft": "✈️", "Missiles": "🚀"}


def army_page(number: ArmyId) -> Step:
    return go("army", number)


def emoji_of(view: View, army: Army) -> str:
    return _EMOJI[arm_of(view.rules.troops[army.regiments[0].troop])]


def idle_armies(draft: Draft) -> list[Army]:
    """Those with nothing to do. One that was told to halt this turn has been seen to, and so has cargo."""
    told = {order.army for order in draft.orders if isinstance(order, TaskOrder)}
    waiting = (army for _, army in sorted(draft.view.armies.items()) if army.task is Task.HOLD)
    return [army for army in waiting if army.id not in told and army.aboard is None]


def next_idle_button(council: Council, after: ArmyId = 0) -> ui.Button[Any] | None:
    others = [army for army in idle_armies(council.draft) if army.id != after]
    if not others:
        return None
    following = next((army for army in others if army.id > after), others[0])
    label = f"Next idle: {army_name(council.view.rules, following)}"
    return council.button(label, army_page(following.id), ButtonStyle.primary)


def commanding(order: Order) -> Step:
    """As `ordering`, and then shows the army."""
    return go("command", *ordering(order).arguments)


async def command(council: Council, order: Order) -> Step | None:
    """Gives the order, and leads to the army that it leaves to be looked at. A refusal stays on its page."""
    if not await council.give(order):
        return None
    return _page_of(council.view, *reversed(_concerned(order)))


def undo_button(council: Council, number: ArmyId) -> ui.Button[Any] | None:
    """Takes back this turn's last order that concerns the army."""
    given = [order for order in council.draft.orders if number in _concerned(order)]
    return council.button("Undo", countermanding(given[-1]), emoji="↩️") if given else None


def countermanding(order: Order) -> Step:
    return _countermand(fingerprint([order]))


def _concerned(order: Order) -> tuple[ArmyId, ...]:
    if isinstance(order, Split | Merge):
        return order.army, order.into
    if isinstance(order, Board):
        return order.army, order.fleet
    return (order.army,) if isinstance(order, ArmyOrder) else ()


def _page_of(view: View, *numbers: ArmyId) -> Step:
    return next((army_page(number) for number in numbers if number in view.armies), ARMIES)


@deed("command")
async def _command(council: Council, kind: str, first: str = "", second: str = "", third: str = "") -> Step | None:
    return await command(council, order_of(kind, first, second, third))


@deed("countermand")
async def _countermand(council: Council, mark: int) -> Step:
    meant = [order for order in council.draft.orders if fingerprint([order]) == mark]
    if not meant:
        raise RefusedError("That order has already been cancelled or replaced.")
    await cancel(council, meant[-1:])
    return _page_of(council.view, *_concerned(meant[-1]))
