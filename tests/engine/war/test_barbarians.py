"""Barbarians."""

import pytest
from msgspec.structs import replace

from hegemon_engine.ai.planner import plan
from hegemon_engine.model.armies import March, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import BarbariansSighted, BountyPaid, CitySacked
from hegemon_engine.model.game import Fog, Skill
from hegemon_engine.model.incidents import Uprising
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.turn import resolve
from tests.support.scenario import scenario

EPOCHS = replace(load_ruleset("epochs"), chance=None)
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


def risings(rules, **options):
    """What rises on a wide plain in one turn, in each of 60 games."""
    drawing = "1 C . . . . . . .\n2 . . . . . . . ."
    games = (scenario(drawing, C="red: city 1000", ruleset=rules, secret=bytes([n]), **options) for n in range(60))
    return [resolve(game.world, {}, rules) for game in games]


def test_more_bands_rise_the_harder_the_game():
    rules = replace(EPOCHS, barbarians=replace(EPOCHS.barbarians, chance=40))
    easy, normal, hard = (
        sum(bool(each.world.nations[FREE].armies) for each in risings(rules, turn=8, difficulty=skill))
        for skill in ("easy", "normal", "hard")
    )
    assert 0 < easy < normal < hard < 60


@pytest.mark.parametrize(("turn", "bands"), [(15, 1), (16, EPOCHS.barbarians.horde)])
def test_later_in_the_game_an_uprising_brings_several_bands_and_a_warning(turn, bands):
    rules = replace(RESTLESS, barbarians=replace(RESTLESS.barbarians, uprising=100))
    game = scenario("1 C . . . . . . .\n2 . . . . . . . .", C="red: city 1000", ruleset=rules, turn=turn)

    uprisings = game.play().of(Uprising)

    assert [army.target for army in game.nation("free").armies.values()] == [game.at("A1")] * bands
    assert uprisings == [Uprising(game.at("A1"), bands, to=(1,))] * (bands > 1)


def test_ruling_23_a_bounty_goes_to_the_army_that_arrives_in_the_earlier_tick():
    markers = {"R": "red: 500 legion", "F": "free: 20 warrior", "B": "blue: 500 legion"}
    game = scenario("1 R F . B", **markers, allied=("red", "blue"), barbarians=True)

    turn = game.play(red=[March(1, game.at("B1"))], blue=[March(1, game.at("B1"))])

    assert [bounty.to for bounty in turn.of(BountyPaid)] == [(game.id("red"),)]


def test_a_band_rises_in_unexplored_land_while_there_is_any():
    for secret in (b"a", b"b", b"c"):
        game = scenario("1 C . . . . . . .", C="red: city 1000", ruleset=RESTLESS, turn=8, fog="dark", secret=secret)
        memory = game.world.memories[game.id("red")]
        memory.terrain = bytes(game.world.land.terrain[:7]) + memory.terrain[7:]

        game.play()

        assert game.where("free") == "H1"


def prowling(troops, **terms):
    """A band is seen beside red's troops, which are off its way to the city."""
    drawing = "1 C . . B . T"
    game = scenario(drawing, C="red: city 1000", B="free: 300 warrior", T=f"red: {troops}", barbarians=True, **terms)
    game.army("free").task = Task.MARCH
    game.play(red=[SetPolicy("building", "off")])
    return game


@pytest.mark.parametrize("fog", ["open", "dark"])
def test_a_band_hunts_down_weak_troops_nearby_and_then_makes_for_the_city(fog):
    game = prowling("1000 settler", fog=fog)

    (battle,) = game.play().battles

    assert (battle.tile, battle.sides[0].fate) == (game.at("F1"), "won")
    assert (game.where("red"), game.army("free").target) == (None, game.at("A1"))


@pytest.mark.parametrize("troops", ["200 phalanx", "100 phalanx on hills", "100 phalanx fortified"])
def test_a_band_passes_by_troops_that_would_hold_their_ground(troops):
    assert prowling(troops).army("free").target == 0


def test_a_rival_brings_in_a_settler_that_a_band_could_hunt():
    game = scenario(
        "1 C . . T . . B", C="red: city 1000", T="red: 1000 settler", B="free: 100 warrior", barbarians=True
    )

    assert March(1, game.at("A1")) in plan(game.view("red"), Skill.NORMAL)
