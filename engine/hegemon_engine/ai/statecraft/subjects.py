"""Victory and defeat: terms, decrees, garrisons, suing and rebelling."""

from collections.abc import Iterator

from hegemon_engine.ai.advice import Topic
from hegemon_engine.ai.counsel import Counsel
from hegemon_engine.ai.forces import forces_of, move, trimmed
from hegemon_engine.ai.statecraft.opinions import by_name, could_take, is_hopeless, is_last_free, tied_to, weight_of
from hegemon_engine.ai.statecraft.prices import gain_from
from hegemon_engine.ai.strength import FRONT_GUARD, dangers, is_soldiers
from hegemon_engine.ai.war.objectives import victims
from hegemon_engine.core.numbers import UNIT, percent
from hegemon_engine.model.base import NationId
from hegemon_engine.model.diplomacy import Stance
from hegemon_engine.model.nations import SetPolicy
from hegemon_engine.model.subjects import DESTRUCTION, Bond, Decree, Liberate, Rebel, Sue
from hegemon_engine.rules.diplomacy import nation_name
from hegemon_engine.rules.subjects import deed_of_release, subjects_of

_RUTHLESS, _MASTERFUL = 85, 55
_OVERLORD = 95
"""A subject of middling temper rises once its overlord's score is below this percentage of its own."""
_DISTRACTED = 10
"""Added to that while the overlord has another war."""
_REMNANT = 3
"""A ruthless leader destroys an enemy that is down to this many cities. A greater one is worth more as a vassal."""
_OCCUPIERS = 2 * FRONT_GUARD


def set_terms(counsel: Counsel) -> None:
    """A player's terms are their own affair."""
    aggression, owners = counsel.temper.aggression, [city.owner for city in counsel.view.foreign_cities.values()]
    terms = str(Bond.VASSALAGE if aggression >= _MASTERFUL else Bond.TRIBUTE)
    if (
        aggression >= _RUTHLESS
        and counsel.enemies
        and all(owners.count(other) <= _REMNANT for other in counsel.enemies)
    ):
        terms = DESTRUCTION
    if counsel.ruling and counsel.view.rules.subjects and counsel.view.nation.policies.victory != terms:
        counsel.propose(Topic.POLICY, "Terms for the defeated", "They suit the leader.", SetPolicy("victory", terms))


def sue_for_terms(counsel: Counsel) -> None:
    """Never to a victor who destroys, nor for a master if that would lose the game at once.

    A player hears of it only once their capital is besieged.
    """
    view = counsel.view
    if not counsel.ruling and not any(city.siege and tile == view.nation.capital for tile, city in view.cities.items()):
        return
    for other in by_name(view, counsel.enemies):
        if counsel.talent.mastery and is_last_free(view, other):
            continue
        if (terms := view.standings[other].terms) != DESTRUCTION and is_hopeless(view, other):
            reason = f"They could take your capital. Their terms are {terms}, and you would keep your cities."
            if counsel.propose(Topic.PROPOSAL, f"Sue the {nation_name(view, other)} for terms", reason, Sue(other)):
                return


def chafes(counsel: Counsel, overlord: NationId) -> bool:
    """Whether an overlord is weak or busy enough to be thrown off."""
    busy = bool(tied_to(counsel.view, overlord, Stance.WAR))
    return weight_of(counsel.view, overlord) < _OVERLORD + (counsel.temper.aggression - 50) // 4 + _DISTRACTED * busy


def rebel(counsel: Counsel) -> None:
    view, yoke, law = counsel.view, counsel.view.nation.subjection, counsel.view.rules.subjects
    if not law or not yoke or yoke.rebelled or view.nation.capital is None or not counsel.is_timely():
        return
    busy = bool(tied_to(view, yoke.overlord, Stance.WAR))
    in_time = view.turn + law.independence <= view.terms.last_turn
    if in_time and chafes(counsel, yoke.overlord) and not could_take(view, yoke.overlord, view.nation.capital, 70):
        why = "They have another war" if busy else "They are no longer much greater than you"
        reason = f"{why}. Hold your capital for {law.independence} turns, and you are free."
        title = f"Rebel against the {nation_name(view, yoke.overlord)}"
        counsel.propose(Topic.PROPOSAL, title, reason, Rebel(yoke.overlord))


def heed_decree(counsel: Counsel) -> None:
    """Part of a vassal's largest army at home is about to be taken, so orders that count its soldiers would fail."""
    view, decree = counsel.view, counsel.view.nation.decree
    if counsel.ruling and decree and decree.duty == "army":
        home = [a for a in view.armies.values() if view.land.owner[a.tile] == view.nation.id and is_soldiers(view, a)]
        most = max((army.soldiers for army in home), default=0)
        counsel.engaged.update(army.id for army in home if army.soldiers == most)


def free_subjects(counsel: Counsel) -> None:
    """A mild leader would rather be thanked than fought by a subject that has nearly outgrown it."""
    view = counsel.view
    if not counsel.ruling or counsel.faithful or counsel.temper.aggression >= _MASTERFUL:
        return
    for other in by_name(view, subjects := subjects_of(view)):
        if weight_of(view, other) >= _OVERLORD and deed_of_release(view.rules, subjects[other], view.turn):
            reason = "They would soon rebel, and freeing them raises your reputation."
            counsel.propose(Topic.OFFER, f"Free the {nation_name(view, other)}", reason, Liberate(other))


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
    """When no war is in view. A subject cannot rise while it is outnumbered in its own capital."""
    view = counsel.view
    seats = [
        city
        for city in (view.foreign_cities.values() if subjects_of(view) and not counsel.enemies else ())
        if city.capital and city.owner in view.standings and view.standings[city.owner].serves(view.nation.id)
    ]
    for city in seats if seats and not victims(counsel) else ():
        forces = [force for force in forces_of(counsel) if force.army.soldiers >= FRONT_GUARD]
        force = min(
            forces, key=lambda f: (f.army.target != city.tile) * view.grid.distance(f.tile, city.tile), default=None
        )
        if force and (counsel.is_timely() or city.tile in (force.tile, force.army.target)):
            reason = f"The {nation_name(view, city.owner)} cannot rebel while you outnumber them in {city.name}."
            party = force if city.tile in (force.tile, force.army.target) else trimmed(view, force, _OCCUPIERS)
            move(counsel, Topic.ARMIES, party, city.tile, reason)
