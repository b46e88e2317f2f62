"""The engine's public names, arguments and attributes: docs/python.md says which, and the code what they are."""

import enum
import inspect
import re
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import hegemon_engine
from hegemon_engine import Event, Order

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
FUNCTIONS = re.findall(r"^\| `(\w+)\((.*?)\)` \|", MANUAL, re.MULTILINE)
VALUES = {
    name: re.findall(r"`(\w+)(?:\((.*?)\))?`", listed)
    for name, listed in re.findall(r"^\| [`*](\w+)[`*] \| (.*) \|$", MANUAL, re.MULTILINE)
}
"""Each attribute comes with its arguments, if it is a method."""
MADE_BY_PROGRAMS = ("Setup", "Entrant", "Choice")


def python_facts():
    for name in hegemon_engine.__all__:
        value = getattr(hegemon_engine, name)
        yield "python", name
        if name in ("FREE", "NOBODY", "UNIT"):
            yield f"python {name}", str(value)
        elif name.endswith("Error"):
            yield f"python {name}", f"a {value.__base__.__name__}"
    for name, arguments in FUNCTIONS:
        yield from _called(f"python {name}()", getattr(hegemon_engine, name), arguments)
    for name, attributes in VALUES.items():
        yield from _held(name, classes()[name], attributes)


def _called(name, function, arguments):
    """Arguments that the manual leaves out are private, so they must be optional and come last."""
    public, hints = re.findall(r"\w+", arguments), get_type_hints(function)
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for at, each in enumerate(parameters):
        if each.default is each.empty and each.kind is not each.VAR_KEYWORD:
            yield name, f"needs {each.name}"
        if each.name in public:
            yield name, f"{each.name} by name" if each.kind is each.KEYWORD_ONLY else f"{each.name} at {at}"
            yield from ((f"{name} {each.name}", kind) for kind in _members(hints[each.name]))
            if each.default is not each.empty:
                yield f"{name} {each.name}", f"default {each.default}"
    assert set(public) <= {each.name for each in parameters}, f"{name} does not take {arguments}"
    if "return" in hints:
        yield name, f"gives {_spelled(hints['return'])}"


def _held(name, kind, attributes):
    if name in MADE_BY_PROGRAMS:
        yield from _called(f"python {name}()", kind, " ".join(each for each, _ in attributes))
    if issubclass(kind, tuple):
        yield f"python {name}", f"unpacks as {', '.join(kind._fields)}"
    for attribute, arguments in attributes:
        member, place = inspect.getattr_static(kind, attribute, None), f"python {name}.{attribute}"
        if isinstance(kind, enum.EnumType):
            yield place, kind[attribute].value
        elif inspect.isfunction(member):
            yield from _called(f"{place}()", member, arguments)
        elif hint := _hints(kind).get(attribute):
            yield from ((place, each) for each in _members(hint))
        elif member or re.search(rf"self\.{attribute}\b", inspect.getsource(kind)):
            yield place, "attribute"


def _hints(kind):
    getters = ((name, each.fget) for name, each in inspect.getmembers_static(kind) if isinstance(each, property))
    return get_type_hints(kind) | {name: get_type_hints(getter).get("return") for name, getter in getters}


@cache
def classes():
    """By name: the exported ones, and those of the values that programs are given."""
    found, waiting = {}, [getattr(hegemon_engine, name) for name in hegemon_engine.__all__]
    while waiting:
        each = waiting.pop(0)
        waiting += get_args(each)
        if inspect.isfunction(each):
            waiting += get_type_hints(each).values()
        elif inspect.isclass(each) and each.__name__ in VALUES.keys() - found.keys():
            found[each.__name__] = each
            waiting += [_hints(each).get(name) for name, _ in VALUES[each.__name__]]
            waiting += [each.__init__] * inspect.isfunction(each.__init__)
    return found


def _members(kind):
    if kind in (Order, Event):
        return ["Order" if kind == Order else "Event"]
    if get_origin(kind) is Literal:
        return [repr(each) for each in get_args(kind)]
    return [_spelled(each) for each in get_args(kind)] if get_origin(kind) in (Union, UnionType) else [_spelled(kind)]


def _spelled(kind):
    if get_origin(kind) in (Union, UnionType, Literal):
        return " | ".join(_members(kind))
    if origin := get_origin(kind):
        return f"{origin.__name__}[{', '.join(map(_spelled, get_args(kind)))}]"
    if kind in (NoneType, ...):
        return "..." if kind is ... else "None"
    is_private = kind.__module__.startswith("hegemon") and kind.__name__ not in (*VALUES, *hegemon_engine.__all__)
    return "value" if is_private else kind.__name__
