"""The `hegemon` command."""

import gc
import io
import sys

import typer

from hegemon_bot.cli import backups, battle, bench, game, hosting, load, rules, simulate, transfer

app = typer.Typer(
    help="Play-by-message strategy for Discord. Start with `hegemon play`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    hosting.play,
    hosting.run,
    hosting.doctor,
    backups.backup,
    backups.restore,
    hosting.deadlines,
    transfer.transfer,
    simulate.simulate,
    battle.battle,
    bench.bench,
    load.load_test,
):
    app.command()(command)
app.add_typer(game.app, name="game")
app.add_typer(rules.app, name="rules")


def main() -> None:
    # A turn makes many short-lived objects and hardly any cycles. At Python's own setting, looking for them is slow.
    gc.set_threshold(250_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names come in any script, and a sheet sent to a file must read back the same on every system.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="hegemon")
