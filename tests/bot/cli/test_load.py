import sys

import pytest

from hegemon_bot.cli.load.positions import Game, choose, play_games
from hegemon_bot.cli.load.report import print_report
from hegemon_bot.cli.load.run import Plan, Progress, run


def test_campaigns_come_evenly_from_every_turn_and_share_no_world():
    games = [Game(b"", bytes([seed]), 60, [None] * 61) for seed in range(17)]
    chosen = choose(games, 1000)
    assert len({(each.game.secret, each.turn) for each in chosen}) == 1000
    assert {sum(each.turn == turn for each in chosen) for turn in range(1, 61)} == {16, 17}


@pytest.mark.skipif(sys.platform != "linux", reason="The load test reads /proc.")
async def test_a_tiny_evening_resolves_and_posts_its_turn_once_while_players_tap(capsys):
    games = await play_games(1, 10, lambda _: None)
    report = await run(games, Plan(campaigns=1, taps_a_second=1, calm=0, patience=600), Progress())
    assert (report.resolved, report.gazettes, report.gazettes_with_maps, report.gazettes_doubled) == (1, 1, 1, 0)
    assert report.cpu["worker: resolve_turn"].count == report.cpu["worker: political_map"].count == 1
    assert report.taps.sent > 0
    assert report.throttled == {"global": 0, "route": 0}
    assert sum(size > 20 for size in report.processes_mb) >= 2
    assert 0 < report.campaign_mb < 10
    print_report(report)
    assert "1 resolved, 0 failed" in capsys.readouterr().out
