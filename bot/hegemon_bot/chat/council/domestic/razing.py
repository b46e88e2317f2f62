"""The page on which a conquered city is condemned, or spared."""

from discord import ButtonStyle

from hegemon_bot.chat.council.ordering import ordering, undoing
from hegemon_bot.chat.council.session import Council
from hegemon_bot.chat.council.steps import go, screen
from hegemon_bot.chat.markdown import escape
from hegemon_bot.chat.pages import Page, Part, section
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.cities import City
from hegemon_engine.model.razing import Raze
from hegemon_engine.rules.changes import own_city
from hegemon_engine.rules.draft import check
from hegemon_engine.view import View


def matters(view: View, city: City) -> bool:
    return bool(view.rules.razing) and city.occupied and city.tile != view.nation.capital


def sentence(council: Council, city: City) -> Part | None:
    """That the city is to be razed, with the way back."""
    if (order := Raze(city.tile)) not in council.draft.orders:
        return None
    doom = f"🔥 **{escape(city.name)}** will be razed as this turn ends, if your soldiers stay in it."
    return section(doom, council.button("Spare it", undoing(order)))


@screen("raze")
async def razing(council: Council, tile: int) -> Page:
    city = own_city(council.view, tile)
    return council.page(
        f"## Raze {escape(city.name)}?",
        "-# It obeys only your soldiers. Razed, it needs no garrison, and its land is free for anybody to settle.",
        sentence(council, city) or _offer(council, Raze(tile)),
        back=go("city", tile),
    )


def _offer(council: Council, order: Raze) -> Part:
    if isinstance(answer := check(council.draft, order), Refusal):
        return f"🚫 {escape(answer.reason)}"
    terms = escape(f"{answer[0].warning} {answer[0].note}".strip())
    return section(terms, council.button("Raze it", ordering(order), ButtonStyle.danger))
