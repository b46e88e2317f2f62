import pytest

from hegemon_bot.campaigns.workers import Workers
from tests.support.bot import Host, ManualClock
from tests.support.table import open_table


@pytest.fixture(scope="session")
def workers():
    """Shared, because a worker takes most of a second to start."""
    with Workers(2) as workers:
        yield workers


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
async def table(clock):
    async with open_table(clock=clock, requests_per_second=10_000) as table:
        yield table


@pytest.fixture
async def host(table, clock, workers, tmp_path):
    async with Host(table, clock, workers, tmp_path / "hegemon.db") as host:
        yield host
