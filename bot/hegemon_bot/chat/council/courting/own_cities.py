"""The loyalty of one's own city, and the ways to keep it."""

from hegemon_bot.chat.council.courting import common
from hegemon_bot.chat.council.domestic.common import rows
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page
from hegemon_engine.core.grid import Tile
from hegemon_engine.rules.changes import own_city
from hegemon_engine.rules.loyalty import holding_force, soldiers_staying
from hegemon_engine.rules.loyalty_warnings import perils
from hegemon_engine.view import View


def perils_by_city(view: View) -> dict[Tile, str]:
    return {peril.city: peril.text for peril in perils(view)}


@screen("loyalty")
async def loyalty(council: Council, tile: int) -> Page:
    view, law, city = council.view, common.law_of(council.view), own_city(council.view, tile)
    needed, held = holding_force(law, city.people), soldiers_staying(view, (tile,))
    if peril := perils_by_city(view).get(tile):
        safety = f"⚠️ {escape(peril)}"
    elif tile == view.nation.capital:
        safety = "-# A capital never changes sides."
    else:
        safety = f"-# It is in no danger. {needed:,} soldiers would hold it against any suitor; it will have {held:,}."
    return council.page(
        f"## {escape(city.name)}: loyalty",
        common.standing(council, city),
        safety,
        *common.payments(council, city),
        *rows([common.march_button(council, city), council.button("Build", go("queue", tile), emoji="🔨")]),
        back=go("city", tile),
    )
