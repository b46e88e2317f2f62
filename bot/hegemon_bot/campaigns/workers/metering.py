"""How a worker counts the CPU time of its jobs."""

from collections.abc import Callable
from time import process_time
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def metered(job: Callable[[*Arguments], T], *arguments: *Arguments) -> tuple[T, float]:
    """The job's result, and its seconds of CPU."""
    began = process_time()
    return job(*arguments), process_time() - began


def name_of(job: Callable[..., object], arguments: tuple[object, ...]) -> str:
    """A job that only prepares for another, which it is given, goes by that one's name."""
    return getattr(next(filter(callable, arguments), job), "__name__", "other")
