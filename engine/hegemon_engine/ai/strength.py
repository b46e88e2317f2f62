"""How strong armies and cities are, and which cities are in danger."""

from collections.abc import Iterable, Iterator

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import AT_REST, Army, ArmySighting, Regiment, Task
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.battle import Position, cover_at, side_of
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain
from hegemon_engine.view import View

GUARD, FRONT_GUARD = 100, 200
"""The soldiers that a city keeps, and one near the enemy."""


def is_soldiers(view: View, army: Army) -> bool:
    return is_soldier(view.rules.troops[army.regiments[0].troop])


def enemies(view: View) -> set[NationId]:
    """The standing nations at war with the viewer, or about to be."""
    me = view.nation.id
    wars = (each.nations for each in view.relations if me in each.nations and each.stance is Stance.WAR)
    return {other for pair in wars for other in pair if other != me and not view.standings[other].fallen}


def hostile_armies(view: View) -> list[ArmySighting]:
    """Enemies and barbarians. A free city's garrison never leaves it, and threatens nobody."""
    foes, cities = enemies(view), view.foreign_cities
    return [
        seen for seen in view.foreign_armies if seen.owner in foes or (seen.owner == FREE and seen.tile not in cities)
    ]


def soldiers_of(view: View, nation: NationId) -> int:
    """Of another nation, those in sight, or all if an embassy has counted them."""
    if nation == view.nation.id:
        return sum(army.soldiers for army in view.armies.values() if is_soldiers(view, army))
    seen = (each for army in view.foreign_armies if army.owner == nation for each in army.regiments)
    counted = view.dossiers[nation].soldiers if nation in view.dossiers else 0
    return max(counted, sum(each.soldiers for each in seen if is_soldier(view.rules.troops[each.troop])))


def aim_of(view: View, army: Army) -> Tile | None:
    """The foreign city that an army is going to, or up to."""
    if army.target is None or army.target in view.cities or army.task is Task.PURSUE:
        return None
    return next(
        (tile for tile in (army.target, *view.grid.neighbours[army.target]) if tile in view.foreign_cities), None
    )


def garrison_of(view: View, tile: Tile) -> list[Army]:
    """The soldiers who are staying on a tile."""
    staying = (army for army in view.armies.values() if army.tile == tile and army.task in AT_REST)
    return [army for army in staying if is_soldiers(view, army) and army.aboard is None]


def holding_power(view: View, city: City, regiments: Iterable[Regiment]) -> int:
    """The rating of troops fortified in one of the viewer's cities."""
    bonuses = bonuses_in(view, city)
    position = Position(cover_at(view.rules, view.land, city.tile, city=True), bonuses)
    return side_of(view.rules, bonuses, (), regiments, position).rating // UNIT


def march_of(view: View, regiments: Iterable[Regiment]) -> int:
    """The tiles of open ground that troops cover in a turn."""
    return min([view.rules.troops[each.troop].move for each in regiments]) * view.rules.movement.factor


def breach_of(rules: Ruleset, regiments: Iterable[Regiment]) -> int:
    """The percentage of the walls' bonus that their machines cut in a turn."""
    troops = rules.troops
    return sum([each.soldiers * kind.breach // kind.size for each in regiments if (kind := troops[each.troop]).breach])


def _raiders(view: View) -> Iterator[tuple[Tile, int, int]]:
    """Each enemy army, but for a city's usual guard: where it is, how far it threatens, and its attack rating.

    One in a city counts for half, as it has that to keep.
    """
    rules, land = view.rules, Domain.LAND
    for seen in hostile_armies(view):
        troops = [each for each in seen.regiments if rules.troops[each.troop].domain is land]
        is_guard = seen.tile in view.foreign_cities and sum(each.soldiers for each in troops) <= FRONT_GUARD
        if not is_guard and (rating := attack_rating(rules, troops)):
            yield seen.tile, march_of(view, troops) + 1, rating // (1 + (seen.tile in view.foreign_cities))


def menace(view: View, tile: Tile) -> int:
    """The attack rating of the enemies within about a turn's march of a tile."""
    return sum(rating for at, reach, rating in _raiders(view) if view.grid.distance(tile, at) <= reach)


def is_exposed(view: View, tile: Tile) -> bool:
    """Whether a nation at war with the viewer has troops in the field within a turn's march."""
    foes = enemies(view)
    field = (seen for seen in view.foreign_armies if seen.owner in foes and seen.tile not in view.foreign_cities)
    return any(
        view.grid.distance(tile, seen.tile) <= march_of(view, seen.regiments)
        and is_soldier(view.rules.troops[seen.regiments[0].troop])
        for seen in field
    )


def dangers(view: View) -> dict[Tile, int]:
    """The `menace` to each city that has any."""
    found: dict[Tile, int] = {}
    for at, reach, rating in _raiders(view):
        for tile in view.grid.near(at, reach, view.cities):
            found[tile] = found.get(tile, 0) + rating
    return found
