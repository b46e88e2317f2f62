"""Random events in words: what has happened, what each choice would cost and do, and what came of it."""

from typing import NamedTuple

from hegemon_engine.core.numbers import figure, listing
from hegemon_engine.model.incidents import Dilemma, IncidentEnded
from hegemon_engine.rules.incidents import reckoned
from hegemon_engine.ruleset.incidents import Option, Outcome
from hegemon_engine.ruleset.schema import Ruleset
from hegemon_engine.view import View
from hegemon_renderer.words.encyclopedia.effects import effects_text
from hegemon_renderer.words.names import counted, goods, place, points
from hegemon_renderer.words.spans import Text, strong, text

_NOTHING = "nothing comes of it"


class Choice(NamedTuple):
    """All of it is plain text."""

    name: str
    cost: str
    """Empty if it is free."""
    outcome: str


def incident_story(view: View, incident: str, city: str) -> Text:
    first, *rest = view.rules.incidents[incident].text.split("{city}")
    return text(first, *(text(strong(city), part) for part in rest))


def dilemma_story(view: View, dilemma: Dilemma) -> Text:
    return incident_story(view, dilemma.incident, place(view, dilemma.city))


def choices(view: View, dilemma: Dilemma) -> list[Choice]:
    """At the amounts reckoned for its city. The first is taken if the nation does not choose."""
    return [_choice(view.rules, dilemma, option) for option in view.rules.incidents[dilemma.incident].options]


def choice_line(choice: Choice) -> Text:
    return text(strong(choice.name), f" (costs {choice.cost})" * bool(choice.cost), f": {choice.outcome}.")


def _choice(rules: Ruleset, dilemma: Dilemma, option: Option) -> Choice:
    outcome = _foretold(rules, dilemma, option.outcome)
    if option.risk:
        outcome += f"; or, at {option.risk}% risk, {_foretold(rules, dilemma, option.otherwise)}"
    return Choice(option.name, goods(reckoned(rules, dilemma, option.cost)), outcome)


def _foretold(rules: Ruleset, dilemma: Dilemma, outcome: Outcome) -> str:
    gains = reckoned(rules, dilemma, {"science": outcome.science * bool(rules.technologies), "work": outcome.work})
    amounts = [*reckoned(rules, dilemma, outcome.stocks).items(), ("science", gains["science"])]
    amounts.append((f"{rules.cities.work} toward what it builds", gains["work"]))
    parts = [f"{figure(amount, signed=True)} {what}" for what, amount in amounts if amount]
    parts += [f"{points(outcome.people)}% people"] * bool(outcome.people)
    parts += [counted(outcome.soldiers, "volunteer")] * bool(outcome.soldiers and rules.free_cities)
    parts += ["a building is lost"] * outcome.razes
    return listing(parts + _as_printed(rules, outcome)) or _NOTHING


def aftermath(rules: Ruleset, ended: IncidentEnded) -> str:
    option = rules.incidents[ended.incident].options[ended.option]
    outcome = option.otherwise if ended.went_wrong else option.outcome
    amounts = (*ended.stocks.items(), ("science", ended.science))
    parts = [f"{figure(amount, signed=True)} {what}" for what, amount in amounts if amount]
    parts += [f"work {'gained' if outcome.work > 0 else 'lost'} on what it builds"] * bool(outcome.work)
    parts += [f"{points(ended.people)} people"] * bool(ended.people)
    parts += [counted(ended.soldiers, "volunteer")] * bool(ended.soldiers)
    parts += [f"the loss of its {rules.structures[ended.razed].name}"] if ended.razed else []
    return listing(parts + _as_printed(rules, outcome)) or "nothing came of it"


def _as_printed(rules: Ruleset, outcome: Outcome) -> list[str]:
    """What does not depend on the city. A figure that the ruleset does not keep is left out."""
    changes = (
        (outcome.housing, "% housing", True),
        (outcome.health, " health", rules.health),
        (outcome.loyalty, " loyalty", rules.loyalty),
        (outcome.favour, " favour with its families", rules.nobles),
        (outcome.reputation, " reputation", rules.reputation),
    )
    parts = [points(amount) + what for amount, what, kept in changes if amount and kept]
    parts += ["marauders nearby"] * bool(outcome.marauders and rules.quests)
    if fortune := rules.fortunes.get(outcome.fortune):
        parts.append(f"{fortune.name} for {counted(fortune.turns, 'turn')} ({effects_text(rules, fortune.effects)})")
    return parts


def fortune_lines(view: View) -> list[Text]:
    """What earlier events have left on the whole nation."""
    lasting = ((view.rules.fortunes[key], until) for key, until in view.nation.fortunes.items())
    return [
        text(strong(fortune.name), f" until turn {until}: {effects_text(view.rules, fortune.effects)}")
        for fortune, until in lasting
    ]
