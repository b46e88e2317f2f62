"""Random events on the council's home, and what they and a nation's deeds leave on its page."""

import pytest

from hegemon_bot.chat.council.incidents import _line
from hegemon_engine.model.deals import Deal, Decline, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.incidents import Decide, Dilemma
from hegemon_renderer.words.incidents import choices
from tests.support.council import open_council, orders_of, sitting_of
from tests.support.courting import marches
from tests.support.domestic import empire, open_with
from tests.support.scenario import scenario


def troubled(game, incident="fever"):
    nation = game.nation("red")
    nation.dilemma = Dilemma(incident, nation.capital, 3)
    return game, game.rules.incidents[incident].options


async def test_an_event_waits_on_the_home_and_is_decided_with_one_tap(host, table):
    ana, (game, options) = table.user("Ana"), troubled(marches(chance=True))
    council = await open_council(host, game, ana)
    assert f"**{options[0].name}** · default" in council.text
    assert f"**{options[1].name}** · costs" in council.text
    council = await ana.press(council, options[1].name)
    assert await orders_of(host, ana) == (Decide(1),)
    assert options[0].name not in council.buttons
    assert options[0].name in (await ana.press(council, "Undo")).buttons


async def test_a_choice_that_cannot_be_paid_for_is_greyed(host, table):
    game, options = troubled(marches(chance=True))
    game.nation("red").stocks = dict.fromkeys(game.nation("red").stocks, 0)
    council = await open_council(host, game, table.user("Ana"))
    assert council.disabled_buttons == [each.name for each in options if each.cost]


async def test_decide_takes_a_choice_by_name_or_number(host, table):
    ana, (game, options) = table.user("Ana"), troubled(marches(chance=True))
    assert options[0].name in (await open_with(host, game, ana, "decide", choice="flee")).text
    assert list((await ana.autocomplete("decide", choice="")).values()) == [each.name for each in options]
    await ana.command("decide", choice="1")
    await ana.command("decide", choice=options[1].name.upper())
    assert await orders_of(host, ana) == (Decide(1),)


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_no_choice_is_cut_short(ruleset):
    game = scenario("1  R . .", R="red: city 3000", ruleset=ruleset, chance=True)
    view = game.view("red")
    for incident in view.rules.incidents:
        for choice in choices(view, Dilemma(incident, view.nation.capital, 30)):
            assert not _line(choice, ["default", "advised", "you cannot pay"]).endswith("…")


async def test_the_busiest_home_has_room_for_an_event_and_an_offer(host, table):
    game = empire("epochs")
    widest = max(game.rules.incidents, key=lambda key: len(game.rules.incidents[key].options))
    ana, ben = table.user("Ana"), table.user("Ben")
    await open_council(host, troubled(game, widest)[0], ana, ben)
    await host.campaigns.desk.give(await sitting_of(host, ben), [Propose(1, Deal(Stance.ALLIANCE))])
    council = await ana.command("play")
    assert "Counter" in council.buttons
    assert "default" in council.text
    assert "Needs you" in council.text
    await ana.press(council, "Accept all")
    assert not [order for order in await orders_of(host, ana) if isinstance(order, Propose | Decline)]


async def test_the_nation_page_has_its_fortunes_and_its_reputation(host, table):
    ana, game = table.user("Ana"), marches(chance=True)
    key, fortune = next(iter(game.rules.fortunes.items()))
    game.nation("red").fortunes, game.nation("red").repute = {key: 5}, -12
    page = await open_with(host, game, ana, "nation show")
    assert f"**{fortune.name}** until turn 5" in page.text
    assert "−12` Deeds" in (await ana.choose(page, "Reputation")).text
