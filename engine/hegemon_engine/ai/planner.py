"""Asks each adviser in turn."""

from hegemon_engine.ai.advice import Advice, Topic, bundled
from hegemon_engine.ai.targets import targets
from hegemon_engine.model.armies import Task
from hegemon_engine.model.base import Refusal
from hegemon_engine.model.game import Skill
from hegemon_engine.model.orders import Order
from hegemon_engine.model.research import Research
from hegemon_engine.rules.armies import army_name, is_settler
from hegemon_engine.rules.draft import Draft, add, draft_of
from hegemon_engine.rules.research import next_technology
from hegemon_engine.view import View


def advise(draft: Draft) -> list[Advice]:
    """What wants the player's decision now, worst first."""
    matters, rules = [], draft.view.rules
    if not draft.view.nation.goal and (goal := next_technology(rules, draft.view.nation)):
        reason = f"{rules.technologies[goal].name} is next in the tree."
        if not isinstance(add(draft, Research(goal)), Refusal):
            matters.append((Topic.RESEARCH, Advice("Research has no goal", reason, (Research(goal),), 55)))
    for army in draft.view.armies.values():
        for target in targets(draft.view, army)[:1] if army.task is Task.HOLD else ():
            if not isinstance(after := add(draft, target.order), Refusal):
                draft, topic = after, Topic.SETTLERS if is_settler(rules, army) else Topic.ARMIES
                title = f"{army_name(rules, army)} has no orders"
                matters.append((topic, Advice(title, f"{target.label}.", (target.order,), topic.urgency, army=army.id)))
    return bundled(matters)


def plan(view: View, skill: Skill) -> tuple[Order, ...]:
    """A rival's orders for the turn."""
    return tuple(order for advice in advise(draft_of(view)) for order in advice.orders)
