"""How a nation is run, in words: its policies, its government and what another would bring."""

from typing import NamedTuple

from msgspec.structs import replace

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.nations import ChangeGovernment, Nation
from hegemon_engine.rules.forecast import Forecast, forecast
from hegemon_engine.rules.nations import change_government
from hegemon_engine.ruleset.cities import GOLD, SCIENCE
from hegemon_engine.ruleset.effects import Stat
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.ruleset.soldiers import Doctrine
from hegemon_engine.view import View
from hegemon_renderer.words.breakdowns import change
from hegemon_renderer.words.cities import focus_summary
from hegemon_renderer.words.names import counted
from hegemon_renderer.words.spans import Text, strong, text


class Policy(NamedTuple):
    name: str
    meanings: dict[str, str]
    """By value."""


_POLICIES = {
    "focus": Policy("National focus", {}),
    "building": Policy(
        "Governors build", {"on": "Governors fill empty queues", "off": "A city with an empty queue sells its work"}
    ),
    "steward": Policy(
        "Steward",
        {"on": "The steward moves the rates to pay bills and keep order", "off": "The rates stay as you set them"},
    ),
    "toolmaking": Policy(
        "Toolmaking", {"on": "Spare wood is made into tools", "off": "Wood is saved, and tools wear out"}
    ),
    "improving": Policy(
        "Settlers improve",
        {"on": "Settlers with no orders improve the land", "off": "Settlers with no orders wait for you"},
    ),
    "revolts": Policy(
        "Revolts",
        {
            "force": "On a revolt's last turn, force is tried before agreement",
            "agreement": "On a revolt's last turn, agreement is tried before force",
            "nothing": "A revolt that you do not quell runs its course",
        },
    ),
    "doctrine": Policy("Militia doctrine", {}),
    "captives": Policy(
        "Captives",
        {"on": "People of a stormed city are taken to work in your capital", "off": "A stormed city keeps its people"},
    ),
    "victory": Policy(
        "Terms of victory",
        {
            "tribute": "A nation that you defeat lives on, and pays you a share of its stores each turn",
            "vassalage": "A nation that you defeat lives on, and must obey your decrees",
            "destruction": "A nation that you defeat falls, and any cities that you have not taken go free",
        },
    ),
}


def policy_name(policy: str) -> str:
    return _POLICIES[policy].name


def setting_name(rules: Ruleset, policy: str, value: str) -> str:
    if policy == "doctrine" and rules.militia and value in rules.militia.doctrines:
        return rules.militia.doctrines[value].name
    return rules.focuses[value].name if policy == "focus" and value in rules.focuses else value


def setting_meaning(rules: Ruleset, policy: str, value: str) -> str:
    if policy == "doctrine" and rules.militia:
        return _doctrine_summary(rules, rules.militia.doctrines.get(value))
    return focus_summary(rules, value) if policy == "focus" else _POLICIES[policy].meanings[value]


def _doctrine_summary(rules: Ruleset, doctrine: Doctrine | None) -> str:
    if not doctrine:
        return "Nobody turns out to defend a city"
    wages, drill = f"{doctrine.wage:g} gold for each 1,000", f"{doctrine.drill}% of its {rules.cities.work}"
    price = listing([wages] * bool(doctrine.wage) + [drill] * bool(doctrine.drill))
    return f"{doctrine.trained:g}% of a city defend it, at {doctrine.skill:g} each. Costs {price or 'nothing'}"


def rule(view: View) -> Text:
    """The government, and the one that is coming."""
    governments, nation = view.rules.governments, view.nation
    present = strong(governments[nation.government].name)
    if nation.next_government in ("", nation.government):
        return present
    return text(present, " this turn, then ", strong(governments[nation.next_government].name))


def prospects(view: View, outlook: Forecast) -> str:
    """What rates and governments decide, as in "+12 gold, +40 science, +80 production, 2 cities in disorder"."""
    cities = outlook.cities.values()
    resources = [GOLD, *[SCIENCE] * bool(view.rules.technologies), view.rules.cities.work]
    facts = [f"{change(sum(city.output.net[each].total for city in cities))} {each}" for each in resources]
    if rioting := sum(city.output.disorder for city in cities):
        facts.append(f"{counted(rioting, 'city', 'cities')} in disorder")
    if lost := sum(city.output.unsupported for city in cities):
        facts.append(f"{counted(lost, 'unit')} lost")
    return ", ".join(facts)


def prospects_under(view: View, government: str) -> str:
    """This very turn's, had the nation that government."""
    nation: Nation = replace(view.nation, government=government)
    supposed = replace(view, nation=nation)
    return prospects(supposed, forecast(supposed))


def restraints(rules: Ruleset, government: str) -> str:
    """What a government's figures for a peaceful turn do not show."""
    stats = {effect.stat for effect in rules.governments[government].effects}
    traits = {
        Stat.MARTIAL_LAW: "Garrisons keep order.",
        Stat.WAR_WEARINESS: "Troops abroad make people unhappy.",
        Stat.SENATE: "A senate may forbid a war.",
    }
    return " ".join(words for stat, words in traits.items() if stat in stats)


def cost_of_change(view: View, government: str) -> str:
    """The turn of anarchy on the way to a government; empty if the nation is spared it."""
    between = change_government(view, ChangeGovernment(government)).applied_to(view).nation.government
    if between == government:
        return ""
    name = view.rules.governments[between].name
    return f"A change spends this turn in {name}, which gives {prospects_under(view, between)}."
