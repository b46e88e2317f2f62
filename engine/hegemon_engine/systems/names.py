"""Names that a host has replaced, wherever a world or its news still holds them."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hegemon_engine.core.player_text import cut_to
from hegemon_engine.model.battle import Battle
from hegemon_engine.model.cities import CityEvent
from hegemon_engine.model.edicts import Retitle
from hegemon_engine.model.events import Event
from hegemon_engine.model.game import GameEnded, OrderFailed, Victory
from hegemon_engine.model.mods import LONGEST_LABEL, LONGEST_TEXT, MapMark, ModState, ModTold
from hegemon_engine.world import World


def is_borne(world: World, edict: Retitle) -> bool:
    """Whether the nation or the city has the old name now."""
    bearer = world.standings.get(edict.nation) if edict.city is None else world.cities.get(edict.city)
    return bool(bearer and bearer.name == edict.old)


def retitled_world(world: World, edicts: Iterable[Retitle]) -> World:
    """The very same world if no old name is borne or remembered in it. Otherwise they share all that is unchanged."""
    for edict in edicts:
        if world.mods and is_borne(world, edict):
            world = replace(world, mods={mod: _relabelled(state, edict) for mod, state in world.mods.items()})
        if world.victory and world.victory.claim and is_borne(world, edict):
            world = replace(world, victory=_reclaimed(world.victory, edict))
        if (tile := edict.city) is None:
            if is_borne(world, edict):
                number = edict.nation
                nations = world.nations | {number: replace(world.nations[number], name=edict.name)}
                standings = world.standings | {number: replace(world.standings[number], name=edict.name)}
                world = replace(world, nations=nations, standings=standings)
            continue
        if is_borne(world, edict):
            world = replace(world, cities=world.cities | {tile: replace(world.cities[tile], name=edict.name)})
        corrected = {
            nation: replace(memory, cities=memory.cities | {tile: replace(seen, name=edict.name)})
            for nation, memory in world.memories.items()
            if (seen := memory.cities.get(tile)) and seen.name == edict.old
        }
        world = replace(world, memories=world.memories | corrected) if corrected else world
    return world


def retitled_events(events: Iterable[Event], edicts: Sequence[Retitle]) -> list[Event]:
    told = list(events)
    for edict in edicts:
        told = [_retitled(event, edict) for event in told]
    return told


def _retitled(event: Event, edict: Retitle) -> Event:
    """Events know nations by number, except in the words of a failure or of a mod."""
    if isinstance(event, CityEvent) and (event.city, event.name) == (edict.city, edict.old):
        return replace(event, name=edict.name)
    if isinstance(event, Battle) and edict.city is not None and event.city == edict.old:
        return replace(event, city=edict.name)
    if isinstance(event, OrderFailed):
        return replace(event, reason=_reworded(event.reason, edict))
    if isinstance(event, ModTold):
        return replace(event, text=cut_to(_reworded(event.text, edict), LONGEST_TEXT))
    if isinstance(event, GameEnded):
        return replace(event, victory=_reclaimed(event.victory, edict))
    return event


def _reclaimed(victory: Victory, edict: Retitle) -> Victory:
    if not (claim := victory.claim):
        return victory
    return replace(victory, claim=replace(claim, feat=cut_to(_reworded(claim.feat, edict), LONGEST_TEXT)))


def _relabelled(state: ModState, edict: Retitle) -> ModState:
    def relabelled(mark: MapMark) -> MapMark:
        return replace(mark, label=cut_to(_reworded(mark.label, edict), LONGEST_LABEL))

    return replace(state, marks=tuple(replace(each, mark=relabelled(each.mark)) for each in state.marks))


def _reworded(words: str, edict: Retitle) -> str:
    """Words written since may have the new name, and that may hold the old one, as "New Rome" does."""
    names = "|".join(map(re.escape, sorted((edict.old, edict.name), key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda _: edict.name, words)
