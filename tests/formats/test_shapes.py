"""Nothing that is stored changes its form without a new format. docs/compatibility.md says what to do then."""

import ast
import contextlib
import difflib
import importlib
import sqlite3
from collections import Counter
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from msgspec import Struct, defstruct
from sqlalchemy import create_engine

import hegemon_bot
from hegemon_bot.storage.database import revisions, upgrade
from hegemon_bot.storage.tables import metadata
from hegemon_engine.model.base import BaseOrder
from hegemon_engine.saves.upgrades import FORMAT, STEPS, classes_in
from scripts import freeze
from tests.support.shapes import STORED, shapes, stored_forms

HERE = Path(__file__).parent
CLASSES = {each for kind in STORED.values() for each in classes_in(kind)}


def recorded(number):
    return (HERE / str(number) / "shapes.txt").read_text(encoding="utf-8").splitlines()


def test_everything_is_stored_as_this_format_recorded():
    changes = list(difflib.unified_diff(recorded(FORMAT), stored_forms(), n=0, lineterm=""))[2:]
    assert not changes, "\n".join(["A new format is needed: see docs/compatibility.md.", *changes])


def test_a_changed_default_tag_or_order_of_fields_would_show_and_a_name_that_is_not_stored_would_not():
    def form(name, *fields, base=Struct):
        return shapes({"it": defstruct(name, fields, bases=(base,))})

    army, haste = ("army", int, 0), ("haste", int, 1)
    assert form("Place", army, haste) == form("Spot", army, haste)
    assert form("Place", army, haste) != form("Place", army, ("haste", int, 2))
    assert form("Place", army, haste) != form("Place", haste, army)
    assert form("March", army, base=BaseOrder) != form("Move", army, base=BaseOrder)


def test_each_format_has_its_fixtures_and_a_revision_by_which_an_older_release_refuses_the_database():
    assert {each.name for each in HERE.glob("[0-9]*")} == {str(number) for number in range(1, FORMAT + 1)}
    assert len(revisions()) >= FORMAT


def test_a_step_can_tell_each_stored_class_by_its_name():
    names = Counter(each.__name__ for each in CLASSES)
    assert [name for name, count in names.items() if count > 1] == []
    assert {name for step in STEPS for name in step} <= names.keys()


def unpacked_kinds():
    """Each type that the bot's source passes to `unpack`, directly or through a helper that runs it."""
    root = Path(hegemon_bot.__file__).parent
    for path in root.rglob("*.py"):
        if "unpack" not in (source := path.read_text(encoding="utf-8")):
            continue
        name = ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            words = [ast.unparse(each) for each in (call.func, *call.args)]
            if "unpack" in words:
                with contextlib.suppress(NameError):  # A helper's own argument.
                    yield eval(words[words.index("unpack") + 2], vars(importlib.import_module(name)))


def test_whatever_the_bot_unpacks_is_recorded_or_is_an_excerpt_of_what_is():
    read = {each for kind in unpacked_kinds() for each in classes_in(getattr(kind, "whole", kind))}
    measured_unlifted = {"_Outline", "_Turn"}
    assert {each.__name__ for each in read - CLASSES} == measured_unlifted
    assert len(read) > len(CLASSES) / 2


def test_a_released_database_is_upgraded_to_these_tables_and_loses_no_row(database):
    def counts():
        with contextlib.closing(sqlite3.connect(database)) as connection:
            tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            return {name: connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}

    before = counts()
    upgrade(database)
    with create_engine(f"sqlite:///{database}").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert min(before.values()) > 0
    assert counts().items() >= before.items()


def test_a_released_format_is_not_made_again_unasked(monkeypatch):
    monkeypatch.setattr("sys.argv", ["freeze"])
    monkeypatch.setattr(freeze, "record_format", pytest.fail)
    with pytest.raises(SystemExit, match="--again"):
        freeze.main()
