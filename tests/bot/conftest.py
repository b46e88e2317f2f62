import pytest

from hegemon_bot.campaigns.workers.pool import Workers
from hegemon_bot.storage.addresses import read_url
from tests.support.bot import Host, ManualClock
from tests.support.postgres import KINDS, running_cluster
from tests.support.shortcuts import compiling_once
from tests.support.table import open_table


@pytest.fixture(scope="session")
def workers():
    """Shared, because a worker takes most of a second to start."""
    with Workers(2) as workers:
        yield workers


@pytest.fixture(scope="session", autouse=True)
def _compiled_statements():
    with compiling_once():
        yield


@pytest.fixture(scope="session")
def cluster():
    return running_cluster()


@pytest.fixture
async def postgres(cluster):
    """The name of a database with its tables made."""
    async with cluster.database() as name:
        yield name


@pytest.fixture(params=KINDS)
def address(request, tmp_path):
    """A SQLite file, and for a test that is `on_both` PostgreSQL too."""
    if request.param == "sqlite":
        return tmp_path / "hegemon.db"
    return read_url(request.getfixturevalue("cluster").url(request.getfixturevalue("postgres")))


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
