import doctest
import re

import pytest

import hegemon_engine
from hegemon_engine import make_order
from tests.support.exports import MANUAL


def test_the_public_examples_run_as_printed():
    failed, tried = doctest.testmod(hegemon_engine)
    assert (failed, tried > 0) == (0, True)


def test_the_manuals_program_runs_on_the_exported_names_alone(tmp_path, monkeypatch, capsys):
    (program,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(program, {})
    assert "game_ended" in capsys.readouterr().out
    assert "hegemon_engine." not in program


def test_an_order_is_made_from_its_kind_and_plain_fields():
    order = make_order("set_rates", rates={"tax": 40, "science": 60, "luxury": 0})
    assert (order.kind, order.rates.science) == ("set_rates", 60)
    for kind, fields, cause in (("marsh", {}, "marsh"), ("march", {"army": 1}, "tile"), ("halt", {"army": "1"}, "int")):
        with pytest.raises(ValueError, match=cause):
            make_order(kind, **fields)
