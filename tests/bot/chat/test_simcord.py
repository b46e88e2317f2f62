"""The main flows once more, against a Discord that others wrote."""

import discord
import pytest
from discord import ui

from hegemon_bot.campaigns.errors import CampaignError
from tests.support.simulated import items_of, simulated, text_of


@pytest.fixture
def simulation(clock, workers, tmp_path, caplog):
    """Entered by the test, because simcord's state belongs to the task that starts it."""
    yield simulated(clock, workers, tmp_path / "hegemon.db")
    assert [each.getMessage() for each in caplog.get_records("call") if each.name.startswith("hegemon")] == []


async def open_lobby(server, host, channel):
    form = await host.slash(channel, "campaign new", turns=5, nations=2)
    assert form.modal["title"] == "New campaign"
    filled = {"name": "Spring war", "game": ["month epochs"], "nations": ["2"], "schedule": "daily at 20:00 UTC"}
    assert "is open" in text_of((await host.submit_modal(form, filled)).response)
    return await server.posted(channel, "0 of 2 seats")


async def test_a_solo_game_takes_orders_by_button_command_and_file_and_moves_on(simulation):
    async with simulation as server:
        general, ana = server.guild.create_text_channel("general"), server.member("Ana")
        council = (await ana.slash(general, "solo", nations=2, guided=False)).response
        assert council.ephemeral
        assert [file.filename for file in council.attachments] == ["map.jpg"]
        await ana.click(council, label="Accept all")
        assert "✅" in text_of(council)

        (writing, *_) = await ana.autocomplete(general, "research goal", "technology", "writi")
        assert "Writing" in text_of((await ana.slash(general, "research goal", technology=writing["value"])).response)
        form = await ana.slash(general, "orders write")
        answers = await ana.submit_modal(form, {"file": ("orders.txt", b"research pottery\nresaerch wheel")})
        assert "1 order given" in text_of(answers.response)

        await ana.click(council, label="End turn")
        assert "turn 2 of" in text_of(council)
        assert len(council.attachments) == 1
        assert all(message.flags.ephemeral for message in general.history())


async def test_a_campaign_goes_from_its_form_to_a_gazette_and_back_to_the_council(simulation, clock):
    async with simulation as server:
        general, ana, ben = server.guild.create_text_channel("general"), server.member("Ana"), server.member("Ben")
        lobby = await open_lobby(server, ana, general)
        for player in (ana, ben):
            await player.click(lobby, label="Join")
        await ana.click(await server.posted(general, "2 of 2 seats"), label="Start")
        gazette = await server.posted(general, "Gazette · Turn 1 of 5")

        council = (await ana.click(gazette, label="Council")).response
        assert council.ephemeral
        await ana.click(council, label="Ready")
        assert "You are ready" in text_of(council)
        await ben.slash(general, "play")
        (capital, *_) = await ben.autocomplete(general, "city rename", "city", "")
        assert "✅" in text_of((await ben.slash(general, "city rename", city=capital["value"], name="Benton")).response)
        assert (await server.posted(general, "1 of 2 ready")).id == lobby.id

        clock.set((await server.campaigns.ledger.in_channel(general.id)).deadline)
        gazette = await server.posted(general, "Gazette · Turn 2 of 5")
        assert len(gazette.attachments) == len(items_of(gazette, ui.MediaGallery)) == 1
        assert "turn 2 of 5" in text_of((await ben.click(gazette, label="Council")).response)
        assert "Benton" in text_of((await ben.slash(general, "city list")).response)
        assert [message.id for message in general.pinned_messages()] == [lobby.id]


async def test_a_missing_permission_is_named_and_nothing_is_made(simulation):
    async with simulation as server:
        ana, denied = server.member("Ana"), {server.env.bot.user: discord.PermissionOverwrite(attach_files=False)}
        quiet = server.guild.create_text_channel("quiet", overwrites=denied)
        refused = await ana.slash(quiet, "campaign new")
        assert (refused.modal, refused.ephemeral) == (None, True)
        assert "lacks the Attach Files permission" in text_of(refused.response)
        assert "**Attach Files** is missing" in text_of((await ana.slash(quiet, "host check")).response)
        assert await server.campaigns.ledger.in_server(server.guild.id) == []
        # simcord fails a test on any command that raised, unless the test has looked.
        assert [type(error.__cause__) for error in server.env.errors] == [CampaignError]


async def test_a_campaign_starts_in_a_forum_post_where_only_threads_may_be_written_in(simulation):
    async with simulation as server:
        forum, ana, bot = server.guild.create_forum_channel("games"), server.member("Ana"), server.env.bot
        await server.env.settle()
        await bot.get_channel(forum.id).create_thread(name="war", content="Who is in?")
        (post,) = forum.threads
        await bot.get_channel(forum.id).set_permissions(bot.get_guild(server.guild.id).me, send_messages=False)
        lobby = await open_lobby(server, ana, post)
        await ana.click(lobby, label="Join")
        await ana.click(await server.posted(post, "1 of 2 seats"), label="Start")
        assert len((await server.posted(post, "Gazette · Turn 1 of 5")).attachments) == 1
        assert "can run here" in text_of((await ana.slash(post, "host check")).response)
