"""The advice is complete when it is first shown, and comes up no oftener than it must."""

from msgspec.structs import replace

from hegemon_engine.ai.advice import Advice, Topic, all_accepted, bundle
from hegemon_engine.ai.planner import advise
from hegemon_engine.model.commanders import Appoint
from hegemon_engine.model.deals import Propose
from hegemon_engine.model.loyalty import Bribe, Propaganda
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.recruiting import Commission
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.rules.draft import draft_of
from tests.support.one_player import begin
from tests.support.planning import advised, planned
from tests.support.scenario import scenario

GUARDED = "red: city 4000 + 200 phalanx fortified"


def advice_in(game, chosen=()):
    return advise(draft_of(game.view("red"), chosen))


def test_an_attack_that_new_recruits_make_possible_is_shown_with_them():
    game = begin()
    while Besiege not in map(type, all_accepted(advice := advice_in(game))):
        assert not advice_in(game, all_accepted(advice))
        game.play(red=all_accepted(advice))
    *first, sequel = advice
    assert Commission in map(type, all_accepted(first))
    assert (sequel.title, sequel.follows) == ("Then: Besiege Rome", True)
    assert not advice_in(game, all_accepted(advice))


def test_a_cease_fire_with_two_enemies_is_one_matter():
    pieces = {"R": GUARDED, "B": "blue: city 4000", "G": "green: city 4000", "b": "blue: 2000 legion"}
    game = scenario(
        "1  B . . b R g . . G", g="green: 2000 legion", at_war=[("red", "blue"), ("red", "green")], turn=20, **pieces
    )
    for enemy in ("blue", "green"):
        game.world.standings[game.id(enemy)] = replace(game.world.standings[game.id(enemy)], score=500)
    [peace] = [each for each in advice_in(game) if any(isinstance(order, Propose) for order in each.orders)]
    assert (peace.title, peace.urgency) == ("2 nations could be asked for peace", Topic.PEACE.urgency)
    assert not peace.is_one_tap


def test_a_player_is_asked_for_all_commanders_at_once_and_a_rival_appoints_one():
    game = scenario("1  R . . R . . R . . R . . . . . B", R=GUARDED, B="blue: city 2000", at_war=("red", "blue"))
    game.nation("red").stocks["gold"] = 900_000
    [refit] = [each for each in advice_in(game) if Appoint in map(type, each.orders)]
    assert (sum(isinstance(order, Appoint) for order in refit.orders), len(planned(game, Appoint))) == (2, 1)


def test_a_free_city_is_never_brought_up_two_turns_running_in_peace():
    def turns(courted):
        for turn in range(1, 9):
            game = scenario("1  R . . . F", R=GUARDED, F="free: city 1000", turn=turn)
            game.nation("red").stocks["gold"] = 900_000
            if advised(game, Bribe | Propaganda, [Propaganda(game.at("E1"))] * courted):
                yield turn

    assert list(turns(courted=False)) == list(turns(courted=True)) == [2, 4, 6, 8]


def test_a_rich_nation_at_war_is_not_told_that_it_is_at_peace():
    game = scenario("1  R . . . . . B", R=GUARDED, B="blue: city 2000", at_war=("red", "blue"), turn=10)
    game.nation("red").stocks["gold"] = 9_000_000
    [focus] = [each for each in advice_in(game) if SetPolicy("focus", "learning") in each.orders]
    assert "at peace" not in focus.reason


def test_a_bundle_says_whom_its_reason_is_about():
    beaten = Advice("Army 4 would be beaten", "Its attack has odds of 0%.", (), 50)
    assert bundle("2 steps", [beaten] * 2).reason == "Army 4 would be beaten. Its attack has odds of 0%."
