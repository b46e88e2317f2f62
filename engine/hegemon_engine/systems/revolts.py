"""Revolts break out and run their course, and fallen nations start over."""

from msgspec.structs import replace

from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import City
from hegemon_engine.model.game import Fog
from hegemon_engine.model.revolts import BrokeAway, Quell, Remedy, Revolted, StartedOver, StartOver
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.revolts import quell
from hegemon_engine.systems.borders import part_strangers
from hegemon_engine.systems.capture import rehome, take_over
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.ending import fall
from hegemon_engine.systems.field import Field
from hegemon_engine.systems.fog import view_for
from hegemon_engine.systems.founding import establish
from hegemon_engine.systems.sites import free_site


def run_revolts(turn: Turn) -> None:
    if not (law := turn.rules.revolt):
        return
    for tile in list(turn.world.cities):
        city = turn.world.cities[tile]
        if city.owner == FREE:
            continue
        if city.revolt >= law.turns:
            if not _quelled_by_policy(turn, city):
                _break_away(turn, city)
        elif city.revolt or tile in turn.rising:
            city.revolt += 1
            turn.tell(Revolted(tile, city.name, law.turns - city.revolt + 1, to=(city.owner,)))


def _quelled_by_policy(turn: Turn, city: City) -> bool:
    """The governor's last resort: the policy's remedy, or failing that the other."""
    policy = turn.world.nations[city.owner].policies.revolts
    # This turn's output is already lost, so calm and concessions count from the next.
    view = replace(view_for(turn.world, city.owner, turn.rules), turn=turn.number + 1)
    for remedy in sorted(Remedy, key=lambda remedy: remedy != policy) if policy in list(Remedy) else ():
        try:
            change = quell(view, Quell(city.tile, remedy))
        except RefusedError:
            continue
        turn.adopt(change.applied_to(view))
        turn.events += change.events
        return True
    return False


def _break_away(turn: Turn, city: City) -> None:
    """The city goes free. If it is the capital, every other city follows and the nation falls."""
    world, nation = turn.world, turn.world.nations[city.owner]
    is_capital = nation.capital == city.tile
    for leaving in list(world.cities_of(nation.id).values()) if is_capital else [city]:
        take_over(turn, leaving, world.nations[FREE])
        leaving.health = 100
        if law := turn.rules.loyalty:
            nation.loyalty[leaving.tile] = min(nation.loyalty[leaving.tile], -law.resistance)
        public = world.terms.fog is not Fog.DARK
        turn.tell(BrokeAway(leaving.tile, leaving.name, nation.id, to=(nation.id,), public=public))
    if is_capital:
        fall(turn, nation, "revolt")
    part_strangers(field := Field(turn))
    rehome(field, nation, city.tile)


def start_over(turn: Turn) -> None:
    world = turn.world
    returning = [nation for nation in world.players() if StartOver() in turn.orders.get(nation.id, ())]
    for nation in sorted(returning, key=lambda nation: turn.dice.lot("start over", nation.civilization)):
        if (site := free_site(turn)) is None:
            turn.fail(
                nation.id, "There is no free land left to start over on. Try again if a city falls or a war ends."
            )
        else:
            establish(world, turn.rules, nation, site)
            turn.tell(StartedOver(nation.id, public=True))
