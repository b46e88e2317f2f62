"""Edicts that bind from the moment they are made: shelters and new names."""

from collections.abc import Sequence

from msgspec.structs import replace

from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.edicts import (
    CityRetitled,
    Conclude,
    Concluded,
    Edict,
    NationRetitled,
    Retitle,
    Shelter,
    Sheltered,
    ShelterEnded,
)
from hegemon_engine.model.game import Fog
from hegemon_engine.rules.shelter import gives_away
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.systems.barbarians import turn_back
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.names import is_borne, retitled_world
from hegemon_engine.systems.treaties import relate
from hegemon_engine.world import World


def under_edicts(world: World, rules: Ruleset, edicts: Sequence[Edict]) -> World:
    """The world in which the open turn's orders are given and judged. The one given is left as it was."""
    world = retitled_world(world, [edict for edict in edicts if isinstance(edict, Retitle)])
    if nations := _to_shelter(world, edicts):
        world = world.copy()
    for nation in nations:
        _shelter(world, nation, world.turn + rules.diplomacy.shelter - 1)
    return world


def proclaim(turn: Turn, before: World) -> None:
    """Tell of what `under_edicts` did to the world as it was before."""
    for nation in _to_shelter(before, turn.edicts):
        turn.tell(Sheltered(nation, turn.shelter(nation), public=True))
    for edict in turn.edicts:
        if not isinstance(edict, Retitle) or not is_borne(before, edict):
            continue
        if edict.city is None:
            turn.tell(NationRetitled(edict.nation, public=True))
        else:
            owner, public = before.cities[edict.city].owner, before.terms.fog is not Fog.DARK
            turn.tell(CityRetitled(edict.city, edict.name, to=(owner,), public=public))
    if Conclude() in turn.edicts:
        turn.tell(Concluded(public=True))


def end_shelters(turn: Turn) -> None:
    for nation in turn.world.players():
        if nation.sheltered == turn.number:
            nation.sheltered = 0
            turn.tell(ShelterEnded(nation.id, public=True))


def _to_shelter(world: World, edicts: Sequence[Edict]) -> list[NationId]:
    return [number for number, standing in world.standings.items() if Shelter(number) in edicts and not standing.fallen]


def _shelter(world: World, number: NationId, until: int) -> None:
    """Its wars stand still as cease-fires, and what it has offered or been asked to give is off the table."""
    nation = world.nations[number]
    nation.sheltered, nation.decree = until, None
    world.standings[number] = replace(world.standings[number], sheltered=until)
    for relation in world.relations:
        if number in relation.nations and relation.stance in (Stance.WAR, Stance.CEASE_FIRE) and relation.until < until:
            since = world.turn if relation.stance is Stance.WAR else relation.since
            relate(world, relation.nations, Stance.CEASE_FIRE, since, until)
            _delay_independence(world, relation.nations, until - max(relation.until, world.turn - 1))
    world.proposals = tuple(
        offer
        for offer in world.proposals
        if not (offer.sender == number and gives_away(offer.deal.give))
        and not (offer.receiver == number and gives_away(offer.deal.take))
    )
    turn_back(world, number)


def _delay_independence(world: World, pair: tuple[NationId, NationId], turns: int) -> None:
    """A rebel wins by holding out, so the turns in which nobody can attack it do not count."""
    for subject, overlord in (pair, pair[::-1]):
        nation = world.nations[subject]
        if (yoke := nation.subjection) and yoke.overlord == overlord and yoke.rebelled:
            nation.subjection = replace(yoke, rebelled=yoke.rebelled + turns)
            world.standings[subject] = replace(world.standings[subject], subjection=nation.subjection)
