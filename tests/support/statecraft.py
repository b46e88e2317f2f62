"""Four neighbours with nothing to do but deal with each other."""

from functools import cache

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.deals import Deal, Pledge, Propose
from hegemon_engine.model.diplomacy import ReputationChanged
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.warnings import alerts
from hegemon_engine.systems.ending import publish_standings
from tests.support.peace import CALM, employ
from tests.support.scenario import scenario

RED, BLUE, GREEN, YELLOW = 1, 2, 3, 4
BOTH = ("red", "blue")
STILL = replace(CALM, chance=None, quests=None, ages=None)


@cache
def with_ages(*ambitions):
    """Only these ambitions can be set."""
    return replace(STILL, ages=CALM.ages, ambitions={key: CALM.ambitions[key] for key in ambitions})


def still(drawing, **options):
    """Turn 10 of a game in which nobody works, and each nation holds 100 of each good."""
    game = scenario(drawing, **{"ruleset": STILL, "turn": 10, "pace": 0.001} | options)
    for nation in game.world.players():
        nation.policies = replace(nation.policies, building="off", steward="off", toolmaking="off")
        nation.stocks = dict.fromkeys(game.rules.stocks, 100 * UNIT)
    for city in game.world.cities.values():
        employ(game, city)
    return game


def powers(**options):
    """Capitals at A1, K1, P1 and U1, and red's second city at F1."""
    cities = {"R": "red", "S": "red", "B": "blue", "G": "green", "Y": "yellow"}
    markers = {letter: f"{colour}: city 3000" for letter, colour in cities.items()}
    return still("1 R . . . . S . . . . B . . . . G . . . . Y", **markers | options)


def tower(game, colour):
    """Raise a nation's score far above the others'."""
    game.nation(colour).honours += 500
    publish_standings(game.world, game.rules)
    return game


def goods(**amounts):
    return Pledge(tuple((good, amount * UNIT) for good, amount in amounts.items()))


def held(game, colour, good="gold"):
    return round(game.nation(colour).stocks[good] / UNIT)


def agree(game, treaty=None, give=Pledge(), take=Pledge(), **more):  # noqa: B008
    """Red and blue both propose a deal, as red sees it, and the turn is played."""
    deal = Deal(treaty, give, take)
    sheets = {"red": [Propose(BLUE, deal)], "blue": [Propose(RED, deal.mirrored())]}
    return game.play(**{colour: sheets.get(colour, []) + more.get(colour, []) for colour in sheets | more})


def previewed(game, colour, order, *earlier):
    outcome = check(draft_of(game.view(colour), earlier), order)
    assert not isinstance(outcome, Refusal), outcome
    return outcome[0]


def refused(game, colour, order, *earlier):
    """The reason, or nothing if the order is accepted."""
    outcome = check(draft_of(game.view(colour), earlier), order)
    return outcome.reason if isinstance(outcome, Refusal) else ""


def warned(game, colour, trouble):
    view = draft_of(game.view(colour)).view
    return [alert for alert in alerts(view, forecast(view)) if alert.trouble is trouble]


def deeds(turn):
    return [(each.nation, each.deed) for each in turn.of(ReputationChanged)]
