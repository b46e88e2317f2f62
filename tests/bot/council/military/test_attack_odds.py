"""Whom the odds page counts, and what it supposes."""

import re

from tests.support.military import begin, border


async def test_the_odds_page_lists_every_army_it_counts_and_what_those_beside_it_would_add(host, ana):
    game = border("300 legion + 200 legion + 900 legion", "200 phalanx")
    page = await begin(host, ana, game, "odds", army="1")
    assert "You: 300 Legion" in page.text
    together = re.search(r"Together with Army 2 and Army 3: \*\*(\d+)%", page.text)[1]
    assert f"### {together}% to win" not in page.text

    for army in "123":
        await ana.command("army assault", army=army, city="G2")
    page = await ana.command("odds", army="1")
    assert all(line in page.text for line in ("Army 1: 300 Legion", "Army 2: 200 Legion", "Army 3: 900 Legion"))
    assert f"### {together}% to win" in page.text
    assert "Together" not in page.text


async def test_the_odds_in_peace_are_those_of_a_war_and_offer_no_attack(host, table):
    war, peace = [
        await begin(host, table.user(name), border("400 legion", **terms), "odds", army="1", target="G2")
        for name, terms in (("Ana", {}), ("Ben", {"at_war": ()}))
    ]
    assert "This is as if you were." in peace.text
    assert "as if" not in war.text
    assert re.findall(r"\d+%", peace.text) == re.findall(r"\d+%", war.text) != []
    assert not {"Assault", "Besiege"} & set(peace.buttons)
