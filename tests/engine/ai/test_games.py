"""Whole seeded games, played by rivals or left to the governors."""

from collections import Counter
from functools import cache
from operator import attrgetter

import pytest
from msgspec.structs import replace

from hegemon_engine.ai.planner import advise, plan
from hegemon_engine.model.diplomacy import DeclareWar
from hegemon_engine.model.game import Entrant, Setup, Skill
from hegemon_engine.rules.draft import draft_of, replay
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.saves.games import seeded_game
from hegemon_engine.systems.fog import view_for
from hegemon_engine.turn import resolve
from hegemon_engine.worldgen.game import new_game
from tests.support.scenario import check_invariants

RULESETS = ("epochs", "realms")
LEADERS = {
    "epochs": ("aztecs", "babylonians", "romans", "zulus"),
    "realms": ("cindervale", "elderwood", "dunmorrow", "aldermark"),
}
NATION_FIELDS = [
    "owner",
    "nation",
    "enemy",
    "sender",
    "receiver",
    "giver",
    "caller",
    "ally",
    "aggressor",
    "overlord",
    "patron",
    "leaning",
]
SKILLS = dict(enumerate((Skill.HARD, Skill.EASY, Skill.NORMAL, Skill.NORMAL), start=1))


@cache
def rivals_game(name):
    """The rules, the world before each turn and after the last, and the count of each kind of event."""
    rules = load_ruleset(name)
    worlds = [new_game(rules, Setup(tuple(map(Entrant, LEADERS[name]))), b"rivals")]
    events, given, refused = [], 0, []
    while not (world := worlds[-1]).victory:
        views = {number: view_for(world, number, rules) for number in SKILLS}
        orders = {number: plan(view, SKILLS[number]) for number, view in views.items()}
        given += sum(map(len, orders.values()))
        refused += [each for number, view in views.items() for each in replay(view, orders[number])[1]]
        after, happened = resolve(world, orders, rules)
        check_invariants(after, rules)
        worlds.append(after)
        events += happened
    assert given > 200
    assert refused == []
    return rules, worlds, Counter(event.kind for event in events)


def test_the_leader_of_an_epochs_game_reaches_the_modern_era():
    """Among equals, since a hard rival may conquer easier ones before then."""
    game = seeded_game(load_ruleset("epochs"), Setup((Entrant(),) * 4), 1)
    while not game.world.victory:
        game.play()
    assert max(game.world.standings.values(), key=lambda standing: standing.score).era == "modern"


@pytest.mark.parametrize("name", RULESETS)
def test_rivals_expand_go_to_war_and_take_cities(name):
    _, _, events = rivals_game(name)
    assert events["city_founded"] >= 3 * len(SKILLS)
    assert events["war_declared"]
    assert events["city_captured"]


@pytest.mark.parametrize("name", RULESETS)
def test_rivals_deal_and_win_free_cities_over(name):
    _, _, events = rivals_game(name)
    assert events["deal_made"]
    assert events["city_went_over"]


@pytest.mark.parametrize("name", RULESETS)
def test_a_hard_rival_outscores_an_easy_one(name):
    """Alone with it, because among four the score turns on whom the others attack."""
    rules = load_ruleset(name)
    world = new_game(rules, Setup(tuple(map(Entrant, LEADERS[name][:2])), last_turn=30), b"rivals")
    while not world.victory:
        world, _ = resolve(world, {each: plan(view_for(world, each, rules), SKILLS[each]) for each in (1, 2)}, rules)
    assert world.standings[1].score > world.standings[2].score


@pytest.mark.parametrize("name", RULESETS)
def test_advice_can_be_taken_whole_or_an_item_at_a_time(name):
    rules, worlds, _ = rivals_game(name)
    items = 0
    for world in worlds[:-1:3]:
        for number in SKILLS:
            view = view_for(world, number, rules)
            advice = advise(draft_of(view))
            items += len(advice)
            assert [item.urgency for item in advice] == sorted((item.urgency for item in advice), reverse=True)
            assert replay(view, [order for item in advice for order in item.orders])[1] == []
            for item in advice:
                assert item.orders
                assert item.reason.endswith(".")
                assert item.follows or replay(view, item.orders)[1] == []
                assert view.summonses or not any(isinstance(order, DeclareWar) for order in item.orders)
    assert items > 20


@pytest.mark.parametrize("name", RULESETS)
def test_a_seats_number_changes_nothing_that_it_plans(name):
    rules, worlds, _ = rivals_game(name)
    seats = {number: len(SKILLS) + 1 - number for number in SKILLS}
    for world in worlds[:-1:3]:
        for number, skill in SKILLS.items():
            view = view_for(world, number, rules)
            expected = tuple(renumbered(order, seats) for order in plan(view, skill))
            assert plan(reseated(view, seats), skill) == expected


def renumbered(thing, seats):
    """A record, with another number in each field that names a nation."""
    fields = {key: seats.get(value, value) for key in NATION_FIELDS if (value := getattr(thing, key, None))}
    if getattr(thing, "subjection", None):
        fields["subjection"] = renumbered(thing.subjection, seats)
    if getattr(thing, "decree", None):
        fields["decree"] = renumbered(thing.decree, seats)
    if getattr(thing, "families", None):
        fields["families"] = tuple(renumbered(family, seats) for family in thing.families)
    for key in {"nations", "entrants", "leaders"}.intersection(thing.__struct_fields__):
        fields[key] = tuple(sorted(seats[number] for number in getattr(thing, key)))
    return replace(thing, **fields)


def reseated(view, seats):
    def moved(things):
        return {key: renumbered(thing, seats) for key, thing in things.items()}

    def listed(things, *order):
        return tuple(sorted((renumbered(thing, seats) for thing in things), key=attrgetter(*order)))

    def by_seat(things):
        return dict(sorted((seats.get(number, number), thing) for number, thing in things.items()))

    nation = renumbered(view.nation, seats)
    return replace(
        view,
        nation=replace(nation, id=seats[nation.id], armies=moved(view.armies), captives=by_seat(nation.captives)),
        cities=moved(view.cities),
        land=replace(view.land, owner=view.land.owner.translate(bytes(seats.get(n, n) for n in range(256)))),
        foreign_cities=moved(view.foreign_cities),
        foreign_armies=listed(view.foreign_armies, "tile", "owner"),
        standings=by_seat(moved(view.standings)),
        relations=listed(view.relations, "nations"),
        proposals=listed(view.proposals, "sender", "receiver"),
        pacts=listed(view.pacts, "giver", "receiver"),
        summonses=listed(view.summonses, "caller", "ally", "enemy"),
        dossiers=by_seat(view.dossiers),
        held=by_seat(view.held),
        challenges=tuple(renumbered(each, seats) for each in view.challenges),
        wonders={key: seats.get(owner, owner) for key, owner in view.wonders.items()},
    )


@cache
def unattended_game(name):
    """One nation in each biome, and no orders at all. Gives the world after turn 50, and every event."""
    rules = load_ruleset(name)
    world = new_game(rules, Setup(tuple(Entrant(biome=biome) for biome in rules.biomes)), b"one")
    events = []
    while not world.victory:
        world, happened = resolve(world, {}, rules)
        events += happened
        if world.turn == 51:
            late = world
    return late, events


@pytest.mark.parametrize("name", RULESETS)
def test_nations_left_to_their_governors_never_starve_or_revolt(name):
    _, events = unattended_game(name)
    assert [each for each in events if each.kind == "revolted" or getattr(each, "cause", "") == "hunger"] == []


def test_a_realms_capital_has_most_upgrades_by_turn_50():
    """Under rivals, who here start no war so that the game lasts, and under governors alone."""
    rules = load_ruleset("realms")
    world = new_game(rules, Setup(tuple(map(Entrant, LEADERS["realms"]))), b"rivals")
    while world.turn <= 50:
        orders = {each: plan(view_for(world, each, rules), skill, faithful=True) for each, skill in SKILLS.items()}
        world, _ = resolve(world, orders, rules)
    for late in (world, unattended_game("realms")[0]):
        for nation in late.players():
            assert 2 * len(late.cities[nation.capital].buildings) > len(rules.buildings)
