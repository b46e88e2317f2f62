from msgspec.structs import replace

from hegemon_engine.core.numbers import Breakdown
from hegemon_engine.rules.forecast import forecast
from hegemon_renderer.words.nation import nation_figures
from tests.support.samples import sample_view

VIEW = sample_view()


def test_a_breakdown_explains_pace_only_where_that_is_one_of_its_lines():
    figures = nation_figures(VIEW, forecast(VIEW))
    assert "Pace multiplies" in figures["science"].meaning
    assert "Pace multiplies" not in figures["people"].meaning


def test_what_the_store_will_hold_is_the_sum_of_the_amounts_shown():
    view = replace(VIEW, nation=replace(VIEW.nation, stocks=VIEW.nation.stocks | {"gold": 20_000}))
    outlook = forecast(view)
    outlook.stocks["gold"] = Breakdown("Wages", -1850)
    gold = nation_figures(view, outlook)["gold"]
    assert gold.value == "20 (−1.8)"
    assert "will have about 18.2." in gold.meaning
