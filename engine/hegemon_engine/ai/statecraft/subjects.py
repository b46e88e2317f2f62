"""Victory and defeat: terms, decrees, garrisons, suing and rebelling."""

from collections.abc import Iterator

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, move, trimmed
from hegemon_engine.ai.statecraft.prices import gain_from
from hegemon_engine.ai.statecraft.regard import by_name, could_take, is_hopeless, tied_to, weight_of
from hegemon_engine.ai.strength import FRONT_GUARD, dangers
from hegemon_engine.core.numbers import UNIT, percent
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.subjects import DESTRUCTION, Bond, Decree, Rebel, Sue
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.subjects import subjects_of

_RUTHLESS, _MASTERFUL = 85, 55
_OVERLORD = 130
"""A subject of middling temper rises once its overlord's score is below this percentage of its own."""
_DISTRACTED = 150
"""Added to that while the overlord has another war."""
_OCCUPIERS = 2 * FRONT_GUARD


def set_terms(counsel: Counsel) -> None:
    """A player's terms are their own affair."""
    aggression = counsel.temper.aggression
    terms = (
        DESTRUCTION if aggression >= _RUTHLESS else str(Bond.VASSALAGE if aggression >= _MASTERFUL else Bond.TRIBUTE)
    )
    if counsel.ruling and counsel.view.rules.subjects and counsel.view.nation.policies.victory != terms:
        counsel.propose(Topic.POLICY, "Terms for the defeated", "They suit the leader.", SetPolicy("victory", terms))


def sue_for_terms(counsel: Counsel) -> None:
    """Never to a victor who destroys."""
    view = counsel.view
    for other in by_name(view, counsel.enemies):
        if (terms := view.standings[other].terms) != DESTRUCTION and is_hopeless(view, other):
            reason = f"They could take your capital. Their terms are {terms}, and you would keep your cities."
            if counsel.propose(Topic.PROPOSAL, f"Sue the {nation_name(view, other)} for terms", reason, Sue(other)):
                return


def rebel(counsel: Counsel) -> None:
    view, yoke, law = counsel.view, counsel.view.nation.subjection, counsel.view.rules.subjects
    if not law or not yoke or yoke.rebelled or view.nation.capital is None or not counsel.is_timely():
        return
    busy = bool(tied_to(view, yoke.overlord, Stance.WAR))
    bearable = _OVERLORD + counsel.temper.aggression - 50 + _DISTRACTED * busy
    in_time = view.turn + law.independence <= view.terms.last_turn
    if (
        in_time
        and weight_of(view, yoke.overlord) < bearable
        and not could_take(view, yoke.overlord, view.nation.capital, 70)
    ):
        why = "They have another war" if busy else "They are no longer much greater than you"
        reason = f"{why}. Hold your capital for {law.independence} turns, and you are free."
        title = f"Rebel against the {nation_name(view, yoke.overlord)}"
        counsel.propose(Topic.PROPOSAL, title, reason, Rebel(yoke.overlord))


def issue_decrees(counsel: Counsel) -> None:
    view = counsel.view
    for vassal in by_name(view, subjects_of(view)) if counsel.is_pressing() else ():
        title = f"The {nation_name(view, vassal)} await a decree"
        for order, reason in _decrees(counsel, vassal) if subjects_of(view)[vassal].bond is Bond.VASSALAGE else ():
            if counsel.propose(Topic.OFFER, title, reason, order):
                break


def _decrees(counsel: Counsel, vassal: NationId) -> Iterator[tuple[Decree, str]]:
    view, law, dossier = counsel.view, counsel.view.rules.subjects, counsel.view.dossiers.get(vassal)
    for enemy in by_name(view, counsel.foes() - tied_to(view, vassal, Stance.ALLIANCE)):
        yield Decree(vassal, "war", enemy), f"They could join your war on the {nation_name(view, enemy)}."
    if not law or not dossier:
        return
    if dossier.soldiers > FRONT_GUARD * dossier.cities and counsel.enemies and dangers(view):
        yield Decree(vassal, "army"), "Your cities are in danger, and they have soldiers to spare."
    lots = {good: percent(held, law.most_goods) // UNIT * UNIT for good, held in dossier.stocks.items()}
    good = max(lots, key=lambda good: gain_from(view, good, view.nation.stocks[good], lots[good]))
    yield Decree(vassal, "goods", good=good, amount=lots[good]), f"Of all that they have, you need {good} most."


def garrison_subjects(counsel: Counsel) -> None:
    """In peace. A subject cannot rise while it is outnumbered in its own capital."""
    view = counsel.view
    seats = [
        city
        for city in (view.foreign_cities.values() if subjects_of(view) and not counsel.enemies else ())
        if city.capital and city.owner in view.standings and view.standings[city.owner].serves(view.nation.id)
    ]
    for city in seats:
        forces = [force for force in forces_of(counsel) if force.army.soldiers >= FRONT_GUARD]
        force = min(
            forces, key=lambda f: (f.army.target != city.tile) * view.grid.distance(f.tile, city.tile), default=None
        )
        if force and (counsel.is_timely() or city.tile in (force.tile, force.army.target)):
            reason = f"The {nation_name(view, city.owner)} cannot rebel while you outnumber them in {city.name}."
            party = force if city.tile in (force.tile, force.army.target) else trimmed(view, force, _OCCUPIERS)
            move(counsel, Topic.ARMIES, party, city.tile, reason)
