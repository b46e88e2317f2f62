"""What the tests of the council's war pages share."""

from hegemon_engine.core.numbers import UNIT
from tests.support.council import seat
from tests.support.scenario import scenario

BORDER = """
   a b c d e f g h
1  . . . . . . . .
2  . R . . A . C .
3  . . . . . . . .
"""


def border(ours="600 legion", theirs="200 phalanx fortified", home="", ruleset="epochs", **more):
    """An army two tiles from a walled enemy city. `home` is added to red's city."""
    markers = {"R": f"red: city 5000{home}", "A": f"red: {ours}", "C": f"blue: city 2000 city_walls + {theirs}"}
    return scenario(BORDER, ruleset=ruleset, **{"at_war": ("red", "blue")} | markers | more)


def enriched(game, *technologies, gold=1000):
    nation = game.nation("red")
    nation.stocks = dict.fromkeys(nation.stocks, 1000 * UNIT) | {"gold": gold * UNIT}
    nation.technologies += technologies
    return game


async def begin(host, player, game, command="army show", **options):
    """Seats the player, shows them the turn, and answers with the command: by default, the page of army 1."""
    await seat(host, game, player)
    await player.command("play")
    return await player.command(command, **options or ({"army": "1"} if command == "army show" else {}))


async def end_turn(player):
    return await player.press(await player.command("play"), "End turn")


def about(reply, label):
    """The description of a menu's option."""
    return next(each.get("description") for each in reply.menu(holding=label)["options"] if label in each["label"])


async def suggested(player, command, **options):
    return list((await player.autocomplete(command, **options)).values())


def meeting():
    pieces = {"A": "red: 300 cavalry, 100 archer", "B": "free: city 2000 + 250 archer, 300 pikemen"}
    war = {"ruleset": "realms", "at_war": ("red", "blue"), "turn": 10}
    return scenario("1 R . . A B . . C", R="red: city 4000", C="blue: city 4000", **pieces, **war)


async def at_the_volley(host, player):
    """A battle in rounds that waits for its first choice."""
    await player.choose(await player.choose(await begin(host, player, meeting()), "Battle plan"), "by hand")
    await player.command("army march", army="1", to="E1")
    return await end_turn(player)
