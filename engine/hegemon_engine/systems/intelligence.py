"""What a nation knows of others beyond the map: through allies and embassies, and from the cities that it courts."""

from collections import defaultdict

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import Grant
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.loyalty import Suitor
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.spies import Dossier
from hegemon_engine.rules.diplomacy import granters, stance_between
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.world import World


def confides(world: World, giver: NationId, receiver: NationId, grant: Grant) -> bool:
    """Allies grant each other sight and an embassy, but an overlord grants its subject neither."""
    if stance_between(world.relations, world.turn, giver, receiver) is Stance.ALLIANCE:
        yoke = receiver in world.nations and world.nations[receiver].subjection
        if not yoke or yoke.overlord != giver:
            return True
    return giver in granters(world.pacts, grant, receiver)


def dossiers_for(world: World, nation: NationId, rules: Ruleset) -> dict[NationId, Dossier]:
    others = (other for other in world.players() if other.id != nation)
    return {
        other.id: _dossier(world, other, rules) for other in others if confides(world, other.id, nation, Grant.EMBASSY)
    }


def _dossier(world: World, nation: Nation, rules: Ruleset) -> Dossier:
    cities = world.cities_of(nation.id).values()
    regiments = (regiment for army in nation.armies.values() for regiment in army.regiments)
    return Dossier(
        nation.government,
        nation.technologies,
        nation.goal,
        dict(nation.stocks),
        cities=len(cities),
        people=sum(city.people for city in cities),
        soldiers=sum(each.soldiers for each in regiments if not rules.troops[each.troop].settles),
    )


def suitors_for(world: World, nation: NationId, rules: Ruleset) -> dict[Tile, tuple[Suitor, ...]]:
    """Others show once a city has stopped resisting them, and only as ahead, close or behind."""
    if not (law := rules.loyalty) or nation not in world.standings:
        return {}
    own, suitors = world.nations[nation].loyalty, defaultdict[Tile, list[Suitor]](list)
    for other in sorted(world.players(), key=lambda other: other.civilization):
        for tile in own.keys() & other.loyalty.keys() if other.id != nation else ():
            if (theirs := other.loyalty[tile]) > -law.near_zero:
                gap = theirs - own[tile]
                suitors[tile].append(
                    Suitor(other.id, "close" if abs(gap) < law.margin else "ahead" if gap > 0 else "behind")
                )
    return {tile: tuple(suitors[tile]) for tile in sorted(suitors)}
