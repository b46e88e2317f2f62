from datetime import timedelta

import pytest
from msgspec.structs import replace

from hegemon_bot.campaigns import edicts
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.saves import file_jobs
from hegemon_bot.storage import games
from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_bot.storage.rows.seats import Place
from hegemon_bot.storage.saves import add as add_save
from hegemon_engine.model.deals import Decline
from hegemon_engine.model.diplomacy import DeclareWar
from hegemon_engine.model.edicts import Admit, Conclude, Retitle
from hegemon_engine.model.game import Entrant, Fog, Setup
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.saves.encoding import pack, unpack
from hegemon_engine.saves.games import SavedGame, seeded_game, verify
from hegemon_engine.saves.record import first_link, link_of
from hegemon_engine.turn import RULES_VERSION
from tests.support.bot import Host, eventually
from tests.support.campaigns import MeddledWorkers, fail
from tests.support.council import orders_of, sitting_of
from tests.support.domestic import at_the_gates
from tests.support.shortcuts import sparing_threads
from tests.support.table import Upload


@pytest.fixture
async def host(table, clock, workers, tmp_path):
    with sparing_threads():
        async with Host(table, clock, MeddledWorkers(workers), tmp_path / "hegemon.db") as host:
            yield host


@pytest.fixture(scope="module")
def file():
    """Of two turns between two rivals."""
    game = seeded_game(load_ruleset("epochs"), Setup((Entrant(), Entrant()), 30), 1)
    game.play()
    game.play()
    return pack(game)


async def posted(host, text, channel=None):
    await host.all_posted(channel)
    return [each for each in host.table.messages(channel) if text in each.text][-1]


async def write(player, sheet):
    await player.command("play")
    return await player.submit(await player.command("orders write"), sheet=sheet)


def verdicts(data):
    return [each.outcome for each in verify(unpack(data, SavedGame))]


def rechained(game, **changes):
    """With these changes to every record, as somebody who knows the hashes would make them."""
    link = first_link(game.first, game.rules)
    for at, record in enumerate(game.turns):
        link = link_of(link, replace(record, **changes))
        game.turns[at] = replace(record, link=link, **changes)
    return pack(game)


async def test_a_rollback_is_voted_on_and_gives_back_all_that_the_turn_took(host, table, clock):
    ana, ben, di = map(table.user, ["Ana", "Ben", "Di"])
    await host.start_campaign(ana, ben, nations=2)
    assert "nothing to roll back" in (await ana.command("host rollback")).text
    await write(ana, "research writing")
    given, sitting = await orders_of(host, ana), await sitting_of(host, ana)
    async with host.campaigns.ledger.changing(sitting.campaign.id) as change:
        await games.put_orders(change.connection, sitting.key, pack((DeclareWar(2), *given, Decline(2))))
    await di.command("campaign join", name="Latins")
    await ana.press(await posted(host, "the **Latins**"), "Approve")
    await host.pass_deadline()
    old_council = await ana.command("play")
    assert [seat.missed for seat in (await host.campaign()).seats] == [0, 1, 0]
    async with host.campaigns.ledger.changing(sitting.campaign.id) as change:
        await edicts.decree(change, Retitle(sitting.view.standings[1].name, "Sea Kings", 1))
        await edicts.decree(change, Conclude())

    assert "Only the campaign's host" in (await ben.command("host rollback")).text
    assert "no further than turn 1" in (await ana.command("host rollback", turns=2)).text
    clock.advance(hours=23)
    asking = await ana.command("host rollback")
    assert "is open in the channel" in (await ana.press(asking, "Call the vote")).text
    vote = await posted(host, "Go back to turn 1?")
    await ben.press(vote, "Yes")
    assert (await host.campaign()).turn == 2
    await di.press(vote, "Yes")
    await host.all_posted()

    back = await host.campaign()
    assert (back.revision, back.turn, back.nations) == (3, 1, 2)
    assert back.deadline - clock() >= timedelta(hours=12)
    assert [(seat.ready, seat.missed) for seat in back.seats] == [(False, 0), (False, 0)]
    assert back.follower(di.id, Place.FOUNDER)
    assert ["played again" in each.text for each in host.gazettes()] == [False, False, True]
    assert "Sea Kings" in host.gazettes()[-1].text
    assert (await orders_of(host, ana), await orders_of(host, ben)) == (given, ())
    assert (await sitting_of(host, ana)).stored == pack(given)
    assert "earlier turn" in (await ana.press(old_council, "Ready")).text
    async with host.campaigns.ledger.database.read() as connection:
        assert {type(each) for each in (await edicts.pending(connection, back.id)).values()} == {Retitle, Admit}

    await host.pass_deadline()
    again = await host.campaign()
    assert (again.phase, again.nations, again.seat_of(di.id).nation) == (Phase.RUNNING, 3, 3)
    assert await host.campaigns.archive.orders(again, 1) == given

    assert "Only the campaign's host" in (await ben.command("host export")).text
    await ana.press(await ana.command("host export"), "Call the vote")
    vote = await posted(host, "Give the host a file")
    await ben.press(vote, "Yes")
    assert not (await ana.command("host export")).files
    await di.press(vote, "Yes")
    assert not (await table.user("Mod", manage_server=True).command("host export")).files
    export = await ana.command("host export")
    (saved,) = export.files
    assert (export.ephemeral, saved.filename) == (True, "spring-war-turn-2.hegemon")
    assert verdicts(saved.data) == ["replayed"]
    assert unpack(saved.data, SavedGame).world.standings[3].name == "Latins"
    assert await posted(host, "Ana exported Spring war")
    assert "exported" in await host.campaigns.seating.bar(again, ana.id, 2)


async def test_a_host_who_does_not_play_rolls_back_a_failed_turn_but_no_sealed_or_ended_one(host, table, clock):
    ana, mod, eve = table.user("Ana"), table.user("Mod", manage_server=True), table.user("Eve")
    await host.start_campaign(ana, nations=2)
    await host.pass_deadline()
    host.workers.instead = fail
    with host.workers.holding() as reached:
        clock.set((await host.campaign()).deadline)
        await reached.wait()
        assert "being resolved" in (await mod.command("host rollback")).text

    async def failed():
        return (await host.campaign()).pause is Pause.FAILED

    await eventually(failed)
    assert "Call the vote" in (await mod.command("host export")).buttons
    assert "No vote was needed" in (await mod.press(await mod.command("host rollback"), "Go back to turn 1")).text
    back = await host.campaign()
    assert (back.phase, back.turn) == (Phase.RUNNING, 1)

    await mod.press(await mod.command("host end"), "End the campaign")
    assert "dice are public" in (await mod.command("host rollback")).text
    assert unpack((await eve.command("host export")).files[0].data, SavedGame).turns == []
    with pytest.raises(CampaignError, match="Discord takes"):
        await host.campaigns.exports.export(back.id, Person(eve.id, "Eve"), 1000)


async def test_an_imported_campaign_keeps_its_history_and_waits_for_its_players(host, table, file):
    ana, ben = table.user("Ana"), table.user("Ben")
    refused = await ana.command("host import", file=Upload("notes.txt", b"research writing"))
    assert "not a Hegemon save" in refused.text
    assert "no campaign in this channel" in (await ana.command("campaign status")).text

    assert "paused in turn 3" in (await ana.command("host import", file=Upload("old-war-turn-3.hegemon", file))).text
    assert "already has a campaign, Old war" in (await ana.command("host import", file=Upload("a", file))).text
    await ben.press(await posted(host, "2 seats are on offer"), "Take", nth=1)
    assert "imported, so unrated" in (await ben.command("campaign status")).text
    waiting = await host.campaign()
    assert (waiting.imported, waiting.pause, waiting.seat_of(ben.id).nation) == (True, Pause.CALLED, 2)
    assert "Report of turn 2" in (await ben.command("report")).text
    await ana.press(await ana.command("host rollback"), "Go back to turn 2")
    await ana.command("host resume")
    await host.all_posted()
    await host.pass_deadline()
    await ana.press(await ana.command("host end"), "End the campaign")
    assert verdicts((await ben.command("host export")).files[0].data) == ["replayed"] * 2

    older = rechained(unpack(file, SavedGame), rules_version=RULES_VERSION - 1)
    await ana.command("host import", file=Upload("older.hegemon", older))
    assert "older rules" in (await ana.press(await ana.command("host rollback"), "Go back")).text


async def test_the_land_of_a_game_imported_under_dark_fog_is_shown_to_all(host, table):
    game = seeded_game(load_ruleset("epochs"), Setup((Entrant(), Entrant()), 30, fog=Fog.DARK), 1)
    await table.user("Ana").command("host import", file=Upload("dark.hegemon", pack(game)))
    ben, post = table.user("Ben"), await posted(host, "The host may have seen this land")
    shown = await ben.press(await ben.command("campaign status"), "See the land")
    assert [each.data for each in shown.files] == [post.files[0].data]


async def test_a_finished_game_is_imported_for_its_chronicle(host, table, file):
    game = unpack(file, SavedGame)
    game.edicts = (Conclude(),)
    game.play()
    assert "It is over" in (await table.user("Ana").command("host import", file=Upload("a.hegemon", pack(game)))).text
    eve = table.user("Eve")
    dice = await eve.choose(await eve.press(await posted(host, "The dice's secret was"), "hronicle"), "The dice")
    assert verdicts((await eve.press(dice, "Export")).files[0].data) == ["replayed"] * 3


def test_a_file_that_is_not_sound_is_refused_with_the_cause(file, monkeypatch):
    def check(data):
        read = file_jobs.read(data)
        file_jobs.replay(read.ruleset, read.first, read.records, read.last.world)

    def refusal(data):
        with pytest.raises(CampaignError) as refused:
            check(data)
        return str(refused.value)

    game = unpack(file, SavedGame)
    assert "cut short" in refusal(file[:-100])
    assert "newer Hegemon" in refusal(b"HEGEMON\xff" + file[8:])
    assert "damaged" in refusal(pack(game.world))
    assert "changed at turn 2" in refusal(pack(replace(game, turns=[game.turns[0], replace(game.turns[1], orders={})])))
    assert "not the one that its history" in refusal(pack(replace(game, world=game.first)))
    assert "ruleset has a fault" in refusal(pack(replace(game, rules=replace(game.rules, technologies={}))))
    assert "stopped in a battle" in refusal(pack(replace(game, sealed=True)))
    assert "Its names" in refusal(pack(replace(game, edicts=(Retitle("a", "b" * 5000, 1),))))
    assert "Turn 1 does not come out" in refusal(rechained(game, orders={}))
    assert "newer Hegemon" in refusal(rechained(game, rules_version=RULES_VERSION + 1))
    monkeypatch.setattr(file_jobs, "LARGEST_UNPACKED", 2**20)
    assert "unpacks to more than 1 MiB" in refusal(pack(bytes(2**21)))


async def test_a_solo_game_is_saved_loaded_exported_and_imported(host, table, monkeypatch):
    ana, ben = table.user("Ana"), table.user("Ben")

    async def saves():
        return await ana.press(await ana.command("play", switch=True), "Saves")

    async def save_as(name):
        return await ana.submit(await ana.press(await saves(), "Save as"), name=name)

    async def load(nth):
        return await ana.press(await ana.press(await saves(), "Load", nth=nth), "Load turn")

    await ana.command("solo", nations=2)
    await write(ana, "research writing")
    given = await orders_of(host, ana)
    assert "saved as **\\*Dawn\\***" in (await save_as("*Dawn*")).text
    assert "already a save called" in (await save_as("*dawn*")).text
    monkeypatch.setattr("hegemon_bot.campaigns.saves.solo_saves.MOST_SAVES", 1)
    assert "Delete one first" in (await save_as("Another")).text
    await ana.press(await saves(), "Quick save")
    await ana.press(await ana.command("play"), "End turn")
    assert (await ana.press(await saves(), "Quick save")).text.count("**Quick save**") == 1

    assert "turn 1 of 60" in (await load(1)).text
    assert await orders_of(host, ana) == given
    await ana.press(await ana.press(await ana.command("play", switch=True), "Give up this game"), "Give up")
    assert "turn 2 of 60" in (await load(0)).text
    game = (await sitting_of(host, ana)).campaign
    assert game.phase is Phase.RUNNING
    with pytest.raises(CampaignError, match="no seat"):
        await host.campaigns.saves.delete(game.id, ben.id, 1)
    left = await ana.press(await ana.press(await saves(), "Load", nth=1), "Delete")
    assert left.buttons.count("Load…") == 1

    await write(ana, "research pottery")
    (saved,) = (await ana.press(await ana.command("play", switch=True), "Export")).files
    assert verdicts(saved.data) == ["replayed"]
    upload = Upload(saved.filename, saved.data)
    assert "no nation called Elves" in (await ben.command("import", file=upload, nation="Elves")).text
    assert "turn 2 of 60" in (await ben.command("import", file=upload)).text
    assert await orders_of(host, ben) == await orders_of(host, ana) != ()
    assert "turn 3 of 60" in (await ben.press(await ben.command("play"), "End turn")).text
    assert table.messages() == []


async def test_a_battle_commanded_by_hand_cannot_be_saved_but_can_be_left_for_a_save(host, table):
    ana = table.user("Ana")
    await at_the_gates(host, ana)
    async with host.campaigns.ledger.changing((await sitting_of(host, ana)).campaign.id) as change:
        before = {"name": "Before", "revision": 1, "turn": 1, "saved_at": change.now, "sheets": pack({})}
        await add_save(change.connection, change.campaign.id, **before)
    listed = await ana.command("play", switch=True)
    assert "cannot be saved in a battle" in (await ana.press(listed, "Quick save")).text
    assert "A battle is being fought" in (await ana.press(listed, "Export")).text
    await ana.press(await ana.press(await ana.press(listed, "Saves"), "Load"), "Load turn 1")
    game = (await sitting_of(host, ana)).campaign
    assert (game.turn, game.in_battle) == (1, False)
