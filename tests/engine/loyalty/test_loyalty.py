"""What moves a city's loyalty, and that the forecast of it comes true."""

import pytest

from hegemon_engine.model.armies import March
from hegemon_engine.model.loyalty import Bribe, Court, Propaganda
from hegemon_engine.model.production import Build, Built, Buy
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.loyalty import coming_change, level_of
from hegemon_engine.systems.ending import publish_standings
from tests.support.allegiance import LAW, drawn, foretold

CAUSES = LAW.causes


def province(city="", **options):
    """Red's capital, its second city at F1, a free city at L1, and blue's capital."""
    markers = {"R": "red: city 3000", "P": f"red: city 2000 {city}", "F": "free: city 2000 house=Thorn/peace"}
    return drawn("1 R . . . . P . . . . . F . . . . B", **markers, B="blue: city 3000", **options)


def level(game, label="F1"):
    return dict(level_of(game.view("red"), game.city(label)).lines)


def test_a_city_starts_loyal_to_its_founder_and_resists_every_stranger():
    game = province()
    assert [game.loyalty("red", label) for label in ("F1", "L1", "Q1")] == [LAW.founded, *[-LAW.resistance] * 2]


@pytest.mark.parametrize(
    ("city", "cause", "points"),
    [
        ("+ 100 warrior", "Garrison", CAUSES.garrison),
        ("+ 900 warrior", "Garrison", CAUSES.garrison),
        ("+ 20 warrior", "Garrison", CAUSES.garrison // 5),
        ("+ 1000 settler", "Garrison", None),
        ("housed=1000", "Infrastructure", CAUSES.infrastructure // 2),
        ("militia=200", "Militia", CAUSES.militia),
        ("camp", "Camp", 4),
        ("citadel", "City Fortress", 16),
        ("health=50", "Ill health", CAUSES.sickness // 2),
        ("revolt=1", "Revolt", CAUSES.revolt),
        ("taken=7", "Long rule", 3),
        (f"+ {50 * (LAW.levy_share + 3)} warrior", "Too many levies", -3),
        ("+ 4000 warrior", "Too many levies", CAUSES.levies),
        ("+ 4000 warrior professional", "Too many levies", None),
    ],
)
def test_each_cause_has_its_line_in_the_level(city, cause, points):
    assert level(province(city)).get(cause) == points


def test_a_city_far_from_the_capital_is_less_loyal():
    game = drawn("1 R . . . . . . . . P", R="red: city 3000", P="red: city 2000")
    assert level(game, "J1")["Far from the capital"] == LAW.near_capital - 9


def test_reputation_sways_own_cities_and_strange_ones():
    game = province()
    game.nation("red").repute = 40
    publish_standings(game.world, game.rules)
    assert level(game)["Your reputation"] == level(game, "L1")["Your reputation"] == 10
    assert game.loyalty("red", "L1") == 10 - LAW.resistance


@pytest.mark.parametrize("start", [-10, 100])
def test_loyalty_drifts_to_its_level_from_either_side_and_stays(start):
    game = province(f"red={start}")
    for _ in range(25):
        game.play()
    assert game.loyalty("red", "F1") == sum(level(game).values())


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
@pytest.mark.parametrize("label", ["F1", "L1"])
def test_the_coming_change_comes_true_through_bribes_propaganda_gifts_and_the_limit(ruleset, label):
    game = province("red=90 house=Thorn/peace/red/50", ruleset=ruleset)
    tile = game.at(label)
    gift = Court(tile, "Thorn")
    for orders in ([gift], [Bribe(tile), Propaganda(tile)], [gift], [], [], [], []):
        foretold(game, label, orders)


def test_a_bought_levy_costs_loyalty_at_this_deadline_and_a_queued_one_at_the_next():
    game = province("progress=10000")
    tile = game.at("F1")
    assert foretold(game, "F1", [Build(tile, ("warrior",))]).of(Built)
    assert dict(coming_change(game.view("red"), game.city("F1")).lines)["Levies raised"] == -LAW.levy
    view = draft_of(game.view("red"), orders := [Buy(tile, "warrior")]).view
    assert dict(coming_change(view, view.cities[tile]).lines)["Levies raised"] == -2 * LAW.levy
    foretold(game, "F1", orders)
    assert game.city("F1").levied == 0


def test_professionals_cost_no_loyalty():
    game = province("barracks")
    view = draft_of(game.view("red"), [Buy(game.at("F1"), "warrior")]).view
    assert (len(view.armies), view.cities[game.at("F1")].levied) == (1, 0)


def front(standing):
    city = f"blue: city 2000 city_walls {standing} green=-5 + 300 phalanx fortified"
    return drawn("1 B . . . . C A", B="blue: city 3000", C=city, A="red: 300 warrior", at_war=("red", "blue"))


@pytest.mark.parametrize(("blue", "red", "after"), [(70, -50, (70 - LAW.attack, LAW.attack - 50)), (10, -10, (0, 0))])
def test_an_attack_pulls_owner_and_attacker_toward_zero_and_leaves_others_alone(blue, red, after):
    game, quiet = (front(f"blue={blue} red={red}") for _ in range(2))
    assert game.play(red=[March(1, game.at("F1"))]).battles
    quiet.play()
    assert (game.loyalty("blue", "F1"), game.loyalty("red", "F1")) == after
    assert game.loyalty("green", "F1") == quiet.loyalty("green", "F1")


def test_each_turn_of_a_siege_wears_both_down_as_foretold():
    game = front("blue=70 red=-50")
    game.play(red=[Besiege(1, game.at("F1"))])
    assert coming_change(game.view("blue"), game.city("F1")).lines == [("Siege", -LAW.siege)]
    foretold(game, "F1")
    assert (game.loyalty("blue", "F1"), game.loyalty("red", "F1")) == (70 - 2 * LAW.siege, 2 * LAW.siege - 50)
