import pytest

from hegemon_engine.core.player_text import one_line
from hegemon_engine.model.cities import Rename
from hegemon_engine.model.game import SetupError
from hegemon_engine.worldgen.entrants import check_nation_name
from tests.support.statecraft import STILL, powers, refused


@pytest.mark.parametrize("name", ["\u3164", "a\u2800b", "a\u034fb", "a" + "\u0301" * 20, "\ufdfd" * 20, "a\u2e3b"])
def test_no_nation_or_city_has_a_name_that_is_unseen_or_sprawls(name):
    game = powers()
    assert refused(game, "red", Rename(game.at("A1"), name)).startswith("A city's name")
    with pytest.raises(SetupError, match="A nation's name"):
        check_nation_name(STILL, name)


@pytest.mark.parametrize("name", ["Vie\u0323\u0302t", "서울", "दिल्ली", "القاهرة", "O'Neil's Rest"])
def test_a_name_may_be_in_any_script(name):
    game = powers()
    assert not refused(game, "red", Rename(game.at("A1"), name))
    check_nation_name(STILL, name)


def test_a_filler_is_only_a_space():
    assert one_line("\u3164a\uffa0\u2800b") == "a b"
