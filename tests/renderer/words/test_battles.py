import re

import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import March
from hegemon_engine.model.battle import Battle, Blow, Combatant, NeedsChoice
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.transport import Sortie
from hegemon_renderer.words.battles import LONGEST_REPORT, battle_report, battle_verdict, length_of
from hegemon_renderer.words.duels import duel_report, regiment_label, strike_outlook
from hegemon_renderer.words.spans import plain
from tests.support.samples import K12, sample_view
from tests.support.scenario import scenario

VIEW = sample_view()
CONQUEROR = sample_view("conqueror", ("romans", "spartans"))
WINNER = Combatant(1, True, (("legion", 100),), 400, 20, 0, "won", (("Legion", 400),), morale=35, fell=(0, 20))
LOSER = Combatant(2, False, (("phalanx", 200),), 400, 80, 0, "retreated", (("Phalanx", 400),), morale=35, fell=(0, 80))


def fought(red, blue, order=March, **terms):
    game = scenario(
        """
           a b c d
        1  . . . .
        2   . R B .
        3  . . . .
        """,
        R=f"red: {red}",
        B=f"blue: {blue}",
        at_war=("red", "blue"),
        **terms,
    )
    (battle,) = game.play(red=[order(1, game.at("C2"))]).battles
    return battle, battle_report(game.view("red"), battle)


def lines(section):
    return [plain(line) for line in section.lines]


@pytest.mark.parametrize(
    ("winner", "loser", "counters", "why"),
    [
        ({}, {}, (), "by a narrow margin."),
        ({"rating": 600}, {}, (), "through a higher rating (600 against 400)."),
        ({"rating": 600, "lines": (("Legion", 400), ("Veteran +50%", 200))}, {}, (), "thanks to veteran troops)."),
        ({"luck": 40}, {"rating": 440}, (), "luck (+40% against 0%), despite a lower rating (400 against 440)."),
        ({}, {}, (("Legion", "Phalanx", 150),), "through better counters."),
        ({}, {}, (("Phalanx", "Legion", 50),), "through better counters."),
        ({}, {"fell": (40, 40)}, (), "through a deadlier volley."),
        ({}, {"morale": 10}, (), "through standing firm for longer."),
        ({}, {"engaged": 60}, (), "through the narrow ground."),
    ],
)
def test_the_verdict_names_what_decided_it(winner, loser, counters, why):
    battle = Battle(K12, (replace(WINNER, **winner), replace(LOSER, **loser)), 1, counters=counters)
    words = plain(battle_verdict(VIEW, battle))
    assert words.startswith("You beat the Greeks in 1 round ")
    assert words.endswith(why)


def test_an_onlooker_learns_only_who_won_and_the_toll():
    report = battle_report(replace(VIEW, nation=Nation(3)), Battle(K12, (WINNER, LOSER), 1, public=True))
    assert (plain(report.verdict), report.sections) == ("The Romans defeat the Greeks at K12, with 100 fallen.", ())


def test_each_rating_is_the_sum_of_its_printed_lines_and_the_rounds_add_up_to_the_fallen():
    battle, report = fought(
        "333 legion veteran tactics=3, 101 horsemen, 100 ram",
        "city 3000 city_walls + 177 phalanx fortified on hills",
        doctrine="everyone",
    )
    for side, section in zip(battle.sides, report.sections, strict=False):
        amounts = [line.rpartition(": ")[2] for line in lines(section) if line.startswith("·")]
        assert sum(int(amount.replace(",", "").replace("−", "-")) for amount in amounts) == side.rating
    assert "Led by Captain" in lines(report.sections[0])[1]
    assert f"{battle.sides[1].militia} militia" in lines(report.sections[1])[0]
    ours = [int(re.search(r"you (\d+)", line)[1]) for line in lines(report.sections[-1])]
    assert sum(ours) == sum(battle.sides[0].fell) > 0


def test_an_overrun_is_told_as_one_without_luck_or_rounds():
    _, report = fought("600 legion", "100 warrior")
    assert "overran" in plain(report.verdict)
    assert len(report.sections) == 2
    assert "Luck" not in " ".join(lines(report.sections[0]))


def test_a_sortie_tells_who_raided_who_intercepted_and_who_was_struck():
    _, report = fought("city 3000 + 200 bomber", "city 3000 + 300 riflemen + 100 fighter", Sortie)
    assert report.title.startswith("Air raid at")
    assert {each.heading.split(", ")[1] for each in report.sections} == {"raiding", "intercepting", "under attack"}


def test_a_duel_tells_each_regiment_and_each_strike():
    battle, report = fought("40 cavalry_3", "30 archer_1", ruleset="conqueror")
    assert lines(report.sections[0])[0] == "#1 Cavalry Level 3: 40 → 39, killed 30"
    assert lines(report.sections[-1])[-1] == "Your #1 Cavalry killed the last 2 of their #1 Archers"
    assert len(report.sections[-1].lines) == len(battle.blows)


def test_the_largest_battles_fit_one_message():
    troops = tuple((key, 12_345) for key in VIEW.rules.troops)
    rated = tuple((troop.name, 54_321) for troop in VIEW.rules.troops.values())
    vast = {"troops": troops, "lines": rated, "fell": (1234,) * 5, "engaged": 50, "militia": 900, "commander": "M" * 40}
    sides = tuple(replace(WINNER if at % 2 else LOSER, nation=at % 4, **vast) for at in range(8))
    counters = tuple((one, other, 150) for one, _ in rated for other, _ in rated)
    assert length_of(battle_report(VIEW, Battle(K12, sides, 4, "W" * 32, counters=counters))) <= LONGEST_REPORT
    host = ", ".join(f"60 {key}" for key in list(CONQUEROR.rules.troops) * 3)
    assert length_of(fought(host, host, ruleset="conqueror")[1]) <= LONGEST_REPORT


def test_a_waiting_duel_shows_who_stands_and_what_a_strike_would_do():
    ours, theirs = (("archer_1", 0), ("cavalry_1", 40)), (("archer_1", 60), ("archer_2", 15))
    need = NeedsChoice(1, K12, "Sparta", False, ours, theirs, (Blow(True, 0, 0, 9),))
    report = duel_report(CONQUEROR, need)
    assert [lines(section) for section in report.sections] == [
        ["#1 Archer Level 1: †", "#2 Cavalry Level 1: 40"],
        ["#1 Archer Level 1: 60", "#2 Archer Level 2: 15"],
        ["Their #1 Archers killed the last 9 of your #1 Archers"],
    ]
    assert regiment_label(CONQUEROR.rules, ours, 1) == "#2 Cavalry Level 1 (40)"
    assert [strike_outlook(CONQUEROR.rules, need, 1, at) for at in (0, 1)] == ["kills 20 of 60", "destroys all 15"]


@pytest.mark.parametrize(
    ("red", "blue", "cause"),
    [
        ("150 legion", "city 1000 city_walls + 200 phalanx fortified", "thanks to City Walls)"),
        ("400 legion", "300 phalanx", "thanks to greater numbers)"),
        ("200 legion", "200 phalanx", "thanks to stronger troops)"),
        ("400 legion, 200 ram", "city 1000 city_walls + 150 phalanx", "and the machines' breach)"),
    ],
)
def test_the_verdict_names_the_greatest_cause_of_a_higher_rating(red, blue, cause):
    assert cause in plain(fought(red, blue)[1].verdict)


def test_companies_are_told_apart_by_their_weapons():
    _, report = fought("300 company preset=bowmen, 200 company preset=spearmen, 100 legion", "400 phalanx")
    assert lines(report.sections[0])[0] == "300 Bow Company, 200 Spear Company and 100 Legion"
    assert any(line.startswith("· Levy training of Bow Company (−") for line in lines(report.sections[0]))


def test_new_veterans_and_the_loss_of_earlier_wounded_are_told_apart_from_the_dead():
    battle = Battle(K12, (replace(WINNER, promoted=80), replace(LOSER, abandoned=129)), 1)

    lines = [plain(line) for section in battle_report(VIEW, battle).sections for line in section.lines]

    assert {"80 became veterans", "Retreated: 80 lost", "129 wounded in earlier battles were lost too"} <= set(lines)
