"""All that docs/compatibility.md calls public, as facts about named things, and what would break a promise.

A fact may be added but never lost. Three kinds are judged otherwise: one that begins with "needs" may be lost but never
added, "at most N" may rise, and "at least N" may fall.
"""

import inspect
import json
import re
from collections import defaultdict
from enum import EnumType
from pathlib import Path
from types import NoneType
from typing import get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect as kinds
from typer.main import get_command
from typer.testing import CliRunner

from hegemon_bot.chat import routes
from hegemon_bot.chat.app import COMMANDS
from hegemon_bot.cli import app
from hegemon_bot.cli.balance.outcomes import Outcome
from hegemon_bot.cli.balance.summary import Summary
from hegemon_bot.cli.bench.animations import time_animations
from hegemon_bot.cli.bench.growth import time_growth
from hegemon_bot.cli.bench.history import time_history
from hegemon_bot.cli.bench.maps import time_maps
from hegemon_bot.cli.bench.mods import time_mods
from hegemon_bot.cli.bench.orders import time_orders
from hegemon_bot.cli.bench.turns import TurnTimes
from hegemon_bot.cli.bench.worlds import WorldTimes
from hegemon_bot.cli.load.report import Report
from hegemon_bot.settings import Settings
from hegemon_engine import Event, Order, Ruleset, load_ruleset
from hegemon_engine.mods import limits, sandbox
from hegemon_engine.notation.reading import verbs_of
from hegemon_engine.ruleset import map_text
from hegemon_engine.ruleset.loading import ruleset_names, shared_files
from hegemon_engine.ruleset.optional import SYSTEMS
from hegemon_renderer.png_maps import PALETTE
from tests.support.exports import python_facts
from tests.support.shapes import default_of, plain_kinds

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "tests/formats/surface.json"
ASKED = (
    "game view {saves}/epochs.hegemon --nation 1",
    "simulate --nations 2 --turns 2",
    "battle --attacker '100 legion' --defender '100 phalanx' --trials 1",
    "rules show epochs",
    "rules show conqueror",
    "deadlines 'every 2h'",
)
BY_NAME = {"events", "tiles", "stocks", "income", "jobs", "output", "cost", "yields", "kills", "effects"}
"""The JSON objects whose keys come from the game, and not from the command."""

_BOUND = re.compile(r"at (most|least) (\S+)")


def surface(*parts):
    found = defaultdict(list)
    for part in parts or PARTS:
        for name, fact in part():
            found[name] += [fact] * (fact not in found[name])
    return dict(found)


def broken(promised, found):
    """A line for each promise that is no longer kept."""
    faults = []
    for name, facts in promised.items():
        if name not in found:
            faults.append(f"{name} is gone")
            continue
        faults += [f"{name} has lost: {fact}" for fact in facts if _is_lost(fact, found[name])]
        faults += [f"{name} now {fact}" for fact in found[name] if _is_imposed(fact, facts)]
    return faults


def _is_lost(fact, now):
    return fact not in now and not fact.startswith("needs ") and not _BOUND.fullmatch(fact)


def _is_imposed(fact, before):
    if not (bound := _BOUND.fullmatch(fact)):
        return fact.startswith("needs ") and fact not in before
    sign = 1 if bound[1] == "most" else -1
    earlier = (old for each in before if (old := _BOUND.fullmatch(each)) and old[1] == bound[1])
    return not any(sign * float(old[2]) <= sign * float(bound[2]) for old in earlier)


def written(found):
    """As JSON, with a line for each thing."""
    return "{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in found.items()) + "\n}\n"


def _typed(name, kind, *, given):
    """Of a type and all within it. What is `given` by a user has defaults, bounds and needs that matter too."""
    match kind:
        case kinds.UnionType():
            for member in kind.types:
                yield from _typed(name, member, given=given)
        case kinds.StructType() | kinds.DataclassType():
            name += f" {kind.tag}" if getattr(kind, "tag", None) else ""
            yield name, "table"
            yield from (fact for field in kind.fields for fact in _field(name, field, given=given))
        case kinds.DictType():
            yield from _typed(f"{name}.*", kind.value_type, given=given)
        case kinds.CollectionType():
            yield from _typed(f"{name}[]", kind.item_type, given=given)
        case kinds.TupleType() | kinds.NamedTupleType():
            for at, item in enumerate(getattr(kind, "item_types", None) or [each.type for each in kind.fields]):
                yield from _typed(f"{name}[{at}]", item, given=given)
        case _:
            yield from ((name, each) for each in plain_kinds(kind))
    for bound, side in (("ge", "least"), ("min_length", "least"), ("le", "most"), ("max_length", "most")):
        if given and (number := getattr(kind, bound, None)) is not None:
            yield name, f"at {side} {number}"


def _field(name, field, *, given):
    yield from _typed(place := f"{name}.{field.encode_name}", field.type, given=given)
    if given:
        yield (name, f"needs {field.encode_name}") if field.required else (place, f"default {default_of(field)}")


def orders_and_events():
    yield from _typed("order", kinds.type_info(Order), given=True)
    yield from _typed("event", kinds.type_info(Event), given=False)


def command_line(command=None, name="hegemon"):
    command = command or get_command(app)
    yield name, "command"
    places = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        for word in [f"argument {places.index(each) + 1}"] if each in places else each.opts + each.secondary_opts:
            facts = list(_typed_in(get_type_hints(inspect.unwrap(command.callback))[each.name]))
            if each.required:
                yield name, f"needs {word}"
            elif each.default is not None:
                facts.append(f"default {each.default}")
            yield from ((f"{name} {word}", str(fact)) for fact in facts)
    for word, below in getattr(command, "commands", {}).items():
        yield from command_line(below, f"{name} {word}")


def _typed_in(kind):
    if get_origin(kind) is list:
        yield "repeats"
    if isinstance(kind, EnumType):
        yield from (each.value for each in kind)
    elif parts := get_args(kind):
        yield from (fact for part in parts if part is not NoneType for fact in _typed_in(part))
    else:
        yield kind.__name__


def json_keys():
    """Commands that take minutes are judged by the types that they print."""
    for line in ASKED:
        result = CliRunner().invoke(app, line.format(saves=f"'{RECORD.parent.as_posix()}/1'") + " --json")
        assert result.exit_code == 0, result.output
        yield from _keys(f"{re.match(r'[a-z ]*[a-z]', line)[0]} --json ", json.loads(result.stdout))
    timers = {"growth": time_growth, "history": time_history, "maps": time_maps, "animations": time_animations}
    timers |= {"order": time_orders, "mods": time_mods}
    printed = {f"bench --json .{key}": get_type_hints(timer)["return"] for key, timer in timers.items()}
    printed |= {"bench --json .turns": list[TurnTimes], "bench --json .worlds": list[WorldTimes]}
    for name, kind in (printed | {"simulate --seeds --json ": Summary, "load-test --json ": Report}).items():
        yield from _typed(name, kinds.type_info(kind), given=False)
    yield from _typed("simulate --results ", kinds.type_info(Outcome), given=True)


def _keys(name, value):
    """A list of the game's news may be empty, or a value null, without any key being lost."""
    names = {dict: "table", list: "list", str: "text", bool: "flag", int: "number", float: "number"}
    yield name, "key"
    if value is not None:
        yield name, names[type(value)]
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _keys(f"{name}.{'*' if name.rpartition('.')[2] in BY_NAME else key}", part)
    elif isinstance(value, list):
        yield from (fact for part in value if isinstance(part, dict) for fact in _keys(f"{name}[]", part))


def slash_commands():
    for top in COMMANDS:
        for command in top.walk_commands() if hasattr(top, "walk_commands") else [top]:
            yield (name := f"/{command.qualified_name}"), "command"
            for option in getattr(command, "parameters", ()):
                facts = [option.type.name, *(str(choice.value) for choice in option.choices)]
                bounds = {"least": option.min_value, "most": option.max_value}
                facts += [f"at {side} {number}" for side, number in bounds.items() if number is not None]
                yield from ((f"{name} {option.display_name}:", fact) for fact in facts)
                if option.required:
                    yield name, f"needs {option.display_name}"


def buttons():
    for name, (_, shape, _) in sorted(routes._handlers.items()):
        fields = kinds.type_info(shape).item_types
        yield f"button {name}", f"{len(fields)} fields"
        for at, kind in enumerate(fields):
            yield from _typed(f"button {name}:{at}", kind, given=False)


def sheets():
    for name in ruleset_names():
        for synonym, verb in verbs_of(load_ruleset(name)).items():
            yield f"sheet {synonym}", f"in {name} as {verb.synonyms.split(', ')[0]}"


def rulesets():
    """A host's file names bundled entries, to change, copy or remove them, and so do sheets, maps and mods."""
    yield from _typed("ruleset", kinds.type_info(Ruleset), given=True)
    yield from (("ruleset.include[]", name) for name in sorted(shared_files()))
    yield from (("ruleset.remove.systems[]", name) for name in SYSTEMS)
    for name in ruleset_names():
        for section, table in msgspec.structs.asdict(load_ruleset(name)).items():
            if isinstance(table, dict):
                yield from ((f"{name}.{section}", key) for key in table)


def map_files():
    yield from ((f"map sign {sign}", PALETTE[sign]) for sign in map_text._KNOWN)
    yield from ((f"map sign {sign}", str(land)) for sign, land in map_text.SIGNS.items())
    yield from (("map line", word) for word in (*map_text._SETTINGS, *map_text._PLACES))
    yield from ((f"map line {place}", fact) for place, facts in map_text._FACTS.items() for fact in facts)


def mod_interface():
    """Another test holds the C header, with its constants and records, to the code."""
    name, header = f"mod {sandbox.INTERFACE}", (ROOT / "examples/mods/hegemon.h").read_text(encoding="utf-8")
    yield from ((f"{name} hook", hook) for hook in sandbox.HOOKS)
    for key, function in sandbox.IMPORTS.items():
        yield f"{name} {key}", "takes {} and gives {}".format(*sandbox.shape_of(function))
    for listed in re.findall(r"enum { (.*) }", header):
        for at, constant in enumerate(listed.split(", ")):
            yield f"{name} constants", constant if "=" in constant else f"{constant} = {at}"
    yield from ((f"{name} {record}", fields) for fields, record in re.findall(r"{ int (.*); } (\w+);", header))
    for key, number in inspect.getmembers(limits, lambda each: isinstance(each, int)):
        yield f"{name} {key}", f"at most {number}"


def settings():
    for key, field in Settings.model_fields.items():
        yield (name := f"setting {key.upper()}"), "needs a value" if field.is_required() else "optional"
        yield from ((name, each) for each in getattr(field.annotation, "__args__", ()) if isinstance(each, str))


PARTS = (
    python_facts,
    orders_and_events,
    command_line,
    json_keys,
    slash_commands,
    buttons,
    sheets,
    rulesets,
    map_files,
    mod_interface,
    settings,
)
