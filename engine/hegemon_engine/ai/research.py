"""Research goals: the most use for the fewest technologies."""

from collections.abc import Iterator

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.sites import is_alone
from hegemon_engine.ai.strength import enemies
from hegemon_engine.ai.war.air import FIERCE
from hegemon_engine.ai.war.crossings import berths_of
from hegemon_engine.ai.war.troops import known_troops
from hegemon_engine.core.numbers import listing
from hegemon_engine.model.research import Research
from hegemon_engine.rules.armies import arm_of
from hegemon_engine.rules.research import path_to
from hegemon_engine.ruleset.buildings import Building
from hegemon_engine.ruleset.cities import SCIENCE, TRADE
from hegemon_engine.ruleset.effects import Stat

_PATIENCE = 2
"""Added to the length of every path, so that a goal lasts some turns."""
_FARTHEST = 8
_LAST_RACE = 75
"""Past this percentage of the game, it is too late to set out for space."""
_GROWING = (Stat.FOOD_BOX, Stat.CONTENT, Stat.HAPPY, Stat.SIZE_LIMIT, Stat.GRANTS)


def choose_goal(counsel: Counsel) -> None:
    rules, nation = counsel.view.rules, counsel.view.nation
    if nation.goal or not counsel.talent.foresight or _aim_for_missiles(counsel) or _aim_for_space(counsel):
        return
    gifts: dict[str, list[tuple[int, str]]] = {key: [] for key in rules.technologies}
    for technology, worth, name in _gifts(counsel):
        if technology:
            gifts[technology].append((worth, name))
    worths = {key: 1 + sum(worth for worth, _ in each) for key, each in gifts.items()}
    paths = [path for key in rules.technologies if 0 < len(path := path_to(rules, nation, key)) <= _FARTHEST]
    if not paths:
        return
    path = max(paths, key=lambda path: 100 * sum(worths[key] for key in path) // (len(path) + _PATIENCE))
    best = [name for _, name in sorted((gift for key in path for gift in gifts[key]), reverse=True)[:3]]
    goal = rules.technologies[path[-1]].name
    reason = f"Aiming for {goal} opens {listing(best)}." if best else f"{goal} leads on to the rest of the tree."
    counsel.propose(Topic.RESEARCH, "Research has no goal", reason, Research(path[-1]))


def _aim_for_missiles(counsel: Counsel) -> bool:
    """A leader fierce enough to fire them wants them first: the wonder that they wait for, and then the missile."""
    rules, nation = counsel.view.rules, counsel.view.nation
    for troop in rules.troops.values() if counsel.temper.aggression >= FIERCE else ():
        keys = (rules.wonders[troop.wonder].tech if troop.wonder else "", troop.tech) if troop.strike_range else ()
        path = next(filter(None, (path_to(rules, nation, key) for key in keys if key)), None)
        if path and len(path) <= _FARTHEST + counsel.temper.aggression // 5:
            reason = f"Aiming for {rules.technologies[path[-1]].name} leads to {troop.name}."
            return counsel.propose(Topic.RESEARCH, "Research has no goal", reason, Research(path[-1]))
    return False


def _aim_for_space(counsel: Counsel) -> bool:
    """Once the ship is near, and the sooner for a studious leader, nothing else is learnt before it."""
    rules, nation = counsel.view.rules, counsel.view.nation
    parts = [part for part in rules.space.parts.values() if part.tech] if rules.space else []
    paths = [(path, part.name) for part in parts if (path := path_to(rules, nation, part.tech))]
    if not paths or counsel.stage() > _LAST_RACE:
        return False
    path, name = min(paths, key=lambda each: len(each[0]))
    if len(path) > _FARTHEST + counsel.temper.learning // 5:
        return False
    reason = f"Aiming for {rules.technologies[path[-1]].name} opens {name}, and the race for space."
    return counsel.propose(Topic.RESEARCH, "Research has no goal", reason, Research(path[-1]))


def _gifts(counsel: Counsel) -> Iterator[tuple[str, int, str]]:
    """All that technologies allow: the technology, what the thing is worth to this leader, and its name."""
    view, rules = counsel.view, counsel.view.rules
    unreformed = view.nation.government == rules.start.government
    for government in rules.governments.values():
        yield government.tech, 160 if unreformed else 40, f"rule by {government.name}"
    for key, building in rules.structures.items():
        yield building.tech, _use_of(counsel, building) // (3 if key in rules.wonders else 1), building.name
    martial = counsel.temper.aggression // 2 + 30 * bool(enemies(view))
    for troop in rules.troops.values():
        if arm_of(troop) == "Soldiers":
            yield troop.tech, martial, troop.name
    if not known_troops(view, berths_of) and (ferry := next(filter(berths_of, rules.troops.values()), None)):
        yield ferry.tech, 250 if is_alone(view) else 20, ferry.name
    for part in rules.space.parts.values() if rules.space else ():
        yield part.tech, 3 * counsel.temper.learning, part.name


def _use_of(counsel: Counsel, building: Building) -> int:
    if any(effect.of in (SCIENCE, TRADE) for effect in building.effects):
        return 20 + counsel.temper.learning
    if any(effect.stat in _GROWING for effect in building.effects):
        return 20 + counsel.temper.expansion // 2
    return 40 if any(effect.stat is Stat.YIELD for effect in building.effects) else 15
