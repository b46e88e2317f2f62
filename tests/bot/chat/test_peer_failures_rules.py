"""Ways in which other games have been unfair, jammed, indiscreet or unloadable, tried on the real bot."""

import contextlib
import shutil
import sqlite3
from random import Random
from types import SimpleNamespace

import pytest

from hegemon_bot.storage.database import StorageError
from hegemon_engine.ruleset import loading
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.systems.invariants import check_invariants
from hegemon_engine.world import World
from tests.support.council import seat
from tests.support.disguises import renumbered, with_other_secrets
from tests.support.foreign import see_turn
from tests.support.notices import begin
from tests.support.scenario import scenario

ALL_AT_WAR = [("red", "blue"), ("red", "green"), ("blue", "green")]


async def give(host, player, *lines):
    await see_turn(host, player)
    answer = await player.submit(await player.command("orders write"), sheet="\n".join(lines))
    assert answer.text.count("✅") == len(lines), answer.text


async def world_in(host, channel=None):
    campaign = await host.campaign(channel)
    return unpack((await host.campaigns.archive.packed_turn(campaign)).world, World)


async def test_neither_seat_numbers_nor_the_order_of_submission_decide_a_contested_site_or_a_battle(host, table):
    sheets = {
        "red": ("found 1 at A1", "march 2 to B5"),
        "blue": ("found 1 at B1", "march 2 to A5"),
        "green": ("march 1 to B5",),
    }
    drawing = "1  R B .\n2  . . .\n3  . . .\n4  . . .\n5  S T G"
    settlers = {"R": "red: 1000 settler", "B": "blue: 1000 settler"}
    soldiers = {"S": "red: 100 legion", "T": "blue: 100 legion", "G": "green: 100 legion"}
    game = scenario(drawing, at_war=[("red", "green"), ("blue", "green")], fog="dark", **settlers, **soldiers)
    outcomes = []
    for seating, submitting in [("red blue green", "red blue green"), ("blue green red", "green blue red")]:
        channel = table.channel(seating.replace(" ", "-"))
        players = {colour: table.user(colour, channel=channel) for colour in seating.split()}
        numbers = {game.id(colour): number for number, colour in enumerate(players, 1)}
        await seat(host, SimpleNamespace(world=renumbered(game.world, numbers), rules=game.rules), *players.values())
        for colour in submitting.split():
            await give(host, players[colour], *sheets[colour])
        await host.pass_deadline(channel)
        outcomes.append(renumbered(await world_in(host, channel), {new: old for old, new in numbers.items()}))
    first, second = outcomes
    assert len({game.at("A1"), game.at("B1")} & first.cities.keys()) == 1
    assert first.nations[game.id("green")].armies != game.nation("green").armies
    assert first == second


async def test_a_swap_a_ring_and_a_blocked_chain_in_one_turn_all_end_legally(host, table):
    game = scenario(
        """
           a b c d e f g h
        1  R B ~ . S T . ~
        2   G ~ ~ ~ ~ ~ ~ ~
        3  ~ ~ ~ U V W X ~
        """,
        **dict.fromkeys("RU", "red: 100 warrior"),
        **dict.fromkeys("BTV", "blue: 100 warrior"),
        **dict.fromkeys("GW", "green: 100 warrior"),
        S="red: 400 legion",
        X="red: 900 phalanx fortified on mountains",
        at_war=ALL_AT_WAR,
    )
    red, blue, green = players = [table.user(name) for name in ("Ana", "Ben", "Cleo")]
    await seat(host, game, *players)
    await give(host, red, "march 1 to B1", "march 2 to F1", "march 3 to E3")
    await give(host, blue, "march 1 to A2", "march 2 to E1", "march 3 to F3")
    await give(host, green, "march 1 to A1", "march 2 to G3")
    assert "Gazette · Turn 2" in (await host.pass_deadline()).text
    game.world = await world_in(host)
    check_invariants(game.world, game.rules)
    assert [game.where(colour, 1) for colour in ("red", "blue", "green")] == ["B1", "A2", "A1"]
    assert (game.where("red", 2), game.where("red", 4)) == ("F1", "G3")
    assert game.where("blue", 2) in ("G1", None)
    held = [(army.tile, army.owner) for nation in game.world.nations.values() for army in nation.armies.values()]
    assert len(dict(held)) == len(set(held))


async def test_hidden_things_change_no_preview_refusal_menu_or_pixel(host, table):
    game = scenario(
        """
           a b c d e f g h i j k l m n
        1  . f h . . . f h . . . . . .
        2   . R , A . . . E . . . . B .
        3  f . . . . f . . . . G . . Y
        """,
        R="red: city 3000 name=Rome + 1000 settler",
        A="red: 200 horsemen",
        E="blue: 300 phalanx",
        B="blue: city 3000 name=Athens + 100 warrior",
        G="green: city 2000",
        Y="yellow: city 2000",
        at_war=("red", "blue"),
        fog="dark",
    )
    disguised = with_other_secrets(game.world, game.id("red"), game.rules, Random(1))
    assert disguised.nations[game.id("blue")].armies != game.nation("blue").armies

    async def tour(world, channel):
        ana, ben = (table.user(name, channel=channel) for name in ("Ana", "Ben"))
        await seat(host, SimpleNamespace(world=world, rules=game.rules), ana, ben)
        seen = [await ana.command("play"), await ana.command("look", place="H2")]
        seen += [await ana.command("army march", army="2", to=place) for place in ("Athens", "H2", "M2")]
        seen += [await ana.command("odds", army="2", target=place) for place in ("Athens", "H2")]
        seen += [await ana.submit(await ana.command("orders write"), sheet="pursue 2 at H2\nfound 1 at L2")]
        seen += [await ana.command("army show", army="2"), await ana.command("scores")]
        return [
            (
                reply.text,
                reply.buttons,
                reply.disabled_buttons,
                [
                    (each["label"], each.get("description"))
                    for part in reply.components
                    for each in part.get("options", ())
                ],
                reply.alt,
                [file.data for file in reply.files],
            )
            for reply in seen
        ], await ana.autocomplete("army march", army="2", to="")

    plain, suggestions = await tour(game.world, table.general)
    assert all(any(sign in text for text, *_ in plain) for sign in "✅⛔")
    assert sum(len(pictures) for *_, pictures in plain) >= 2
    assert await tour(disguised, table.channel("tavern")) == (plain, suggestions)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A copy of the installed rulesets, which the bot reads in their place."""
    folder = shutil.copytree(loading._CONTENT, tmp_path / "content")
    monkeypatch.setattr(loading, "_CONTENT", folder)
    yield folder
    loading.load_ruleset.cache_clear()


async def test_a_campaign_keeps_its_own_rules_when_an_update_takes_away_what_it_uses(host, table, installed):
    ana, ben = table.user("Ana"), table.user("Ben")
    await begin(host, ana, ben)
    await give(host, ana, "build warrior")
    await host.stop()
    for file in (installed / "epochs").iterdir():
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace("warrior", "brawler").replace("Warrior", "Brawler"), encoding="utf-8")
    loading.load_ruleset.cache_clear()
    await host.start()
    assert "Gazette · Turn 2" in (await host.pass_deadline()).text
    await give(host, ana, "build 2 warrior")
    assert "Warrior" in (await ana.command("rules", topic="Warrior")).text
    cleo = table.user("Cleo", channel=table.channel("tavern"))
    await begin(host, cleo, nations=2)
    await give(host, cleo, "build brawler")


async def test_a_bot_on_a_database_from_a_newer_version_stops_before_touching_it_or_discord(host, table, clock):
    await begin(host, table.user("Ana"), table.user("Ben"))
    await host.stop()
    with contextlib.closing(sqlite3.connect(host.path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before, sent = host.path.read_bytes(), len(table.requests)
    clock.advance(days=1)
    with pytest.raises(StorageError, match="newer version"):
        await host.start()
    assert (host.path.read_bytes(), len(table.requests)) == (before, sent)
