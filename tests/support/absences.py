"""Generated games that a player walks away from, or makes choices in."""

from collections import Counter
from functools import cache

from hegemon_engine.ai.caretaker import StandIn
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import Entrant, Setup, Skill
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.saves.games import seeded_game
from hegemon_engine.saves.record import play_turn

AWAY = 5


@cache
def stages(ruleset, seed, turns, nations=3):
    """The rules, and the world as rivals have left it at each of these turns. Tests share them."""
    game, worlds = seeded_game(load_ruleset(ruleset), Setup((Entrant(),) * nations), seed), []
    while game.world.turn < max(turns) and not game.world.victory:
        game.play()
        worlds += [game.world] * (game.world.turn in turns and not game.world.victory)
    return game.rules, worlds


def holdings(world, nation):
    return {tile for tile, city in world.cities.items() if city.owner == nation}


def at_peace(world, nation):
    return not any(nation in each.nations and each.stance is Stance.WAR for each in world.relations)


def leave(rules, world, absent):
    """Five turns in which the caretaker has these nations, and rivals the rest.

    Gives a tally, and a line for each city lost. A nation counts for as long as it stays at peace.
    """
    players = dict.fromkeys(world.standings, Skill.NORMAL) | dict.fromkeys(absent, StandIn())
    watched = [nation for nation in absent if holdings(world, nation) and at_peace(world, nation)]
    tally, losses = Counter(), []
    for _ in range(AWAY):
        if world.victory:
            return tally, losses
        before, (world, record) = world, play_turn(world, rules, {}, players, "")
        watched = [nation for nation in watched if at_peace(world, nation)]
        for nation in watched:
            tally["orders"] += len(record.orders.get(nation, ()))
            for tile in sorted(holdings(before, nation) - holdings(world, nation)):
                city = before.cities[tile]
                how = {each.kind for each in record.events if tile in (getattr(each, name, None) for name in _PLACES)}
                losses.append(f"turn {before.turn}: nation {nation} lost {city.name} ({', '.join(sorted(how))})")
    tally.update(absences=len(watched), cities=sum(len(holdings(world, nation)) for nation in watched))
    return tally, losses


_PLACES = ("city", "tile")
