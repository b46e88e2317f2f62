"""What an army is doing, in plain text."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.rules.routes import arrival, domain_of
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View
from hegemon_renderer.words.names import army_called, place


def activity(view: View, army: Army) -> str:
    """What one of the viewer's armies is doing, in plain text: "marching to K12, arrives turn 7"."""
    tile = army.tile if army.target is None else army.target
    where, post = place(view, tile), place(view, army.tile if army.post is None else army.post)
    if army.task is Task.IMPROVE or (army.task is Task.AUTOMATE and army.subject):
        doing = tile_work(view, army.subject, tile, ongoing=True) + (
            " (automatic)" if army.task is Task.AUTOMATE else ""
        )
    else:
        doing = {
            Task.HOLD: f"waiting at {where}" if army.aboard is None else f"aboard {army_called(view, army.aboard)}",
            Task.FORTIFY: f"{'fortified' if army.fortified else 'fortifying'} at {where}",
            Task.MARCH: f"{'sailing' if army_domain(view, army.id) is Domain.SEA else 'marching'} to {where}",
            Task.EXPLORE: "exploring",
            Task.PURSUE: f"pursuing the enemy at {where}",
            Task.STRIKE: f"launching at {where}",
            Task.FOUND: f"founding {army.subject or 'a city'} at {view.grid.label(tile)}",
            Task.AUTOMATE: "looking for land to improve",
            Task.JOIN: f"joining {where}",
            Task.SENTRY: f"on sentry at {where}",
            Task.PATROL: f"patrolling between {post} and {where}",
            Task.PILLAGE: f"{'going to pillage' if army.route else 'pillaging'} {where}",
            Task.RALLY: f"rallying to {where}",
            Task.BESIEGE: f"marching to besiege {where}" if army.route else f"besieging {where}{_clock(view, tile)}",
            Task.STORM: f"{'marching to assault' if army.route else 'assaulting'} {where}",
            Task.BOARD: f"going to board {army_called(view, army.boarding) if army.boarding else 'a fleet'}",
            Task.LAND: f"landing troops at {post}",
            Task.SORTIE: f"flying a sortie against {where}",
            Task.FLY: f"flying to {where}",
        }[army.task]
    if army.route and army.task not in (Task.EXPLORE, Task.PATROL):
        return f"{doing}, arrives {turn_called(view, arrival(view, army))}"
    return doing


def _clock(view: View, tile: Tile) -> str:
    city, law = view.foreign_cities.get(tile), view.rules.siege
    if not (city and law and city.siege):
        return ""
    return ", assaults this turn" if city.siege >= law.turns else f", {city.siege} of {law.turns} turns done"


def turn_called(view: View, turn: int) -> str:
    if turn > view.terms.last_turn:
        return f"turn {turn}, after the game ends"
    return "this turn" if turn <= view.turn else f"turn {turn}"


def army_domain(view: View, number: int) -> Domain:
    return domain_of(view.rules, view.armies[number]) if number in view.armies else Domain.LAND


def tile_work(view: View, key: str, tile: Tile, *, ongoing: bool = False) -> str:
    work, where, ing = view.rules.improvements[key], view.grid.label(tile), "ing" if ongoing else ""
    if work.becomes:
        return f"turn{ing} {where} into {view.rules.terrains[work.becomes].name}"
    return f"clean{ing} up {where}" if work.cleans else f"build{ing} {work.name} at {where}"
