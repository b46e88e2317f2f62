"""The odds of one attack, with both ratings, and what a siege or war machines would make of them."""

from collections.abc import Iterator

from discord import ButtonStyle

from hegemon_bot.chat.council.domestic.common import sum_lines
from hegemon_bot.chat.council.military import worker_jobs
from hegemon_bot.chat.council.military.common import army_page, commanding
from hegemon_bot.chat.council.military.order_labels import face_of
from hegemon_bot.chat.council.military.worker_jobs import Weighing
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, clip, divider, fit_lines, row, section
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.armies import Army
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.transport import Sortie
from hegemon_engine.rules.armies import army_name, enemies_at
from hegemon_engine.rules.assaults import MACHINES, as_if_at_war, companions, enemy_tiles, stranger_at
from hegemon_engine.rules.battle import Side
from hegemon_engine.rules.changes import on_map, own_army
from hegemon_engine.rules.diplomacy import force_name, nation_name
from hegemon_engine.rules.kits import unlearnt
from hegemon_engine.rules.odds import counted_with
from hegemon_engine.rules.sieges import run_its_course
from hegemon_engine.rules.winning_cities import holding_terms
from hegemon_engine.view import View
from hegemon_renderer.words.armies import distance
from hegemon_renderer.words.breakdowns import summed, tally
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.names import counted, place, soldiers


@screen("odds")
async def odds(council: Council, number: int, tile: int) -> Page:
    view, army = council.view, own_army(council.view, number)
    weighed = await council.study(worker_jobs.weigh, number, on_map(view, tile))
    faces = [(face_of(view, each.order), commanding(each.order)) for each in weighed.prospects]
    sides = [] if view.rules.duel else zip(("Your attack", "Their defence"), weighed.sides or (), strict=False)
    others = (each for each in enemy_tiles(view, army) if each != tile)
    stranger, at_war = stranger_at(view, tile), as_if_at_war(view, tile)
    barred = weighed.obstacle and weighed.sides and not faces and stranger is None
    return council.page(
        f"## ⚖️ {army_name(view.rules, army)} against {escape(place(view, tile))}",
        None if stranger is None else _supposing(view, stranger),
        _verdict(at_war, army, tile, weighed),
        _together(view, army, tile, weighed),
        _ways_in(at_war, tile, weighed),
        _aftermath(council, tile),
        row(*(council.button(face.label, step, ButtonStyle.success, emoji=face.emoji) for face, step in faces)),
        f"🚫 {escape(weighed.obstacle)}" if barred else None,
        divider(),
        _forces(view, army, tile),
        *(explained(name, side) for name, side in sides),
        council.menu(
            "Against another…",
            (Entry(enemy_name(view, at), odds(number, at), distance(view, army, at)) for at in others),
        ),
        back=army_page(number),
    )


def _supposing(view: View, stranger: NationId) -> str:
    return f"🕊️ You are not at war with the {escape(nation_name(view, stranger))}. This is as if you were."


def _together(view: View, army: Army, tile: Tile, weighed: Weighing) -> str:
    if weighed.together is None:
        return ""
    others = clip(listing(army_name(view.rules, each) for each in companions(view, army, tile)), 150)
    return f"Together with {others}: **{weighed.together}%**\n-# Merged, they are sure to arrive as one."


def _aftermath(council: Council, tile: Tile) -> Part:
    """For an attack on a city: what holding it will take, beside the way to win it in peace."""
    if not enemies_at(council.view, tile) or not (terms := holding_terms(council.view, tile)):
        return None
    return section(f"-# {escape(terms)}", council.button("Court it", go("suit", tile), emoji="💛"))


def explained(name: str, side: Side) -> str:
    return fit_lines(sum_lines(summed(name, tally(*side.lines))), PAGE_TEXT // 4)


def enemy_name(view: View, tile: Tile) -> str:
    if city := view.foreign_cities.get(tile):
        return f"{city.name} ({'free city' if city.owner == FREE else nation_name(view, city.owner)})"
    return f"{view.grid.label(tile)} · {_holders(view, tile)}"


def _holders(view: View, tile: Tile) -> str:
    here = (seen for seen in view.foreign_armies if seen.tile == tile)
    forces = ((force_name(view, seen.owner, tile), troops(view.rules, seen.regiments)) for seen in here)
    return "; ".join(f"{whose[:1].upper()}{whose[1:]}: {what}" for whose, what in forces)


def _forces(view: View, army: Army, tile: Tile) -> str:
    rules, armies = view.rules, counted_with(view, army, tile)
    ours = (f"{army_name(rules, each) if armies[1:] else 'You'}: {troops(rules, each.regiments)}" for each in armies)
    lines = fit_lines((f"-# {escape(clip(line, 220))}" for line in ours), PAGE_TEXT // 6)
    return lines + (f"\n-# {escape(clip(theirs, 220))}" if (theirs := _holders(view, tile)) else "")


def _verdict(view: View, army: Army, tile: Tile, weighed: Weighing) -> str:
    where = escape(place(view, tile))
    for raid in (each.preview for each in weighed.prospects if isinstance(each.order, Sortie)):
        if raid.odds is not None:
            return f"### {raid.odds}% that they come off worse\n-# A sortie takes no ground. {escape(raid.warning)}"
    if weighed.chance is not None:
        how = "If the duel finishes itself" if view.rules.duel else "With luck, counters and volleys"
        return f"### {weighed.chance}% to win\n-# {how}, against those you see there now."
    if not enemies_at(view, tile):
        return f"You know of no enemy at {where}. Only those at war with you can be attacked."
    if not view.visible[tile]:
        return f"### Defenders unknown\n{where} is out of sight. Bring any army near it to learn the odds."
    return f"🚫 {escape(weighed.obstacle or f'{army_name(view.rules, army)} finds nobody there that it can attack.')}"


def _ways_in(view: View, tile: Tile, weighed: Weighing) -> str:
    """For a city: the odds after each turn of siege, as the army is and with machines."""
    law, city = view.rules.siege, view.foreign_cities.get(tile)
    if not law or not city or weighed.chance is None:
        return ""
    if city.siege >= law.turns:
        return escape(run_its_course(law, city.name))
    if weighed.chance == 100:
        return ""
    return "\n".join(_siege_lines(view, tile, weighed, law.starvation))


def _siege_lines(view: View, tile: Tile, weighed: Weighing, starvation: int) -> Iterator[str]:
    if weighed.sieges:
        yield "**If you besiege it first**"
        for turns, chance in enumerate(weighed.sieges, start=1):
            yield f"- After {counted(turns, 'turn')}: **{chance}%**"
        yield f"-# Each turn starves {starvation}% of the garrison, unless it is relieved. Keep your own fed."
    else:
        yield from (
            f"⚠️ {escape(each.preview.warning)}" for each in weighed.prospects if isinstance(each.order, Besiege)
        )
    if weighed.machine:
        troop, (at_once, *later) = view.rules.troops[weighed.machine], weighed.with_machines
        yield f"**If you also bring {escape(soldiers(view.rules, weighed.machine, MACHINES * troop.size))}**"
        yield f"- At once: **{at_once}%**"
        yield from (f"- After {counted(len(later), 'turn')} of siege: **{chance}%**" for chance in later[-1:])
        lacking = troop.tech and troop.tech not in view.nation.technologies
        needs = f" This one needs {escape(view.rules.technologies[troop.tech].name)}." if lacking else ""
        if reason := unlearnt(view, troop.name, troop.breakthroughs):
            needs += f" {escape(reason)}"
        yield f"-# Machines cut the walls' bonus, and more with each turn of siege.{needs}"
