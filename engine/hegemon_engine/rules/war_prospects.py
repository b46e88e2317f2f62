"""How a siege, a landing, a voyage or a sortie is likely to go, by what the nation knows."""

from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.model.armies import Army, ArmySighting, Regiment, Task
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.armies import by_shore, can_attack, combined, enemies_at
from hegemon_engine.rules.battle import Side, joined, side_of
from hegemon_engine.rules.changes import Change
from hegemon_engine.rules.commanders import command_of, ranking
from hegemon_engine.rules.diplomacy import stance
from hegemon_engine.rules.melee import WHOLE, Losses, Melee
from hegemon_engine.rules.odds import assailants, defence_at, odds, share_won
from hegemon_engine.rules.routes import arrival, nights, ticks_needed
from hegemon_engine.rules.sieges import besiegers_needed, is_camped, siege_seen, starved
from hegemon_engine.rules.soldiers import is_soldier, kind_of
from hegemon_engine.rules.transport import troops_on
from hegemon_engine.ruleset.bonuses import Heritage, bonuses_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.warfare import SiegeRules
from hegemon_engine.view import View


class Prospect(NamedTuple):
    done: int
    warning: str = ""
    odds: int | None = None


def _enemies(view: View) -> list[ArmySighting]:
    return [seen for seen in view.foreign_armies if stance(view, seen.owner) is Stance.WAR]


def _unseen(view: View, tile: Tile) -> str:
    if view.visible[tile] or not enemies_at(view, tile):
        return ""
    return f"{view.foreign_cities[tile].name} is out of sight, so its garrison and the odds are unknown."


def _joined(*warnings: str) -> str:
    return " ".join(filter(None, warnings))


def march_prospect(view: View, army: Army, tile: Tile) -> Prospect:
    """Once a siege has run its course, all who are camped there storm the city with the army."""
    if army.task is Task.STORM and view.rules.siege and siege_seen(view, tile) >= view.rules.siege.turns:
        camp = (each for each in view.armies.values() if each.target == tile and is_camped(view, each))
        view = Change(armies=tuple(replace(each, task=Task.STORM) for each in camp)).applied_to(view)
    return Prospect(arrival(view, army), _joined(_unseen(view, tile), sea_peril(view, army)), odds(view, army, tile))


def siege_prospect(view: View, law: SiegeRules, army: Army, tile: Tile) -> Prospect:
    """It is done in the turn of the forced assault, and the odds are those against the garrison that will be left."""
    city, run, arrives = view.foreign_cities[tile], siege_seen(view, tile), arrival(view, army)
    if arrives > view.turn + law.turns - run:
        run = 0
    done = (view.turn if run else arrives) + law.turns - run
    garrison = [each for seen in _enemies(view) if seen.tile == tile for each in seen.regiments]
    soldiers = sum(each.soldiers for each in garrison if is_soldier(view.rules.troops[each.troop]))
    needed = besiegers_needed(law, city.size, soldiers)
    hungry = min(law.turns - run, (view.rules.siege or law).turns - city.starved)
    if not run and (ours := sum(each.soldiers for each in assailants(view, army, tile))) < needed:
        few = f"It takes {needed:,} soldiers to shut {city.name} in, and you are sending {ours:,}."
        return Prospect(done, few, odds(view, army, tile))
    later = replace(
        view,
        foreign_cities=view.foreign_cities | {tile: replace(city, siege=law.turns)},
        foreign_armies=tuple(
            _starved(view, seen, hungry) if seen.tile == tile else seen for seen in view.foreign_armies
        ),
    )
    return Prospect(done, _unseen(view, tile), odds(later, army, tile))


def _starved(view: View, seen: ArmySighting, turns: int) -> ArmySighting:
    rules = view.rules
    parted = seen.parted and (starved(rules, seen.parted[0], turns), starved(rules, seen.parted[1], turns))
    return replace(seen, regiments=starved(rules, seen.regiments, turns), parted=parted)


def landing_prospect(view: View, fleet: Army, tile: Tile) -> Prospect:
    """The troops step ashore together, a tick after the fleet arrives. In port they are ashore at once."""
    done = view.turn + max(0, ticks_needed(view, fleet) - (tile in view.cities)) // view.rules.movement.ticks
    warning = _joined(_unseen(view, tile), sea_peril(view, fleet))
    if not (troops := [army for army in troops_on(view, fleet) if can_attack(view.rules, army)]):
        return Prospect(done, warning)
    regiments = combined(regiment for army in troops for regiment in army.regiments)
    force = replace(troops[0], regiments=regiments, commander=ranking(troops), plan=command_of(troops).plan)
    return Prospect(done, warning, odds(view, replace(force, task=Task.MARCH), tile))


def sea_peril(view: View, fleet: Army) -> str:
    """The first night that a frail fleet will spend with no known land beside it."""
    risk = max(view.rules.troops[regiment.troop].sea_risk for regiment in fleet.regiments)
    if not risk or bonuses_in(view).has(Stat.SAFE_SEAS):
        return ""
    tile = next((tile for tile in nights(view, fleet) if not by_shore(view, tile)), None)
    if tile is None:
        return ""
    return f"It ends a turn at {view.grid.label(tile)}, with no known land beside it, and may sink ({risk}%)."


def sortie_prospect(view: View, tile: Tile) -> Prospect:
    """A sortie takes no ground. Its odds are those of the enemy losing the greater share of its strength."""
    if not view.visible[tile]:
        return Prospect(view.turn, _unseen(view, tile))
    rules, law = view.rules, view.rules.battle
    wings = [each for each in view.armies.values() if (each.task, each.target) == (Task.SORTIE, tile)]
    aircraft = [regiment for each in wings for regiment in each.regiments]
    raiders = side_of(rules, bonuses_in(view), aircraft, command=command_of(wings))
    below, aloft, theirs = _air_defence(view, tile, raiders)
    melee = Melee(rules, (raiders, below, aloft), ((1, 2), (0,), (0,)))
    rates = law.sortie, law.flak, law.interception
    lucks = range(-law.luck, law.luck + 1)

    def prevails(ours: int, other: int) -> bool:
        lost = melee.exchange(rates, (ours, other, other)).lost
        dealt, suffered = _worn(below, lost[1]) + _worn(aloft, lost[2]), _worn(raiders, lost[0])
        return dealt * raiders.rating > suffered * (below.rating + aloft.rating) or not below.rating + aloft.rating

    chance, lost = share_won(lucks, prevails, law.luck), melee.exchange(rates, (0, 0, 0)).lost
    losses = (
        f"Expect to strike down about {_fallen(theirs, lost[1] | lost[2]):,}, and lose {_fallen(aircraft, lost[0]):,}."
    )
    return Prospect(view.turn, _joined("Fighters may intercept." if aloft.rating else "", losses), chance)


def _air_defence(view: View, tile: Tile, raiders: Side) -> tuple[Side, Side, list[Regiment]]:
    """Those on the ground, the fighters seen within range, and the regiments of both. Militia take no part."""
    rules, targets, aloft, theirs = view.rules, [], [], list[Regiment]()
    for seen in _enemies(view):
        far = view.grid.distance(seen.tile, tile)
        fighters = [
            each for each in seen.regiments if (troop := rules.troops[each.troop]).intercepts and far <= troop.move
        ]
        aloft.append(side_of(rules, bonuses_of(rules, Heritage(), frozenset()), fighters))
        theirs += seen.regiments if seen.tile == tile else fighters
        if seen.tile == tile:
            loose, dug_in = (
                tuple(each for each in rank if not rules.troops[each.troop].intercepts) for rank in seen.ranks()
            )
            targets.append(replace(seen, regiments=loose + dug_in, parted=(loose, dug_in)))
    near = (view.foreign_cities.get(each) for each in view.grid.within(tile, 1))
    cities = {city.tile: replace(city, militia=0) for city in near if city}
    below = defence_at(replace(view, foreign_armies=tuple(targets), foreign_cities=cities), tile, raiders)
    return below, joined(aloft), theirs


def _worn(side: Side, lost: Losses) -> int:
    return sum(each.rating * lost.get(each.kind, 0) for each in side.contingents)


def _fallen(regiments: list[Regiment], lost: Losses) -> int:
    return sum(each.soldiers * lost.get(kind_of(each), 0) for each in regiments) // WHOLE
