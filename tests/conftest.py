import gc
import os
import shutil
import tempfile

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

MEMORY, ROOM = "/dev/shm", 4 * 2**30

# Imports make many objects and hardly any cycles.
gc.set_threshold(250_000)
# Or each process that imports numpy starts threads, which spin for a while and are never used.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure():
    """Temporary files go to memory if it has room and TMPDIR is not set. Commits to a disk cost twice the CPU."""
    if "TMPDIR" not in os.environ and os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > ROOM:
        os.environ["TMPDIR"] = tempfile.tempdir = MEMORY


def pytest_collection_modifyitems(items):
    """Tests with a time limit of their own are the longest. Begun last, one would leave the other cores idle."""
    items.sort(key=lambda item: item.get_closest_marker("timeout") is None)


def pytest_collection_finish():
    """As the command line does, or the collector would walk thousands of tests and cached games again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything a test may need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("HEGEMON_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skips are not allowed here: {report.longrepr}"
    return report
