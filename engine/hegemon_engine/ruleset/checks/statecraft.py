"""Checks on spies, subjects and ambitions."""

from hegemon_engine.ruleset.checks.common import Faults, known, unless
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.schema_check import Fault
from hegemon_engine.ruleset.statecraft import Mission


def _spies(rules: Ruleset) -> Faults:
    if not (law := rules.spies):
        return
    key = ("spies", "missions")
    yield from known(("spies", "tech"), law.tech, "technology", rules.technologies)
    yield from known(key, law.missions, "mission", list(Mission))
    yield from unless(law.missions, key, "List at least one mission.")
    for mission, section in ((Mission.STEAL, "technologies"), (Mission.INCITE, "loyalty")):
        if mission in law.missions and not getattr(rules, section):
            yield Fault((*key, mission.value), f"It would do nothing. Add [{section}], or remove it.")


def _subjects(rules: Ruleset) -> Faults:
    if law := rules.subjects:
        message = "A nation could submit to a weaker one. Set it to 100 or more."
        yield from unless(law.hopeless >= 100, ("subjects", "hopeless"), message)


def _ambitions(rules: Ruleset) -> Faults:
    if (law := rules.ages) and len(rules.ambitions) < law.ambitions:
        yield Fault(("ambitions",), f"Each age sets {law.ambitions}. List at least that many.")


CHECKS = (_spies, _subjects, _ambitions)
