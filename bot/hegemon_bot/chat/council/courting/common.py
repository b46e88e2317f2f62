"""The ways to sway a city, which are the same for one's own and for a foreign one."""

from typing import Any

from discord import ButtonStyle, ui

from hegemon_bot.chat.council.courting import worker_jobs
from hegemon_bot.chat.council.domestic.common import breakdown_page
from hegemon_bot.chat.council.military.order_labels import face_of
from hegemon_bot.chat.council.ordering import order_of, ordering, undoing
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import Step, deed, go, screen
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, fit_lines, section
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import figure
from hegemon_engine.model.base import FREE, Refusal
from hegemon_engine.model.cities import City, CitySighting
from hegemon_engine.model.loyalty import Bribe, Court, Propaganda
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.armies import army_name, enemies_at
from hegemon_engine.rules.changes import RefusedError, on_map
from hegemon_engine.rules.courting import price_in
from hegemon_engine.rules.draft import add
from hegemon_engine.rules.loyalty import coming_change, holding_force, level_of, loyalty_in, soldiers_in
from hegemon_engine.rules.reputation import within_bounds
from hegemon_engine.rules.winning_cities import holding_terms
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.view import View
from hegemon_renderer.words.armies import outlook
from hegemon_renderer.words.loyalty import family_line, loyalty_figure, loyalty_text, quest_line, suitor_lines
from hegemon_renderer.words.names import counted, points
from hegemon_renderer.words.prices import rise_note


def law_of(view: View) -> LoyaltyRules:
    if not view.rules.loyalty:
        raise RefusedError(f"Cities in {view.rules.name} are won only by force.")
    return view.rules.loyalty


def known_city(view: View, tile: Tile) -> City | CitySighting:
    if not (city := view.cities.get(on_map(view, tile)) or view.foreign_cities.get(tile)):
        raise RefusedError(f"You know of no city at {view.grid.label(tile)}.")
    return city


def page_of(view: View, tile: Tile) -> Step:
    return go("loyalty" if tile in view.cities else "suit", tile)


def standing(council: Council, city: City | CitySighting) -> Part:
    view = council.view
    now, change = loyalty_in(view, city), coming_change(view, city).total
    level = within_bounds(level_of(view, city).total)
    trend = f"{points(change)} this turn" if change else "No change this turn"
    drift = f" · drifts toward {points(level)}" if level != now else ""
    rivals = fit_lines((f"👀 {markdown(line)}" for line in suitor_lines(view, city.tile)), 400)
    lines = f"**{loyalty_text(view, city)}** toward you\n-# {trend}{drift}\n{rivals}"
    return section(lines.strip(), council.button("Why?", _why(city.tile)))


def offer(council: Council, order: Order, label: str, terms: str, *, step: Step | None = None) -> Part:
    """An order beside its button, or beside the way back once it is given. `terms` is Markdown."""
    if order in council.draft.orders:
        return section(f"✅ {terms}", council.button("Undo", undoing(order)))
    outcome = add(council.draft, order)
    barred = isinstance(outcome, Refusal)
    reason = f"\n-# {escape(outcome.reason)}" if isinstance(outcome, Refusal) else ""
    return section(terms + reason, council.button(label, step or ordering(order), ButtonStyle.primary, disabled=barred))


def payments(council: Council, city: City | CitySighting) -> list[Part]:
    view, law = council.view, law_of(council.view)
    price, rise = price_in(view, law, city), rise_note(view, law.inflation)
    spread = f"{points(law.propaganda)} a turn for {counted(law.propaganda_turns, 'turn')}"
    return [
        f"### Sway it\n-# Each costs {figure(price)} gold. You have {figure(view.nation.stocks[GOLD])}.{rise}",
        offer(council, Bribe(city.tile), "Bribe", f"**Bribe** its governors: {points(law.bribe)} at once"),
        offer(council, Propaganda(city.tile), "Spread", f"**Propaganda**: {spread}"),
        *_families(council, city),
    ]


def _families(council: Council, city: City | CitySighting) -> list[Part]:
    view, law = council.view, council.view.rules.nobles
    if not law or not city.families:
        return []
    wishes = f" A wish met adds {law.pleased} a turn, and one unmet takes {law.slighted}." * (city.tile in view.cities)
    gifts = [
        offer(
            council,
            Court(city.tile, family.name),
            "Court",
            markdown(family_line(view, city, family)),
            step=_court(city.tile, place),
        )
        for place, family in enumerate(city.families)
    ]
    about = f"-# A gift is worth {law.gift} favour, and {law.loyalty}% of a family's favour lifts the drift.{wishes}"
    return [*gifts, about]


def march_button(council: Council, city: City | CitySighting) -> ui.Button[Any] | None:
    view = council.view
    welcome = city.tile in view.cities or enemies_at(view, city.tile)
    return council.button("Send an army", sending(city.tile), emoji="🚩") if welcome else None


@deed("court")
async def _court(council: Council, tile: int, place: int) -> None:
    """By its place, since a family's name may not fit in a button."""
    if not (families := known_city(council.view, tile).families[place : place + 1]):
        raise RefusedError("That family is no longer there.")
    await council.give(Court(tile, families[0].name))


@screen("suit-why")
async def _why(council: Council, tile: int) -> Page:
    view, city = council.view, known_city(council.view, tile)
    figures = {each.key: each for each in [loyalty_figure(view, city)] if each}
    return breakdown_page(council, city.name, figures, "loyalty", lambda _: _why(tile), page_of(view, tile))


@screen("sending")
async def sending(council: Council, tile: int) -> Page:
    view, city = council.view, known_city(council.view, tile)
    if tile not in view.cities and not enemies_at(view, tile):
        raise RefusedError(f"You are not at war with the rulers of {city.name}. Court it, or see /diplomacy.")
    purposes = _purposes(view, law_of(view), city)
    entries = []
    for number, errand in await council.study(worker_jobs.errands, tile):
        army, fights = view.armies[number], errand.tile == tile and tile not in view.cities
        step = go("odds", number, tile) if fights else go("send", tile, *ordering(errand.order).arguments)
        about = f"{counted(soldiers_in(view.rules, army), 'soldier')} · {outlook(view, errand)}"
        label = f"{army_name(view.rules, army)}: {errand.label}"
        entries.append(Entry(label, step, about, face_of(view, errand.order).emoji))
    return council.page(
        f"## Send an army to {escape(city.name)}",
        "\n".join(purposes),
        council.menu("Choose an army…", entries) or "**You have no soldiers who could march there.** Raise some first.",
        back=page_of(view, tile),
        beside=[None if entries else council.button("Cities", go("cities"))],
    )


def _purposes(view: View, law: LoyaltyRules, city: City | CitySighting) -> list[str]:
    if isinstance(city, City):
        force, gain = holding_force(law, city.people), points(law.causes.garrison)
        return [f"**{force:,} soldiers** in the city hold it against any suitor, and lift its drift by {gain}."]
    camp = (
        f"👣 **Camp** beside it, with no fight.\n-# If it stands above {points(-law.near_zero)} toward you and below "
        f"{points(law.near_zero)} toward all, it yields to the ranking commander whose soldiers match its garrison."
    )
    assault = "⚔️ **Assault** it. You see the odds first."
    terms, quest = holding_terms(view, city.tile), view.quests.get(city.tile)
    plea = [f"📜 {markdown(quest_line(view, city.tile, quest))}"] if quest and quest.task != "goods" else []
    return plea + [camp] * (city.owner == FREE) + [assault] + [f"-# {escape(terms)}"] * bool(terms)


@deed("send")
async def _send(council: Council, tile: int, kind: str, army: str, goal: str) -> Step | None:
    return page_of(council.view, tile) if await council.give(order_of(kind, army, goal)) else None
