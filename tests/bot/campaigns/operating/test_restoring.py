"""What happened after a backup, and must not be undone or mistaken when it is restored."""

import contextlib

import pytest

from hegemon_bot.campaigns.errors import TurnPassedError
from hegemon_bot.campaigns.operating.auto_backups import AutoBackups
from hegemon_bot.campaigns.operating.restoring import restore
from hegemon_bot.settings import Settings
from hegemon_bot.storage import deletions, erasure
from hegemon_bot.storage.addresses import PostgresAddress, read_url
from hegemon_bot.storage.backups import Store, back_up
from tests.support.postgres import on_both, running_cluster


@pytest.fixture
async def put_back(club, tmp_path):
    """Restores `copy` and starts the club on it. PostgreSQL's goes into a new database."""

    async def put_back(*, lost=False):
        await club.stop()
        if isinstance(club.address, PostgresAddress):
            club.address = read_url(cluster.url(await stack.enter_async_context(cluster.database("template0"))))
        elif lost:
            club.address.unlink()
        restored = await restore(tmp_path / "copy", club.address, Store(club.address, tmp_path / "kept"), club.clock)
        await club.start()
        return restored

    cluster = running_cluster() if isinstance(club.address, PostgresAddress) else None
    async with contextlib.AsyncExitStack() as stack:
        yield put_back
        await club.stop()


async def everybody(club):
    async with club.ledger.database.read() as connection:
        return await erasure.everybody(connection)


@pytest.mark.parametrize("lost", [False, True], ids=["replaced", "lost"])
async def test_whoever_deleted_their_data_after_the_backup_stays_deleted(club, put_back, tmp_path, lost):
    campaign = await club.begin(2, nations=2)
    await club.privacy.forget(club.cleo.id)
    await club.notifier.prefer(club.cleo.id, reports=True)
    await back_up(club.address, tmp_path / "copy")
    async with contextlib.AsyncExitStack() as stack:
        if lost or isinstance(club.address, PostgresAddress):
            auto_backups = AutoBackups(club.address, Settings(backup_dir=tmp_path / "kept"))
            await stack.enter_async_context(auto_backups.filing(club.ledger.database))
        await club.privacy.forget(club.ben.id)
    assert (await put_back(lost=lost)).forgotten == 1
    assert await everybody(club) == {club.ana.id, club.cleo.id}
    assert [seat.player for seat in (await club.settled(campaign)).seats] == ["Ana"]
    assert not any("Ben" in notice for notice in club.courier.notices)


def test_a_spoilt_line_of_the_file_costs_no_other(tmp_path, clock):
    deletions.file(tmp_path, {"a": clock()})
    with (tmp_path / deletions.FILENAME).open("ab") as file:
        file.write(b"\xff\n\nb never\n")
    deletions.file(tmp_path, {"c": clock()})
    assert deletions.filed_in(tmp_path) == {"a": clock(), "c": clock()}


@on_both
async def test_no_number_that_an_old_button_carries_is_given_again(club, put_back, tmp_path):
    async def play_on():
        await club.pass_deadline(await club.settled(running))
        started = await club.settled(await club.lobby.start(lobby.id, club.ana))
        return await club.settled(running), started, await club.open_lobby(channel=3)

    running, lobby = await club.begin(1, nations=2), await club.open_lobby(1, nations=2, channel=2)
    await back_up(club.address, tmp_path / "copy")
    *lost, lost_lobby = await play_on()
    await put_back()
    running, started, new_lobby = await play_on()
    assert new_lobby.id > lost_lobby.id
    for old, new in zip(lost, (running, started), strict=True):
        assert (new.turn, await club.records.is_replay(new, new.revision)) == (old.turn, False)
        with pytest.raises(TurnPassedError):
            await club.ready(old, club.ana)
    assert await club.ledger.lineage(running) == [1, running.revision]

    await club.rollbacks.ask(running.id, club.ana, running.revision, 1)
    back = await club.settled(running)
    assert (back.turn, back.revision, await club.records.is_replay(back, back.revision)) == (
        1,
        running.revision + 1,
        True,
    )
