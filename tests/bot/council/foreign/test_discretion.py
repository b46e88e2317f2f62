from random import Random

import pytest

from hegemon_bot.chat.commands import diplomacy
from hegemon_bot.storage import games
from hegemon_engine import Entrant, Setup, load_ruleset, new_game
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance
from hegemon_engine.model.game import Fog
from hegemon_engine.saves.encoding import pack
from tests.support.council import orders_of, seat, sitting_of
from tests.support.disguises import with_other_secrets
from tests.support.foreign import as_shown, foreign_pages, see_turn
from tests.support.scenario import Game
from tests.support.stirring import entangle

CONFIRMATIONS = {"Declare war", "Leave the alliance", "Accept their terms", "Rebel", "Set them free"}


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
    await see_turn(host, player)
    return shown | await all_done(host, player)


def acts(view, people):
    """Commands for every nation, whether or not they are allowed. No offer goes to a rival, which answers as it is."""
    names = {nation: each.name for nation, each in view.standings.items() if nation != view.nation.id}
    for nation, name in names.items():
        if nation in people:
            yield "offer", {"nation": name, "treaty": "alliance"}
            yield "demand", {"nation": name, "good": "gold", "amount": 1500}
        yield "letter", {"nation": name, "text": "Well?"}
        yield "call", {"ally": name, "enemy": view.standings[4].name}
        yield "decree", {"vassal": name, "good": "gold", "amount": 100}
        yield from ((command, {"nation": name}) for command in ("decline", "war", "leave", "sue", "release"))
    for tile in view.foreign_cities:
        yield "spy", {"city": view.grid.label(tile), "mission": "sabotage"}
    yield "rebel", {}
    yield "subjects", {"terms": "destruction"}
    yield "block", {"nation": names[5]}


async def all_done(host, player):
    """The reply to each command, and to its question if it asks one."""
    sitting, shown = await sitting_of(host, player), {}
    for command, options in acts(sitting.view, sitting.campaign.played):
        replies = [await player.command(f"diplomacy {command}", **options)]
        if confirmations := [label for label in replies[0].buttons if label in CONFIRMATIONS]:
            replies.append(await player.press(replies[0], confirmations[0]))
        shown[command, *options.values()] = [as_shown(reply) for reply in replies]
    shown["orders"] = await orders_of(host, player)
    return shown


@pytest.mark.parametrize(
    ("ruleset", "viewer", "screens"),
    [("epochs", 1, {"subject", "dossier", "spy", "letters"}), ("realms", 2, {"overlord", "resolve", "deal"})],
)
async def test_hidden_things_change_no_foreign_page_suggestion_or_reply(host, ruleset, viewer, screens):
    rules = load_ruleset(ruleset)
    world = new_game(rules, Setup((Entrant(),) * 5, fog=Fog.DARK), b"discretion")
    entangle(world, rules, Random(1))
    plots = {5: (DeclareWar(viewer), Propose(3, Deal(Stance.PEACE)))}
    real = await all_shown(host, world, rules, viewer, {})
    assert screens <= {getattr(step, "name", "") for step in real}
    assert len({type(order) for order in real["orders"]}) >= 3
    assert await all_shown(host, with_other_secrets(world, viewer, rules, Random(2)), rules, viewer, plots) == real
