import os

import pytest

from hegemon_bot.storage.addresses import read_url
from tests.support.bot import Host, ManualClock
from tests.support.postgres import KINDS, running_cluster
from tests.support.remembering import RememberingWorkers
from tests.support.shortcuts import compiling_once, sparing_threads
from tests.support.table import open_table


@pytest.fixture(scope="session")
def workers(tmp_path_factory):
    """Shared, because a worker takes most of a second to start."""
    own = tmp_path_factory.getbasetemp()
    (folder := (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "remembered").mkdir(exist_ok=True)
    with RememberingWorkers(2, folder) as workers:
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
    with sparing_threads():
        async with Host(table, clock, workers, tmp_path / "hegemon.db") as host:
            yield host
