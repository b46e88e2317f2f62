"""Puts a backup back, and readies its campaigns for a world that has moved on since."""

import secrets
import sqlite3
from pathlib import Path
from typing import NamedTuple

from hegemon_bot.campaigns.clock import Alarm, Clock, system_clock
from hegemon_bot.campaigns.ledger import Change, Ledger
from hegemon_bot.campaigns.privacy import forgetting
from hegemon_bot.campaigns.schedules.deadlines import next_deadline
from hegemon_bot.storage import after_restore, backups, campaigns, deletions, erasure, postgres_copies, sqlite_copies
from hegemon_bot.storage.addresses import Address, PostgresAddress
from hegemon_bot.storage.backups import Occasion, Store, explained, staging
from hegemon_bot.storage.database import StorageError, open_database, revisions
from hegemon_bot.storage.deletions import Deletions
from hegemon_bot.storage.rows.campaigns import Phase

TRY_ANOTHER = "Nothing was changed: try another backup."
LEAPS = range(10_000, 90_000)
"""How many numbers are skipped. It is drawn, because the same backup may be restored twice."""


Records = list[Deletions | None]
"""What each place that was looked in says of deletions."""


class Restored(NamedTuple):
    campaigns: int
    """How many are under way."""
    forgotten: int
    """How many people had deleted their data since the backup, and are deleted again."""
    informed: bool
    """Whether any record of deletions was found. Without one, some people may be back."""
    kept: Path | None = None
    """What was replaced."""


async def restore(copy: Path, address: Address, store: Store, clock: Clock = system_clock) -> Restored:
    """For a command, since it blocks. The copy stays as it is. Raises `StorageError`."""
    _require_kind(copy, address)
    with explained(f"{deletions.FILENAME} cannot be read", "Nothing was changed: check who may read it."):
        asked = [deletions.filed_in(each) for each in (store.folder, copy.parent)]
    if isinstance(address, PostgresAddress):
        if not (revision := await postgres_copies.revision_in(address, copy)):
            raise StorageError(f"{copy} holds no tables of Hegemon's. {TRY_ANOTHER}")
        if revision not in revisions():
            raise StorageError(f"{copy} was written by a newer version of Hegemon. Upgrade Hegemon to open it.")
        await postgres_copies.load(address, copy)
        return await _catch_up(address, asked, clock)
    with explained(f"{address} could not be restored"):
        return await _restore_file(copy, address, store, asked, clock)


def _require_kind(copy: Path, address: Address) -> None:
    with explained(f"{copy} cannot be read", TRY_ANOTHER):
        if isinstance(address, Path) and address.exists() and copy.samefile(address):
            raise StorageError(f"{copy} is the database itself. Name a backup of it.")
        with copy.open("rb") as file:
            header = file.read(len(sqlite_copies.HEADER))
    if not header.startswith((sqlite_copies.HEADER, postgres_copies.HEADER)):
        raise StorageError(f"{copy} is not a backup of Hegemon's. {TRY_ANOTHER}")
    if header.startswith(postgres_copies.HEADER) != isinstance(address, PostgresAddress):
        kind = "PostgreSQL" if isinstance(address, Path) else "SQLite"
        raise StorageError(f"{copy} is a {kind} backup. Point DATABASE_URL at a {kind} database to restore it.")


async def _restore_file(copy: Path, path: Path, store: Store, asked: Records, clock: Clock) -> Restored:
    """All the work is done on a second copy, which takes the database's place last."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with sqlite_copies.held_alone(path) as held, staging(path) as staged:
        with explained(f"{copy} cannot be restored", TRY_ANOTHER):
            await backups.copy_sqlite(copy, staged)
        try:
            restored = await _catch_up(staged, [*asked, deletions.salvaged(held) if held else None], clock)
        except StorageError as error:
            raise StorageError(str(error).replace(str(staged), str(copy))) from error
        kept = store.place_for(Occasion.RESTORE, clock())
        if held and _keep(held, kept):
            sqlite_copies.overwrite(held, staged)
        else:
            if held:
                held.close()
            sqlite_copies.swap(path, staged, kept)
    return restored._replace(kept=kept if kept.exists() else None)


def _keep(held: sqlite3.Connection, kept: Path) -> bool:
    """False if it is too damaged to be copied."""
    with staging(kept) as staged:
        try:
            held.execute("VACUUM INTO ?", [str(staged)])
        except sqlite3.DatabaseError as error:
            if sqlite_copies.is_damage(error):
                return False
            raise
        backups.settle(staged, kept)
    return True


async def _catch_up(address: Address, asked: Records, clock: Clock) -> Restored:
    async with open_database(address) as database:
        ledger = Ledger(database, clock, Alarm(clock))
        async with database.write() as connection:
            await after_restore.doubt_the_post(connection)
            await after_restore.skip_numbers(connection, secrets.choice(LEAPS))
            under_way = await after_restore.under_way(connection)
        forgotten = await _forget_again(ledger, deletions.merged(*asked))
        for campaign_id in under_way:
            async with ledger.changing(campaign_id) as change:
                await _reopen(change)
    return Restored(len(under_way), forgotten, any(each is not None for each in asked))


async def _forget_again(ledger: Ledger, asked: Deletions) -> int:
    """Whoever deleted their data before the backup, and came back, keeps what they have made since."""
    async with ledger.database.read() as connection:
        done, stored = await deletions.noted(connection), await erasure.everybody(connection)
    later = {digest: at for digest, at in asked.items() if digest not in done or done[digest] < at}
    revived = [each for each in stored if deletions.digest_of(each) in later]
    for user_id in revived:
        await forgetting.forget(ledger, user_id, later[deletions.digest_of(user_id)])
    async with ledger.database.write() as connection:
        await deletions.note(connection, later)
    return len(revived)


async def _reopen(change: Change) -> None:
    """A turn that was sealed is opened again, since its gazette may be in the channel. Nobody can miss it."""
    campaign = change.campaign
    for seat in campaign.seats:
        await campaigns.change_seat(change.connection, campaign.id, seat.nation, ready=False)
    fresh = next_deadline(campaign, change.now) if campaign.phase is Phase.RUNNING else None
    deadline = max(filter(None, (fresh, campaign.deadline)), default=None)
    await change.update(lease=None, lease_until=None, overdue=False, deadline=deadline, graces=1)
    await change.announce(
        f"The bot was restored from a backup, and {campaign.name} stands at turn {campaign.turn}. Whatever was done "
        "after the backup is lost, so please open a new council with /play and look over your orders."
    )
