"""Edicts wait here for the turn that carries them out. Each has a ticket, which is never given out twice."""

from collections.abc import Collection

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from hegemon_bot.campaigns.ledger import Change
from hegemon_bot.storage import edicts
from hegemon_engine.model.edicts import Admit, Edict, Retitle
from hegemon_engine.saves.encoding import pack, unpack


async def decree(change: Change, edict: Edict) -> int:
    """Returns its ticket. Views show a shelter or a new name at once.

    One that is decreed while a turn is being resolved waits for the next.
    """
    if isinstance(edict, Retitle):
        await _supersede(change, edict)
    return await edicts.add(change.connection, change.campaign.id, pack((edict,)))


async def pending(connection: AsyncConnection, campaign_id: int) -> dict[int, Edict]:
    """By ticket, oldest first. A `Retitle` stays pending, so its old name returns by no rollback and no order."""
    stored = await edicts.of_campaign(connection, campaign_id)
    found = {ticket: unpack(data, tuple[Edict])[0] for ticket, data in stored.items()}
    return {ticket: replace(each, ticket=ticket) if isinstance(each, Admit) else each for ticket, each in found.items()}


async def withdraw(change: Change, ticket: int) -> bool:
    """Whether it was still pending. A turn that is already being resolved carries it out all the same."""
    return bool(await edicts.drop(change.connection, change.campaign.id, [ticket]))


async def discharge(change: Change, tickets: Collection[int]) -> None:
    """Drops the edicts that a turn has carried out."""
    if tickets:
        await edicts.drop(change.connection, change.campaign.id, tickets)


async def _supersede(change: Change, new: Retitle) -> None:
    """Every name that the nation or city was stripped of now leads to the newest, which may be one of them."""
    for ticket, old in (await pending(change.connection, change.campaign.id)).items():
        if isinstance(old, Retitle) and (old.nation, old.city) == (new.nation, new.city):
            await withdraw(change, ticket)
            if old.old not in (new.old, new.name):
                await edicts.add(change.connection, change.campaign.id, pack((replace(old, name=new.name),)))
