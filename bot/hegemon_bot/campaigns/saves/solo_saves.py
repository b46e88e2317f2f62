"""A solo game's saves. Loading one is a rollback that needs no vote, and leaves every save as it is."""

from hegemon_bot.campaigns import guards
from hegemon_bot.campaigns.errors import CampaignError, SealedError
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.saves import rollbacks
from hegemon_bot.storage import games, saves
from hegemon_bot.storage.rows.campaigns import Campaign
from hegemon_bot.storage.saves import Save
from hegemon_engine.model.base import NationId
from hegemon_engine.saves.encoding import pack, unpack

MOST_SAVES = 10
"""For each game, besides its quick save."""
LONGEST_NAME = 40
QUICK = ""


class SoloSaves:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def of_game(self, campaign: Campaign, user_id: int) -> list[Save]:
        """The newest first."""
        _require_own(campaign, user_id)
        async with self._ledger.database.read() as connection:
            return await saves.of_game(connection, campaign.id)

    async def save(self, campaign_id: int, user_id: int, revision: int, name: str) -> None:
        """With the orders given so far. Only the `QUICK` save replaces an earlier one."""
        async with self._ledger.changing(campaign_id) as change:
            campaign, connection = change.campaign, change.connection
            _require_own(campaign, user_id)
            if campaign.in_battle:
                raise CampaignError(
                    "Each strike is final, so a game cannot be saved in a battle. Finish the turn first."
                )
            guards.require_open_turn(campaign, revision)
            named = [each.name.casefold() for each in await saves.of_game(connection, campaign_id) if each.name]
            if name.casefold() in named:
                raise CampaignError(f"There is already a save called {name}. Choose another name, or delete that one.")
            if name != QUICK and len(named) >= MOST_SAVES:
                raise CampaignError(f"A game keeps {MOST_SAVES} named saves. Delete one first, or use the quick save.")
            sheets = pack(await games.all_orders(connection, campaign_id, revision))
            await saves.remove(connection, campaign_id, name)
            await saves.add(
                connection,
                campaign_id,
                name=name,
                revision=revision,
                turn=campaign.turn,
                saved_at=change.now,
                sheets=sheets,
            )

    async def load(self, campaign_id: int, user_id: int, revision: int, save_id: int) -> Save:
        """Even once the game is over, which it then no longer is."""
        async with self._ledger.changing(campaign_id) as change:
            save = await _found(change, user_id, save_id)
            guards.require_revision(change.campaign, revision)
            if change.campaign.sealed:
                raise SealedError(change.campaign.turn)
            await saves.drop_ending(change.connection, campaign_id)
            await rollbacks.reopen(change, save.revision)
            for nation, sheet in unpack(save.sheets, dict[NationId, bytes]).items():
                key = games.OrdersKey(campaign_id, change.campaign.revision, nation)
                await games.put_orders(change.connection, key, sheet)
        return save

    async def delete(self, campaign_id: int, user_id: int, save_id: int) -> Save:
        async with self._ledger.changing(campaign_id) as change:
            save = await _found(change, user_id, save_id)
            await saves.remove(change.connection, campaign_id, save.name)
        return save


def among(kept: list[Save], save_id: int) -> Save:
    if save := next((each for each in kept if each.id == save_id), None):
        return save
    raise CampaignError("That save has been deleted or replaced. Saves, on the Games page, lists those that are left.")


async def _found(change: Change, user_id: int, save_id: int) -> Save:
    _require_own(change.campaign, user_id)
    return among(await saves.of_game(change.connection, change.campaign.id), save_id)


def _require_own(campaign: Campaign, user_id: int) -> None:
    guards.require_seat(campaign, user_id)
    if not campaign.solo:
        raise CampaignError("Only a solo game has saves. A campaign's host has /host rollback and /host export.")
