"""The full report of any turn, and the scores."""

from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.hosting.gazette import ranking
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, divider, in_leaves
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.pace import year_label
from hegemon_engine.rules.score import score_of
from hegemon_renderer.words.names import place
from hegemon_renderer.words.reports import report
from hegemon_renderer.words.spans import plain

LEAF_TEXT = PAGE_TEXT - 900


@screen("report")
async def full_report(council: Council, turn: int = 0) -> Page:
    """With no turn, that of the last one played."""
    campaign, archive, nation = council.sitting.campaign, council.campaigns.archive, council.sitting.seat.nation
    if campaign.revision == 1:
        return council.page("## Report\nNothing has happened yet. The first report comes when this turn resolves.")
    first, last = campaign.turn - campaign.revision + 1, campaign.turn - 1
    turn = turn or last
    if not first <= turn <= last:
        raise RefusedError(f"Turn {turn} has not been played. The last report is of turn {last}.")
    if turn == last:
        await council.mark_seen()
    revision = campaign.revision - (last - turn)
    view = await archive.view(campaign, nation, revision)
    news = report(view, await archive.events(campaign, nation, revision))
    lines = [f"{each.emoji} {markdown(each.text)}" for each in news] or ["Nothing happened that you know of."]
    (leaf,), leaves = council.paged(in_leaves(lines, LEAF_TEXT), 1)
    sites = {each.tile: each for each in reversed(news) if each.tile is not None}
    return council.page(
        f"## Report of turn {turn} · {year_label(view, turn)}",
        leaf,
        leaves,
        council.menu(
            "See where it happened…",
            (
                Entry(place(view, tile), go("look", tile), plain(each.text), each.emoji)
                for tile, each in sorted(sites.items(), key=lambda site: news.index(site[1]))
            ),
        ),
        beside=(
            council.button(f"Turn {turn - 1}", full_report(turn - 1), emoji="◀️") if turn > first else None,
            council.button(f"Turn {turn + 1}", full_report(turn + 1), emoji="▶️") if turn < last else None,
        ),
    )


@screen("scores")
async def scores(council: Council) -> Page:
    campaign, view = council.sitting.campaign, council.draft.opening
    (leaf,), leaves = council.paged(in_leaves(ranking(campaign, view), LEAF_TEXT), 1)
    own = score_of(view.rules, view.land, view.nation, view.cities.values())
    points = [f"- {escape(line.label)}: {line.amount:,}" for line in own.lines]
    ending = f"-# Unless somebody wins sooner, the best score after turn {campaign.last_turn} wins."
    return council.page(
        f"## Scores · {year_label(view)}",
        leaf,
        leaves,
        divider(),
        "\n".join([f"**Your {own.total:,} points**", *points]),
        ending if campaign.under_way else None,
    )
