"""Sieges. They are judged once the marching is over, so relief always fights first."""

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import City
from hegemon_engine.model.game import Fog
from hegemon_engine.model.sieges import Besieged, SiegeLifted
from hegemon_engine.rules.sieges import besiegers_needed
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.warfare import SiegeRules
from hegemon_engine.systems.barriers import tell_of_attempt
from hegemon_engine.systems.casualties import waste
from hegemon_engine.systems.field import Column, Field, stand_down


def _camps(field: Field) -> dict[Tile, list[Column]]:
    """By city, the armies that stand before it. Those who see that it is no longer an enemy's stand down."""
    camps: dict[Tile, list[Column]] = {}
    for column in field.columns:
        army = column.army
        if column.gone or army.task not in (Task.BESIEGE, Task.STORM) or army.target is None:
            continue
        city, there = field.world.cities.get(army.target), field.grid.distance(army.tile, army.target) == 1
        if city and field.at_war(army.owner, city.owner):
            if there and army.aboard is None:
                camps.setdefault(city.tile, []).append(column)
        elif city and (there or field.allied(army.owner, city.owner)):
            _break_camp(field, column, city)
    return camps


def _break_camp(field: Field, column: Column, city: City) -> None:
    army = column.army
    if army.task is Task.STORM:
        tell_of_attempt(field, army.owner, city.owner, city.tile)
    stand_down(army)
    if city.owner == army.owner:
        field.report(column, f"has no siege to lay: {city.name} is yours.")
    else:
        field.report(column, f"gave up the siege of {city.name}: the {field.name(city.owner)} are not your enemies.")


def sound_assaults(field: Field) -> list[Column]:
    """Those ordered to storm, and all before a city whose siege has run its course. They step in together.

    Having beaten off relief does not excuse them.
    """
    if not (law := field.rules.siege):
        return []
    stormers = []
    for tile, columns in _camps(field).items():
        for column in columns:
            army = column.army
            if army.task is Task.STORM or field.world.cities[tile].siege >= law.turns:
                column.camped = field.clock - army.arrived
                army.task, army.route = Task.MARCH, (tile,)
                stormers.append(column)
    return stormers


def hold_sieges(field: Field) -> None:
    """The clock belongs to the city, so changing besiegers does not reset it."""
    if not (law := field.rules.siege):
        return
    camps = _camps(field)
    for tile, city in field.world.cities.items():
        if tile in camps and _shut_in(field, law, city, camps[tile]):
            _starve(field, law, city, camps[tile])
            continue
        if city.starved and field.turn.number >= city.restocks:
            city.starved = city.restocks = 0
        if city.siege:
            city.siege = 0
            told = (city.owner,) * (city.owner != FREE)
            field.turn.tell(SiegeLifted(tile, city.name, to=told, public=field.world.terms.fog is not Fog.DARK))


def _garrison(field: Field, city: City, camp: list[Column]) -> list[Column]:
    """A guest who is at peace with the besiegers is neither counted nor starved."""
    return [
        column
        for column in field.on(city.tile)
        if is_soldier(field.rules.troops[column.army.regiments[0].troop])
        and any(field.at_war(column.army.owner, besieger.army.owner) for besieger in camp)
    ]


def _shut_in(field: Field, law: SiegeRules, city: City, camp: list[Column]) -> bool:
    needed = besiegers_needed(law, city.size, sum(column.army.soldiers for column in _garrison(field, city, camp)))
    if (besiegers := sum(column.army.soldiers for column in camp)) >= needed:
        return True
    for column in camp:
        field.report(column, f"is too weak to shut {city.name} in. Send {needed - besiegers:,} more.")
    return False


def _starve(field: Field, law: SiegeRules, city: City, camp: list[Column]) -> None:
    """Lifting a siege and laying it again starves nobody who would not have starved in the first."""
    rate = law.starvation * UNIT // 100 * (city.starved < law.turns)
    city.siege, city.starved = city.siege + 1, min(law.turns, city.starved + 1)
    city.restocks = field.turn.number + law.restocking
    garrison, starved = _garrison(field, city, camp), []
    for nation in sorted({column.army.owner for column in garrison}, key=field.banner):
        armies = [column.army for column in garrison if column.army.owner == nation]
        starved.append((nation, waste(armies, rate)))
    for column in garrison:
        if not column.army.regiments:
            field.remove(column)
    besiegers = tuple(sorted({column.army.owner for column in camp}, key=field.banner))
    told = tuple(each for each in dict.fromkeys((city.owner, *besiegers, *dict(starved))) if each != FREE)
    public = city.siege == 1 and field.world.terms.fog is not Fog.DARK
    field.turn.tell(
        Besieged(city.tile, city.name, city.owner, besiegers, city.siege, tuple(starved), to=told, public=public)
    )
