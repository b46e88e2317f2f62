import re
from dataclasses import replace
from hashlib import sha256
from io import BytesIO

import pytest
from PIL import Image

from hegemon_bot.campaigns.edicts import decree
from hegemon_bot.campaigns.errors import CampaignError
from hegemon_bot.campaigns.guards import Person
from hegemon_bot.campaigns.records import chronicle_jobs, results
from hegemon_bot.campaigns.records.chronicles import Plate
from hegemon_bot.chat.endings.chronicle import Chronicle
from hegemon_bot.chat.endings.posts import front_page
from hegemon_bot.chat.endings.reading import leaves_of
from hegemon_bot.chat.pages import MOST_TEXT
from hegemon_bot.storage import games
from hegemon_bot.storage.rows.posts import PostKind
from hegemon_engine.model.deals import Deal, Propose
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.edicts import Retitle
from hegemon_engine.model.game import Fog
from hegemon_renderer.maps import Camera
from hegemon_renderer.words.awards import FEATS, Award
from hegemon_renderer.words.chronicle import Chapter, Line
from hegemon_renderer.words.spans import strong
from tests.support.campaigns import fail


def chronicles(table):
    return [message for message in table.messages() if message.text.startswith("-# The chronicle of")]


async def ally(host, one, other):
    desk = host.campaigns.desk
    for player, to in ((one, 2), (other, 1)):
        await desk.give(await desk.sit_here(player.id, None), [Propose(to, Deal(Stance.ALLIANCE))])


async def end(host, player):
    campaign = await host.campaign()
    await host.campaigns.lobby.end(campaign.id, Person(player.id, player.name), campaign.revision)
    await host.all_posted()


async def test_a_campaign_ends_in_a_chronicle_ratings_and_a_history_of_its_own_server(host, table):
    ana, ben, cleo = table.user("Ana"), table.user("*Ben*"), table.user("Cleo")
    assert "No campaign has been played" in (await cleo.command("campaign history")).text
    opening = await host.start_campaign(ana, ben, nations=3, turns=5, fog=Fog.DARK)
    await ally(host, ana, ben)
    await host.pass_deadline()

    running, records = await host.campaign(), host.campaigns.records
    listed = await cleo.command("campaign history")
    assert listed.buttons == ["Headlines"]
    news = (await cleo.press(listed, "Headlines")).text
    assert "form an alliance" in news
    assert "has played 1 turn" in (await cleo.command("campaign history", turn=2)).text
    for secret in (
        records.story(running),
        records.plate(running, Plate.MAP),
        records.unveiled_map(running, 1, Camera(0, 0)),
    ):
        with pytest.raises(CampaignError, match="is not over"):
            await secret

    for revision in range(2, 6):
        for player in (ana, ben):
            await host.campaigns.turns.set_ready(running.id, player.id, revision)
        await host.pass_deadline()
    [post] = chronicles(table)
    assert len(host.gazettes()) == 6
    assert host.gazettes()[-1].id < post.id
    assert "form an alliance" in post.text
    assert "**Peacemaker**" in post.text
    assert post.buttons == ["Full chronicle", "Rematch"]
    assert [file.filename for file in post.files] == ["timelapse.webp", "scores.jpg", "map.jpg"]
    assert Image.open(BytesIO(post.files[0].data)).n_frames == 6
    assert sha256(bytes.fromhex(re.search("`([0-9a-f]{64})`", post.text)[1])).hexdigest() in opening.text

    book = await cleo.press(post, "Full chronicle")
    assert book.id != post.id
    assert "hegemon game verify" in (await cleo.choose(book, "The dice")).text
    world = (await cleo.choose(book, "The fog lifted")).files[0].data
    assert (await cleo.press(book, "Closer")).files[0].data != world

    async with host.campaigns.ledger.changing(running.id) as change:
        await results.cut_short(change)
    await host.all_posted()
    assert len(chronicles(table)) == 1
    rating = re.search(r"\*\*Ana\*\* \(.*?\) ([\d,]+) \([+−]", post.text)[1]
    own = await ana.command("profile")
    assert f"Rating **{rating}**" in own.text
    assert "1 campaign ·" in own.text
    assert "Delete my data" in own.buttons
    bens = await ana.command("profile", user=ben)
    assert "Peacemaker" in own.text + bens.text
    assert "Delete my data" not in bens.buttons
    board = (await ana.press(own, "Leaderboard")).text
    assert f"**Ana** (you) · {rating}" in board
    assert r"\*Ben\*" in board
    listed = await cleo.command("campaign history")
    assert "🏆" in listed.text
    assert "Spring war" in (await cleo.press(listed, "Chronicle")).text

    abroad = table.user("Ana", channel=table.channel("hall", guild="Elsewhere"))
    assert "No finished campaign" in (await abroad.command("profile")).text
    assert "Nobody is rated" in (await abroad.command("leaderboard")).text
    assert "No campaign has been played" in (await abroad.command("campaign history")).text
    outside = cleo.at(table.channel("tavern"))
    listed = await outside.command("campaign history")
    assert "Spring war" in listed.text
    table.hide(table.general, cleo)
    assert "Spring war" not in (await outside.command("campaign history")).text
    assert "A private campaign" in (await outside.command("profile", user=ana)).text
    assert "not one that you can open here" in (await outside.press(listed, "Chronicle")).text
    assert (await ana.at(ana.dms).command("profile")).buttons == ["Delete my data"]


async def test_a_turn_that_was_rolled_back_is_announced_and_left_out_of_history(host, table, monkeypatch):
    ana, ben = table.user("Ana"), table.user("Ben")
    await host.start_campaign(ana, ben, nations=2, fog=Fog.DARK)
    await ally(host, ana, ben)
    assert "form an alliance" in (await host.pass_deadline()).text
    async with host.campaigns.ledger.changing((await host.campaign()).id) as change:
        first = await games.turn(change.connection, change.campaign.id, 1)
        await games.add_turn(change.connection, change.campaign.id, 3, first, follows=0)
        await change.update(revision=3, turn=1)
        await change.post(PostKind.GAZETTE)
    await host.all_posted()
    assert "Turn 1 is being played again" in host.gazettes()[-1].text
    assert "again" not in (await host.pass_deadline()).text
    assert "All is quiet" in (await ben.command("campaign history", turn=1)).text

    monkeypatch.setattr(chronicle_jobs, "timelapse", fail)
    await end(host, ana)
    [post] = chronicles(table)
    assert [file.filename for file in post.files] == ["scores.jpg", "map.jpg"]
    assert "alliance" not in post.text
    assert "Peacemaker" not in post.text
    assert "Unrated: it was ended before its time" in post.text
    assert "Nobody is rated" in (await ana.command("leaderboard")).text
    monkeypatch.undo()
    campaign = await host.campaign()
    old = (await host.campaigns.archive.view(campaign, 1)).standings[1].name
    async with host.campaigns.ledger.changing(campaign.id) as change:
        await decree(change, Retitle(old, "Sea Kings", nation=1))
    book = await ben.press(post, "Full chronicle")
    assert book.files[0].filename == "timelapse.webp"
    assert "Sea Kings" in (await ben.choose(book, "Final standings")).alt
    assert (await host.campaigns.records.ending(campaign))[0].names[1] == "Sea Kings"


async def test_a_chronicle_is_posted_without_what_fails_and_fits_however_much_happened(host, table, monkeypatch):
    ana = table.user("Ana")
    await host.start_campaign(ana, table.user("_" * 32), nations=2, fog=Fog.DARK, name="*" * 60)
    table.deny("attach_files")
    for job in ("write", "timelapse", "whole_map"):
        monkeypatch.setattr(chronicle_jobs, job, fail)
    await end(host, ana)
    [post] = chronicles(table)
    assert ("could not be written" in post.text, post.files) == (True, [])

    chronicle = await Chronicle.of(host.campaigns, await host.campaign())
    lines = tuple(Line(turn, "4000 BC", strong("_" * 130), 50) for turn in range(24))
    story = chronicle_jobs.Story([Chapter("An era", 1, "", lines)] * 6, [Award(feat, 2, 10**6) for feat in FEATS])
    ending = type(chronicle.ending)(None, chronicle.ending.names, None)
    fullest = replace(chronicle, story=story, ending=ending, results=chronicle.results[1:] * 64)
    plates = {plate: await host.campaigns.records.plate(chronicle.campaign, plate) for plate in Plate}
    assert front_page(fullest, plates).view().content_length() <= MOST_TEXT
    assert max(len(leaf.text) for leaf in leaves_of(fullest)) <= MOST_TEXT - 200


async def test_a_solo_game_has_a_private_chronicle_and_no_record(host, table):
    ana = table.user("Ana")
    await ana.command("solo", nations=2, turns=5)
    [game] = await host.campaigns.ledger.of_user(ana.id)
    veiled = (await ana.command("map")).files[0].data
    await host.campaigns.lobby.end(game.id, Person(ana.id, ana.name), game.revision)
    book = await ana.press(await ana.command("play"), "Chronicle")
    assert "Given up in turn 1" in book.text
    assert book.files
    assert (await ana.command("map")).files[0].data != veiled
    assert table.messages() == []
    assert "No finished campaign" in (await ana.command("profile")).text
