"""Whom to attack, which city to go for, and what it will take."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.sites import walk
from hegemon_engine.ai.statecraft.opinions import common_danger, grudges
from hegemon_engine.ai.strength import FRONT_GUARD, aim_of, breach_of
from hegemon_engine.ai.war.crossings import VOYAGE, crossing_to
from hegemon_engine.core.grid import Tile, nearest_of
from hegemon_engine.core.numbers import UNIT, Line, Milli, percent
from hegemon_engine.model.armies import Army, Regiment
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.cities import CitySighting
from hegemon_engine.model.deals import Grant
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.subjects import Bond
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.battle import Position, Side, cover_at, militia_side, side_of
from hegemon_engine.rules.diplomacy import relation_of, stance, treaty_with
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.rules.sightings import cities_held, regiments_at
from hegemon_engine.rules.soldiers import defence_value, is_soldier
from hegemon_engine.rules.subjects import subjects_of
from hegemon_engine.ruleset.bonuses import Heritage, bonuses_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.view import View

_REACH, _IMPERIAL_REACH = 14, 32
"""The farthest from its own cities that a nation campaigns by land, and one that has subjects."""
_PRIZE = 3
"""A capital is worth this many other cities, because its siege can end the war."""
_CHOICES = 4
_DETOUR = 3
"""A way this much longer than the crow flies is still direct."""
_WAR_STAGES = range(20, 92)
TEMPTED = 75
"""The appetite at which a rival prepares a war."""
_STUBBORN_SENATE = 75 * UNIT
_GLORY, _REVENGE, _SOLIDARITY = 5, 8, 20
"""What honours and each grudge add to an appetite, and what a third nation's runaway lead takes off."""
_EMPIRE, _ALARM = 30, 40
"""The percentage of its aggression that a leader adds once it has subjects, and against a runaway."""
DISGRACE = -25
"""Below this reputation a leader starts no war, unless to stop a spaceship."""
_COOLING = 2
"""A rival lets this many truces' time pass before it thinks of the same war again."""


class Objective(NamedTuple):
    city: CitySighting
    defence: int
    base: Tile
    """The nation's nearest city, where the army gathers; or the port that it sails from."""
    walled: bool
    hinterland: Collection[Tile] = ()
    """The land from which troops can walk to the base."""
    beach: Tile | None = None
    """Where the army lands, if it goes by sea."""


def appetite(counsel: Counsel, other: NationId) -> int:
    """The leader's wish for a war: from temper, success, grudges, and the other's weakness, ill name or great lead."""
    view = counsel.view
    mine, theirs = view.standings[view.nation.id], view.standings[other]
    danger = common_danger(view) if counsel.talent.foresight else None
    # A runaway daunts less, as it will not be faced alone.
    lead = max(-10 if danger == other else -40, min(30, 100 * (mine.score - theirs.score) // max(1, theirs.score)))
    glory = _GLORY * (counsel.chases(Measure.SLAIN) or counsel.chases(Measure.STORMED))
    spite = max(0, -theirs.reputation) // 2 + _REVENGE * grudges(view, other)
    wish = counsel.temper.aggression + lead + glory + spite + counsel.stage() // 4 + 100 * bool(theirs.ship_arrives)
    if subjects_of(view):
        return wish + percent(counsel.temper.aggression, _EMPIRE)
    if danger == other:
        return wish + percent(counsel.temper.aggression, _ALARM)
    return wish - _SOLIDARITY * (danger is not None)


def victims(counsel: Counsel) -> set[NationId]:
    """The nations at peace with a rival that it would attack. A player is never advised to start a war."""
    view = counsel.view
    if not counsel.ruling or counsel.faithful or counsel.stage() not in _WAR_STAGES:
        return set()
    if bonuses_in(view).value(Stat.SENATE) >= _STUBBORN_SENATE:
        return set()

    yoke, me = view.nation.subjection, view.standings[view.nation.id]
    if yoke and yoke.bond is Bond.VASSALAGE:
        return set()
    friends = {other for other in view.standings if stance(view, other) is Stance.ALLIANCE}
    bound = {
        each for pact in view.pacts if pact.gold or pact.grant is Grant.PASSAGE for each in (pact.giver, pact.receiver)
    }

    def is_fair_game(other: NationId) -> bool:
        theirs = view.standings[other]
        if theirs.fallen or other in friends or any(map(theirs.serves, {view.nation.id, *friends})):
            return False
        if not theirs.ship_arrives and (other in bound or me.reputation < DISGRACE):
            return False
        treaty = relation_of(view.relations, view.nation.id, other)
        cooling = 1 if theirs.ship_arrives or subjects_of(view) else _COOLING
        cooled = not treaty or view.turn > treaty.since + cooling * view.rules.diplomacy.truce
        return cooled and treaty_with(view, other) is Stance.PEACE and appetite(counsel, other) >= TEMPTED

    fair = set(filter(is_fair_game, view.standings.keys() - {view.nation.id}))
    return fair & {common_danger(view)} or fair


def objective_among(
    view: View, owners: Collection[NationId], host: Army | None = None, spared: Collection[Tile] = ()
) -> Objective | None:
    """Their city that is worth most for the march and the fight. A spaceship's capital comes first.

    A host keeps to the city that it is making for, unless another is much better.
    """
    grid, ranked = view.grid, []
    theirs = (city for owner in owners for city in cities_held(view, owner) if city.tile not in spared)
    bases, imperial = nearest_of(grid, tuple(view.cities)), bool(subjects_of(view))
    nearest = sorted((not _is_launch_site(view, city), *bases[city.tile], city.tile) for city in theirs)

    def reach(tile: Tile) -> int:
        return _IMPERIAL_REACH if imperial and view.foreign_cities[tile].owner != FREE else _REACH

    if not (in_reach := [each for each in nearest if not each[0] or each[1] <= reach(each[-1])]):
        abroad = (view.foreign_cities[tile] for _, far, _, tile in nearest if far <= VOYAGE)
        return next(filter(None, (_overseas(view, city) for city in islice(abroad, 2) if city.owner != FREE)), None)
    might, aim = (attack_rating(view.rules, host.regiments), aim_of(view, host)) if host else (0, None)

    def march(far: int, tile: Tile) -> int:
        way = 6 + far + (4 * grid.distance(host.tile, tile) if host else 0)
        return 60 * way // (_PRIZE if is_seat(view, tile) else 1) // (2 if tile == aim else 1)

    for can_wait, far, base, tile in sorted(in_reach, key=lambda each: (each[0], march(each[1], each[3])))[:_CHOICES]:
        defence = defence_of(view, city := view.foreign_cities[tile])
        toil = max(defence + 300, might // 2) * march(far, tile)
        ranked.append((can_wait, toil, tile, Objective(city, defence, base, _is_walled(view, city))))
    choices = [each[-1] for each in sorted(ranked, key=lambda each: each[:3])]
    for objective in choices:
        steps = _walk_toward(view, objective, grid.distance(objective.base, objective.city.tile) + _DETOUR)
        if objective.city.tile in steps:
            return objective._replace(hinterland=steps)
    return next(filter(None, (_roundabout(view, objective) for objective in choices[:2])), None)


def is_seat(view: View, tile: Tile) -> bool:
    """Whether it is the capital of a nation that could sue for terms."""
    city = view.foreign_cities[tile]
    return (
        bool(view.rules.subjects and city.capital and city.owner != FREE) and not view.standings[city.owner].subjection
    )


def _walk_toward(view: View, objective: Objective, limit: int) -> dict[Tile, int]:
    return walk(view, [objective.base], limit, trespass=objective.city.owner)


def _roundabout(view: View, objective: Objective) -> Objective | None:
    """The long way by land, unless that is over twice the distance and there is a way by sea."""
    tile = objective.city.tile
    far = view.grid.distance(objective.base, tile)
    steps = _walk_toward(view, objective, 2 * (far + _DETOUR))
    if steps.get(tile, 2 * far + 1) > 2 * far and (crossing := crossing_to(view, objective.city)):
        return objective._replace(base=crossing.port, beach=crossing.beach, hinterland=walk(view, [crossing.port], far))
    return objective._replace(hinterland=steps) if tile in steps else None


def _overseas(view: View, city: CitySighting) -> Objective | None:
    if not (crossing := crossing_to(view, city)):
        return None
    hinterland = walk(view, [crossing.port], _REACH)
    return Objective(city, defence_of(view, city), crossing.port, _is_walled(view, city), hinterland, crossing.beach)


def _is_walled(view: View, city: CitySighting) -> bool:
    return any(effect.stat is Stat.DEFENCE for key in city.defences for effect in view.rules.structures[key].effects)


def _is_launch_site(view: View, city: CitySighting) -> bool:
    return city.capital and city.owner != FREE and view.standings[city.owner].ship_arrives > 0


def defence_of(view: View, city: CitySighting) -> int:
    """The rating of those seen in it, once the nation's machines have had a siege's time at its walls.

    Out of sight, it is taken to hold two units of the best guards one knows.
    """
    rules = view.rules
    if view.visible[city.tile]:
        regiments = tuple(regiments_at(view, city.tile))
    else:
        regiments = (Regiment(_usual_guard(view), FRONT_GUARD),)
    cover = cover_at(rules, view.land, city.tile, city=True) if view.land.explored(city.tile) else ()
    own = chain.from_iterable(army.regiments for army in view.armies.values())
    breach = min(100, breach_of(rules, own)) if city.defences else 0
    return _defence(rules, regiments, city.militia, city.defences, cover, breach)


@lru_cache(maxsize=1024)
def _defence(
    rules: Ruleset,
    garrison: tuple[Regiment, ...],
    militia: Milli,
    defences: tuple[str, ...],
    cover: tuple[Line, ...],
    breach: int,
) -> int:
    walls = bonuses_of(rules, Heritage(), frozenset(defences))
    position = Position(cover, walls, Side(0, breach=breach), siege=rules.siege.turns if rules.siege else 0)
    return (
        side_of(rules, walls, (), garrison, position).rating + militia_side(rules, walls, militia, position).rating
    ) // UNIT


def _usual_guard(view: View) -> str:
    rules = view.rules
    own = {each.troop for army in view.armies.values() for each in army.regiments}
    soldiers = [key for key, troop in rules.troops.items() if is_soldier(troop)]
    guards = (
        key for key in soldiers if key in own and rules.troops[key].attack <= defence_value(rules, rules.troops[key])
    )
    return max(guards, key=lambda key: rules.troops[key].defence, default=soldiers[0])
