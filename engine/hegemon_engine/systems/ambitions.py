"""Each age sets ambitions, and honours whoever did most for them when it ends."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from hegemon_engine.core.dice import Dice
from hegemon_engine.model.ambitions import AmbitionsSet, Challenge, Honoured
from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.battle import Battle, CityCaptured
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.events import Event
from hegemon_engine.model.loyalty import CityWentOver, QuestEnded
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.production import Built, WonderBuilt
from hegemon_engine.model.settlers import CityFounded, WorkDone
from hegemon_engine.rules.ambitions import gained, measured
from hegemon_engine.rules.diplomacy import stance_between
from hegemon_engine.rules.score import era_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import AgeRules, Measure
from hegemon_engine.systems.context import Turn
from hegemon_engine.world import World


def pursue_ambitions(turn: Turn) -> None:
    world, rules = turn.world, turn.rules
    if not (law := rules.ages):
        return
    for number, measure, amount in (deed for event in turn.events for deed in _deeds(turn, event)):
        if number != FREE and amount:
            nation = world.nations[number]
            nation.deeds = dict(sorted((Counter(nation.deeds) + Counter({measure: amount})).items()))
    world.challenges = tuple(_ranked(world, rules, challenge) for challenge in world.challenges)
    age, left = _age(world, rules, law), turn.turns_left
    lasted = turn.number + 1 - min((challenge.since for challenge in world.challenges), default=0)
    if left <= 0 or (age > world.age and min(lasted, left) >= law.shortest):
        for challenge in world.challenges:
            honours = rules.ambitions[challenge.ambition].honours
            for number in challenge.leaders:
                world.nations[number].honours += honours
            turn.tell(Honoured(challenge.leaders, honours, challenge.ambition, public=True))
        world.age = age
        if left > 0:
            set_ambitions(world, rules, turn.dice, turn.number + 1)
            turn.tell(AmbitionsSet(world.challenges, public=True))


def _age(world: World, rules: Ruleset, law: AgeRules) -> int:
    if rules.eras:
        return max(list(rules.eras).index(era_of(rules, nation)) for nation in world.players())
    return world.turn * law.parts // world.terms.last_turn


def set_ambitions(world: World, rules: Ruleset, dice: Dice, since: int) -> None:
    """None is the same as one of the last age's, if there are enough. At the start everybody trails."""
    if not (law := rules.ages):
        return
    old = {challenge.ambition for challenge in world.challenges}
    keys = sorted(rules.ambitions, key=lambda key: (key in old, dice.lot("ambition", key)))[: law.ambitions]
    everybody, standings = tuple(world.standings), world.standings.values()
    scores = sorted(standing.score for standing in standings if not standing.fallen) or [0]
    trailing = tuple(
        each for each in everybody if since == 1 or world.standings[each].score <= scores[(len(scores) - 1) // 2]
    )
    world.challenges = tuple(Challenge(key, since, trailing if key == keys[-1] else everybody) for key in keys)
    for nation in world.players():
        cities = world.cities_of(nation.id).values()
        nation.marks = {key: measured(nation, cities, rules.ambitions[key].measure) for key in keys}


def discount_gift(rules: Ruleset, nation: Nation, measure: Measure, amount: int) -> None:
    """What a nation gains by a deal brings it no nearer to an ambition."""
    for key in nation.marks:
        if rules.ambitions[key].measure is measure:
            nation.marks[key] += max(0, amount)


def _ranked(world: World, rules: Ruleset, challenge: Challenge) -> Challenge:
    gains = {
        number: gained(rules, world.nations[number], cities.values(), challenge.ambition)
        for number in challenge.entrants
        if (cities := world.cities_of(number))
    }
    best = max((0, *gains.values()))
    return replace(challenge, leaders=tuple(number for number, gain in gains.items() if gain == best > 0), best=best)


def _deeds(turn: Turn, event: Event) -> Iterator[tuple[NationId, Measure, int]]:
    match event:
        case Built() if event.item in turn.rules.buildings:
            yield event.to[0], Measure.BUILDINGS, 1
        case WonderBuilt():
            yield event.nation, Measure.WONDERS, 1
        case CityFounded():
            yield event.nation, Measure.FOUNDED, 1
        case WorkDone():
            yield event.to[0], Measure.IMPROVED, 1
        case CityCaptured():
            yield event.taker, Measure.STORMED, 1
        case CityWentOver(claim="loyalty" | "command"):
            yield event.taker, Measure.WON_OVER, 1
        case QuestEnded():
            yield from ((hero, Measure.QUESTS, 1) for hero in event.heroes)
        case Battle():
            yield from _kills(turn, event)


def _kills(turn: Turn, battle: Battle) -> Iterator[tuple[NationId, Measure, int]]:
    """Each side's dead are shared among its enemies. A free city's garrison are not barbarians."""

    def at_war(a: NationId, b: NationId) -> bool:
        return Stance.WAR in (stance_between(turn.opening.relations, turn.number, a, b), turn.stance(a, b))

    for side in battle.sides:
        foes = [other.nation for other in battle.sides if at_war(side.nation, other.nation)]
        for foe in foes:
            yield foe, Measure.SLAIN, side.killed // len(foes)
            if side.nation == FREE and (side.attacking or not battle.city):
                yield foe, Measure.BARBARIANS, side.killed // len(foes)
