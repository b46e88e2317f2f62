import json

import pytest
from typer.testing import CliRunner

from hegemon_bot.cli import app
from hegemon_engine.systems import battle as battles
from tests.support.battles import assault


def run(attacker, defender, *options):
    return CliRunner().invoke(app, ["battle", "--attacker", attacker, "--defender", defender, *options])


def document(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_json_has_the_ratings_the_shares_and_the_strikes():
    shown = document("100 legion", "100 phalanx fortified, 50 warrior", "--trials", "400")

    assert (shown["attacker_rating"], shown["defender_rating"]) == (400, 350)
    assert shown["attacker_wins"] + shown["defender_wins"] + shown["draws"] == pytest.approx(1)
    assert shown["attacker_wins"] > shown["defender_wins"] > shown["draws"] > 0
    assert [strike["side"] for strike in shown["strikes"][:2]] == ["attacker", "defender"]
    assert sum(line["amount"] for line in shown["defender_lines"]) == 350


@pytest.mark.parametrize(
    ("options", "rating"),
    [
        (("--terrain", "Mountains"), 600),
        (("--building", "City Walls"), 600),
        (("--building", "fortress", "--terrain", "forest"), 600),
        (("--ruleset", "realms", "--building", "moat", "--building", "castle"), 2500),
    ],
)
def test_the_ground_helps_the_defender(options, rating):
    assert document("100 pikemen", "100 pikemen", *options)["defender_rating"] == rating


def test_each_turn_of_siege_widens_the_breach_and_starves_a_fifth():
    ratings = [document("100 ram", "100 phalanx", "--building", "city walls", "--siege", n) for n in "02"]

    assert [each["defender_rating"] for each in ratings] == [552, 456 * 64 / 100]


def test_the_first_trial_kills_and_wounds_as_a_real_battle_with_its_luck_would(monkeypatch):
    red, blue = "300 archer, 200 cavalry", "300 pikemen, 100 cleric, 40 wizard"
    shown = document(red, blue, "--ruleset", "realms", "--building", "hospital")
    monkeypatch.setattr(battles, "luck_of", lambda _, nation, *__: shown["luck"][nation - 1])

    _, *sides = assault(red, f"city 1000 hospital + {blue}", ruleset="realms")

    for striker, side in zip(("defender", "attacker"), sides, strict=True):
        strikes = [each for each in shown["strikes"] if each["side"] == striker]
        assert [each["killed"] + each["wounded"] for each in strikes] == list(side.fell)
        assert sum(each["wounded"] for each in strikes) == side.wounded > 0


def test_a_duel_alternates_strikes_until_a_side_is_destroyed():
    shown = document("60 archer level 2", "50 infantry", "--ruleset", "conqueror")

    assert shown["attacker_wins"] == 1
    assert [strike["side"] for strike in shown["strikes"][:3]] == ["attacker", "defender", "attacker"]
    assert sum(strike["killed"] for strike in shown["strikes"] if strike["side"] == "attacker") == 50


def test_plain_output_explains_the_ratings_and_the_counters():
    words = " ".join(run("100 knights veteran", "100 pikemen", "--terrain", "hills").stdout.split())

    assert "Attacker 600 Knights +400 Veteran +50% +200 Defender, on Hills 400" in words
    assert "Pikemen strikes Knights at 200%." in words
    assert "In 1,000 trials Attacker wins" in words


def test_a_battle_that_no_game_allows_is_fought_with_a_note():
    assert "ships attack only at sea" in run("100 frigate", "100 warrior").stdout
    assert document("100 frigate", "100 sail")["notes"] == []


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("100 legoin", "1 warrior"), "--attacker: Epochs has no troop called “legoin”. Did you mean Legion?"),
        (("1 warrior", "1000000000000 warrior"), "--defender: A regiment has 1 to 1,000,000 soldiers"),
        (("1 warrior", "1 warrior", "--trials", "0"), "1 to 100,000 times"),
        (("1 warrior", "1 warrior", "--trials", "1000000000"), "1 to 100,000 times"),
        (("1 warrior", "1 warrior", "--terrain", "moon"), "no terrain called"),
        (("1 warrior", "1 warrior", "--building", "zzz"), "`hegemon rules show epochs` lists"),
        (("1 warrior", "1 warrior", "--ruleset", "chess"), "chess"),
    ],
)
def test_bad_input_exits_2_with_its_cause(arguments, reason):
    result = run(*arguments, "--json")

    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr
