"""Cities run by hand, so that a test of one rule owes nothing to a governor's judgement."""

from functools import cache

from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.cities import Accounts, Post
from hegemon_engine.model.nations import Rates
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.research import path_to
from hegemon_engine.rules.warnings import alerts
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.ledger import unexplained
from tests.support.scenario import Game, scenario

EPOCHS, REALMS = load_ruleset("epochs"), load_ruleset("realms")
PLENTY = 10_000
ALL_TAX, ALL_SCIENCE, ALL_LUXURY = Rates(100, 0, 0), Rates(0, 100, 0), Rates(0, 0, 100)


@cache
def without(rules, *sections):
    """The ruleset with some systems off. Barbarians always are."""
    return replace(rules, barbarians=None, **dict.fromkeys(sections))


CALM = without(EPOCHS, "mood", "health", "pollution", "infrastructure")
"""Epochs with nothing to come between a city's land and its output."""
CALM_REALMS = without(REALMS, "health", "infrastructure")


class AuditedGame(Game):
    def play(self, **sheets):
        before, turn = self.world, super().play(**sheets)
        orders = {self.id(colour): sheet for colour, sheet in sheets.items()}
        errors = unexplained(self.rules, before, orders, turn.world, turn.events)
        assert not errors, errors
        return turn


def by_hand(drawing, *, ruleset=CALM, pace=1, **options):
    """A scenario at pace 1 with full stores, in which no policy acts and nobody has a job. Its books must balance."""
    drawn = scenario(drawing, ruleset=ruleset, pace=pace, **options)
    game = AuditedGame(drawn.world, drawn.rules, drawn.ids)
    for nation in game.world.players():
        nation.policies = replace(nation.policies, building="off", steward="off", toolmaking="off", revolts="nothing")
        nation.stocks = dict.fromkeys(game.rules.stocks, PLENTY * UNIT)
    for city in game.world.cities.values():
        employ(game, city)
    return game


def town(marker="4000", ground=".", *, jobs=None, **options):
    """Red's one city, at C3 amid one kind of ground. `marker` is what follows "city" in a scenario's."""
    rows = [[ground] * 5 for _ in range(5)]
    rows[2][2] = "R"
    drawing = "\n".join(f"{number} {' '.join(row)}" for number, row in enumerate(rows, start=1))
    game = by_hand(drawing, R=f"red: city {marker}", **options)
    employ(game, game.city("C3"), **(jobs or {}))
    return game


def employ(game, city, **jobs):
    """These people work, and nobody else."""
    city.posts = tuple(Post(key, jobs.get(key, 0)) for key in game.rules.jobs)


def teach(game, colour, *goals):
    """The nation knows these technologies and all that they require."""
    nation = game.nation(colour)
    for goal in goals:
        nation.technologies += tuple(path_to(game.rules, nation, goal))


def stock(game, colour="red", **amounts):
    game.nation(colour).stocks |= {key: milli(amount) for key, amount in amounts.items()}


def told(turn, kind, nation=1):
    """The events of a kind that were addressed to a nation, by default red."""
    return [event for event in turn.of(kind) if nation in event.to]


def accounts(turn, nation=1):
    (event,) = told(turn, Accounts, nation)
    return event


def outlook(game, label="C3"):
    city = game.city(label)
    return forecast(game.view(game.colour(city.owner))).cities[city.tile]


def troubles(game, colour="red"):
    view = game.view(colour)
    return [alert.trouble for alert in alerts(view, forecast(view))]


def amount_of(source, stat, of=""):
    """A figure that the ruleset is free to tune, in thousandths."""
    return sum(milli(effect.amount) for effect in source.effects if (effect.stat, effect.of) == (stat, of))
