"""The wounded return to the ranks, and quivers are filled."""

from msgspec.structs import replace

from hegemon_engine.model.armies import Healed
from hegemon_engine.model.battle import Battle
from hegemon_engine.rules.armies import combined
from hegemon_engine.systems.context import Turn


def heal_wounded(turn: Turn) -> None:
    """It takes a whole turn without a battle, in one of the nation's cities or in an improvement that heals."""
    world, rules = turn.world, turn.rules
    dawn = (turn.number - 1) * rules.movement.ticks
    healing = sum(bit for key, bit in rules.improvement_bits.items() if rules.improvements[key].heals)
    battlefields = {event.tile for event in turn.events if isinstance(event, Battle)}
    for army in world.armies():
        wounded = sum(regiment.wounded for regiment in army.regiments)
        if not wounded or army.arrived > dawn or army.tile in battlefields:
            continue
        city = world.cities.get(army.tile)
        if (city and city.owner == army.owner) or world.land.works[army.tile] & healing:
            army.regiments = tuple(
                replace(regiment, soldiers=regiment.soldiers + regiment.wounded, wounded=0)
                for regiment in army.regiments
            )
            turn.tell(Healed(army.id, army.tile, wounded, to=(army.owner,)))


def fill_quivers(turn: Turn) -> None:
    """Of armies that end the turn in their own land."""
    for army in turn.world.armies():
        if turn.world.land.owner[army.tile] == army.owner and any(regiment.loosed for regiment in army.regiments):
            army.regiments = combined(replace(regiment, loosed=0) for regiment in army.regiments)
