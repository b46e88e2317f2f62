"""What a worker does for the pages of courting: find what armies could do for a city. It imports nothing of Discord."""

from collections.abc import Iterator
from itertools import islice

from hegemon_engine.ai.army_options import Prospect, Prospects
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, ArmyId, March, Pursue
from hegemon_engine.model.base import FREE
from hegemon_engine.rules.armies import enemies_at
from hegemon_engine.rules.draft import Draft
from hegemon_engine.rules.loyalty import soldiers_in
from hegemon_engine.rules.routes import domain_of
from hegemon_engine.rules.winning_cities import camps_by
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

_MOST_ARMIES = 6
_MOST_QUESTS = 2
_CAMPS_TRIED = 3


def is_marching_force(view: View, army: Army) -> bool:
    return bool(soldiers_in(view.rules, army)) and domain_of(view.rules, army) is Domain.LAND


def errands(draft: Draft, tile: Tile) -> list[tuple[ArmyId, Prospect]]:
    """What each of the nearest armies could do for a city, or to it."""
    view = draft.view
    armies = (army for army in view.armies.values() if is_marching_force(view, army) and army.tile != tile)
    nearest = sorted(armies, key=lambda army: (view.grid.distance(army.tile, tile), army.id))[:_MOST_ARMIES]
    return [(army.id, each) for army in nearest for each in _errands(view, Prospects(draft, army.id), army, tile)]


def quest_errands(view: View, prospects: Prospects, army: Army) -> list[Prospect]:
    """For the nearest quests that take soldiers, if the army can be there in time."""
    if not is_marching_force(view, army):
        return []
    asking = [tile for tile, quest in view.quests.items() if quest.task != "goods"]
    asking.sort(key=lambda tile: (view.grid.distance(army.tile, tile), tile))
    return [
        errand
        for tile in asking[:_MOST_QUESTS]
        for errand in _for_quest(view, prospects, army, tile)
        if (errand.preview.done or 0) <= view.quests[tile].until
    ]


def _errands(view: View, prospects: Prospects, army: Army, tile: Tile) -> Iterator[Prospect]:
    if own := view.cities.get(tile):
        yield from _going(prospects, tile, f"Garrison {own.name}")
        return
    city, quest = view.foreign_cities[tile], view.quests.get(tile)
    yield from _for_quest(view, prospects, army, tile)
    if city.owner == FREE and not (quest and quest.task == "guard"):
        yield from _camping(view, prospects, army, tile, f"Camp beside {city.name}")
    if enemies_at(view, tile):
        yield from _going(prospects, tile, f"Assault {city.name}")


def _for_quest(view: View, prospects: Prospects, army: Army, tile: Tile) -> Iterator[Prospect]:
    quest, name = view.quests.get(tile), view.foreign_cities[tile].name
    if quest and quest.lair is not None:
        yield from _going(prospects, quest.lair, f"Kill the marauders of {name}")
    elif quest and quest.task == "guard":
        yield from _camping(view, prospects, army, tile, f"Guard the grounds of {name}")


def _camping(view: View, prospects: Prospects, army: Army, tile: Tile, label: str) -> Iterator[Prospect]:
    if army.tile not in (camps := camps_by(view, army, tile)):
        yield from islice((each for camp in camps[:_CAMPS_TRIED] for each in _going(prospects, camp, label)), 1)


def _going(prospects: Prospects, tile: Tile, label: str) -> list[Prospect]:
    """An army that is seen is pursued, in case it moves."""
    ways = [each._replace(label=label) for each in prospects.at(tile) if isinstance(each.order, March | Pursue)]
    return ways[-1:]
