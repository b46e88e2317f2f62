"""Knowledge in words: what a technology opens, and when it would be known."""

from hegemon_engine.core.numbers import Milli, divide_up, figure, listing
from hegemon_engine.rules.research import next_technology, path_to, technology_cost, turn_known
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import when
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.spans import Text, strong, text


def opens(rules: Ruleset, key: str) -> str:
    """What a technology is good for, or failing that what it leads to."""
    things = [
        *(each.name for each in rules.governments.values() if each.tech == key),
        *(each.name for each in rules.items.values() if each.tech == key),
        *(each.name for each in rules.improvements.values() if each.tech == key),
        *(f"{each.name} on rivers" for each in rules.improvements.values() if each.river_tech == key),
    ]
    if things:
        return f"Opens {listing(things)}"
    later = listing(each.name for each in rules.technologies.values() if key in each.requires)
    return f"Leads to {later}" if later else effects_text(rules, rules.technologies[key].effects)


def due(view: View, science: Milli, goal: str) -> str:
    """When a goal would be known at this much science a turn."""
    turn = turn_known(view, goal, science)
    return "never, with no science" if turn is None else when(view, turn)


def learning(view: View, science: Milli) -> Text:
    """What is being learnt, and when it will be known."""
    nation = view.nation
    key = next_technology(view.rules, nation)
    missing = technology_cost(view.terms, nation, key) - nation.science
    name = view.rules.technologies[key].name if key else f"Future Tech {nation.future_technologies + 1}"
    if missing > 0 and science <= 0:
        return text(strong(name), ", but there is no science")
    return text(strong(name), f", {when(view, view.turn + divide_up(missing, max(1, science)) - 1)}")


def gathered(view: View) -> str:
    cost = technology_cost(view.terms, view.nation, next_technology(view.rules, view.nation))
    return f"{figure(view.nation.science)} of {figure(cost)} science"


def path(view: View) -> list[str]:
    """The names of the technologies on the way to the goal, and the goal's; empty if there is no goal."""
    rules, nation = view.rules, view.nation
    return [rules.technologies[key].name for key in path_to(rules, nation, nation.goal)] if nation.goal else []


def finders(rules: Ruleset) -> str:
    """Who brings breakthroughs."""
    jobs = sorted((job for job in rules.jobs.values() if job.insight), key=lambda job: -job.insight)
    return f"More {listing(job.name.lower() for job in jobs)} raise the chance: set them under a city's Jobs."
