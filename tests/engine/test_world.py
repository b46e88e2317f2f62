from msgspec import inspect

from hegemon_engine.model.base import State
from hegemon_engine.saves.encoding import digest
from hegemon_engine.world import World
from tests.support.games import GAMES, steps

CHANGING = (inspect.DictType, inspect.ByteArrayType, inspect.ListType, inspect.SetType)


def uncopied(kind, path, *, shared):
    """The places in a type that can be changed, and that a copy would share all the same."""
    is_state = isinstance(kind, inspect.StructType) and not kind.cls.__struct_config__.frozen
    if (shared and (is_state or isinstance(kind, CHANGING))) or isinstance(kind, inspect.ListType | inspect.SetType):
        yield path
    match kind:
        case inspect.StructType() | inspect.NamedTupleType():
            for field in kind.fields:
                yield from uncopied(field.type, f"{path}.{field.name}", shared=shared or not is_state)
        case inspect.DictType():
            yield from uncopied(kind.value_type, path, shared=shared)
        case inspect.UnionType():
            for each in kind.types:
                yield from uncopied(each, path, shared=shared)
        case inspect.VarTupleType():
            yield from uncopied(kind.item_type, path, shared=True)
        case inspect.TupleType():
            for each in kind.item_types:
                yield from uncopied(each, path, shared=True)


def changing(value):
    if isinstance(value, State | dict | bytearray):
        yield value
    if isinstance(value, State):
        for name in value.__struct_fields__:
            yield from changing(getattr(value, name))
    elif isinstance(value, dict):
        for part in value.values():
            yield from changing(part)


def test_all_that_can_change_in_a_world_is_where_a_copy_finds_it():
    assert list(uncopied(inspect.type_info(World), "world", shared=False)) == []


def test_a_copy_has_the_same_digest_and_shares_nothing_that_can_change():
    world = steps(GAMES[0])[-1].world
    twin = world.copy()
    assert digest(twin) == digest(world)
    assert not any(ours is theirs for ours, theirs in zip(changing(world), changing(twin), strict=True))
