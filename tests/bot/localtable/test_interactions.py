import asyncio

import discord
import pytest

from tests.support.table import open_table
from tests.support.toybot import toy_bot


@pytest.fixture
async def held(ana, bot):
    """A command that waits for its answer, and the interaction as the bot got it."""
    return asyncio.create_task(ana.command("manual")), await bot.held.get()


async def refusal(table, awaitable):
    with pytest.raises(discord.HTTPException) as caught:
        await awaitable
    assert table.take_problems()
    return caught.value.code


async def test_the_first_follow_up_fills_the_placeholder_and_keeps_its_visibility(held):
    waiting, interaction = held
    await interaction.response.defer()
    assert (await interaction.original_response()).flags.loading
    assert not waiting.done()
    await interaction.followup.send("First", ephemeral=True)
    await interaction.followup.send("Second", ephemeral=True)
    first = await waiting
    second = await first.follow_up()
    assert [(each.text, each.ephemeral) for each in (first, second)] == [("First", False), ("Second", True)]


async def test_the_original_can_be_edited_and_deleted(held):
    waiting, interaction = held
    await interaction.response.send_message("Draft")
    reply = await waiting
    await interaction.edit_original_response(content="Final")
    assert (await reply.edited()).text == "Final"
    await interaction.delete_original_response()
    assert reply.now() is None


async def test_a_press_may_be_answered_by_a_new_message(ana, bot):
    council = await ana.command("play")
    waiting = asyncio.create_task(ana.press(council, "🔍"))
    interaction = await bot.held.get()
    await interaction.response.defer()
    await interaction.followup.send("Closer", ephemeral=True)
    assert (await waiting).text == "Closer"
    assert council.now().text == council.text


async def test_an_ephemeral_message_cannot_be_reached_through_its_channel(ana, general):
    with pytest.raises(discord.NotFound):
        await general.get_partial_message((await ana.command("play")).id).edit(view=None)


async def test_an_interaction_is_answered_once(table, held):
    waiting, interaction = held
    await interaction.response.send_message("Once")
    await waiting
    assert await refusal(table, discord.InteractionResponse(interaction).send_message("Twice")) == 40060


async def test_a_token_lasts_fifteen_minutes(table, held):
    waiting, interaction = held
    await interaction.response.send_message("Now")
    await waiting
    table.advance(minutes=10)
    await interaction.edit_original_response(content="Later")
    table.advance(minutes=6)
    assert await refusal(table, interaction.edit_original_response(content="Too late")) == 50027


async def test_a_follow_up_needs_an_acknowledgement_first(table, held):
    waiting, interaction = held
    assert await refusal(table, interaction.followup.send("Early")) == 10015
    with pytest.raises(AssertionError, match="Unknown Webhook"):
        await waiting


async def test_a_late_answer_is_refused():
    async with open_table(answer_within=0) as table, toy_bot(table) as bot:
        with pytest.raises(AssertionError, match="not acknowledged in time"):
            await table.user("Ana").command("manual")
        interaction = await bot.held.get()
        assert await refusal(table, interaction.response.send_message("Late")) == 10062
