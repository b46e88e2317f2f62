"""A city's troops, and where new soldiers rally."""

from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle

from hegemon_bot.chat.council.military import armoury, worker_jobs
from hegemon_bot.chat.council.military.common import army_page, emoji_of
from hegemon_bot.chat.council.military.compass import pad
from hegemon_bot.chat.council.pictures import medium
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import Step, deed, go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, clip, fit_lines, row, section
from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, listing
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.cities import City
from hegemon_engine.model.recruiting import Rally
from hegemon_engine.rules.armies import army_name, is_settler
from hegemon_engine.rules.changes import on_map, own_city
from hegemon_engine.rules.draft import add
from hegemon_engine.rules.kits import best_tier
from hegemon_engine.rules.militia import muster
from hegemon_engine.rules.production import standing_in
from hegemon_engine.view import View
from hegemon_renderer.words import forces
from hegemon_renderer.words.armoury import kit_name
from hegemon_renderer.words.names import place
from hegemon_renderer.words.tiles import tile_title
from hegemon_renderer.words.warfare import rally_of

NATION = NOWHERE = -1
"""In a step, in place of a city and of a tile."""


def matters(view: View, city: City) -> bool:
    """Whether the page has anything to show or to set."""
    return bool(len(view.cities) > 1 or view.armies or armoury.equipped_troops(view, city))


@screen("troops")
async def troops(council: Council, tile: int) -> Page:
    view, city = council.view, own_city(council.view, tile)
    rules, here = view.rules, [army for army in view.armies.values() if army.tile == tile]
    listed = [(army, army_name(rules, army), forces.troops(rules, army.regiments)) for army in here]
    lines = (f"{emoji_of(view, army)} **{name}** · {escape(clip(men, 120))}" for army, name, men in listed)
    kits = council.button("Armoury", armoury.armoury(tile), emoji="🗡️") if armoury.equipped_troops(view, city) else None
    return council.page(
        f"## 🛡️ Troops of {escape(city.name)}",
        fit_lines(lines, 1500) or "It has no garrison.",
        council.menu("Give orders to…", (Entry(name, army_page(army.id), men) for army, name, men in listed)),
        "\n".join(f"-# {escape(line)}" for line in _readiness(view, city)),
        section(escape(kit_name(rules, city.armoury)), kits) if kits else None,
        section(escape(rally_of(view, tile)), council.button("Rally point", rally(tile), emoji="🚩")),
        back=go("city", tile),
    )


def _readiness(view: View, city: City) -> Iterator[str]:
    rules = view.rules
    if (militia := muster(rules, view.nation, city)).people:
        yield f"Militia: {militia.people:,} turn out if it is attacked, rated {militia.rating // UNIT:,}."
    if built := [rules.fortifications[key].name for key in city.buildings if key in rules.fortifications]:
        yield f"Fortification: {listing(built)}."
    if len(rules.tiers) > 1:
        best = best_tier(rules, city, standing_in(view, city))
        training = f"Training: {rules.tiers[best].name}."
        for tier in rules.tiers[best + 1 : best + 2]:
            needs = [rules.structures[key].name for key in tier.schools[:1]]
            training += f" {tier.name} needs {listing(needs + [f'{tier.staff:,} militia'] * bool(tier.staff))}."
        yield training


@screen("rally")
async def rally(council: Council, city: int) -> Page:
    view, whose = council.view, _whose(council.view, city)
    point, home = _point(view, whose), _home(view, whose)
    return council.page(
        f"{_title(view, whose)}\n**{escape(rally_of(view, whose))}.**\n"
        "-# A city's own rally point comes before the nation's.",
        await council.study(worker_jobs.spot, await medium(council), home, home if point is None else point),
        council.menu("Rally at…", _places(view, city, home, point)),
        row(
            council.button("Elsewhere", _aim(city, home if point is None else point, 1), emoji="🧭"),
            council.button("Clear", _set(city, NOWHERE)) if point is not None else None,
            council.button("The nation's", rally(NATION)) if whose is not None else None,
        ),
        back=go("military") if whose is None else troops(city),
    )


@screen("rally-aim")
async def _aim(council: Council, city: int, cursor: int, stride: int) -> Page:
    view, whose = council.view, _whose(council.view, city)
    outcome, home = add(council.draft, Rally(whose, on_map(view, cursor))), _home(view, whose)
    refusal = outcome.reason if isinstance(outcome, Refusal) else ""
    return council.page(
        _title(view, whose),
        await council.study(worker_jobs.spot, await medium(council), home, cursor),
        *pad(council, home, cursor, stride, partial(_aim, city)),
        f"**{escape(tile_title(view, cursor))}**" + f"\n🚫 {escape(refusal)}" * bool(refusal),
        None if refusal else row(council.button("Rally here", _set(city, cursor), ButtonStyle.success, emoji="🚩")),
        back=rally(city),
    )


@deed("rally-set")
async def _set(council: Council, city: int, tile: int) -> Step | None:
    given = await council.give(Rally(_whose(council.view, city), None if tile == NOWHERE else tile))
    return rally(city) if given else None


def _whose(view: View, city: int) -> Tile | None:
    return None if city == NATION else own_city(view, city).tile


def _point(view: View, city: Tile | None) -> Tile | None:
    return view.nation.rally if city is None else view.cities[city].rally


def _home(view: View, city: Tile | None) -> Tile:
    return next((tile for tile in (city, view.nation.capital, *view.cities) if tile is not None), 0)


def _title(view: View, city: Tile | None) -> str:
    return f"## 🚩 Rally point of {'the nation' if city is None else escape(place(view, city))}"


def _places(view: View, city: int, home: Tile, point: Tile | None) -> Iterator[Entry]:
    """Its cities and the camps of its soldiers, the nearest first."""
    marks = {
        army.tile: (f"Where {army_name(view.rules, army)} stands", "⚔️")
        for army in view.armies.values()
        if not is_settler(view.rules, army) and not view.rules.terrain_list[view.land.terrain[army.tile]].is_water
    }
    marks |= {tile: (each.name, "🏛️") for tile, each in view.cities.items()}
    for tile in sorted(marks, key=lambda tile: (view.grid.distance(home, tile), tile)):
        about = "They stay here" if tile == city else view.grid.label(tile)
        yield Entry(marks[tile][0], _set(city, tile), about, marks[tile][1], chosen=tile == point)
