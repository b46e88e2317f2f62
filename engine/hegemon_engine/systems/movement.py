"""The march, tick by tick. Within a tick come battles on edges, steps, battles on tiles, retreats and captures."""

from hegemon_engine.model.armies import Arrived, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.systems.barbarians import pay_bounty
from hegemon_engine.systems.barriers import halt, pass_armies, pass_borders
from hegemon_engine.systems.battle import clash_on_edges, clash_on_tile
from hegemon_engine.systems.battle_parties import Clash, report
from hegemon_engine.systems.borders import expel_trespassers, part_strangers
from hegemon_engine.systems.capture import Hoards, hoards_of, take_cities
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import Column, Field, stand_down
from hegemon_engine.systems.glimpses import Glimpses, look_out, tell_glimpses
from hegemon_engine.systems.pursuit import Chase, begin_chases, take_aim
from hegemon_engine.systems.retreat import lift_losers, retreat
from hegemon_engine.systems.seas import brave_the_seas
from hegemon_engine.systems.sieges import hold_sieges, sound_assaults
from hegemon_engine.systems.transport import change_ships, load_and_land, stow


def march_armies(turn: Turn) -> None:
    """Every army with a route follows it, whatever its task."""
    field = Field(turn)
    stow(field)
    part_strangers(field)
    load_and_land(field)
    hoards, chases, glimpses = hoards_of(field), begin_chases(field), Glimpses()
    for tick in range(1, turn.rules.movement.ticks + 1):
        field.tick = tick
        chases = _follow(field, chases)
        if steppers := [column for column in field.columns if column.army.route and _is_ready(field, column)]:
            clashes = _play_tick(field, steppers, hoards)
            _end_chases(chases, clashes)
            load_and_land(field)
            look_out(field, steppers, glimpses)
    _follow(field, chases)
    field.tick += 1
    _play_tick(field, sound_assaults(field), hoards)
    part_strangers(field)
    expel_trespassers(field)
    hold_sieges(field)
    brave_the_seas(field)
    stow(field)
    tell_glimpses(field, glimpses)
    for army in turn.world.armies():
        army.fortified = army.task is Task.FORTIFY


def _is_ready(field: Field, column: Column) -> bool:
    """Gather a tick's movement, and say whether it pays for the next step. A fleet waits while its troops go ashore."""
    if column.spent:
        return False
    if (cargo := field.cargo_of(army := column.army)) and any(each.army.route and not each.spent for each in cargo):
        return False
    footing = column.footing or field.footing(column)
    if (cost := footing.cost(army.tile, army.route[0])) is None:
        wet = field.rules.terrain_list[field.world.land.terrain[army.route[0]]].is_water
        halt(field, column, "is water" if wet else "is land, and none of your ports")
        return False
    army.points += footing.speed
    return army.points >= cost


def _play_tick(field: Field, steppers: list[Column], hoards: Hoards) -> list[Clash]:
    steppers = pass_borders(field, steppers)
    clashes = clash_on_edges(field, [column for column in steppers if column.army.aboard is None])
    change_ships(field, clashes)
    lift_losers(field, clashes)
    steppers = pass_armies(field, [column for column in steppers if column.army.route and not column.gone])
    for column in steppers:
        _step(field, column)
    entered = sorted({column.army.tile for column in steppers})
    on_tiles = [clash for tile in entered if (clash := clash_on_tile(field, tile))]
    change_ships(field, on_tiles)
    lift_losers(field, on_tiles)
    retreat(field, clashes := clashes + on_tiles)
    for clash in clashes:
        pay_bounty(field.turn, report(field, clash, "duel" if field.rules.duel else "rounds"))
    if clashes:
        stow(field)
    take_cities(field, entered, hoards)
    for column in steppers:
        column.origin = column.ship = None
        if column.army.task is Task.MARCH:
            _arrive(field, column)
    return clashes


def _step(field: Field, column: Column) -> None:
    army, footing, to = column.army, field.footing(column), column.army.route[0]
    army.route, column.origin = army.route[1:], army.tile
    army.points = footing.left_after(army.points, footing.cost(army.tile, to) or 0) if army.route else 0
    if army.aboard is not None:
        column.ship, army.aboard = field.world.nations[army.owner].armies[army.aboard], None
    field.put(column, to)


def _arrive(field: Field, column: Column) -> None:
    """End the task of an army that stands where it was sent."""
    army = column.army
    if army.tile == army.target and not column.gone:
        stand_down(army)
        if army.owner != FREE:
            field.turn.tell(Arrived(army.id, army.tile, to=(army.owner,)))


def _follow(field: Field, chases: list[Chase]) -> list[Chase]:
    """Re-aim the chases that go on. One ends at the last sighting of its quarry."""
    chases = [chase for chase in chases if chase.hunter.army.task is Task.PURSUE and not chase.hunter.gone]
    for chase in chases:
        take_aim(field, chase)
        _arrive(field, chase.hunter)
    return chases


def _end_chases(chases: list[Chase], clashes: list[Clash]) -> None:
    """A pursuer that has attacked its quarry has done what it was sent for."""
    for clash in clashes:
        for party in clash.parties:
            fought = {column for other in clash.parties if other.nation in party.foes for column in other.columns}
            for chase in chases:
                army = chase.hunter.army
                if army.task is Task.PURSUE and chase.hunter in party.columns and fought.intersection(chase.quarry):
                    chase.quarry, army.target, army.route = [], army.tile, ()
