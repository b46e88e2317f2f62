"""Players' settings, the times of their reminders, and the role that a gazette pings."""

from datetime import datetime, tzinfo
from typing import Any

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.duties import Serves
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.ledger import Ledger
from hegemon_bot.campaigns.posts import reminders
from hegemon_bot.campaigns.posts.quiet_hours import read_zone
from hegemon_bot.storage import campaigns, direct_messages, preferences
from hegemon_bot.storage.rows.posts import Preferences


class Notifier:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def attend(self, serves: Serves) -> datetime | None:
        """What it plans, the `Messenger` wakes the clock for."""
        async with self._ledger.database.read() as connection:
            due = await direct_messages.plans_due(connection, self._ledger.clock())
        for campaign_id, guild_id in due:
            if serves(guild_id):
                async with self._ledger.changing(campaign_id) as change:
                    await reminders.plan(change)
        return None

    async def preferences(self, user_id: int) -> Preferences:
        async with self._ledger.database.read() as connection:
            return await preferences.get(connection, user_id)

    async def zone_of(self, user_id: int) -> tzinfo | None:
        """For times that they type without one. None unless they have set another than UTC."""
        zone = (await self.preferences(user_id)).zone
        return None if zone == Preferences().zone else read_zone(zone)

    async def prefer(self, user_id: int, **wishes: Any) -> Preferences:
        """It holds from the present turn on. After any change, direct messages are tried again."""
        async with self._ledger.database.write() as connection:
            changed = await preferences.change(connection, user_id, closed=False, **wishes)
            if changed.quiet_from == changed.quiet_until:
                raise CampaignError("Quiet hours cannot end when they begin. Choose another hour.")
            await direct_messages.release(connection, user_id, self._ledger.clock())
            for campaign in await campaigns.of_user(connection, user_id):
                if campaign.deadline:
                    await direct_messages.drop_plan(connection, campaign.id)
            await self._ledger.database.nudge(connection)
        self._ledger.alarm.ring()
        return changed

    async def note_closed(self, user_id: int) -> None:
        async with self._ledger.database.write(user_id) as connection:
            await preferences.change(connection, user_id, closed=True)

    async def set_role(self, campaign_id: int, host: Person, role_id: int | None, name: str = "") -> None:
        async with self._ledger.changing(campaign_id) as change:
            guards.require_host(change.campaign, host)
            guards.require_unfinished(change.campaign)
            if role_id != change.campaign.role_id:
                await change.update(role_id=role_id)
                await change.announce(
                    f"{host.name} set each gazette to ping the role “{name}”. Ping me, on the card, gives it to you."
                    if role_id
                    else f"{host.name} turned the gazette's ping off."
                )

    async def lose_role(self, campaign_id: int, role_id: int) -> None:
        async with self._ledger.changing(campaign_id) as change:
            if change.campaign.role_id == role_id:
                await change.update(role_id=None)
                await change.announce("The role that the gazette pinged has been deleted. /host role sets another.")
