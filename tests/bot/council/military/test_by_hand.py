"""A battle in rounds, commanded from the council."""

from tests.support.council import orders_of, seat, sitting_of
from tests.support.military import at_the_volley, meeting


async def test_a_player_alone_aims_each_round_and_withdraws_across_a_restart(host, ana):
    page = await at_the_volley(host, ana)
    assert "The volley" in page.text
    page = await ana.press(page, "Loose")
    assert "Withdraw…" not in page.buttons
    twin, page = await ana.command("play"), await ana.choose(page, "Bows first")
    assert "Round 2 of 4" in page.text
    await host.restart()

    assert "already been decided" in (await ana.press(twin, "Let it finish")).text
    page = await ana.press(await ana.press(await ana.command("play"), "Withdraw…"), "Withdraw")
    assert "beat you in 1 round" in page.text
    assert (await sitting_of(host, ana)).campaign.turn == 11


async def test_with_other_players_nobody_is_offered_the_command(host, ana, table):
    await seat(host, meeting(), ana, table.user("Ben"))
    assert "Who commands?" not in (await ana.command("army plan", army="1")).menus


async def test_with_other_players_the_order_is_refused_by_command_and_by_sheet(host, ana, table):
    await seat(host, meeting(), ana, table.user("Ben"))
    await ana.command("play")
    assert "only in a solo game" in (await ana.command("army plan", army="1", battles="by hand")).text
    assert not await orders_of(host, ana)

    answers = await ana.submit(await ana.command("orders write"), sheet="plan 1: by hand\nplan 1: withdraw 20%")
    assert "1 order given, 1 refused" in answers.text
    assert "only in a solo game" in answers.text
    assert [order.plan.by_hand for order in await orders_of(host, ana)] == [False]
