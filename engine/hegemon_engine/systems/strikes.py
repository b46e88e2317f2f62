"""Nuclear strikes. All are launched before any lands, and they harm only the striker's enemies."""

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, Task
from hegemon_engine.model.base import FREE, NOBODY, NationId
from hegemon_engine.model.battle import NuclearStrike
from hegemon_engine.model.cities import City
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import Fog
from hegemon_engine.model.land import POLLUTED
from hegemon_engine.model.settlers import PeopleSettled
from hegemon_engine.rules.armies import army_name, combined, heads
from hegemon_engine.rules.marching import short_of_crew
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.field import stand_down


def launch_strikes(turn: Turn) -> None:
    """A strike at a tile that no longer holds an enemy is called off, and the weapon is kept."""
    world = turn.world
    strikes = [(army.target, army) for army in world.armies() if army.task is Task.STRIKE and army.target is not None]
    strikes.sort(key=lambda strike: (strike[0], world.nations[strike[1].owner].civilization, strike[1].tile))
    launched = []
    for target, army in strikes:
        stand_down(army)
        name, where = army_name(turn.rules, army), world.grid.label(target)
        if reason := short_of_crew(turn.rules, army):
            turn.fail(army.owner, f"{name} held its fire. {reason}")
        elif any(_victims(turn, army.owner, (target,))):
            launched.append((target, army))
        else:
            turn.fail(army.owner, f"{name} held its fire: no enemy of yours is at {where} now.")
    for _, army in launched:
        _spend(turn, army)
    for target, army in launched:
        _land(turn, army.owner, target)


def _victims(turn: Turn, nation: NationId, tiles: tuple[Tile, ...]) -> tuple[list[Army], list[City]]:
    world = turn.world
    armies = [army for army in world.armies() if army.tile in tiles and turn.stance(nation, army.owner) is Stance.WAR]
    cities = [world.cities[tile] for tile in tiles if tile in world.cities]
    return armies, [city for city in cities if turn.stance(nation, city.owner) is Stance.WAR]


def _spend(turn: Turn, army: Army) -> None:
    """Use up one unit, and send off its crew."""
    nation, first = turn.world.nations[army.owner], army.regiments[0]
    crew = owed = turn.rules.troops[first.troop].size
    left = []
    for regiment in army.regiments:
        left.append(replace(regiment, soldiers=max(0, regiment.soldiers - owed)))
        owed -= regiment.soldiers - left[-1].soldiers
    army.regiments = combined(left)
    if not army.regiments:
        del nation.armies[army.id]
    turn.crews.append(replace(army, regiments=(replace(first, soldiers=crew),)))


def bring_crews_home(turn: Turn) -> None:
    """To their home city, and the nation's nearest for those it cannot hold. With no room anywhere, they scatter.

    They come after the cities' turn, whose forecast left them out.
    """
    world = turn.world
    for crew in turn.crews:
        home, left = crew.regiments[0].home, crew.soldiers
        ranked = [(tile != home, world.grid.distance(tile, crew.tile), tile) for tile in world.cities_of(crew.owner)]
        for *_, tile in sorted(ranked):
            city = world.cities[tile]
            if (people := min(left, turn.bonuses(crew.owner, tile).value(Stat.SIZE_LIMIT) - city.people)) > 0:
                city.people, left = city.people + people, left - people
                turn.tell(PeopleSettled(tile, city.name, people, to=(crew.owner,)))
        if left:
            turn.fail(crew.owner, f"No city had room for {left:,} of a missile's crew, and they have scattered.")


def _land(turn: Turn, nation: NationId, target: Tile) -> None:
    world = turn.world
    blast = world.grid.within(target, 1)
    armies, cities = _victims(turn, nation, blast)
    told = tuple(sorted({nation, *(army.owner for army in armies), *(city.owner for city in cities)} - {FREE}))
    public = world.terms.fog is not Fog.DARK
    if any(turn.bonuses(city.owner, city.tile).has(Stat.NUCLEAR_SHIELD) for city in cities):
        turn.tell(NuclearStrike(nation, target, stopped=True, deaths=0, to=told, public=public))
        return
    deaths = sum(heads(army.regiments) for army in armies) + sum(city.people // 2 for city in cities)
    for army in armies:
        del world.nations[army.owner].armies[army.id]
    for city in cities:
        city.people -= city.people // 2
    for tile in blast:
        if _may_be_fouled(turn, nation, tile) and turn.dice.happens(turn.rules.battle.fallout, "fallout", target, tile):
            world.land.works[tile] |= POLLUTED
    turn.tell(NuclearStrike(nation, target, stopped=False, deaths=deaths, to=told, public=public))


def _may_be_fouled(turn: Turn, nation: NationId, tile: Tile) -> bool:
    land, owner = turn.world.land, turn.world.land.owner[tile]
    if turn.rules.terrain_list[land.terrain[tile]].is_water or tile in turn.world.cities:
        return False
    return owner == NOBODY or turn.stance(nation, owner) is Stance.WAR
