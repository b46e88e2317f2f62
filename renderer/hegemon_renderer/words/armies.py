"""Armies and their prospects, in plain text for lists, menus and buttons."""

from hegemon_engine.ai.army_options import Prospect
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, figure
from hegemon_engine.model.armies import Army, ArmyOrder, March, Pursue, Task, TaskOrder
from hegemon_engine.model.orders import Order
from hegemon_engine.model.settlers import Improve
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Sortie
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.assaults import siege_odds
from hegemon_engine.rules.odds import odds
from hegemon_engine.rules.order_previews import Preview
from hegemon_engine.rules.plots import ground_at, yield_table
from hegemon_engine.rules.routes import arrival, footing_of
from hegemon_engine.rules.settlers import turns_of_work, work_obstacle
from hegemon_engine.rules.war_warnings import POOR_SIEGE
from hegemon_engine.view import View
from hegemon_renderer.words.activity import activity
from hegemon_renderer.words.breakdowns import when
from hegemon_renderer.words.names import counted, goods
from hegemon_renderer.words.orders import ending


def duty(view: View, army: Army) -> str:
    """What the army is doing and when it will be done: "Building Road at C4, done turn 7"."""
    doing = activity(view, army)
    site = army.target if army.task in (Task.IMPROVE, Task.AUTOMATE) and army.subject else None
    if site is not None and not work_obstacle(view.rules, view.land, view.nation, site, army.subject):
        doing += f", done {when(view, arrival(view, army) + turns_of_work(view, army, site, army.subject) - 1)}"
    elif army.task in (Task.FOUND, Task.JOIN, Task.STRIKE) and not army.route:
        doing += " this turn"
    return doing[0].upper() + doing[1:]


def duty_odds(view: View, army: Army) -> str:
    """What follows `duty` where it leads to a battle. It is slow: work it out away from the event loop."""
    if army.target is None or army.task not in (Task.MARCH, Task.PURSUE, Task.STORM, Task.BESIEGE):
        return ""
    later = siege_odds(view, army, army.target) if army.task is Task.BESIEGE else []
    chance = later[-1] if later else odds(view, army, army.target)
    return "" if chance is None else f", {chance}% to win{' the assault' * (army.task is Task.BESIEGE)}"


def pace(view: View, army: Army) -> str:
    """Over open ground or water."""
    footing = footing_of(view, army)
    tiles = figure(footing.speed * footing.ticks * UNIT // footing.step)
    return f"{tiles} {'tile' if tiles == '1' else 'tiles'} a turn"


def outlook(view: View, prospect: Prospect) -> str:
    """When it would be done, and the odds of any battle: "arrives turn 7 · 82% to win"."""
    order, preview, facts = prospect.order, prospect.preview, []
    if isinstance(order, Besiege):
        return _siege(view, preview)
    if isinstance(order, Sortie):
        return "defenders unknown" if preview.odds is None else preview.warning
    if preview.cost:
        facts.append(f"costs {goods(preview.cost)}")
    elif preview.done is not None:
        facts.append(f"{ending(order)} {when(view, preview.done)}")
    if preview.odds is not None:
        facts.append(f"{preview.odds}% to win")
    elif isinstance(order, March | Pursue) and enemies_at(view, prospect.tile):
        facts.append("defenders unknown")
    if isinstance(order, TaskOrder) and preview.warning and not enemies_at(view, prospect.tile):
        facts.append(f"⚠️ {preview.warning}")
    if preview.note:
        facts.append(preview.note)
    if isinstance(order, Improve):
        facts.append(_gain(view, order))
    return " · ".join(filter(None, facts))


def _siege(view: View, preview: Preview) -> str:
    assault = f"assaults {when(view, preview.done or view.turn)}"
    if preview.odds is None:
        return f"{assault} · defenders unknown"
    return preview.warning.removeprefix(POOR_SIEGE) or f"{assault} · {preview.odds}% to win then"


def _gain(view: View, order: Improve) -> str:
    rules, work = view.rules, view.rules.improvements[order.improvement]
    if work.becomes:
        return f"becomes {rules.terrains[work.becomes].name}"
    if work.cleans:
        return "ends the pollution"
    table, ground = yield_table(rules, bonuses_in(view).tile_effects), ground_at(view.land, order.tile)
    before = table[ground]
    after = table[ground._replace(works=ground.works | rules.improvement_bits[order.improvement])]
    gains = (
        goods({key: amount - before.get(key, 0) for key, amount in after.items()}, signed=True),
        "faster marching" if work.move_cost is not None else "",
        f"+{work.defence}% defence" if work.defence else "",
        "claims the land around it" if work.claims else "",
    )
    return ", ".join(filter(None, gains))


def distance(view: View, army: Army, tile: Tile) -> str:
    far = view.grid.distance(army.tile, tile)
    return f"{counted(far, 'tile')} away" if far else "here"


def naming_view(before: View, after: View, order: Order) -> View:
    """The view in which to put an order into words. An army that it does away with goes by the name it had."""
    return before if isinstance(order, ArmyOrder) and order.army in before.armies else after
