import pytest
from msgspec import NODEFAULT
from msgspec.structs import fields

from hegemon_engine.model.armies import March
from hegemon_engine.model.base import Record, State
from hegemon_engine.model.orders import Order
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves import encoding
from hegemon_engine.saves.encoding import SaveError, digest, pack, unpack
from tests.support.samples import ORDERS


@pytest.mark.parametrize("name", ["epochs", "realms"])
def test_a_ruleset_reads_back_with_the_same_digest(name):
    assert digest(unpack(pack(load_ruleset(name)), Ruleset)) == digest(load_ruleset(name))


def test_a_value_that_equals_its_default_is_stored_as_the_default_is():
    kinds, seen = [*State.__subclasses__(), *Record.__subclasses__()], 0
    for kind in kinds:
        kinds += kind.__subclasses__()
        for field in fields(kind):
            if field.default is not NODEFAULT:
                seen += 1
                stored = unpack(pack(field.default), field.type)
                assert stored is field.default, f"Give {kind.__name__}.{field.name} its default through `written`."
    assert seen > 50


def test_a_save_cut_anywhere_is_refused():
    data = pack(ORDERS)
    for length in range(len(data)):
        with pytest.raises(SaveError):
            unpack(data[:length], tuple[Order, ...])


def test_no_flipped_bit_is_ever_read_as_something_else():
    data, readings = pack(ORDERS), set()
    for position in range(len(data)):
        flipped = bytearray(data)
        flipped[position] ^= 1 << position % 8
        try:
            readings.add(unpack(bytes(flipped), tuple[Order, ...]))
        except SaveError:
            readings.add("refused")
    assert readings - {ORDERS} == {"refused"}


def test_a_field_that_this_version_does_not_know_is_refused_and_not_dropped():
    assert unpack(pack({"kind": "march", "army": 1, "tile": 2}), Order) == March(1, 2)
    with pytest.raises(SaveError, match="forced"):
        unpack(pack({"kind": "march", "army": 1, "tile": 2, "forced": True}), Order)


def test_a_small_file_cannot_unpack_to_more_than_the_limit(monkeypatch):
    monkeypatch.setattr(encoding, "LARGEST", 2**20)
    with pytest.raises(SaveError, match="more than 1 MiB"):
        unpack(pack(bytes(2**21)), bytes)
