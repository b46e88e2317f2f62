"""What a worker does for an army's pages: search its routes, and draw them. It imports nothing of Discord."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple

from hegemon_bot.chat.council.courting.worker_jobs import quest_errands
from hegemon_engine.ai.army_options import Prospect, Prospects
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import ArmyId, March, Pursue
from hegemon_engine.model.orders import Order
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Sortie
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.assaults import as_if_at_war, best_machine, odds_together, siege_odds, with_machines
from hegemon_engine.rules.battle import Side
from hegemon_engine.rules.draft import Draft, add
from hegemon_engine.rules.odds import matchup, odds
from hegemon_engine.view import View
from hegemon_renderer.maps import Camera, Mark, camera_on
from hegemon_renderer.media import Map, Medium
from hegemon_renderer.scene.camera import position, window_of
from hegemon_renderer.words.armies import duty_odds

_SIZE = (1200, 900)
_WIDEST_ZOOM = 3
"""Past it, a phone cannot tell which tile a letter is on."""


class Briefing(NamedTuple):
    picture: Map
    targets: list[Prospect]
    letters: dict[Tile, str]
    """A target too far off for the picture has none."""
    on_the_spot: list[Prospect]
    hindered: list[tuple[Order, str]]
    odds: str
    """Of the battle that its present task leads to."""


class Survey(NamedTuple):
    picture: Map
    prospects: list[Prospect]
    obstacle: str


class Weighing(NamedTuple):
    prospects: list[Prospect]
    obstacle: str
    sides: tuple[Side, Side] | None
    chance: int | None
    sieges: list[int]
    machine: str | None
    """Only if there are walls for it to breach."""
    with_machines: list[int]
    """At once, and after each turn of siege."""
    together: int | None
    """With the other armies on its tile."""


def weigh(draft: Draft, number: ArmyId, tile: Tile) -> Weighing:
    """At peace, the odds are those of a war, and no attack is offered."""
    view, prospects = as_if_at_war(draft.view, tile), Prospects(draft, number)
    army, city = view.armies[number], view.foreign_cities.get(tile)
    attacks = [each for each in prospects.at(tile) if isinstance(each.order, March | Pursue | Besiege | Sortie)]
    chance = odds(view, army, tile)
    machine = best_machine(view) if city and city.defences and chance is not None else None
    train = with_machines(view, army, machine) if machine else None
    return Weighing(
        attacks if enemies_at(draft.view, tile) else [],
        prospects.obstacle(tile),
        matchup(view, army, tile),
        chance,
        siege_odds(view, army, tile),
        machine,
        [odds(view, train, tile) or 0, *siege_odds(view, train, tile)] if train else [],
        odds_together(view, army, tile),
    )


def spot(draft: Draft, medium: Medium, home: Tile, cursor: Tile) -> Map:
    view = draft.view
    return medium.map(view, _following(view, home, cursor), _cursor(view, cursor), _SIZE)


def brief(draft: Draft, medium: Medium, number: ArmyId) -> Briefing:
    prospects = Prospects(draft, number)
    errands = quest_errands(draft.view, prospects, draft.view.armies[number])
    others = [each for each in prospects.sensible() if all(each.tile != errand.tile for errand in errands)]
    briefing = _lettered(draft.view, medium, number, errands + others)
    return briefing._replace(on_the_spot=prospects.on_the_spot(), hindered=prospects.hindered())


def brief_on_works(draft: Draft, medium: Medium, number: ArmyId) -> Briefing:
    return _lettered(draft.view, medium, number, Prospects(draft, number).works())


def survey(draft: Draft, medium: Medium, number: ArmyId, cursor: Tile) -> Survey:
    """The picture shows the likeliest order at the cursor as if it had been given."""
    prospects = Prospects(draft, number)
    possible = prospects.at(cursor)
    tried = add(draft, possible[0].order) if possible else draft
    view = tried.view if isinstance(tried, Draft) else draft.view
    picture = medium.map(view, _following(view, view.armies[number].tile, cursor), _cursor(view, cursor), _SIZE)
    return Survey(picture, possible, prospects.obstacle(cursor))


def _cursor(view: View, tile: Tile) -> list[Mark]:
    """A city or a banner would push the X onto the next tile, so there the frame stands alone."""
    armies = {*(army.tile for army in view.armies.values()), *(seen.tile for seen in view.foreign_armies)}
    taken = tile in armies or tile in view.cities or tile in view.foreign_cities
    return [Mark(tile)] if taken else [Mark(tile), Mark(tile, "X")]


def _lettered(view: View, medium: Medium, number: ArmyId, targets: list[Prospect]) -> Briefing:
    army = view.armies[number]
    sites = [target.tile for target in targets]
    framed = _framed(view, army.tile, [*army.route[-1:], *sites])
    letters = dict(zip(dict.fromkeys(tile for tile in sites if tile in framed), ascii_uppercase, strict=False))
    marks = [Mark(army.tile), *(Mark(tile, letter) for tile, letter in letters.items())]
    return Briefing(
        medium.map(view, camera_on(view, framed), marks, _SIZE),
        targets,
        letters,
        [],
        [],
        duty_odds(view, army),
    )


def _framed(view: View, start: Tile, wanted: Iterable[Tile]) -> list[Tile]:
    """The start and as many of the others as fit in a legible picture, the first wanted first."""
    framed = [start]
    for tile in wanted:
        if camera_on(view, [*framed, tile]).zoom <= _WIDEST_ZOOM:
            framed.append(tile)
    return framed


def _following(view: View, start: Tile, cursor: Tile) -> Camera:
    """The map stands still while the cursor is near the army, so that it is the cursor that is seen to move."""
    for camera in (Camera(start, 1), Camera(start, 2), camera_on(view, [start, cursor])):
        if camera.zoom <= _WIDEST_ZOOM and window_of(view.grid, camera).holds(*position(view.grid, cursor), -0.7):
            return camera
    return Camera(cursor, _WIDEST_ZOOM)
