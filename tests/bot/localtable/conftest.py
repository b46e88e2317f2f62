import pytest

from tests.support.table import open_table
from tests.support.toybot import toy_bot


@pytest.fixture
async def table():
    async with open_table(starters=["/play", "/city queue add", "/echo"]) as table:
        yield table


@pytest.fixture
async def bot(table):
    async with toy_bot(table) as bot:
        yield bot


@pytest.fixture
def ana(table, bot):
    return table.user("Ana")


@pytest.fixture
def general(table, bot):
    """The main channel, as the bot holds it."""
    return bot.get_channel(table.general.id)
