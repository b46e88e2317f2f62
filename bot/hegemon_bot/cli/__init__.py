"""The `hegemon` command."""

import typer

from hegemon_bot.cli import hosting, rules

app = typer.Typer(
    help="Play-by-message strategy for Discord. Start with `hegemon play`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (hosting.play, hosting.run, hosting.doctor, hosting.deadlines):
    app.command()(command)
app.add_typer(rules.app, name="rules")


def main() -> None:
    app(prog_name="hegemon")
