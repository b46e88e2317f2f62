import asyncio
import contextlib
import json
import os
import re
import signal
import socket
import sys
from pathlib import Path

import aiohttp
import pytest
from typer.testing import CliRunner

from hegemon_bot.cli import app
from hegemon_bot.settings import Settings, SettingsError, load_settings

NAMES = [name.upper() for name in Settings.model_fields]
EXAMPLE = Path(__file__).parents[3] / ".env.example"


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def at_table(table, monkeypatch):
    """A command that goes to Discord goes to the table."""
    monkeypatch.setenv("DISCORD_API_URL", table.api_url)
    monkeypatch.setenv("DISCORD_GATEWAY_URL", table.gateway_url)
    return table


@contextlib.asynccontextmanager
async def hegemon(*arguments, **environment):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    program = (sys.executable, "-c", "from hegemon_bot.cli import main; main()")
    process = await asyncio.create_subprocess_exec(*program, *arguments, env=os.environ | environment, **pipes)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def outcome(process):
    out, error = await process.communicate()
    return process.returncode, out.decode(), error.decode()


async def finish(*arguments, **environment):
    async with hegemon(*arguments, **environment) as process:
        return await outcome(process)


def write_env(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))


async def test_deadlines_prints_instants_in_utc_as_json():
    after = ("--after", "2026-03-28T12:00:00+01:00")
    status, out, _ = await finish("deadlines", "daily at 20:00 Europe/Berlin", *after, "--count", "2", "--json")
    assert (status, json.loads(out)) == (0, ["2026-03-28T19:00:00+00:00", "2026-03-29T18:00:00+00:00"])


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["soon"], "every 12h"),
        (["every 1h", "--after", "Tuesday"], "2026-03-28T12:00:00Z"),
        (["every 1h", "--count", "0"], "from 1 to"),
        (["every 9d", "--after", "9999-12-30"], "years"),
    ],
)
def test_deadlines_refuses_bad_input_in_one_line(arguments, advice):
    done = CliRunner().invoke(app, ["deadlines", *arguments, "--json"], catch_exceptions=False)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert advice in done.stderr


@pytest.mark.parametrize(
    ("token", "cause"), [("", "DISCORD_TOKEN is not set"), ("wrong.t0ken", "refused DISCORD_TOKEN")]
)
@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_a_missing_or_refused_token_is_one_sentence(at_table, command, token, cause):
    status, _, error = await finish(command, DISCORD_TOKEN=token)
    assert (status, error.count("\n")) == (2, 1)
    assert cause in error
    assert "t0ken" not in error


async def test_doctor_prints_an_invite_without_administrator_and_changes_nothing(at_table, tmp_path):
    status, out, error = await finish("doctor", DISCORD_TOKEN=at_table.token)
    assert (status, error) == (0, "")
    assert f"client_id={at_table.directory.bot.id}&scope=bot+applications.commands" in out
    assert not int(re.search(r"permissions=(\d+)", out)[1]) & 8
    assert os.listdir(tmp_path) == []  # noqa: PTH208


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_run_reads_its_env_file_serves_and_stops_cleanly(at_table, stop):
    write_env(f"DISCORD_TOKEN={at_table.token}\nDATABASE_URL=sqlite:///games/mine.db\n")
    async with hegemon("run") as bot:
        assert b"online" in await bot.stdout.readline()
        ana = at_table.user("Ana")
        assert "is open" in (await ana.submit(await ana.command("campaign new"))).text
        bot.send_signal(stop)
        assert await outcome(bot) == (0, "", "")
    assert sorted(os.listdir("games")) == ["mine.db", "mine.db-lock0"]  # noqa: PTH208


async def test_play_needs_no_token_and_keeps_its_games_in_the_users_data_directory(tmp_path):
    async with hegemon("play", "--no-browser", HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path)) as table:
        url = re.search(r"http://127\.0\.0\.1:\d+/", (await table.stdout.readline()).decode())[0]
        async with aiohttp.ClientSession() as session, session.get(url) as response:
            assert response.status == 200
        table.terminate()
        status, out, error = await outcome(table)
    assert (status, error) == (0, "")
    assert re.search(f"{re.escape(str(tmp_path))}.*hegemon.table.db", out)


async def test_play_says_when_its_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        status, _, error = await finish("play", "--no-browser", "--port", port, DATABASE_URL="sqlite:///table.db")
    assert (status, error.count("\n")) == (2, 1)
    assert "already in use" in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=a.b", 'export discord_token = "a.b" # mine', "DISCORD_TOKEN=“Bot a.b”"]
)
def test_an_env_file_is_read_however_it_was_saved(encoding, line):
    write_env(f"{line}\r\nSHARD_COUNT='4'\r\nSHARD_IDS=0, 3\r\nDATABASE_URL=\r\nOTHER=1\r\n", encoding)
    settings = load_settings()
    assert (settings.token(), settings.shard_count, settings.shard_ids) == ("a.b", 4, [0, 3])
    assert "a.b" not in repr(settings)


@pytest.mark.parametrize(("comment", "encoding"), [("🎲", "utf-8"), ("", "utf-8"), ("", "cp1252"), ("🎲", "utf-16")])
def test_a_path_with_accents_is_read_as_written(comment, encoding):
    write_env(f"# My bot {comment}\nDATABASE_URL=sqlite:///Spiele/für uns.db\n", encoding)
    assert load_settings().database_path(Path()) == Path("Spiele/für uns.db")


def test_the_environment_wins_over_the_file(monkeypatch):
    write_env("DISCORD_TOKEN=file\nSHARD_COUNT=2\n")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    monkeypatch.setenv("SHARD_COUNT", "")
    assert (load_settings().token(), load_settings().shard_count) == ("environment", 2)


@pytest.mark.parametrize(
    "line",
    [
        "SHARD_COUNT=many",
        "SHARD_IDS=0",
        "SHARD_IDS=a",
        "DATABASE_URL=mysql://me:hunter2@db/hegemon",
        "DATABASE_URL=sqlite:///:memory:",
        "DISCORD_API_URL=http://127.0.0.1:1",
        "DISCORD_GATEWAY_URL=127.0.0.1:1",
    ],
)
def test_a_bad_setting_is_named_without_repeating_its_value(line):
    write_env(line)
    with pytest.raises(SettingsError, match=line.partition("=")[0]) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


def test_the_example_names_every_setting_with_a_value_that_works():
    example = re.sub(r"(?m)^# (?=[A-Z_]+=)", "", EXAMPLE.read_text(encoding="utf-8"))
    write_env(example)
    assert re.findall(r"(?m)^([A-Z_]+)=", example).count("DISCORD_TOKEN") == 1
    assert load_settings().model_fields_set == Settings.model_fields.keys() - {"discord_token"}
