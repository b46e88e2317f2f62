"""Who has missed a turn, and who plays in their place."""

from hegemon_bot.campaigns import jobs
from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.storage import campaigns
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.rows.seats import MOST_MISSES, Seat
from hegemon_engine.ai.caretaker import StandIn
from hegemon_engine.model.base import NationId


def _misses(sealed: Campaign, seat: Seat) -> int:
    """In a row, counting the sealed turn if it ran to its deadline."""
    return 0 if seat.present or seat.fallen or sealed.solo else seat.missed + sealed.overdue


def stand_ins(sealed: Campaign) -> dict[NationId, StandIn]:
    """A turn that is called early leaves each nation in the hands that it was in."""
    absent = (seat for seat in sealed.seats if _misses(sealed, seat))
    return {seat.nation: StandIn(sealed.skill if seat.with_rival else None) for seat in absent}


async def count_misses(change: Change, sealed: Campaign) -> None:
    """By the seats as they were sealed, which is how the turn was played."""
    for seat in sealed.seats:
        if (missed := _misses(sealed, seat)) or seat.missed:
            counted = {"missed": missed, "rival_played": seat.with_rival}
            await campaigns.change_seat(change.connection, sealed.id, seat.nation, **counted)
    await change.reload()


def is_abandoned(campaign: Campaign) -> bool:
    """As a turn ends. The fallen miss no turns, so they are gone once they have stopped looking."""
    return not campaign.solo and all(
        seat.missed >= MOST_MISSES or (seat.fallen and campaign.revision - seat.seen >= MOST_MISSES)
        for seat in campaign.seats
    )


async def begin_turn(change: Change, outcome: jobs.Outcome) -> None:
    """TODO(seats)"""
