"""Commanders for the largest armies, and their fortifications on the front."""

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.buying import spare_gold
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.strength import FRONT_GUARD, is_soldiers
from hegemon_engine.core.numbers import UNIT
from hegemon_engine.model.commanders import Appoint, Entrench
from hegemon_engine.rules.armies import army_name
from hegemon_engine.rules.commanders import next_fortification
from hegemon_engine.ruleset.cities import GOLD

_CITIES_A_COMMANDER = 4


def appoint_commander(counsel: Counsel) -> None:
    """A rival appoints one a turn. A player is asked once, for all that the nation should have."""
    view, law = counsel.view, counsel.view.rules.commanders
    if not (law and counsel.enemies and counsel.talent.foresight and _has_room(counsel, law.cost)):
        return
    home = (army for army in view.armies.values() if army.tile in view.cities and is_soldiers(view, army))
    unled = [army for army in home if not army.commander and army.soldiers >= FRONT_GUARD]
    for army in sorted(unled, key=lambda army: (-army.soldiers, army.tile))[: 2 if counsel.ruling else None]:
        price = (
            "One is waiting in your reserve" if counsel.view.nation.reserve else f"A commander costs {law.cost} gold"
        )
        reason = f"{price}, and every battle teaches him to add {law.tactics}% more to his army's rating."
        title = f"{army_name(view.rules, army)} has no commander"
        appointed = counsel.propose(Topic.REFIT, title, reason, Appoint(army.id), army=army.id)
        if appointed and (counsel.ruling or not _has_room(counsel, law.cost)):
            return


def _has_room(counsel: Counsel, cost: int) -> bool:
    view = counsel.view
    serving = sum(bool(army.commander) for army in view.armies.values())
    wanted = serving <= len(view.cities) // _CITIES_A_COMMANDER
    return bool(view.nation.reserve) or (wanted and spare_gold(counsel) >= cost * UNIT)


def raise_fortifications(counsel: Counsel) -> None:
    """With no more than half of what the store can spare."""
    rules = counsel.view.rules
    for army in counsel.view.armies.values() if counsel.front and counsel.is_pressing() else ():
        view = counsel.view
        if army.commander and army.tile in counsel.front and (key := next_fortification(rules, view.cities[army.tile])):
            tier, city = rules.fortifications[key], view.cities[army.tile]
            spare = view.nation.stocks | {GOLD: spare_gold(counsel)}
            if all(2 * amount * UNIT <= spare[resource] for resource, amount in tier.cost.items()):
                reason = f"{city.name} is on the front, and {army_name(rules, army)} has a commander to build it."
                title = f"{city.name} could have a {tier.name}"
                counsel.propose(Topic.REFIT, title, reason, Entrench(army.id), city=city.tile)
