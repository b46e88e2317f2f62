"""What the council's first page says of detachments and of doomed attacks."""

from hegemon_bot.chat.council.proposals import proposals
from hegemon_engine.ai.advice import Advice
from hegemon_engine.model.armies import Fortify, March, Split, Task
from tests.support.military import begin, border


def test_a_detachment_is_told_as_one_deed_of_the_army_that_exists():
    game = border()
    orders = (Split(1, 2, (("legion", 100),)), Fortify(2), March(1, game.at("C2")))
    advice = Advice("Guard the road", "", orders, 50)

    assert proposals(game.view("red"), advice) == ["Army 1: detach 100 Legion to fortify", "Army 1: march to C2"]


async def test_the_council_warns_of_an_assault_at_poor_odds(host, table):
    ana, game = table.user("Ana"), border("100 legion", "900 phalanx")
    game.army("red").tile = game.at("F2")
    await begin(host, ana, game, "army assault", army="1", city="G2")

    assert f"Army 1 will attack {game.city('G2').name} this turn, at 0% to win" in (await ana.command("play")).text


async def test_a_doomed_attack_that_the_advice_would_call_off_is_not_warned_of_as_well(host, table):
    ana, game = table.user("Ana"), border("100 legion", "900 phalanx")
    army = game.army("red")
    army.tile, army.task, army.target = game.at("F2"), Task.MARCH, game.at("G2")
    army.route = (army.target,)
    council = await begin(host, ana, game, "play", switch=False)

    assert "Army 1 would be beaten" in council.text
    assert "will attack" not in council.text
