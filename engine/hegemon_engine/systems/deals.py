"""Deals are struck whole or not at all, on the stocks with which the turn opened."""

from msgspec.structs import replace

from hegemon_engine.model.base import NationId
from hegemon_engine.model.deals import (
    Deal,
    DealDeclined,
    DealMade,
    DealProposed,
    Grant,
    Pact,
    PactEnded,
    Pledge,
    Proposal,
    Propose,
)
from hegemon_engine.model.diplomacy import Stance, TreatySigned
from hegemon_engine.rules.ambitions import measured
from hegemon_engine.rules.deals import acceptance, term_of
from hegemon_engine.rules.draft import refusal_of
from hegemon_engine.rules.dues import dues_of
from hegemon_engine.rules.mail import Post, correspond
from hegemon_engine.rules.promises import excesses, promises
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.systems.ambitions import discount_gift
from hegemon_engine.systems.context import Turn, Views
from hegemon_engine.systems.fog import chart_of, share_maps
from hegemon_engine.systems.reputation import record_deed
from hegemon_engine.systems.subjects import make_peace_with_rebel, subjugate
from hegemon_engine.systems.transfers import Transfer, pass_cities
from hegemon_engine.systems.treaties import Pair, relate


def pay_dues(turn: Turn) -> None:
    world = turn.world
    for nation in world.players():
        payments, defaults = dues_of(turn.rules, nation, world.pacts)
        for payment in payments:
            turn.send(payment.payer, payment.receiver, payment.goods)
            turn.tell(payment)
        for pact in defaults:
            turn.tell(PactEnded(pact, broken=True, to=(pact.giver, pact.receiver)))
            record_deed(turn, nation.id, "default")
        world.pacts = tuple(pact for pact in world.pacts if pact not in defaults)


def strike_deals(turn: Turn, views: Views, post: Post, void: list[set[NationId]]) -> None:
    """A deal needs the same terms from both sides: in this turn's orders, or from one in an offer that still stands.

    Nothing comes of the offers between the pairs in `void`, whose relation has just changed.
    """
    until = turn.number + turn.rules.diplomacy.proposal_turns
    mail = correspond(turn.opening.proposals, post, until)
    for offer in mail.declined:
        turn.tell(DealDeclined(offer, to=(offer.receiver, offer.sender)))
    standing, agreed = [], []
    for offer in sorted(mail.waiting + mail.agreed, key=lambda each: [*map(turn.banner, (each.sender, each.receiver))]):
        pair = offer.sender, offer.receiver
        if set(pair) in void:
            if pair in post or offer in mail.agreed:
                turn.fail(pair[0], f"Your offer to the {turn.people(pair[1])} came to nothing: events overtook it.")
        elif offer in mail.waiting:
            standing += [offer] if offer.until > turn.number else []
            if pair in post:
                turn.tell(DealProposed(offer, to=pair))
        elif turn.banner(offer.sender) < turn.banner(offer.receiver) and _still_possible(turn, views, offer):
            agreed.append(offer)
    turn.world.proposals = tuple(sorted(standing, key=lambda offer: (offer.sender, offer.receiver)))
    _carry_out(turn, _affordable(turn, views, agreed))


def _sides(deal: Proposal) -> tuple[tuple[NationId, NationId, Pledge], ...]:
    return (deal.sender, deal.receiver, deal.deal.give), (deal.receiver, deal.sender, deal.deal.take)


def _fall_through(turn: Turn, deal: Proposal, faults: dict[NationId, str]) -> None:
    """Only whoever could not keep their side learns why."""
    for nation, other, _ in _sides(deal):
        reason = faults.get(nation, "They could not keep their side of it.")
        turn.fail(nation, f"Your deal with the {turn.people(other)} fell through, and nothing changed hands. {reason}")


def _still_possible(turn: Turn, views: Views, deal: Proposal) -> bool:
    """An offer of an earlier turn is checked again."""
    orders = {deal.sender: Propose(deal.receiver, deal.deal), deal.receiver: acceptance(deal)}
    refusals = {nation: refusal_of(views(nation), order) for nation, order in orders.items()}
    if faults := {nation: refusal.reason for nation, refusal in refusals.items() if refusal}:
        _fall_through(turn, deal, faults)
    return not faults


def _seen_by(nation: NationId, deal: Proposal) -> Deal:
    return deal.deal if nation == deal.sender else deal.deal.mirrored()


def _affordable(turn: Turn, views: Views, deals: list[Proposal]) -> list[Proposal]:
    """If a nation has promised more of something than it can, every deal that promises it fails."""

    def fault(nation: NationId, deal: Proposal) -> str:
        ours = (_seen_by(nation, each) for each in deals if nation in (each.sender, each.receiver))
        beyond = excesses(replace(views(nation), nation=turn.world.nations[nation]), ours)
        reasons = (beyond[what] for what in promises([_seen_by(nation, deal)]) if what in beyond)
        return next((f"Your deals would {reason}." for reason in reasons), "")

    kept = []
    for deal in deals:
        if faults := {nation: reason for nation, _, _ in _sides(deal) if (reason := fault(nation, deal))}:
            _fall_through(turn, deal, faults)
        else:
            kept.append(deal)
    return kept


def _carry_out(turn: Turn, deals: list[Proposal]) -> None:
    sides = [side for deal in deals for side in _sides(deal)]
    for deal in deals:
        turn.tell(DealMade(deal.sender, deal.receiver, deal.deal, to=(deal.sender,)))
        turn.tell(DealMade(deal.receiver, deal.sender, deal.deal.mirrored(), to=(deal.receiver,)))
        if deal.deal.treaty:
            _sign(turn, (deal.sender, deal.receiver), deal.deal.treaty)
    for deal in deals:
        for giver, receiver, pledge in _sides(deal):
            _give(turn, giver, receiver, pledge, turn.number + term_of(turn.rules, deal.deal))
    _cede(turn, [Transfer(tile, to, "cession") for _, to, pledge in sides for tile in pledge.cities])
    subjugate(turn, [(giver, to, pledge.submits) for giver, to, pledge in sides if pledge.submits])


def _cede(turn: Turn, cessions: list[Transfer]) -> None:
    world = turn.world

    def holdings() -> dict[tuple[NationId, Measure], int]:
        return {
            (to, measure): measured(world.nations[to], world.cities_of(to).values(), measure)
            for _, to, _ in cessions
            for measure in (Measure.PEOPLE, Measure.LAND)
        }

    before = holdings()
    pass_cities(turn, cessions)
    for (to, measure), held in holdings().items():
        discount_gift(turn.rules, world.nations[to], measure, held - before[to, measure])


def _sign(turn: Turn, pair: Pair, treaty: Stance) -> None:
    law = turn.rules.deals
    until = max(turn.number + law.cease_fire - 1, turn.shelter(*pair)) if law and treaty is Stance.CEASE_FIRE else 0
    relate(turn.world, pair, treaty, turn.number, until)
    turn.tell(TreatySigned((min(pair), max(pair)), treaty, public=True))
    if treaty is Stance.PEACE:
        make_peace_with_rebel(turn, pair)


def _give(turn: Turn, giver: NationId, receiver: NationId, pledge: Pledge, until: int) -> None:
    world = turn.world
    turn.send(giver, receiver, pledge.goods)
    turn.lessons += [(receiver, key, "deal") for key in pledge.technologies]
    if Grant.MAPS in pledge.grants:
        turn.maps.append((giver, receiver))
    pacts = [
        Pact(giver, receiver, grant, until=None if grant is Grant.EMBASSY else until)
        for grant in pledge.grants
        if grant is not Grant.MAPS
    ]
    renewed = {(pact.giver, pact.receiver, pact.grant) for pact in pacts}
    pacts += [pact for pact in world.pacts if (pact.giver, pact.receiver, pact.grant) not in renewed]
    pacts += [Pact(giver, receiver, gold=pledge.gold_each_turn, until=until)] if pledge.gold_each_turn else []
    world.pacts = tuple(sorted(pacts, key=Pact.place))


def close_pacts(turn: Turn) -> None:
    """Maps change hands, as they were when the turn opened, and pacts run out."""
    world = turn.world
    for giver, receiver in sorted(turn.maps, key=lambda pair: tuple(map(turn.banner, pair))):
        if chart := chart_of(turn.opening, giver, turn.rules):
            share_maps(world, chart, receiver)
    for pact in (ended := [pact for pact in world.pacts if pact.until is not None and pact.until <= turn.number]):
        turn.tell(PactEnded(pact, broken=False, to=(pact.giver, pact.receiver)))
    world.pacts = tuple(pact for pact in world.pacts if pact not in ended)
