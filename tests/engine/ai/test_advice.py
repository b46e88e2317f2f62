"""What a player is advised, and what they are spared."""

from hegemon_engine.ai.articles import with_article
from hegemon_engine.ai.planner import advise
from hegemon_engine.ai.targets import targets
from hegemon_engine.model.armies import Explore, Fortify, March, Task
from hegemon_engine.model.captives import Ransom
from hegemon_engine.model.cities import Post, SetJobs
from hegemon_engine.model.nations import ChangeGovernment, Launch, SetPolicy
from hegemon_engine.model.production import Build, Buy
from hegemon_engine.model.research import Research
from hegemon_engine.model.revolts import Quell, Remedy, StartOver
from hegemon_engine.model.settlers import Automate, Found
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.planning import advised
from tests.support.scenario import scenario

MEADOWS = """
       a b c d e f g h i
    1  . f . . . . f . .
    2   . C f . . . . f .
    3  . h S . . f . . .
    4   . . . . . . h . .
    """
ISLAND = """
       a b c
    1  . f ~
    2   . C ~
    3  h . ~
    """
GUARDED = "red: city 4000 + 100 warrior fortified"


def quiet_island(**options):
    game = scenario(ISLAND, C=GUARDED, **options)
    game.nation("red").goal = "monarchy"
    return game


def test_a_quiet_turn_brings_no_advice():
    assert advised(quiet_island(turn=11)) == []


def test_an_idle_settler_is_shown_a_site_and_founds_a_city_there():
    game = scenario(MEADOWS, C=GUARDED, S="red: 1000 settler")
    [order] = advised(game, Found)
    game.play(red=[order])
    game.play()
    assert game.world.cities[order.tile].owner == game.id("red")


def test_a_settler_with_no_site_improves_the_land():
    game = scenario(ISLAND, C=f"{GUARDED} + 1000 settler")
    assert advised(game, Automate) == [Automate(2)]


def test_advice_keeps_to_what_the_player_chose_this_turn():
    game = scenario(MEADOWS, C=GUARDED, S="red: 1000 settler")
    assert {type(order) for order in advised(game)} == {Research, Found, Build}
    chosen = [Research("wheel"), March(2, game.at("A1")), Build(game.at("B2"), ())]
    assert advised(game, chosen=chosen) == []


def test_advice_keeps_to_a_standing_queue_and_a_standing_post():
    game = scenario(MEADOWS, C=GUARDED, S="red: 100 warrior fortified")
    game.nation("red").goal, game.city("B2").queue = "wheel", ("barracks",)
    assert advised(game) == []


def test_a_guard_without_orders_is_told_to_fortify_and_not_sent_exploring():
    game = scenario(MEADOWS.replace("S", "."), C="red: city 1000 + 100 warrior", fog="dark")
    game.nation("red").goal = "wheel"
    assert advised(game) == [Fortify(1)]


def test_a_revolt_comes_first():
    game = scenario(MEADOWS, C=GUARDED, S="red: 1000 settler")
    game.city("B2").revolt = 1
    first, *rest = advise(draft_of(game.view("red")))
    assert first.orders == (Quell(game.at("B2"), Remedy.AGREEMENT),)
    assert rest


def test_a_city_that_trusts_no_promise_is_quelled_by_force():
    game = quiet_island(turn=11)
    game.city("B2").revolt, game.city("B2").agreed = 1, 5
    assert advised(game) == [Quell(game.at("B2"), Remedy.FORCE)]


def test_a_famine_made_by_hand_is_met_by_recalling_the_governor():
    game = quiet_island()
    game.city("B2").posts = (Post("peasants", 0), Post("workers", 1000))
    assert advised(game, SetJobs) == [SetJobs(game.at("B2"), ())]


def test_a_better_government_is_brought_up_while_it_is_news():
    game = scenario(ISLAND.replace("f", "~"), C="red: city 4000 + 100 warrior fortified", turn=3)
    game.nation("red").technologies = ("republic",)
    assert advised(game, ChangeGovernment) == [ChangeGovernment("republic")]
    game.nation("red").technologies += ("wheel", "pottery")
    assert advised(game, ChangeGovernment) == []


def test_spare_gold_is_brought_up_only_now_and_then():
    turns = []
    for turn in range(1, 11):
        game = quiet_island(turn=turn)
        game.nation("red").stocks["gold"], game.city("B2").queue = 900_000, ("barracks",)
        turns += [turn] * len(advised(game, Buy))
    assert turns == [5, 10]


def test_a_finished_spaceship_is_launched():
    game = quiet_island()
    game.nation("red").parts = {key: part.count for key, part in game.rules.space.parts.items()}
    assert advised(game) == [Launch()]


def test_the_wonder_that_opens_the_space_race_is_built_before_the_parts():
    game = quiet_island(last_turn=650, pace=5)
    game.nation("red").technologies = ("space_flight",)
    assert advised(game, Build) == [Build(game.at("B2"), ("apollo_program",))]
    game.city("B2").buildings = ("apollo_program",)
    assert advised(game, Build) == [Build(game.at("B2"), ("structural",))]


def test_a_fallen_nation_is_advised_to_start_over():
    game = quiet_island()
    del game.world.cities[game.at("B2")]
    game.nation("red").capital, game.nation("red").armies = None, {}
    assert advised(game) == [StartOver()]


def test_every_target_of_an_army_can_be_ordered_and_lies_on_its_own_tile():
    game = scenario(MEADOWS, C=GUARDED, S="red: 1000 settler + 100 legion", fog="dark")
    view = game.view("red")
    for army in (each for each in view.armies.values() if each.task is Task.HOLD):
        found = targets(view, army)
        assert len({target.tile for target in found}) == len(found) > 1
        assert all(draft_of(view, [target.order]).orders for target in found)


def test_a_matter_names_the_army_that_its_order_is_for():
    game = scenario(MEADOWS.replace("S", "."), C="red: city 1000 + 200 warrior", fog="dark")
    [item] = [item for item in advise(draft_of(game.view("red"))) if Explore(2) in item.orders]
    assert item.title == "Washington has troops to spare"
    assert item.reason.endswith("Your troops would form Army 2.")


def test_a_scout_in_land_that_has_closed_is_shown_the_way_out():
    drawing = MEADOWS.replace("h S . . f . . .", "h . . . f . S B")
    game = scenario(drawing, C=GUARDED, S="red: 100 warrior", B="blue: city 2000")
    game.army("red", 2).task = Task.EXPLORE
    assert game.world.land.owner[game.army("red", 2).tile] == game.id("blue")
    [order] = advised(game, March)
    game.play(red=[order])
    assert game.world.land.owner[game.army("red", 2).tile] != game.id("blue")


def test_a_grown_nation_at_peace_is_advised_to_study_unless_it_chose_a_focus():
    game = quiet_island(turn=40)
    assert advised(game, SetPolicy) == [SetPolicy("focus", "learning")]
    game.play(red=[SetPolicy("focus", "wealth")])
    game.world.turn = 50
    assert advised(game, SetPolicy) == []


def test_no_matter_is_crowded_out_by_worse_ones():
    home = "red: city 4000 + 200 phalanx fortified + 1000 settler"
    drawing = MEADOWS.replace("h S . . f . . .", "h S . . f . . B").replace(". . . . f .", ". . . D f .")
    game = scenario(
        drawing, C=home, D=GUARDED, S="red: 900 legion", B="blue: city 2000", at_war=("red", "blue"), turn=10
    )
    game.city("B2").revolt, game.nation("red").stocks["gold"] = 1, 900_000
    game.nation("blue").captives = {1: 1000}
    assert len(advise(draft_of(game.view("red")))) > 5
    assert advised(game, Ransom) == [Ransom(2)]
    assert advised(game, chosen=advised(game)) == []


def test_what_a_city_could_build_has_the_article_that_it_needs():
    named = set(map(with_article, load_ruleset("epochs").items.values()))
    assert {"a Settler", "a Granary", "an Aqueduct", "a University", "the Pyramids"} <= named
    assert {"Pikemen", "Artillery", "City Walls", "Darwin's Voyage"} <= named
