"""Two worlds that differ only in what a player cannot know show them the same council."""

import random
from types import SimpleNamespace

import pytest

from hegemon_engine.model.incidents import Dilemma
from hegemon_engine.model.loyalty import Quest
from tests.support.council import seat, sitting_of
from tests.support.disguises import with_other_secrets
from tests.support.scenario import scenario

BORDERS = """
   a b c d e f g h i j k l m n o p q r
1  . f h . . . f h . . . . . . . . . .
2   . R , . A T , . . S . . . . . . G .
3  f . . . . f . . . . . . . . . . . .
4   . . . C . . . . . . . . . . . . . .
5  . O . N . . . . . . . . . . B . . .
6   . . f . h . . . f . . . . . . . Y .
"""
COMMANDS = [
    *((name, {}) for name in ("play", "city list", "army list", "nation show", "scores", "court list", "map")),
    *(("court show", {"city": city}) for city in ("Tyre", "Sidon", "Naxos", "Athens", "Ostia")),
    *(("court march", {"city": city}) for city in ("Tyre", "Ostia")),
    *(("look", {"place": place}) for place in ("Tyre", "Naxos", "Athens", "M3")),
    *(("odds", {"army": "1", "target": city}) for city in ("Tyre", "Sidon")),
    ("city show", {"city": "Ostia"}),
    ("army show", {"army": "1"}),
    *(("court bribe", {"city": city}) for city in ("Tyre", "Sidon", "Athens", "Shangri-La")),
    ("court aid", {"city": "Sidon"}),
    ("court family", {"city": "Naxos", "house": "Nemo"}),
]
SUGGESTIONS = [
    *((name, {"city": ""}) for name in ("court show", "court aid", "city show")),
    ("court family", {"city": "Naxos", "house": ""}),
    ("decide", {"choice": ""}),
    ("look", {"place": ""}),
    ("odds", {"army": "1", "target": ""}),
    ("army march", {"army": "1", "to": ""}),
]


def borders(fog):
    game = scenario(
        BORDERS,
        R="red: city 3000 name=Rome",
        O="red: city 2000 name=Ostia red=20 blue=70 house=Varro/temple/blue/50",
        A="red: 200 warrior",
        C="red: 100 warrior",
        T="free: city 2000 name=Tyre red=5 blue=10 house=Barca/peace + 100 warrior",
        S="free: city 5000 name=Sidon house=Mago/market + 200 warrior",
        N="green: city 2000 name=Naxos house=Kimon/peace/green/50 + 50 warrior",
        B="blue: city 3000 name=Athens + 100 warrior",
        G="green: city 3000 name=Thebes",
        Y="yellow: city 3000 name=Susa",
        fog=fog,
        chance=True,
        quests=True,
        ages=True,
    )
    game.world.quests = {game.at("F2"): Quest("guard", 6, 100, asked=(1, 2))}
    game.nation("red").dilemma = Dilemma("fever", game.at("B2"), 3)
    game.nation("red").stocks["gold"] = 500_000
    return game


def as_seen(reply):
    options = [
        (each["label"], each.get("description")) for part in reply.components for each in part.get("options", ())
    ]
    return reply.text, reply.buttons, reply.disabled_buttons, reply.menus, options, reply.alt


async def tour(host, world, rules, player):
    campaign = await seat(host, SimpleNamespace(world=world, rules=rules), player)
    assert (await sitting_of(host, player)).campaign.id == campaign.id
    seen = {f"{name} {given}": as_seen(await player.command(name, **given)) for name, given in COMMANDS}
    seen["why"] = as_seen(await player.press(await player.command("court show", city="Tyre"), "Why?"))
    return seen | {
        f"{name} {given}?": list((await player.autocomplete(name, **given)).items()) for name, given in SUGGESTIONS
    }


@pytest.mark.parametrize("fog", ["dark", "rumour"])
async def test_hidden_things_change_no_page_menu_or_suggestion(host, table, fog):
    game, ana = borders(fog), table.user("Ana")
    disguised = with_other_secrets(game.world, game.id("red"), game.rules, random.Random(fog))
    assert disguised.nations[game.id("blue")].loyalty != game.nation("blue").loyalty
    plain = await tour(host, game.world, game.rules, ana)
    assert "about as high here as you" in plain["court show {'city': 'Tyre'}"][0]
    assert not [key for key, seen in plain.items() if "went wrong" in str(seen)]
    assert await tour(host, disguised, game.rules, ana.at(table.channel("tavern"))) == plain
