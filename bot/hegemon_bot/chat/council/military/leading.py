"""How an army is led: its battle plan, its commander, and what he builds."""

from collections import Counter
from collections.abc import Iterator

from discord import ButtonStyle
from msgspec.structs import replace

from hegemon_bot.chat.council.by_hand import plays_alone
from hegemon_bot.chat.council.military.common import army_page, undo_button
from hegemon_bot.chat.council.ordering import ordering
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import deed, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, divider, section
from hegemon_engine.core.numbers import UNIT, listing
from hegemon_engine.model.armies import Army, Commander, SetPlan
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.changes import RefusedError, own_army
from hegemon_engine.rules.commanders import grounds_of, next_fortification, title_of
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.draft import add
from hegemon_engine.rules.soldiers import kind_of, profile_of
from hegemon_engine.view import View
from hegemon_renderer.words.names import goods
from hegemon_renderer.words.warfare import fortification_gives, skills

_WITHDRAWALS = {10: "At the first setback", 20: "When it goes badly", 30: "Just before it would break"}


@screen("plan")
async def plan(council: Council, number: int) -> Page:
    view, army = council.view, own_army(council.view, number)
    head = f"## 📋 Battle plan of {army_name(view.rules, army)}"
    manners = [
        Entry("Let battles finish themselves", _by_hand(number, False), "", "🎲", not army.plan.by_hand),
        Entry("Command battles by hand", _by_hand(number, True), "", "👆", army.plan.by_hand),
    ]
    if view.rules.duel:
        about = "By hand, the turn stops for you to choose each strike and its target. Every choice is final."
        return council.page(f"{head}\n{about}", council.menu("Who commands?", manners), back=army_page(number))
    about = "**Who commands**\n-# By hand, the turn stops before each round for you to aim or withdraw."
    return council.page(
        f"{head}\n-# It stands until you change it. Armies in one battle follow the plan of your largest.",
        f"**Whom to strike first**\n-# {view.rules.battle.aimed}% of its blows are aimed at them.",
        council.menu("Strike first…", _quarries(view, army)),
        "**When to withdraw**\n-# Leaving early saves soldiers, and loses the battle.",
        council.menu("Withdraw…", _limits(view, army)),
        *([about, council.menu("Who commands?", manners)] if plays_alone(council) else []),
        back=army_page(number),
    )


def _quarries(view: View, army: Army) -> Iterator[Entry]:
    """The roles seen among the enemy come first."""
    rules, seen = view.rules, Counter[str]()
    for enemy in (each for each in view.foreign_armies if stance(view, each.owner) is Stance.WAR):
        for regiment in enemy.regiments:
            seen[profile_of(rules, kind_of(regiment)).role] += regiment.soldiers
    own = [
        rules.roles[key] for key in rules.roles if key in {profile_of(rules, kind_of(r)).role for r in army.regiments}
    ]
    yield Entry("Nobody in particular", _first(army.id, ""), "Blows fall evenly", chosen=not army.plan.first)
    for key in sorted(rules.roles, key=lambda key: -seen[key]):
        banes = listing(role.name.lower() for role in own if role.against.get(key, 100) > 100)
        facts = [f"{seen[key]:,} in sight"] * bool(seen[key]) + [f"your {banes} counter them"] * bool(banes)
        yield Entry(
            f"{rules.roles[key].name} first", _first(army.id, key), " · ".join(facts), None, key == army.plan.first
        )


def _limits(view: View, army: Army) -> Iterator[Entry]:
    now, morale = army.plan.withdraw, view.rules.battle.morale
    yield Entry("Fight until it breaks", _withdraw(army.id, 0), f"At about {morale}% lost", chosen=not now)
    for lost in sorted({*_WITHDRAWALS, now} - {0}):
        yield Entry(
            f"Withdraw at {lost}% lost", _withdraw(army.id, lost), _WITHDRAWALS.get(lost, ""), None, lost == now
        )


@deed("plan-first")
async def _first(council: Council, number: int, role: str) -> None:
    await council.give_from(lambda view: SetPlan(number, replace(own_army(view, number).plan, first=role)))


@deed("plan-leave")
async def _withdraw(council: Council, number: int, lost: int) -> None:
    await council.give_from(lambda view: SetPlan(number, replace(own_army(view, number).plan, withdraw=lost)))


@deed("plan-hand")
async def _by_hand(council: Council, number: int, by_hand: bool) -> None:
    await council.give_from(lambda view: SetPlan(number, replace(own_army(view, number).plan, by_hand=by_hand)))


@screen("commander")
async def commander(council: Council, number: int) -> Page:
    view, army = council.view, own_army(council.view, number)
    if not (law := view.rules.commanders):
        raise RefusedError(f"{view.rules.name} has no commanders.")
    name = army_name(view.rules, army)
    if not army.commander:
        waiting = max(view.nation.reserve, key=Commander.seniority, default=None)
        who = f"{title_of(view.rules, waiting)} waits in reserve" if waiting else f"A new one costs {law.cost} gold"
        return council.page(
            f"## 🎖️ {name} has no commander\nA commander learns tactics from every battle, steadies his soldiers as his "
            "name grows, adds to the work of the city he is in, and builds its fortifications.",
            _offer(council, f"**{escape(who)}.**", "Appoint", Appoint(number)),
            back=army_page(number),
        )
    return council.page(
        f"## 🎖️ {escape(title_of(view.rules, army.commander))}\n-# Commands {name}",
        "\n".join(f"**{level}**\n-# {escape(meaning)}" for level, meaning in skills(law, army.commander)),
        *_fortification(council, army),
        back=army_page(number),
        beside=[undo_button(council, number)],
    )


def _fortification(council: Council, army: Army) -> list[Part]:
    rules, city = council.view.rules, grounds_of(council.view, army)
    if not rules.fortifications:
        return []
    tiers = [
        f"**{escape(tier.name)}**" if city and key in city.buildings else escape(tier.name)
        for key, tier in rules.fortifications.items()
    ]
    head = f"### Fortifications{f' of {escape(city.name)}' if city else ''}\n{' → '.join(tiers)}"
    if not city or (key := next_fortification(rules, city)) is None:
        why = "It is as fortified as he can make it." if city else "He builds them on the land of any of your cities."
        return [divider(), f"{head}\n-# {why}"]
    tier = rules.fortifications[key]
    cost = goods({resource: amount * UNIT for resource, amount in tier.cost.items()})
    terms = f"**{escape(tier.name)}** · {escape(cost)}\n{escape(fortification_gives(rules, key))}."
    return [divider(), head, _offer(council, terms, "Build", Entrench(army.id))]


def _offer(council: Council, terms: str, label: str, order: Order) -> Part:
    """The terms beside a button, or else with the reason why it cannot be pressed."""
    outcome = add(council.draft, order)
    reason = f"\n-# 🚫 {escape(outcome.reason)}" if isinstance(outcome, Refusal) else ""
    return section(terms + reason, council.button(label, ordering(order), ButtonStyle.primary, disabled=bool(reason)))
