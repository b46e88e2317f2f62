"""The list of cities."""

from hegemon_bot.chat.council.domestic.city import STATUS_ICONS, city
from hegemon_bot.chat.council.domestic.parts import outlook_of, warning_lines
from hegemon_bot.chat.council.session import Council, Entry
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, fit_lines, row
from hegemon_engine.rules.cities import Status, status_of
from hegemon_engine.rules.forecast import CityForecast
from hegemon_engine.rules.warnings import alerts
from hegemon_renderer.words.cities import doing
from hegemon_renderer.words.names import counted, persons

_ON_A_LEAF = 10


@screen("cities")
async def cities(council: Council) -> Page:
    view = council.view
    if not view.cities:
        return council.page("## Cities\nYou have none left.", row(council.button("Your nation", go("nation"))))
    outlook = await outlook_of(council)
    shown, leaves = council.paged(sorted(outlook.cities.values(), key=_worst_first), _ON_A_LEAF)
    entries = [
        Entry(
            f"{each.facts.city.name} · size {each.facts.city.size}",
            city(each.facts.city.tile),
            doing(outlook, each),
            STATUS_ICONS[status_of(each)],
        )
        for each in shown
    ]
    lines = (f"{each.emoji} **{escape(each.label)}**\n-# {escape(each.description)}" for each in entries)
    troubled = sum(status_of(each) is not Status.WELL for each in outlook.cities.values())
    everybody = persons(sum(each.people for each in view.cities.values()))
    attention = f"{troubled} to see to, listed first" if troubled else "all well"
    return council.page(
        f"## {counted(len(view.cities), 'city', 'cities')}\n-# {everybody} · {attention}",
        warning_lines(alert for alert in alerts(view, outlook) if alert.city is None),
        fit_lines(lines, 2400),
        council.menu("Open a city", entries),
        leaves,
    )


def _worst_first(outlook: CityForecast) -> tuple[int, bool, str]:
    facts = outlook.facts
    return list(Status).index(status_of(outlook)), facts.city.tile != facts.view.nation.capital, facts.city.name
