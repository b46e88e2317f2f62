"""Writes docs/reference/ from the bot's commands, the command line, `/rules` and the schema of a ruleset."""

from pathlib import Path

from hegemon_engine.ruleset.loading import load_ruleset, ruleset_names
from scripts.reference.commands import command_line, slash_commands
from scripts.reference.keys import ruleset_keys
from scripts.reference.rules import rulebook

COMMAND = ".venv/bin/python -m scripts.reference"
FOLDER = Path(__file__).resolve().parents[2] / "docs/reference"


def pages() -> dict[str, str]:
    """The text of each, by the name of its file."""
    rulesets = {name: load_ruleset(name) for name in ruleset_names()}
    written = {
        "slash-commands": slash_commands(),
        "command-line": command_line(),
        "ruleset-keys": ruleset_keys(rulesets.values()),
        **{name: rulebook(rules) for name, rules in rulesets.items()},
    }
    note = f"<!-- Written by `{COMMAND}`. Change its source, and run that again. -->"
    return {f"{name}.md": "\n\n".join([note, *filter(None, blocks)]) + "\n" for name, blocks in written.items()}
