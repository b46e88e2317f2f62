"""Spies' missions in words, and what they and embassies find out."""

from hegemon_engine.core.numbers import listing
from hegemon_engine.model.spies import Dossier, Investigated
from hegemon_engine.ruleset.statecraft import Mission
from hegemon_engine.view import View
from hegemon_renderer.words.forces import troops
from hegemon_renderer.words.loyalty import loyalty_word
from hegemon_renderer.words.names import counted, goods, persons, points
from hegemon_renderer.words.spans import Text, strong, text

MISSIONS = {
    Mission.EMBASSY: "open an embassy",
    Mission.INVESTIGATE: "investigate the city",
    Mission.STEAL: "steal a technology",
    Mission.SABOTAGE: "sabotage the city",
    Mission.INCITE: "incite unrest",
}
"""What follows "send a spy to"."""

_MOST_LISTED = 8


def mission_meaning(view: View, mission: Mission) -> str:
    return {
        Mission.EMBASSY: "Shows their government, stores, learning and forces from now on",
        Mission.INVESTIGATE: "Shows the city's garrison, buildings, queue and loyalty",
        Mission.STEAL: "Takes a technology that they know and you could research",
        Mission.SABOTAGE: "Destroys a building, and the work in hand",
        Mission.INCITE: f"The city loses {view.rules.spies.incitement if view.rules.spies else 0} loyalty to its owner",
    }[mission]


def dossier_lines(view: View, dossier: Dossier) -> list[Text]:
    rules, ours = view.rules, view.nation.technologies
    realm = f"{counted(dossier.cities, 'city', 'cities')}, {persons(dossier.people)}"
    facts = {
        "Government": rules.governments[dossier.government].name if len(rules.governments) > 1 else "",
        "Realm": f"{realm} and {counted(dossier.soldiers, 'soldier')}",
        "Stores": goods(dossier.stocks) or "empty",
        "Researching": rules.technologies[dossier.goal].name if dossier.goal in rules.technologies else "",
        "Ahead of you in": _some([rules.technologies[key].name for key in dossier.technologies if key not in ours]),
        "Behind you in": _some([rules.technologies[key].name for key in ours if key not in dossier.technologies]),
    }
    return _labelled(facts)


def investigation_lines(view: View, found: Investigated) -> list[Text]:
    rules, law = view.rules, view.rules.loyalty
    facts = {
        "People": f"{found.people:,}" + f", health {found.health}%" * bool(rules.health),
        "Garrison": troops(rules, found.garrison) or "none",
        "Loyalty to its owner": f"{loyalty_word(law, found.loyalty)} ({points(found.loyalty)})" if law else "",
        "Buildings": listing(rules.structures[key].name for key in found.buildings) or "none",
        "Building next": _some([rules.items[key].name for key in found.queue]),
    }
    return _labelled(facts)


def _labelled(facts: dict[str, str]) -> list[Text]:
    return [text(strong(label), f": {fact}") for label, fact in facts.items() if fact]


def _some(names: list[str]) -> str:
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} more"]
    return listing(names)
