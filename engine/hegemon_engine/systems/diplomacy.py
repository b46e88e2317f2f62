"""Treaties: wars are declared, and proposals made and accepted, before anybody marches."""

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import (
    DeclareWar,
    DiplomaticOrder,
    Proposal,
    Propose,
    Relation,
    SenateRefused,
    Stance,
    TreatyProposed,
    TreatySigned,
    WarDeclared,
)
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.systems.context import Turn

Pair = tuple[NationId, NationId]
"""Who acts, and toward whom."""


def settle_treaties(turn: Turn) -> None:
    """Of a nation's orders toward another, the last counts. A declaration cancels all proposals between the two."""
    latest = {
        (nation, order.nation): order
        for nation, orders in sorted(turn.orders.items())
        for order in orders
        if isinstance(order, DiplomaticOrder)
    }
    wars = [pair for pair, order in latest.items() if isinstance(order, DeclareWar) and _senate_allows(turn, *pair)]
    for nation, enemy in wars:
        begins = turn.number if (enemy, nation) in wars else turn.number + 1
        _relate(turn, (nation, enemy), Stance.WAR, begins)
        turn.tell(WarDeclared(nation, enemy, begins, public=True))
    until = turn.number + turn.rules.diplomacy.proposal_turns
    fresh = {
        pair: Proposal(*pair, order.stance, until)
        for pair, order in latest.items()
        if isinstance(order, Propose) and pair not in wars and pair[::-1] not in wars
    }
    _weigh_proposals(turn, fresh)


def _senate_allows(turn: Turn, nation: NationId, enemy: NationId) -> bool:
    names = (turn.world.nations[each].civilization for each in (nation, enemy))
    if refused := turn.dice.happens(turn.bonuses(nation).value(Stat.SENATE) // UNIT, "senate", *names):
        turn.tell(SenateRefused(enemy, to=(nation,)))
    return not refused


def _weigh_proposals(turn: Turn, fresh: dict[Pair, Proposal]) -> None:
    world = turn.world
    offers = {(offer.sender, offer.receiver): offer for offer in world.proposals} | fresh
    world.proposals = tuple(offer for _, offer in sorted(offers.items()) if offer.until > turn.number)
    for pair, offer in sorted(fresh.items()):
        answer = offers.get(pair[::-1])
        if not answer or answer.stance is not offer.stance:
            turn.tell(TreatyProposed(offer, to=pair))
        elif pair[::-1] not in fresh or offer.sender < offer.receiver:
            _relate(turn, pair, offer.stance, turn.number)
            turn.tell(TreatySigned((min(pair), max(pair)), offer.stance, public=True))


def _relate(turn: Turn, pair: Pair, stance: Stance, since: int) -> None:
    """Put a new relation in the place of the old one, and of all proposals between the two."""
    world, nations = turn.world, (min(pair), max(pair))
    relations = {relation.nations: relation for relation in world.relations}
    relations[nations] = Relation(nations, stance, since)
    world.relations = tuple(relation for _, relation in sorted(relations.items()))
    world.proposals = tuple(offer for offer in world.proposals if {offer.sender, offer.receiver} != set(pair))
