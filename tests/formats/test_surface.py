"""What a release made public stays. `python -m scripts.freeze --surface` records what has been added."""

import json
import re

import pytest
from discord import app_commands

import hegemon_engine
from hegemon_bot.cli import app
from hegemon_engine.mods import sandbox
from tests.support import exports, surface
from tests.support.surface import broken

PROMISED = json.loads(surface.RECORD.read_text(encoding="utf-8"))


def test_every_promise_is_kept():
    assert broken(PROMISED, surface.surface()) == []


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (["int", "needs a", "at least 1", "at most 9"], None),
        (["int", "str", "at most 10"], None),
        (["str", "needs a"], "it has lost: int"),
        (["int", "needs a", "needs b"], "it now needs b"),
        (["int", "at most 8"], "it now at most 8"),
        (["int", "at least 2"], "it now at least 2"),
    ],
)
def test_a_promise_may_be_widened_but_not_narrowed(now, fault):
    promised = {"it": ["int", "needs a", "at least 1", "at most 9"]}
    assert broken(promised, {"it": now, "new": ["needs c"]}) == [fault] * bool(fault)


def test_real_breakages_are_noticed(monkeypatch):
    parts = (exports.python_facts, surface.command_line, surface.slash_commands, surface.mod_interface)
    before = surface.surface(*parts)

    def plan(view: hegemon_engine.View, level: hegemon_engine.Skill, skill: hegemon_engine.Skill): ...

    async def play(interaction, seat: int): ...

    monkeypatch.setattr(hegemon_engine, "plan", plan)
    monkeypatch.setattr(hegemon_engine, "__all__", [name for name in hegemon_engine.__all__ if name != "Refusal"])
    monkeypatch.setattr(app, "registered_commands", app.registered_commands[1:])
    others = [each for each in surface.COMMANDS if each.name != "play"]
    monkeypatch.setattr(surface, "COMMANDS", [*others, app_commands.command(description="Play")(play)])
    monkeypatch.delitem(sandbox.IMPORTS, "roll")

    assert {
        "python has lost: Refusal",
        "python plan() has lost: skill at 1",
        "python plan() now needs level",
        "hegemon play is gone",
        "/play switch: is gone",
        "/play now needs seat",
        "mod hegemon_v1 roll is gone",
    } <= set(broken(before, surface.surface(*parts)))


def test_the_manual_names_every_export_and_nothing_that_is_not_there():
    assert [name for name in hegemon_engine.__all__ if not re.search(rf"`{name}[`(]", exports.MANUAL)] == []
    found = surface.surface(exports.python_facts)
    listed = [
        f"python {name}.{attribute}" for name, attributes in exports.VALUES.items() for attribute, _ in attributes
    ]
    assert [each for each in listed if each not in found and f"{each}()" not in found] == []
