from datetime import timedelta

from hegemon_bot.storage.rows.campaigns import Pause, Phase
from hegemon_engine.model.base import NOBODY


async def call(host, player, to, **options):
    """The vote's message in the channel."""
    assert "is open in the channel" in (await player.command("campaign vote", to=to, **options)).text
    await host.all_posted()
    return [each for each in host.table.messages() if "Yet to vote" in each.text][-1]


async def test_players_vote_to_extend_to_pause_and_to_end(host, table, clock):
    ana, ben, cleo, eve = map(table.user, ["Ana", "Ben", "Cleo", "Eve"])
    await host.start_campaign(ana, ben, cleo, nations=3)
    before = await host.campaign()
    assert "no seat" in (await eve.command("campaign vote", to="end")).text
    assert "needs a time" in (await ben.command("campaign vote", to="extend")).text
    assert "already running" in (await ben.command("campaign vote", to="resume")).text

    vote = await call(host, ben, "extend", time="3h")
    assert "Extend turn 1 by 3 hours?" in vote.text
    assert "already open" in (await cleo.command("campaign vote", to="extend", time="1h")).text
    assert "held an active seat" in (await eve.press(vote, "Yes")).text
    await ben.press(vote, "Yes")
    await ana.press(vote, "No")
    await host.all_posted()
    assert "Yes **1** · No **1** · 2 of 3 needed\nYet to vote: Cleo" in vote.now().text
    await host.restart()
    assert "is carried" in (await ana.press(vote, "Yes")).text
    await table.wait_for_message(containing="The players extended the turn by 3 hours")
    assert "Carried" in vote.now().text
    assert (await host.campaign()).deadline == before.deadline + timedelta(hours=3)

    await cleo.press(await call(host, ben, "pause", time="1 week"), "Yes")
    assert (await host.campaign()).pause is Pause.CALLED
    clock.advance(days=7)
    await table.wait_for_message(containing="The pause is over. Turn 1 ends in 16 hours.")

    vote = await call(host, ana, "end")
    await ben.press(vote, "Yes")
    assert "has failed" in (await cleo.press(vote, "No")).text
    assert "has just failed" in (await ana.command("campaign vote", to="end")).text
    vote = await call(host, cleo, "end")
    await ana.press(vote, "Yes")
    await ben.press(vote, "Yes")
    assert "already voted to end" in (await ben.command("campaign vote", to="end")).text
    for command in ("campaign status", "play"):
        assert "turn 1, **the last turn**" in (await ben.command(command)).text
    await host.pass_deadline()
    ended = await host.campaign()
    assert ended.phase is Phase.ENDED
    assert (await host.campaigns.archive.view(ended, NOBODY)).victory.kind in ("score", "draw")

    log = await eve.command("campaign log")
    assert "Turn 1 is the last" in log.text
    assert "Ben called a vote to extend turn 1 by 3 hours" in (await eve.press(log, "Older")).text
