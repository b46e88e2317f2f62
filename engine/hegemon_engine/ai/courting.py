"""Free cities: won with gold, quests and an army in their grounds, or left for the generals to storm."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.buying import spare_gold
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import Force, forces_of, move, trimmed
from hegemon_engine.ai.sites import dry_terrains
from hegemon_engine.core.grid import Tile, nearest_of
from hegemon_engine.core.numbers import UNIT, figure
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.cities import CitySighting
from hegemon_engine.model.loyalty import Aid, Bribe, Court, Propaganda
from hegemon_engine.model.orders import Order
from hegemon_engine.rules.courting import price_in
from hegemon_engine.rules.loyalty import coming_change, level_of, loyalty_in
from hegemon_engine.rules.sightings import cities_held
from hegemon_engine.ruleset.loyalty import LoyaltyRules
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.view import View

_NEAR = 8
_GENTLE = 60
"""A leader with less aggression courts free cities, and storms one only late in the game."""
_PATIENT_STAGE = 50
_RICH, _MASTERS_RICH = 8, 3
"""With the price of this many bribes to spare, any leader finds gold cheaper than blood. A master sees it sooner."""
_INVESTED = 8
"""A city that stands this far above its level has been courted."""


def _is_courted(view: View, city: CitySighting) -> bool:
    if city.tile in view.nation.propaganda:
        return True
    return city.tile in view.nation.loyalty and loyalty_in(view, city) >= level_of(view, city).total + _INVESTED


def _is_contested(view: View, city: CitySighting) -> bool:
    return any(suitor.hint != "behind" for suitor in view.suitors.get(city.tile, ()))


def _is_gentle(counsel: Counsel) -> bool:
    leaning = 20 * (counsel.chases(Measure.WON_OVER) - counsel.chases(Measure.STORMED))
    return counsel.temper.aggression < _GENTLE + leaning


def spared_cities(counsel: Counsel) -> set[Tile]:
    """The free cities that are not to be attacked."""
    view = counsel.view
    free = cities_held(view, FREE) if view.rules.loyalty else ()
    patient = bool(free) and not counsel.talent.mastery and _is_gentle(counsel) and counsel.stage() < _PATIENT_STAGE
    return {city.tile for city in free if not city.siege and (patient or _is_courted(view, city))}


def _distance(view: View, city: CitySighting) -> int:
    return nearest_of(view.grid, tuple(view.cities))[city.tile][0]


def court_free_cities(counsel: Counsel) -> None:
    """The best disposed, and then the cheapest and nearest. One at a time, and more only while the nation is rich."""
    view, law = counsel.view, counsel.view.rules.loyalty
    if not law or view.turn % counsel.talent.attention:
        return
    attacked = {army.target for army in view.armies.values() if army.task in (Task.BESIEGE, Task.STORM, Task.MARCH)}
    free = (city for city in cities_held(view, FREE) if city.seen and not city.siege)
    near = [city for city in free if city.tile not in attacked and _distance(view, city) <= law.reach]
    near.sort(key=lambda each: (3 * each.size + 2 * _distance(view, each) - loyalty_in(view, each), each.tile))
    keen = counsel.chases(Measure.WON_OVER)
    for place, city in enumerate(near[: counsel.talent.settlers]):
        rich = spare_gold(counsel) >= (_MASTERS_RICH if counsel.talent.mastery else _RICH) * price_in(view, law, city)
        willing = not place and _distance(view, city) <= _NEAR and _is_gentle(counsel) and not counsel.enemies
        begun = _is_courted(view, city)
        wanted = begun or rich or willing or (keen and not place)
        if (wanted and counsel.is_mustering()) or (begun and _is_contested(view, city)):
            _court(counsel, law, city, rich=rich)


def _court(counsel: Counsel, law: LoyaltyRules, city: CitySighting, *, rich: bool) -> None:
    """An army in the grounds takes a city that merely does not mind. Without one, it has to be devoted."""
    view, tile, price = counsel.view, city.tile, price_in(counsel.view, law, city)
    now, begun = loyalty_in(view, city), _is_courted(view, city)
    contested = _is_contested(view, city)
    garrison = sum(each.soldiers for seen in view.foreign_armies if seen.tile == tile for each in seen.regiments)
    if not view.visible[tile] and view.rules.free_cities:
        garrison = (city.size + 1) * view.rules.free_cities.garrison
    reason = f"With an army in its grounds, {city.name} yields at a loyalty above −{law.near_zero}."
    may_park = begun and not contested and not counsel.enemies and now < law.near_zero
    parked = may_park and _station(counsel, city, garrison + 10, reason)
    goal = 3 - law.near_zero if parked else min(100, law.devoted + 3 + 2 * law.margin * contested)
    if not begun and spare_gold(counsel, urgent=counsel.chases(Measure.WON_OVER)) < price:
        counsel.saving += 2 * price
        return
    stands = f"Loyalty to you in {city.name} is {figure(now * UNIT)}; {figure(price)} gold would add"
    steps: list[tuple[Order, str, str]] = [
        (Propaganda(tile), f"Spread propaganda in {city.name}", f"{stands} {law.propaganda} a turn."),
        (Bribe(tile), f"Bribe {city.name}", f"{stands} {law.bribe}."),
    ]
    family = next((each for each in city.families if each.patron != view.nation.id), None)
    if family and (rich or contested):
        reason = f"A gift of {figure(price)} gold would make House {family.name} speak for you in {city.name}."
        steps.append((Court(tile, family.name), f"Court House {family.name}", reason))
    for order, title, reason in steps:
        if now + coming_change(counsel.view, city).total < goal and spare_gold(counsel, urgent=True) >= price:
            counsel.propose(Topic.COURTING, title, reason, order, city=tile)
    counsel.saving += price * (now + coming_change(counsel.view, city).total < goal)


def _station(counsel: Counsel, city: CitySighting, soldiers: int, reason: str) -> bool:
    """Keep or send this many soldiers beside a city, if they can be spared and are near."""
    view, grid, dry = counsel.view, counsel.view.grid, dry_terrains(counsel.view)
    held = {seen.tile for seen in view.foreign_armies}
    beside = grid.neighbours[city.tile]
    grounds = [to for to in beside if view.land.terrain[to] in dry and view.land.owner[to] == FREE and to not in held]

    def remoteness(force: Force) -> int:
        return 0 if force.army.target in grounds else grid.distance(force.tile, city.tile)

    forces = [force for force in forces_of(counsel) if force.army.soldiers >= soldiers and remoteness(force) <= _NEAR]
    if not grounds or not forces:
        return False
    force = min(forces, key=remoteness)
    post = min(grounds, key=lambda to: (to != force.army.target, grid.distance(force.tile, to)))
    party = trimmed(view, force, soldiers + 50) if force.tile in view.cities and force.army.target != post else force
    return move(counsel, Topic.COURTING, party, post, reason)


def do_quests(counsel: Counsel) -> None:
    """Those of cities that it would rather win than storm. Once an army is beside marauders, it fights as any does."""
    view, law = counsel.view, counsel.view.rules.quests
    keen = bool(view.quests) and (_is_gentle(counsel) or counsel.chases(Measure.QUESTS))
    for tile, quest in view.quests.items():
        if not law or not (city := view.foreign_cities.get(tile)) or not (keen or _is_courted(view, city)):
            continue
        reward = f"for {law.reward} loyalty"
        if quest.task == "goods":
            if counsel.in_hand(quest.good) >= 2 * quest.amount * UNIT:
                reason = f"{city.name} asks {quest.amount} {quest.good}, {reward}, and you can spare it."
                counsel.propose(Topic.COURTING, f"Send aid to {city.name}", reason, Aid(tile), city=tile)
        elif not counsel.enemies and (quest.task == "guard" or _distance(view, city) <= _NEAR):
            task = "a guard in its grounds" if quest.task == "guard" else "an end to its marauders"
            _station(
                counsel, city, quest.amount * (1 if quest.task == "guard" else 2), f"{city.name} asks {task}, {reward}."
            )
