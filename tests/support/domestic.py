"""Drawn games for the tests of the council's domestic pages."""

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.base import NOBODY
from hegemon_engine.model.cities import LONGEST_NAME
from hegemon_engine.model.production import LONGEST_QUEUE
from hegemon_engine.rules.production import options
from tests.support.council import seat
from tests.support.scenario import scenario

VALE = """
   a b c d e f g h i
1  . f h . . . f h .
2   . R , ^ . . S , .
3  f . . h . f . . ~
"""


def two_cities(capital="city 3000", *, knows=(), gold=50, **options):
    """Rome at B2 and Antium at G2."""
    game = scenario(VALE, R=f"red: {capital}", S="red: city 2000", **options)
    game.city("B2").name, game.city("G2").name = "Rome", "Antium"
    game.nation("red").technologies = tuple(knows)
    game.nation("red").stocks["gold"] = gold * UNIT
    return game


def empire(ruleset):
    """40 large cities with the longest names, made of markup, half of all buildings and full queues. One revolts."""
    rows = [" ".join("R f h" if row % 3 == 1 else ". , f" for _ in range(8)) for row in range(15)]
    drawing = "\n".join(f"{number} {row}" for number, row in enumerate(rows, start=1))
    game = scenario(drawing, ruleset=ruleset, R="red: city 9000", turn=30)
    nation, rules = game.nation("red"), game.rules
    nation.technologies = tuple(key for key, each in rules.technologies.items() if each.era != "modern")
    cities = list(game.world.cities_of(nation.id).values())
    for number, city in enumerate(cities):
        city.name = f"C{number}x".ljust(LONGEST_NAME, "*")
        city.buildings = tuple(key for key, each in rules.buildings.items() if not each.capital)[::2]
    view = game.view("red")
    for city in cities:
        city.queue = tuple(key for key in options(view, city) if key not in rules.wonders)[1 - LONGEST_QUEUE :]
    cities[0].revolt, cities[0].health = 1, 10
    return game


async def open_with(host, game, player, command, /, **options):
    """Starts a solo game and opens one of its pages."""
    await seat(host, game, player)
    await player.command("play")
    return await player.command(command, **options)


async def at_the_gates(host, player):
    """A Conqueror battle that waits for its first strike."""
    game = scenario(
        "1  R . A C",
        ruleset="conqueror",
        R="red: city 6000",
        A="red: 70 archer_3, 70 archer_3, 60 cavalry_3",
        C="free: city 6000 + 50 infantry_1, 60 archer_1",
    )
    world, blue = game.world, game.nation("blue").id
    del world.cities[world.nations.pop(blue).capital], world.standings[blue]
    world.land.owner = world.land.owner.replace(bytes([blue]), bytes([NOBODY]))
    world.relations = ()
    await open_with(host, game, player, "army march", army="1", to="D1")
    council = await player.press(await player.command("play"), "Command battles by hand")
    return await player.press(council, "End turn")
