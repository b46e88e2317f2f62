"""The wheel holds all that a checkout does, and plays with no checkout in sight."""

import os
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

PLAY = """
import sys
from pathlib import Path
from hegemon_bot.cli import app
from hegemon_bot.storage.database import upgrade

for command in ("new g --ruleset realms --nations 2", "resolve g", "map g --nation 1 --out map.jpg"):
    assert not app(["game", *command.split()], standalone_mode=False)
upgrade(Path("games.db"))
assert all(Path.cwd() in Path(module.__file__).parents for name, module in sys.modules.items() if "hegemon" in name)
"""


@pytest.fixture(scope="module")
def wheel(pytestconfig, tmp_path_factory):
    (built,) = WheelBuilder(str(pytestconfig.rootpath)).build(
        directory=str(tmp_path_factory.mktemp("wheel")), versions=["standard"]
    )
    with zipfile.ZipFile(built) as archive:
        yield archive


def test_the_wheel_holds_every_file_of_every_package(wheel, pytestconfig):
    wanted = {
        path.relative_to(package.parent).as_posix()
        for package in pytestconfig.rootpath.glob("[a-z]*/hegemon_*")
        for path in package.rglob("*.*")
        if path.is_file() and path.suffix != ".pyc"
    }
    assert {"hegemon_engine/content/realms/land.toml", "hegemon_bot/localtable/page/index.html"} < wanted
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted


def test_the_unpacked_wheel_plays_a_turn_draws_a_map_and_makes_its_database(wheel, tmp_path):
    wheel.extractall(tmp_path)
    # With -S the libraries are found, but not the .pth file that points at the checkout.
    libraries = {"PYTHONPATH": sysconfig.get_path("purelib")}
    subprocess.run([sys.executable, "-S", "-c", PLAY], cwd=tmp_path, env=os.environ | libraries, check=True)
    assert (tmp_path / "map.jpg").read_bytes().startswith(b"\xff\xd8")
    assert b"campaigns" in (tmp_path / "games.db").read_bytes()
