import re
from datetime import UTC, datetime
from hashlib import sha256

from hegemon_engine.model.armies import Fortify
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.saves.record import TurnRecord, link_of

TURNS = 6


async def fortify_an_army(host, player):
    desk = host.campaigns.desk
    sitting = await desk.sit_here(player.id, player.channel.id)
    order = Fortify(min(sitting.view.armies))
    _, sitting = await desk.give(sitting, [order])
    assert sitting.draft.orders == (order,)
    return order


async def test_two_players_and_two_rivals_play_from_lobby_to_winner_across_a_restart(host, table):
    ana, ben = table.user("Ana"), table.user("Ben")
    form = await ana.command("campaign new", turns=TURNS)
    await ana.submit(form, name="Spring war", nations="4 nations", schedule="daily at 8pm Berlin")
    lobby = await table.wait_for_message(containing="0 of 4 seats")
    await ana.press(lobby, "Join")
    await ben.choose(lobby, "Hills")
    await ana.press(lobby, "Start")
    opening = await table.wait_for_message(containing=f"Gazette · Turn 1 of {TURNS}")

    for turn in range(1, TURNS + 1):
        deadline = datetime(2026, 1, 4 + turn, 19, tzinfo=UTC)
        assert f"<t:{deadline.timestamp():.0f}:F>" in host.gazettes()[-1].text
        if turn == 3:
            order = await fortify_an_army(host, ben)
            await host.restart()
        host.clock.set(deadline)
        await table.wait_for_message(containing=f"Gazette · Turn {turn + 1} " if turn < TURNS else "final gazette")
    await host.all_posted()

    gazettes, campaign = host.gazettes(), await host.campaign()
    assert len(gazettes) == TURNS + 1
    assert all(len(gazette.files) == 1 and gazette.buttons == ["Council"] for gazette in gazettes)
    public = await host.campaigns.archive.view(campaign, 0)
    assert public.victory.winners
    for winner in public.victory.winners:
        assert public.standings[winner].name in re.search("Victory.*", gazettes[-1].text)[0]
    assert "Victory" in lobby.now().text
    secret = re.search("The secret: ([0-9a-f]+)", gazettes[-1].text)[1]
    assert sha256(bytes.fromhex(secret)).hexdigest() in opening.text
    assert not any(secret in gazette.text for gazette in gazettes[:-1])
    assert table.pinged == []

    stored = [await host.campaigns.archive.packed_turn(campaign, revision) for revision in range(1, TURNS + 2)]
    records = [unpack(turn.record, TurnRecord) for turn in stored[1:]]
    assert [record.turn for record in records] == list(range(1, TURNS + 1))
    assert [link_of(before.link, record) for before, record in zip(stored, records, strict=False)] == [
        turn.link for turn in stored[1:]
    ]
    assert records[2].orders[2] == (order,)
