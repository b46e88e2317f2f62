"""Random webs of deals among four nations, over two turns so that some offers are standing ones."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from hegemon_engine.core.dice import Dice
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.deals import (
    Deal,
    DealMade,
    Decline,
    Grant,
    Paid,
    Pledge,
    Propose,
)
from hegemon_engine.model.diplomacy import (
    DeclareWar,
    Stance,
)
from hegemon_engine.model.game import OrderFailed
from hegemon_engine.model.research import Discovered
from hegemon_engine.model.subjects import Bond, Subjugated
from hegemon_engine.rules.draft import refusal_of
from hegemon_engine.rules.mail import agreed_deals
from hegemon_engine.systems.context import Turn
from hegemon_engine.systems.diplomacy import settle_affairs
from hegemon_engine.systems.orders import carry_out_orders
from tests.support.peace import teach
from tests.support.scenario import COLOURS
from tests.support.statecraft import (
    still,
    tower,
)

SEEDS = range(25)
SECRETS = dict(zip(COLOURS, ("alphabet", "pottery", "wheel", "masonry"), strict=True))
TOWNS = dict(zip(COLOURS, ("A6", "F6", "K6", "P6"), strict=True))
PAIRS = [(a, b) for a in COLOURS for b in COLOURS if a < b]


def table(seed, order=COLOURS):
    draw, blank = random.Random(seed), " ".join("." * 16)
    rows = ["A . . . . B . . . . C . . . . D", *[blank] * 4, "A . . . . B . . . . C . . . . D"]
    game = still(
        "\n".join(f"{number} {row}" for number, row in enumerate(rows, start=1)),
        order=order,
        at_war=[pair for pair in PAIRS if draw.random() < 0.15],
        **{letter: f"{colour}: city 3000" for letter, colour in zip("ABCD", COLOURS, strict=True)},
    )
    for colour in COLOURS:
        teach(game, colour, SECRETS[colour])
    return tower(game, "green")


def pledge(game, draw, colour):
    return Pledge(
        goods=tuple((good, draw.randint(1, 70 * UNIT)) for good in draw.sample(game.rules.stocks, draw.randrange(3))),
        gold_each_turn=draw.choice((0, 0, 45 * UNIT)),
        technologies=(SECRETS[colour],) * (draw.random() < 0.2),
        cities=(game.at(TOWNS[colour]),) * (draw.random() < 0.2),
        grants=(Grant.PASSAGE,) * (draw.random() < 0.3),
    )


def sheets_for(game, seed):
    """Orders that depend on no nation's number, and that the council would take."""
    draw, sheets = random.Random(f"{seed} {game.world.turn}"), {game.id(colour): [] for colour in COLOURS}
    standing = {(offer.sender, offer.receiver): offer.deal for offer in game.world.proposals}
    for a, b in PAIRS:
        one, other = game.id(a), game.id(b)
        treaty = Stance.PEACE if game.stance(a, b) is Stance.WAR else draw.choice((None, None, Stance.ALLIANCE))
        deal = Deal(treaty, pledge(game, draw, a), pledge(game, draw, b))
        if b == "green" and draw.random() < 0.3:
            deal = Deal(None, replace(deal.give, submits=Bond.TRIBUTE), deal.take)
        offers = [Propose(other, deal)] * 5 + [None, None, Decline(other), DeclareWar(other)]
        answers = [Propose(one, standing.get((one, other), deal).mirrored())] * 6 + [None, None, Decline(one)]
        for colour, order in (
            (a, draw.choice(offers) if (one, other) not in standing else None),
            (b, draw.choice(answers)),
        ):
            if order and not refusal_of(game.view(colour), order):
                sheets[game.id(colour)].append(order)
    return sheets


def play(game, sheets):
    return game.play(**{game.colour(number): sheet for number, sheet in sheets.items()})


def holdings(game):
    """By colour, all that a deal can change."""
    facts = {}
    for colour in COLOURS:
        nation = game.nation(colour)
        facts[colour] = (
            nation.stocks,
            nation.technologies,
            nation.science,
            nation.repute,
            list(game.world.cities_of(nation.id)),
            nation.subjection and game.colour(nation.subjection.overlord),
            [game.stance(colour, other) for other in COLOURS],
            {
                (game.colour(pact.receiver), pact.grant, pact.gold)
                for pact in game.world.pacts
                if pact.giver == nation.id
            },
            {(game.colour(each.receiver), each.deal) for each in game.world.proposals if each.sender == nation.id},
        )
    return facts


def struck(game, sheets):
    """The stocks after the first phases of a turn, in which nothing is grown or eaten."""
    turn = Turn(game.world.copy(), game.world, game.rules, Dice(game.world.secret, game.world.turn), dict(sheets))
    settle_affairs(turn)
    carry_out_orders(turn)
    return stocks_of(turn.world)


def stocks_of(world):
    return Counter({(nation.id, good): amount for nation in world.players() for good, amount in nation.stocks.items()})


@pytest.mark.parametrize("seed", SEEDS)
def test_no_deal_creates_or_loses_goods_and_none_is_half_done(seed):
    game = table(seed)
    for _ in range(2):
        sheets, before = sheets_for(game, seed), game.world
        agreed = {
            (number, other) for number in sheets for other in agreed_deals(game.view(game.colour(number)), sheets)
        }
        stocks, expected = struck(game, sheets), stocks_of(before)
        turn, world = play(game, sheets), game.world

        made = {(each.nation, each.other): each.deal for each in turn.of(DealMade)}
        moved = [(*pair, deal.give.goods) for pair, deal in made.items()]
        for giver, receiver, parcel in moved + [(each.payer, each.receiver, each.goods) for each in turn.of(Paid)]:
            for good, amount in parcel:
                expected[giver, good] -= amount
                expected[receiver, good] += amount
        assert dict(stocks) == dict(expected)
        assert min(stocks.values()) >= 0

        assert made.keys() <= agreed
        for giver, receiver in agreed - made.keys():
            assert any(
                each.to == (giver,) and world.standings[receiver].name in each.reason for each in turn.of(OrderFailed)
            )
        for (giver, receiver), deal in made.items():
            assert made[receiver, giver] == deal.mirrored()
            assert not deal.treaty or game.stance(game.colour(giver), game.colour(receiver)) is deal.treaty
        sides = [(giver, receiver, deal.give) for (giver, receiver), deal in made.items()]
        ceded = {tile: city.owner for tile, city in world.cities.items() if city.owner != before.cities[tile].owner}
        assert ceded == {tile: to for _, to, side in sides for tile in side.cities}
        learnt = {(each.to[0], each.technology) for each in turn.of(Discovered)}
        assert learnt == {(to, key) for _, to, side in sides for key in side.technologies}
        assert {(each.nation, each.overlord) for each in turn.of(Subjugated)} == {
            (a, b) for a, b, side in sides if side.submits
        }
        promised = {(a, b, grant, 0) for a, b, side in sides for grant in side.grants}
        promised |= {(a, b, None, side.gold_each_turn) for a, b, side in sides if side.gold_each_turn}
        assert {(p.giver, p.receiver, p.grant, p.gold) for p in world.pacts if p not in before.pacts} == promised


@pytest.mark.parametrize("seed", SEEDS)
def test_neither_the_order_of_submission_nor_nations_numbers_matter(seed):
    draw = random.Random(seed)
    game, twin = table(seed), table(seed, order=draw.sample(COLOURS, 4))
    for _ in range(2):
        shuffled = {number: draw.sample(sheet, len(sheet)) for number, sheet in sheets_for(twin, seed).items()}
        play(game, sheets_for(game, seed))
        play(twin, dict(draw.sample(list(shuffled.items()), 4)))

        assert holdings(game) == holdings(twin)
