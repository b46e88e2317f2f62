"""The peril of the open sea."""

from hegemon_engine.model.armies import LostAtSea
from hegemon_engine.rules.armies import heads
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.systems.field import Column, Field


def brave_the_seas(field: Field) -> None:
    """Frail ships that end a turn with no land beside them may sink. A nation's on one tile share their fate."""
    terrains, terrain = field.rules.terrain_list, field.world.land.terrain
    for column in field.columns:
        army = column.army
        if column.gone or not all(terrains[terrain[tile]].is_water for tile in field.grid.within(army.tile, 1)):
            continue
        if not field.bonuses(army.owner).has(Stat.SAFE_SEAS):
            _weather(field, column)


def _weather(field: Field, column: Column) -> None:
    army, turn = column.army, field.turn
    storm = turn.dice.roll(100, "storm", army.tile, field.banner(army.owner))
    sunk = [regiment for regiment in army.regiments if storm < field.rules.troops[regiment.troop].sea_risk]
    for troop in sorted({regiment.troop for regiment in sunk}):
        drowned = heads(regiment for regiment in sunk if regiment.troop == troop)
        turn.tell(LostAtSea(army.id, army.tile, troop, drowned, to=(army.owner,)))
    army.regiments = tuple(regiment for regiment in army.regiments if regiment not in sunk)
    if not army.regiments:
        field.remove(column)
