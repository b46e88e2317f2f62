"""Cities that are slipping from a nation's hands, told while there is time to hold them."""

from collections.abc import Iterator
from typing import NamedTuple

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import City
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.loyalty import coming_change, holding_force, loyalty_in, soldiers_staying
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.view import View


class Peril(NamedTuple):
    text: str
    city: Tile
    early: bool
    """The city is not lost at this deadline."""


def perils(view: View) -> Iterator[Peril]:
    """If the orders stay as they are. A capital is never in peril."""
    law = view.rules.loyalty
    for city in view.cities.values():
        if law and city.tile != view.nation.capital and (peril := _slipping(view, law, city)):
            yield peril


def _slipping(view: View, law: LoyaltyRules, city: City) -> Peril | None:
    name, tile, leaning = city.name, city.tile, city.leaning
    ahead = [suitor.nation for suitor in view.suitors.get(tile, ()) if suitor.hint == "ahead"]
    if leaning is None and not ahead and loyalty_in(view, city) >= law.near_zero:
        return None
    after = loyalty_in(view, city) + coming_change(view, city).total
    needed, held = holding_force(law, city.people), soldiers_staying(view, (tile,))
    remedy = f"It takes {needed:,} soldiers in the city to hold it, and it will have {held:,}."
    if leaning and leaning != FREE and held < needed:
        return Peril(f"{name} will go over to the {nation_name(view, leaning)} at this deadline. {remedy}", tile, False)
    if city.occupied and after < law.near_zero and not soldiers_staying(view, city.land):
        when = "at this deadline" if leaning == FREE else "next turn"
        text = f"{name} obeys only your soldiers, and without them may throw off your rule {when}."
        return Peril(f"{text} Keep an army in its land until its loyalty is {law.near_zero}.", tile, leaning != FREE)
    if after <= law.seething and not city.revolt and view.turn >= city.calm_until:
        return Peril(f"{name} will revolt: its loyalty is {after}. A bribe would calm it.", tile, True)
    if ahead and held < needed:
        return Peril(f"{name} prefers the {nation_name(view, ahead[0])} to you. {remedy}", tile, True)
    return None
