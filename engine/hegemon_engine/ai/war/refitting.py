"""Spare gold brings armies in cities up to date and up to strength."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.buying import spare_gold
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.core.numbers import figure, listing
from hegemon_engine.model.armies import Army
from hegemon_engine.model.recruiting import Refill, Upgrade
from hegemon_engine.rules.armies import army_name, heads, is_settler
from hegemon_engine.rules.production import modern_form
from hegemon_engine.rules.recruiting import refill_cost, upgrade_cost
from hegemon_engine.ruleset.cities import GOLD

_THIN = 20
"""An army is refilled when that would add this percentage to it."""
_REVIEW = 4
"""In peace, the turns between two of a rival's looks at its armies."""


def refit(counsel: Counsel) -> None:
    """The front first, then the largest."""
    view = counsel.view
    if not (view.rules.refit and counsel.talent.foresight and counsel.is_pressing()):
        return
    if counsel.ruling and not counsel.enemies and view.turn % _REVIEW:
        return
    home = [army for army in view.armies.values() if army.tile in view.cities and not is_settler(view.rules, army)]
    if spare_gold(counsel) <= 0:
        return
    for army in sorted(home, key=lambda army: (army.tile not in counsel.front, -army.soldiers, army.tile)):
        if not _upgrade(counsel, army) and counsel.enemies:
            _refill(counsel, army)


def _upgrade(counsel: Counsel, army: Army) -> bool:
    view, rules = counsel.view, counsel.view.rules
    newer = {key for each in army.regiments if (key := modern_form(view, each.troop)) != each.troop}
    if not newer or (gold := upgrade_cost(view, army)[GOLD]) > spare_gold(counsel):
        return False
    reason = f"{figure(gold)} gold would make {listing(sorted(rules.troops[key].name for key in newer))} of them."
    title = f"{army_name(rules, army)} has outdated troops"
    return counsel.propose(Topic.REFIT, title, reason, Upgrade(army.id), army=army.id)


def _refill(counsel: Counsel, army: Army) -> None:
    view, rules = counsel.view, counsel.view.rules
    gaps = sum(-heads([each]) % rules.troops[each.troop].size for each in army.regiments)
    if 100 * gaps >= _THIN * army.soldiers and (gold := refill_cost(view, army)[GOLD]) <= spare_gold(counsel):
        reason = f"{figure(gold)} gold would bring it {gaps:,} fresh soldiers."
        title = f"{army_name(rules, army)} is under strength"
        counsel.propose(Topic.REFIT, title, reason, Refill(army.id), army=army.id)
