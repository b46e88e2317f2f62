"""How rivals carry a war through: arming, capitals, fronts, and what follows a victory."""

from msgspec.structs import replace

from hegemon_engine.model.armies import Disband, March, Patrol, Pursue, Sentry, Split
from hegemon_engine.model.diplomacy import DeclareWar, Renounce
from hegemon_engine.model.game import Skill
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.production import Build
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.subjects import Decree, Liberate, Sue
from tests.engine.ai.test_answers import HOME, court, rate
from tests.support.planning import planned
from tests.support.scenario import scenario

PLAIN = """
       a b c d e f g h i j k l m n o
    1  f f . . . . . . . . . . . . .
    2   f R . . . . A . B . . . . . G
    3  f f . . . . . . . . . . . . .
    4   . . . . . . . . . . . . . . .
    5  . . . . . . . . . . . . . . .
    6   . . . . . . . . . . . . . . .
    7  . . . . . . . . . . . . . . .
    8   . . . . . . . . . . . . . . .
    9  . . . . . . D . C . . . . . .
    """
WAR = ("red", "blue")
TOWN = "blue: city 2000 + 100 warrior fortified"


def campaign(drawing=PLAIN, **changes):
    """Blue's capital is B."""
    markers = {"R": HOME, "A": "red: 800 legion", "B": TOWN, "G": "green: city 3000", "C": TOWN, "D": "red: 10 warrior"}
    game = scenario(drawing, **markers | {"at_war": WAR, "turn": 21} | changes)
    game.world.relations = tuple(replace(each, since=21) for each in game.world.relations)
    return game


def aims(game, skill=Skill.HARD):
    """The cities that troops are sent to, or up to."""
    grid, orders = game.view("red").grid, planned(game, March | Besiege, skill)
    return {city for city in ("I2", "I9") for order in orders if grid.distance(order.tile, game.at(city)) <= 1}


def test_a_capital_is_shut_in_and_not_rushed_so_that_its_nation_can_yield():
    game = campaign()
    assert [order.tile for order in planned(game, Besiege)] == [game.at("I2")]
    assert planned(game, Besiege, Skill.EASY) == []


def test_a_second_host_opens_a_second_front_unless_the_rival_is_easy():
    game = campaign(PLAIN.replace("D . C", ". . C").replace("9  . . .", "9  . . D"), D="red: 600 legion")
    assert aims(game) == {"I2", "I9"}
    assert aims(game, Skill.EASY) == {"I2"}


def test_a_host_does_not_turn_aside_for_a_handful():
    drawing = PLAIN.replace("A . B . . . . . G", "A . . . . . B . G").replace(
        "3  f f . . . . . .", "3  f f . . . . . E"
    )
    game = campaign(drawing, E="blue: 50 warrior")
    assert planned(game, Pursue, Skill.HARD) == []
    assert len(planned(game, Pursue, Skill.EASY)) == 1


def test_a_besieged_nation_yields_to_a_greater_one_and_not_to_its_match():
    for score, orders in ((130, [Sue(2)]), (110, [])):
        game = campaign(PLAIN.replace("R . . . . A", "R A . . . ."), A="blue: 900 legion")
        game.city("B2").siege = 1
        rate(game, "red", score=100)
        rate(game, "blue", score=score)
        assert planned(game, Sue) == orders


def test_the_last_free_nation_fights_on_where_another_would_yield():
    game = campaign(
        PLAIN.replace("R . . . . A", "R A . . . ."), A="blue: 900 legion", subjects={"green": ("blue", "tribute")}
    )
    game.city("B2").siege = 1
    rate(game, "red", score=100)
    rate(game, "blue", score=130)
    assert planned(game, Sue) == []


def test_an_outnumbered_rival_puts_soldiers_before_settlers():
    def first_built(skill):
        game = campaign(A="red: 10 warrior", D="red: 10 warrior", B="blue: city 2000 + 900 phalanx fortified")
        game.nation("red").technologies, game.city("B2").queue = ("iron_working",), ("settler",)
        game.city("B2").buildings += ("barracks",)
        return [order.items[0] for order in planned(game, Build, skill)]

    assert first_built(Skill.HARD) == ["legion"]
    assert first_built(Skill.EASY) == []


def test_troops_go_home_when_the_tax_is_heavy_and_no_war_is_in_view():
    for tax, disbands in ((60, 1), (20, 0)):
        game = court(f"{HOME}, 400 legion")
        red = game.nation("red")
        red.civilization, red.rates = "indians", replace(red.rates, tax=tax, science=100 - tax - red.rates.luxury)
        assert len(planned(game, Disband)) == disbands


def test_a_victor_turns_on_the_next_nation_and_at_last_on_its_ally():
    def conqueror(**terms):
        game = court(f"{HOME}, 900 legion", subjects={"blue": ("red", "tribute")}, **terms)
        game.nation("red").civilization = "aztecs"
        return game

    assert planned(conqueror(), DeclareWar) == [DeclareWar(3)]
    assert planned(conqueror(allied=("red", "green")), Renounce) == [Renounce(3)]


def test_a_ruthless_leader_destroys_only_an_enemy_with_few_cities():
    def terms(drawing, **markers):
        game = campaign(drawing, **markers)
        game.nation("red").civilization = "zulus"
        return [order.value for order in planned(game, SetPolicy) if order.policy == "victory"]

    wide = PLAIN.replace("6   . . . . . . . . . . . . . . .", "6   . . . . . . . . . . E . . . F")
    assert terms(PLAIN) == ["destruction"]
    assert terms(wide, E=TOWN, F=TOWN) == ["vassalage"]


def test_a_mild_leader_frees_a_subject_that_has_outgrown_it():
    for civilization, score, orders in (("indians", 100, [Liberate(2)]), ("indians", 50, []), ("aztecs", 100, [])):
        game = court(subjects={"blue": ("red", "tribute")})
        game.nation("red").civilization = civilization
        rate(game, "red", score=100)
        rate(game, "blue", score=score)
        assert planned(game, Liberate) == orders


def test_a_vassal_does_not_split_the_army_that_a_decree_will_take_from():
    game = court(f"{HOME}, 900 legion", subjects={"red": ("green", "vassalage")}, at_war=WAR)
    assert planned(game, Split)
    game.nation("red").decree = Decree(game.id("red"), "army")
    assert planned(game, Split) == []


def test_in_war_a_seaworthy_ship_patrols_between_ports_and_a_frail_one_stands_sentry():
    coast = """
           a b c d e f g h i j k l
        1  ~ ~ ~ ~ ~ ~ ~ . . . . .
        2   f R . . . P . . . . . B
        """
    for ship, kind in (("ironclad", Patrol), ("trireme", Sentry)):
        game = scenario(coast, R=f"{HOME} + 100 {ship}", P=HOME, B=TOWN, at_war=WAR, turn=21)
        assert [type(order) for order in planned(game, Patrol | Sentry)] == [kind]
