"""What-if battles: two forces that need not exist, fought out many times by the rules of real ones."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal, NamedTuple

from hegemon_engine.core.dice import Dice
from hegemon_engine.model.armies import Regiment
from hegemon_engine.rules.battle import NO_COMMAND, Command, Position, Side, cover_of, frontage_on, side_of
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.rules.duel import Duel, line_of
from hegemon_engine.rules.losses import toll_of
from hegemon_engine.rules.melee import ONE_ON_ONE, Losses, Melee, Outcome
from hegemon_engine.rules.sieges import starved
from hegemon_engine.rules.soldiers import Kind, kind_of
from hegemon_engine.ruleset.bonuses import Bonuses, Heritage, bonuses_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.land import Landscape, Terrain
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.warfare import Domain

MOST_TRIALS = 100_000

Who = Literal["attacker", "defender"]
_WHO: tuple[Who, Who] = ("attacker", "defender")


class Force(NamedTuple):
    regiments: tuple[Regiment, ...]
    fortified: tuple[Regiment, ...] = ()
    """Besides `regiments`."""
    command: Command = NO_COMMAND

    @property
    def everyone(self) -> tuple[Regiment, ...]:
        return self.regiments + self.fortified


class Ground(NamedTuple):
    """Where the defenders stand, by keys."""

    terrain: str = ""
    """Empty for open meadow, or for the sea under ships."""
    works: tuple[str, ...] = ()
    """Improvements, and structures. Any structure makes it a city, and so does a siege."""
    siege: int = 0
    """The turns for which that city has been besieged, which have starved some of the defenders named."""


OPEN_GROUND = Ground()


class Strike(NamedTuple):
    side: Who
    """Who struck."""
    stage: str
    """As in "Volley", "Round 2" or "Overrun"; in a duel, "Archer Level 2 on Cavalry Level 1"."""
    killed: int
    wounded: int = 0


class Trials(NamedTuple):
    attacker: Side
    defender: Side
    terrain: Terrain
    trials: int
    attacker_wins: int
    defender_wins: int
    draws: int
    strikes: tuple[Strike, ...]
    """Of the first trial."""
    winner: Who | None
    """Of the first trial."""
    luck: tuple[int, ...]
    """The percentage added to the attacker's blows in the first trial, and to the defender's. A duel has none."""
    counters: tuple[tuple[str, str, int], ...]
    """As in a battle's report."""
    notes: tuple[str, ...]
    """Sentences on whatever makes the ratings a poor guide."""


class _Fight(NamedTuple):
    winner: Callable[[int], Who | None]
    """Of the trial of that number."""
    strikes: tuple[Strike, ...]
    luck: tuple[int, ...] = ()
    counters: tuple[tuple[str, str, int], ...] = ()
    notes: tuple[str, ...] = ()


def try_battle(
    rules: Ruleset,
    attacker: Force,
    defender: Force,
    ground: Ground = OPEN_GROUND,
    trials: int = 1000,
    watch: Callable[[range], Iterable[int]] = iter,
) -> Trials:
    """Its dice are no game's, so a question has one answer. `watch` wraps the trials, to show progress."""
    if not 1 <= trials <= MOST_TRIALS:
        raise RefusedError(f"A battle can be tried 1 to {MOST_TRIALS:,} times. Choose a number between.")
    terrain, nation = _terrain(rules, ground, defender), bonuses_of(rules, Heritage())
    built = frozenset(key for key in ground.works if key in rules.structures)
    city = bonuses_of(rules, Heritage(), built) if built or ground.siege else None
    defender, hunger = _besieged(rules, defender, ground.siege)
    works = [] if city else [rules.improvements[key] for key in dict.fromkeys(ground.works)]
    ours = side_of(rules, nation, attacker.everyone, command=attacker.command)
    position = Position(cover_of(terrain, works), city, ours, siege=ground.siege)
    theirs = side_of(rules, nation, defender.regiments, defender.fortified, position, defender.command)
    if rules.duel:
        fight = _duels(rules, attacker, defender)
    else:
        melee = Melee(rules, (ours, theirs), ONE_ON_ONE, frontage_on(rules, terrain))
        fight = _rounds(rules, melee, (attacker, defender), (nation, city or nation))
    won = Counter(map(fight.winner, watch(range(trials))))
    shares = won["attacker"], won["defender"], won[None]
    notes = (*hunger, *_oddities(rules, attacker, defender, terrain), *fight.notes)
    first = fight.strikes, fight.winner(0), fight.luck
    return Trials(ours, theirs, terrain, trials, *shares, *first, fight.counters, notes)


def _besieged(rules: Ruleset, garrison: Force, turns: int) -> tuple[Force, list[str]]:
    """Those who are left, and a note of any who are not."""
    left = Force(starved(rules, garrison.regiments, turns), starved(rules, garrison.fortified, turns), garrison.command)
    before, after = (sum(each.soldiers for each in force.everyone) for force in (garrison, left))
    return left, [f"The siege has starved {before - after:,} of the {before:,} defenders."] * (after < before)


def _terrain(rules: Ruleset, ground: Ground, defender: Force) -> Terrain:
    if ground.terrain:
        return rules.terrains[ground.terrain]
    afloat = not ground.works and all(rules.troops[each.troop].domain is Domain.SEA for each in defender.everyone)
    wanted = Landscape.SEA if afloat else Landscape.MEADOW
    return next((each for each in rules.terrain_list if wanted in each.landscapes), rules.terrain_list[0])


def _oddities(rules: Ruleset, attacker: Force, defender: Force, terrain: Terrain) -> Iterable[str]:
    troops = [rules.troops[each.troop] for each in attacker.everyone]
    if attacker.fortified:
        yield "Attackers leave their trenches, so being fortified adds nothing."
    if any(troop.domain is Domain.AIR or troop.strike_range for troop in troops):
        yield "In a game, aircraft and missiles strike from afar, and never attack a tile like this."
    elif any((troop.domain is Domain.SEA) != terrain.is_water for troop in troops):
        yield "In a game, ships attack only at sea and soldiers only on land."
    if terrain.is_water and any(rules.troops[each.troop].domain is Domain.LAND for each in defender.everyone):
        yield "In a game, soldiers at sea are cargo, and do not fight."


def _rounds(rules: Ruleset, melee: Melee, forces: tuple[Force, Force], bonuses: tuple[Bonuses, Bonuses]) -> _Fight:
    spread = rules.battle.luck

    def luck(trial: int) -> tuple[int, ...]:
        return tuple(Dice(b"trials", trial).roll(2 * spread + 1, "luck", who) - spread for who in _WHO)

    @cache
    def winner(lucks: tuple[int, ...]) -> Who | None:
        holding = melee.holders(lucks)
        return _WHO[holding.pop()] if len(holding) == 1 else None

    notes = tuple(
        f"The ground lets only {engaged}% of the {who}s fight at once."
        for who, engaged in zip(_WHO, melee.engaged, strict=True)
        if engaged < 100
    )
    strikes = _strikes(rules, melee, melee.fight(luck(0)), forces, bonuses)
    counters = tuple(dict.fromkeys(melee.counters()))
    return _Fight(lambda trial: winner(luck(trial)), tuple(strikes), luck(0), counters, notes)


def _strikes(
    rules: Ruleset, melee: Melee, outcome: Outcome, forces: tuple[Force, Force], bonuses: tuple[Bonuses, Bonuses]
) -> Iterable[Strike]:
    """The wounded are known only at the end, and are shared back over the strikes that felled them."""
    tolls = [
        [_toll(rules, force, stage[at], bonuses[at]) for stage in outcome.stages] for at, force in enumerate(forces)
    ]
    for number in range(len(outcome.stages)):
        stage = f"Round {number}" if number else "Volley" if outcome.rounds else "Overrun"
        for at, who in enumerate(_WHO):
            if stage == "Volley" and not any(each.volley for each in melee.sides[at].contingents):
                continue
            suffered = tolls[1 - at]
            before, after, (fallen, saved) = suffered[number - 1][0] if number else 0, suffered[number][0], suffered[-1]
            wounded = saved * after // (fallen or 1) - saved * before // (fallen or 1)
            yield Strike(who, stage, after - before - wounded, wounded)


def _toll(rules: Ruleset, force: Force, lost: Losses, bonuses: Bonuses) -> tuple[int, int]:
    toll, ranks = toll_of(rules, force.everyone, lost, bonuses.value(Stat.RECOVERY)), Counter[Kind]()
    for regiment in force.everyone:
        ranks[kind_of(regiment)] += regiment.soldiers
    tolls = [toll(*rank) for rank in ranks.items()]
    return sum(fallen for fallen, _ in tolls), sum(saved for _, saved in tolls)


def _duels(rules: Ruleset, attacker: Force, defender: Force) -> _Fight:
    ours, theirs = line_of(attacker.everyone), line_of(defender.everyone)

    def fought(trial: int) -> Duel:
        duel, roll = Duel(rules, ours, theirs), Dice(b"trials", trial).run("duel")
        while not duel.over:
            duel.strike_at_random(roll)
        return duel

    first, strikes = fought(0), []
    for blow in first.blows:
        strikers, targets = (ours, theirs) if blow.attacking else (theirs, ours)
        stage = f"{rules.troops[strikers[blow.striker][0]].name} on {rules.troops[targets[blow.target][0]].name}"
        strikes.append(Strike(_WHO[not blow.attacking], stage, blow.killed))
    foregone = len(ours) == len(theirs) == 1
    return _Fight(
        lambda trial: _WHO[not (first if foregone else fought(trial)).attackers_won],
        tuple(strikes),
        notes=("A duel goes by each troop's table of kills, and not by the ratings.",),
    )
