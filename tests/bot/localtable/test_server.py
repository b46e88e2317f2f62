import aiohttp
import discord
import pytest
from yarl import URL

from hegemon_bot.localtable import LocalTable, TableError, archive
from tests.support.table import open_table
from tests.support.toybot import council, picture, toy_bot


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as session:
        yield session


async def test_a_busy_port_is_explained(table):
    port = URL(table.page_url).port
    with pytest.raises(TableError, match=f"Port {port} is already in use"):
        async with LocalTable(port=port):
            pass


async def test_an_unusable_state_directory_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TableError, match="cannot be kept"):
        async with LocalTable(state_dir=tmp_path / "file"):
            pass


@pytest.mark.parametrize("path", ["", "app.js", "api/v10/users/@me", "gateway", "chat"])
@pytest.mark.parametrize("header", [{"Host": "example.invalid"}, {"Origin": "http://example.invalid"}])
async def test_another_host_or_origin_is_turned_away(table, session, path, header):
    async with session.get(table.page_url + path, headers=header) as response:
        assert response.status == 403


async def test_the_chat_socket_opens_for_its_own_origin_only(table, session):
    for origin in (None, "null", "http://example.invalid"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await session.ws_connect(table.page_url + "chat", origin=origin)
    async with session.ws_connect(table.page_url + "chat", origin=table.page_url.rstrip("/")) as socket:
        assert (await socket.receive_json())["room"]["me"]["name"] == "Player 1"


async def test_the_page_may_load_nothing_from_elsewhere(table, session):
    async with session.get(table.page_url) as response:
        assert response.status == 200
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


async def test_an_uploaded_page_is_served_as_plain_bytes(general, session):
    sent = await general.send(file=discord.File(__file__, "page.html"))
    async with session.get(sent.attachments[0].url) as response:
        assert response.content_type == "application/octet-stream"


async def test_players_and_public_messages_outlive_a_restart(tmp_path):
    async with open_table(state_dir=tmp_path) as table, toy_bot(table) as bot:
        ana = table.user("Ana")
        await ana.command("play")
        await (await bot.fetch_user(ana.id)).send("Your report")
        await bot.get_channel(table.general.id).send(view=council("Turn 1"), file=picture())
        [before] = table.messages()
    async with open_table(state_dir=tmp_path) as table, toy_bot(table):
        assert [(player.id, player.name) for player in table.directory.players] == [(ana.id, "Ana")]
        ana = table.user("Ana")
        [after] = ana.sees()
        assert after.message == before.message
        assert [each.text for each in table.messages(ana.dms)] == ["Your report"]
        assert "Turn 2" in (await ana.press(after, "End turn")).text


async def test_only_pinned_and_the_newest_messages_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_MESSAGES", 3)
    async with open_table(state_dir=tmp_path) as table, toy_bot(table) as bot:
        general = bot.get_channel(table.general.id)
        await (await general.send("Status")).pin()
        for number in range(5):
            await general.send(str(number))
    async with open_table(state_dir=tmp_path) as table:
        assert [each.text for each in table.messages()] == ["Status", "3", "4"]


async def test_a_damaged_file_costs_only_its_own_message(tmp_path, caplog):
    async with open_table(state_dir=tmp_path) as table:
        lost, _ = table.user("Ana").say("Lost"), table.user("Ana").say("Kept")
    (tmp_path / f"message-{lost.id}.kept").write_bytes(b"\xc1")
    async with open_table(state_dir=tmp_path) as table:
        assert [each.text for each in table.messages()] == ["Kept"]
    assert "damaged" in caplog.text


async def test_a_chat_that_a_newer_release_kept_is_refused_untouched(tmp_path):
    (kept := tmp_path / "players.kept").write_bytes(b"HEGEMON\xff")
    with pytest.raises(TableError, match="newer Hegemon"):
        async with open_table(state_dir=tmp_path):
            pass
    assert kept.read_bytes() == b"HEGEMON\xff"
