"""What changes a relation, and what ends with it."""

from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.deals import PactEnded
from hegemon_engine.model.diplomacy import Relation, Stance
from hegemon_engine.systems.context import Turn
from hegemon_engine.world import World

Pair = tuple[NationId, NationId]
"""Who acts, and toward whom."""


def relate(world: World, pair: Pair, stance: Stance, since: int, until: int = 0, aggressor: NationId = NOBODY) -> None:
    """Put a new relation in the place of the old one, and of all proposals between the two."""
    nations, both = (min(pair), max(pair)), set(pair)
    relations = {relation.nations: relation for relation in world.relations}
    relations[nations] = Relation(nations, stance, since, until, aggressor)
    world.relations = tuple(relation for _, relation in sorted(relations.items()))
    world.proposals = tuple(offer for offer in world.proposals if {offer.sender, offer.receiver} != both)


def go_to_war(turn: Turn, pair: Pair, begins: int, aggressor: NationId = NOBODY) -> None:
    """It ends their pacts."""
    world = turn.world
    relate(world, pair, Stance.WAR, begins, aggressor=aggressor)
    for pact in (ended := [pact for pact in world.pacts if {pact.giver, pact.receiver} == set(pair)]):
        turn.tell(PactEnded(pact, broken=False, by_war=True, to=(pact.giver, pact.receiver)))
    world.pacts = tuple(pact for pact in world.pacts if pact not in ended)


def forget(world: World, nation: NationId) -> None:
    """A fallen nation keeps no tie but to its team."""
    team = world.nations[nation].team
    world.relations = tuple(
        each
        for each in world.relations
        if nation not in each.nations or (team and all(world.nations[party].team == team for party in each.nations))
    )
    world.proposals = tuple(offer for offer in world.proposals if nation not in (offer.sender, offer.receiver))
    world.pacts = tuple(pact for pact in world.pacts if nation not in (pact.giver, pact.receiver))
    world.summonses = tuple(call for call in world.summonses if nation not in (call.caller, call.ally, call.enemy))
