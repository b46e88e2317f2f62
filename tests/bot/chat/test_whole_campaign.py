import re
from datetime import UTC, datetime
from hashlib import sha256

from hegemon_engine.model.armies import Fortify
from hegemon_engine.model.cities import Rename
from hegemon_engine.model.production import Build
from hegemon_engine.model.research import Research
from hegemon_engine.saves.encoding import unpack
from hegemon_engine.saves.record import TurnRecord, link_of

TURNS = 6


async def play_a_turn(turn, ana, ben, gazette):
    """Ana takes her advice by button. Ben types commands and writes a sheet."""
    council = await ana.press(gazette, "Council")
    if "Accept all" in council.buttons:
        assert "✅" in (await ana.press(council, "Accept all")).text
    assert "You are ready" in (await ana.press(council, "Ready")).text
    assert f"turn {turn} of {TURNS}" in (await ben.command("play")).text
    if turn == 1:
        capital = next(iter((await ben.autocomplete("city rename", city="")).values()))
        assert "✅" in (await ben.command("city rename", city=capital, name="Benton")).text
    if turn == 2:
        form = await ben.command("orders write")
        answers = await ben.submit(form, sheet="build Benton: warrior\nresearch writing")
        assert "2 orders given" in answers.text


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
        await play_a_turn(turn, ana, ben, host.gazettes()[-1])
        if turn == 3:
            receipt = await ben.command("city rename", city="Benton", name="Oops")
            await ben.command("army fortify", army="1")
            await host.restart()
            assert "Cancelled" in (await ben.press(receipt, "Undo")).text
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
    bens = await host.campaigns.archive.view(campaign, 2)
    home = bens.nation.capital
    assert [record.orders.get(2) for record in records[:4]] == [
        (Rename(home, "Benton"),),
        (Build(home, ("warrior",)), Research("writing")),
        (Fortify(1),),
        None,
    ]
    assert bens.cities[home].name == "Benton"
    assert len((await host.campaigns.archive.view(campaign, 1)).cities) > len(bens.cities)
