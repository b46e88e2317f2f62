from hegemon_bot.chat.council import undo
from hegemon_engine.model.production import Build
from hegemon_engine.model.research import Research
from tests.support.council import open_council, orders_of
from tests.support.pupil import without_pictures
from tests.support.scenario import scenario


async def begin(host, *others):
    ana = await without_pictures(host, host.table.user("Ana"))
    game = scenario("1  . R . . . . B .", R="red: city 3000 name=Rome + 1000 settler", B="blue: city 3000 name=Ur")
    return ana, await open_council(host, game, ana, *others)


async def test_one_tap_takes_back_all_that_accept_all_gave(host):
    ana, council = await begin(host)
    await ana.press(council, "Accept all")
    assert len(await orders_of(host, ana)) > 1
    assert "Accept all" in (await ana.press(council, "Undo")).buttons
    assert await orders_of(host, ana) == ()


async def test_undo_restores_the_order_that_was_replaced(host):
    ana, _ = await begin(host)
    await ana.command("city build", city="Rome", item="Warrior")
    receipt = await ana.command("city build", city="Rome", item="Barracks")
    assert "Restored" in (await ana.press(receipt, "Undo")).text
    assert await orders_of(host, ana) == (Build(1, ("warrior",)),)


async def test_undo_spares_later_orders_and_outlives_a_restart(host):
    ana, _ = await begin(host)
    sheet = await ana.submit(await ana.command("orders write"), sheet="build Rome: warrior\nrename Rome to Roma")
    await ana.submit(await ana.command("orders write"), sheet="research pottery")
    undo._earlier.clear()
    await host.restart()
    button_id = sheet.button("Undo")["custom_id"]
    await ana.press(sheet, "Undo")
    assert await orders_of(host, ana) == (Research("pottery"),)
    assert "have changed since" in (await ana.forge(sheet, button_id)).text


async def test_a_deal_is_said_to_be_final_before_the_tap_and_then_has_no_undo(host):
    ben = await without_pictures(host, host.table.user("Ben"))
    ana, _ = await begin(host, ben)
    await ben.command("play")
    await ben.command("diplomacy offer", nation="Americans", treaty="alliance")
    council = await ana.command("play")
    assert "Accepting is final" in council.text
    assert "Undo" not in (await ana.press(council, "Accept", nth=0)).buttons
    listed = await ana.command("orders list")
    assert "it is final" in listed.text
    assert "Undo" not in listed.buttons
