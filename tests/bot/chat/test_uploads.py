"""A host's own ruleset, map and mods, from the attachment to another bot."""

import discord
import pytest
from msgspec.structs import replace

from hegemon_bot.campaigns.errors import FileRefusedError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.lobby.options import Options
from hegemon_bot.campaigns.modding import assembly, file_checker
from hegemon_bot.campaigns.modding.custom_content import caveat_on, pieces_in
from hegemon_bot.campaigns.workers.jobs import rules_in
from hegemon_bot.cli.bench.mods import BAD_MODS
from hegemon_bot.storage.rows.uploads import Upload as Stored
from hegemon_engine.model.game import Entrant, Fog, Setup
from hegemon_engine.mods.loading import with_mods
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.optional import without_systems
from hegemon_engine.saves.encoding import pack, unpack
from hegemon_engine.saves.games import SavedGame, seeded_game, verify
from tests.bot.privacy.test_privacy import rows
from tests.support.bot import Host
from tests.support.campaigns import MeddledWorkers
from tests.support.mods import ROOT, example, source
from tests.support.table import Upload, open_table

FORD = b"""name: The Ford
turns: 20
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
 ~ . . f . r n . . f . . . ~
~ . . . . r . . . . . . . ~
 ~ . . , . r . . , . . . . ~
~ f . . r r . . . . . . f ~
 ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
start C3: name Rome; civilization romans; troops 2 legion
start L4: name Athens; civilization greeks
"""
MAP = Upload("ford.txt", FORD)
RULES = Upload("cheap.toml", b'extends = "epochs"\nname = "Cheap Legions"\ntroops.legion.attack = 9')


def from_examples(path):
    return Upload(path.rpartition("/")[2], (ROOT / "examples" / path).read_bytes())


async def lobby(host, *players, **options):
    channel, first = players[0].channel, Person(players[0].id, players[0].name)
    options = Options(**{"name": "Spring war", "schedule": "daily at 20:00 UTC", "fog": Fog.DARK} | options)
    campaign = await host.campaigns.lobby.create(first, channel.guild.id, channel.id, options)
    for player in players:
        await host.campaigns.lobby.join(campaign.id, Person(player.id, player.name))


async def bring(player, *files, command="host mods"):
    for file in files:
        listed = await player.press(await player.command(command, file=file), "Use it")
        assert "It is in use" in listed.text
    return listed


async def posts(host, text, channel=None):
    await host.all_posted(channel)
    return [each for each in host.table.messages(channel) if text in each.text]


async def rules_of(host):
    return await host.campaigns.archive.rules(await host.campaign())


async def export(player):
    """Where nobody else plays, or once it is over."""
    asked = await player.command("host export")
    [file] = asked.files or (await player.press(asked, "Export")).files
    return Upload(file.filename, file.data)


async def test_a_campaign_with_a_ruleset_a_map_and_two_mods_is_played_moved_to_another_bot_and_verified(
    host, table, clock, workers, tmp_path
):
    ana, ben = table.user("Ana"), table.user("Ben")
    await lobby(host, ana)
    heroes, hill = from_examples("rulesets/age-of-heroes.toml"), from_examples("mods/king-of-the-hill.wat")
    await bring(ana, heroes, MAP, hill, from_examples("mods/plague.wasm"))
    pieces = pieces_in(await rules_of(host))
    assert [each.kind for each in pieces] == ["ruleset", "map", "mod", "mod"]
    assert example("plague.wasm").hash.startswith(pieces[3].hash)
    [card] = await posts(host, "seats taken")
    assert all(f"**{each.title}** `{each.hash}`" in card.text for each in pieces)
    assert "unrated" in card.text
    assert len(await posts(host, "Ana changed Spring war: added the")) == 4
    [shown] = await posts(host, "so everybody may")
    assert shown.files

    theirs = await ben.press(await ben.press(card, "Rules and mods"), "See", nth=0)
    assert (theirs.files[-1].data, theirs.buttons) == (heroes.data, ["Back"])
    assert "Hearth Guard" in (await ben.command("rules", topic="hearth guard")).text
    await ana.command("host start")
    await host.all_posted()
    assert "can no longer change" in (await ana.command("host mods", file=RULES)).text
    await ana.command("play")
    for _ in range(2):
        await host.pass_deadline()
    file = await export(ana)
    await host.stop()

    async with (
        open_table(clock=clock, requests_per_second=10_000) as far,
        Host(far, clock, workers, tmp_path / "far.db") as other,
    ):
        cy = far.user("Cy")
        assert "is imported" in (await cy.command("host import", file=file)).text
        await other.all_posted()
        status = await cy.command("campaign status")
        assert all(each.hash in status.text for each in pieces)
        await other.campaigns.seating.take((await other.campaign()).id, Person(cy.id, "Cy"), 1)
        await cy.command("host resume")
        await other.all_posted()
        await other.pass_deadline()
        await cy.press(await cy.command("host end"), "End the campaign")
        game = unpack((await export(cy)).data, SavedGame)
        assert [each.outcome for each in verify(game)] == ["replayed"] * 3
        assert pieces_in(game.rules) == pieces
        assert game.world.mods.keys() == {"king-of-the-hill", "plague"}

        await other.campaigns.lobby.rematch((await other.campaign()).id, Person(cy.id, "Cy"))
        await cy.press(await cy.press(await cy.command("host mods"), "See", nth=3), "Remove")
        assert pieces_in(await rules_of(other)) == pieces[:3]


async def test_bad_mods_end_in_clear_messages_while_another_campaign_plays_on_untouched(host, table, monkeypatch):
    downloads, read = [], discord.Attachment.read
    monkeypatch.setattr(discord.Attachment, "read", lambda file: downloads.append(file.filename) or read(file))
    quiet, ana, ben = table.channel("quiet"), table.user("Ana"), table.user("Ben")
    await lobby(host, ben.at(quiet), schedule="when ready")
    await bring(ben.at(quiet), MAP)
    await ben.at(quiet).command("host start")
    await lobby(host, ana, schedule="when ready")
    await bring(ana, MAP)

    before = rows(host)
    for name, data, words in (
        ("wasi.wat", BAD_MODS["forbidden import"], "wasi"),
        ("large.wasm", b"\0asm\1\0\0\0" + bytes(70_000), "larger than 64 KiB"),
        ("huge.wasm", bytes(300_000), "takes at most 262,144"),
    ):
        assert words in (await ana.command("host mods", file=Upload(name, data))).text
        assert (name in downloads) == (name != "huge.wasm")
    assert all(rows(host)[name] == before[name] for name in ("campaigns", "uploads", "trials", "rulesets"))

    faults = {"endless loop": "fuel", "memory hog": "memory", "deep recursion": "deep", "nonsense output": "nation"}
    for name, words in faults.items():
        file = Upload(f"{name}.wat", BAD_MODS[name].replace(b"Bad\\n", f"{name.title()}\\n".encode()))
        trial = await ana.command("host mods", file=file)
        assert words in trial.text.partition("It failed in a trial turn")[2]
        await ana.press(trial, "Use it anyway")
    await ana.command("host start")
    for _ in range(4):
        await host.all_posted()
        troubled, calm = await host.campaign(), await host.campaign(quiet)
        for game in (troubled, calm):
            await host.campaigns.turns.set_ready(game.id, game.host_id, game.revision)
        await host.resolved(troubled)
        await host.resolved(calm, quiet)
    for name, words in faults.items():
        calls = await posts(host, f"The mod {name.title()} ")
        assert [words in each.text for each in calls] == [True] * 3
        assert ["Ana" in each.pinged for each in calls] == [True] * 3
        assert "is switched off for the rest" in calls[2].text
    assert (await ana.command("campaign status")).text.count("· switched off") == 4
    assert not await posts(host, "failed", quiet)
    await ben.at(quiet).press(await ben.at(quiet).command("host end"), "End the campaign")
    game = unpack((await export(ben.at(quiet))).data, SavedGame)
    assert [each.outcome for each in verify(game)] == ["replayed"] * 4


async def test_every_problem_of_a_file_is_listed_and_nothing_changes(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    await lobby(host, ana, ben)
    assert "Only the campaign's host" in (await ben.command("host mods", file=RULES)).text
    form = await ana.press(await ana.command("host mods"), "Attach a file")
    await host.all_posted()
    before = rows(host)
    slips = b'extends = "epochs"\ntroops.legion.atack = 1\ncities.radius = 900\n'
    refused = await ana.submit(form, file=Upload("message.txt", slips))
    assert all(words in refused.text for words in ("2 problems", "troops.legion.atack", '"attack"', "at most 4"))
    many = slips + b"".join(b"troops.legion.slip_%d = 1\n" % each for each in range(90))
    refused = await ana.command("host mods", file=Upload("mine.toml", many))
    assert len(refused.files[0].data.splitlines()) == 92
    for file, words in (
        (Upload("ford.txt", FORD.replace(b"n . .", b"x . .")), "line 4, column"),
        (Upload("plague.c", b"int main;"), "Compile it to WebAssembly"),
        (Upload("plague.pdf", b"%PDF"), "no kind of file"),
        (Upload("war.hegemon", b""), "a saved game"),
        (Upload("alone.toml", b'extends = "conqueror"'), "/mods takes it"),
    ):
        assert words in (await ana.command("host mods", file=file)).text
    assert rows(host) == before


async def test_a_lobby_is_fitted_to_a_map_and_its_files_to_each_other(host, table):
    ana, ben, cy = map(table.user, ("Ana", "Ben", "Cy"))
    await lobby(host, ana, ben, cy, teams=2, land="islands")
    await ana.command("campaign join", civilization="romans")
    await ben.command("campaign join", civilization="aztecs", biome=next(iter(load_ruleset("epochs").biomes)))
    assert "room for 2 nations, and 3 seats" in (await ana.command("host mods", file=MAP)).text
    await cy.command("campaign leave")
    trial = await ana.command("host mods", file=MAP)
    assert all(words in trial.text for words in ("2 nations · 20 turns · no teams", "What Ben chose"))
    assert (await host.campaign()).nations == 6
    await host.restart()
    await ana.press(trial, "Use it")
    fitted = await host.campaign()
    assert [(seat.civilization, seat.biome) for seat in fitted.seats] == [("romans", ""), ("", "")]
    assert (fitted.nations, fitted.teams, fitted.land, fitted.last_turn) == (2, 0, "", 20)
    [news], [card] = await posts(host, "added the map"), await posts(host, "seats taken")
    assert "Ben" in news.pinged
    assert card.options() == ["Any", "Greeks"]
    assert "no start left" in (await ben.command("campaign join", civilization="aztecs")).text

    set_up = await ana.press(card, "Set up")
    assert "ford.txt is in use, and would not fit" in (await ana.choose(set_up, "Rules: Realms")).text
    await ana.choose(set_up, "Without spies")
    await bring(ana, RULES)
    rules = await rules_of(host)
    assert (rules.spies, rules.troops["legion"].attack, rules.map.usual) == (None, 9, "ford")
    stale = await ana.press(await ana.command("host mods"), "See", nth=0)
    await bring(ana, RULES._replace(data=RULES.data + b"0"))
    assert await posts(host, "in place of Cheap Legions")
    assert "replaced since" in (await ana.press(stale, "Remove")).text
    for _ in range(2):
        await ana.press(await ana.press(await ana.command("host mods"), "See", nth=0), "Remove")
    assert pack(await rules_of(host)) == pack(without_systems(load_ruleset("epochs"), ["spies"]))
    assert len(rows(host)["rulesets"]) == 2


async def test_a_campaign_that_a_mod_ends_is_unrated_and_its_rematch_has_the_mod(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    await lobby(host, ana, ben, nations=2)
    await bring(ana, Upload("gift.wat", source('[win 1 "by a gift" 0]')))
    await ana.command("host start")
    await host.all_posted()
    await host.pass_deadline()
    [chronicle] = await posts(host, "Unrated: its host brought")
    await ben.press(chronicle, "Rematch")
    assert "Remove" in (await ben.press(await ben.command("host mods"), "See")).buttons


async def test_a_player_keeps_files_for_solo_games_until_they_delete_their_data(host, table):
    ana = table.user("Ana")
    failing = Upload("sulk.wat", source("unreachable", about="Sulk\\nIt refuses."))
    shelf = await bring(ana, RULES, MAP, failing, command="mods")
    form = await ana.press(shelf, "Play solo")
    refused = await ana.submit(form, city="Athens", civilization="Romans")
    assert "do not start in Athens" in refused.text
    council = await ana.submit(await ana.press(refused, "Back to the form"), civilization="Any")
    assert "Greeks" in council.text
    assert "**Sulk** failed" in (await ana.press(council, "End turn")).text
    await ana.command("mods", file=RULES)
    await host.campaigns.privacy.forget(ana.id)
    assert not any(rows(host)[name] for name in ("uploads", "trials", "shelves", "rulesets"))


async def test_the_operator_can_forbid_uploads_and_saves_that_carry_any(table, clock, workers, tmp_path):
    async with Host(table, clock, workers, tmp_path / "hegemon.db", allow_uploads=False) as host:
        ana = table.user("Ana")
        await lobby(host, ana)
        for command in ("host mods", "mods"):
            assert "does not allow" in (await ana.command(command, file=RULES)).text
            assert not (await ana.command(command)).buttons
        rules = without_systems(load_ruleset("epochs"), ["spies"])
        game = seeded_game(rules, Setup((Entrant(),) * 2), 1)
        for forged in (with_mods(rules, [example("plague.wasm")]), replace(rules, summary="Still called Epochs.")):
            file = Upload("war.hegemon", pack(replace(game, rules=forged)))
            assert "does not allow" in (await ana.command("import", file=file)).text
        assert "is imported" in (await ana.command("import", file=Upload("war.hegemon", pack(game)))).text


async def test_a_check_that_takes_too_long_is_given_up(table, clock, workers, tmp_path, monkeypatch):
    async with Host(table, clock, held := MeddledWorkers(workers), tmp_path / "hegemon.db"):
        ana = table.user("Ana")
        monkeypatch.setattr(file_checker, "PATIENCE", 0.01)
        with held.holding(assembly.try_out):
            assert "nothing was changed" in (await ana.command("mods", file=RULES)).text
        monkeypatch.undo()
        assert "Use it" in (await ana.command("mods", file=RULES)).buttons


def test_a_map_that_came_in_a_save_is_checked_against_other_rules_as_its_file_would_be():
    saved = assembly.assemble(assembly.Recipe("epochs", files=(Stored("map", *MAP),)))
    recipe = assembly.Recipe("epochs", files=(Stored("map", "", saved),))
    assert assembly.assemble(recipe) == saved
    with pytest.raises(FileRefusedError) as refused:
        assembly.assemble(recipe._replace(base="realms"))
    assert all(name in str(refused.value.problems) for name in ("romans", "legion"))


def test_other_figures_under_a_bundled_name_are_told_apart_from_a_map_or_a_mod():
    saved = assembly.assemble(assembly.Recipe("epochs", ("spies",), (Stored("map", *MAP),)))
    rules = with_mods(rules_in(saved), [example("plague.wasm")])
    assert not caveat_on(rules)
    forged = replace(rules, troops=rules.troops | {"legion": replace(rules.troops["legion"], attack=99)})
    assert "not this bot's" in caveat_on(forged)
