import json
from multiprocessing import active_children
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hegemon_bot.cli import app
from hegemon_bot.cli.balance.outcomes import Options
from hegemon_bot.cli.balance.workers import play_seeds
from hegemon_engine.saves.games import SavedGame

DUELS = "simulate --nations 2 --turns 3 --rivals hard,easy"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, status=0):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def summary(command, status=0):
    """Without the times, which differ from run to run."""
    return {key: each for key, each in json.loads(run(f"{command} --json", status).stdout).items() if "cpu" not in key}


def spoil_second_game(monkeypatch, spoil):
    """After its second turn."""
    play, spoilt = SavedGame.play, Options(nations=2, turns=3).game(2).world.secret

    def played(game):
        record = play(game)
        if (game.world.secret, record.turn) == (spoilt, 2):
            spoil(game.world)
        return record

    monkeypatch.setattr(SavedGame, "play", played)


def test_separate_runs_combine_into_what_workers_make_of_all_the_seeds():
    run(f"{DUELS} --seeds 2 --jobs 1 --results a")
    run(f"{DUELS} --seeds 2 --seed 2 --jobs 1 --results b")
    whole = summary(f"{DUELS} --seeds 3 --jobs 2")
    assert summary("simulate --combine a --combine b") == whole
    assert (whole["games"], whole["events"]["counts"]["game_ended"], whole["faults"]) == (3, 3, [])


def test_the_kinds_move_on_a_seat_with_each_seed():
    seatings = [Options(nations=3, rivals="hard,easy").rotated(seed).rivals for seed in (1, 2, 3, 4)]
    assert seatings == ["hard,easy,hard", "hard,hard,easy", "easy,hard,hard", "hard,easy,hard"]


@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (lambda world: world.nations[99], KeyError, "KeyError: 99"),
        (lambda world: world.nations[1].stocks.update(gold=-1), AssertionError, "Nation 1 has an overdrawn store"),
    ],
)
def test_a_fault_is_reported_with_a_way_to_repeat_it_and_stops_no_other_game(monkeypatch, spoil, error, words):
    spoil_second_game(monkeypatch, spoil)
    played = summary(f"{DUELS} --seeds 3 --jobs 1", status=1)
    (fault,) = played["faults"]
    assert (played["games"], fault["seed"], fault["turn"]) == (2, 2, 2)
    assert words in fault["error"]
    assert "--rivals easy,hard" in fault["command"]
    with pytest.raises(error):
        run(fault["command"].removeprefix("hegemon "))


def test_an_interrupt_keeps_the_games_that_have_ended(monkeypatch):
    def interrupt(world):
        raise KeyboardInterrupt

    spoil_second_game(monkeypatch, interrupt)
    assert summary(f"{DUELS} --seeds 3 --jobs 1 --results a --report r", status=130)["games"] == 1
    assert summary("simulate --combine a")["games"] == 1
    assert "1 game of Epochs" in Path("r/index.html").read_text()


def test_stopping_early_leaves_no_worker_playing():
    before, games = active_children(), play_seeds(Options(nations=2, turns=2), range(1000), 2)
    assert next(games).victory
    games.close()
    assert set(active_children()) <= set(before)


@pytest.mark.parametrize("options", ["--nations 2", "--ruleset realms --nations 2", "--ruleset conqueror"])
def test_every_ruleset_gets_a_summary_and_a_page_that_stands_alone(options):
    assert "Victories" in run(f"simulate {options} --turns 2 --seeds 1 --rivals advised --report in/here").stdout
    page = Path("in/here/index.html").read_text()
    assert "<polygon" in page
    assert not any(word in page for word in ("src=", "href=", "<script", "url("))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--report r", "Add --seeds"),
        ("--seeds 2 --save g", "--save keeps one game"),
        ("--seeds 2 --rivals zerg", "turtle"),
        ("--seeds 2 --rivals easy,normal,hard", "3 rivals for 2 seats"),
        ("--seeds 2 --ruleset conqueror --rivals rush", "no sparring partner called rush"),
        ("--seeds 2 --results notes", "Line 1 of notes"),
        ("--seeds 2 --report notes", "Cannot make the folder"),
        ("--seeds 2 --combine realms", "one ruleset at a time"),
        ("--combine missing", "Cannot read missing"),
        ("--combine empty", "no games"),
    ],
)
def test_bad_input_is_refused_before_any_game_and_changes_no_file(options, words):
    files = {"notes": "Dear diary", "empty": "", "realms": '{"options": {"ruleset": "realms"}, "seed": 1}'}
    for name, text in files.items():
        Path(name).write_text(text)
    assert words in run(f"{DUELS} {options}", status=2).stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == files
