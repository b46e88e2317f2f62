"""Makes the saves and sample files of a format, and says what they hold in terms of the public attributes alone."""

import enum
import shutil
from collections.abc import Mapping
from pathlib import Path

import msgspec

from hegemon_engine import (
    Accepted,
    Entrant,
    Fog,
    Ruleset,
    Setup,
    advise,
    apply_sheet,
    draft_of,
    load_ruleset,
    pack,
    read_mod,
    read_ruleset,
    seeded_game,
    view_for,
    with_map,
    with_mods,
)
from hegemon_engine.model.base import BaseEvent, BaseOrder
from tests.support.exports import VALUES

EXAMPLES = Path(__file__).parents[2] / "examples"
SAMPLES = {
    "ruleset.toml": "rulesets/age-of-heroes.toml",
    "map.txt": "maps/two-rivers.txt",
    "map.png": "maps/archipelago.png",
    "plague.wasm": "mods/plague.wasm",
    "hill.wat": "mods/king-of-the-hill.wat",
}
SHEET = """\
# A sheet as a player might paste it.
1. Rename {city} to “Old Town”
2. Old Town: build 2 settlers then barracks
- focus Old Town: growth
rates tax 40, science 60
study railroad   # and whatever it requires
Army {army}: fortify
offer {nation}: 5 gold for maps
"""


def make_files(folder):
    """Returns what the tests should find in them."""
    for name, example in SAMPLES.items():
        shutil.copyfile(EXAMPLES / example, folder / name)
    plague = read_mod("plague.wasm", (folder / "plague.wasm").read_bytes())
    four = (Entrant("romans"), Entrant(), Entrant(), Entrant())
    games = {
        "epochs": _played(with_mods(load_ruleset("epochs"), [plague]), Setup(four, 30), 14),
        "realms": _played(load_ruleset("realms"), Setup((Entrant(),) * 3, 30, Fog.DARK), 14),
        "conqueror": _played(load_ruleset("conqueror"), Setup((Entrant(),)), 9),
    }
    for name, game in games.items():
        (folder / f"{name}.hegemon").write_bytes(pack(game))
    heroes = read_ruleset("ruleset.toml", (folder / "ruleset.toml").read_bytes())
    drawn = with_map(load_ruleset("realms"), "map.txt", (folder / "map.txt").read_bytes())
    land = seeded_game(drawn, Setup((Entrant(), Entrant())), 1).world
    return {
        "saves": {name: game_facts(game) for name, game in games.items()},
        "sheet": _write_sheet(folder, games["epochs"]),
        "ruleset": {"name": heroes.name, "elephants": heroes.troops["war_elephants"].cost},
        "map": {"width": land.grid.width, "cities": {each.name: each.tile for each in land.cities.values()}},
        "mod": plague.title,
    }


def _played(rules, setup, turns):
    """Nation 1 has taken its advice for the open turn."""
    game = seeded_game(rules, setup, seed=1)
    for _ in range(turns):
        game.play()
    draft = draft_of(view_for(game.world, 1, rules))
    game.give(1, draft_of(draft.view, [order for advice in advise(draft) for order in advice.orders]).orders)
    assert not game.world.victory, f"{rules.name} is over. Play fewer turns."
    return game


def _write_sheet(folder, game):
    view = view_for(game.world, 1, game.rules)
    soldiers = next(army for army in view.armies.values() if not game.rules.troops[army.regiments[0].troop].settles)
    text = SHEET.format(city=view.cities[view.nation.capital].name, army=soldiers.id, nation=view.standings[2].name)
    draft, answers = apply_sheet(draft_of(view), text)
    assert all(isinstance(each, Accepted) for each in answers), [getattr(each, "reason", "") for each in answers]
    (folder / "sheet.txt").write_text(text, encoding="utf-8")
    return facts(draft.orders)


def game_facts(game):
    """Earlier turns give only the kinds of their orders and events, which keeps the record small."""
    found = {name: facts(getattr(game, name)) for name in ("rules", "world", "rivals", "orders")}
    earlier = [
        {
            "turn": record.turn,
            "orders": {nation: [{"kind": each.kind} for each in sheet] for nation, sheet in record.orders.items()},
            "events": [{"kind": each.kind} for each in record.events],
        }
        for record in game.turns[:-1]
    ]
    return found | {"first": {"standings": facts(game.first.standings)}, "turns": earlier + facts(game.turns[-1:])}


def facts(value, *, whole=False):
    """As JSON, with defaults spelled out. All of an order or an event is public, and of the rest what is listed."""
    if isinstance(value, Ruleset):
        costs = {key: {"name": each.name, "cost": each.cost} for key, each in value.troops.items()}
        return {"name": value.name, "troops": costs, "mods": [{"title": each.title} for each in value.mods]}
    if isinstance(value, BaseOrder | BaseEvent) or (whole and isinstance(value, msgspec.Struct)):
        names = [*["kind"] * isinstance(value, BaseOrder | BaseEvent), *value.__struct_fields__]
        return {name: facts(getattr(value, name), whole=True) for name in names}
    if isinstance(value, enum.Enum | str | int | float | None):
        return value
    if isinstance(value, Mapping):
        return {key: facts(part, whole=whole) for key, part in value.items()}
    if isinstance(value, tuple | list | bytes):
        return [facts(part, whole=whole) for part in value]
    names = (name for name, _ in VALUES[type(value).__name__] if not callable(getattr(value, name)))
    return {name: facts(getattr(value, name)) for name in names}
