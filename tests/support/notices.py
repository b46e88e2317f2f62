"""For tests of what the bot sends unasked."""

from datetime import UTC, datetime

from hegemon_bot.campaigns.posts.messenger import LEASE
from hegemon_bot.storage import direct_messages
from hegemon_engine.model.game import Fog
from tests.support.bot import eventually


def at(day, hour, minute=0):
    """In the month in which the tests' clock starts, on the 5th at 07:00."""
    return datetime(2026, 1, day, hour, minute, tzinfo=UTC)


def dms(player):
    return [message.text for message in player.table.messages(player.dms)]


def dm_attempts(player):
    path = f"/channels/{player.dms.id}/messages"
    return sum(each.method == "POST" and each.path.endswith(path) for each in player.table.requests)


async def begin(host, *players, **options):
    """With no rivals, and in dark fog, where gazettes spend no time on a map."""
    await host.start_campaign(*players, **{"nations": len(players), "fog": Fog.DARK} | options)


async def ready(host, player):
    campaign = await host.campaign()
    await host.campaigns.turns.set_ready(campaign.id, player.id, campaign.revision)


async def settle(host, when=None):
    """Moves the clock, and waits until all that is due by then has been tried."""
    now = when or host.clock()
    host.clock.set(now)

    async def done():
        async with host.campaigns.ledger.database.read() as connection:
            if await direct_messages.plans_due(connection, now):
                return False
            waiting = [each for each in await direct_messages.matching(connection) if each.due_at]
        return not any(
            each.due_at <= now or (each.tried_at and each.due_at == each.tried_at + LEASE) for each in waiting
        )

    await eventually(done, "the direct messages to be sent")
    await host.all_posted()
