"""The list of armies and settlers."""

from hegemon_bot.chat.council.military.common import army_page, countermanding, emoji_of, idle_armies, next_idle_button
from hegemon_bot.chat.council.session import PAGE_TEXT, Council, Entry
from hegemon_bot.chat.council.steps import screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, clip, fit_lines
from hegemon_engine.model.armies import AT_REST, Army, Disband
from hegemon_engine.rules.armies import army_name
from hegemon_engine.view import View
from hegemon_renderer.words.armies import duty
from hegemon_renderer.words.forces import troops_in_brief

_A_LEAF = 10
_NONE = "You have none. A city raises soldiers and settlers when they are put on its queue."


@screen("armies")
async def armies(council: Council) -> Page:
    view, idle = council.view, {army.id for army in idle_armies(council.draft)}
    ranked = sorted(view.armies.values(), key=lambda army: (army.id not in idle, army.task in AT_REST, army.id))
    shown, leaves = council.paged(ranked, _A_LEAF)
    entries = (
        Entry(army_name(view.rules, army), army_page(army.id), duty(view, army), emoji_of(view, army)) for army in shown
    )
    disbanded = [order for order in council.draft.orders if isinstance(order, Disband)]
    reprieve = council.button("Undo disbanding", countermanding(disbanded[-1]), emoji="↩️") if disbanded else None
    count = f"-# {len(ranked)} in all · {len(idle) or 'none'} idle" if ranked else _NONE
    return council.page(
        f"## Armies and settlers\n{count}",
        fit_lines((_line(view, army, idle=army.id in idle) for army in shown), PAGE_TEXT - 200),
        council.menu("Give orders to…", entries),
        leaves,
        beside=(reprieve, next_idle_button(council)),
    )


def _line(view: View, army: Army, *, idle: bool) -> str:
    name, regiments = army_name(view.rules, army), clip(troops_in_brief(view.rules, army), 80)
    doing = escape(duty(view, army))
    return f"{emoji_of(view, army)} **{name}** · {escape(regiments)}\n-# {'💤 ' * idle}{doing}"
