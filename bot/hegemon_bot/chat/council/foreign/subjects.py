"""Overlords and subjects: the terms of victory, decrees, release, dues and rebellion."""

from collections.abc import Iterator

from discord import ButtonStyle, ui

from hegemon_bot.chat import forms
from hegemon_bot.chat.council.foreign.bargaining import amount_in
from hegemon_bot.chat.council.foreign.clauses import stock_note
from hegemon_bot.chat.council.foreign.common import (
    RELATIONS,
    aside,
    given,
    obstacle,
    orders_toward,
    others,
    page_of,
    the,
)
from hegemon_bot.chat.council.foreign.confirmations import weighing
from hegemon_bot.chat.council.ordering import ordering
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import deed, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, divider, fit_lines, row
from hegemon_engine.core.numbers import percent
from hegemon_engine.model.base import NationId
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.subjects import Bond, Decree, Liberate, Rebel, Subjection, Sue
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.diplomacy import counterpart, nation_name
from hegemon_engine.rules.dues import dues_of
from hegemon_engine.rules.nations import policy_choices
from hegemon_engine.rules.subjects import subject_law, subjects_of
from hegemon_engine.ruleset.statecraft import SubjectRules
from hegemon_engine.view import View
from hegemon_renderer.words.deals import duty_of
from hegemon_renderer.words.government import setting_meaning
from hegemon_renderer.words.names import goods
from hegemon_renderer.words.standings import bond_text, subjects_called


@screen("subjects")
async def subjects(council: Council) -> Page:
    view, policy = council.view, council.view.nation.policies.victory
    subject_law(view)
    held, yoke = subjects_of(view), view.nation.subjection
    lines = [f"👑 **{escape(view.standings[each].name)}** · {markdown(bond_text(view, each))}" for each in held]
    choices = (
        Entry(each.title(), ordering(SetPolicy("victory", each)), setting_meaning(view.rules, "victory", each))
        for each in policy_choices(view.rules)["victory"]
        if each != policy
    )
    return council.page(
        "## Subjects",
        fit_lines(lines, 2000) or "You have none. A nation that loses its last city to you, or sues, meets your terms.",
        council.menu("Rule over…", (Entry(view.standings[each].name, subject(each), emoji="👑") for each in held)),
        f"### Your terms of victory: {policy}\n{setting_meaning(view.rules, 'victory', policy)}.\n"
        "-# Everyone can see them. A change is published when the turn resolves.",
        council.menu("Change your terms…", choices),
        row(council.button("Your overlord", overlord(), emoji="⛓️") if yoke else None),
        back=RELATIONS,
    )


@screen("subject")
async def subject(council: Council, nation: NationId) -> Page:
    view, law = council.view, subject_law(council.view)
    name = counterpart(view, nation)
    if not (yoke := subjects_of(view).get(nation)):
        raise RefusedError(f"The {name} are not your subjects.")
    orders = [order for order in orders_toward(council, nation) if isinstance(order, Decree | Liberate)]
    no_decree, freed = obstacle(view, Decree(nation, "army")), Liberate(nation) in orders
    return council.page(
        f"## {escape(view.standings[nation].name)}\n👑 They are {markdown(bond_text(view, nation))}.",
        _service(view, law, nation, yoke),
        *given(council, orders),
        aside(no_decree) or council.menu("Decree that they…", _decrees(view, law, nation)),
        row(None if freed else council.button("Set them free", weighing(Liberate(nation)))),
        back=page_of(nation),
    )


def _service(view: View, law: SubjectRules, nation: NationId, yoke: Subjection) -> str:
    if yoke.rebelled:
        return "Take their capital before then, or make peace."
    rising = f"They can rebel from turn {yoke.since + law.cowed + 1}. " * (view.turn <= yoke.since + law.cowed)
    garrison = f"-# {rising}They cannot rebel while your soldiers in their capital are as many as their own."
    if yoke.bond is Bond.VASSALAGE:
        return f"They take one decree in {law.decree_turns} turns, and obey the turn after.\n{garrison}"
    stocks = dossier.stocks if (dossier := view.dossiers.get(nation)) else {}
    due = goods({good: percent(held, law.tribute) for good, held in stocks.items()})
    return f"They pay {law.tribute}% of their stores each turn{f': now {escape(due)}' * bool(due)}.\n{garrison}"


def _decrees(view: View, law: SubjectRules, nation: NationId) -> Iterator[Entry]:
    yield Entry("Send soldiers", ordering(Decree(nation, "army")), f"{law.soldiers}% of their largest army", "🛡️")
    for good in view.rules.stocks:
        yield Entry(f"Send {good}…", _ask_goods(nation, good), f"Up to {law.most_goods}% of what they hold", "📦")
    for enemy in others(view):
        if not obstacle(view, war := Decree(nation, "war", enemy)):
            yield Entry(f"Declare war on the {nation_name(view, enemy)}", ordering(war), emoji="⚔️")


@deed("levy")
async def _ask_goods(council: Council, nation: NationId, good: str) -> ui.Modal:
    hint = (
        f"{stock_note(council.view, nation, 'take', good)}. They give at most {subject_law(council.view).most_goods}%."
    )
    field = forms.text_field("Amount", "amount", hint=hint, longest=16)
    return council.form(f"Decree: send {good}", _decree_goods(nation, good), field)


@deed("levied")
async def _decree_goods(council: Council, nation: NationId, good: str) -> None:
    await council.give(Decree(nation, "goods", good=good, amount=amount_in(council.answers.text("amount"))))


@screen("overlord")
async def overlord(council: Council) -> Page:
    view, law = council.view, subject_law(council.view)
    if not (yoke := view.nation.subjection):
        return council.page("Your nation is free, and serves nobody.", back=RELATIONS)
    master = yoke.overlord
    orders = [order for order in orders_toward(council, master) if isinstance(order, Rebel | Sue)]
    if yoke.rebelled:
        free = yoke.rebelled + law.independence
        return council.page(
            f"## 🔥 In rebellion against {the(view, master)}",
            f"Hold your capital to the end of **turn {free}**, and you are free. Meanwhile you owe them nothing.",
            *given(council, orders),
            row(None if orders else council.button("Give up", weighing(Sue(master)))),
            back=page_of(master),
        )
    no_rising = obstacle(view, Rebel(master))
    rebel = council.button("Rebel", weighing(Rebel(master)), ButtonStyle.danger, disabled=bool(no_rising))
    way_out: list[Part] = [
        row(rebel),
        aside(no_rising or f"Hold your capital for {law.independence} turns to go free."),
    ]
    return council.page(
        f"## ⛓️ {subjects_called(yoke.bond).title()} of {the(view, master)}",
        f"### What you owe\n{_owed(council.draft.opening, law, yoke)}\n-# Their armies may enter your cities.",
        divider(),
        *(given(council, orders) or way_out),
        back=page_of(master),
    )


def _owed(opening: View, law: SubjectRules, yoke: Subjection) -> str:
    if yoke.bond is Bond.TRIBUTE:
        paid = [each for each in dues_of(opening.rules, opening.nation, ()).payments if each.tribute]
        due = goods(dict(paid[0].goods)) if paid else "nothing"
        return f"{law.tribute}% of your stores each turn. This turn that is **{escape(due)}**, already set aside."
    if decree := opening.nation.decree:
        return f"They decree that you {markdown(duty_of(opening, decree))}. It is done this turn, unless you rebel."
    return f"Obedience to one decree in {law.decree_turns} turns: goods, soldiers or a war. None stands now."
