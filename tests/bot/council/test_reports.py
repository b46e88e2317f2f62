from tests.support.council import open_council
from tests.support.military import about, begin, end_turn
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


async def test_a_battle_is_listed_and_shown_with_the_wounded_that_were_lost_in_it(host, table):
    pieces = {"A": "red: 40 warrior wounded=89", "B": "free: city 2000 + 400 phalanx"}
    ana, game = table.user("Ana"), scenario("1  R . . A B . . C", R="red: city 3000", C="blue: city 3000", **pieces)
    await begin(host, ana, game, "army march", army="1", to="E1")
    council = await end_turn(ana)
    assert "you lost 129" in council.text
    report = await ana.press(council, "Report")
    assert about(report, "Disaster at").startswith("You lost 129 · City guards lost ")
    assert "You also lost 89 who lay wounded from earlier battles." in (await ana.choose(report, "Disaster at")).text
