"""Sieges. They are judged once the marching is over, so relief always fights first."""

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import City
from hegemon_engine.model.sieges import Besieged, SiegeLifted
from hegemon_engine.rules.soldiers import is_soldier
from hegemon_engine.ruleset.warfare import SiegeRules
from hegemon_engine.systems.casualties import waste
from hegemon_engine.systems.field import Column, Field, stand_down


def _camps(field: Field) -> dict[int, list[Column]]:
    """By city, the armies that stand before it. Those whose city is no longer an enemy's stand down."""
    camps: dict[int, list[Column]] = {}
    for column in field.columns:
        army = column.army
        if column.gone or army.task not in (Task.BESIEGE, Task.STORM) or army.target is None:
            continue
        city = field.world.cities[army.target]
        if field.allied(army.owner, city.owner):
            stand_down(army)
        elif (
            field.at_war(army.owner, city.owner)
            and field.grid.distance(army.tile, city.tile) == 1
            and army.aboard is None
        ):
            camps.setdefault(city.tile, []).append(column)
    return camps


def sound_assaults(field: Field) -> list[Column]:
    """Those ordered to storm, and all before a city whose siege has run its course. They step in together."""
    law, stormers = field.rules.siege, []
    for tile, columns in _camps(field).items() if law else ():
        for column in columns:
            army = column.army
            if law and not column.spent and (army.task is Task.STORM or field.world.cities[tile].siege >= law.turns):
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
        elif city.siege:
            city.siege = 0
            field.turn.tell(SiegeLifted(tile, city.name, to=(city.owner,) * (city.owner != FREE)))


def _garrison(field: Field, city: City) -> list[Column]:
    return [column for column in field.on(city.tile) if is_soldier(field.rules.troops[column.army.regiments[0].troop])]


def _shut_in(field: Field, law: SiegeRules, city: City, camp: list[Column]) -> bool:
    defenders = sum(column.army.soldiers for column in _garrison(field, city))
    if 100 * sum(column.army.soldiers for column in camp) >= law.least * defenders:
        return True
    for column in camp:
        field.report(
            column, f"is too weak to shut {city.name} in. A siege takes {law.least}% of the garrison's number."
        )
    return False


def _starve(field: Field, law: SiegeRules, city: City, camp: list[Column]) -> None:
    if city.siege >= law.turns:
        return
    city.siege += 1
    garrison, starved = _garrison(field, city), []
    for nation in sorted({column.army.owner for column in garrison}, key=field.banner):
        armies = [column.army for column in garrison if column.army.owner == nation]
        starved.append((nation, waste(armies, law.starvation * UNIT // 100)))
    for column in garrison:
        if not column.army.regiments:
            field.remove(column)
    besiegers = tuple(sorted({column.army.owner for column in camp}, key=field.banner))
    told = tuple(each for each in dict.fromkeys((city.owner, *besiegers, *dict(starved))) if each != FREE)
    field.turn.tell(Besieged(city.tile, city.name, city.owner, besiegers, city.siege, tuple(starved), to=told))
