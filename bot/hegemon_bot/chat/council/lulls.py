"""A battle in rounds commanded by hand: before each, whom to strike first, or whether to give ground."""

from discord import ButtonStyle

from hegemon_bot.chat.council.by_hand import choices_made, choose, finish, require_battle
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import HOME, Step, deed, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, divider, fit_lines, row
from hegemon_engine.model.battle import Choice, NeedsChoice
from hegemon_engine.model.lulls import Lull
from hegemon_renderer.words.lulls import aim_label, aim_outlook, lull_report

_SECTION_TEXT = 700


def lull_page(council: Council, need: NeedsChoice, lull: Lull) -> Page:
    rules, number, told = council.view.rules, choices_made(council), lull_report(council.view, need, lull)
    best, holds_city = lull.aims[0], need.tile in council.view.cities
    aims = (
        Entry(aim_label(rules, aim), _aim(number, aim.role), f"{aim.soldiers:,} soldiers · {aim_outlook(aim)}")
        for aim in lull.aims
    )
    suggested = f"Suggested: **{escape(aim_label(rules, best))}**. It" if lull.aims[1:] else "Your next strike"
    return council.page(
        f"-# Turn {council.view.turn} · every choice is final\n## ⚔️ {escape(told.title)}\n{markdown(told.verdict)}",
        *(
            fit_lines([f"**{escape(each.heading)}**", *(f"-# {markdown(line)}" for line in each.lines)], _SECTION_TEXT)
            for each in told.sections
        ),
        divider(),
        council.menu("Strike whom first?", aims if lull.aims[1:] else ()),
        f"{suggested} {aim_outlook(best)}.",
        row(
            council.button(
                "Strike" if lull.round else "Loose", _aim(number, best.role), ButtonStyle.success, emoji="⚔️"
            ),
            council.button("Withdraw…", _withdrawing(number, holds_city)) if lull.may_withdraw else None,
            council.button("Let it finish", finish(number)),
        ),
        back=None,
    )


@deed("lull-aim")
async def _aim(council: Council, number: int, role: str) -> Step:
    await choose(council, number, Choice(first=role))
    return HOME


@screen("lull-leaving")
async def _withdrawing(council: Council, number: int, holds_city: bool) -> Page:
    require_battle(council)
    price = "You lose the battle, and the city with it" if holds_city else "You lose the battle"
    return council.page(
        f"### Withdraw?\n{price}. Your troops fall back a tile, or surrender if they have nowhere to go.",
        row(council.button("Withdraw", _withdraw(number), ButtonStyle.danger), council.button("Fight on", HOME)),
        back=None,
    )


@deed("lull-leave")
async def _withdraw(council: Council, number: int) -> Step:
    await choose(council, number, Choice(withdraw=True))
    return HOME
