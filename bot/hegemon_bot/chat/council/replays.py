"""Animations of what has been played: a turn as the player saw it, and a battle that they fought."""

from hegemon_bot.chat import picture_jobs
from hegemon_bot.chat.council import reports
from hegemon_bot.chat.council.pictures import look_for
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, fit_lines, row
from hegemon_bot.chat.replies import acknowledge
from hegemon_engine.model.base import NOBODY
from hegemon_engine.rules.changes import RefusedError
from hegemon_renderer.words.battles import battle_title

LINES_TEXT = 900


@screen("replay")
async def replay(council: Council, turn: int, place: int = 0) -> Page:
    """The place is among those where something happened, the weightiest first."""
    campaign, archive, nation = council.sitting.campaign, council.campaigns.archive, council.sitting.seat.nation
    after, events = await reports.turn_played(council, turn)
    await acknowledge(council.interaction)
    began, ended = [await council.campaigns.records.revision_of(campaign, each) for each in (turn, turn + 1)]
    public, shown = await archive.view(campaign, NOBODY, began), None
    if public.turn != turn:
        raise RefusedError(f"Turn {turn} was played before this game was imported, so only its report can be shown.")
    if nation in public.standings:
        look, orders = await look_for(council), await archive.orders(campaign, nation, ended)
        shown = await archive.study(
            campaign, nation, picture_jobs.replay, look, after, events, place, orders=orders, revision=began
        )
    back = go("report", turn)
    if not shown:
        return council.page(f"## Replay of turn {turn}\nNothing moved on the map that you know of.", back=back)
    here, count = shown.places[shown.shown], len(shown.places)
    others = [
        Entry(each.name, replay(turn, at), each.lines[0], chosen=at == shown.shown)
        for at, each in enumerate(shown.places)
    ]
    fights = [
        Entry(battle_title(after, each), replay_battle(turn, at), emoji="⚔️")
        for at, each in enumerate(reports.battles_of(after, events))
    ]
    return council.page(
        f"## Replay of turn {turn}" + f"\n-# {escape(here.name)} · place {shown.shown + 1} of {count}" * (count > 1),
        shown.picture,
        fit_lines((f"- {escape(line)}" for line in here.lines), LINES_TEXT),
        row(
            council.button("Next place", replay(turn, (shown.shown + 1) % count), emoji="⏭️") if count > 1 else None,
            council.button("Map", go("look", here.tile), emoji="🗺️"),
        ),
        council.menu("Elsewhere…", others if count > 2 else ()),
        council.menu("Watch a battle…", fights),
        back=back,
    )


@screen("replay-battle")
async def replay_battle(council: Council, turn: int, position: int) -> Page:
    """The position is among the battles that the player fought in that turn."""
    view, events = await reports.turn_played(council, turn)
    if not 0 <= position < len(fought := reports.battles_of(view, events)):
        raise RefusedError(f"You fought no such battle in turn {turn}.")
    campaign, nation = council.sitting.campaign, council.sitting.seat.nation
    await acknowledge(council.interaction)
    ended, look = await council.campaigns.records.revision_of(campaign, turn + 1), await look_for(council)
    picture = await council.campaigns.archive.study(
        campaign, nation, picture_jobs.fight, look, fought[position], revision=ended
    )
    following = replay_battle(turn, (position + 1) % len(fought))
    return council.page(
        f"-# Turn {turn}" + f" · battle {position + 1} of {len(fought)}" * bool(fought[1:]),
        picture,
        back=go("battle", turn, position),
        beside=(council.button("Next battle", following, emoji="⏭️") if fought[1:] else None,),
    )
