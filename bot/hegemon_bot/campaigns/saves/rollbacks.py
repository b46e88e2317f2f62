"""Going back to an earlier turn. Nothing is deleted: a new revision copies the old one, so every old button is dead."""

from hegemon_bot.campaigns import edicts, guards
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.hosting import votes
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.turns import absence
from hegemon_bot.campaigns.turns.lifecycle import open_turn
from hegemon_bot.campaigns.workers import jobs
from hegemon_bot.storage import campaigns, direct_messages, games, records
from hegemon_bot.storage.games import OrdersKey
from hegemon_bot.storage.rows.campaigns import Campaign, Pause, Phase
from hegemon_bot.storage.rows.posts import DirectKind
from hegemon_bot.storage.rows.votes import Vote
from hegemon_engine.model.deals import Decline, Propose
from hegemon_engine.model.edicts import Conclude, Shelter
from hegemon_engine.model.orders import Order
from hegemon_engine.saves.encoding import pack, unpack
from hegemon_engine.saves.record import TurnRecord

MOST_TURNS = 3


class Rollbacks:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def ask(self, campaign_id: int, host: guards.Person, revision: int, turns: int) -> Vote:
        """It is carried at once if nobody need agree."""
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            require_reversible(change.campaign, revision, turns)
            return await _propose(change, host, turns)


def require_reversible(campaign: Campaign, revision: int, turns: int) -> None:
    if campaign.phase is Phase.ENDED:
        raise CampaignError(f"{campaign.name} is over and its dice are public, so it cannot be rolled back.")
    guards.require_open_turn(campaign, revision)
    if campaign.pause is Pause.UNHEARD:
        raise CampaignError("Nobody has seen this turn's gazette yet. /host resume posts it.")
    if campaign.turn == 1:
        raise CampaignError("This is the first turn, so there is nothing to roll back.")
    if not 1 <= turns <= (most := min(MOST_TURNS, campaign.turn - 1)):
        raise CampaignError(f"It can go back no further than turn {campaign.turn - most}. Choose fewer turns.")


async def _propose(change: Change, host: guards.Person, turns: int) -> Vote:
    campaign = change.campaign
    target = (await games.lineage(change.connection, campaign.id, campaign.revision))[-1 - turns]
    if not (await games.turn(change.connection, campaign.id, target)).link:
        raise CampaignError("That turn was imported, and played under older rules, so it cannot be played again.")
    return await votes.propose(change, ROLL_BACK, host, f"go back to turn {campaign.turn - turns}", target)


async def reopen(change: Change, revision: int) -> None:
    """Opens a copy of that revision, with no orders."""
    connection, campaign_id = change.connection, change.campaign.id
    stored = await games.turn(connection, campaign_id, revision)
    summary = unpack(stored.world, jobs.Summary)
    *earlier, _ = await games.lineage(connection, campaign_id, revision)
    await change.update(nations=len(summary.standings))
    await open_turn(change, jobs.summed_up(summary, *stored), follows=max(earlier, default=0))


async def _roll_back(change: Change, vote: Vote) -> None:
    before, connection = change.campaign, change.connection
    undone = [each for each in await games.lineage(connection, before.id, before.revision) if each > vote.detail]
    played = await records.turn_records(connection, before.id, undone)
    last = " The vote to end it has lapsed." * (Conclude() in (await edicts.pending(connection, before.id)).values())
    await change.announce(
        f"{'The players' if vote.ballots else 'The host'} rolled {before.name} back from turn {before.turn} to turn "
        f"{before.turn - len(undone)}. The orders that each player gave in that turn are back and can be changed, but "
        f"offers and answers must be made again.{last}"
    )
    await absence.forgive(change, len(undone))
    await reopen(change, vote.detail)
    # The turn that led here was reported when it was played.
    await direct_messages.remove(connection, campaign_id=before.id, kind=DirectKind.REPORT)
    await _square_edicts(change, [unpack(each, TurnRecord) for each in played])
    await _return_orders(change, vote.detail)


async def _square_edicts(change: Change, undone: list[TurnRecord]) -> None:
    """Whoever took over a rival in an undone turn is sheltered again."""
    campaign = change.campaign
    pending = await edicts.pending(change.connection, campaign.id)
    for ticket, edict in pending.items():
        if isinstance(edict, Conclude) or (isinstance(edict, Shelter) and edict.nation > campaign.nations):
            await edicts.withdraw(change, ticket)
    for edict in dict.fromkeys(edict for record in undone for edict in record.edicts):
        if isinstance(edict, Shelter) and campaign.seat_at(edict.nation) and edict not in pending.values():
            await edicts.decree(change, edict)


async def _return_orders(change: Change, revision: int) -> None:
    """Whoever gave orders has not missed the turn, so theirs stand even if they do not come back to it."""
    campaign, connection = change.campaign, change.connection
    for nation, sheet in (await games.all_orders(connection, campaign.id, revision)).items():
        if campaign.seat_at(nation) and (orders := _without_mail(jobs.orders_in(sheet))):
            await games.put_orders(connection, OrdersKey(campaign.id, campaign.revision, nation), pack(orders))
            await campaigns.change_seat(connection, campaign.id, nation, present=True)
    await change.reload()


def _without_mail(orders: tuple[Order, ...]) -> tuple[Order, ...]:
    """An agreed deal could not be changed. What an offer took the place of goes with it."""
    last = {order.slot: order for order in orders}
    return tuple(
        order for order in orders if not any(isinstance(each, Propose | Decline) for each in (order, last[order.slot]))
    )


ROLL_BACK = votes.motion("rollback", votes.Need.MAJORITY, _roll_back, by_host=True)
