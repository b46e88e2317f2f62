"""Who has missed a turn, who plays in their place, and what a new turn does to the seats."""

from dataclasses import replace

from hegemon_bot.campaigns import edicts
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.campaigns.seats import vacancies
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage import campaigns, games, seats
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import MOST_MISSES, Follower, Place, Seat
from hegemon_engine.ai.caretaker import StandIn
from hegemon_engine.model.base import NOBODY, NationId
from hegemon_engine.model.edicts import Admit


def stand_ins(sealed: Campaign) -> dict[NationId, StandIn]:
    """A turn that is called early leaves each nation in the hands that it was in."""
    ran_out = sealed.overdue or sealed.graces
    return {
        seat.nation: StandIn(sealed.skill if seat.with_rival else None)
        for seat in sealed.seats
        if not (seat.present or seat.fallen or sealed.solo) and (ran_out or seat.missed or seat.away)
    }


async def count_misses(change: Change, sealed: Campaign) -> None:
    """By the seats as they were sealed, which is how the turn was played."""
    covered = stand_ins(sealed)
    for seat in sealed.seats:
        if (stood_in := seat.nation in covered) or seat.stood_in or seat.missed:
            missed = seat.missed + (sealed.overdue and not seat.away and not seat.excused) if stood_in else 0
            counted = {"missed": missed, "stood_in": stood_in, "rival_played": seat.with_rival}
            await campaigns.change_seat(change.connection, sealed.id, seat.nation, **counted)
    await change.reload()


async def forgive(change: Change, turns: int) -> None:
    """The last turns are being undone, and with them whatever was missed in them."""
    for seat in change.campaign.seats:
        if seat.missed:
            left = max(0, seat.missed - turns)
            undone = {"missed": left, "stood_in": left > 0, "rival_played": left > MOST_MISSES}
            await campaigns.change_seat(change.connection, change.campaign.id, seat.nation, **undone)
    await change.reload()


async def is_abandoned(change: Change) -> bool:
    """As a turn ends. The fallen miss no turns, so they are gone once they have stopped looking."""
    campaign = change.campaign
    left = [seat for seat in campaign.seats if not seat.away and seat.missed < MOST_MISSES]
    if campaign.solo or campaign.following(Place.FOUNDER) or not all(seat.fallen for seat in left):
        return False
    line = await games.lineage(change.connection, campaign.id, campaign.revision)
    return all(sum(revision > seat.seen for revision in line) >= MOST_MISSES for seat in left)


async def found(change: Change, founder: Follower) -> None:
    """The next turn to resolve makes their nation."""
    ticket = await edicts.decree(change, Admit(founder.civilization, founder.biome, founder.name))
    await vacancies.make_room(change, founder.user_id)
    founder = replace(founder, place=Place.FOUNDER, nation=NOBODY, ticket=ticket)
    await seats.follow(change.connection, change.campaign.id, founder)
    await change.reload()


async def begin_turn(change: Change, outcome: jobs.Outcome) -> None:
    """Squares the seats with the world, after a rollback too."""
    if change.campaign.solo:
        return
    await _seat_founders(change, outcome)
    await _undo_foundings(change)
    campaign = change.campaign
    await seats.square_insiders(change.connection, campaign.id, campaign.nations, outcome.fallen)
    for nominee in campaign.following(Place.NOMINEE):
        await seats.unfollow(change.connection, campaign.id, nominee.user_id, Place.NOMINEE)
    for nation in campaign.offered:
        taken_back = (seat := campaign.seat_at(nation)) and not seat.with_rival
        if outcome.over or taken_back or nation in outcome.fallen or nation > campaign.nations:
            await vacancies.withdraw(change, nation)
    if not outcome.over:
        await vacancies.offer(change, [seat for seat in campaign.seats if seat.with_rival])


async def _seat_founders(change: Change, outcome: jobs.Outcome) -> None:
    """A nation whose founder has left meanwhile is a rival."""
    founders = {each.ticket: each for each in change.campaign.following(Place.FOUNDER)}
    for admitted in outcome.admitted:
        if new := founders.get(admitted.ticket):
            seat = Seat(admitted.nation, new.user_id, new.player, new.civilization, new.biome, new.name)
            await vacancies.sit(change, seat)
            await change.announce(
                f"{new.player} has founded a nation, which is protected until the end of turn {admitted.until}. "
                "/play opens its council.",
                mentions=[new.user_id],
            )
    for refusal in outcome.turned_away:
        if new := founders.get(refusal.ticket):
            await seats.unfollow(change.connection, change.campaign.id, new.user_id, Place.FOUNDER)
            await change.reload()
            await change.announce(
                f"{new.player} could not found a nation. {refusal.reason} /campaign join shows the other ways in.",
                mentions=[new.user_id],
            )


async def _undo_foundings(change: Change) -> None:
    for seat in change.campaign.seats:
        if seat.nation > change.campaign.nations:
            await vacancies.unseat(change, seat)
            wishes = Follower(seat.user_id, seat.player, Place.FOUNDER, change.now, name=seat.name)
            await found(change, replace(wishes, civilization=seat.civilization, biome=seat.biome))
            await change.announce(f"{seat.player}’s nation is not founded yet, and will be when this turn resolves.")
