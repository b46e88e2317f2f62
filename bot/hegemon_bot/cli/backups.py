"""`hegemon backup` and `hegemon restore`. Each imports what it needs itself, so that the other commands start fast."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from hegemon_bot.cli.output import fail


def backup(
    to: Annotated[str, typer.Argument(help="A file, where an earlier backup is replaced, or a folder.")],
) -> None:
    """Copy the database to a file. It is safe while the bot runs."""
    import asyncio

    from hegemon_bot.settings import DEFAULT_DATABASE, SettingsError, load_settings
    from hegemon_bot.storage.addresses import address_in
    from hegemon_bot.storage.backups import Store, back_up, require_replaceable
    from hegemon_bot.storage.database import StorageError

    try:
        settings = load_settings()
        address = address_in(settings, DEFAULT_DATABASE)
        if isinstance(address, Path) and not address.is_file():
            fail(f"There is no database at {address}. Run this in the bot's folder, or set DATABASE_URL.")
        file = Store(address, settings.backup_dir).place_by_hand(to, datetime.now(UTC))
        require_replaceable(file, address)
        asyncio.run(back_up(address, file))
    except (SettingsError, StorageError) as error:
        fail(str(error))
    print(
        f"{address} is backed up in {file} ({file.stat().st_size / 2**20:,.1f} MiB). It holds every player's secrets."
    )


def restore(file: Annotated[Path, typer.Argument(help="A backup, made by hand or automatically.")]) -> None:
    """Put a backup in the database's place, keeping what it replaces. Stop the bot first."""
    import asyncio

    from hegemon_bot.campaigns.operating import restoring
    from hegemon_bot.settings import DEFAULT_DATABASE, SettingsError, load_settings
    from hegemon_bot.storage.addresses import address_in
    from hegemon_bot.storage.backups import Store
    from hegemon_bot.storage.database import StorageError
    from hegemon_renderer.words.names import counted

    try:
        settings = load_settings()
        address = address_in(settings, DEFAULT_DATABASE)
        restored = asyncio.run(restoring.restore(file, address, Store(address, settings.backup_dir)))
    except (SettingsError, StorageError) as error:
        fail(str(error))
    print(f"{address} is restored from {file}, with {counted(restored.campaigns, 'campaign')} under way.")
    if restored.kept:
        print(f"What it replaced is in {restored.kept}.")
    if not restored.informed:
        print(
            "No deletions.txt was found among the backups. That is as it should be if no player has ever deleted "
            "their data. Otherwise put the file beside the backup and restore again, or ask them to delete it again."
        )
    if restored.forgotten:
        print(
            f"The data of {counted(restored.forgotten, 'player')}, who deleted it after the backup, is deleted again."
        )
