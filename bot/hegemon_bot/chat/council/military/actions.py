"""What an army's page offers besides its lettered targets.

A new kind of order needs a line in `order_labels`, and `Prospects` to offer it. One that asks a question first needs a
function in `_SOURCES` that leads to its own screen or form.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hegemon_bot.chat.council.military import attack_odds, leading, regrouping, settling
from hegemon_bot.chat.council.military.common import army_page, commanding
from hegemon_bot.chat.council.military.order_labels import face_of
from hegemon_bot.chat.council.military.worker_jobs import Briefing
from hegemon_bot.chat.council.session import Entry
from hegemon_bot.chat.council.steps import go
from hegemon_engine.ai.army_options import Prospect
from hegemon_engine.model import armies, settlers
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.orders import Order
from hegemon_engine.model.transport import Board
from hegemon_engine.rules.armies import army_name, can_attack, is_settler
from hegemon_engine.rules.assaults import enemy_tiles
from hegemon_engine.rules.commanders import title_of
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.rules.transport import berths, cargo_of
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View
from hegemon_renderer.words.armies import distance, outlook
from hegemon_renderer.words.forces import plan_words, troops
from hegemon_renderer.words.names import army_called, place

_PASSENGERS = 5


class Action(NamedTuple):
    entry: Entry
    quick: bool = False
    """It is wanted often enough for a button. The rest go in a menu, as do quick ones that find no room."""


def action_for(view: View, prospect: Prospect) -> Action:
    face = face_of(view, prospect.order)
    about = " · ".join(filter(None, [outlook(view, prospect), face.hint]))
    return Action(Entry(face.label, commanding(prospect.order), about, face.emoji), face.quick)


def actions(view: View, army: Army, briefing: Briefing) -> list[Action]:
    """Only those that apply."""
    direct = [action_for(view, each) for each in briefing.on_the_spot if not _is_under_way(army, each.order)]
    hindered = [_hindered(view, order, reason) for order, reason in briefing.hindered]
    first = [*_settling(view, army), *_weighing(view, army, briefing)]
    return [*first, *direct, *hindered, *(action for source in _SOURCES for action in source(view, army))]


def _hindered(view: View, order: Order, reason: str) -> Action:
    """Choosing it shows the whole of the reason."""
    return Action(Entry(face_of(view, order).label, commanding(order), reason, "🚫"))


def _is_under_way(army: Army, order: Order) -> bool:
    if isinstance(order, Board):
        return army.boarding == order.fleet
    if army.target != army.tile:
        return False
    if isinstance(order, settlers.Improve):
        return (army.task, army.subject) == (Task.IMPROVE, order.improvement)
    tasks = ((settlers.Found, Task.FOUND), (settlers.Join, Task.JOIN), (armies.Pillage, Task.PILLAGE))
    return (type(order), army.task) in tasks


def _weighing(view: View, army: Army, briefing: Briefing) -> Iterator[Action]:
    """It opens on the enemy that the army is sent against, or else on its best target."""
    if can_attack(view.rules, army) or domain_of(view.rules, army) is Domain.AIR:
        enemies = enemy_tiles(view, army)
        wanted = (army.target, *(target.tile for target in briefing.targets))
        if (tile := next((each for each in wanted if each in enemies), None)) is not None:
            yield Action(Entry("Odds", attack_odds.odds(army.id, tile), "both sides' ratings", "⚖️"), quick=True)


def _settling(view: View, army: Army) -> Iterator[Action]:
    if army.task is Task.FOUND:
        yield Action(Entry("Name it", settling.ask_name(army.id), "the new city", "✏️"), quick=True)
    if is_settler(view.rules, army):
        yield Action(Entry("Works", go("works", army.id), "a site for each improvement", "⛏️"), quick=True)


def _gathering(view: View, army: Army) -> Iterator[Action]:
    if spare := settling.spare_people(view, army):
        hint = f"{place(view, army.tile)} can spare {spare:,}"
        yield Action(Entry("Take on people…", settling.ask_people(army.id), hint, "👪"))


def _shipping(view: View, army: Army) -> Iterator[Action]:
    if army.aboard is not None:
        fleet = army_called(view, army.aboard)
        yield Action(Entry(fleet, army_page(army.aboard), "sails, and lands its troops", "⛵"), quick=True)
    for cargo in cargo_of(view.armies.values(), army):
        name = army_name(view.rules, cargo)
        yield Action(Entry(f"Open {name}", army_page(cargo.id), troops(view.rules, cargo.regiments), "📦"))
    if berths(view.rules, army, Domain.LAND):
        ashore = [
            each for each in view.armies.values() if domain_of(view.rules, each) is Domain.LAND and not each.aboard
        ]
        for each in sorted(ashore, key=lambda each: view.grid.distance(army.tile, each.tile))[:_PASSENGERS]:
            about = f"{distance(view, army, each.tile)} · {troops(view.rules, each.regiments)}"
            step = commanding(Board(each.id, army.id))
            yield Action(Entry(f"Take {army_name(view.rules, each)} aboard", step, about, "⚓"))


def _leading(view: View, army: Army) -> Iterator[Action]:
    rules = view.rules
    if can_attack(rules, army) and (not rules.duel or len(view.standings) == 1):
        yield Action(Entry("Battle plan…", leading.plan(army.id), plan_words(rules, army.plan), "📋"))
    if army.commander:
        about = "his skills" + ", and fortifications" * bool(rules.fortifications)
        yield Action(Entry(f"{title_of(rules, army.commander)}…", leading.commander(army.id), about, "🎖️"))
    elif rules.commanders and army.tile in view.cities and is_soldier(rules.troops[army.regiments[0].troop]):
        yield Action(Entry("Appoint a commander…", leading.commander(army.id), "he leads, and fortifies cities", "🎖️"))


def _rating(view: View, army: Army) -> Iterator[Action]:
    yield Action(
        Entry("Regiments and rating", go("rating", army.id), "where its numbers come from, and its keep", "📊")
    )


def _regrouping(view: View, army: Army) -> Iterator[Action]:
    if regrouping.is_divisible(view, army):
        yield Action(Entry("Split…", regrouping.split(army.id), "sends some off under a number of their own", "✂️"))
    yield Action(Entry("Disband…", regrouping.disband(army.id), "you are asked first", "🏳️"))


_SOURCES: tuple[Callable[[View, Army], Iterator[Action]], ...] = (_gathering, _shipping, _leading, _rating, _regrouping)
