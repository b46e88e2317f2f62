"""Compiles and runs mods in wasmtime. Every call has a new store, which holds the interface and nothing else."""

import ctypes
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from inspect import signature
from threading import RLock
from typing import NamedTuple, cast

import wasmtime
from wasmtime import FuncType, TrapCode, ValType, WasmtimeError

from hegemon_engine.core.numbers import listing
from hegemon_engine.core.player_text import one_line
from hegemon_engine.mods import limits
from hegemon_engine.mods.binary import HEADER, guarded
from hegemon_engine.mods.call import Call, text_at
from hegemon_engine.mods.commands import COMMANDS
from hegemon_engine.mods.limits import KIB, ModError
from hegemon_engine.mods.queries import QUERIES
from hegemon_engine.ruleset.schema_check import nearest, suggestion

INTERFACE = "hegemon_v1"
HOOKS = ("after_orders", "after_battles", "turn_ends")
IMPORTS = {each.__name__: each for each in (*QUERIES, *COMMANDS)}

_MOST_COMPILED = 32
_TOO_DEEP = "Its calls went too deep, as in endless recursion."
_TRAPS = {
    TrapCode.OUT_OF_FUEL: f"It used up its fuel of {limits.FUEL:,} instructions, as an endless loop would.",
    TrapCode.MEMORY_OUT_OF_BOUNDS: f"It went outside its memory, which may be at most {limits.MEMORY // KIB**2} MiB.",
    TrapCode.STACK_OVERFLOW: _TOO_DEEP,
    TrapCode.UNREACHABLE: "It stopped at an unreachable instruction, as a failed assertion or allocation does.",
    TrapCode.INTEGER_DIVISION_BY_ZERO: "It divided by zero.",
    TrapCode.INTEGER_OVERFLOW: "It made a number too large for an integer.",
}
"""A reason is part of a turn's record, so it is never in wasmtime's words, which may change."""

_LOCK = RLock()
"""wasmtime's bindings pass exceptions through a global, so a process runs one mod at a time."""


class _Compiled(NamedTuple):
    module: wasmtime.Module
    guards: range
    exports: frozenset[str]


class _Running(NamedTuple):
    store: wasmtime.Store
    memory: wasmtime.Memory
    call: Call | None

    def view(self) -> memoryview:
        """Good until the mod runs again."""
        start = ctypes.cast(self.memory.data_ptr(self.store), ctypes.c_void_p).value or 0
        return memoryview((ctypes.c_ubyte * self.memory.data_len(self.store)).from_address(start)).cast("B")


_running: list[_Running] = []


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = config.cranelift_nan_canonicalization = True
    config.wasm_threads = config.wasm_relaxed_simd = config.wasm_simd = config.wasm_wide_arithmetic = False
    config.wasm_multi_memory = config.wasm_memory64 = config.wasm_custom_page_sizes = config.wasm_multi_value = False
    config.wasm_gc = config.gc_support = config.wasm_function_references = config.wasm_exceptions = False
    config.wasm_tail_call = config.wasm_stack_switching = config.wasm_component_model = False
    config.cranelift_opt_level = "none"
    config.max_wasm_stack = 2 * limits.STACK
    # No threads, signal handlers or gigabytes of address space: the process is a worker that has other things to do.
    config.parallel_compilation = config.signals_based_traps = config.memory_may_move = False
    config.memory_reservation, config.memory_guard_size, config.memory_reservation_for_growth = limits.MEMORY, 0, 0
    return wasmtime.Engine(config)


def shape_of(function: Callable[..., int | None]) -> tuple[int, int]:
    """How many numbers an import takes and gives."""
    found = signature(function)
    return len(found.parameters) - 1, int(found.return_annotation is not None)


@cache
def _linker() -> wasmtime.Linker:
    linker = wasmtime.Linker(_engine())
    for name, function in IMPORTS.items():
        kind = FuncType(*([ValType.i32() for _ in range(count)] for count in shape_of(function)))
        linker.define_func(INTERFACE, name, kind, _served(function))
    return linker


def _served(function: Callable[..., int | None]) -> Callable[..., int | None]:
    def serve(*arguments: int) -> int | None:
        running = _running[-1]
        if (call := running.call) is None:
            raise ModError("It made a request of the game from about or _initialize. Only hooks may.")
        call.charge(1)
        with running.view() as call.memory:
            try:
                return function(call, *arguments)
            except ModError as error:
                raise ModError(f"{str(error).removesuffix('.')} (in {function.__name__}).") from None

    return serve


def assembled(source: str) -> bytes:
    """The binary form of a module in the text format."""
    try:
        return bytes(wasmtime.wat2wasm(source))
    except WasmtimeError as error:
        place = re.search(r":(\d+):\d+", str(error))
        where = f" at line {place[1]}" if place else ""
        raise ModError(f"It is not valid WebAssembly text{where}: {_brief(str(error).splitlines()[0])}.") from None


def _brief(words: str) -> str:
    return one_line(words[:120])


@lru_cache(maxsize=_MOST_COMPILED)
def _compiled(code: bytes) -> _Compiled:
    """The only way to a module that can run, so none runs unchecked."""
    if not code.startswith(HEADER) or len(code) > limits.LARGEST_MODULE:
        raise ModError(f"It is not a WebAssembly module of at most {limits.LARGEST_MODULE // KIB} KiB.")
    try:
        wasmtime.Module.validate(_engine(), code)
        safe = guarded(code)
        module = wasmtime.Module(_engine(), safe.code)
    except WasmtimeError as error:
        cause = _brief(str(error).strip().splitlines()[-1])
        if cause.startswith("type mismatch"):
            way_out = "Give each call all its arguments, and use or drop each result."
            raise ModError(f"Its code has a {cause}. {way_out}") from None
        raise ModError(f"It is damaged, or uses a feature of WebAssembly that mods may not: {cause}.") from None
    for each in module.imports:
        _check_import(each)
    exports = {each.name: each.type for each in module.exports}
    _check_exports(exports)
    return _Compiled(module, safe.guards, frozenset(exports))


def _check_import(wanted: wasmtime.ImportType) -> None:
    origin, name = _brief(wanted.module[:40]), _brief((wanted.name or "")[:40])
    if wanted.module != INTERFACE:
        if origin.startswith("hegemon_v"):
            raise ModError(f"It is written for {origin}, and this Hegemon offers {INTERFACE}.")
        way_out = "name that module in the import" if name in IMPORTS else "build it without WASI"
        raise ModError(f"It imports {origin}.{name}. A mod may import only from {INTERFACE}: {way_out}.")
    if wanted.name not in IMPORTS:
        kindred = [each for each in IMPORTS if each.split("_")[0] == name.split("_")[0]]
        hint = suggestion(name, IMPORTS) or suggestion(name, kindred)
        raise ModError(f"It imports {name}, which {INTERFACE} does not have.{hint}")
    _check_type(f"import {name}", wanted.type, *shape_of(IMPORTS[wanted.name]))


def _check_exports(exports: Mapping[str, object]) -> None:
    if not isinstance(exports.get("memory"), wasmtime.MemoryType):
        raise ModError('It must export its memory, as "memory".')
    if "about" not in exports:
        raise ModError("It must export a function called about, which gives its title and its rules.")
    if not exports.keys() & HOOKS:
        raise ModError(f"It would never be called. Export {listing(HOOKS, 'or')}.")
    for name in (name for name, kind in exports.items() if name not in HOOKS and isinstance(kind, FuncType)):
        if meant := nearest(name, [hook for hook in HOOKS if hook not in exports]):
            raise ModError(f'Its export {_brief(name[:40])} would never be called. Did you mean "{meant}"?')
    for name in ("about", "_initialize", *HOOKS):
        if name in exports:
            _check_type(f"export {name}", exports[name], 0, int(name == "about"))


def _check_type(what: str, kind: object, takes: int, gives: int) -> None:
    found = [list(map(str, each)) for each in (kind.params, kind.results)] if isinstance(kind, FuncType) else None
    if found != [["i32"] * takes, ["i32"] * gives]:
        parameters = f" (param{' i32' * takes})" if takes else ""
        raise ModError(f"Its {what} must have the type (func{parameters}{' (result i32)' * gives}).")


@contextmanager
def _invoked(compiled: _Compiled, name: str, call: Call | None) -> Iterator[tuple[_Running, int]]:
    """A trap is the mod's failure. Any other error of wasmtime's is the machine's, and no verdict may rest on it."""
    with wasmtime.Store(_engine()) as store:
        store.set_limits(limits.MEMORY, limits.TABLE, instances=1, tables=1, memories=1)
        store.set_fuel(limits.FUEL)
        try:
            exports = _linker().instantiate(store, compiled.module).exports(store)
            _running.append(running := _Running(store, cast("wasmtime.Memory", exports["memory"]), None))
            if "_initialize" in compiled.exports:
                cast("wasmtime.Func", exports["_initialize"])(store)
            _running[-1] = running._replace(call=call)
            yield running, cast("wasmtime.Func", exports[name])(store)
        except wasmtime.Trap as trap:
            raise ModError(_reason(trap, compiled)) from None
        finally:
            _running.clear()


def _reason(trap: wasmtime.Trap, compiled: _Compiled) -> str:
    if trap.trap_code is TrapCode.UNREACHABLE and trap.frames[0].func_index in compiled.guards:
        return _TOO_DEEP
    return _TRAPS.get(cast("TrapCode", trap.trap_code), "It trapped on a bad index, call or conversion.")


def about(code: bytes) -> str:
    """Check a module, and ask it what it is. Raises `ModError`."""
    with _LOCK, _invoked(_compiled(code), "about", None) as (running, address), running.view() as memory:
        return text_at(memory, address, limits.LONGEST_ABOUT)


def run(code: bytes, call: Call) -> None:
    """Call the hook, if the mod has it. Raises `ModError` if the call must be discarded."""
    with _LOCK:
        try:
            compiled = _compiled(code)
        except ModError:
            raise ModError("It does not pass the checks that a mod must.") from None
        if call.hook in compiled.exports:
            with _invoked(compiled, call.hook, call):
                pass
