"""Golden games: stored with their ruleset, first world and orders, so only a change to the rules' code can alter them.

`python -m tests.support.golden` makes them for a new `RULES_VERSION`. For one not yet released, add `--again`.
"""

import sys
from pathlib import Path
from random import Random

from hegemon_engine.saves.encoding import pack
from hegemon_engine.turn import RULES_VERSION
from tests.support.games import opening, sheets

FOLDER = Path(__file__).parents[1] / "engine" / "saves" / "golden"
GOLDEN = {
    name: FOLDER / f"{name}.v{RULES_VERSION}.hegemon" for name in ("epochs-dark-stirred-2", "realms-rumour-stirred-4")
}
TURNS = 15


def played(name):
    game, random = opening(name), Random(name)
    while len(game.turns) < TURNS and not game.world.victory:
        for nation, sheet in sheets(game.world, game.rules, random, thorough=True).items():
            game.give(nation, sheet)
        game.play()
    return game


def remake(*, again):
    if not again and any(path.exists() for path in GOLDEN.values()):
        sys.exit(
            f"Version {RULES_VERSION} has its golden games. Raise RULES_VERSION, or if it is unreleased add --again."
        )
    made = {path: pack(played(name)) for name, path in GOLDEN.items()}
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob("*.hegemon"):
        old.unlink()
    for path, data in made.items():
        path.write_bytes(data)


if __name__ == "__main__":
    remake(again="--again" in sys.argv)
