"""The close of a turn: fallen nations, the standings, and victory."""

from collections.abc import Iterable
from typing import Literal

from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import GameEnded, Standing, Victory
from hegemon_engine.model.nations import Nation, ShipLost
from hegemon_engine.model.research import EraReached
from hegemon_engine.model.revolts import NationFell
from hegemon_engine.rules.score import era_of, score_of
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.context import Turn
from hegemon_engine.world import World


def publish_standings(world: World, rules: Ruleset) -> None:
    world.standings = {}
    for nation in world.players():
        cities = world.cities_of(nation.id).values()
        world.standings[nation.id] = Standing(
            name=rules.civilizations[nation.civilization].name,
            civilization=nation.civilization,
            score=score_of(rules, world.land, nation, cities).total,
            era=era_of(rules, nation),
            fallen=not cities,
            ship_arrives=nation.launched + rules.space.flight if nation.launched and rules.space else 0,
        )


def fall(turn: Turn, nation: Nation, cause: Literal["conquest", "revolt"]) -> None:
    """A nation with no cities loses its armies, outposts, ship and treaties. It keeps what it knows."""
    world = turn.world
    if nation.launched:
        turn.tell(ShipLost(nation.id, public=True))
    nation.armies, nation.capital, nation.parts, nation.launched, nation.fell = {}, None, {}, 0, turn.number
    nation.rally = None
    world.land.owner = world.land.owner.replace(bytes([nation.id]), bytes([NOBODY]))
    world.relations = tuple(relation for relation in world.relations if nation.id not in relation.nations)
    world.proposals = tuple(offer for offer in world.proposals if nation.id not in (offer.sender, offer.receiver))
    turn.tell(NationFell(nation.id, cause, public=True))


def settle_fates(turn: Turn) -> None:
    """Only now do capitals move and nations fall, so two that swapped their last cities both live."""
    world = turn.world
    for nation in world.players():
        cities = world.cities_of(nation.id)
        if not cities and not world.standings[nation.id].fallen and nation.fell != turn.number:
            fall(turn, nation, "conquest")
        elif cities and nation.capital not in cities:
            nation.capital = max(cities, key=lambda tile: (cities[tile].people, turn.dice.lot("capital", tile)))
    at_war = {each for relation in world.relations if relation.stance is Stance.WAR for each in relation.nations}
    for nation in world.players():
        nation.peaceful_turns += nation.capital is not None and nation.id not in at_war


def judge(turn: Turn) -> None:
    """Publish the standings, and look for a winner: by conquest, then in space, then on score."""
    world, before = turn.world, turn.world.standings
    publish_standings(world, turn.rules)
    for number, standing in world.standings.items():
        if standing.era != before[number].era:
            turn.tell(EraReached(number, standing.era, public=True))
    if victory := _victory(turn):
        world.victory = victory
        turn.tell(GameEnded(victory, public=True))


def _victory(turn: Turn) -> Victory | None:
    world = turn.world
    living = [nation for nation in world.players() if nation.capital is not None]
    unbeaten = [nation for nation in living if not nation.fell]
    if turn.rules.contest.every_city:
        if len(living) == 1 and len(world.cities_of(living[0].id)) == len(world.cities):
            return Victory("conquest", (living[0].id,))
        return Victory("defeat", ()) if not living or turn.number >= world.terms.last_turn else None
    if not living:
        return Victory("draw", ())
    if len(unbeaten) == 1:
        return Victory("conquest", (unbeaten[0].id,))
    if arrived := [nation for nation in living if world.standings[nation.id].ship_arrives == turn.number]:
        return Victory("space", _best(world, arrived))
    return Victory("score", _best(world, living)) if turn.number >= world.terms.last_turn else None


def _best(world: World, nations: Iterable[Nation]) -> tuple[int, ...]:
    scores = {nation.id: world.standings[nation.id].score for nation in nations}
    return tuple(number for number, score in scores.items() if score == max(scores.values()))
