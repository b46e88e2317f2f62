"""Where nations stand: their relations, reputation and bonds, the challenges for honours, and the final placings."""

from hegemon_engine.model.ambitions import Challenge
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.game import Victory
from hegemon_engine.model.subjects import Bond
from hegemon_engine.rules.ambitions import gained
from hegemon_engine.rules.diplomacy import nation_name, relation_of
from hegemon_engine.ruleset.statecraft import Measure
from hegemon_engine.view import View
from hegemon_renderer.words.names import counted, people, peoples, points
from hegemon_renderer.words.spans import Text, sentence, series, strong, text

_REPUTATIONS = ((40, "Renowned"), (10, "Trusted"), (-9, "Ordinary"), (-39, "Distrusted"))
MEASURES = {
    Measure.PEOPLE: "people gained",
    Measure.LAND: "land gained",
    Measure.BUILDINGS: "buildings raised",
    Measure.WONDERS: "wonders built",
    Measure.KNOWLEDGE: "discoveries made",
    Measure.FOUNDED: "cities founded",
    Measure.IMPROVED: "tiles improved",
    Measure.SLAIN: "enemies slain",
    Measure.BARBARIANS: "barbarians slain",
    Measure.STORMED: "cities stormed",
    Measure.WON_OVER: "cities won without a battle",
    Measure.QUESTS: "quests done",
}
_MOST_NAMED = 3


def reputation_text(reputation: int) -> str:
    """As in "Trusted (+12)"."""
    word = next((word for least, word in _REPUTATIONS if reputation >= least), "Infamous")
    return f"{word} ({points(reputation)})"


def relation_text(view: View, nation: NationId) -> str:
    """Toward the viewer: "at peace", "cease-fire until turn 14", or "allied, sheltered through turn 9"."""
    return ", ".join(filter(None, (_treaty_text(view, nation), shelter_text(view, nation))))


def shelter_text(view: View, nation: NationId) -> str:
    """Empty for a nation that has none."""
    until = view.standings[nation].sheltered
    return f"sheltered through turn {until}" if until else ""


def _treaty_text(view: View, nation: NationId) -> str:
    relation, team = relation_of(view.relations, view.nation.id, nation), view.standings[nation].team
    if team and team == view.nation.team:
        return "your team"
    if not relation or relation.stance is Stance.PEACE:
        return "at peace"
    if relation.stance is Stance.CEASE_FIRE:
        return f"cease-fire until turn {relation.until}"
    if relation.stance is Stance.WAR:
        return "at war" if relation.since <= view.turn else f"at war from turn {relation.since}"
    return "allied"


def bond_text(view: View, nation: NationId) -> Text:
    """As in "vassals of the Greeks" or "your tributaries"; empty for a nation that serves nobody."""
    if not (yoke := view.standings[nation].subjection):
        return ()
    ours, law = yoke.overlord == view.nation.id, view.rules.subjects
    if yoke.rebelled:
        end = f", free after turn {yoke.rebelled + law.independence} if the capital holds" if law else ""
        return text("in rebellion against ", "you" if ours else people(view, yoke.overlord), end)
    subjects = subjects_called(yoke.bond)
    return text(f"your {subjects}") if ours else text(f"{subjects} of ", people(view, yoke.overlord))


def also_called(view: View, nation: NationId) -> str:
    """What the news calls a nation, as in "the Briners", if that is not its name."""
    called = nation_name(view, nation)
    return "" if called == view.standings[nation].name else f"the {called}"


def subjects_called(bond: Bond) -> str:
    return "vassals" if bond is Bond.VASSALAGE else "tributaries"


def challenge_aim(view: View, ambition: str) -> str:
    """As in "most cities founded"."""
    return f"most {MEASURES[view.rules.ambitions[ambition].measure]}"


def challenge_line(view: View, challenge: Challenge) -> Text:
    """Its aim and prize, who leads, and how far the viewer has come if it takes part."""
    ambition, viewer = view.rules.ambitions[challenge.ambition], view.nation.id
    limit = ", among the trailing nations" * (len(challenge.entrants) < len(view.standings))
    aim = f" ({counted(ambition.honours, 'honour')}): {challenge_aim(view, challenge.ambition)}{limit}. "
    lead = (
        text(_named(view, challenge.leaders), f" lead with {challenge.best:,}") if challenge.leaders else "nobody leads"
    )
    own = ""
    if viewer in challenge.entrants and viewer not in challenge.leaders:
        gain = gained(view.rules, view.nation, view.cities.values(), challenge.ambition)
        own = f"; you have {max(0, gain):,}" if challenge.leaders or gain > 0 else " yet"
    elif viewer in view.standings and viewer not in challenge.entrants:
        own = "; it is not open to you"
    return text(strong(ambition.name), aim, sentence(lead, own))


def _named(view: View, nations: tuple[NationId, ...]) -> Text:
    others = [each for each in nations if each != view.nation.id]
    names = [text("you")] * (len(others) < len(nations))
    many = len(others) > _MOST_NAMED
    return series(names + ([text(f"{len(others)} nations")] if many else [people(view, each) for each in others]))


def placing_lines(view: View, victory: Victory) -> list[Text]:
    """One for each place. Those who tie share it, and the next place is skipped."""
    lines, place = [], 1
    for nations in victory.placings:
        lines.append(text(f"{ordinal(place)}: ", peoples(view, nations)))
        place += len(nations)
    return lines


def ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
