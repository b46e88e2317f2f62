from hegemon_engine.ai.planner import plan
from hegemon_engine.model.game import Skill
from tests.support.mods import mod, valley


def test_a_rival_sends_spare_troops_to_a_crown_and_keeps_them_there():
    game = valley(mod("[mark 0 4 1 1 0 0]"), R="red: city 6000 + 300 warrior")
    game.nation("red").stocks["food"] = 500_000
    game.play()
    for _ in range(5):
        game.play(red=plan(game.view("red"), Skill.NORMAL))
    assert sum(army.soldiers for army in game.nation("red").armies.values() if army.tile == 4) >= 100
