"""The form of government, and the governors' focus. The rates are the steward's business."""

from msgspec.structs import replace

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.strength import enemies
from hegemon_engine.core.numbers import UNIT, Breakdown, divide_up, milli, percent
from hegemon_engine.model.cities import SetFocus
from hegemon_engine.model.nations import ChangeGovernment, SetPolicy
from hegemon_engine.rules.active_effects import bonuses_in
from hegemon_engine.rules.city_facts import facts_of
from hegemon_engine.rules.forecast import forecast, harvest
from hegemon_engine.rules.nations import change_government, stewards_rates
from hegemon_engine.rules.supply import Upkeep
from hegemon_engine.ruleset.buildings import Part, Wonder
from hegemon_engine.ruleset.cities import GOLD, SCIENCE
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.view import View

_REVIEW = 15
"""The turns between two reviews of the government, unless a new one is discovered."""
_PAYBACK = 150
"""A change is worth its anarchy if it gains this percentage of one turn's output by the end of the game."""
_GROWING = 110
"""Less a leader's love of learning, the percentage of the game that it spends on growth."""
_EAGER = 20
"""An ambition for knowledge takes this much off it."""
_RICH = 50 * UNIT
"""With this much gold for each city, a rival pays scholars however young it is, and in war."""
AILING = 60
"""A rival trusts its governors until a city's health falls below this."""
_WARY = 60
"""What a master adds to its dislike of a senate, knowing that such a government keeps few soldiers."""
_SAMPLE = 3
"""Governments are tried out on at most this many cities."""


def keenest_focus(rules: Ruleset, resource: str) -> str:
    return max(rules.focuses, key=lambda key: rules.focuses[key].likes.get(resource, 0))


def reform(counsel: Counsel) -> None:
    view, now = counsel.view, counsel.view.nation.government
    known = {
        key: each
        for key, each in view.rules.governments.items()
        if key != now and not each.interim and each.tech in ("", *view.nation.technologies)
    }
    hampered = counsel.ruling and counsel.talent.mastery and counsel.enemies and bonuses_in(view).value(Stat.SENATE)
    if (view.turn + (view.nation.capital or 0)) % _REVIEW and not hampered:
        known = {key: each for key, each in known.items() if counsel.talent.foresight and counsel.is_news(each.tech)}
    if not known or view.nation.next_government:
        return
    worths = {key: _worth(counsel, key) for key in (now, *known)}
    best = max(worths, key=lambda key: worths[key])
    gain = 100 * (worths[best] - worths[now]) // max(UNIT, worths[now])
    if gain * min(view.terms.last_turn - view.turn, 2 * _REVIEW) < _PAYBACK:
        return
    name, order = known[best].name, ChangeGovernment(best)
    between = change_government(view, order).nation or view.nation
    if _can_bear(view, between.government, best):
        wait = (
            "" if between.government == best else f", after a turn of {view.rules.governments[between.government].name}"
        )
        reason = f"Your cities would do about {gain}% better under {name}{wait}."
        counsel.propose(Topic.GOVERNMENT, f"You could adopt {name}", reason, order)


def _can_bear(view: View, *governments: str) -> bool:
    """Whether the treasury would last a turn under each in turn, with no building sold and no soldier unpaid."""
    nation = view.nation
    for government in governments:
        nation = replace(nation, government=government)
        outlook = forecast(replace(view, nation=nation))
        if outlook.sold or outlook.unpaid:
            return False
        gold = nation.stocks[GOLD] + outlook.stocks[GOLD].total
        nation = replace(nation, stocks=nation.stocks | {GOLD: gold}, rates=stewards_rates(view, outlook))
    return True


def _worth(counsel: Counsel, government: str) -> int:
    """What some typical cities would give under it. A warlike leader also resents a senate."""
    view = replace(counsel.view, nation=replace(counsel.view.nation, government=government))
    by_size = sorted(view.cities, key=lambda tile: -view.cities[tile].people)
    sample = {tile: counsel.postings[tile] for tile in by_size[:: divide_up(len(by_size), _SAMPLE)]}
    facts = facts_of(view, sample)
    worth = sum(
        facts[tile].focus.likes.get(resource, 0) * output.net[resource].total
        for tile, output in harvest(view, facts, Upkeep(Breakdown(), Breakdown())).outputs.items()
        for resource in (view.rules.cities.work, SCIENCE, GOLD)
    )
    resentment = max(0, counsel.temper.aggression - 40) * counsel.ruling + 25 * bool(enemies(view))
    resentment += _WARY * (counsel.ruling and counsel.talent.mastery)
    return worth - percent(worth, resentment * bonuses_in(view).value(Stat.SENATE) // (100 * UNIT))


def set_focus(counsel: Counsel) -> None:
    """A nation at peace turns to learning once it has grown: the more studious its leader, the sooner."""
    view, rules = counsel.view, counsel.view.rules
    scholarly = max(rules.focuses, key=lambda key: _scholarship(rules, key))
    due = counsel.tide_turned or counsel.is_timely()
    if not counsel.talent.foresight or not (
        counsel.ruling or (due and view.nation.policies.focus in (rules.start.focus, scholarly))
    ):
        return
    learnt = len(view.nation.technologies) + len(view.nation.breakthroughs)
    unlearnt = learnt < len(rules.technologies) + len(rules.breakthroughs)
    grown = counsel.stage() > _GROWING - counsel.temper.learning - _EAGER * counsel.chases(Measure.KNOWLEDGE)
    rich = view.nation.stocks[GOLD] >= _RICH * len(view.cities)
    studying = unlearnt and (rich or (grown and not enemies(view)))
    focus = scholarly if studying else rules.start.focus
    if focus != view.nation.policies.focus and (counsel.ruling or studying or counsel.enemies):
        ease = "your treasury can pay for scholars" if rich else "your cities are grown and at peace"
        times = ease if studying else "you have more need of work than of scholars"
        reason = f"{rules.focuses[focus].name} suits you now that {times}."
        counsel.propose(Topic.POLICY, "Your governors need a new focus", reason, SetPolicy("focus", focus))


def focus_cities(counsel: Counsel) -> None:
    """A city puts every hand it can to a wonder or a spaceship, and then goes back to the nation's focus."""
    view, rules = counsel.view, counsel.view.rules
    if not (counsel.ruling and counsel.talent.foresight and rules.wonders) or counsel.faithful:
        return
    for city in view.cities.values():
        great = any(isinstance(rules.items[key], Wonder | Part) for key in city.queue[:1])
        focus = keenest_focus(rules, rules.cities.work) if great else ""
        if city.health >= AILING and focus != city.focus:
            title, reason = f"{city.name} needs a new focus", "Its work has changed."
            counsel.propose(Topic.POLICY, title, reason, SetFocus(city.tile, focus), city=city.tile)


def _scholarship(rules: Ruleset, focus: str) -> int:
    return sum(part * milli(rules.jobs[job].insight) for job, part in rules.focuses[focus].shares.items())
