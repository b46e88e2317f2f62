"""The slash commands as Discord is sent them, and the command line as `--help` tells it."""

import re
from collections.abc import Iterator
from typing import Any

import typer
from discord import AppCommandOptionType, app_commands

from hegemon_bot.chat.app import COMMANDS
from hegemon_bot.cli import app
from hegemon_engine.core.numbers import listing
from scripts.reference.markdown import Blocks, contents, escape, table


def slash_commands() -> Blocks:
    groups = [each for each in COMMANDS if isinstance(each, app_commands.Group)]
    yield "# Slash commands"
    yield (
        "An option in brackets may be left out. Cities, armies, nations and the like are suggested as you type.\n"
        "[Playing](../playing.md) shows the way round a turn, which needs no command but `/play`."
    )
    yield contents(["Single commands", *(f"`/{group.name}`" for group in groups)])
    yield "## Single commands"
    yield _slash_table([each for each in COMMANDS if isinstance(each, app_commands.Command)])
    for group in groups:
        yield f"## `/{group.name}`"
        yield _sentence(group.description) + " Only in a server." * group.guild_only
        commands = [each for each in group.walk_commands() if isinstance(each, app_commands.Command)]
        # Commands join a group as their modules are imported, which is in no fixed order.
        yield _slash_table(sorted(commands, key=lambda each: each.name))


def _slash_table(commands: list[app_commands.Command[Any, ..., Any]]) -> str:
    rows = (
        (f"`/{each.qualified_name}`", _sentence(each.description), "<br>".join(map(_slash_option, each.parameters)))
        for each in commands
    )
    return table(("Command", "Does", "Options"), rows)


def _slash_option(option: app_commands.Parameter) -> str:
    name = option.display_name if option.required else f"[{option.display_name}]"
    return f"`{name}` {_sentence(option.description)}" + (f" *{takes}*" if (takes := _takes(option)) else "")


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return listing((choice.name for choice in option.choices), "or")
    if option.type is AppCommandOptionType.boolean:
        return "True or False"
    if option.type is AppCommandOptionType.integer and option.min_value is not None:
        return f"{option.min_value:,} " + ("or more" if option.max_value is None else f"to {option.max_value:,}")
    return ""


def _sentence(words: str) -> str:
    return escape(words.removesuffix(".")) + "."


def command_line() -> Blocks:
    commands = dict(_leaves(typer.main.get_command(app), "hegemon"))
    yield "# Commands and options of `hegemon`"
    yield "[The command line](../command-line.md) has examples, exit codes and the keys of `--json`."
    yield contents(f"`{name}`" for name in commands)
    for name, command in commands.items():
        context = typer.Context(command, info_name=name)
        yield f"## `{name}`"
        yield escape(" ".join(command.help.split()))
        records = ((each, each.get_help_record(context)) for each in command.params)
        rows = sorted(
            (_parameter(each, *record) for each, record in records if record), key=lambda row: row[0].startswith("`-")
        )
        yield table(("Argument or option", "Is", "Default"), rows)


def _leaves(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    """Typer keeps the classes of its commands private."""
    if not hasattr(command, "commands"):
        yield name, command
    for word, each in getattr(command, "commands", {}).items():
        yield from _leaves(each, f"{name} {word}")


def _parameter(parameter: Any, usage: str, told: str) -> tuple[str, str, str]:
    """From its line of `--help`, as in `--jobs <int range>` and "Games at once.  [default: 2; 1<=x<=256]"."""
    words, _, notes = told.partition("  [")
    flags, _, kind = usage.removesuffix(">").partition(" <")
    if parameter.param_type_name == "argument":
        flags, kind = flags.upper(), ""
    elif "|" in kind:
        words += f" One of {listing(kind.split('|'), 'or')}."
    if span := re.search(r"(\d+)<=x<=(\d+)", notes):
        words += f" From {int(span[1]):,} to {int(span[2]):,}."
    value = " N" if "int" in kind else " PATH" if "path" in kind.lower() else " TEXT" * bool(kind)
    default = found[1] if (found := re.search(r"default: \(?([^;)\]]*)", notes)) else ""
    return f"`{flags}{value}`", escape(words), "required" if parameter.required else escape(default)
