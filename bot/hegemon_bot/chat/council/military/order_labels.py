"""How each of an army's orders is shown as a choice."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hegemon_engine.ai.army_options import gaps_in
from hegemon_engine.model import armies, recruiting, settlers, sieges, transport
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.marching import spoil_at
from hegemon_engine.rules.production import modern_form
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.sieges import is_camped
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.names import army_called, place


class Face(NamedTuple):
    emoji: str
    label: str
    hint: str = ""
    quick: bool = False


def face_of(view: View, order: Order) -> Face:
    return _FACES[type(order)](view, order)


_GOING = {
    Domain.LAND: Face("👣", "March here"),
    Domain.SEA: Face("⛵", "Sail here"),
    Domain.AIR: Face("✈️", "Fly here"),
}


def _march(view: View, order: armies.March) -> Face:
    army = view.armies[order.army]
    if enemies_at(view, order.tile):
        return Face("⚔️", "Assault" if order.tile in view.foreign_cities else "Attack")
    if army.aboard is not None and order.tile == army.tile:
        return Face("🏖️", "Go ashore", quick=True)
    return _GOING[domain_of(view.rules, army)]


def _merge(view: View, order: armies.Merge) -> Face:
    host = view.armies[order.into]
    return Face("🔗", f"Merge into {army_called(view, host.id)}", troops(view.rules, host.regiments))


def _pillage(view: View, order: armies.Pillage) -> Face:
    key, gold = spoil_at(view.rules, view.land.works[order.tile]), view.rules.battle.pillage
    spoil = f"destroys {view.rules.improvements[key].name}" if key else ""
    return Face("🔥", "Pillage", spoil + f" for {gold} gold" * bool(gold))


def _refill(view: View, order: recruiting.Refill) -> Face:
    return Face("➕", "Refill", f"adds {gaps_in(view, view.armies[order.army]):,} soldiers")


def _upgrade(view: View, order: recruiting.Upgrade) -> Face:
    forms = {each.troop: modern_form(view, each.troop) for each in view.armies[order.army].regiments}
    names = view.rules.troops
    return Face("⏫", "Upgrade", ", ".join(f"{names[a].name} to {names[b].name}" for a, b in forms.items() if a != b))


def _fortify(view: View, order: armies.Fortify) -> Face:
    """Besiegers get no button for it, since one stray tap would lift their siege."""
    bonus, camped = view.rules.battle.fortified, is_camped(view, view.armies[order.army])
    hints = ["leaves the siege"] * camped + [f"+{bonus}% defence" if bonus else "stays where it is"]
    return Face("🛡️", "Fortify", " · ".join(hints), quick=not camped)


def _halt(view: View, order: armies.Halt) -> Face:
    army = view.armies[order.army]
    if is_camped(view, army):
        return Face("✋", "Lift the siege")
    return Face("✋", "Halt", "drops its task", quick=army.task not in armies.AT_REST)


_FACES: dict[type[Order], Callable[[View, Any], Face]] = {
    armies.March: _march,
    armies.Pursue: lambda *_: Face("🐎", "Pursue", "follows them if they move"),
    armies.Strike: lambda *_: Face("☢️", "Strike"),
    armies.Fortify: _fortify,
    armies.Halt: _halt,
    armies.Explore: lambda *_: Face("🔭", "Explore", "until nothing is left in reach", quick=True),
    armies.Sentry: lambda *_: Face("👁️", "Sentry", "rests until a stranger's army comes in sight"),
    armies.Patrol: lambda *_: Face("🔁", "Patrol", "to and fro, falling on enemies it would surely beat"),
    armies.Pillage: _pillage,
    armies.Merge: _merge,
    sieges.Besiege: lambda *_: Face("⛺", "Besiege"),
    transport.Board: lambda view, order: Face("⚓", f"Board {army_called(view, order.fleet)}"),
    transport.Disembark: lambda *_: Face("🏖️", "Land here"),
    transport.Sortie: lambda *_: Face("💣", "Sortie"),
    recruiting.Refill: _refill,
    recruiting.Upgrade: _upgrade,
    settlers.Found: lambda *_: Face("🏠", "Found here", quick=True),
    settlers.Improve: lambda view, order: Face("⛏️", view.rules.improvements[order.improvement].name),
    settlers.Automate: lambda *_: Face("⚙️", "Automate", "improves your land until told otherwise", quick=True),
    settlers.Join: lambda view, order: Face("🏘️", f"Join {place(view, order.city)}", "adds to its people"),
}
