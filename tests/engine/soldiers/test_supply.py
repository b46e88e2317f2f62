"""What troops eat and are paid, and what becomes of those who go without."""

import pytest

from hegemon_engine.core.numbers import UNIT, milli
from hegemon_engine.model.armies import Disband, Explore, March
from hegemon_engine.model.cities import BuildingSold, Suffered
from hegemon_engine.model.sieges import Besiege
from hegemon_engine.model.supply import Attrition
from hegemon_engine.rules.draft import draft_of
from hegemon_engine.rules.forecast import forecast
from hegemon_engine.rules.warnings import Trouble, alerts
from tests.support.peace import CALM, CALM_REALMS, REALMS, accounts, by_hand, employ, stock, told, without

LAW = CALM_REALMS.supply
FIELD = "1 R . . . . A . . . . . . . . B"


def camp(troops, city="city 1000", *, drawing=FIELD, ruleset=CALM_REALMS, **options):
    """Red's city feeds itself exactly and earns nothing, so the store changes only by the army at F1."""
    game = by_hand(drawing, R=f"red: {city}", A=f"red: {troops}", B="blue: city 1000", ruleset=ruleset, **options)
    if ruleset.cities.plot == "resource":
        employ(game, game.city("A1"), peasants=100)
        (food,) = (line for line in forecast(game.view("red")).cities[0].output.net["food"].lines if line.amount > 0)
        employ(game, game.city("A1"), peasants=100 * game.city("A1").people // food.amount)
    return game


def due(game, *orders):
    """The turn's rations and wages, which must be what the store really gives."""
    outlook = forecast(draft_of(game.view("red"), orders).view)
    turn = game.play(red=list(orders))
    assert not turn.failures
    assert accounts(turn).stocks == {key: change.total for key, change in outlook.stocks.items()}
    for resource, upkeep in (("food", outlook.upkeep.food), ("gold", outlook.upkeep.gold)):
        assert {(label, -amount) for label, amount in upkeep.lines} <= set(outlook.stocks[resource].lines)
    return outlook.upkeep.food.total, outlook.upkeep.gold.total


def losses(turn):
    return {each.cause: each.soldiers for each in told(turn, Attrition)}


def unkept(game):
    """For each warning about the troops' keep, whether it is of next turn."""
    view = game.view("red")
    return [alert.early for alert in alerts(view, forecast(view)) if alert.trouble is Trouble.UNKEPT]


@pytest.mark.parametrize(("rules", "troop"), [(CALM, "warrior"), (CALM_REALMS, "levy")], ids=["epochs", "realms"])
def test_soldiers_eat_more_marching_than_idle_and_most_besieging(rules, troop):
    def eaten(*orders):
        game = camp(f"1000 {troop}", drawing="1 R . . . . A B", ruleset=rules, at_war=("red", "blue"), turn=10)
        return due(game, *orders)[0]

    idle, marching, besieging = eaten(), eaten(March(1, 4)), eaten(Besiege(1, 6))
    assert idle < marching < besieging
    assert [idle, marching, besieging] == [milli(ration) for ration in rules.supply.rations]


def test_explorers_eat_marching_rations_every_turn():
    game = camp("1000 levy", drawing="1 R . . . . A" + " ." * 30 + " B", fog="dark")
    assert [due(game, Explore(1))[0], due(game)[0], due(game)[0]] == [milli(LAW.rations[1])] * 3


def test_settlers_eat_the_same_on_the_march_and_draw_no_pay():
    assert due(camp("1000 settler")) == due(camp("1000 settler"), March(1, 8)) == (milli(LAW.rations[0]), 0)


def test_the_wounded_eat_and_draw_no_pay():
    (food, gold), (more_food, same_gold) = due(camp("500 levy")), due(camp("500 levy wounded=500"))
    assert (more_food, same_gold) == (2 * food, gold)


def test_pace_multiplies_the_keep():
    assert due(camp("1000 levy", pace=3)) == tuple(3 * each for each in due(camp("1000 levy")))


def test_wages_rise_with_training():
    wages = [due(camp(f"1000 {troops}"))[1] for troops in ("levy", "swordsmen", "swordsmen elite")]
    assert wages == [milli(LAW.wage) * tier.wage // 100 for tier in REALMS.tiers] == sorted(set(wages))


@pytest.mark.parametrize("armies", [1, 3])
def test_those_beyond_what_a_tile_supports_eat_more_however_they_are_divided(armies):
    def eaten(soldiers):
        return due(camp(" + ".join([f"{soldiers // armies} levy"] * armies)))[0]

    assert eaten(LAW.crowd) == LAW.crowd * milli(LAW.rations[0]) // UNIT
    assert eaten(2 * LAW.crowd) == eaten(LAW.crowd) * (200 + LAW.crowding) // 100


def test_nobody_is_crowded_in_a_city_and_settlers_never_are():
    many, ration = 2 * LAW.crowd, milli(LAW.rations[0])
    assert due(camp("1000 settler", f"city 1000 + {many} levy"))[0] == (many + 1000) * ration // UNIT
    assert due(camp(f"{many} levy + 1000 settler"))[0] == due(camp(f"{many} levy"))[0] + ration


@pytest.mark.parametrize("lack", [0, 20, 50, 100])
@pytest.mark.parametrize(("cause", "resource"), [("hunger", "food"), ("desertion", "gold")])
def test_troops_are_lost_in_proportion_to_what_they_lack(cause, resource, lack):
    game = camp("1000 swordsmen")
    stock(game, **{resource: (100 - lack) / 100})
    lost = 1000 * {"hunger": LAW.starvation, "desertion": LAW.desertion}[cause] * lack // 10_000
    assert losses(game.play()) == ({cause: lost} if lack else {})
    assert (game.army("red").soldiers, game.nation("red").stocks[resource]) == (1000 - lost, 0)


def test_an_unfed_army_dwindles_at_the_same_rate_at_any_pace_and_in_the_end_is_gone():
    slow, fast = camp("20 levy"), camp("20 levy", pace=4)
    for game in (slow, fast):
        stock(game, food=0)
    dead = []
    while slow.where("red"):
        dead.append(losses(slow.play())["hunger"])
        assert losses(fast.play())["hunger"] == dead[-1]
    assert (dead[0], sum(dead)) == (20 * LAW.starvation // 100, 20)


def test_want_falls_on_every_army_alike_but_settlers_never_desert():
    game = camp("600 levy + 200 levy + 1000 settler")
    stock(game, gold=0)
    game.play()
    kept = 100 - LAW.desertion
    assert [game.army("red", number).soldiers for number in (1, 2, 3)] == [6 * kept, 2 * kept, 1000]


@pytest.mark.parametrize("resource", ["food", "gold"])
def test_starving_and_desertion_are_warned_of_a_turn_before_they_begin(resource):
    game = camp("1000 swordsmen")
    stock(game, **{resource: 2.5})
    seen = [(unkept(game), bool(losses(game.play()))) for _ in range(3)]
    assert seen == [([], False), ([True], False), ([False], True)]


def test_disbanding_in_time_saves_the_rest():
    game = camp("500 swordsmen + 500 swordsmen")
    stock(game, gold=0.5)
    assert unkept(game)
    assert not losses(game.play(red=[Disband(2)]))


def test_troops_and_hungry_cities_bear_a_famine_alike():
    game = camp("1000 levy", ruleset=without(REALMS))
    employ(game, game.city("A1"))
    stock(game, food=1)
    turn = game.play()
    assert losses(turn) == {"hunger": 10 * LAW.starvation // 2}
    assert [each.deaths for each in told(turn, Suffered)] == [10 * REALMS.health.hunger.deaths // 2]


def test_nobody_deserts_while_the_sale_of_spare_work_pays_them():
    game = camp("500 levy")
    employ(game, game.city("A1"), workers=500)
    stock(game, gold=0)
    assert not losses(game.play())
    assert game.nation("red").stocks["gold"] > 0


def test_troops_go_unpaid_before_a_building_is_sold():
    game = camp("4000 warrior", "city 1000 barracks", ruleset=CALM)
    stock(game, gold=1)
    turn = game.play()
    assert (set(losses(turn)), turn.of(BuildingSold)) == ({"desertion"}, [])
