"""What a leader thinks of another nation, and whether it fears it, from what the view still shows."""

from collections.abc import Iterable

from hegemon_engine.ai.strength import garrison_of, holding_power, march_of
from hegemon_engine.core.grid import Tile
from hegemon_engine.model.base import NationId
from hegemon_engine.model.cities import CitySighting
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.diplomacy import is_beaten, relation_of, treaty_with
from hegemon_engine.rules.ratings import attack_rating
from hegemon_engine.rules.sightings import cities_held
from hegemon_engine.ruleset.nations import Temper
from hegemon_engine.view import View

FAITHLESS = -20
"""Nobody takes the word of a nation with this reputation."""
_GRUDGE = 15
_FRIENDSHIP = 20
_SORE = 10
"""The turns for which a quarrel is remembered after the peace."""
_NEAR = 12
_PEER = 125
"""Nobody kneels to a nation with less than this percentage of its score."""
_STARVED = 70
"""The percentage of a city's defence that is enough to take it by siege."""
_RUNAWAY = 122
"""A leader with this percentage of the next best score is everybody's concern."""
_ALARM_STAGE = 35
"""Until this percentage of the game is played, a lead alarms nobody."""


def by_name(view: View, nations: Iterable[NationId]) -> list[NationId]:
    """Because a seat's number must decide nothing."""
    return sorted(nations, key=lambda other: view.standings[other].name)


def is_mate(view: View, other: NationId) -> bool:
    team = view.standings[view.nation.id].team
    return bool(team) and team == view.standings[other].team


def tied_to(view: View, nation: NationId, stance: Stance) -> set[NationId]:
    """A nation's allies, or its enemies."""
    pairs = (each.nations for each in view.relations if each.stance is stance and nation in each.nations)
    return {other for pair in pairs for other in pair if other != nation and not view.standings[other].fallen}


def cities_near(view: View, other: NationId) -> list[CitySighting]:
    """Those of theirs that make the two neighbours, nearest first."""
    grid, ranked = view.grid, []
    for city in cities_held(view, other):
        if near := grid.near(city.tile, _NEAR, view.cities):
            ranked.append((min([grid.distance(city.tile, own) for own in near]), city.tile))
    return [view.foreign_cities[tile] for _, tile in sorted(ranked)]


def weight_of(view: View, other: NationId) -> int:
    """Their score, as a percentage of the nation's."""
    return 100 * view.standings[other].score // max(1, view.standings[view.nation.id].score)


def runaway(view: View) -> NationId | None:
    """The nation that will win unless it is stopped: by its spaceship, or by a clear lead. It may be the viewer."""
    living = [other for other in by_name(view, view.standings) if not view.standings[other].fallen]
    if flying := [other for other in living if view.standings[other].ship_arrives]:
        return min(flying, key=lambda other: view.standings[other].ship_arrives)
    if len(living) < 3 or 100 * view.turn < _ALARM_STAGE * view.terms.last_turn:
        return None
    first, second, *_ = sorted(living, key=lambda other: -view.standings[other].score)
    return first if 100 * view.standings[first].score > _RUNAWAY * view.standings[second].score else None


def common_danger(view: View) -> NationId | None:
    """The runaway, unless the nation would share its victory."""
    leader = runaway(view)
    return None if leader is None or leader == view.nation.id or is_mate(view, leader) else leader


def holds_our_city(view: View, other: NationId) -> bool:
    return any(city.owner == other for city in filter(None, map(view.foreign_cities.get, view.nation.lost)))


def grudges(view: View, other: NationId) -> int:
    """One for each of: a war that they began, a late quarrel, captives and a city taken."""
    relation = relation_of(view.relations, view.nation.id, other)
    return (
        bool(relation and relation.aggressor == other)
        + bool(relation and relation.stance is not Stance.ALLIANCE and view.turn - relation.since < _SORE)
        + (other in view.held)
        + holds_our_city(view, other)
    )


def regard(view: View, other: NationId) -> int:
    """Their reputation, better for an alliance and worse for each grudge."""
    allied = other != view.nation.id and treaty_with(view, other) is Stance.ALLIANCE
    return view.standings[other].reputation + _FRIENDSHIP * allied - _GRUDGE * grudges(view, other)


def could_take(view: View, other: NationId, tile: Tile, margin: int) -> bool:
    """Whether their troops in sight, within two turns' march, have this percentage of a city's defence."""
    near = (
        seen
        for seen in view.foreign_armies
        if seen.owner == other and view.grid.distance(seen.tile, tile) <= 2 * march_of(view, seen.regiments)
    )
    field = [each for seen in near if seen.tile not in view.foreign_cities for each in seen.regiments]
    if not (attack := attack_rating(view.rules, field)):
        return False
    guard = (each for army in garrison_of(view, tile) for each in army.regiments)
    return 100 * attack > margin * holding_power(view, view.cities[tile], guard)


def fears(view: View, temper: Temper, other: NationId) -> bool:
    """A greater nation, with an army at hand that could take a city. The fiercer the leader, the more it takes."""
    nerve = 100 + temper.aggression
    if treaty_with(view, other) is Stance.ALLIANCE:
        return False
    return weight_of(view, other) >= nerve - 30 and any(could_take(view, other, tile, nerve) for tile in view.cities)


def is_hopeless(view: View, other: NationId) -> bool:
    """They are about to take the capital; or are far greater, have taken a city, and could take another."""
    law, capital = view.rules.subjects, view.nation.capital
    if not law or capital is None or not is_beaten(view, view.nation.id, other):
        return False
    robbed, greater = holds_our_city(view, other), weight_of(view, other) >= law.hopeless
    if view.cities[capital].siege:
        beaten = greater and robbed if is_last_free(view, other) else weight_of(view, other) >= _PEER
        return beaten and could_take(view, other, capital, _STARVED)
    if is_last_free(view, other):
        return robbed and could_take(view, other, capital, 150)
    return could_take(view, other, capital, 100) or (
        robbed and any(could_take(view, other, t, 100) for t in view.cities)
    )


def is_last_free(view: View, other: NationId) -> bool:
    """Whether kneeling to them would end the game, so that the nation fights on for longer."""
    rest = (each for number, each in view.standings.items() if number not in (view.nation.id, other))
    return all(each.fallen or each.serves(other) for each in rest)
