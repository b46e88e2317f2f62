"""A city's page, its breakdowns, its name and its revolt."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from discord import ButtonStyle, ui

from hegemon_bot.chat import picture_jobs
from hegemon_bot.chat.council.courting import own_cities
from hegemon_bot.chat.council.domestic import buying, common, jobs, levelled_city, queue, razing
from hegemon_bot.chat.council.military import rallying
from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.pictures import illustration
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import Step, deed, go, screen
from hegemon_bot.chat.forms import text_field
from hegemon_bot.chat.markdown import escape, markdown
from hegemon_bot.chat.pages import Page, Part, clip, divider, section
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.cities import LONGEST_NAME, City, Rename
from hegemon_engine.model.revolts import Quell, Remedy
from hegemon_engine.rules.changes import own_city
from hegemon_engine.rules.cities import Status, status_of
from hegemon_engine.rules.forecast import CityForecast, Forecast
from hegemon_engine.rules.production import standing_in
from hegemon_engine.rules.warnings import alerts
from hegemon_engine.view import View
from hegemon_renderer.scene.cards.city import city_card
from hegemon_renderer.words.breakdowns import Figure
from hegemon_renderer.words.cities import idleness, project_line, projects, remedy_obstacle, remedy_terms, truce
from hegemon_renderer.words.city_figures import city_figures, garrison
from hegemon_renderer.words.loyalty import loyalty_figure

STATUS_ICONS = {
    Status.REVOLT: "🔥",
    Status.RISING: "💢",
    Status.WAVERING: "💔",
    Status.STARVING: "💀",
    Status.FREEZING: "🥶",
    Status.DISORDER: "😠",
    Status.SICK: "🤢",
    Status.IDLE: "💤",
    Status.WELL: "🟢",
}
_REMEDIES = {Remedy.FORCE: ("Use force", ButtonStyle.danger), Remedy.AGREEMENT: ("Agree", ButtonStyle.primary)}


class Door(NamedTuple):
    """A button of the city page. To give cities another page, add one to `DOORS`."""

    label: str
    emoji: str
    step: Callable[[Tile], Step]
    matters: Callable[[View, City], object]


@screen("city")
async def city(council: Council, tile: int) -> Page:
    outlook, local = await common.outlook_in(council, tile)
    view, town = council.view, local.facts.city
    doors = [
        council.button(door.label, door.step(tile), emoji=door.emoji) for door in DOORS if door.matters(view, town)
    ]
    card = city_card(outlook, local)
    picture = await illustration(council, picture_jobs.city, card)
    if view.rules.actions:
        return levelled_city.estate_page(council, outlook, town, picture, doors + _neighbours(council, tile))
    figures, perils = _figures(local), own_cities.perils_by_city(view)
    peril = perils.get(tile)
    return council.page(
        _heading(local, status_of(local, perils)),
        peril
        and section(f"⚠️ {escape(peril)}", council.button("Keep it", own_cities.loyalty(tile), ButtonStyle.danger)),
        common.warning_lines(
            each for each in alerts(view, outlook) if each.city in (tile, None) and each.text != peril
        ),
        razing.sentence(council, town),
        *_revolt(council, town),
        picture,
        _queued(outlook, local) if picture and card.work else _work(outlook, local),
        None if picture else divider(),
        _small_print(figures, card.shown) if picture else common.figure_lines(figures.values()),
        _holdings(view, town),
        common.figure_menu(council, figures.values(), partial(_why, tile)),
        jobs.focus_menu(council, town),
        *common.rows(doors),
        *common.rows(_neighbours(council, tile)),
        back=go("cities"),
        beside=[council.button("Rename", _ask_name(tile), emoji="✏️")],
    )


@screen("city-why")
async def _why(council: Council, tile: int, key: str) -> Page:
    _, local = await common.outlook_in(council, tile)
    name = local.facts.city.name
    return common.breakdown_page(council, name, _figures(local), key, partial(_why, tile), city(tile))


@deed("city-name")
async def _ask_name(council: Council, tile: int) -> ui.Modal:
    name = own_city(council.view, tile).name
    return council.form(f"Rename {name}", _rename(tile), text_field("Name", "name", name, longest=LONGEST_NAME))


@deed("city-named")
async def _rename(council: Council, tile: int) -> None:
    await council.give(Rename(tile, " ".join(council.answers.text("name").split())))


DOORS = (
    Door("Build", "🔨", queue.queue, lambda view, city: not view.rules.actions),
    Door("Buy", "💰", buying.market, lambda view, city: view.rules.buying and not city.revolt),
    Door("Jobs", "👷", jobs.jobs, lambda view, city: view.rules.jobs),
    Door("Troops", "🛡️", rallying.troops, rallying.matters),
    Door("Loyalty", "💛", own_cities.loyalty, lambda view, city: view.rules.loyalty),
    Door("Raze", "🔥", razing.razing, razing.matters),
)


def _figures(local: CityForecast) -> dict[str, Figure]:
    loyalty = loyalty_figure(local.facts.view, local.facts.city)
    return city_figures(local) | ({loyalty.key: loyalty} if loyalty else {})


def _heading(local: CityForecast, status: Status) -> str:
    view, town = local.facts.view, local.facts.city
    facts = ["Capital"] * (town.tile == view.nation.capital)
    facts += [f"Size {town.size}", view.grid.label(town.tile)]
    state = "" if status is Status.WELL else f"\n{STATUS_ICONS[status]} **{status.value.capitalize()}**"
    return f"## {escape(town.name)}\n-# {escape(' · '.join(facts))}{state}"


def _work(outlook: Forecast, local: CityForecast) -> str:
    if not (coming := projects(outlook, local)):
        return escape(idleness(local))
    first = f"Building {markdown(project_line(local.facts.view, coming[0]))}"
    return f"{first}\n{_queued(outlook, local)}".rstrip()


def _queued(outlook: Forecast, local: CityForecast) -> str:
    """What follows the work in hand, and whose choice that is."""
    coming = projects(outlook, local)
    lines = [f"Then {markdown(project_line(local.facts.view, project))}" for project in coming[1:2]]
    notes = ["The governor's choice"] * coming[0].governors + [f"{len(coming) - 2} more to come"] * (len(coming) > 2)
    return "\n".join(lines + [f"-# {' · '.join(notes)}"] * bool(notes))


def _small_print(figures: dict[str, Figure], shown: set[str]) -> str:
    """The figures that the card leaves out."""
    rest = [f"{each.name}: {each.value}" for each in figures.values() if not each.quiet and each.key not in shown]
    return f"-# {escape(' · '.join(rest))}"


def _holdings(view: View, town: City) -> str:
    standing = standing_in(view, town)
    built = ", ".join(each.name for key, each in view.rules.structures.items() if key in standing)
    lines = [f"Garrison: {garrison(view, town.tile) or 'none'}", f"Buildings: {built or 'none'}", truce(view, town)]
    return "\n".join(f"-# {escape(clip(line, 450))}" for line in lines if line)


def _revolt(council: Council, town: City) -> list[Part]:
    """The two ways to end it, or the way back from the one chosen."""
    view, law = council.view, council.view.rules.revolt
    for order in council.draft.orders:
        if isinstance(order, Quell) and order.city == town.tile:
            return [section(f"The revolt ends by {order.remedy}.", council.button("Undo", undoing(order)))]
    if not law or not town.revolt:
        return []
    choices: list[Part] = []
    for remedy, (label, style) in _REMEDIES.items():
        obstacle = remedy_obstacle(view, town, remedy)
        terms = f"**{remedy.capitalize()}.** {escape(remedy_terms(view, law, town, remedy))}"
        button = council.button(label, ordering(Quell(town.tile, remedy)), style, disabled=bool(obstacle))
        choices.append(section(f"{terms}\n-# {escape(obstacle)}" if obstacle else terms, button))
    return [*choices, divider()]


def _neighbours(council: Council, tile: Tile) -> list[ui.Button[Any]]:
    """The cities before and after it, by name. That order does not shift as troubles come and go."""
    towns = sorted(council.view.cities.values(), key=lambda each: each.name.casefold())
    place = [each.tile for each in towns].index(tile)
    ways = [(towns[place - 1], "⏪"), (towns[(place + 1) % len(towns)], "⏩")]
    return [council.button(to.name, city(to.tile), emoji=emoji) for to, emoji in ways[max(0, 3 - len(towns)) :]]
