"""Files of finished games, one a line, which later runs add to and combine."""

from pathlib import Path

import msgspec

from hegemon_bot.cli.balance.outcomes import Outcome
from hegemon_bot.cli.game_files import check_writable
from hegemon_bot.cli.output import fail


def read_results(path: Path) -> list[Outcome]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}. Name a file that --results wrote.")
    outcomes = []
    for number, line in enumerate(lines, 1):
        try:
            outcomes += [msgspec.json.decode(line, type=Outcome)] if line.strip() else []
        except (msgspec.DecodeError, UnicodeDecodeError):
            fail(f"Line {number} of {path} is not a game that --results wrote. Name another file, or delete that line.")
    return outcomes


def check_results(path: Path) -> None:
    """Before any game is played: the file can be added to, and holds nothing but games."""
    check_writable(path)
    if path.exists():
        read_results(path)
    _append(path, b"")


def add_result(path: Path, outcome: Outcome) -> None:
    _append(path, msgspec.json.encode(outcome) + b"\n")


def _append(path: Path, data: bytes) -> None:
    try:
        with path.open("ab") as file:
            file.write(data)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}. Choose a file in a folder that you can write to.")
