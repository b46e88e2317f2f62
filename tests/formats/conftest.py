"""How the tests here reach the bot. This file may follow the code and its wording, so that they need not."""

import json
import lzma
import shlex
from datetime import datetime
from functools import cache
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.cli import app
from hegemon_engine import SavedGame, unpack
from tests.support.bot import Host, ManualClock
from tests.support.table import open_table

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json.xz"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: f"format {folder.name}")
def folder(request):
    return request.param


@pytest.fixture
def expected(folder):
    """What the release that made the folder found in it."""
    return _expected(folder)


@cache
def _expected(folder):
    return json.loads(lzma.decompress((folder / "expected.json.xz").read_bytes()))


@pytest.fixture
def hegemon(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and gives what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///hegemon.db")

    def run(line, *paths):
        result = CliRunner().invoke(app, [*shlex.split(line), *map(str, paths)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
def database(folder, tmp_path):
    (path := tmp_path / "stored.db").write_bytes(lzma.decompress((folder / "hegemon.db.xz").read_bytes()))
    return path


@pytest.fixture(scope="session")
def workers():
    with Workers(1) as workers:
        yield workers


@pytest.fixture
async def bot(database, expected, workers):
    """Started on the database, at the moment when the release that made it was stopped."""
    clock = ManualClock(datetime.fromisoformat(expected["database"]["now"]))
    async with (
        open_table(clock=clock, requests_per_second=10_000) as table,
        Host(table, clock, workers, database) as host,
    ):
        yield Bot(host)


class Bot:
    """What people do there by pressing buttons, whose words are no promise."""

    def __init__(self, host):
        self._host, self.table = host, host.table

    def person(self, name, channel="general"):
        player = self.table.user(name)
        return player.at(self.table.channel(channel) if channel else player.dms)

    async def press_old(self, player, custom_id):
        """A button of a message that the earlier release posted."""
        return await player.forge(player.say("An old message"), custom_id)

    async def pass_deadline(self, player):
        await self._host.pass_deadline(player.channel)

    async def export(self, player):
        """A campaign's file, for somebody who needs nobody's vote."""
        asked = await player.command("host export")
        return _game(asked if asked.files else await player.press(asked, "Export"))

    async def letters(self, player, nation):
        return await player.press(await player.command("diplomacy show", nation=nation), "Letters")

    async def export_solo(self, player):
        return _game(await player.press(await player.command("play", switch=True), "Export"))

    async def finish_battles(self, player):
        council = await player.command("play")
        while "Finish…" in council.buttons:
            council = await player.press(await player.press(council, "Finish…"), "At random")

    async def load_only_save(self, player):
        """Returns the list that it was chosen from."""
        saves = await player.press(await player.command("play", switch=True), "Saves")
        await player.press(await player.press(saves, "Load"), "Load turn")
        return saves


def _game(reply):
    return unpack(reply.files[0].data, SavedGame)
