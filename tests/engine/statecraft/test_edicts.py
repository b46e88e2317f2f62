import pytest
from msgspec.structs import replace

from hegemon_engine.model.armies import Army, March, Regiment, Task
from hegemon_engine.model.base import FREE
from hegemon_engine.model.battle import Battle, CityCaptured
from hegemon_engine.model.cities import CityGrew
from hegemon_engine.model.deals import Deal, DealMade, Grant, Pledge, Propose
from hegemon_engine.model.diplomacy import DeclareWar, Stance, WarResumed
from hegemon_engine.model.edicts import Admit, Admitted, Conclude, Retitle, Shelter, ShelterEnded, TurnedAway
from hegemon_engine.model.game import Entrant, OrderFailed, Setup
from hegemon_engine.model.loyalty import Bribe
from hegemon_engine.model.spies import Spy
from hegemon_engine.model.subjects import Bond, Decree, Freed, Rebel
from hegemon_engine.rules.draft import refusal_of
from hegemon_engine.ruleset.loading import load_ruleset
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.saves.encoding import pack, unpack
from hegemon_engine.saves.games import SavedGame, seeded_game, verify
from hegemon_engine.systems.ending import publish_standings
from hegemon_engine.systems.names import retitled_events
from hegemon_renderer.words.standings import relation_text
from tests.support.scenario import scenario

RED, BLUE = 1, 2
GOLD = Pledge(goods=(("gold", 1000),))
WIDE = """
   a b c d e f g h i j k l m n o p q r s
1  . . . . . . . . . . . . . . f f f f f
2  . R . . . B . . . . . . . . f f f f f
3  . . . . . . . . . . . . . . f f f f f
"""


def neighbours(**terms):
    cities = {"R": "red: city 3000", "B": "blue: city 3000", "C": "blue: city 2000"}
    return scenario("1  R . . A B . . . C", A="red: 900 legion", **cities, **{"turn": 10} | terms)


def roomy(**terms):
    return scenario(WIDE, R="red: city 3000", B="blue: city 3000", **{"turn": 10} | terms)


def test_a_latecomer_gets_the_next_number_its_choices_and_five_sheltered_turns():
    game = roomy(ages=True, fog="dark")
    turn = game.play(Admit("zulus", "forest", "Sea Kings", ticket=7), Admit("zulus", name="sea kings", ticket=8))
    assert [(each.ticket, each.nation, each.until) for each in turn.of(Admitted)] == [(7, 3, 15), (8, 4, 15)]
    first, second = game.world.nations[3], game.world.nations[4]
    assert (first.civilization, first.biome, game.world.standings[3].name) == ("zulus", "forest", "Sea Kings")
    assert "forest" in {
        game.rules.terrain_keys[game.world.land.terrain[t]] for t in game.world.cities[first.capital].land
    }
    assert (second.civilization != "zulus", second.name) == (True, "")
    assert list(game.world.nations) == [1, 2, 3, 4, FREE]
    assert all(3 in challenge.entrants for challenge in game.world.challenges)
    assert [len(game.play().of(ShelterEnded)) for _ in range(6)] == [0, 0, 0, 0, 2, 0]


@pytest.mark.parametrize(("honours", "people", "gold", "troops"), [(-500, 3000, 50, 1200), (5000, 6000, 450, 5600)])
def test_the_grant_follows_the_public_scores_up_to_a_limit(honours, people, gold, troops):
    game = roomy()
    for colour, known in (("red", ("alphabet", "bronze_working")), ("blue", ("bronze_working", "pottery"))):
        game.nation(colour).honours, game.nation(colour).technologies = honours, known
        game.nation(colour).stocks["gold"] = 9_000_000
    game.play(Admit(biome="forest"))
    nation = game.world.nations[3]
    assert nation.technologies == ("bronze_working",)
    assert (game.world.cities[nation.capital].people, nation.stocks["gold"]) == (people, gold * 1000)
    assert sum(army.soldiers for army in nation.armies.values()) == troops


@pytest.mark.parametrize(
    ("teams", "joined"),
    [([("red", "blue"), ("green",)], 2), ([("red", "blue")], 0), ([("red",), ("blue",), ("green",)], 0)],
)
def test_a_latecomer_joins_a_team_only_if_all_play_in_teams_and_one_is_short(teams, joined):
    game = scenario(
        WIDE, R="red: city 3000 + green: 1 warrior", B="blue: city 3000", teams=teams, allied=("red", "green")
    )
    game.play(Admit())
    assert game.world.standings[4].team == joined
    assert any(each.nations == (3, 4) and each.stance is Stance.ALLIANCE for each in game.world.relations) == bool(
        joined
    )


def test_a_latecomer_is_told_why_there_is_no_place():
    epochs = load_ruleset("epochs")
    full = replace(epochs, contest=replace(epochs.contest, nations=(2, 2)))
    for game, why in (
        (neighbours(), "no free land"),
        (roomy(ruleset=full), "already 2 nations"),
        (roomy(ruleset=replace(epochs, latecomers=None)), "takes no new nations"),
        (roomy(last_turn=10), "has ended"),
    ):
        (refusal,) = game.play(Admit(ticket=3)).of(TurnedAway)
        assert (why in refusal.reason, refusal.ticket, len(game.world.standings)) == (True, 3, 2)


def test_a_latecomer_does_not_undo_a_conquest():
    game = scenario(
        WIDE.replace(". B", "A B"), R="red: city 3000", A="red: 900 legion", B="blue: city 1000", at_war=("red", "blue")
    )
    assert game.play(Admit(), red=[March(1, game.at("F2"))]).of(TurnedAway)
    assert game.world.victory.winners == (RED,)


def test_a_shelter_stops_an_attack_already_ordered_and_the_war_goes_on_after_five_turns():
    game = neighbours(at_war=("red", "blue"))
    attack = [March(1, game.at("E1"))]
    turn = game.play(Shelter(BLUE), red=attack)
    assert (turn.battles, game.owner("E1")) == ([], "blue")
    assert "shelter through turn 14" in turn.failures[0]
    assert relation_text(game.view("red"), BLUE) == "cease-fire until turn 14, sheltered through turn 14"
    renewal = Deal(Stance.CEASE_FIRE)
    assert [bool(game.play().of(WarResumed)) for _ in range(4)] == [False, False, False, True]
    assert game.play(red=attack).of(CityCaptured)

    game = neighbours(at_war=("red", "blue"))
    assert game.play(Shelter(BLUE), red=[Propose(BLUE, renewal)], blue=[Propose(RED, renewal)]).of(DealMade)
    assert game.world.relations[0].until == 14, "a new cease-fire does not cut the shelter short"


def test_a_shelter_refuses_harm_both_ways_and_gifts_one_way():
    game = neighbours()
    game.nation("red").technologies = game.nation("blue").technologies = ("writing",)
    game.play(Shelter(BLUE))
    red, blue, theirs, ours = game.view("red"), game.view("blue"), game.at("E1"), game.at("A1")
    gifts = (GOLD, Pledge(gold_each_turn=1000), Pledge(cities=(game.at("I1"),)), Pledge(submits=Bond.TRIBUTE))
    barred = [
        *((red, order) for order in (DeclareWar(BLUE), Bribe(theirs), Spy(Mission.SABOTAGE, theirs))),
        *((blue, order) for order in (DeclareWar(RED), Bribe(ours), Spy(Mission.SABOTAGE, ours))),
        *((red, Propose(BLUE, Deal(take=gift))) for gift in gifts),
        *((blue, Propose(RED, Deal(give=gift))) for gift in gifts),
    ]
    for view, order in barred:
        assert "shelter through turn 14" in refusal_of(view, order).reason, order
    assert not refusal_of(blue, Propose(RED, Deal(Stance.ALLIANCE, Pledge(grants=(Grant.MAPS,)), GOLD)))
    assert not refusal_of(blue, Bribe(theirs))


def test_a_gift_that_was_offered_before_the_shelter_cannot_be_taken():
    game = neighbours()
    game.play(blue=[Propose(RED, Deal(give=GOLD))])
    assert not game.play(Shelter(BLUE), red=[Propose(BLUE, Deal(take=GOLD))]).of(DealMade)
    assert not game.world.proposals


def test_a_sheltered_vassal_takes_no_decree_and_cannot_rebel():
    game = neighbours(subjects={"blue": ("red", "vassalage")}, allied=("red", "green"))
    decree = Decree(BLUE, "goods", good="gold", amount=5000)
    game.play(red=[decree])
    turn = game.play(Shelter(BLUE), blue=[Rebel(RED)])
    assert not [event for event in turn.events if event.kind in ("paid", "rebelled")]
    assert "shelter" in refusal_of(game.view("red"), decree).reason


def test_sheltered_turns_do_not_count_toward_a_rebels_freedom():
    game = neighbours(subjects={"blue": ("red", "tribute")})
    game.play(blue=[Rebel(RED)])
    game.play(Shelter(BLUE))
    assert [game.world.turn for _ in range(10) if game.play().of(Freed)] == [21]


def test_barbarians_turn_back_from_a_sheltered_city():
    for edicts, attacked in (((), True), ((Shelter(BLUE),), False)):
        game = roomy(barbarians=True)
        city = game.at("F2")
        band = Army(1, FREE, game.at("G2"), (Regiment("legion", 500),), Task.MARCH, target=city, route=(city,))
        game.nation("free").armies, game.nation("free").next_army = {1: band}, 2
        turn = game.play(*edicts)
        assert any(event.kind in ("battle", "city_sacked") for event in turn.events) == attacked


def test_a_replaced_name_leaves_the_world_its_memories_and_old_news():
    game = scenario(
        "1  R . . . A B", R="red: city 3000", A="red: 100 legion", B="blue: city 3000 name=Filth", fog="dark"
    )
    game.nation("blue").name = "Scum"
    publish_standings(game.world, game.rules)
    del game.nation("red").armies[1]
    places = CityGrew(game.at("F1"), "Filth", 4), Battle(game.at("F1"), (), 1, "Filth")
    old = (*places, OrderFailed("The Scum hold Filth, not Filthy."))
    assert game.view("red").foreign_cities[game.at("F1")].name == "Filth"
    edicts = Retitle("Scum", "Sea Kings", BLUE), Retitle("Filth", r"Fair\1", city=game.at("F1"))
    turn = game.play(*edicts)
    assert not any(word in repr((game.world, turn.events)) for word in ("Scum", "Filth"))
    *told, failure = retitled_events(old, edicts)
    assert (told[0].name, told[1].city) == (r"Fair\1", r"Fair\1")
    assert failure.reason == r"The Sea Kings hold Fair\1, not Filthy."
    assert not [event for event in game.play(*edicts).events if "retitled" in event.kind]


def test_concluding_awards_the_ages_honours_and_the_best_score_wins():
    game = neighbours(ages=True)
    turn = game.play(Conclude())
    assert (game.world.victory.kind, game.world.victory.winners) == ("score", (BLUE,))
    assert "honoured" in {event.kind for event in turn.events}


def test_a_game_with_edicts_replays_and_not_without_them():
    game = seeded_game(load_ruleset("epochs"), Setup((Entrant(),) * 2, 30), 1)
    for game.edicts in ((Admit(), Shelter(1)), (), (Conclude(),)):
        game.play()
    assert game.turns[1].orders[3], "a rival plays the new nation"
    assert not [event for record in game.turns for event in record.events if isinstance(event, OrderFailed)]
    assert [each.outcome for each in verify(unpack(pack(game), SavedGame))] == ["replayed"] * 3
    game.turns[0] = replace(game.turns[0], edicts=())
    assert [each.outcome for each in verify(game)] == ["broken chain"]
