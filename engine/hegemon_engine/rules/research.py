"""What is researched next, what it costs and when it will be known."""

from collections.abc import Collection

from msgspec.structs import replace

from hegemon_engine.core.numbers import Milli, divide_up, figure, percent
from hegemon_engine.model.game import Terms
from hegemon_engine.model.nations import Nation
from hegemon_engine.model.research import Research
from hegemon_engine.rules.changes import Change, RefusedError, entry
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def path_to(rules: Ruleset, nation: Nation, goal: str) -> list[str]:
    """The unknown technologies that lead to a goal, and the goal, in the order they will be learnt."""
    path: list[str] = []

    def visit(key: str) -> None:
        if key not in nation.technologies and key not in path:
            for required in rules.technologies[key].requires:
                visit(required)
            path.append(key)

    visit(goal)
    return path


def available(rules: Ruleset, nation: Nation) -> list[str]:
    known = set(nation.technologies)
    return [key for key, tech in rules.technologies.items() if key not in known and known.issuperset(tech.requires)]


def next_technology(rules: Ruleset, nation: Nation) -> str | None:
    """The next step toward the goal or, with no goal, the earliest in the tree. None once all are known."""
    choices = (nation.goal and path_to(rules, nation, nation.goal)) or available(rules, nation)
    return choices[0] if choices else None


def technology_cost(terms: Terms, nation: Nation, key: str | None, ahead: int = 0) -> Milli:
    """If it is learnt next, or after `ahead` others. All cost the same, but for those that most nations know."""
    cost = terms.research_step * (len(nation.technologies) + nation.future_technologies + ahead + 1)
    return percent(cost, 100 - nation.discounts.get(key or "", 0))


def study_cost(rules: Ruleset, terms: Terms, nation: Nation, keys: Collection[str]) -> Milli:
    """The science that technologies still cost whoever is given them, or steals them."""
    lessons = enumerate(key for key in rules.technologies if key in keys)
    study = rules.deals.study if rules.deals else 0
    return sum(percent(technology_cost(terms, nation, key, ahead), study) for ahead, key in lessons)


def check_studies(view: View) -> None:
    """Without this, a nation could live on a friend's technologies and never pay its half."""
    if (owed := -view.nation.science) > 0:
        raise RefusedError(f"Your scholars need {figure(owed)} more science for their last lesson. Wait until then.")


def turn_known(view: View, goal: str, science: Milli) -> int | None:
    """The turn at whose end a goal is reached at this rate of science; None if never."""
    steps = enumerate(path_to(view.rules, view.nation, goal))
    missing = sum(technology_cost(view.terms, view.nation, key, ahead) for ahead, key in steps) - view.nation.science
    if missing <= 0:
        return view.turn
    return view.turn + divide_up(missing, science) - 1 if science > 0 else None


def research(view: View, order: Research) -> Change:
    if not view.rules.technologies:
        raise RefusedError(f"{view.rules.name} has no technologies. Scholars bring breakthroughs instead.")
    technology = entry(view.rules.technologies, order.goal, "technology")
    if order.goal in view.nation.technologies:
        raise RefusedError(f"You already know {technology.name}.")
    return Change(replace(view.nation, goal=order.goal))
