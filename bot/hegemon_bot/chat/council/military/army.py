"""One army's page, with its lettered targets, and the pages of its works and its rating."""

from collections.abc import Iterable

from hegemon_bot.chat.council.military import worker_jobs
from hegemon_bot.chat.council.military.actions import action_for, actions
from hegemon_bot.chat.council.military.attack_odds import explained
from hegemon_bot.chat.council.military.common import ARMIES, emoji_of, next_idle_button, undo_button
from hegemon_bot.chat.council.military.compass import compass
from hegemon_bot.chat.council.military.worker_jobs import Briefing
from hegemon_bot.chat.council.pictures import medium
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, clip, fit_lines, row, section
from hegemon_engine.core.numbers import UNIT, listing, percent
from hegemon_engine.model.armies import Army, Explore, Fortify, Regiment, Task
from hegemon_engine.model.settlers import Found
from hegemon_engine.rules.armies import army_name, can_attack
from hegemon_engine.rules.changes import own_army
from hegemon_engine.rules.odds import ratings
from hegemon_engine.rules.soldiers import kind_of, profile_of
from hegemon_engine.view import View
from hegemon_renderer.words.armies import distance, duty, outlook, pace
from hegemon_renderer.words.forces import army_notes, troops
from hegemon_renderer.words.names import place
from hegemon_renderer.words.tiles import tile_title
from hegemon_renderer.words.warfare import keep, keep_in_full

_QUICK_BUTTONS = 2
"""With Elsewhere, they fill one line of a phone."""


@screen("army")
async def army(council: Council, number: int) -> Page:
    view, chosen = council.view, own_army(council.view, number)
    briefing = await council.study(worker_jobs.brief, await medium(council), number)
    offered = actions(view, chosen, briefing)
    quick = [action.entry for action in offered if action.quick][:_QUICK_BUTTONS]
    doing = "No orders" if chosen.task is Task.HOLD else duty(view, chosen) + briefing.odds
    state, undo = f"**{escape(doing)}**", undo_button(council, number)
    return council.page(
        f"## {_title(view, chosen)}",
        section(state, undo) if undo else state,
        _strength(view, chosen),
        briefing.picture,
        council.menu("Choose a letter on the map…", _targets(view, chosen, briefing)),
        row(
            council.button("Elsewhere", compass(number, _goal(chosen), 1), emoji="🧭"),
            *(council.button(entry.label, entry.step, emoji=entry.emoji) for entry in quick),
        ),
        council.menu("More…", (action.entry for action in offered if action.entry not in quick)),
        back=ARMIES,
        beside=[next_idle_button(council, number)],
    )


@screen("works")
async def works(council: Council, number: int) -> Page:
    view, settlers = council.view, own_army(council.view, number)
    briefing = await council.study(worker_jobs.brief_on_works, await medium(council), number)
    about = "The best site nearby for each work." if briefing.targets else "There is no work to do nearby."
    return council.page(
        f"## {_title(view, settlers)}: works\n{about} **Elsewhere** shows what any other tile can take.",
        briefing.picture,
        council.menu("Choose a work…", _targets(view, settlers, briefing)),
        row(council.button("Elsewhere", compass(number, settlers.tile, 1), emoji="🧭")),
        back=army(number),
    )


@screen("rating")
async def rating(council: Council, number: int) -> Page:
    view, chosen = council.view, own_army(council.view, number)
    attack, defence = ratings(view, chosen)
    regiments = (f"- {escape(_regiment(view, regiment))}" for regiment in chosen.regiments)
    sums = [
        explained("Attack", attack) if can_attack(view.rules, chosen) else None,
        explained(f"Defence at {place(view, chosen.tile)}", defence),
        "-# Equal ratings are an even fight, and twice the enemy's is a sure one.",
    ]
    fed = "\n".join(f"-# {escape(line)}" for line in keep_in_full(view, chosen))
    return council.page(
        f"## {_title(view, chosen)}\n{fit_lines(regiments, PAGE_TEXT // 4)}",
        *(() if view.rules.duel else sums),
        f"**{keep(view, chosen)}**, each turn\n{fed}" if view.rules.supply else None,
        back=army(number),
    )


def _title(view: View, chosen: Army) -> str:
    return f"{emoji_of(view, chosen)} {army_name(view.rules, chosen)} at {escape(place(view, chosen.tile))}"


def _goal(chosen: Army) -> int:
    return chosen.tile if chosen.target is None else chosen.target


def _strength(view: View, chosen: Army) -> str:
    attack, defence = ratings(view, chosen)
    figures = [f"Attack {attack.rating // UNIT:,}"] * can_attack(view.rules, chosen)
    figures += [f"Defence {defence.rating // UNIT:,}"]
    if duel := view.rules.duel:
        figures = [f"{len(chosen.regiments)} of {duel.regiments} regiments"]
    lines = [" · ".join([*figures, pace(view, chosen)]), keep(view, chosen)]
    notes = fit_lines((f"-# {escape(line)}" for line in (*lines, *army_notes(view, chosen)) if line), 900)
    return f"{escape(clip(troops(view.rules, chosen.regiments), 400))}\n{notes}"


def _targets(view: View, chosen: Army, briefing: Briefing) -> Iterable[Entry]:
    for target in briefing.targets:
        entry = action_for(view, target).entry
        label = target.label or entry.label
        where = tile_title(view, target.tile) if isinstance(target.order, Found) else view.grid.label(target.tile)
        if letter := briefing.letters.get(target.tile):
            label = f"{letter} · {label}"
        else:
            where += f", {distance(view, chosen, target.tile)}"
        met = (troops(view.rules, seen.regiments) for seen in view.foreign_armies if seen.tile == target.tile)
        facts = entry.description if isinstance(target.order, Fortify | Explore) else outlook(view, target)
        about = " · ".join(filter(None, [where, facts, *met]))
        yield Entry(label, entry.step, about, entry.emoji)


def _regiment(view: View, regiment: Regiment) -> str:
    home = "" if regiment.home is None else f", supported by {place(view, regiment.home)}"
    rules, role = view.rules, view.rules.roles.get(profile_of(view.rules, kind_of(regiment)).role)
    if kills := rules.troops[regiment.troop].kills:
        strikes = (
            f"{max(1, percent(regiment.soldiers, rate))} {rules.roles[key].name.lower()}" for key, rate in kills.items()
        )
        return f"{troops(rules, [regiment])}: a strike kills {listing(strikes, 'or')}"
    beaten = [rules.roles[key].name.lower() for key, tells in role.against.items() if tells > 100] if role else []
    return troops(rules, [regiment]) + f", good against {listing(beaten)}" * bool(beaten) + home
