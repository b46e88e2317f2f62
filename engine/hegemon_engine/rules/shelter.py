"""Whether a latecomer can be admitted, and what a sheltered nation is spared and denied."""

from hegemon_engine.model.base import FREE, NationId
from hegemon_engine.model.deals import Pledge
from hegemon_engine.rules.changes import RefusedError
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View


def admission_fault(view: View) -> str:
    """Why no new nation can be founded, as far as anybody knows; empty if one can, should there be land for it."""
    return no_vacancy(view.rules, len(view.standings))


def no_vacancy(rules: Ruleset, nations: int) -> str:
    if not rules.latecomers:
        return f"{rules.name} takes no new nations once it has begun."
    if nations + 1 not in rules.nation_counts:
        return f"There are already {nations} nations, the most that {rules.name} allows."
    return ""


def sheltered_until(view: View, nation: NationId) -> int:
    """0 for a nation without shelter."""
    return view.standings[nation].sheltered if nation in view.standings else 0


def check_unsheltered(view: View, nation: NationId, deed: str) -> None:
    """`deed` follows "cannot", as in "make war"."""
    if until := sheltered_until(view, nation):
        who = "You are" if nation == view.nation.id else f"{view.standings[nation].name} is"
        raise RefusedError(f"{who} under a newcomer's shelter through turn {until}, and until then cannot {deed}.")


def check_may_harm(view: View, nation: NationId) -> None:
    """A shelter works both ways, so that nobody strikes from behind one. The free peoples are outside it."""
    if nation not in (FREE, view.nation.id):
        check_unsheltered(view, nation, "be attacked or undermined")
        check_unsheltered(view, view.nation.id, "attack or undermine another nation")


def gives_away(pledge: Pledge) -> bool:
    """Maps, passage, embassies and sight cost their giver nothing."""
    return pledge != Pledge(grants=pledge.grants)
