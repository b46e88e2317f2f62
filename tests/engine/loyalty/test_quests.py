"""What free cities ask for, and the services that cities notice."""

import pytest
from msgspec.structs import replace

from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.armies import March
from hegemon_engine.model.battle import BountyPaid
from hegemon_engine.model.loyalty import Aid, QuestEnded, QuestOffered, ServiceNoticed
from hegemon_engine.rules.draft import draft_of, refusal_of
from tests.support.allegiance import EPOCHS, LAW, drawn, foretold

QUESTS, CITY = EPOCHS.quests, 6


def land(secret=b"", standing="", **options):
    """A free city at G1, with a red army and a blue one two tiles from it."""
    armies = {"A": "red: 400 warrior", "D": "blue: 400 warrior"}
    cities = {"R": "red: city 3000", "C": f"free: city 3000 {standing} + 500 warrior", "B": "blue: city 3000"}
    options = {"quests": True, "barbarians": True, "turn": 3} | options
    return drawn("1 R . . . A . C . D . . . B", **armies, **cities, secret=secret, **options)


def asking(game, chance):
    game.rules = replace(game.rules, quests=replace(game.rules.quests, chance=chance))
    return game


def asked(task, **options):
    """A game in which the city has just asked for this, and will ask nothing more."""
    for seed in range(30):
        (offer,) = (game := asking(land(bytes([seed]), **options), 100)).play().of(QuestOffered)
        if offer.quest.task == task:
            assert (offer.to, game.view("red").quests) == ((1, 2), {CITY: offer.quest})
            return asking(game, 0), offer.quest
    raise AssertionError(f"no city ever asks for {task}")


@pytest.mark.parametrize("ruleset", ["epochs", "realms"])
def test_goods_are_paid_for_and_bring_loyalty_and_reputation(ruleset):
    rules = {"ruleset": ruleset, "quests": True, "barbarians": True, "turn": 3}
    games = (
        drawn("1 R . . . . . C", R="red: city 3000", C="free: city 3000", secret=bytes([n]), **rules) for n in range(30)
    )
    game = next(each for each in games if asking(each, 100).play() and each.world.quests[CITY].task == "goods")
    quest = asking(game, 0).world.quests[CITY]
    view = draft_of(game.view("red"), [Aid(CITY)]).view
    assert game.nation("red").stocks[quest.good] - view.nation.stocks[quest.good] == quest.amount * UNIT
    assert "already" in refusal_of(view, Aid(CITY)).reason
    (ended,) = foretold(game, "G1", [Aid(CITY)]).of(QuestEnded)
    assert (ended.heroes, ended.loyalty, game.world.quests) == ((1,), QUESTS.reward, {})
    assert game.nation("red").repute == game.rules.reputation.deeds.quest


def test_those_who_answer_together_share_the_reward():
    game, _ = asked("goods")
    game.play(red=[Aid(CITY)], blue=[Aid(CITY)])
    assert game.loyalty("red", "G1") == game.loyalty("blue", "G1") == QUESTS.reward // 2 - LAW.resistance


def test_soldiers_sent_to_a_citys_land_guard_it():
    game, _ = asked("guard")
    assert not game.play().of(QuestEnded)
    assert [each.heroes for each in foretold(game, "G1", [March(1, game.at("F1"))]).of(QuestEnded)] == [(1,)]


def test_marauders_prey_on_a_city_until_they_are_beaten_and_scatter():
    game, quest = asked("marauders")
    game.play()
    assert game.city("G1").people == 3000 - 3000 * QUESTS.raiding // 100
    hero = "red" if quest.lair < CITY else "blue"
    turn = game.play(**{hero: [March(1, quest.lair)]})
    assert [each.heroes for each in turn.of(QuestEnded)] == [(game.id(hero),)]
    assert (len(turn.of(BountyPaid)), turn.of(ServiceNoticed)) == (1, [])
    assert game.nation(hero).loyalty[CITY] >= QUESTS.reward - LAW.resistance
    assert [army.tile for army in game.nation("free").armies.values()] == [CITY]


def test_marauders_whom_nobody_fights_march_on_a_nation_when_the_quest_lapses():
    game, quest = asked("marauders")
    game.rules = replace(game.rules, barbarians=replace(game.rules.barbarians, chance=0))
    game.nation("red").armies, game.nation("blue").armies = {}, {}
    ends = [game.play().of(QuestEnded) for _ in range(QUESTS.turns)]
    assert ([len(each) for each in ends], ends[-1][0].heroes) == ([0] * (QUESTS.turns - 1) + [1], ())
    assert [army.target for army in game.nation("free").armies.values() if army.tile == quest.lair] in ([0], [12])


def test_a_quest_ends_when_its_city_goes_over():
    game, _ = asked("goods", standing="red=90")
    assert (len(game.play().of(QuestEnded)), game.owner("G1"), game.view("red").quests) == (1, "red", {})


def test_a_city_asks_nobody_who_has_not_found_it_and_nobody_too_far():
    unseen = drawn("1 R . . . . . . . C", R="red: city 3000", C="free: city 3000", fog="rumour", quests=True)
    far = drawn("1 R " + ". " * LAW.reach + "C", R="red: city 3000", C="free: city 3000", quests=True)
    for game in (unseen, far):
        assert not [each for each in asking(game, 100).play().of(QuestOffered) if game.id("red") in each.to]


@pytest.mark.parametrize(("gap", "noticed"), [(LAW.service_reach, True), (LAW.service_reach + 1, False)])
def test_a_city_notices_who_beats_barbarians_nearby(gap, noticed):
    row = "1 A M " + ". " * (gap - 1) + "C"
    game = drawn(row, A="red: 300 legion", M="free: 100 warrior", C="free: city 2000", barbarians=True)
    assert bool(game.play(red=[March(1, 1)]).of(ServiceNoticed)) == noticed
    assert game.nation("red").loyalty.get(1 + gap) == (LAW.service - LAW.resistance if noticed else None)


def test_storming_a_free_city_is_no_service_to_its_neighbour():
    game = drawn("1 A M . . C", A="red: 300 legion", M="free: city 1000 + 50 warrior", C="free: city 2000")
    turn = game.play(red=[March(1, 1)])
    assert (len(turn.battles), turn.of(ServiceNoticed)) == (1, [])
