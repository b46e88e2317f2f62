"""How the nation is run: its rates, its government and its policies."""

import asyncio

from hegemon_bot.chat.council.domestic import common
from hegemon_bot.chat.council.domestic.rules import rules_on
from hegemon_bot.chat.council.military.defence import MILITARY_POLICIES
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import deed, go, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, divider, row, section
from hegemon_engine.model.nations import ChangeGovernment, Rates, SetPolicy, SetRates
from hegemon_engine.rules.nations import RATE_STEP, policy_choices
from hegemon_engine.rules.warnings import Trouble, alerts
from hegemon_engine.view import View
from hegemon_renderer.words import government as words
from hegemon_renderer.words.names import split_of

_MOST_COMPARED = 8
_GIVES_WAY = {"tax": ("science", "luxury"), "science": ("tax", "luxury"), "luxury": ("science", "tax")}
"""When a rate is set, the first of these makes up the difference, and the second only if it must."""


@screen("rates")
async def rates(council: Council) -> Page:
    view, outlook = council.view, await common.outlook_of(council)
    if view.nation.policies.steward == "on":
        steward, recall = "The steward moves them each turn, to pay bills and keep order, until you set one.", None
    else:
        steward = "They stay as you set them."
        recall = council.button("Leave to steward", ordering(SetPolicy("steward", "on")))
    return council.page(
        f"## Rates\n-# Trade is divided into gold, science and the luxury that makes people happy. {steward}",
        f"This turn your cities give **{escape(words.prospects(view, outlook))}**.",
        common.warning_lines(
            each for each in alerts(view, outlook) if each.trouble in (Trouble.DISORDER, Trouble.BANKRUPTCY)
        ),
        *(council.menu(kind.capitalize(), _shares(view.nation.rates, kind)) for kind in _GIVES_WAY),
        row(recall),
        back=go("nation"),
    )


def _shares(now: Rates, kind: str) -> list[Entry]:
    first, second = _GIVES_WAY[kind]
    entries = []
    for share in sorted({*range(0, 101, RATE_STEP), getattr(now, kind)}):
        kept = min(getattr(now, second), 100 - share)
        split = Rates(**{kind: share, first: 100 - share - kept, second: kept})
        step = _set_rates(split.tax, split.science, split.luxury)
        entries.append(Entry(f"{kind.capitalize()} {share}%", step, split_of(split), chosen=split == now))
    return entries


@deed("rates-set")
async def _set_rates(council: Council, tax: int, science: int, luxury: int) -> None:
    await council.give(SetRates(Rates(tax, science, luxury)))


def open_to(view: View) -> list[str]:
    """The governments that the nation could change to."""
    return [
        key
        for key, each in view.rules.governments.items()
        if not each.interim and key != view.nation.government and each.tech in ("", *view.nation.technologies)
    ]


@screen("government")
async def government(council: Council) -> Page:
    view, opening = council.view, council.draft.opening
    rules, present, choices = view.rules, opening.nation.government, open_to(opening)
    prospects = await asyncio.to_thread(lambda: {key: words.prospects_under(view, key) for key in (present, *choices)})
    compared = (
        section(
            f"**{escape(rules.governments[key].name)}**{' (now)' * (key == present)}\n{escape(gives)}"
            + (f"\n-# {traits}" if (traits := words.restraints(rules, key)) else ""),
            council.button(None, go("rules", "government", key), emoji="📖"),
        )
        for key, gives in list(prospects.items())[:_MOST_COMPARED]
    )
    entries = (Entry(rules.governments[key].name, ordering(ChangeGovernment(key)), prospects[key]) for key in choices)
    if ordered := next((order for order in council.draft.orders if isinstance(order, ChangeGovernment)), None):
        state = section(f"👑 {markdown(words.rule(view))}", council.button("Undo", undoing(ordered)))
    else:
        state = None
    cost = await asyncio.to_thread(words.cost_of_change, opening, choices[0]) if choices else ""
    return council.page(
        "## Government\n-# What your cities would give this turn under each.",
        *compared,
        divider(),
        state or (f"⚠️ {escape(cost)}" if cost else None),
        council.menu("Change government", entries),
        back=go("nation"),
    )


@screen("policies")
async def policies(council: Council) -> Page:
    rules, held = council.view.rules, council.view.nation.policies
    menus, lines = [], []
    for policy, values in policy_choices(rules).items():
        if policy in MILITARY_POLICIES:
            continue
        name, now = words.policy_name(policy), getattr(held, policy)
        entries = [
            Entry(
                f"{name}: {words.setting_name(rules, policy, value)}",
                ordering(SetPolicy(policy, value)),
                words.setting_meaning(rules, policy, value),
                chosen=value == now,
            )
            for value in values
        ]
        menus.append(council.menu(name, entries))
        lines.append(f"-# {escape(words.setting_meaning(rules, policy, now))}.")
    return council.page(
        "## Policies\nThey run the nation while you look elsewhere. An order of your own always comes first.",
        *(part for pair in zip(menus, lines, strict=True) for part in pair),
        back=go("nation"),
        beside=[council.button("Rules", rules_on("concept:policies"), emoji="📖")],
    )
