import gc

from msgspec.structs import replace

from hegemon_bot.campaigns.workers import caches, jobs
from hegemon_engine import Skill, plan, resolve, view_for
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.saves.encoding import pack
from tests.support.scenario import scenario


def held():
    gc.collect()
    return sum(type(each) is Ruleset and each.name == "Passing" for each in gc.get_objects())


def test_the_engines_caches_let_go_of_rulesets_that_are_no_longer_played():
    game = scenario("1  R . . . B .", R="red: city 3000 + 100 warrior", B="blue: city 3000 + 100 phalanx")
    for _ in range(3):
        rules = replace(game.rules, name="Passing")
        resolve(game.world, {1: plan(view_for(game.world, 1, rules), Skill.NORMAL)}, rules)
    del rules
    assert held() == 3
    for number in range(caches.EMPTIED_EVERY):
        jobs.rules_in(pack(replace(game.rules, name=f"Later {number}")))
    assert held() == 0


def test_the_engines_caches_are_emptied_between_campaigns_of_one_ruleset_but_keep_the_grids():
    game = scenario("1  R . . . B .", R="red: city 3000 + 100 warrior", B="blue: city 3000 + 100 phalanx")
    ruleset, world, grid = pack(game.rules), pack(game.world), game.world.grid
    first = jobs.view_in(ruleset, world, 1)
    bonuses = bonuses_in(first)
    for _ in range(caches.EMPTIED_EVERY):
        later = jobs.view_in(ruleset, world, 1)
    assert later.rules is first.rules
    assert bonuses_in(later) is not bonuses
    assert later.grid is grid
