"""Who gets a medal."""

from hegemon_bot.chat.endings.chronicle import Chronicle
from hegemon_bot.storage import records
from hegemon_bot.storage.rows.records import Ending, Part, Rating, Result


async def test_winners_go_before_quitters_and_medals_are_few(host, table, monkeypatch):
    ana = table.user("Ana")
    await host.start_campaign(ana, nations=2)
    campaign = await host.campaign()
    parts = {"Quitter": Part.LEFT, "Ben": Part.WHOLE, "Cy": Part.WHOLE, "Di": Part.WHOLE, "Winner": Part.WHOLE}
    results = [
        Result(campaign.id, user_id, name, 1, part, 1, name == "Winner", Rating())
        for user_id, (name, part) in enumerate(parts.items(), 1)
    ]

    async def results_in(*_):
        return results

    monkeypatch.setattr(records, "results_in", results_in)
    board = (await ana.command("leaderboard")).text.splitlines()[1:]
    assert [line.split(" · ")[0] for line in board] == [
        "🥇 **Winner**",
        *(f"2\\. **{name}**" for name in ("Ben", "Cy", "Di")),
        "5\\. **Quitter**",
    ]
    ending = Ending(None, {1: "Reds"}, None)
    chronicle = Chronicle(campaign, None, None, ending, results[:2])
    assert [line.split()[0] for line in chronicle.rating_lines()] == ["1st", "🥇"]
