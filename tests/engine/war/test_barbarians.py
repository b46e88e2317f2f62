"""Barbarians."""

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import March, Task
from hegemon_engine.model.battle import BarbariansSighted, BountyPaid, CitySacked
from hegemon_engine.model.game import Fog
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.scenario import scenario

EPOCHS = load_ruleset("epochs")
RESTLESS = replace(EPOCHS, barbarians=replace(EPOCHS.barbarians, chance=100))


def raid(city, band="100 warrior"):
    game = scenario("1 C . . . B", C=f"red: {city}", B=f"free: {band}", barbarians=True, fog="dark")
    game.army("free").task = Task.MARCH
    game.play(red=[SetPolicy("building", "off")])
    return game


@pytest.mark.parametrize("fog", ["open", "dark"])
def test_bands_rise_on_unowned_land_out_of_everybodys_sight(fog):
    game = scenario("1 C . . . . . . . B", C="red: city 1000", B="blue: 100 warrior", ruleset=RESTLESS, turn=8, fog=fog)

    turn = game.play()

    assert (game.where("free"), game.army("free").target) == ("E1", game.at("A1"))
    assert not turn.of(BarbariansSighted)


def test_no_band_rises_before_its_first_turn():
    game = scenario("1 C . . . . . .", C="red: city 1000", ruleset=RESTLESS, turn=7)

    game.play()

    assert not game.nation("free").armies


def test_a_band_is_sighted_then_sacks_an_empty_city_and_is_gone():
    game = raid("city 1000")

    assert game.play().of(BarbariansSighted) == [BarbariansSighted(game.at("B1"), to=(game.id("red"),))]
    gold = game.nation("red").stocks["gold"]
    (sack,) = game.play().of(CitySacked)

    assert (sack.plunder, game.city("A1").owner, game.nation("free").armies) == (gold, game.id("red"), {})


@pytest.mark.parametrize(("fog", "public"), [(Fog.RUMOUR, True), (Fog.DARK, False)])
def test_a_sack_is_public_except_in_the_dark(fog, public):
    game = raid("city 1000")
    game.world.terms = replace(game.world.terms, fog=fog)
    game.play()

    assert [sack.public for sack in game.play().of(CitySacked)] == [public]


def test_a_beaten_band_pays_a_bounty_and_disperses():
    game = raid("city 1000 + 200 warrior fortified")
    game.play()

    turn = game.play()

    band = turn.battles[0].sides[0]
    assert [bounty.gold for bounty in turn.of(BountyPaid)] == [band.killed * 250]
    assert (band.fate, game.nation("free").armies) == ("retreated", {})


def test_friends_split_a_bounty_evenly():
    game = scenario(
        "1 R F B",
        R="red: 100 legion",
        F="free: 100 warrior",
        B="blue: 200 legion",
        allied=("red", "blue"),
        barbarians=True,
    )

    turn = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("B1"))])

    assert [bounty.gold for bounty in turn.of(BountyPaid)] == [12_500, 12_500]


def test_a_band_with_no_way_to_a_city_disperses():
    game = scenario("1 C . ~ . B", C="red: city 1000", B="free: 100 warrior", barbarians=True)
    game.army("free").task = Task.MARCH

    game.play()

    assert not game.nation("free").armies


@pytest.mark.parametrize(("wonder", "sacked"), [("", True), ("great_wall", False)])
def test_the_great_wall_turns_a_raid(wonder, sacked):
    game = raid(f"city 1000 {wonder} + 100 warrior", band="140 warrior")
    game.nation("red").policies = replace(game.nation("red").policies, building="off")
    game.play()

    assert bool(game.play().of(CitySacked)) is sacked


def test_one_fortified_unit_usually_holds_a_city():
    fates = []
    for seed in range(30):
        game = scenario(
            "1 C . . . .", C="red: city 1000 + 100 warrior fortified", ruleset=RESTLESS, turn=40, secret=bytes([seed])
        )
        game.nation("red").policies = replace(game.nation("red").policies, building="off")
        battles = [battle for _ in range(3) for battle in game.play().battles]
        fates.append(battles[0].sides[1].fate)

    assert fates.count("won") + fates.count("stood") >= 27
