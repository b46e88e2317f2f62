from hegemon_engine.model.diplomacy import DeclareWar
from tests.support.council import open_council, orders_of
from tests.support.scenario import scenario


def neighbours(**terms):
    game = scenario("1  R . . . . . B", R="red: city 3000", B="blue: city 3000", **terms)
    return game, game.world.standings[1].name, game.world.standings[2].name


async def test_war_is_declared_only_after_a_confirmation_and_can_be_taken_back(host, table):
    ana, (game, _, blue) = table.user("Ana"), neighbours(turn=10)
    await open_council(host, game, ana)
    dealings = await ana.choose(await ana.command("diplomacy"), blue)
    assert "can begin in turn 11" in (await ana.press(dealings, "Declare war")).text
    assert "can begin in turn 11" in (await ana.command("diplomacy", nation=blue, action="war")).text
    assert await orders_of(host, ana) == ()
    await ana.press(dealings, "Declare war")
    assert await orders_of(host, ana) == (DeclareWar(2),)
    await ana.press(dealings, "Take it back")
    assert await orders_of(host, ana) == ()


async def test_a_war_that_cannot_be_declared_says_why(host, table):
    ana, (game, red, blue) = table.user("Ana"), neighbours()
    await open_council(host, game, ana)
    dealings = await ana.command("diplomacy", nation=blue)
    assert dealings.disabled_buttons == ["Declare war"]
    assert "Declare from turn 6" in dealings.text
    assert "Declare from turn 6" in (await ana.command("diplomacy", nation=blue, action="war")).text
    assert "your own nation" in (await ana.command("diplomacy", nation=red)).text
    assert "Say with whom" in (await ana.command("diplomacy", action="peace")).text
    assert list((await ana.autocomplete("diplomacy", nation="")).values()) == [blue]


async def test_peace_is_offered_in_one_turn_and_accepted_in_the_next(host, table):
    ana, ben, (game, red, blue) = table.user("Ana"), table.user("Ben"), neighbours(turn=10, at_war=("red", "blue"))
    await open_council(host, game, ana, ben)
    await ana.press(await ana.command("diplomacy", nation=blue), "Offer peace")
    assert "offer" not in (await ben.command("diplomacy")).text
    await host.pass_deadline()
    relations = await ben.command("diplomacy")
    assert "They offer peace" in relations.text
    await ben.press(await ben.choose(relations, red), "Accept peace")
    await host.pass_deadline()
    assert "at peace since turn 11" in (await ana.command("diplomacy")).text
