"""How every command prints its result, and its one message when the input is bad."""

import sys
from collections.abc import Iterable
from typing import NoReturn, TypeVar

import msgspec
import typer
from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(2)


def print_json(value: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")
    sys.stdout.buffer.flush()


def progress(steps: Iterable[T], total: int, description: str) -> Iterable[T]:
    """The steps, with a bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        return steps
    return track(steps, description, total, console=Console(stderr=True), transient=True)
