"""Armouries, and a round-robin of weapons at equal cost, which `python -m tests.support.armoury RULESET` prints."""

import sys
from functools import cache
from statistics import mean

from hegemon_engine.model.armies import Commander, Regiment
from hegemon_engine.model.recruiting import SetArmoury
from hegemon_engine.rules.battle import Command, Position, side_of
from hegemon_engine.rules.draft import check, draft_of
from hegemon_engine.rules.kits import cost_of
from hegemon_engine.rules.odds import chance
from hegemon_engine.rules.soldiers import Kind
from hegemon_engine.ruleset.bonuses import Heritage, bonuses_of
from hegemon_engine.ruleset.kits import Kit
from hegemon_engine.ruleset.loading import load_ruleset
from tests.support.battles import EPOCHS
from tests.support.scenario import scenario

TACTICS = (0, 0, 5)
"""Of the commander at each tier: only elites have a tactician."""
ARMOURS = ("none", "medium", "heavy")
PRESETS = ("spearmen", "men_at_arms", "horse_archers", "cataphracts")
"""Opponents with shields, helmets and horses."""
_UNITS = 5
"""The budget buys this many units of levy with spears."""


def refusal(kit, technologies=tuple(EPOCHS.technologies)):
    """Why a city's armoury will not issue the kit; None if it will."""
    game = scenario("1 C", C="red: city 3000")
    game.nation("red").technologies = technologies
    return getattr(check(draft_of(game.view("red")), SetArmoury(game.at("A1"), kit)), "reason", None)


@cache
def _sides(rules, kit, tier):
    """All that the budget buys, attacking and defending. Work is the one cost that every kit has."""
    plain, price = (cost_of(rules, Kind("company", False, *each))[rules.cities.work] for each in ((), (tier, kit)))
    regiments = [Regiment("company", _UNITS * 100 * plain // price, tier=tier, kit=kit)]
    bonuses, command = bonuses_of(rules, Heritage()), Command(Commander("", "", TACTICS[tier]))
    return [side_of(rules, bonuses, regiments, (), position, command) for position in (None, Position())]


def score(rules, tier, ours, theirs):
    """The percentage of battles in which we take the field or hold it, attacking in half of them."""
    (attack, defence), (their_attack, their_defence) = _sides(rules, ours, tier), _sides(rules, theirs, tier)
    return (chance(rules, attack, their_defence) + 100 - chance(rules, their_attack, defence)) / 2


@cache
def round_robin(ruleset):
    """Each weapon's score, by league (a tier and an armour, which all its entrants share) and opponent."""
    rules, leagues = load_ruleset(ruleset), {}
    for tier, training in enumerate(rules.tiers):
        for armour in ARMOURS:
            entrants = {key: Kit(key, armour) for key in rules.weapons}
            opponents = entrants | {key: rules.presets[key].kit for key in PRESETS}
            leagues[training.name, armour] = {
                opponent: {weapon: score(rules, tier, ours, theirs) for weapon, ours in entrants.items()}
                for opponent, theirs in opponents.items()
            }
    return leagues


def leads(ruleset, weapon):
    """Each contest that the weapon wins, with how far it is ahead of the next best weapon; the furthest first."""
    found = [
        (scores[weapon] - max(each for other, each in scores.items() if other != weapon), *league, opponent)
        for league, contests in round_robin(ruleset).items()
        for opponent, scores in contests.items()
        if scores[weapon] > 50
    ]
    return sorted((each for each in found if each[0] > 0), reverse=True)


def average(ruleset, weapon):
    return mean(scores[weapon] for contests in round_robin(ruleset).values() for scores in contests.values())


if __name__ == "__main__":
    for key in load_ruleset(name := sys.argv[1]).weapons:
        ahead = leads(name, key)
        print(f"{key:<15}mean {average(name, key):.0f}%  best in {len(ahead):>2} ", *ahead[:1])
