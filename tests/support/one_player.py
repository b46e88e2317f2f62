"""Games of Conqueror for one player, red."""

from hegemon_engine import Entrant, Refusal, Setup, draft_of, load_ruleset, new_game, resolve, view_for
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.base import FREE
from hegemon_engine.rules.draft import add
from hegemon_engine.systems.ending import publish_standings
from tests.support.scenario import Game, scenario

RULES = load_ruleset("conqueror")
STARTS = [(key, city) for key, drawn in RULES.maps.items() for city in drawn.cities]


def alone(drawing, gold=100_000, food=100_000, last_turn=30, **more):
    """A drawn scenario without blue."""
    game = scenario(drawing, ruleset=RULES, last_turn=last_turn, **more)
    world, blue = game.world, game.id("blue")
    del world.nations[blue]
    world.cities = {tile: city for tile, city in world.cities.items() if city.owner != blue}
    world.land.owner = world.land.owner.replace(bytes([blue]), b"\0")
    publish_standings(world, RULES)
    game.nation("red").stocks = {"gold": gold * UNIT, "food": food * UNIT}
    return game


def begin(drawn="three_cities", city="cairo", secret=b"alea iacta est"):
    return Game(new_game(RULES, Setup((Entrant(city=city),), map=drawn), secret), RULES, {"red": 1, "free": FREE})


def play_out(game, player):
    """The victory, once `player` has turned each turn's view into orders, and every event on the way."""
    world, events = game.world, []
    while not world.victory:
        world, news = resolve(world, {1: player(view_for(world, 1, RULES))}, RULES)
        events += news
    game.world = world
    return world.victory, events


def refusal(game, *orders):
    """Why the last of the orders is refused. The others must be accepted."""
    draft = draft_of(game.view("red"), orders[:-1])
    assert len(draft.orders) == len(orders) - 1
    outcome = add(draft, orders[-1])
    assert isinstance(outcome, Refusal), f"{orders[-1]} was accepted"
    return outcome.reason


def stock(game, resource):
    return game.nation("red").stocks[resource] / UNIT


def sizes(game, colour):
    return [regiment.soldiers for army in game.nation(colour).armies.values() for regiment in army.regiments]
