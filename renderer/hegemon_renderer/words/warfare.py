"""An army's commander and keep, and a nation's militia and rally points, in plain text."""

from msgspec.structs import replace

from hegemon_engine.core.grid import Tile
from hegemon_engine.core.numbers import UNIT, figure, listing, milli
from hegemon_engine.model.armies import Army, Commander, Task
from hegemon_engine.rules.armies import is_settler
from hegemon_engine.rules.militia import muster, trained_by
from hegemon_engine.rules.pace import paced
from hegemon_engine.rules.supply import activity_of, keep_of, upkeep_of
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.soldiers import CommanderRules
from hegemon_engine.view import View
from hegemon_renderer.words.encyclopedia.page import number
from hegemon_renderer.words.names import place


def skills(law: CommanderRules, commander: Commander) -> list[tuple[str, str]]:
    """Each skill's level, and what it does and is learnt by."""
    higher = next((rank for rank in law.ranks if rank.reputation > commander.reputation), None)
    awe = min(commander.reputation // law.awe, law.most_awe)
    return [
        (
            f"Tactics {commander.tactics} of {law.most_tactics}",
            f"+{commander.tactics * law.tactics}% rating, and more for elites and spears. Each battle teaches one.",
        ),
        (
            f"Reputation {commander.reputation}",
            f"+{awe} morale, and as much off the enemy's. A victory adds {law.fame}, and a defeat halves it."
            + (f" {higher.name} at {higher.reputation}." if higher else ""),
        ),
        (
            f"Administration {commander.administration} of {law.most_administration}",
            f"+{commander.administration * law.administration}% work in his city. Each turn in one teaches one.",
        ),
    ]


def fortification_gives(rules: Ruleset, key: str) -> str:
    gives = []
    for effect in rules.fortifications[key].effects:
        if effect.stat is Stat.QUARTERS:
            gives.append(f"troops on the city's land cost {number(effect.amount)}% less")
        elif effect.stat is Stat.DEFENCE:
            gives.append(f"+{effect.percent}% defence" if effect.percent else f"+{number(effect.amount)} defence")
        elif effect.stat is Stat.COMMAND:
            gives.append("a commander keeps better order")
    gives += [f"the city trains {tier.name.lower()}s" for tier in rules.tiers if key in tier.schools]
    return listing(gives).capitalize()


def keep(view: View, army: Army) -> str:
    """What it takes from the store in a turn at its present task: "Eats 2 food · paid 1 gold"."""
    if not (law := view.rules.supply):
        return ""
    food, gold = (paced(view.terms, amount) for amount in keep_of(view.rules, law, army))
    return " · ".join([f"Eats {figure(food)} food"] + [f"paid {figure(gold)} gold"] * bool(gold))


def keep_in_full(view: View, army: Army) -> list[str]:
    """What it would eat at each activity, what its camp adds or saves, and what comes of going without."""
    if not (law := view.rules.supply) or is_settler(view.rules, army):
        return []
    idle = replace(army, task=Task.HOLD, route=())
    ways = (idle, replace(idle, route=(army.tile,)), replace(idle, task=Task.BESIEGE))
    meals = (
        f"{figure(paced(view.terms, keep_of(view.rules, law, way)[0]))} {activity_of(way).name.lower()}" for way in ways
    )
    lines = [f"Food: {', '.join(meals)}."]
    camp = {
        key: each for key, each in view.armies.items() if each.tile == army.tile and not is_settler(view.rules, each)
    }
    together = upkeep_of(replace(view, nation=replace(view.nation, armies=camp, captives={})))
    for resource, sums in (("food", together.food), ("gold", together.gold)):
        lines += [
            f"{label}: {figure(amount, signed=True)} {resource} for all at {place(view, army.tile)}."
            for label, amount in sums.lines
            if "troops" not in label.lower()
        ]
    return [*lines, f"Unfed, up to {law.starvation}% die each turn. Unpaid, up to {law.desertion}% desert."]


def under_doctrine(view: View, key: str) -> str:
    """What all of the nation's cities would turn out, and what it would cost."""
    if not (law := view.rules.militia):
        return ""
    doctrine = law.doctrines[key]
    nation = replace(view.nation, policies=replace(view.nation.policies, doctrine=key), former_doctrine="")
    musters = [muster(view.rules, nation, city) for city in view.cities.values()]
    trained = sum(trained_by(doctrine, city) for city in view.cities.values())
    wage = paced(view.terms, trained * milli(doctrine.wage) // UNIT)
    costs = [f"{figure(wage)} gold a turn"] * bool(wage) + [f"{doctrine.drill}% of work"] * bool(doctrine.drill)
    people, rating = sum(each.people for each in musters), sum(each.rating for each in musters) // UNIT
    return f"{people:,} militia, rated {rating:,} · {f'costs {listing(costs)}' if costs else 'free'}"


def rally_of(view: View, city: Tile | None) -> str:
    """Where a city's new soldiers go, or with None those of every city that has no point of its own."""
    own = None if city is None else view.cities[city].rally
    point = view.nation.rally if own is None else own
    if point is None or point == city:
        return "New soldiers join the garrison"
    borrowed = ", the nation's rally point" * (city is not None and own is None)
    return f"New soldiers march to {place(view, point)}{borrowed}"
