"""What commanders learn from battle and from governing, and their fall."""

from msgspec.structs import replace

from hegemon_engine.model.armies import AT_REST, Army
from hegemon_engine.model.battle import Fate
from hegemon_engine.model.commanders import CommanderFell, CommanderPromoted
from hegemon_engine.rules.commanders import rank_of
from hegemon_engine.systems.context import Turn


def learn_from_battle(turn: Turn, army: Army, fate: Fate) -> None:
    """Won or lost, it teaches tactics. A victory adds to his reputation, and a defeat halves it."""
    if not (law := turn.rules.commanders) or not (before := army.commander):
        return
    reputation = {"won": before.reputation + law.fame, "stood": before.reputation}.get(fate, before.reputation // 2)
    army.commander = after = replace(before, tactics=min(before.tactics + 1, law.most_tactics), reputation=reputation)
    if rank_of(law, after).reputation > rank_of(law, before).reputation:
        turn.tell(CommanderPromoted(after, army.id, army.tile, to=(army.owner,)))


def review_commanders(turn: Turn) -> None:
    """A commander falls with his army, however it was lost. One who spends the turn in a city learns to govern."""
    world, law = turn.world, turn.rules.commanders
    if not law:
        return
    for led in turn.commanded:
        army = world.nations[led.owner].armies.get(led.id)
        if not army and led.commander:
            turn.tell(CommanderFell(led.commander, led.id, led.tile, to=(led.owner,)))
        elif army and army.commander and _governed(turn, army):
            skill = min(army.commander.administration + 1, law.most_administration)
            army.commander = replace(army.commander, administration=skill)


def _governed(turn: Turn, army: Army) -> bool:
    city, dawn = turn.world.cities.get(army.tile), (turn.number - 1) * turn.rules.movement.ticks
    return city is not None and city.owner == army.owner and army.task in AT_REST and army.arrived <= dawn
