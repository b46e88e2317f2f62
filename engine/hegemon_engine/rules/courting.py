"""Orders that court a city: bribes, propaganda, gifts to its families, and the goods that it asks for."""

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, Milli, listing, milli
from hegemon_engine.model.cities import City, CitySighting
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda
from hegemon_engine.rules.changes import Change, RefusedError, afford, on_map
from hegemon_engine.rules.diplomacy import nation_name, stance
from hegemon_engine.rules.pace import inflated
from hegemon_engine.rules.shelter import check_may_harm
from hegemon_engine.ruleset.cities import GOLD
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.view import View


def city_in_reach(view: View, tile: Tile, reach: int) -> CitySighting:
    """A foreign city that envoys or spies can be sent to."""
    if not (city := view.foreign_cities.get(on_map(view, tile))):
        raise RefusedError(f"You know of no foreign city at {view.grid.label(tile)}.")
    if not city.seen:
        raise RefusedError(f"You know {city.name} only by rumour. Send an army to find it first.")
    posts = (*view.cities, *(army.tile for army in view.armies.values()))
    if all(view.grid.distance(post, tile) > reach for post in posts):
        raise RefusedError(f"{city.name} is too far. You need a city or an army within {reach} tiles of it.")
    if stance(view, city.owner) is Stance.ALLIANCE:
        raise RefusedError(
            f"{city.name} belongs to your allies, the {nation_name(view, city.owner)}. Offer them a deal."
        )
    return city


def price_in(view: View, law: LoyaltyRules, city: City | CitySighting, turn: int | None = None) -> Milli:
    """Of a bribe, a campaign of propaganda or a gift, by default in this turn."""
    return inflated(view.terms, turn or view.turn, milli(law.price) * city.size, law.inflation)


def _courted(view: View, tile: Tile) -> tuple[LoyaltyRules, City | CitySighting]:
    if not (law := view.rules.loyalty):
        raise RefusedError(f"Cities in {view.rules.name} are won only by force.")
    city = view.cities.get(tile) or city_in_reach(view, tile, law.reach)
    check_may_harm(view, city.owner)
    return law, city


def bribe(view: View, order: Bribe) -> Change:
    (law, city), nation = _courted(view, order.city), view.nation
    if city.tile in nation.bribed:
        raise RefusedError(f"The governors of {city.name} take one bribe a turn.")
    cost = afford(view, {GOLD: price_in(view, law, city)}, f"A bribe in {city.name}")
    return Change(replace(nation, bribed=(*nation.bribed, city.tile)), cost=cost)


def propaganda(view: View, order: Propaganda) -> Change:
    (law, city), nation = _courted(view, order.city), view.nation
    if city.tile in nation.propaganda:
        raise RefusedError(f"Your propaganda in {city.name} already runs until turn {nation.propaganda[city.tile]}.")
    cost = afford(view, {GOLD: price_in(view, law, city)}, f"Propaganda in {city.name}")
    running = nation.propaganda | {city.tile: view.turn + law.propaganda_turns - 1}
    return Change(replace(nation, propaganda=dict(sorted(running.items()))), cost=cost)


def court(view: View, order: Court) -> Change:
    (law, city), nation = _courted(view, order.city), view.nation
    if not (names := [family.name for family in city.families]):
        raise RefusedError(f"{city.name} has no noble families.")
    if order.family not in names:
        raise RefusedError(f"{city.name} has no such family. Choose {listing(names, 'or')}.")
    if city.tile in nation.gifts:
        raise RefusedError(f"You can court one family a turn in {city.name}.")
    cost = afford(view, {GOLD: price_in(view, law, city)}, f"A gift to House {order.family}")
    return Change(replace(nation, gifts=nation.gifts | {city.tile: order.family}), cost=cost)


def aid(view: View, order: Aid) -> Change:
    quest, nation = view.quests.get(on_map(view, order.city)), view.nation
    if not quest or quest.task != "goods":
        raise RefusedError(f"No city at {view.grid.label(order.city)} has asked you for goods.")
    name = view.foreign_cities[order.city].name
    if order.city in nation.aided:
        raise RefusedError(f"Your {quest.good} is already on its way to {name}.")
    cost = afford(view, {quest.good: quest.amount * UNIT}, f"Aid to {name}")
    return Change(replace(nation, aided=(*nation.aided, order.city)), cost=cost)
