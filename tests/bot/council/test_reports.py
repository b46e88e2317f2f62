from tests.support.council import open_council
from tests.support.scenario import scenario


def pioneers():
    return scenario("1  R . . S . . . . . B", R="red: city 3000", S="red: 1000 settler", B="blue: city 9000")


async def test_reports_go_back_turn_by_turn_and_lead_to_the_map(host, table):
    ana = table.user("Ana")
    council = await open_council(host, pioneers(), ana)
    assert "Nothing has happened yet" in (await ana.command("report")).text
    await ana.submit(await ana.command("orders write"), sheet='found 1 as "Ostia"')
    assert "You founded **Ostia**" in (await ana.press(council, "End turn")).text
    await ana.press(council, "End turn")
    latest = await ana.command("report")
    assert "Report of turn 2" in latest.text
    assert "You founded" not in latest.text
    first = await ana.press(latest, "Turn 1")
    assert "You founded **Ostia**" in first.text
    assert (await ana.command("report", turn=1)).text == first.text
    assert "D1 ·" in (await ana.choose(first, "Ostia")).text
    assert "Turn 3 has not been played" in (await ana.command("report", turn=3)).text


async def test_scores_rank_the_nations_and_explain_ones_own(host, table):
    ana, game = table.user("Ana"), pioneers()
    await open_council(host, game, ana)
    lines = (await ana.command("scores")).text.splitlines()
    score = game.world.standings[1].score
    assert "(rival)" in lines[1]
    assert lines[2].endswith(f"(Ana) · {score}")
    points = lines[lines.index(f"**Your {score} points**") + 1]
    assert sum(int(each.split(": ")[1]) for each in points.split(" · ")) == score
