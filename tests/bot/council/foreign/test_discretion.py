from random import Random

import pytest

from hegemon_bot.chat.commands import diplomacy
from hegemon_bot.storage import games
from hegemon_engine import Entrant, Setup, load_ruleset, new_game
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.game import Fog
from hegemon_engine.saves.encoding import pack
from tests.support.council import seat, sitting_of
from tests.support.disguises import with_other_secrets
from tests.support.foreign import foreign_pages
from tests.support.scenario import Game
from tests.support.stirring import entangle


async def all_shown(host, world, rules, viewer, sheets):
    """In a campaign of its own, where the viewer's seat is the last that a person takes."""
    channel = host.table.channel(f"war-{len(sheets)}")
    players = [host.table.user(f"Player {number}", channel=channel) for number in range(max(2, viewer))]
    await seat(host, Game(world, rules, {}), *players)
    key = (await sitting_of(host, player := players[viewer - 1])).key
    async with host.campaigns.ledger.database.write() as connection:
        for nation, sheet in sheets.items():
            await games.put_orders(connection, key._replace(nation=nation), pack(sheet))
    shown = await foreign_pages(host, player)
    for command in diplomacy.group.commands:
        for option in (each.name for each in command.parameters if each.autocomplete):
            cities = shown["spy", "city"].values() if option == "mission" else [None]
            given = [{"city": city} if city else {} for city in cities]
            for each in given:
                shown[command.name, option, *each.values()] = await player.autocomplete(
                    f"diplomacy {command.name}", **each, **{option: ""}
                )
    return shown


@pytest.mark.parametrize(
    ("ruleset", "viewer", "screens"),
    [("epochs", 1, {"subject", "dossier", "spy", "letters"}), ("realms", 2, {"overlord", "resolve", "deal"})],
)
async def test_hidden_things_change_no_foreign_page_and_no_suggestion(host, ruleset, viewer, screens):
    rules = load_ruleset(ruleset)
    world = new_game(rules, Setup((Entrant(),) * 5, fog=Fog.DARK), b"discretion")
    entangle(world, rules, Random(1))
    plots = {5: (DeclareWar(viewer), Propose(3, Deal(Stance.PEACE)))}
    real = await all_shown(host, world, rules, viewer, {})
    assert screens <= {getattr(step, "name", "") for step in real}
    assert await all_shown(host, with_other_secrets(world, viewer, rules, Random(2)), rules, viewer, plots) == real
