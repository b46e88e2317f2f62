import asyncio

from hegemon_bot.chat.worker_jobs import briefing
from hegemon_engine.ai.advice import Advice
from hegemon_engine.ai.planner import advise
from hegemon_engine.model.diplomacy import DeclareWar
from hegemon_engine.model.research import Research
from hegemon_engine.model.revolts import StartOver
from tests.support.council import open_council, orders_of, seat, sitting_of
from tests.support.scenario import scenario

MEADOWS = """
1  . . . . . . . . .
2  . R . . . . . B .
3  . . . . . . . . .
"""


def neighbours(**terms):
    return scenario(MEADOWS, R="red: city 3000 + 100 warrior", B="blue: city 3000 + 100 warrior", **terms)


async def test_play_opens_a_private_council_with_map_stocks_and_advice(host, table):
    council = await open_council(host, neighbours(), table.user("Ana"))
    assert council.ephemeral
    assert [file.filename for file in council.files] == ["map.jpg"]
    assert all(words in council.text for words in ("4000 BC", "turn 1 of 60", "Gold", "Needs you", "→ Research"))


async def test_every_way_from_home_leads_to_a_page_and_back(host, table):
    ana = table.user("Ana")
    council = await open_council(host, neighbours(), ana)
    ways = [(ana.press, label, {}) for label in ("Armies", "Cities", "Map", "Report")]
    ways += [(ana.choose, label, {"menu": menu}) for menu in council.menus for label in council.options(menu)]
    for use, label, menu in ways:
        page = await use(council, label, **menu)
        assert page.id == council.id, page
        assert "⛔" not in page.text
        assert "End turn" in (await ana.press(page, "Council")).buttons


async def test_a_quiet_turn_takes_two_taps_and_shows_the_next_in_place(host, table):
    ana = table.user("Ana")
    council = await open_council(host, neighbours(), ana)
    assert "✅ Research" in (await ana.press(council, "Accept all")).text
    after = await ana.press(council, "End turn")
    assert after.id == council.id
    assert "turn 2 of 60" in after.text
    assert (await sitting_of(host, ana)).view.nation.goal


async def test_one_proposal_is_accepted_alone_and_only_once(host, table):
    ana = table.user("Ana")
    game = scenario("1  ~ R ~", R="red: city 3000")
    council = await open_council(host, game, ana)
    twin = await ana.command("play")
    accepted = await ana.press(council, "Accept", nth=0)
    given = await orders_of(host, ana)
    assert accepted.text.count("✅") == len(given) == 1
    assert "nothing was done" in (await ana.press(twin, "Accept", nth=0)).text
    assert await orders_of(host, ana) == given


async def test_advice_that_has_changed_is_not_accepted(host, table):
    ana = table.user("Ana")
    council = await open_council(host, neighbours(), ana)
    await ana.submit(await ana.command("orders write"), sheet="research pottery")
    assert "nothing was done" in (await ana.press(council, "Accept all")).text
    assert len(await orders_of(host, ana)) == 1


async def test_a_crowded_turn_shows_five_matters_and_still_fits_a_message(host, table, monkeypatch):
    ana, game, study = table.user("Ana"), neighbours(turn=10), host.campaigns.desk.study
    goals = list(game.rules.technologies)[-7:]
    advice = [Advice("*" * 200, "_" * 400, (DeclareWar(2),), 90)]
    advice += [Advice("*" * 200, "_" * 400, (Research(goal),), 50) for goal in goals]

    async def crowded(sitting, job, *arguments):
        found = advice if job is advise else await study(sitting, job, *arguments)
        warnings = {"#" * 59 + str(number): [] for number in range(9)}
        return found._replace(advice=advice, warnings=warnings) if job is briefing else found

    monkeypatch.setattr(host.campaigns.desk, "study", crowded)
    council = await ana.press(await open_council(host, game, ana), "Accept all")
    assert await orders_of(host, ana) == (Research(goals[-1]),)
    assert "5 of 8" in council.text
    assert (council.buttons.count("Open"), council.buttons.count("Accept")) == (1, 4)
    rest = await ana.press(await ana.press(council, "See all 8"), "⏩")
    assert rest.buttons.count("Accept") == 3


async def test_ready_can_be_taken_back_and_does_not_end_a_timed_turn(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    council = await open_council(host, neighbours(), ana, ben)
    assert "**Deadline** <t:" in council.text
    assert "You are ready, and 1 player is not" in (await ana.press(council, "Ready")).text
    assert "You are ready" not in (await ana.press(council, "Not ready")).text
    await ana.command("orders ready")
    assert [seat.ready for seat in (await host.campaign()).seats] == [True, False]
    await ana.command("orders ready", ready=False)
    assert not (await sitting_of(host, ana)).seat.ready


async def test_stale_buttons_change_nothing(host, table):
    ana = table.user("Ana")
    await seat(host, neighbours(), ana)
    first, second, third = [await ana.command("play") for _ in range(3)]
    await ana.press(first, "End turn")
    for council, label in ((second, "Accept all"), (third, "End turn")):
        assert "nothing was changed" in (await ana.press(council, label)).text
    sitting = await sitting_of(host, ana)
    assert (sitting.campaign.turn, sitting.draft.orders) == (2, ())


async def test_end_turn_pressed_twice_at_once_ends_one_turn(host, table):
    ana = table.user("Ana")
    council, twin = await open_council(host, neighbours(), ana), await ana.command("play")
    pages = await asyncio.gather(ana.press(council, "End turn"), ana.press(twin, "End turn"))
    assert all("turn 2 of 60" in page.text for page in pages)


async def test_a_command_for_an_unseen_turn_asks_first(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    await open_council(host, neighbours(), ana, ben)
    await host.pass_deadline()
    question = await ana.command("diplomacy offer", nation=await blues_name(host, ana), treaty="alliance")
    assert "It is now turn 2" in question.text
    assert "Offer an alliance" in question.text
    assert await orders_of(host, ana) == ()
    assert "Undo" in (await ana.press(question, "Go ahead")).buttons
    assert len(await orders_of(host, ana)) == 1
    assert "You are ready" in (await ana.command("orders ready")).text


async def test_the_question_lapses_with_its_turn(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    await seat(host, neighbours(), ana, ben)
    question = await ana.command("orders ready")
    await host.pass_deadline()
    assert "nothing was changed" in (await ana.press(question, "Go ahead")).text
    assert not (await sitting_of(host, ana)).seat.ready


async def test_the_fallen_are_told_and_may_start_over(host, table):
    ana, ben, cy = (table.user(name) for name in ("Ana", "Ben", "Cy"))
    game = scenario(
        "1  R A . . . B . . . G",
        R="red: city 3000",
        A="blue: 300 legion",
        B="blue: city 3000",
        G="green: city 3000",
        at_war=("red", "blue"),
        victory="destruction",
    )
    await open_council(host, game, ben, ana, cy)
    await ana.command("play")
    await ana.submit(await ana.command("orders write"), sheet="march 1 to A1")
    await host.pass_deadline()
    council = await ben.command("play")
    assert "Your nation has fallen" in council.text
    assert "Stay fallen" in (await ben.press(council, "Start over")).buttons
    assert await orders_of(host, ben) == (StartOver(),)


async def test_a_finished_game_shows_its_winner_and_takes_no_orders(host, table):
    ana = table.user("Ana")
    game = scenario(MEADOWS, R="red: city 9000", B="blue: city 1000", turn=60)
    ending = await ana.press(await open_council(host, game, ana), "End turn")
    assert all(words in ending.text for words in ("You have won", "on score", "Final standings", "The secret"))
    assert "Report of turn 60" in (await ana.press(ending, "Report")).text
    assert "is over" in (await ana.command("orders ready")).text


async def blues_name(host, player):
    return (await sitting_of(host, player)).view.standings[2].name
