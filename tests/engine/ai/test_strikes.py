from random import Random

from hegemon_engine.ai.strikes import ranked_strikes
from hegemon_engine.model.battle import NeedsChoice
from hegemon_engine.rules.duel import Duel
from hegemon_engine.ruleset.loading import load_ruleset

RULES = load_ruleset("conqueror")


def need(ours, theirs):
    return NeedsChoice(1, 0, "", True, tuple(ours), tuple(theirs), ())


def test_only_standing_regiments_strike_or_are_struck_and_a_remnant_is_left_for_last():
    ours, theirs = [("archer_3", 0), ("archer_3", 70)], [("archer_1", 2), ("archer_1", 0), ("archer_1", 60)]
    assert ranked_strikes(RULES, need(ours, theirs)) == [(1, 2), (1, 0)]


def test_the_suggested_strikes_win_an_even_duel_that_chance_would_often_lose():
    line = (("archer_3", 70), ("infantry_3", 60), ("cavalry_3", 60)) * 2

    def wins(*, by_hand):
        dice, won = Random(1), 0
        for _ in range(30):
            duel = Duel(RULES, line, line)
            while not duel.over:
                if by_hand and duel.attacking:
                    duel.strike(*ranked_strikes(RULES, need(*reversed(duel.sides)))[0])
                else:
                    duel.strike_at_random(dice.randrange)
            won += duel.attackers_won
        return won

    assert wins(by_hand=True) == 30
    assert wins(by_hand=False) < 24
