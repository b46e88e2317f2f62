"""The list of cities."""

from hegemon_bot.chat.council.courting.foreign_cities import courting, has_suits
from hegemon_bot.chat.council.courting.own_cities import perils_by_city
from hegemon_bot.chat.council.domestic.city import STATUS_ICONS, city
from hegemon_bot.chat.council.domestic.common import accounts, outlook_of, warning_lines
from hegemon_bot.chat.council.domestic.levelled_city import holdings
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, fit_lines, row
from hegemon_engine.rules.cities import Status, status_of
from hegemon_engine.rules.forecast import CityForecast, Forecast
from hegemon_engine.rules.loyalty import loyalty_in
from hegemon_engine.rules.warnings import alerts
from hegemon_engine.view import View
from hegemon_renderer.words.cities import doing
from hegemon_renderer.words.names import counted, persons, points

_ON_A_LEAF = 10


@screen("cities")
async def cities(council: Council) -> Page:
    view = council.view
    if not view.cities:
        return council.page("## Cities\nYou have none left.", row(council.button("Your nation", go("nation"))))
    outlook = await outlook_of(council)
    perils = perils_by_city(view)
    statuses = {tile: status_of(each, perils) for tile, each in outlook.cities.items()}
    ranked = sorted(outlook.cities.values(), key=lambda each: _worst_first(each, statuses[each.facts.city.tile]))
    shown, leaves = council.paged(ranked, _ON_A_LEAF)
    entries = [
        Entry(
            each.facts.city.name + ("" if view.rules.actions else f" · size {each.facts.city.size}"),
            city(each.facts.city.tile),
            _state(outlook, each, statuses[each.facts.city.tile]),
            STATUS_ICONS[statuses[each.facts.city.tile]],
        )
        for each in shown
    ]
    lines = (f"{each.emoji} **{escape(each.label)}**\n-# {escape(each.description)}" for each in entries)
    return council.page(
        f"## {counted(len(view.cities), 'city', 'cities')}\n{_summary(view, outlook, list(statuses.values()))}",
        warning_lines(alert for alert in alerts(view, outlook) if alert.city is None),
        fit_lines(lines, 2400),
        council.menu("Open a city", entries),
        leaves,
        beside=[council.button("Win more", courting(), emoji="💛") if has_suits(view) else None],
    )


def _state(outlook: Forecast, local: CityForecast, status: Status) -> str:
    view, town = local.facts.view, local.facts.city
    if status is Status.WAVERING:
        return f"Wavering: its loyalty is {points(loyalty_in(view, town))}"
    return holdings(view, town) if view.rules.actions else doing(outlook, local)


def _summary(view: View, outlook: Forecast, statuses: list[Status]) -> str:
    """An idle city is in no trouble: its work is sold, and the council speaks up if it could do better."""
    if view.rules.actions:
        return accounts(view, outlook.stocks, outlook.upkeep)
    idle = statuses.count(Status.IDLE)
    troubled = len(statuses) - idle - statuses.count(Status.WELL)
    facts = [persons(sum(each.people for each in view.cities.values()))]
    facts += [f"{troubled} in trouble, listed first" if troubled else "all well", *[f"{idle} idle"] * bool(idle)]
    return f"-# {' · '.join(facts)}"


def _worst_first(outlook: CityForecast, status: Status) -> tuple[int, bool, str]:
    facts = outlook.facts
    return list(Status).index(status), facts.city.tile != facts.view.nation.capital, facts.city.name
