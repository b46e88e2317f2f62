import re

import pytest

from hegemon_bot.campaigns import edicts
from hegemon_engine.model.edicts import Shelter
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.optional import SYSTEMS, without_systems
from tests.support.council import open_council, seat
from tests.support.optional import MENTIONS
from tests.support.scenario import scenario


def neighbours(rules, **terms):
    troop = next(iter(rules.start.troops))
    return scenario(
        "1  R . . . B . . . F",
        ruleset=rules,
        turn=10,
        R=f"red: city 3000 + 100 {troop}",
        B="blue: city 3000",
        F="free: city 2000",
        **terms,
    )


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
async def test_the_council_does_not_mention_what_is_switched_off(host, table, ruleset):
    ana, game = table.user("Ana"), neighbours(without_systems(load_ruleset(ruleset), SYSTEMS))
    council, read = await open_council(host, game, ana), []

    def note(page):
        read.extend([*page.text.splitlines(), *page.buttons, *page.disabled_buttons, *page.menus, *page.options()])
        return page

    for label, deeper in (("Nation", None), ("Diplomacy", game.world.standings[2].name)):
        page = note(await ana.choose(note(council), label))
        if deeper:
            page = note(await ana.choose(page, deeper))
        council = await ana.press(page, "Council")
    note(await ana.choose(note(await ana.press(council, "Cities")), game.city("A1").name))
    note(await ana.command("rules"))
    assert [line for line in read if re.search("|".join(["⛔", *MENTIONS.values()]), line, re.IGNORECASE)] == []


async def test_a_shelter_is_shown_and_explained_in_the_turn_of_the_takeover(host, table):
    ana, game = table.user("Ana"), neighbours(load_ruleset("epochs"))
    campaign = await seat(host, game, ana, table.user("Ben"))
    council = await ana.command("play")
    async with host.campaigns.ledger.changing(campaign.id) as change:
        await edicts.decree(change, Shelter(2))
    relations = await ana.choose(council, "Diplomacy")
    assert "at peace, sheltered through turn 14" in relations.text
    page = await ana.choose(relations, game.world.standings[2].name)
    assert "Declare war" in page.disabled_buttons
    assert "shelter through turn 14, and until then cannot be attacked" in page.text
