"""The full report of any turn, and those of its battles."""

from collections.abc import Iterable, Iterator, Sequence

from hegemon_bot.chat import picture_jobs
from hegemon_bot.chat.council.fanfares import fanfare
from hegemon_bot.chat.council.pictures import illustration, medium
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, divider, fit_lines, in_leaves, row
from hegemon_bot.chat.reports import report_lines
from hegemon_engine.model.battle import Battle, Combatant
from hegemon_engine.model.events import Event
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.pace import year_label
from hegemon_engine.view import View
from hegemon_renderer.words.battles import battle_report, battle_title
from hegemon_renderer.words.combatants import abandonment, nation_of, toll_of
from hegemon_renderer.words.names import place
from hegemon_renderer.words.reports import report
from hegemon_renderer.words.spans import plain, sentence

LEAF_TEXT = PAGE_TEXT - 900


@screen("report")
async def full_report(council: Council, turn: int = 0) -> Page:
    """With no turn, that of the last one played."""
    campaign = council.sitting.campaign
    played = len(await council.campaigns.ledger.lineage(campaign)) - 1
    if not played:
        return council.page("## Report\nNothing has happened yet. The first report comes when this turn resolves.")
    first, last = campaign.turn - played, campaign.turn - 1
    turn = turn or last
    view, events = await turn_played(council, turn)
    if turn == last:
        await council.mark_seen()
    news = report(view, events)
    lines = report_lines(news)
    (leaf,), leaves = council.paged(in_leaves(lines, LEAF_TEXT), 1)
    pictured = not (await medium(council)).text_only
    sites = {each.tile: each for each in reversed(news) if each.tile is not None}
    return council.page(
        f"## Report of turn {turn} · {year_label(view, turn)}",
        leaf,
        leaves,
        await fanfare(council, turn, events),
        row(council.button("Replay", go("replay", turn), emoji="🎬") if pictured else None),
        council.menu("Read a battle's report…", _battle_entries(view, turn, battles_of(view, events))),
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


@screen("battle")
async def battle(council: Council, turn: int, position: int) -> Page:
    """The position is among the battles that the player fought in that turn."""
    return await _battle_page(council, turn, position, in_full=False)


@screen("account")
async def _account(council: Council, turn: int, position: int) -> Page:
    """All that a battle's card leaves out: each rating line by line, the counters and the rounds."""
    return await _battle_page(council, turn, position, in_full=True)


async def _battle_page(council: Council, turn: int, position: int, *, in_full: bool) -> Page:
    view, events = await turn_played(council, turn)
    if not 0 <= position < len(fought := battles_of(view, events)):
        raise RefusedError(f"You fought no such battle in turn {turn}.")
    told = battle_report(view, fought[position])
    card = None if in_full else await illustration(council, picture_jobs.battle, fought[position], turn)
    room = (PAGE_TEXT - 400) // max(1, len(told.sections))
    blocks = [[f"**{escape(each.heading)}**", *map(markdown, each.lines)] for each in told.sections if not card]
    whole = sum(len(line) + 1 for block in blocks for line in block) <= PAGE_TEXT - 400
    account = council.button("Full account", _account(turn, position), emoji="📜")
    watch = council.button("Watch", go("replay-battle", turn, position), emoji="🎬")
    others = (each for each in _battle_entries(view, turn, fought) if each.step != battle(turn, position))
    return council.page(
        f"-# Turn {turn} · {year_label(view, turn)}\n## {escape(told.title)}\n{markdown(told.verdict)}",
        card or divider(),
        markdown(abandonment(view, fought[position])) if card else None,
        *(fit_lines(block, PAGE_TEXT if whole else room) for block in blocks),
        row(account, watch) if card else None,
        council.menu("Another battle of this turn…", others),
        back=battle(turn, position) if in_full else full_report(turn),
        beside=[council.button("Map", go("look", fought[position].tile), emoji="🗺️")],
    )


async def turn_played(council: Council, turn: int) -> tuple[View, Sequence[Event]]:
    """What the player learnt in a turn, and their view as it ended."""
    campaign, archive, nation = council.sitting.campaign, council.campaigns.archive, council.sitting.seat.nation
    line, last = await council.campaigns.ledger.lineage(campaign), campaign.turn - 1
    if not 0 <= last - turn < len(line) - 1:
        raise RefusedError(f"Turn {turn} has not been played. The last report is of turn {last}.")
    revision = line[turn - last - 1]
    return await archive.view(campaign, nation, revision), await archive.events(campaign, nation, revision)


def battles_of(view: View, events: Iterable[Event]) -> list[Battle]:
    battles = (event for event in events if isinstance(event, Battle))
    return [each for each in battles if any(side.nation == view.nation.id for side in each.sides)]


def _battle_entries(view: View, turn: int, fought: Iterable[Battle]) -> Iterator[Entry]:
    for position, each in enumerate(fought):
        dead = (f"{_who(view, each, side)} lost {toll_of(side):,}" for side in each.sides)
        yield Entry(battle_title(view, each), battle(turn, position), " · ".join(dead), "⚔️")


def _who(view: View, fought: Battle, side: Combatant) -> str:
    return plain(sentence(nation_of(view, fought, side), end=""))
