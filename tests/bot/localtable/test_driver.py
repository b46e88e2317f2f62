"""The checks that guard every other test can themselves fail."""

import asyncio
import contextlib
import json

import discord
import pytest

from tests.support.table import open_table
from tests.support.toybot import toy_bot

SHORT_CONTENT_ONLY = {"properties": {"content": {"maxLength": 5}}}
DESCRIPTION = {
    "paths": {
        "/users/@me": {"get": {}},
        "/oauth2/applications/@me": {"get": {}},
        "/applications/{application_id}/commands": {"put": {}},
        "/channels/{channel_id}/messages": {
            "post": {
                "requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Post"}}}}
            }
        },
    },
    "components": {"schemas": {"Post": {"anyOf": [SHORT_CONTENT_ONLY]}}},
}


async def play_out(scene):
    async with open_table() as table, toy_bot(table) as bot:
        await scene(table, bot, bot.get_channel(table.general.id))


@pytest.fixture
def small_description(tmp_path, monkeypatch):
    (tmp_path / "openapi.json").write_text(json.dumps(DESCRIPTION))
    monkeypatch.setenv("DISCORD_OPENAPI", str(tmp_path / "openapi.json"))


@pytest.mark.usefixtures("small_description")
async def test_a_body_that_breaks_the_openapi_description_fails_the_test():
    await play_out(lambda table, bot, general: general.send("Short"))
    with pytest.raises(AssertionError, match=r"breaks the OpenAPI description: \$.content"):
        await play_out(lambda table, bot, general: general.send("Too long"))


@pytest.mark.usefixtures("small_description")
async def test_a_route_missing_from_the_openapi_description_fails_the_test():
    with pytest.raises(AssertionError, match="no such route"):
        await play_out(lambda table, bot, general: bot.fetch_channel(general.id))


async def test_an_invalid_request_fails_the_test_even_if_the_bot_swallows_the_error():
    async def scene(table, bot, general):
        with contextlib.suppress(discord.HTTPException):
            await general.send("x" * 2001)

    with pytest.raises(AssertionError, match="50035"):
        await play_out(scene)


@pytest.mark.parametrize("defers", [False, True])
async def test_an_interaction_left_without_an_answer_fails_the_test(defers):
    async def scene(table, bot, general):
        waiting = asyncio.create_task(table.user("Ana").command("manual"))
        interaction = await bot.held.get()
        if defers:
            await interaction.response.defer()
        waiting.cancel()

    with pytest.raises(AssertionError, match="Ana's /manual went unanswered"):
        await play_out(scene)


async def test_a_wait_in_vain_says_what_the_channel_holds(table, ana):
    ana.say("Nothing new")
    table.patience = 0
    with pytest.raises(AssertionError, match="Nothing new"):
        await table.wait_for_message(containing="Gazette")
