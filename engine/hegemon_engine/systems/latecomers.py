"""New nations in a game that is under way, and the grant with which they catch up."""

from collections import Counter
from statistics import median_low

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, share
from hegemon_engine.model.armies import Army, Regiment, Task
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.edicts import Admit, Admitted, TurnedAway
from hegemon_engine.model.nations import Nation
from hegemon_engine.rules.ambitions import measured
from hegemon_engine.rules.changes import bare
from hegemon_engine.rules.shelter import no_vacancy
from hegemon_engine.ruleset.nations import LatecomerRules
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.ending import publish_standings, standing_of
from hegemon_engine.systems.founding import culture_at, establish
from hegemon_engine.systems.sites import free_site, unclaimed_about
from hegemon_engine.systems.treaties import relate
from hegemon_engine.systems.victory import victory_of
from hegemon_engine.world import World


def admit_latecomers(turn: Turn) -> None:
    """In the order of their edicts. All are measured against the nations already there, and undo no victory."""
    world, rules, law = turn.world, turn.rules, turn.rules.latecomers
    if not (edicts := [edict for edict in turn.edicts if isinstance(edict, Admit)]):
        return
    publish_standings(closing := replace(world), rules)
    over = victory_of(closing, rules, out_of_time=turn.turns_left <= 0)
    for edict in edicts:
        fault = "The game has ended." if over else no_vacancy(rules, len(world.standings))
        biome = rules.biomes.get(edict.biome)
        if fault or not law or (site := free_site(turn, law.room, biome.landscape if biome else None)) is None:
            turn.tell(TurnedAway(fault or "There is no free land left for a new nation.", edict.ticket, public=True))
            continue
        nation = _enrol(turn, edict, site)
        establish(world, rules, nation, site)
        _grant(turn, law, nation, site, closing)
        _take_part(turn, nation)
        turn.tell(Admitted(nation.id, nation.sheltered, edict.ticket, public=True))


def _enrol(turn: Turn, edict: Admit, site: Tile) -> Nation:
    """A people that is drawn by lot is one of the site's quarter, once the ruleset's own civilizations have run out."""
    world, rules, dice = turn.world, turn.rules, turn.dice
    culture, about = culture_at(rules, world.grid, site), unclaimed_about(turn, site)
    civilization = max(
        rules.civilizations.keys() - {nation.civilization for nation in world.players()},
        key=lambda key: (
            key == edict.civilization,
            key in rules.playable,
            rules.civilizations[key].culture == culture,
            dice.lot("civilization", key),
        ),
    )
    biome = max(
        rules.biomes,
        key=lambda key: (key == edict.biome, sum(rules.biomes[key].landscape in each.landscapes for each in about)),
        default="",
    )
    taken = any(bare(standing.name) == bare(edict.name) for standing in world.standings.values())
    nation = Nation(len(world.standings) + 1, civilization, biome, team=_short_handed_team(world))
    nation.name, nation.sheltered = "" if taken else edict.name, turn.number + rules.diplomacy.shelter
    nation.caprice = dice.roll(2**32, "caprice", civilization)
    world.nations = dict(sorted((world.nations | {nation.id: nation}).items()))
    return nation


def _short_handed_team(world: World) -> int:
    """A team scores the mean of its members, so a latecomer joins one only where all play in teams of unequal size."""
    sizes = Counter(standing.team for standing in world.standings.values())
    living = [standing for standing in world.standings.values() if not standing.fallen]
    team = min(living, key=lambda standing: (sizes[standing.team], standing.score, standing.team)).team
    return team if 0 not in sizes and sizes[team] < max(sizes.values()) else 0


def _grant(turn: Turn, law: LatecomerRules, nation: Nation, site: Tile, closing: World) -> None:
    world, rules = turn.world, turn.rules
    living = {number: standing.score for number, standing in closing.standings.items() if not standing.fallen}
    lead = median_low(living.values()) - standing_of(world, rules, nation).score
    lead = max(0, min(lead, law.most_steps * law.step))
    known_by = Counter(key for number in living for key in world.nations[number].technologies)
    nation.technologies = tuple(key for key in rules.technologies if 2 * known_by[key] > len(living))
    for key, amount in law.stocks.items():
        nation.stocks[key] += share(amount, lead, law.step) * UNIT
    capital, people = world.cities[site], share(law.people, lead, law.step)
    capital.people, capital.housed = capital.people + people, capital.housed + people
    nation.tools += people if rules.tools else 0

    def muster(troop: str, heads: int, task: Task) -> None:
        """They have no home, so that one young city need not support them."""
        army = Army(nation.next_army, nation.id, site, (Regiment(troop, heads),), task, fortified=task is Task.FORTIFY)
        nation.armies[army.id], nation.next_army = army, army.id + 1

    guards = [key for key in law.guards if rules.troops[key].tech in ("", *nation.technologies)]
    if guards and (soldiers := share(law.soldiers, lead, law.step)):
        muster(guards[-1], soldiers, Task.FORTIFY)
    if settler := next((key for key in rules.start.troops if rules.troops[key].settles), None):
        for _ in range(share(law.settlers, lead, law.step) // rules.troops[settler].size):
            muster(settler, rules.troops[settler].size, Task.HOLD)


def _take_part(turn: Turn, nation: Nation) -> None:
    """It enters the age's challenges, in which its grant counts for nothing."""
    world, rules = turn.world, turn.rules
    world.standings[nation.id] = standing_of(world, rules, nation)
    for other in world.players():
        if nation.team and other.team == nation.team and other is not nation:
            relate(world, (nation.id, other.id), Stance.ALLIANCE, turn.number + 1)
    world.challenges = tuple(replace(each, entrants=(*each.entrants, nation.id)) for each in world.challenges)
    cities = world.cities_of(nation.id).values()
    for challenge in world.challenges:
        nation.marks[challenge.ambition] = measured(nation, cities, rules.ambitions[challenge.ambition].measure)
